// Whether a ray from a point to the sun hits a caster, by a walk of the point's cell.
#ifndef RENDER_RAZOR_QUERY_GLSL
#define RENDER_RAZOR_QUERY_GLSL

#include "render/razor/grid.glsl"
#include "render/razor/receiver.glsl"
#include "render/razor/triangle.glsl"

const uint SUNLIT = 0, SHADED = 1, UNDECIDED = 2;
const int NO_WALK = 0; // in place of a LEVEL_ constant

// True if the ray starts within `slack` of a face that may be its own: one coplanar with that, or the one
// through which it leaves, where the two solids meet.
bool starts_on(Instance instance, vec3 origin, Span span, SunRay ray, float slack) {
    uint shape = shape_of(instance), count = shape == SHAPE_BLOCK ? 6 : shape == SHAPE_CORNER_WEDGE ? 8 : 7;
    bool stays_low = span.leave * dot(ray.normal, frame.to_sun) < 64 * slack;
    rolled_for (uint faces = stays_low ? (1 << count) - 1 : 1 << span.leave_face; faces != 0;
                faces &= faces - 1) {
        vec4 plane = face_plane(shape, findLSB(faces), origin);
        vec3 normal = plane.xyz * instance.inverse;
        float scale = length(normal), rounding = 1e-6 * abs(plane.w);
        bool may_be_own = dot(normal, ray.normal) > 0.999 * scale ||
                          (findLSB(faces) == span.leave_face &&
                           takes_slack(normal, to_camera(ray.origin, frame.view.world_from_view[2])) &&
                           dot(normal, frame.to_sun) > 1e-3 * scale);
        if (may_be_own && dot(plane.xyz, origin) - plane.w > -slack * scale - rounding)
            return true;
    }
    return false;
}

bool solid_shades(Instance instance, vec3 origin, vec3 direction, SunRay ray) {
    Span span = solid_span(shape_of(instance), origin, direction);
    if (!is_hit(span) || starts_on(instance, origin, span, ray, slack_at(ray.origin)))
        return false;
    return !is_alpha_tested(instance.appearance) ||
           !fails_at(hit_face(instance, span.leave_face, origin, direction), mat2x3(0), LAYER_CASTER);
}

// The first loop has no exit and no branch, so that its loads overlap.
bool meshlet_shades(RazorInputs razor, Instance instance, uint meshlet, vec3 receiver, bool is_own) {
    uint over = 0;
    rolled_for (uint batch = 0; batch < MESHLET_TRIANGLES; batch += 4)
        unrolled_for (uint i = 0; i < 4; i++)
            over |= uint(is_inside(edge_areas_round(
                        make_caster(razor, instance, mesh_triangle(instance, meshlet, batch + i)), receiver)))
                    << (batch + i);
    for (; over != 0; over &= over - 1) {
        Caster caster = make_caster(razor, instance, mesh_triangle(instance, meshlet, findLSB(over)));
        Crossing crossing = cross_caster(razor, caster, receiver, level_error(instance));
        if (crossing.shades && !(crossing.is_near && is_own))
            return true;
    }
    return false;
}

// Walks the mesh's tree, or the meshlets' boxes if it has none.
bool mesh_shades(RazorInputs razor, Instance instance, vec3 origin, vec3 direction, vec3 receiver,
                 bool is_own, int level) {
    MeshLod lod = geometry_of(instance).lods[level_of(instance, level)];
    bool has_tree = geometry_of(instance).has_tree != 0;
    uint next = has_tree ? lod.first_node : 0, end = has_tree ? next + lod.node_count : lod.meshlet_count;
    while (next < end) {
        // Lanes wait here until each has a meshlet, so that they test those together (Aila and Laine 2009).
        uint meshlet = MESH_NO_MESHLET;
        while (meshlet == MESH_NO_MESHLET && next < end) {
            MeshNode node;
            if (has_tree) {
                node = geometry_of(instance).nodes.at[next];
            } else {
                MeshBox box = geometry_of(instance).meshlet_bounds.at[next];
                node = MeshNode(box.low, next + 1, box.high, next);
            }
            bool is_crossed = hits_box(node.low, node.high, origin, direction);
            next = is_crossed ? next + 1 : node.skip;
            meshlet = is_crossed ? node.meshlet : MESH_NO_MESHLET;
        }
        if (meshlet != MESH_NO_MESHLET && meshlet_shades(razor, instance, meshlet, receiver, is_own))
            return true;
    }
    return false;
}

bool casts_as_triangles(RazorInputs razor, Instance instance) {
    return is_mesh(instance) ||
           (HAS_TRIANGLES && razor.parts_as_solids == 0 && !is_round(shape_of(instance)));
}

// Walks `limit` of the cell's entries from the `first`, and the meshes among them at that level of detail.
// With NO_WALK, a ray that crosses the box of something that casts as triangles is left UNDECIDED.
uint query_sun(RazorInputs razor, SunRay ray, uint first, uint limit, int level) {
    uint index = cascade_at(razor, ray.depth), shift = grid_shift(razor, index);
    vec3 receiver = razor.light_from_world * ray.origin, unit = within(load_cascade(razor, index), receiver);
    uvec2 step = grid_step(unit.xy, shift), run = razor.cells.at[cell_index(index, step / CELL_STEPS)];
    uint height = height_step(unit.z), verdict = SUNLIT;
    // Being convex, a part cannot shade itself.
    uint own_part =
        HAS_TRIANGLES && (instance_at(ray.owner).flags & SHAPE_MASK) == SHAPE_MESH ? NONE : ray.owner;
    for (uint i = first; i < min(run.y, first + limit); i++) {
        uvec2 entry = run.x == NONE ? uvec2(i, 0xFFFFFF00) : razor.entries.at[run.x - 1 - i];
        if (!entry_may_shade(entry.y, step % CELL_STEPS, height) || entry.x == own_part)
            continue;
        Instance instance = instance_at(entry.x);
        if (!casts_shadow(instance.flags))
            continue;
        vec3 origin = instance.inverse * (ray.origin - offset_from_camera(instance));
        vec3 direction = instance.inverse * frame.to_sun;
        if (level == NO_WALK && casts_as_triangles(razor, instance)) {
            MeshBox box = instance_bounds(instance);
            verdict =
                verdict == UNDECIDED || hits_box(box.low, box.high, origin, direction) ? UNDECIDED : SUNLIT;
        } else if (is_mesh(instance) ? mesh_shades(razor, instance, origin, direction, receiver,
                                                   entry.x == ray.owner, level)
                                     : solid_shades(instance, origin, direction, ray)) {
            return SHADED;
        }
    }
    return verdict;
}

// Walks the whole cell and its meshes, for a transparent surface.
bool sees_sun(RazorInputs razor, SunRay ray) {
    return ray.depth > razor.distance || query_sun(razor, ray, 0, MESHLET_ITEM, LEVEL_FULL) == SUNLIT;
}

#endif
