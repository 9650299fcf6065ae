#include "world/lens.h"

#include <string.h>

CameraLens lens_perspective(double fov_y) {
    return (CameraLens){.fov_y = fov_y, .pixel_aspect = 1};
}

CameraLens lens_orthographic(double height) {
    CameraLens lens = lens_perspective(field_table[FIELD_FOV_Y].initial.number);
    lens.ortho_height = height;
    return lens;
}

CameraLens lens_from_intrinsics(const double intrinsics[4], uint32_t width, uint32_t height) {
    const double fx = intrinsics[0], fy = intrinsics[1], cx = intrinsics[2], cy = intrinsics[3];
    return (CameraLens){.fov_y = 2 * atan(height / (2 * fy)),
                        .shift_x = cx / width - 0.5,
                        .shift_y = 0.5 - cy / height,
                        .pixel_aspect = fy / fx};
}

Value lens_get(const CameraLens *lens, Field field) {
    Value value = {0};
    memcpy(&value, (const char *)lens + field_table[field].offset, type_size(field_table[field].type));
    return value;
}

bool lens_is_in_range(const CameraLens *lens) {
    for (FieldSet rest = LENS_PROJECTION; rest;) {
        const Field field = field_set_pop(&rest);
        const double number = lens_get(lens, field).number;
        if (!(number >= field_table[field].low && number <= field_table[field].high))
            return false;
    }
    return true;
}

CameraLens lens_widened(CameraLens lens, double factor) {
    if (factor != 1)
        lens.fov_y = MIN(2 * atan(tan(lens.fov_y / 2) * factor), field_table[FIELD_FOV_Y].high);
    lens.ortho_height *= factor;
    return lens;
}

CameraLens lens_for_picture(CameraLens lens, double aspect) {
    if (lens.aspect_ratio == 0 || aspect == 0)
        return lens;
    const double wider = lens.aspect_ratio / (aspect * lens.pixel_aspect); // than the picture
    lens.shift_x *= MIN(wider, 1), lens.shift_y /= MAX(wider, 1);
    lens.aspect_ratio = 0;
    return lens_widened(lens, MAX(wider, 1));
}

void lens_half_size(const CameraLens *lens, double aspect, double half[2]) {
    half[1] = lens->ortho_height > 0 ? lens->ortho_height / 2 : tan(lens->fov_y / 2);
    half[0] = half[1] * aspect * lens->pixel_aspect;
}
