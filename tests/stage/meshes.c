#include "stage/meshes.h"

static Vec3 surface_normal(Vec3 (*surface)(double u, double v), double u, double v) {
    const double step = 1e-5;
    v = CLAMP(v, step, 1 - step); // a pole has no tangent along u
    return vec3_normalize(vec3_cross(vec3_sub(surface(u + step, v), surface(u - step, v)),
                                     vec3_sub(surface(u, v + step), surface(u, v - step))));
}

gn_mesh_desc mesh_from_surface(Vec3 (*surface)(double u, double v), int columns, int rows, bool smooth) {
    const uint32_t stride = columns + 1, vertex_count = stride * (rows + 1);
    float *positions = keep_array(float, 3 * vertex_count), *normals = keep_array(float, 3 * vertex_count);
    float *uv = keep_array(float, 2 * vertex_count);
    uint32_t *indices = keep_array(uint32_t, 6 * columns * rows), index_count = 0;
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++) {
            const uint32_t i = row * stride + column;
            const double u = (double)column / columns, v = (double)row / rows;
            vec3_to_floats(surface(u, v), &positions[3 * i]);
            vec3_to_floats(surface_normal(surface, u, v), &normals[3 * i]);
            uv[2 * i] = u, uv[2 * i + 1] = v;
            if (row == rows || column == columns)
                continue;
            const uint32_t quad[] = {i, i + 1, i + stride + 1, i, i + stride + 1, i + stride};
            memcpy(&indices[index_count], quad, sizeof quad);
            index_count += COUNT_OF(quad);
        }
    return (gn_mesh_desc){
        vertex_count,      positions, smooth ? normals : NULL, .uv = {uv}, .index_count = index_count,
        .indices = indices};
}

// Both ends of a turn give the very same point, so the seam is closed.
static Vec3 revolve(double u, double radius, double y) {
    const double angle = 2 * M_PI * (u - floor(u));
    return V(radius * sin(angle), y, radius * cos(angle));
}

Vec3 torus_surface(double u, double v) {
    const Vec3 section = revolve(v, 0.15, 0);
    return revolve(u, 0.35 + section.z, section.x);
}

Vec3 ball_surface(double u, double v) {
    return revolve(u, 0.5 * sin(M_PI * v), -0.5 * cos(M_PI * v));
}

Vec3 tube_surface(double u, double v) {
    return revolve(u, 0.5, v - 0.5);
}

Vec3 sheet_surface(double u, double v) {
    return V(u - 0.5, v - 0.5, 0);
}

Prop *add_fence(Vec3 position, Vec3 size) {
    enum { SIDE = 64, BAR = 8 };
    uint8_t *rgba = keep_array(uint8_t, 4 * SIDE * SIDE);
    memset(rgba, 255, 4 * SIDE * SIDE);
    // Bars straddle the texture's edges. A hole there would put the cutoff exactly on the sheet's own edge.
    for (int texel = 0; texel < SIDE * SIDE; texel++)
        if ((texel % SIDE + BAR / 2) / BAR % 2 && (texel / SIDE + BAR / 2) / BAR % 4)
            rgba[4 * texel + 3] = 0;
    gn_texture_desc *holes = keep_array(gn_texture_desc, 1);
    *holes = (gn_texture_desc){SIDE, SIDE, rgba, true};

    const gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 1, 1, false);
    Prop *fence = add_mesh(&sheet, position, size, QUAT_IDENTITY);
    prop_cut_holes(fence, holes);
    return fence;
}

void joint_rows(const Affine *map, float rows[3][4]) {
    const Vec3 columns[] = {map->axes[0], map->axes[1], map->axes[2], map->origin};
    for (int i = 0; i < 4; i++)
        rows[0][i] = columns[i].x, rows[1][i] = columns[i].y, rows[2][i] = columns[i].z;
}

static double row_times_point(const float row[4], Vec3 point) {
    return vec3_dot(vec3_from_floats(row), point) + row[3];
}

static Vec3 posed_vertex(const gn_mesh_desc *rest, const gn_pose *pose, uint32_t vertex) {
    Vec3 point = vec3_from_floats(&rest->positions[3 * vertex]);
    for (uint32_t morph = 0; morph < pose->morph_count; morph++) {
        const float *offset = &rest->morph_positions[3 * (morph * rest->vertex_count + vertex)];
        point = vec3_add(point, vec3_scale(vec3_from_floats(offset), pose->morph_weights[morph]));
    }
    if (!pose->joints)
        return point;
    Vec3 sum = {0};
    for (uint32_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
        const float(*rows)[4] = pose->joints[rest->joints[i]];
        const Vec3 moved = V(row_times_point(rows[0], point), row_times_point(rows[1], point),
                             row_times_point(rows[2], point));
        sum = vec3_add(sum, vec3_scale(moved, rest->weights[i]));
    }
    return sum;
}

void pose_mesh(Prop *prop, const gn_mesh_desc *rest, const gn_pose *pose) {
    assert_null(rest->normals); // they would have to be posed too
    float *positions = keep_array(float, 3 * rest->vertex_count);
    for (uint32_t vertex = 0; vertex < rest->vertex_count; vertex++)
        vec3_to_floats(posed_vertex(rest, pose, vertex), &positions[3 * vertex]);
    prop->surface.positions = positions;
    prop_pose(prop, pose);
}
