#version 460
// The share of light that passes from a point to the top of the air, for each ray that clears the planet.
#include "render/sky/atmosphere.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int STEPS = 40;

void main() {
    vec2 unit = vec2(gl_GlobalInvocationID.xy) / (vec2(TRANSMITTANCE_SIZE) - 1);
    float height = square(unit.y) * AIR_HEIGHT;
    AirRay ray = air_ray(height, mix(horizon_rise(height), 1, square(unit.x)), false);
    vec3 through = vec3(1);
    rolled_for (int i = 0; i < STEPS; i++)
        through *= air_step(ray, i, STEPS).transmittance;
    imageStore(images[pass.target], ivec2(gl_GlobalInvocationID.xy), vec4(through, 1));
}
