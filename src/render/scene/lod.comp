#version 460
// Gives each mesh the coarsest level of detail whose error stays under half a pixel.
#include "render/scene/scene.glsl"

layout(local_size_x = 64) in;
layout(constant_id = 2) const bool USES_LOD = true;

const float MAX_ERROR_PIXELS = 0.5;

uint choose_level(Instance instance) {
    MeshBox box = instance_bounds(instance);
    mat3 view_from_local = transpose(frame.view.world_from_view) * instance.axes;
    vec3 centre = offset_from_camera(instance) * frame.view.world_from_view +
                  view_from_local * ((box.low + box.high) / 2);
    vec3 reach = absolute(view_from_local) * ((box.high - box.low) / 2);
    float nearest = -centre.z - reach.z;
    // A mesh out of sight may still cast into the picture, and does so in full.
    vec2 spread = 0.5 * vec2(frame.view.size) / frame.view.focal;
    if (nearest <= 0 || any(greaterThan(abs(centre.xy) - reach.xy, spread * (reach.z - centre.z))))
        return 0;
    float scale = max3(vec3(length(instance.axes[0]), length(instance.axes[1]), length(instance.axes[2])));
    float slant = length(centre) / -centre.z; // perspective stretches what lies off the axis
    float allowed = MAX_ERROR_PIXELS * nearest / (frame.view.focal * scale * slant);
    uint level = 0;
    while (level + 1 < geometry_of(instance).lod_count &&
           geometry_of(instance).lods[level + 1].error <= allowed)
        level++;
    return level;
}

void main() {
    uint index = linear_invocation();
    if (index >= frame.scene.instance_count || (instance_at(index).flags & SHAPE_MASK) != SHAPE_MESH)
        return;
    Instance instance = instance_at(index);
    uint level = USES_LOD ? choose_level(instance) : 0;
    instance_at(index).flags = bitfieldInsert(instance.flags, level, INSTANCE_LOD_SHIFT, 8);
}
