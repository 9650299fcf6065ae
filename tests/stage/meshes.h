// Meshes and textures that tests make by formula. Their arrays last until the program ends.
#pragma once

#include "stage/stage.h"

// A grid of quads over u and v from 0 to 1. Its front is where u runs right and v runs up.
gn_mesh_desc mesh_from_surface(Vec3 (*surface)(double u, double v), int columns, int rows, bool smooth);

// These lie within the cube from -0.5 to 0.5.
Vec3 torus_surface(double u, double v); // round the Y axis
Vec3 ball_surface(double u, double v);
Vec3 tube_surface(double u, double v);  // round the Y axis, with open ends
Vec3 sheet_surface(double u, double v); // facing +Z

// An upright two-sided cutout of bars, facing +Z.
Prop *add_fence(Vec3 position, Vec3 size);

// Poses the prop in the renderer, and its `surface` by the same formula in double precision.
void pose_mesh(Prop *prop, const gn_mesh_desc *rest, const gn_pose *pose);
// The rows that gn_pose takes.
void joint_rows(const Affine *map, float rows[3][4]);
