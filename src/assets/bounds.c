#include "assets/bounds.h"

static Bounds bounds_round(const Affine *map, Vec3 centre, Vec3 half) {
    const Vec3 middle = affine_point(map, centre), extent = affine_extent(map, half);
    return (Bounds){vec3_sub(middle, extent), vec3_add(middle, extent)};
}

Bounds bounds_of_box(const Affine *map, MeshBox box) {
    return bounds_round(map, box_centre(box), box_half(box));
}

static Vec3 column(const float rows[3][4], int index) {
    return (Vec3){rows[0][index], rows[1][index], rows[2][index]};
}

// A skinned vertex is a blend of where its joints take it, so it lies among their moved boxes.
Bounds bounds_of_pose(const Affine *map, const PosedBoxes *posed) {
    Vec3 shift = {0}, spread = {0};
    for (uint32_t morph = 0; morph < posed->morph_count; morph++) {
        const double weight = posed->morph_weights[morph];
        shift = vec3_add(shift, vec3_scale(box_centre(posed->morph_bounds[morph]), weight));
        spread = vec3_add(spread, vec3_scale(box_half(posed->morph_bounds[morph]), fabs(weight)));
    }
    if (!posed->joint_count)
        return bounds_round(map, vec3_add(box_centre(posed->rest), shift),
                            vec3_add(box_half(posed->rest), spread));
    Bounds bounds = BOUNDS_EMPTY;
    for (uint32_t joint = 0; joint < posed->joint_count; joint++) {
        const MeshBox box = posed->joint_bounds[joint];
        const float(*rows)[4] = posed->joints[joint];
        const Affine skin = {{column(rows, 0), column(rows, 1), column(rows, 2)}, column(rows, 3)};
        const Affine moved = affine_mul(map, &skin);
        if (box.low.x <= box.high.x)
            bounds = bounds_join(bounds, bounds_round(&moved, vec3_add(box_centre(box), shift),
                                                      vec3_add(box_half(box), spread)));
    }
    return bounds;
}
