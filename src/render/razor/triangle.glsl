// Whether one triangle shades one receiver.
#ifndef RENDER_RAZOR_TRIANGLE_GLSL
#define RENDER_RAZOR_TRIANGLE_GLSL

#include "render/razor/cascades.glsl"
#include "render/surface/texturing.glsl"

// How far behind a face a receiver must lie for it to cast: a hundredth of a pixel's footprint, but never
// less than rounding. It keeps coplanar faces from shading each other.
float slack_at(vec3 position) {
    float distance = length(position);
    return max(min(0.01 * distance / frame.view.focal, 0.02), 2e-6 * distance);
}

// Only a face whose sunny side the camera sees can be mistaken for the receiver's own. Slack for any other
// would let specks of light into a shaded crease. Both vectors are in one space.
bool takes_slack(vec3 sunward_normal, vec3 to_camera) {
    return dot(sunward_normal, to_camera) > -0.01 * length(sunward_normal) * length(to_camera);
}

struct Caster {
    Triangle triangle;
    mat3 rows;      // the corners' x, y and z in light space
    vec3 normal;    // on the sun's side, and as long as twice its area; zero if it casts nothing
    float rounding; // how far its corners may be off
};

Caster make_caster(RazorInputs razor, Instance instance, Triangle triangle) {
    vec3 offset = razor.light_from_world * offset_from_camera(instance);
    mat3 points = move_points(razor.light_from_world * instance.axes, offset, triangle.points);
    vec3 normal = layer_of(instance, triangle.appearance) == LAYER_OPAQUE ? triangle_normal(points) : vec3(0);
    vec3 largest = max(max(abs(points[0]), abs(points[1])), max(abs(points[2]), abs(offset)));
    return Caster(triangle, transpose(points), normal * sign(normal.z), 4e-7 * max3(largest));
}

// `receiver` is in light space. Subtracting it first makes the test watertight (Woop et al. 2013).
vec3 edge_areas_round(Caster caster, vec3 receiver) {
    precise vec3 x = caster.rows[0] - receiver.x, y = caster.rows[1] - receiver.y;
    return edge_areas(x, y);
}

bool is_inside(vec3 areas) {
    return (min3(areas) < 0) != (max3(areas) > 0);
}

bool shades(RazorInputs razor, Instance instance, Caster caster, vec3 receiver) {
    vec3 areas = edge_areas_round(caster, receiver);
    if (!is_inside(areas))
        return false;
    // The volume between the receiver and the triangle, over its area, is how far behind the receiver lies.
    float volume = dot(abs(areas), caster.rows[2] - receiver.z);
    float slack = takes_slack(caster.normal, -receiver) ? max(slack_at(receiver), caster.rounding) : 0;
    if (caster.normal.z == 0 || volume <= length(caster.normal) * slack)
        return false;
    if (!is_cutout(caster.triangle.appearance))
        return true;
    vec3 origin = instance.inverse * (receiver * razor.light_from_world - offset_from_camera(instance));
    return !is_hole(hit_triangle(instance, caster.triangle, origin, instance.inverse * frame.to_sun));
}

#endif
