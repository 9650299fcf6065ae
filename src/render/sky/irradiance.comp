#version 460
// The sky's irradiance on a surface of each tilt and heading. One subgroup integrates one texel.
#include "render/queue.glsl"
#include "render/sky/atmosphere.glsl"

const uint RINGS = 32, AZIMUTHS = 24; // of half the sky, which mirrors the other

layout(local_size_x = 32) in;

void main() {
    if (gl_SubgroupID != 0)
        return;
    vec3 normal = normal_from_unit(vec2(gl_WorkGroupID.xy) / (vec2(IRRADIANCE_SIZE) - 1));
    vec4 sum = vec4(0);
    uint lanes = active_lanes();
    for (uint ring = active_lane(); ring < RINGS; ring += lanes) {
        float unit = 2 * (ring + 0.5) / RINGS - 1; // rings crowd towards the horizon
        float rise = unit * abs(unit), level = sqrt(1 - square(rise));
        rolled_for (uint i = 0; i < AZIMUTHS; i++) {
            float azimuth = PI * (i + 0.5) / AZIMUTHS;
            vec3 direction = vec3(level * cos(azimuth), rise, level * sin(azimuth));
            vec2 cosines = dot(normal.xy, direction.xy) + vec2(1, -1) * normal.z * direction.z;
            sum += vec4(sample_sky_view(pass.view, direction), 1) *
                   (abs(unit) * (max(cosines.x, 0) + max(cosines.y, 0)));
        }
    }
    sum = subgroupAdd(sum);
    if (!subgroupElect())
        return;
    imageStore(images[pass.target], ivec2(gl_WorkGroupID.xy), sum / sum.a);
    if (gl_WorkGroupID.xy == uvec2(0))
        pass.scattered.at[0] =
            (sample_scattering(0, pass.to_sun.y) * SUN_IRRADIANCE + night_glow(0)) * SKY_TABLE_GAIN;
}
