#version 460
// Fits the cascades round the receivers: the depth range of each tile of the picture, and each transparent
// item. The splits follow Zhang et al. 2006, between the nearest and the farthest receiver.
#include "render/razor/cascades.glsl"
#include "render/visibility/footprint.glsl"

PASS(FitPass);

layout(local_size_x = 64) in;

vec4 find_splits() {
    DepthRange whole = pass.whole.at[0];
    float far = whole.nearest > 0 ? min(1 / whole.farthest, pass.razor.distance) : pass.razor.distance;
    float near = min(whole.nearest > 0 ? 1 / whole.nearest : frame.view.near_z, far);
    vec3 share = vec3(1, 2, 3) / CASCADE_COUNT;
    float lambda = ORTHOGRAPHIC ? 0 : CASCADE_LAMBDA;
    return vec4(mix(near + (far - near) * share, near * pow(vec3(far / near), share), lambda),
                pass.razor.distance);
}

bool find_receivers(uint n, out Footprint region) {
    uint tile_count = pass.tile_counts.x * pass.tile_counts.y;
    if (n < tile_count) {
        DepthRange range = pass.tiles.at[n];
        ivec2 low = ivec2(uvec2(n % pass.tile_counts.x, n / pass.tile_counts.x) * DEPTH_TILE);
        region = Footprint(Rect(low, min(low + DEPTH_TILE, ivec2(frame.view.size)) - 1), 1 / range.nearest,
                           1 / range.farthest);
        return range.nearest > 0;
    }
    DrawItem item;
    return n < pass.region_count && load_item(nth_item(n - tile_count), LEVEL_DRAWN, item) &&
           has(item.instance.flags, LAYER_GLASS | LAYER_WATER) && find_footprint(camera_eye(), item, region);
}

// Round the rectangle's pixels at one depth, in light space.
MeshBox bounds_at(Rect rect, float depth) {
    mat3 light_from_view = pass.razor.light_from_world * frame.view.world_from_view;
    vec3 centre = light_from_view * point_on(view_ray(0.5 * vec2(rect.low + rect.high + 1)), depth);
    vec3 reach = absolute(light_from_view) * vec3((0.5 * vec2(rect_size(rect)) + 1) * pixel_size(depth), 0);
    reach += 1e-5 * max3(abs(centre));
    return MeshBox(centre - reach, centre + reach);
}

void main() {
    vec4 splits = find_splits();
    if (linear_invocation() == 0) {
        razor_state(pass.razor).splits = splits;
        razor_state(pass.razor).more_slices.xy = (frame.view.size + 7) / 8;
    }
    Footprint region;
    if (!find_receivers(linear_invocation(), region))
        return;
    unrolled_for (int i = 0; i < CASCADE_COUNT; i++) {
        float near = max(region.near_depth / DEPTH_MARGIN, i == 0 ? 0 : splits[max(i - 1, 0)] * 0.9999);
        float far = min(region.far_depth * DEPTH_MARGIN, splits[i] * 1.0001);
        if (near > far)
            continue;
        MeshBox front = bounds_at(region.rect, near), back = bounds_at(region.rect, far);
        uvec3 low = subgroupMax(rising_key(-min(front.low, back.low)));
        uvec3 high = subgroupMax(rising_key(max(front.high, back.high)));
        if (subgroupElect())
            unrolled_for (int axis = 0; axis < 3; axis++) {
                atomicMax(razor_state(pass.razor).bounds[i].low[axis], low[axis]);
                atomicMax(razor_state(pass.razor).bounds[i].high[axis], high[axis]);
            }
    }
}
