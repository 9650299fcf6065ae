// Reading the scene: instances, their clusters and their triangles.
// FRAME_KERNEL sets constant 0 to the scene's traits and constant 1 to the lanes that share a job.
#ifndef RENDER_SCENE_SCENE_GLSL
#define RENDER_SCENE_SCENE_GLSL

#include "render/frame.glsl"

layout(constant_id = 0) const uint TRAITS = 0;
const bool HAS_TRIANGLES = (TRAITS & TRAIT_TRIANGLES) != 0;
const bool HAS_TEXTURES = (TRAITS & TRAIT_TEXTURES) != 0;
const bool HAS_CUTOUTS = (TRAITS & TRAIT_CUTOUTS) != 0;
const bool HAS_DECALS = (TRAITS & TRAIT_DECALS) != 0;
const bool ON_CPU = (TRAITS & TRAIT_CPU) != 0;

#define instance_at(index) frame.scene.instances.at[index]
#define geometry_at(index) frame.scene.geometries.at[index]
#define geometry_of(instance) geometry_at((instance).geometry)
#define finish_of(look) frame.scene.finishes.at[(look).material >> LOOK_MATERIAL_SHIFT]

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
    return (flags & (INSTANCE_CASTS | LAYER_OPAQUE)) == (INSTANCE_CASTS | LAYER_OPAQUE);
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

mat3 absolute(mat3 m) {
    return mat3(abs(m[0]), abs(m[1]), abs(m[2]));
}

MeshBox instance_bounds(Instance instance) {
    if (is_mesh(instance))
        return geometry_of(instance).bounds;
    return MeshBox(vec3(-HALF), vec3(HALF));
}

// ---- Clusters ----

struct Cluster {
    uint id;
    uint owner; // the instance's index
    uint meshlet;
    Instance instance;
};

uint cluster_count() {
    return frame.scene.instance_count + frame.scene.mesh_cluster_count;
}

// Numbers them from 0 to cluster_count().
uint nth_cluster(uint n) {
    return n < frame.scene.instance_count ? n : (n - frame.scene.instance_count) | MESH_CLUSTER;
}

bool is_meshlet(uint cluster) {
    return HAS_TRIANGLES && has(cluster, MESH_CLUSTER);
}

// False if the cluster holds nothing at this frame's level of detail, or at level 0 if `finest`.
bool load_cluster(uint id, bool finest, out Cluster cluster) {
    cluster.id = cluster.owner = id;
    cluster.meshlet = 0;
    if (is_meshlet(id))
        cluster.owner = frame.scene.cluster_owners.at[id - MESH_CLUSTER];
    cluster.instance = instance_at(cluster.owner == NONE ? 0 : cluster.owner);
    if (!is_meshlet(id) || cluster.owner == NONE)
        return cluster.owner != NONE && shape_of(cluster.instance) != SHAPE_MESH;
    MeshLod lod =
        geometry_of(cluster.instance).lods[finest ? 0 : cluster.instance.flags >> INSTANCE_LOD_SHIFT];
    uint place = id - MESH_CLUSTER - cluster.instance.first_cluster;
    cluster.meshlet = lod.first_meshlet + place;
    return place < lod.meshlet_count;
}

MeshBox cluster_bounds(Cluster cluster) {
    if (is_meshlet(cluster.id))
        return geometry_of(cluster.instance).meshlet_bounds.at[cluster.meshlet];
    return MeshBox(vec3(-HALF), vec3(HALF));
}

uint surface_id(uint cluster, uint triangle) {
    return cluster << TRIANGLE_BITS | triangle;
}

uint cluster_of(uint surface) {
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
    Look look;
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

// The look of a mesh's triangle, given its first vertex.
Look section_look(Instance instance, uint vertex) {
    if (instance.first_section == NONE)
        return instance.look;
    uint section = geometry_of(instance).vertices.at[vertex].flags & VERTEX_SECTION_MASK;
    return frame.scene.sections.at[instance.first_section + section];
}

Triangle mesh_triangle(Instance instance, uint meshlet, uint index) {
    uvec3 corners = Uvec3Buffer(geometry_of(instance).triangles).at[meshlet * MESHLET_TRIANGLES + index];
    Vec3Buffer positions = Vec3Buffer(geometry_of(instance).positions);
    return Triangle(mat3(positions.at[corners.x], positions.at[corners.y], positions.at[corners.z]), corners,
                    section_look(instance, corners.x));
}

// Of a meshlet, or of a part with flat faces.
Triangle load_triangle(Cluster cluster, uint index) {
    if (is_meshlet(cluster.id))
        return mesh_triangle(cluster.instance, cluster.meshlet, index);
    uint quad = index < PART_TRIANGLES ? face_corners(shape_of(cluster.instance), index / 2) : 0;
    uint rest = quad >> (index % 2 == 0 ? 3 : 0);
    return Triangle(mat3(cube_corner(quad >> 9), cube_corner(rest >> 3), cube_corner(rest)), uvec3(0),
                    cluster.instance.look);
}

// A part's two triangles on one face are one surface.
uint triangle_surface(Cluster cluster, uint index) {
    return surface_id(cluster.id, is_meshlet(cluster.id) ? index : index / 2);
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

uint layer_of(Instance instance, Look look) {
    uint layer = look.material & LAYER_MASK;
    return layer == LAYER_OPAQUE && has(instance.flags, INSTANCE_FADED) ? LAYER_GLASS : layer;
}

#endif
