// Reading the scene: instances, their items and their triangles.
#ifndef RENDER_SCENE_SCENE_GLSL
#define RENDER_SCENE_SCENE_GLSL

#include "render/camera.glsl"

#define instance_at(index) frame.scene.instances.at[index]
#define geometry_at(index) frame.scene.geometries.at[index]
#define geometry_of(instance) geometry_at((instance).geometry)
#define material_of(appearance) frame.scene.materials.at[(appearance).material >> APPEARANCE_MATERIAL_SHIFT]

// Half a part's side: two roundings over a half, so that no ray slips between parts that touch.
const float HALF = 0.5000001;

bool has(uint flags, uint any_of) {
    return (flags & any_of) != 0;
}

uint shape_of(Instance instance) {
    return instance.flags & SHAPE_MASK;
}

bool is_mesh(Instance instance) {
    return HAS_TRIANGLES && shape_of(instance) == SHAPE_MESH;
}

bool is_round(uint shape) {
    return shape == SHAPE_SPHERE || shape == SHAPE_CYLINDER;
}

bool casts_shadow(uint flags) {
    return has(flags, INSTANCE_CASTS) && has(flags, LAYER_CASTER);
}

// Where the instance stands, seen from the world position high + low.
vec3 offset_from(Instance instance, vec3 high, vec3 low) {
    precise vec3 offset = (instance.high - high) + (instance.low - low);
    return offset;
}

vec3 offset_from_camera(Instance instance) {
    return offset_from(instance, frame.camera_high, frame.camera_low);
}

// The world's unit normal for one in the instance's space.
vec3 world_normal(Instance instance, vec3 local_normal) {
    vec3 normal = (local_normal / max(max3(abs(local_normal)), 1e-37)) * instance.inverse;
    return normal * inversesqrt(max(dot(normal, normal), 1e-37));
}

vec4 appearance_color(Appearance appearance) {
    return vec4(unpackHalf2x16(appearance.red_green), unpackHalf2x16(appearance.blue_opacity));
}

vec3 instance_size(Instance instance) {
    return vec3(length(instance.axes[0]), length(instance.axes[1]), length(instance.axes[2]));
}

mat3 absolute(mat3 m) {
    return mat3(abs(m[0]), abs(m[1]), abs(m[2]));
}

// `which` is one of the LEVEL_ constants.
uint level_of(Instance instance, int which) {
    return which == LEVEL_FULL ? 0 : bitfieldExtract(instance.flags, which, 4);
}

// How far the level that is drawn may lie from the full mesh, in studs.
float level_error(Instance instance) {
    uint level = level_of(instance, LEVEL_DRAWN);
    return level == 0 ? 0 : geometry_of(instance).lods[level].error * max3(instance_size(instance));
}

// The coarsest level that lies within `tolerance` studs of the full mesh.
uint level_within(Instance instance, float tolerance) {
    float allowed = tolerance / max3(instance_size(instance));
    uint level = 0;
    while (level + 1 < geometry_of(instance).lod_count &&
           geometry_of(instance).lods[level + 1].error <= allowed)
        level++;
    return level;
}

MeshBox instance_bounds(Instance instance) {
    if (is_mesh(instance))
        return geometry_of(instance).bounds;
    return MeshBox(vec3(-HALF), vec3(HALF));
}

// ---- Draw items ----

struct DrawItem {
    uint id;
    uint owner; // the instance's index
    uint meshlet;
    Instance instance;
};

uint item_count() {
    return frame.scene.instance_count + frame.scene.meshlet_slot_count;
}

// Numbers them from 0 to item_count().
uint nth_item(uint n) {
    return n < frame.scene.instance_count ? n : (n - frame.scene.instance_count) | MESHLET_ITEM;
}

bool is_meshlet(uint item) {
    return HAS_TRIANGLES && has(item, MESHLET_ITEM);
}

// The index of its instance, or NONE.
uint owner_of(uint item) {
    return is_meshlet(item) ? frame.scene.meshlet_owners.at[item - MESHLET_ITEM] : item;
}

// False if the item holds nothing at that level of detail.
bool load_item(uint id, int level, out DrawItem item) {
    item.id = id;
    item.owner = owner_of(id);
    item.meshlet = 0;
    item.instance = instance_at(item.owner == NONE ? 0 : item.owner);
    if (!is_meshlet(id) || item.owner == NONE)
        return item.owner != NONE && shape_of(item.instance) != SHAPE_MESH;
    MeshLod lod = geometry_of(item.instance).lods[level_of(item.instance, level)];
    uint place = id - MESHLET_ITEM - item.instance.first_slot;
    item.meshlet = lod.first_meshlet + place;
    return place < lod.meshlet_count;
}

MeshBox item_bounds(DrawItem item) {
    if (is_meshlet(item.id))
        return geometry_of(item.instance).meshlet_bounds.at[item.meshlet];
    return MeshBox(vec3(-HALF), vec3(HALF));
}

uint surface_id(uint item, uint triangle) {
    return item << TRIANGLE_BITS | triangle;
}

uint item_of(uint surface) {
    return surface >> TRIANGLE_BITS;
}

uint triangle_of(uint surface) {
    return surface & (MESHLET_TRIANGLES - 1);
}

// ---- Triangles ----

// In the instance's space. Padding has no area.
struct Triangle {
    mat3 points;
    uvec3 corners; // a mesh's vertex indices
    Appearance appearance;
};

const uint PART_TRIANGLES = 16; // two for each face

// A face's four corners, counter-clockwise, as octal digits whose bits are x, y and z.
// The faces are -X, +X, -Y, +Y, -Z, +Z and two slopes.
uint face_corners(uint shape, uint face) {
    const uint block[8] = {00462, 01375, 00154, 02673, 00231, 04576, 0, 0};
    const uint wedge[8] = {00466, 01755, 00154, 0, 0, 04576, 00671, 0};
    const uint corner_wedge[8] = {0, 01355, 00154, 0, 00311, 0, 00433, 04533};
    return shape == SHAPE_BLOCK ? block[face] : shape == SHAPE_WEDGE ? wedge[face] : corner_wedge[face];
}

vec3 cube_corner(uint bits) {
    return mix(vec3(-HALF), vec3(HALF), notEqual(uvec3(bits) & uvec3(1, 2, 4), uvec3(0)));
}

// The appearance of a mesh's triangle, given its first vertex.
Appearance section_appearance(Instance instance, uint vertex) {
    if (instance.first_section == NONE)
        return instance.appearance;
    uint section = geometry_of(instance).vertices.at[vertex].flags & VERTEX_SECTION_MASK;
    return frame.scene.sections.at[instance.first_section + section];
}

Triangle mesh_triangle(Instance instance, uint meshlet, uint index) {
    uvec3 corners = Uvec3Buffer(geometry_of(instance).triangles).at[meshlet * MESHLET_TRIANGLES + index];
    Vec3Buffer positions = Vec3Buffer(geometry_of(instance).positions);
    return Triangle(mat3(positions.at[corners.x], positions.at[corners.y], positions.at[corners.z]), corners,
                    section_appearance(instance, corners.x));
}

// Of a meshlet, or of a part with flat faces.
Triangle load_triangle(DrawItem item, uint index) {
    if (is_meshlet(item.id))
        return mesh_triangle(item.instance, item.meshlet, index);
    uint quad = index < PART_TRIANGLES ? face_corners(shape_of(item.instance), index / 2) : 0;
    uint rest = quad >> (index % 2 == 0 ? 3 : 0);
    return Triangle(mat3(cube_corner(quad >> 9), cube_corner(rest >> 3), cube_corner(rest)), uvec3(0),
                    item.instance.appearance);
}

// A part's two triangles on one face are one surface.
uint triangle_surface(DrawItem item, uint index) {
    return surface_id(item.id, is_meshlet(item.id) ? index : index / 2);
}

// Not normalised.
vec3 triangle_normal(mat3 points) {
    precise vec3 normal = cross(points[1] - points[0], points[2] - points[0]);
    return normal;
}

// Moves each point in the same way in every triangle that shares it, which keeps their edges watertight.
mat3 move_points(mat3 m, vec3 offset, mat3 points) {
    precise mat3 moved;
    unrolled_for (int i = 0; i < 3; i++)
        moved[i] = fma(m[0], points[i].xxx, fma(m[1], points[i].yyy, fma(m[2], points[i].zzz, offset)));
    return moved;
}

// Twice the signed area between the origin and each edge. With no fused multiply-add, two triangles get
// exactly opposite values for the edge that they share.
vec3 edge_areas(vec3 x, vec3 y) {
    precise vec3 areas = x.yzx * y.zxy - y.yzx * x.zxy;
    return areas;
}

#endif
