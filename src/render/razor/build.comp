#version 460
// Makes a receiver of each surface in a pixel, or in the second round of each sample on a shadow's edge.
// Tests it against the parts over it, and files it for the triangles if it lies under a mesh.
#include "render/balance.glsl"
#include "render/razor/query.glsl"
#include "render/razor/strictness.glsl"
#include "render/razor/sunlit.glsl"

PASS(AtlasPass);

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 2) const bool RETESTS = false;

bool file_receiver(SunRay ray, uint samples) {
    uint bucket = (gl_WorkGroupID.x + 11 * gl_WorkGroupID.y) % BUCKET_COUNT;
    uint place = claim(pass.bucket_counts, bucket * BUCKET_COUNTER_STRIDE, 1);
    if (place >= pass.bucket_capacity) {
        razor_state(pass.razor).counters[OVERFLOW_FLAG] = 1;
        return false;
    }
    // Rounding must not sink it under its face, where the side of a flush neighbour would shade it.
    vec3 position = ray.origin + ray.normal * (3e-7 * length(ray.origin));
    pass.receivers.at[bucket * pass.bucket_capacity + place] =
        Receiver(pass.razor.light_from_world * position, samples);
    return true;
}

// UNDECIDED if it was filed. A receiver that finds the list full walks the meshes itself.
uint test_receiver(SunRay ray, uint slice, uint samples) {
    uint verdict = UNDECIDED;
    // A loop, since every call is inlined and query_sun is long.
    rolled_for (uint attempt = 0; verdict == UNDECIDED; attempt++) {
        verdict =
            query_sun(pass.razor, ray, slice * GRID_SLICE, GRID_SLICE, attempt > 0 ? LEVEL_CASTING : NO_WALK);
        if (!HAS_TRIANGLES || (verdict == UNDECIDED && file_receiver(ray, samples)))
            break;
    }
    return verdict;
}

// What the fragment, or in the second round the one sample, adds to its pixel's word.
uint test_sample(uvec2 pixel, uint leader, uint slice) {
    Samples samples = load_samples(pass.samples, pixel);
    Fragment fragment = fragment_at(samples, leader);
    uint index = RETESTS ? leader : first_to_test(pixel, fragment.mask),
         mask = RETESTS ? 1 << index : fragment.mask;
    Ray view = world_ray(vec2(pixel) + sample_offset(frame.samples, index));
    Hit hit = hit_from_camera(fragment.surface, view);
    float depth = 1 / sample_nearness(samples, index);
    hit.t = clamp(hit.t, depth / DEPTH_MARGIN, depth * DEPTH_MARGIN);
    SunRay ray;
    bool faces_sun = find_sun_ray(hit, view, ray);
    uint verdict = !faces_sun ? SHADED
                   : ray.depth > pass.razor.distance
                       ? SUNLIT
                       : test_receiver(ray, slice, pixel_index(pixel) << 4 | mask);
    if (HAS_TRIANGLES && !RETESTS && verdict == UNDECIDED)
        note_strictness(pass.razor, pass.strictness, ray, strictness(pass.razor, hit, view, ray));
    uint dark = verdict == SHADED ? mask : 0;
    if (RETESTS)
        return dark << RETESTED_DARK;
    bool may_be_lit = faces_sun || (hit.is_curved && !is_mesh(hit.instance)); // a round part has a terminator
    return dark << DARK | (may_be_lit ? mask << TESTED | (mask ^ 1 << index) << SHARED : 0);
}

// The samples that took another's answer, if the first round found both light and shadow nearby.
uint samples_on_edge(uvec2 pixel) {
    uint own = pass.sunlit.at[pixel_index(pixel)];
    if (mask_at(own, SHARED) == 0)
        return 0;
    if (any(lessThan(min(pixel, frame.view.size - 1 - pixel), uvec2(2)))) // some neighbours are missing
        return mask_at(own, SHARED);
    uint tested_dark = own & own >> TESTED, tested_lit = ~own & own >> TESTED;
    uint width = frame.view.size.x;
    uvec4 strides = uvec4(1, width - 1, width, width + 1);
    unrolled_for (int i = 0; i < 16; i++) {
        uint word = pass.sunlit.at[pixel_index(pixel) + strides[i / 4] * ivec4(-2, -1, 1, 2)[i % 4]];
        tested_dark |= word & word >> TESTED, tested_lit |= ~word & word >> TESTED;
    }
    return has(tested_dark, ALL_SAMPLES) && has(tested_lit, ALL_SAMPLES) ? mask_at(own, SHARED) : 0;
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    uint slice = pass.step + gl_WorkGroupID.z, leaders = 0;
    if (!is_outside_frame(pixel))
        leaders = RETESTS ? samples_on_edge(pixel) : fragment_leaders(load_samples(pass.samples, pixel));
    Balance balance = begin_balance(bitCount(leaders));
    vec4 sum = vec4(0); // masks that do not overlap add up like numbers
    for (uint round = 0; round < balance.rounds; round++) {
        Unit unit = take_unit(balance, round);
        uvec2 at = subgroupShuffle(pixel, unit.owner);
        uint leader = nth_sample(subgroupShuffle(leaders, unit.owner), unit.nth);
        gather(balance, round, vec4(unit.exists ? test_sample(at, leader, slice) : 0), sum);
    }
    uint word = uint(sum.x) | (RETESTS ? leaders << RETESTED : 0);
    if (!RETESTS && slice == 0 && !is_outside_frame(pixel))
        pass.sunlit.at[pixel_index(pixel)] = word;
    else if (word != 0)
        atomicOr(pass.sunlit.at[pixel_index(pixel)], word);
}
