#version 460
// Jimenez, Wu, Pesce and Jarabo 2016, "Practical Real-Time Strategies for Accurate Indirect Occlusion".
// Finds the horizons in a few slices round the view ray, and integrates the sky between them.
#include "render/ao/gtao.glsl"

const int SLICES = 3, STEPS = 3;
const float FADE = 0.4; // the outer share of the radius, over which an occluder stops counting
// In pixels. A lower step fades out, as half-size samples would break it into dashes.
const float LEAST_HEIGHT = 7;
const float MIN_RISE = 0.03; // the sine of an elevation over the surface that may be only rounding

// Within 0.0001 of acos (Abramowitz and Stegun 4.4.45).
float angle_of(float cosine) {
    float x = abs(cosine);
    float angle = sqrt(saturate(1 - x)) * (1.5707288 + x * (-0.2121144 + x * (0.074261 - 0.0187293 * x)));
    return cosine < 0 ? PI - angle : angle;
}

// Twice the cosine-weighted sky from the view ray to a horizon. `normal` is along that ray and across it.
float open_arc(vec2 normal, float cosine) {
    float sine_squared = saturate(1 - square(cosine));
    return normal.x * sine_squared + normal.y * (angle_of(cosine) - cosine * sqrt(sine_squared));
}

struct Receiver {
    ivec2 texel;
    vec3 point, normal, to_eye; // in view space
    float per_pixel;            // pixels to a stud there
};

// From 0 to 1: whether the camera sees through the space under an occluder, `offset` pixels from the
// receiver.
float floats(Receiver receiver, vec3 offset) {
    float height = dot(offset, receiver.normal);
    vec3 under = receiver.point + (offset - receiver.normal * (height / 2)) / receiver.per_pixel;
    ivec2 texel = clamp(ivec2(pixel_at(under) / 2 + 0.25), ivec2(0), ivec2(pass.size) - 1);
    float beyond = min(texelFetch(textures[pass.source], texel, 0).r + under.z, 1e6 / receiver.per_pixel) *
                   receiver.per_pixel;
    return saturate(2 * beyond / (height + LEAST_HEIGHT) - 0.5);
}

// The cosine between the view ray and the highest occluder along `heading`, and at least `lowest`. A horizon
// stands for a wall, so a thing that floats counts only if two steps find it.
float find_horizon(Receiver receiver, vec2 heading, float jitter, float lowest) {
    float radius = 3 * pass.radius; // in pixels: half as far again as the search, for slanted occluders
    float highest = lowest, second = lowest;
    vec3 occluder = vec3(0);
    unrolled_for (int i = 0; i < STEPS; i++) {
        float away = 1 + pass.radius * square((i + jitter) / STEPS);
        int level = clamp(findMSB(int(pass.radius * square((i + 0.5) / STEPS))) - 3, 0, GTAO_LEVELS - 1);
        ivec2 texel = ivec2(vec2(receiver.texel) + heading * away + 0.5 * (1 << level));
        texel = clamp(texel, ivec2(0), ivec2(pass.size) - 1) >> level;
        float depth = min(texelFetch(textures[pass.source], texel, level).r,
                          1e6 / receiver.per_pixel - receiver.point.z);

        vec3 offset = (view_point(texel << (level + 1), depth) - receiver.point) * receiver.per_pixel;
        float length_squared = dot(offset, offset) + 1e-20, per_length = inversesqrt(length_squared);
        float distance = length_squared * per_length, height = dot(offset, receiver.normal);
        // A texel lies a little off the slice, where the receiver's own plane would seem to rise.
        float weight = height > MIN_RISE * distance
                           ? saturate((1 - distance / radius) / FADE) * min(height / LEAST_HEIGHT, 1)
                           : 0;
        float horizon = mix(lowest, dot(offset, receiver.to_eye) * per_length, weight);
        occluder = horizon > highest ? offset : occluder;
        second = max(second, min(horizon, highest)), highest = max(highest, horizon);
    }
    return highest > second + 0.01 ? mix(highest, second, floats(receiver, occluder)) : highest;
}

float visibility(ivec2 texel, float depth) {
    Ray ray = view_ray(vec2(2 * texel) + 0.5);
    vec3 facing = face_at(2 * texel).xyz * frame.view.world_from_view;
    Receiver receiver =
        Receiver(texel, point_on(ray, depth), facing, -normalize(ray.direction), 1 / pixel_footprint(depth));
    vec3 right = normalize(vec3(receiver.to_eye.z, 0, -receiver.to_eye.x)),
         up = cross(receiver.to_eye, right);

    // Each 3 by 3 block holds nine turns and nine step offsets, which the denoiser averages. They form a
    // Graeco-Latin square, so that one row or column, which is all that a thin face has, is a fair sample
    // too.
    ivec2 cell = texel - 3 * ivec2((vec2(texel) + 0.5) / 3);
    vec2 digits = vec2(cell.x + cell.y, cell.x + 2 * cell.y);
    digits -= 3 * floor((digits + 0.5) / 3);
    float angle = (3 * digits.x + digits.y + 0.5) * (PI / (9 * SLICES));
    float jitter = (3 * digits.y + digits.x + 0.5) / 9;
    vec2 around = vec2(cos(angle), sin(angle));
    const vec2 turn = vec2(cos(PI / SLICES), sin(PI / SLICES));

    float seen = 0, whole = 0;
    rolled_for (int side = 0; side < 2 * SLICES; side++) {
        vec3 across = right * around.x + up * around.y;
        vec2 heading = normalize((across.xy + ray.direction.xy * across.z) * frame.view.focal) * vec2(1, -1);
        vec2 normal = vec2(dot(receiver.normal, receiver.to_eye), dot(receiver.normal, across));
        float lowest = -normal.y * inversesqrt(dot(normal, normal) + 1e-12);
        seen += open_arc(normal, find_horizon(receiver, heading, jitter, lowest));
        whole += open_arc(normal, lowest);
        around = mat2(turn, -turn.y, turn.x) * around;
        jitter = fract(jitter + 0.618034);
    }
    // Dividing by the same slices left open makes an open surface exactly 1.
    return whole > 1e-4 ? seen / whole : 1;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside_half(texel))
        return;
    float depth = texelFetch(textures[pass.source], texel, 0).r;
    imageStore(images[pass.targets[0]], texel,
               vec4(pack_sample(depth, is_sky(depth) ? 1 : visibility(texel, depth))));
}
