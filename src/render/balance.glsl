// Shares a subgroup's work out evenly, so that a lane with many units does not hold up the others.
// Lanes that begin together must make every call together.
#ifndef RENDER_BALANCE_GLSL
#define RENDER_BALANCE_GLSL

#include "render/queue.glsl"

struct Balance {
    uint start, count; // this lane's run among the subgroup's units
    uint total, rounds;
    uint lanes; // that share them; 0 if each works through its own
};

// Only the ballot says which lanes run: a driver may run fewer than gl_SubgroupSize, and a shuffle from any
// other is undefined.
Balance begin_balance(uint count) {
    uvec4 running = subgroupBallot(true);
    uint most = subgroupMax(count), lanes = subgroupBallotBitCount(running);
    if (most <= 1 || subgroupBallotFindMSB(running) != lanes - 1)
        return Balance(0, count, 0, most, 0);
    uint total = subgroupAdd(count);
    return Balance(subgroupExclusiveAdd(count), count, total, (total + lanes - 1) / lanes, lanes);
}

// A unit of work: the `nth` of the lane `owner`.
struct Unit {
    bool exists;
    uint owner, nth;
};

Unit take_unit(Balance balance, uint round) {
    if (balance.lanes == 0)
        return Unit(round < balance.count, gl_SubgroupInvocationID, round);
    uint place = round * balance.lanes + gl_SubgroupInvocationID, owner = 0;
    for (uint stride = 1 << findMSB(max(balance.lanes - 1, 1)); stride > 0; stride /= 2) {
        uint next = min(owner + stride, balance.lanes - 1);
        owner = subgroupShuffle(balance.start, next) <= place ? next : owner;
    }
    return Unit(place < balance.total, owner, place - subgroupShuffle(balance.start, owner));
}

// Adds to `sum` what the round made of this lane's units, of which there are at most four, in their order.
// An idle lane passes zero.
void gather(Balance balance, uint round, vec4 result, inout vec4 sum) {
    if (balance.lanes == 0) {
        sum += result;
        return;
    }
    unrolled_for (uint i = 0; i < 4; i++) {
        uint lane = balance.start + i - round * balance.lanes;
        vec4 term = subgroupShuffle(result, min(lane, balance.lanes - 1));
        sum += i < balance.count && lane < balance.lanes ? term : vec4(0);
    }
}

#endif
