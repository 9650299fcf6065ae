#version 460
// Tests an item's triangles, one to a lane, against the receivers of every texel that they touch in one
// band of the atlas. Long runs are queued, to be shared out.
#include "render/razor/atlas.glsl"

layout(local_size_x_id = 1) in;

const uint MAX_RUN_ALONE = 32;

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

void trace_triangle(DrawItem item, uint index, uint cascade_index, uint first_row) {
    Caster caster = make_caster(pass.razor, item.instance, load_triangle(item, index));
    if (caster.normal.z == 0)
        return;
    Cascade cascade = load_cascade(pass.razor, cascade_index);
    float side = pass.side;
    vec3 x = (caster.rows[0] - cascade.low.x) * (cascade.scale.x * side);
    vec3 y = (caster.rows[1] - cascade.low.y) * (cascade.scale.y * side);
    vec2 margin = 1e-3 + 1e-6 * vec2(max3(abs(x)), max3(abs(y)));
    uint first = max(first_row, uint(clamp(min3(y) - margin.y, 0, side)));
    int last = min(int(first_row) + TRACE_BAND - 1, int(clamp(floor(max3(y) + margin.y), -1, side - 1)));
    for (uint row = first; int(row) <= last; row++) {
        vec2 span = span_between(x, y, row - margin.y, row + 1 + margin.y) + vec2(-margin.x, margin.x);
        if (span.y < 0 || span.x >= side)
            continue;
        uvec2 texels = uvec2(clamp(span, 0, side - 1)) + row_start(cascade_index, row);
        uvec2 run = uvec2(pass.rows.at[texels.x], pass.rows.at[texels.y + 1]);
        uint length = run.y - run.x;
        if (length <= MAX_RUN_ALONE || !queue_push(pass.long_runs, uvec3(surface_id(item.id, index), run),
                                                   (length - 1) / TRACE_CHUNK + 1))
            trace_run(item, caster, run, 1);
    }
}

void main() {
    uvec3 task;
    uint band;
    if (!queue_find_together(pass.meshlets, task, band, linear_group()))
        return;
    DrawItem item;
    load_item(task.x, true, item);
    uint count = is_meshlet(item.id) ? MESHLET_TRIANGLES : PART_TRIANGLES;
    for (uint index = gl_LocalInvocationID.x; index < count; index += gl_WorkGroupSize.x)
        trace_triangle(item, index, task.y, task.z + band * TRACE_BAND);
}
