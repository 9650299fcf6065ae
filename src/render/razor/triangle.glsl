// Whether one triangle shades one receiver.
#ifndef RENDER_RAZOR_TRIANGLE_GLSL
#define RENDER_RAZOR_TRIANGLE_GLSL

#include "render/razor/cascades.glsl"
#include "render/surface/alpha_test.glsl"

// How far behind a face a receiver must lie for it to cast: a hundredth of a pixel's footprint, but never
// less than rounding. It keeps coplanar faces from shading each other.
float slack_at(vec3 position) {
    float distance = length(position);
    return max(min(0.01 * pixel_footprint(distance), 0.02), 2e-6 * distance);
}

// Only a face whose sunny side the camera sees can be mistaken for the receiver's own. Slack for any other
// would let specks of light into a shaded crease. Both vectors are in one space.
bool takes_slack(vec3 sunward_normal, vec3 view) {
    return dot(sunward_normal, view) > -0.01 * length(sunward_normal) * length(view);
}

struct Caster {
    mat3 rows;      // the corners' x, y and z in light space
    vec3 normal;    // on the sun's side, and as long as twice its area; zero if it casts nothing
    float rounding; // how far its corners may be off
    AlphaTest alpha_test;
};

Caster make_caster(RazorInputs razor, Instance instance, Triangle triangle) {
    vec3 offset = razor.light_from_world * offset_from_camera(instance);
    mat3 points = move_points(razor.light_from_world * instance.axes, offset, triangle.points);
    vec3 normal = has(triangle.appearance.material, LAYER_CASTER) ? triangle_normal(points) : vec3(0);
    vec3 largest = max(max(abs(points[0]), abs(points[1])), max(abs(points[2]), abs(offset)));
    return Caster(transpose(points), normal * sign(normal.z), 4e-7 * max3(largest),
                  set_up_alpha_test(instance, triangle, LAYER_CASTER));
}

// `receiver` is in light space. Subtracting it first makes the test watertight (Woop et al. 2013).
vec3 edge_areas_round(Caster caster, vec3 receiver) {
    precise vec3 x = caster.rows[0] - receiver.x, y = caster.rows[1] - receiver.y;
    return edge_areas(x, y);
}

bool is_inside(vec3 areas) {
    return (min3(areas) < 0) != (max3(areas) > 0);
}

struct Crossing {
    bool shades;
    bool is_near; // so near that, if the receiver is on the same mesh, the triangle may be its own surface
};

// A mesh casts at a finer level, which may stand `error` above the level that is drawn. What shows there in
// its place is not under it.
Crossing cross_caster(RazorInputs razor, Caster caster, vec3 receiver, float error) {
    const float MAX_SLANT = 8; // keeps a face that the sun only grazes from passing for such an overhang
    // A level ray from `error` under a round surface meets a face that is twice as far above it.
    const float OWN_DEPTH = 2.5;
    vec3 areas = edge_areas_round(caster, receiver);
    if (!is_inside(areas))
        return Crossing(false, false);
    // The volume between the receiver and the triangle, over its area, is how far behind the receiver lies.
    float volume = dot(abs(areas), caster.rows[2] - receiver.z), area = length(caster.normal), slack = 0;
    if (takes_slack(caster.normal,
                    to_camera(receiver, razor.light_from_world * frame.view.world_from_view[2])))
        slack = max(area * max(slack_at(receiver), caster.rounding),
                    error * min(area, MAX_SLANT * caster.normal.z));
    bool shades = caster.normal.z != 0 && volume > slack;
    if (shades && can_fail(caster.alpha_test))
        shades = !fails(caster.alpha_test, areas.yz / dot(areas, vec3(1)), mat2(0));
    return Crossing(shades, volume < OWN_DEPTH * error * area);
}

#endif
