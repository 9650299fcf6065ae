#include "stage/verdict.h"

#include <sys/stat.h>

#include "assets/image.h"
#include "base/file.h"

// Which point a sample shows is the rasteriser's business: it snaps corners to a 256th of a pixel, and
// round shapes may be drawn a quarter of a pixel off.
static const double SNAPPING = 1.0 / 128, ROUNDNESS = 0.25;
// Smooth meshes are judged only where the light is more than this sine above or below their surface.
static const double TERMINATOR = 0.15;

// Vulkan's standard positions.
static const double sample_positions[][2] = {
    {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}, {0.5, 0.5}};

// The shares of light that count as right.
typedef struct Range {
    float low, high;
} Range;

typedef struct Sample {
    double x, y;
    Sight sight;
    Range range;
    bool facing;
} Sample;

static Range range_join(Range a, Range b) {
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static bool range_holds(Range range, float value) {
    return value >= range.low - 1e-3f && value <= range.high + 1e-3f;
}

static bool same_face(const Sight *a, const Sight *b) {
    return a->prop == b->prop && a->face == b->face;
}

// ---- The truth ----

static Sample take_sample(const Truth *truth, double x, double y) {
    Sample sample = {x, y, oracle_look(truth->oracle, x, y), .range = {0, 1}};
    const Sight *sight = &sample.sight;
    const gn_lighting *lighting = &stage.frame.lighting;
    if (!sight->prop) {
        sample.range.low = truth->sky_is_lit;
        return sample;
    }

    const gn_light *light = truth->light;
    const Vec3 to_light =
        light ? sight_to_light(sight, light) : sun_direction(lighting->sun.azimuth, lighting->sun.elevation);
    const Vec3 direction = vec3_normalize(to_light);
    const double flat = vec3_dot(sight->normal, direction),
                 smooth = vec3_dot(sight->smooth_normal, direction);
    const bool is_smooth = vec3_dot(sight->normal, sight->smooth_normal) < 1 - 1e-6;
    const double margin = is_smooth || light ? TERMINATOR : 1e-6;
    if (MIN(flat, smooth) < margin && MAX(flat, smooth) > -margin)
        return sample;

    sample.facing = flat > 0;
    const bool receives = light || (lighting->shadows.enabled && sight->depth <= lighting->shadows.distance);
    const bool lit = sample.facing && !(receives && oracle_blocked(truth->oracle, sight, direction,
                                                                   light ? vec3_length(to_light) : INFINITY,
                                                                   light ? light->owner : 0));
    sample.range = (Range){lit, lit};
    return sample;
}

static void take_samples(const Truth *truth, size_t pixel, Sample samples[4]) {
    const size_t x = pixel % stage.frame.width, y = pixel / stage.frame.width;
    for (uint32_t i = 0; i < stage.frame.msaa; i++) {
        const double *position = sample_positions[stage.frame.msaa == 1 ? 4 : i];
        samples[i] = take_sample(truth, (double)x + position[0], (double)y + position[1]);
    }
}

// The samples on one face may share a test that is made at any of them.
static Range pixel_range(const Sample samples[4]) {
    const uint32_t count = stage.frame.msaa;
    Range sum = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        Range range = samples[i].range;
        for (uint32_t other = 0; other < count; other++)
            if (same_face(&samples[i].sight, &samples[other].sight))
                range = range_join(range, samples[other].range);
        sum = (Range){sum.low + range.low / count, sum.high + range.high / count};
    }
    return sum;
}

Truth truth_create(const gn_light *light, bool transparent) {
    Truth truth = {oracle_create(transparent), light, !light && !transparent,
                   keep_array(Range, stage_pixels())};
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        Sample samples[4] = {0};
        take_samples(&truth, pixel, samples);
        truth.pixels[pixel] = pixel_range(samples);
        truth.lit += samples[0].facing && samples[0].range.low == 1;
        truth.shadowed += samples[0].facing && samples[0].range.low == 0;
    }
    return truth;
}

void truth_destroy(Truth *truth) {
    oracle_destroy(truth->oracle);
}

// ---- Judging a pixel ----

enum { RING_PROBES = 24 };

static void ring_position(int probe, double radius, double *x, double *y) {
    *x += radius * cos(2 * M_PI * probe / RING_PROBES);
    *y += radius * sin(2 * M_PI * probe / RING_PROBES);
}

static Sample probe_ring(const Truth *truth, const Sample *centre, int probe, double radius) {
    double x = centre->x, y = centre->y;
    ring_position(probe, radius, &x, &y);
    return take_sample(truth, x, y);
}

// Lets the sample show any other face that the rasteriser might fairly have put there.
static void allow_for_outlines(const Truth *truth, Sample *sample) {
    for (int probe = 0; probe < RING_PROBES; probe++) {
        const Sample near = probe_ring(truth, sample, probe, SNAPPING);
        const Sample far = probe_ring(truth, sample, probe, ROUNDNESS);
        if (!same_face(&near.sight, &sample->sight))
            sample->range = range_join(sample->range, near.range);
        if (!same_face(&far.sight, &sample->sight) && (far.sight.curved || sample->sight.curved))
            sample->range = range_join(sample->range, far.range);
    }
}

// Rings shrink towards the sample, to find shadows much thinner than a pixel.
static void allow_for_edges(const Truth *truth, Sample *sample, double reach) {
    for (int ring = 0; ring < 24 && sample->range.low == sample->range.high; ring++)
        for (int probe = 0; probe < RING_PROBES; probe++) {
            const Sample near = probe_ring(truth, sample, probe, reach * pow(0.7, ring));
            // A shadow map's bias lets light into a crease. And right on an outline, a sample may show a face
            // that is too narrow for any probe to find.
            const bool is_crease = (truth->light || reach * pow(0.7, ring) < SNAPPING) &&
                                   !same_face(&near.sight, &sample->sight);
            sample->range = is_crease ? (Range){0, 1} : range_join(sample->range, near.range);
        }
}

static Mark judge_pixel(const Truth *truth, size_t pixel, float seen, double reach) {
    Sample samples[4] = {0};
    take_samples(truth, pixel, samples);
    for (uint32_t i = 0; i < stage.frame.msaa; i++)
        allow_for_outlines(truth, &samples[i]);
    if (range_holds(pixel_range(samples), seen))
        return MARK_RIGHT;
    for (uint32_t i = 0; i < stage.frame.msaa; i++)
        allow_for_edges(truth, &samples[i], reach);
    return range_holds(pixel_range(samples), seen) ? MARK_BY_EDGE : MARK_WRONG;
}

void check_shadows(const Truth *truth, const float *seen, double reach, double share, const char *name) {
    Mark *marks = keep_array(Mark, stage_pixels());
    size_t wrong = 0;
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        if (isnan(seen[pixel]) && !truth->sky_is_lit)
            continue;
        if (!range_holds(truth->pixels[pixel], seen[pixel])) // after many failures, more probing is a waste
            marks[pixel] = wrong < 200 ? judge_pixel(truth, pixel, seen[pixel], reach) : MARK_WRONG;
        wrong += marks[pixel] == MARK_WRONG;
    }
    check_marks(marks, seen, share, name);
}

void check_promise_once(const char *name) {
    Truth truth = truth_create(NULL, false);
    check_shadows(&truth, draw(GN_OUTPUT_SUN), PROMISED_PIXELS, PROMISED_SHARE, name);
    truth_destroy(&truth);
}

void check_promise(const char *name) {
    const gn_frame frame = stage.frame;
    for (stage.frame.msaa = 1; stage.frame.msaa <= 4; stage.frame.msaa *= 4) {
        Truth truth = truth_create(NULL, false);
        if (MIN(truth.lit, truth.shadowed) < stage_pixels() / 500)
            fail_test("%s shows only %zu lit and %zu shadowed pixels", name, truth.lit, truth.shadowed);
        for (int variant = 0; variant < 4; variant++) {
            const bool triangles = variant & 1, compute = variant & 2;
            stage.frame.off = frame.off | (triangles ? GN_FEATURE_RAZOR_PARTS : 0);
            stage.frame.visibility = compute ? GN_PATH_COMPUTE : GN_PATH_RASTER;
            check_shadows(&truth, draw(GN_OUTPUT_SUN), PROMISED_PIXELS, PROMISED_SHARE,
                          format_text("%s, %ux, %s, %s", name, stage.frame.msaa,
                                      triangles ? "triangles" : "parts", compute ? "compute" : "raster"));
        }
        truth_destroy(&truth);
    }
    stage.frame = frame;
}

// ---- Other outputs ----

static bool shows(const Sight *sight, uint32_t id) {
    return id == (sight->prop ? sight->prop->desc.id : 0);
}

static bool shows_nearby(const Oracle *oracle, double x, double y, uint32_t id, double reach) {
    for (int probe = 0; probe < 8 * RING_PROBES; probe++) {
        double probe_x = x, probe_y = y;
        ring_position(probe, ldexp(reach, -(probe / RING_PROBES)), &probe_x, &probe_y);
        const Sight sight = oracle_look(oracle, probe_x, probe_y);
        if (shows(&sight, id))
            return true;
    }
    return false;
}

// A surface that lies `reach` pixels off is that much nearer along its normal.
static bool has_depth(const Sight *sight, float depth, double reach) {
    if (!sight->prop)
        return depth == INFINITY;
    const double pixel = 2 * tan(stage.frame.camera.fov_y / 2.0) / stage.frame.height * sight->depth;
    const double gap = vec3_dot(sight->point, sight->normal) * (depth / sight->depth - 1);
    return fabs(gap) <= pixel * (sight->curved || sight->prop->desc.mesh.id ? reach : SNAPPING);
}

void check_surfaces(double reach, const char *name) {
    const uint32_t *ids = stage_read(GN_OUTPUT_ID);
    const float *depths = stage_read(GN_OUTPUT_DEPTH);
    Oracle *oracle = oracle_create(false);
    Mark *marks = keep_array(Mark, stage_pixels());
    for (size_t y = 0, pixel = 0; y < stage.frame.height; y++)
        for (size_t x = 0; x < stage.frame.width; x++, pixel++) {
            const Sight sight = oracle_look(oracle, x + 0.5, y + 0.5);
            if (shows(&sight, ids[pixel]))
                marks[pixel] = has_depth(&sight, depths[pixel], reach) ? MARK_RIGHT : MARK_BY_EDGE;
            else if (!shows_nearby(oracle, x + 0.5, y + 0.5, ids[pixel], reach))
                marks[pixel] = has_depth(&sight, depths[pixel], reach) ? MARK_BY_EDGE : MARK_WRONG;
        }
    oracle_destroy(oracle);
    check_marks(marks, stage_read(GN_OUTPUT_SUN), PROMISED_SHARE, name);
}

void check_same_color(const uint8_t *a, const uint8_t *b, int tolerance, double share, const char *name) {
    Mark *marks = keep_array(Mark, stage_pixels());
    float *grey = keep_array(float, stage_pixels());
    for (size_t i = 0; i < 4 * stage_pixels(); i++) {
        grey[i / 4] = a[i - i % 4 + 1] / 255.0f;
        if (abs(a[i] - b[i]) > tolerance)
            marks[i / 4] = MARK_BY_EDGE;
    }
    check_marks(marks, grey, share, name);
}

void check_finite(const float *hdr) {
    for (size_t i = 0; i < 3 * stage_pixels(); i++)
        if (!(hdr[i] >= 0 && hdr[i] <= 60000))
            fail_test("pixel %zu has the radiance %g", i / 3, hdr[i]);
}

const float *lit_pixels(const float *hdr, const float *unshadowed) {
    float *lit = keep_array(float, stage_pixels());
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        const float full = unshadowed[3 * pixel + 1];
        lit[pixel] = full > 1e-3f ? (float)(hdr[3 * pixel + 1] > full / 2) : NAN;
    }
    return lit;
}

static const char *save_marks(const Mark *marks, const float *grey, const char *name) {
    uint8_t(*rgba)[4] = keep_zeroed(stage_pixels(), 4);
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        const uint8_t level = isnan(grey[pixel]) ? 0 : 50 + 150 * CLAMP(grey[pixel], 0, 1);
        const uint8_t colors[][4] = {{level, level, level, 255}, {255, 220, 0, 255}, {255, 0, 0, 255}};
        memcpy(rgba[pixel], colors[marks[pixel]], 4);
    }
    mkdir(build_path("tests/failures"), 0777);
    const char *path = build_path(format_text("tests/failures/%s.png", name));
    Bytes file;
    Error error;
    assert_ok(image_encode_png(rgba[0], stage.frame.width, stage.frame.height, &file, &error), error);
    assert_ok(file_write(path, keep(file.items), file.count, &error), error);
    return path;
}

void check_marks(const Mark *marks, const float *grey, double share, const char *name) {
    size_t counts[3] = {0}, worst = 0;
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        counts[marks[pixel]]++;
        worst = marks[pixel] > marks[worst] ? pixel : worst;
    }
    const size_t allowed = share * stage_pixels();
    if (counts[MARK_WRONG] > 0 || counts[MARK_BY_EDGE] > allowed)
        fail_test(
            "%s: %zu pixels are wrong outright, and %zu nearly right where %zu may be. One is (%zu, %zu) in %s",
            name, counts[MARK_WRONG], counts[MARK_BY_EDGE], allowed, worst % stage.frame.width,
            worst / stage.frame.width, save_marks(marks, grey, name));
}
