// Projections, as a CameraLens holds them.
#pragma once

#include "world/table.h"

// The fields that make a lens's projection, which leaves out its clipping planes.
#define LENS_PROJECTION \
    (FIELD_BIT(FIELD_FOV_Y) | FIELD_BIT(FIELD_ORTHO_HEIGHT) | FIELD_BIT(FIELD_SHIFT_X) | \
     FIELD_BIT(FIELD_SHIFT_Y) | FIELD_BIT(FIELD_PIXEL_ASPECT) | FIELD_BIT(FIELD_ASPECT_RATIO))

// These three fill in only the projection.
CameraLens lens_perspective(double fov_y);
CameraLens lens_orthographic(double height);
// From fx, fy, cx and cy, in pixels from the top left corner of a picture of that size.
CameraLens lens_from_intrinsics(const double intrinsics[4], uint32_t width, uint32_t height);

Value lens_get(const CameraLens *lens, Field field);
// Whether a camera can take the projection with nothing clamped.
bool lens_is_in_range(const CameraLens *lens);

// Makes the view `factor` times as wide and as high, about the view axis.
CameraLens lens_widened(CameraLens lens, double factor);
// For a picture `aspect` times as many pixels wide as high. It shows all of the lens's own view, centred.
CameraLens lens_for_picture(CameraLens lens, double aspect);
// Half of that picture's width and height: in studs if the lens is orthographic, or else at a depth of one
// stud.
void lens_half_size(const CameraLens *lens, double aspect, double half[2]);
