#include "stage/verdict.h"

#include <sys/stat.h>

#include "assets/image.h"
#include "base/file.h"

// Which point a sample shows is the rasteriser's business: it snaps corners to a 256th of a pixel, and
// round shapes may be drawn a quarter of a pixel off, and a level of detail half a pixel.
static const double SNAPPING = 1.0 / 128, ROUNDNESS = 0.25, LEVEL_ERROR = 0.5;
// Smooth meshes are judged only where the light is more than this sine above or below their surface.
static const double TERMINATOR = 0.15;

static const double MIN_JUDGED = 0.9; // of the pixels that face a light

// Vulkan's standard positions.
static const double sample_positions[][2] = {
    {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}, {0.5, 0.5}};

// The shares of light that count as right.
typedef struct Range {
    float low, high;
} Range;

typedef struct Sample {
    double x, y;
    RayHit hit;
    Range range;
    bool facing;
} Sample;

static Range range_join(Range a, Range b) {
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static bool range_holds(Range range, float value) {
    return value >= range.low - 1e-3f && value <= range.high + 1e-3f;
}

static bool same_face(const RayHit *a, const RayHit *b) {
    return a->prop == b->prop && a->face == b->face;
}

// ---- The truth ----

static bool reaches(const gn_light *light, Vec3 to_light) {
    const double cosine = -vec3_dot(vec3_normalize(to_light), vec3_from_floats(light->direction));
    return vec3_length(to_light) < light->range && (!light->spot || cosine > cosf(light->outer_angle));
}

// A still mesh of a few meshlets may be drawn at a coarser level, half a pixel off.
static bool may_be_simplified(const Prop *prop) {
    return prop && !(stage.frame.off & GN_FEATURE_LOD) && prop->surface.index_count >= 3 * 128 &&
           !prop->surface.joints && !prop->surface.morph_count;
}

// Such a mesh shades itself as it is drawn, which the oracle cannot know. So a point on it is judged if
// something else shades it, or if it lies well in the open.
static Range simplified_range(const Truth *truth, const RayHit *hit, Vec3 direction, double reach) {
    if (oracle_blocked(truth->oracle, hit, direction, reach, hit->prop->desc.id))
        return (Range){0, 0};
    bool is_open = MIN(vec3_dot(hit->normal, direction), vec3_dot(hit->smooth_normal, direction)) > 0.5;
    const Vec3 across = vec3_normalize(vec3_cross(direction, V(0.3, 0.5, 0.8)));
    for (int i = 0; i <= 6 && is_open; i++) {
        const Vec3 aside = vec3_scale(quat_rotate(turn(direction, 60 * i), across), i < 6 ? 0.3 : 0);
        is_open = !oracle_blocked(truth->oracle, hit, vec3_normalize(vec3_add(direction, aside)), reach, 0);
    }
    return (Range){is_open, 1};
}

static Sample take_sample(const Truth *truth, double x, double y) {
    Sample sample = {x, y, oracle_look(truth->oracle, x, y), .range = {0, 1}};
    const RayHit *hit = &sample.hit;
    const gn_lighting *lighting = &stage.frame.lighting;
    if (!hit->prop) {
        sample.range.low = truth->sky_is_lit;
        return sample;
    }

    const gn_light *light = truth->light;
    const Vec3 to_light =
        light ? hit_to_light(hit, light) : sun_direction(lighting->sun.azimuth, lighting->sun.elevation);
    const Vec3 direction = vec3_normalize(to_light);
    if (light && !reaches(light, to_light))
        return sample;
    const double reach = light ? vec3_length(to_light) : INFINITY;
    if (may_be_simplified(hit->prop)) {
        sample.range = simplified_range(truth, hit, direction, reach);
        return sample;
    }
    const double flat = vec3_dot(hit->normal, direction), smooth = vec3_dot(hit->smooth_normal, direction);
    const bool is_smooth = vec3_dot(hit->normal, hit->smooth_normal) < 1 - 1e-6;
    const double margin = is_smooth ? TERMINATOR : 1e-6;
    if (MIN(flat, smooth) < margin && MAX(flat, smooth) > -margin)
        return sample;

    sample.facing = flat > 0;
    const bool receives = light || (lighting->shadows.enabled && hit->depth <= lighting->shadows.distance);
    const bool lit = sample.facing && !(receives && oracle_blocked(truth->oracle, hit, direction, reach,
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

static Range pixel_range(const Sample samples[4]) {
    const uint32_t count = stage.frame.msaa;
    Range sum = {0, 0};
    for (uint32_t i = 0; i < count; i++)
        sum = (Range){sum.low + samples[i].range.low / count, sum.high + samples[i].range.high / count};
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
        if (!same_face(&near.hit, &sample->hit))
            sample->range = range_join(sample->range, near.range);
        if (!same_face(&far.hit, &sample->hit) && (far.hit.curved || sample->hit.curved))
            sample->range = range_join(sample->range, far.range);
        const Sample coarse = probe_ring(truth, sample, probe, LEVEL_ERROR);
        if (coarse.hit.prop != sample->hit.prop &&
            (may_be_simplified(coarse.hit.prop) || may_be_simplified(sample->hit.prop)))
            sample->range = (Range){0, 1};
    }
}

// Rings shrink towards the sample, to find shadows much thinner than a pixel.
static void allow_for_edges(const Truth *truth, Sample *sample, double reach) {
    for (int ring = 0; ring < 24 && sample->range.low == sample->range.high; ring++)
        for (int probe = 0; probe < RING_PROBES; probe++) {
            const Sample near = probe_ring(truth, sample, probe, reach * pow(0.7, ring));
            // Right on an outline, a sample may show a face that is too narrow for any probe to find. And a
            // texel of a shadow map that straddles a crease may hold the top of its wall.
            const bool is_crease = reach * pow(0.7, ring) < (truth->light ? 0.5 : SNAPPING) &&
                                   !same_face(&near.hit, &sample->hit);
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
    size_t wrong = 0, lit = 0, shadowed = 0;
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        if (isnan(seen[pixel]) && !truth->sky_is_lit)
            continue;
        lit += truth->pixels[pixel].low == 1, shadowed += truth->pixels[pixel].high == 0;
        if (!range_holds(truth->pixels[pixel], seen[pixel])) // after many failures, more probing is a waste
            marks[pixel] = wrong < 200 ? judge_pixel(truth, pixel, seen[pixel], reach) : MARK_WRONG;
        wrong += marks[pixel] == MARK_WRONG;
    }
    // What goes unjudged is too dim to tell: the rim of a lamp's reach, and faces that its light only grazes.
    if (!truth->sky_is_lit &&
        (lit < MIN_JUDGED * truth->lit || shadowed < MIN_JUDGED * truth->shadowed || !lit || !shadowed))
        fail_test("%s: only %zu of %zu lit pixels and %zu of %zu shadowed ones could be judged", name, lit,
                  truth->lit, shadowed, truth->shadowed);
    check_marks(marks, seen, share, name);
}

void check_promise_once(const char *name) {
    Truth truth = truth_create(NULL, false);
    check_shadows(&truth, draw(GN_OUTPUT_SUN), PROMISED_PIXELS, PROMISED_SHARE, name);
    truth_destroy(&truth);
}

static void check_every_path(const char *name) {
    const gn_frame frame = stage.frame;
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
    stage.frame = frame;
}

void check_promise(const char *name) {
    const gn_frame frame = stage.frame;
    bool has_levels = false;
    array_each (prop, &stage.props)
        has_levels |= may_be_simplified(*prop);
    for (uint32_t msaa = 1; msaa <= 4; msaa *= 4) {
        stage.frame.msaa = msaa;
        if (has_levels) { // first with them, and then without, so that every point on a mesh is judged
            check_promise_once(format_text("%s, %ux, levels of detail", name, msaa));
            stage.frame.off |= GN_FEATURE_LOD;
        }
        check_every_path(name);
        stage.frame = frame;
    }
}

// ---- Other outputs ----

static bool shows(const RayHit *hit, uint32_t id) {
    return id == (hit->prop ? hit->prop->desc.id : 0);
}

static bool shows_nearby(const Oracle *oracle, double x, double y, uint32_t id, double reach) {
    for (int probe = 0; probe < 8 * RING_PROBES; probe++) {
        double probe_x = x, probe_y = y;
        ring_position(probe, ldexp(reach, -(probe / RING_PROBES)), &probe_x, &probe_y);
        const RayHit hit = oracle_look(oracle, probe_x, probe_y);
        if (shows(&hit, id))
            return true;
    }
    return false;
}

// A surface that lies `reach` pixels off is that much nearer along its normal.
static bool has_depth(const RayHit *hit, float depth, double reach) {
    if (!hit->prop)
        return depth == INFINITY;
    const double pixel = pixel_height(hit->depth);
    const double travel = stage.frame.camera.ortho_height ? 1 : vec3_length(hit->point) / hit->depth;
    const double gap = vec3_dot(hit->to_eye, hit->normal) * travel * (depth - hit->depth);
    return fabs(gap) <= pixel * (hit->curved || hit->prop->desc.mesh.id ? reach : SNAPPING);
}

void check_surfaces(double reach, const char *name) {
    const uint32_t *ids = stage_read(GN_OUTPUT_ID);
    const float *depths = stage_read(GN_OUTPUT_DEPTH);
    Oracle *oracle = oracle_create(false);
    Mark *marks = keep_array(Mark, stage_pixels());
    for (size_t y = 0, pixel = 0; y < stage.frame.height; y++)
        for (size_t x = 0; x < stage.frame.width; x++, pixel++) {
            const RayHit hit = oracle_look(oracle, x + 0.5, y + 0.5);
            if (shows(&hit, ids[pixel]))
                marks[pixel] = has_depth(&hit, depths[pixel], reach) ? MARK_RIGHT : MARK_BY_EDGE;
            else if (!shows_nearby(oracle, x + 0.5, y + 0.5, ids[pixel], reach))
                marks[pixel] = has_depth(&hit, depths[pixel], reach) ? MARK_BY_EDGE : MARK_WRONG;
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

const float *lit_pixels(const float *hdr, const float *unshadowed, float share) {
    float *lit = keep_array(float, stage_pixels());
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        const float full = unshadowed[3 * pixel + 1];
        lit[pixel] = full > 1e-4f ? (float)(hdr[3 * pixel + 1] > full * share) : NAN;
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
