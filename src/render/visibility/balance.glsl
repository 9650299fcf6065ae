// Deals a subgroup's fragments out evenly, so that one pixel with four surfaces does not hold up the others.
// Every invocation of the subgroup must make each call.
#ifndef RENDER_VISIBILITY_BALANCE_GLSL
#define RENDER_VISIBILITY_BALANCE_GLSL

#include "render/queue.glsl"
#include "render/visibility/samples.glsl"

struct Deal {
    uvec2 pixel;
    uint start, count; // this pixel's places among the subgroup's fragments
    uint total, rounds;
    bool is_shared; // otherwise each lane works through its own
};

// A pixel outside the frame has nothing to deal, but takes its share.
Deal begin_deal(Samples samples, uvec2 pixel) {
    uvec4 s = samples.surfaces;
    bvec4 is_new = bvec4(true, s.y != s.x, s.z != s.x && s.z != s.y, all(notEqual(s.www, s.xyz)));
    uint count = is_outside_frame(pixel) ? 0 : bitCount(sample_mask(is_new) & covered_samples(samples));
    uint most = subgroupMax(count);
    if (most <= 1 || active_lanes() != gl_SubgroupSize)
        return Deal(pixel, 0, count, 0, most, false);
    uint total = subgroupAdd(count);
    return Deal(pixel, subgroupExclusiveAdd(count), count, total,
                (total + gl_SubgroupSize - 1) / gl_SubgroupSize, true);
}

// False if this lane has nothing to do in this round.
bool take_fragment(Deal deal, uint round, Uvec4Buffer keys, out uvec2 pixel, out Fragment fragment) {
    uint nth = round;
    bool has_work = round < deal.count;
    pixel = deal.pixel;
    if (deal.is_shared) {
        uint place = round * gl_SubgroupSize + gl_SubgroupInvocationID;
        uint owner = owner_of(place, deal.start, gl_SubgroupSize);
        nth = place - subgroupShuffle(deal.start, owner);
        pixel = subgroupShuffle(deal.pixel, owner);
        has_work = place < deal.total;
    }
    if (!has_work)
        return false;
    Samples samples = load_samples(keys, pixel);
    uint remaining = covered_samples(samples);
    for (uint i = 0; i <= nth; i++)
        fragment = next_fragment(samples, remaining);
    return true;
}

// Adds to `sum` what each lane made of this pixel's fragments, in their order. An idle lane passes zero.
void gather(Deal deal, uint round, vec4 result, inout vec4 sum) {
    if (!deal.is_shared) {
        sum += result;
        return;
    }
    unrolled_for (uint i = 0; i < 4; i++) {
        uint lane = deal.start + i - round * gl_SubgroupSize;
        vec4 term = subgroupShuffle(result, lane % gl_SubgroupSize);
        sum += i < deal.count && lane < gl_SubgroupSize ? term : vec4(0);
    }
}

#endif
