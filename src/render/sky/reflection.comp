#version 460
// Karis 2013, "Real Shading in Unreal Engine 4": the sky blurred by the GGX lobe of each roughness.
#include "render/sky/tables.glsl"

PASS(SkyTablePass);

layout(local_size_x = 8, local_size_y = 8) in;

const int SAMPLES = 64;
const float GOLDEN_ANGLE = 2.39996323;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel, ivec3(REFLECTION_SIZE))))
        return;
    vec3 unit = vec3(texel) / (vec3(REFLECTION_SIZE) - 1);
    vec3 axis = sky_direction_from_unit(unit.xy);
    // The frame does not turn with the azimuth at the poles, so all of a pole's texels agree.
    vec3 side = length(axis.xz) > 1e-4 ? normalize(vec3(-axis.z, 0, axis.x)) : vec3(0, 0, 1);
    vec3 up = cross(side, axis);
    float alpha_squared = square(square(unit.z));

    // Half vectors past 45 degrees reflect below the surface, so the samples stop there.
    float usable = 1 / (1 + alpha_squared);
    const vec2 turn = vec2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE));
    vec2 around = vec2(1, 0);
    vec4 sum = vec4(0);
    int count = texel.z == 0 ? 1 : SAMPLES;
    for (int i = 0; i < count; i++) {
        float share = usable * (i + 0.5) / SAMPLES;
        float cosine = 2 * (1 - share) / (1 - share + alpha_squared * share) - 1;
        vec3 direction =
            axis * cosine + (side * around.x + up * around.y) * sqrt(saturate(1 - square(cosine)));
        sum += vec4(sample_sky_view(pass.view, direction), 1) * cosine;
        around = mat2(turn, -turn.y, turn.x) * around;
    }
    imageStore(volume_images[pass.target], texel, sum / sum.a);
}
