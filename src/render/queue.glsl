// Filling and reading job queues, and the subgroup's help with counters.
#ifndef RENDER_QUEUE_GLSL
#define RENDER_QUEUE_GLSL

#include "gpu/gpu.glsl"
#include "render/queue_layout.h"

const uint QUEUE_GROUP_STEP = 64;

// Of the subgroup's active invocations: how many there are, and this one's place among them.
uint active_lanes() {
    return subgroupBallotBitCount(subgroupBallot(true));
}

uint active_lane() {
    return subgroupBallotExclusiveBitCount(subgroupBallot(true));
}

// Adds to a counter with one atomic for the subgroup, and returns where this invocation's share starts.
uint claim(UintBuffer counters, uint index, uint amount) {
    uint total = subgroupAdd(amount), start = 0;
    if (subgroupElect())
        start = atomicAdd(counters.at[index], total);
    return subgroupBroadcastFirst(start) + subgroupExclusiveAdd(amount);
}

// One atomic claims both the jobs and their units, so first_unit rises along the queue.
// False if the queue is full.
bool queue_push(QueueBuffer queue, uvec3 task, uint units) {
    uvec2 totals = uvec2(subgroupAdd(units), active_lanes()), start = uvec2(0);
    if (subgroupElect()) {
        start = unpackUint2x32(atomicAdd(queue.header.totals, packUint2x32(totals)));
        // The dispatch grows in steps, so that most pushes need no further atomic.
        uint step = QUEUE_GROUP_STEP * queue.header.units_per_group;
        uvec2 steps = (start.xx + uvec2(0, totals.x) + step - 1) / step;
        if (steps.y > steps.x && start.y < queue.header.capacity) {
            atomicMax(queue.header.groups.x, min(steps.y * QUEUE_GROUP_STEP, GPU_GROUPS_PER_ROW));
            atomicMax(queue.header.groups.y, (steps.y * QUEUE_GROUP_STEP - 1) / GPU_GROUPS_PER_ROW + 1);
        }
    }
    start = subgroupBroadcastFirst(start) + uvec2(subgroupExclusiveAdd(units), active_lane());
    if (start.y >= queue.header.capacity)
        return false;
    queue.jobs[start.y] = Job(start.x, task);
    return true;
}

// The jobs that may hold `unit`, as the first and one past the last. Every job has at least one unit.
uvec2 candidate_jobs(QueueBuffer queue, uint unit) {
    uvec2 totals = unpackUint2x32(queue.header.totals);
    if (unit >= totals.x)
        return uvec2(0);
    uint end = min(min(totals.y, queue.header.capacity), unit + 1);
    return uvec2(min(unit - min(unit, totals.x - totals.y), end - 1), end);
}

bool take_job(QueueBuffer queue, uvec2 range, uint unit, out uvec3 task, out uint part) {
    if (range.y == 0)
        return false;
    Job job = queue.jobs[range.x];
    task = job.task;
    part = unit - job.first_unit;
    return true;
}

// Finds this invocation's job, and which `part` of its units falls to it. False past the last.
bool queue_find(QueueBuffer queue, out uvec3 task, out uint part, uint unit) {
    uvec2 range = candidate_jobs(queue, unit);
    while (range.y - range.x > 1) {
        uint middle = (range.x + range.y) / 2;
        range = queue.jobs[middle].first_unit <= unit ? uvec2(middle, range.y) : uvec2(range.x, middle);
    }
    return take_job(queue, range, unit, task, part);
}

// The same where a whole workgroup shares one unit. Each lane probes one place, so the search is short.
bool queue_find_together(QueueBuffer queue, out uvec3 task, out uint part, uint unit) {
    uvec2 range = candidate_jobs(queue, unit);
    uint lanes = active_lanes(), lane = active_lane();
    while (range.y - range.x > 1) {
        uint stride = (range.y - range.x + lanes) / (lanes + 1), probe = range.x + (lane + 1) * stride;
        bool is_before = probe < range.y && queue.jobs[probe].first_unit <= unit;
        range.x += stride * subgroupBallotBitCount(subgroupBallot(is_before));
        range.y = min(range.y, range.x + stride);
    }
    return take_job(queue, range, unit, task, part);
}

#endif
