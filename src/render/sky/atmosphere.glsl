// Hillaire 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
// The air, and the steps along a ray that the passes which build the tables share.
#include "render/sky/tables.glsl"

PASS(SkyTablePass);

// Multiple scattering spans ten decades between noon and dusk; this centres them on a half float's range.
const float SCATTERING_GAIN = 65536;

// A ray from `height` above the ground, `rise` being the cosine of its zenith angle.
struct AirRay {
    float height, rise, span;
    bool hits_ground;
};

// One stretch of a ray, with the air at its middle.
struct AirStep {
    float travelled, height;
    vec3 rayleigh; // scattering coefficients
    float mie;
    vec3 transmittance; // across the stretch
    vec3 reach;         // its length, less what it hides of itself
};

// The square of the distance to the horizon. Working from it avoids subtracting two huge radii.
float horizon_squared(float height) {
    return height * (2 * PLANET_RADIUS + height);
}

float horizon_rise(float height) {
    return -sqrt(horizon_squared(height)) / (PLANET_RADIUS + height);
}

AirRay air_ray(float height, float rise, bool hits_ground) {
    float along = (PLANET_RADIUS + height) * rise;
    float to_ground = square(along) - horizon_squared(height);
    float span =
        hits_ground ? -sqrt(max(to_ground, 0)) : sqrt(max(to_ground + horizon_squared(AIR_HEIGHT), 0));
    return AirRay(height, rise, max(span - along, 0), hits_ground);
}

// Steps lengthen along the ray, since the air near its start matters most.
AirStep air_step(AirRay ray, int index, int count) {
    float stride = ray.span * (2 * index + 1) / (count * count);
    AirStep air;
    air.travelled = ray.span * index * index / (count * count) + stride / 2;
    float excess = horizon_squared(ray.height) +
                   air.travelled * (air.travelled + 2 * (PLANET_RADIUS + ray.height) * ray.rise);
    air.height = max(excess / (PLANET_RADIUS + sqrt(square(PLANET_RADIUS) + excess)), 0);

    float aerosol = exp(-air.height / MIE_SCALE_HEIGHT);
    float ozone = max(1 - abs(air.height - OZONE_PEAK_HEIGHT) / OZONE_HALF_WIDTH, 0);
    air.rayleigh = vec3(RAYLEIGH_SCATTERING) * exp(-air.height / RAYLEIGH_SCALE_HEIGHT);
    air.mie = MIE_SCATTERING * aerosol;
    vec3 depth = stride * (air.rayleigh + MIE_EXTINCTION * aerosol + vec3(OZONE_ABSORPTION) * ozone);
    air.transmittance = exp(-depth);
    air.reach =
        stride * mix((1 - air.transmittance) / max(depth, 1e-2), 1 - depth / 2, lessThan(depth, vec3(1e-2)));
    return air;
}

// The cosine of the sun's zenith angle at a step, given that at the ray's start and its angle to the ray.
float sun_rise_at(AirRay ray, float travelled, float height, float sun_rise, float sun_cosine) {
    return ((PLANET_RADIUS + ray.height) * sun_rise + travelled * sun_cosine) / (PLANET_RADIUS + height);
}

// The share of sunlight that reaches a point.
vec3 sample_transmittance(float height, float sun_rise) {
    float horizon = horizon_rise(height);
    vec2 unit = sqrt(saturate(vec2((sun_rise - horizon) / (1 - horizon), height / AIR_HEIGHT)));
    vec3 through = textureLod(clamped(pass.transmittance), table_uv(unit, vec2(TRANSMITTANCE_SIZE)), 0).rgb;
    return sun_rise > horizon ? through : vec3(0);
}

// The mean radiance, per unit of sunlight, of the light at a point that has scattered already.
vec3 sample_scattering(float height, float sun_rise) {
    vec2 unit = vec2(0.5 + 0.5 * sign(sun_rise) * sqrt(abs(sun_rise)), sqrt(height / AIR_HEIGHT));
    return textureLod(clamped(pass.scattering), table_uv(unit, vec2(SCATTERING_SIZE)), 0).rgb /
           SCATTERING_GAIN;
}

// Stands for moonlight and airglow, in HDR units: a deep blue that shows at EV 0.
vec3 night_glow(float rise) {
    return vec3(0.011, 0.018, 0.042) / NITS_PER_UNIT * (1 + 1.2 * square(square(1 - rise)));
}
