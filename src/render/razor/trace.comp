#version 460
// Tests an item's triangles against the receivers of every texel that they touch in one band of the atlas. A
// lane sets up each triangle. The subgroup shares out their rows, and then the receivers in those. Long runs
// are queued.
#include "render/balance.glsl"
#include "render/razor/atlas.glsl"

layout(local_size_x_id = 1) in;

const uint LONG_RUN = 64; // receivers; a GPU waits for its longest job

// The least and greatest x of the triangle between two heights; reversed if it does not reach them.
vec2 span_between(vec3 x, vec3 y, float bottom, float top) {
    vec3 rise = y.yzx - y;
    vec3 from = clamp(y, bottom, top), to = clamp(y.yzx, bottom, top);
    bvec3 is_level = lessThan(abs(rise), vec3(1e-6));
    vec3 slope = (x.yzx - x) / rise;
    vec3 a = mix(x + (from - y) * slope, x, is_level), b = mix(x + (to - y) * slope, x.yzx, is_level);
    bvec3 misses = greaterThan(max(min(y, y.yzx) - top, bottom - max(y, y.yzx)), vec3(0));
    return vec2(min3(mix(min(a, b), vec3(1e30), misses)), max3(mix(max(a, b), vec3(-1e30), misses)));
}

// A triangle's corners, in texels of a cascade.
struct Outline {
    vec3 x, y;
    vec2 margin; // for rounding
};

Outline outline_of(Caster caster, Cascade cascade) {
    vec3 x = (caster.rows[0] - cascade.low.x) * (cascade.scale.x * pass.side);
    vec3 y = (caster.rows[1] - cascade.low.y) * (cascade.scale.y * pass.side);
    return Outline(x, y, 1e-3 + 1e-6 * vec2(max3(abs(x)), max3(abs(y))));
}

// The receivers of the texels that it touches in one row.
uvec2 run_under(Outline outline, uint cascade, uint row) {
    vec2 margin = outline.margin;
    vec2 span =
        span_between(outline.x, outline.y, row - margin.y, row + 1 + margin.y) + vec2(-margin.x, margin.x);
    if (span.y < 0 || span.x >= pass.side)
        return uvec2(0);
    uvec2 texels = uvec2(clamp(span, 0, pass.side - 1)) + row_start(cascade, row);
    return uvec2(pass.rows.at[texels.x], pass.rows.at[texels.y + 1]);
}

Caster shuffle(Caster caster, uint lane) {
    return Caster(shuffle(caster.rows, lane), subgroupShuffle(caster.normal, lane),
                  subgroupShuffle(caster.rounding, lane), shuffle(caster.alpha_test, lane));
}

// Each lane has a run, to be tested against the caster of the lane `source`.
void trace_runs(DrawItem item, Caster own, uint source, uvec2 run) {
    float error = level_error(item.instance);
    Balance balance = begin_balance((run.y - run.x + TRACE_BATCH - 1) / TRACE_BATCH);
    for (uint round = 0; round < balance.rounds; round++) {
        Unit unit = take_unit(balance, round);
        Caster caster = shuffle(own, subgroupShuffle(source, unit.owner));
        uvec2 rest = subgroupShuffle(run, unit.owner) + uvec2(unit.nth, 0);
        uint stride = subgroupShuffle(balance.count, unit.owner);
        if (unit.exists)
            trace_batch(item.owner, error, caster, rest, stride);
    }
}

void trace_triangles(DrawItem item, uint index, uint cascade, uint first_row) {
    Caster caster = make_caster(pass.razor, item.instance, load_triangle(item, index));
    Outline own = outline_of(caster, load_cascade(pass.razor, cascade));
    uint first = max(first_row, uint(clamp(min3(own.y) - own.margin.y, 0, pass.side)));
    uint end = min(first_row + TRACE_BAND, uint(clamp(max3(own.y) + own.margin.y + 1, 0, pass.side)));
    Balance balance = begin_balance(caster.normal.z == 0 ? 0 : max(first, end) - first);
    for (uint round = 0; round < balance.rounds; round++) {
        Unit unit = take_unit(balance, round);
        Outline outline = Outline(subgroupShuffle(own.x, unit.owner), subgroupShuffle(own.y, unit.owner),
                                  subgroupShuffle(own.margin, unit.owner));
        uint row = subgroupShuffle(first, unit.owner) + unit.nth,
             surface = surface_id(item.id, subgroupShuffle(index, unit.owner));
        uvec2 run = unit.exists ? run_under(outline, cascade, row) : uvec2(0);
        uint length = run.y - run.x;
        if (length > LONG_RUN &&
            queue_push(pass.long_runs, uvec3(surface, run), (length - 1) / TRACE_CHUNK + 1))
            run = uvec2(0);
        trace_runs(item, caster, unit.owner, run);
    }
}

void main() {
    uvec3 task;
    uint band;
    if (!queue_find_together(pass.meshlets, task, band, linear_group()))
        return;
    DrawItem item;
    load_item(task.x, LEVEL_CASTING, item);
    for (uint index = gl_LocalInvocationID.x; index < MESHLET_TRIANGLES; index += gl_WorkGroupSize.x)
        trace_triangles(item, index, task.y, task.z + band * TRACE_BAND);
}
