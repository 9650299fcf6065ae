#version 460
// Each running lane has up to four units, and adds up their numbers wherever they are worked on.
#include "render/balance.glsl"

struct BalancePass {
    Vec4Buffer results;
    uint64_t running; // a bit for each invocation that takes part
};
PASS(BalancePass);

layout(local_size_x = 64) in;

void main() {
    uint index = gl_LocalInvocationIndex;
    if ((pass.running >> index & 1) == 0)
        return;
    Balance balance = begin_balance(index * 7 % 5);
    vec4 sum = vec4(0);
    for (uint round = 0; round < balance.rounds; round++) {
        Unit unit = take_unit(balance, round);
        uint owner = subgroupShuffle(index, unit.owner);
        gather(balance, round, unit.exists ? vec4(1, owner, 1 << unit.nth, balance.lanes > 0) : vec4(0), sum);
    }
    pass.results.at[index] = sum;
}
