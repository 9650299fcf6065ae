// bench_meshes: times the building of meshes whose shapes are hardest on it.
#include <stdio.h>
#include <stdlib.h>

#include "assets/mesh.h"
#include "base/clock.h"

enum { TRIANGLES = 120000, GRID_SIDE = 245 };

static vec3 on_circle(uint32_t step, uint32_t steps, float height) {
    const double angle = 2 * M_PI * (step % steps) / steps;
    return (vec3){(float)cos(angle), height, (float)sin(angle)};
}

// Each gives one corner of one triangle. Corners in the same place become one vertex.
static vec3 hills(uint32_t triangle, uint32_t corner) {
    const uint32_t cell = triangle / 2, upper = triangle % 2;
    const uint32_t column = cell % GRID_SIDE + (upper ^ (corner == 2)),
                   row = cell / GRID_SIDE + (upper ^ (corner == 1));
    return (vec3){(float)column, 9 * sinf((float)column / 11) * sinf((float)row / 17), (float)row};
}

static vec3 fan(uint32_t triangle, uint32_t corner) {
    return corner == 2 ? (vec3){0} : on_circle(triangle + corner, TRIANGLES, 0);
}

static vec3 spindles(uint32_t triangle, uint32_t corner) {
    const uint32_t upper = triangle % 2, spindle = triangle / 2000;
    return corner == 2 ? (vec3){0, (float)spindle + (upper ? 0.4f : -0.4f), 0}
                       : on_circle(triangle / 2 + (upper ^ corner), 1000, (float)spindle);
}

static vec3 copies(uint32_t triangle, uint32_t corner) {
    (void)triangle;
    return on_circle(corner, 3, 0);
}

static vec3 point(uint32_t triangle, uint32_t corner) {
    (void)triangle, (void)corner;
    return (vec3){0};
}

static vec3 strip(uint32_t triangle, uint32_t corner) {
    return (vec3){(float)(triangle + corner), (float)((triangle + corner) % 2), 0};
}

static vec3 soup(uint32_t triangle, uint32_t corner) {
    (void)triangle, (void)corner;
    return (vec3){(float)drand48(), (float)drand48(), (float)drand48()};
}

int main(void) {
    static const struct {
        const char *name;
        vec3 (*corner)(uint32_t triangle, uint32_t corner);
    } shapes[] = {{"Hills", hills},
                  {"One fan", fan},
                  {"Fans of 1,000", spindles},
                  {"All the same", copies},
                  {"All at one point", point},
                  {"One strip", strip},
                  {"A soup", soup}};
    static vec3 positions[3 * TRIANGLES];
    puts("| 120,000 triangles | Building the mesh |\n|---|---|");
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        for (uint32_t i = 0; i < COUNT_OF(positions); i++)
            positions[i] = shapes[shape].corner(i / 3, i % 3);
        Error error;
        const double start = clock_seconds();
        Mesh *mesh = mesh_create(&(gn_mesh_desc){COUNT_OF(positions), .positions = &positions->x}, &error);
        if (!mesh)
            return fprintf(stderr, "bench_meshes: %s\n", error.message), 1;
        printf("| %-16s | %4.0f ms |\n", shapes[shape].name, 1000 * (clock_seconds() - start));
        mesh_destroy(mesh);
    }
    return 0;
}
