// Hillaire 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
// The eye is always at sea level, so a world looks the same wherever it lies.
#include "render/sky/sky.h"

#include "shaders.h"

#define KILOMETRES_PER_STUD 0.28e-3f
#define HAZE_GAIN 20       // real air would hide a quarter of a percent at 500 studs; this makes it 5%
#define SUNSET_DEGREES 0.1 // sunlight fades out over this last stretch above the horizon
#define STARS_DEGREES 6.0  // and the stars fade in over this much below it

bool sky_sun_is_up(const Frame *frame) {
    return frame->settings->lighting.sun.elevation > 0;
}

// The share of sunlight that reaches the ground. Made here, it costs shading nothing and needs no table.
static Vec3 sun_transmittance(double elevation_degrees) {
    enum { STEPS = 64 };
    const double radius = PLANET_RADIUS, top = radius + AIR_HEIGHT;
    const double along = radius * sin(MAX(elevation_degrees, 0) * RADIANS_PER_DEGREE);
    const double span = sqrt(along * along + top * top - radius * radius) - along;
    double air = 0, aerosol = 0, ozone = 0;
    for (int i = 0; i < STEPS; i++) {
        const double unit = (i + 0.5) / STEPS, travelled = span * unit * unit,
                     stride = 2 * span * unit / STEPS;
        const double height = sqrt(radius * radius + travelled * (travelled + 2 * along)) - radius;
        air += stride * exp(-height / RAYLEIGH_SCALE_HEIGHT);
        aerosol += stride * exp(-height / MIE_SCALE_HEIGHT);
        ozone += stride * MAX(1 - fabs(height - OZONE_PEAK_HEIGHT) / OZONE_HALF_WIDTH, 0);
    }
    const Vec3 gases =
        vec3_add(vec3_scale((Vec3){RAYLEIGH_SCATTERING}, air), vec3_scale((Vec3){OZONE_ABSORPTION}, ozone));
    return vec3_scale((Vec3){exp(-gases.x), exp(-gases.y), exp(-gases.z)}, exp(-MIE_EXTINCTION * aerosol));
}

static void set_sun(SkyInputs *inputs, const gn_lighting *lighting) {
    const double elevation = lighting->sun.elevation;
    const Vec3 color = vec3_scale(vec3_from_floats(lighting->sun.tint), lighting->sun.intensity);
    const Vec3 arriving = vec3_scale(vec3_mul(color, sun_transmittance(elevation)), SUN_IRRADIANCE);
    const double brightest = MAX(arriving.x, MAX(arriving.y, arriving.z));
    const double solid_angle = PI * SUN_ANGULAR_RADIUS * SUN_ANGULAR_RADIUS;
    const Vec3 heading = sun_direction(lighting->sun.azimuth, 0);

    inputs->sun_heading = (vec2){heading.x, heading.z};
    inputs->sun = to_vec3(vec3_scale(arriving, CLAMP(elevation / SUNSET_DEGREES, 0, 1)));
    inputs->sun_disc = to_vec3(vec3_scale(arriving, 1 / MAX(solid_angle, brightest / MAX_RADIANCE)));
    inputs->table_scale = to_vec3(vec3_scale(color, 1 / SKY_TABLE_GAIN));
    inputs->stars = lighting->stars.luminance * CLAMP(-elevation / STARS_DEGREES, 0, 1);
}

static void set_ambient(SkyInputs *inputs, const gn_lighting *lighting) {
    const double intensity = lighting->ambient.source == GN_AMBIENT_NONE ? 0 : lighting->ambient.intensity;
    const double from_sky = lighting->ambient.source == GN_AMBIENT_SKY ? lighting->sky.contribution : 0;
    const Vec3 flat_sky = inputs->has_atmosphere ? (Vec3){0} : (Vec3){1, 1, 1};
    const Vec3 flat = vec3_lerp(vec3_from_floats(lighting->ambient.tint), flat_sky, from_sky);
    inputs->flat_ambient = to_vec3(vec3_scale(flat, intensity * FLAT_SKY_RADIANCE));
    inputs->sky_ambient = inputs->has_atmosphere ? intensity * from_sky : 0;
}

static uvec3 texel_groups(const GpuImage *table) {
    uvec3 groups = gpu_groups_2d(table->desc.width, table->desc.height, 8);
    groups.z = MAX(table->desc.depth, 1);
    return groups;
}

// The two tables that describe the air itself.
static void build_air(Gpu *gpu, GpuImage *transmittance, GpuImage *scattering) {
    SkyTablePass pass = {.target = gpu_store(gpu, transmittance, 0)};
    gpu_dispatch(gpu, GPU_KERNEL(sky_transmittance_comp), GPU_PARAMS(pass), texel_groups(transmittance));

    pass.transmittance = gpu_sample(gpu, transmittance);
    pass.target = gpu_store(gpu, scattering, 0);
    gpu_dispatch(gpu, GPU_KERNEL(sky_scattering_comp), GPU_PARAMS(pass), (uvec3){SCATTERING_SIZE, 1});
}

static void update_tables(Sky *sky, Gpu *gpu, float elevation) {
    GpuImage *transmittance =
        gpu_image(gpu, "sky.transmittance", (GpuImageDesc){GPU_RGBA16F, TRANSMITTANCE_SIZE});
    GpuImage *scattering = gpu_image(gpu, "sky.scattering", (GpuImageDesc){GPU_RGBA16F, SCATTERING_SIZE});
    sky->view = gpu_image(gpu, "sky.view", (GpuImageDesc){GPU_RGBA16F, SKY_VIEW_SIZE});
    sky->reflection = gpu_image(gpu, "sky.reflection", (GpuImageDesc){GPU_RGBA16F, REFLECTION_SIZE});
    sky->irradiance = gpu_image(gpu, "sky.irradiance", (GpuImageDesc){GPU_RGBA16F, IRRADIANCE_SIZE});
    sky->scattered = gpu_buffer(gpu, "sky.scattered", sizeof(vec3));

    // The tables are asked for together, so they are made and freed together.
    if (transmittance->fresh)
        build_air(gpu, transmittance, scattering);
    if (!sky->view->fresh && elevation == sky->table_elevation)
        return;
    sky->table_elevation = elevation;

    SkyTablePass pass = {
        .transmittance = gpu_sample(gpu, transmittance),
        .scattering = gpu_sample(gpu, scattering),
        .target = gpu_store(gpu, sky->view, 0),
        .to_sun = {cos(elevation * RADIANS_PER_DEGREE), sin(elevation * RADIANS_PER_DEGREE)}};
    gpu_dispatch(gpu, GPU_KERNEL(sky_view_comp), GPU_PARAMS(pass), texel_groups(sky->view));

    pass.view = gpu_sample(gpu, sky->view);
    pass.scattering = gpu_sample(gpu, scattering);
    pass.scattered = gpu_write(gpu, sky->scattered);
    pass.target = gpu_store(gpu, sky->irradiance, 0);
    gpu_dispatch(gpu, GPU_KERNEL(sky_irradiance_comp), GPU_PARAMS(pass), (uvec3){IRRADIANCE_SIZE, 1});

    pass.view = gpu_sample(gpu, sky->view);
    pass.target = gpu_store(gpu, sky->reflection, 0);
    gpu_dispatch(gpu, GPU_KERNEL(sky_reflection_comp), GPU_PARAMS(pass), texel_groups(sky->reflection));
}

void sky_update(Sky *sky, const Frame *frame) {
    const gn_lighting *lighting = &frame->settings->lighting;
    const bool has_atmosphere = lighting->sky.mode == GN_SKY_ATMOSPHERE;
    sky->inputs = (SkyInputs){
        .has_atmosphere = has_atmosphere,
        .haze = has_atmosphere && frame_has(frame, GN_FEATURE_AERIAL) ? HAZE_GAIN * KILOMETRES_PER_STUD : 0,
        .background = to_vec3(vec3_scale(vec3_from_floats(lighting->sky.color), FLAT_SKY_RADIANCE)),
    };
    set_sun(&sky->inputs, lighting);
    set_ambient(&sky->inputs, lighting);
    if (has_atmosphere) {
        gpu_pass(frame->gpu, "sky");
        update_tables(sky, frame->gpu, lighting->sun.elevation);
    }
}

SkyInputs sky_inputs(Sky *sky, const Frame *frame) {
    SkyInputs inputs = sky->inputs;
    if (inputs.has_atmosphere) {
        inputs.scattered = gpu_read(frame->gpu, sky->scattered);
        inputs.irradiance_table = gpu_sample(frame->gpu, sky->irradiance);
        inputs.view_table = gpu_sample(frame->gpu, sky->view);
        inputs.reflection_table = gpu_sample(frame->gpu, sky->reflection);
    }
    return inputs;
}
