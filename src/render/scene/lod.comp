#version 460
// Gives each mesh the coarsest level of detail whose error stays under half a pixel.
#include "render/scene/scene.glsl"

layout(local_size_x = 64) in;
layout(constant_id = 2) const bool USES_LOD = true;

uint choose_level(Instance instance) {
    MeshBox box = instance_bounds(instance);
    mat3 to_clip = clip_from_world(frame.view), axes = to_clip * instance.axes;
    vec3 centre = to_clip * offset_from_camera(instance) + axes * ((box.low + box.high) / 2);
    vec3 reach = absolute(axes) * ((box.high - box.low) / 2);
    float nearest = centre.z - reach.z;
    if (clip_w(nearest) <= 0 || is_off_picture(frame.view, centre, reach))
        return 0;
    // Perspective stretches what lies off the axis.
    float slant = length(view_ray(centre.xy / clip_w(centre.z) + frame.view.principal).direction);
    return level_within(instance, MAX_LEVEL_ERROR * pixel_footprint(nearest) / slant);
}

void main() {
    uint index = linear_invocation();
    if (index >= frame.scene.instance_count || (instance_at(index).flags & SHAPE_MASK) != SHAPE_MESH)
        return;
    Instance instance = instance_at(index);
    uint level = USES_LOD ? choose_level(instance) : 0;
    instance_at(index).flags = bitfieldInsert(instance.flags, level, LEVEL_DRAWN, 8); // and it casts in full;
}
