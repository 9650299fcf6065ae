#include "import/roblox/lighting.h"

#include "base/color.h"
#include "import/roblox/solid.h"

// Roblox's lights fade evenly to their range, and ours with the square of distance. With this factor, one of
// Brightness 1 gives an eighth of full sunlight at a third of its range.
static const float INTENSITY_PER_SQUARE_STUD = 1 / 32.0f;

// In the order of Roblox's NormalId enum.
static const Vec3 faces[6] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

static ModelLight convert_light(const Instance *instance) {
    const float range = clamp_number(instance->light.range, 0, 1000);
    const float intensity = instance->light.brightness * range * range * INTENSITY_PER_SQUARE_STUD;
    const float half_angle = clamp_number(instance->light.angle / 2 * (float)RADIANS_PER_DEGREE, 0, 1.57f);
    ModelLight light = {.intensity = clamp_number(intensity, 0, 1000),
                        .range = range,
                        .inner_angle = 0.6f * half_angle,
                        .outer_angle = half_angle,
                        .spot = instance->kind == KIND_SPOT_LIGHT,
                        .casts_shadow = instance->light.casts_shadow != 0};
    for (int i = 0; i < 3; i++)
        light.color[i] = linear_from_srgb(clamp_number(instance->color[i], 0, 1));
    return light;
}

bool light_of_instance(const Document *document, const Instance *instance, PlacedLight *placed) {
    const Instance *instances = document->instances.items, *holder = &instances[instance->parent];
    const Instance *part = holder->kind == KIND_ATTACHMENT ? &instances[holder->parent] : holder;
    Vec3 part_position, offset = {0};
    Quat part_rotation, turn = QUAT_IDENTITY;
    if (instance->light.enabled == 0 || !kind_is_part(part->kind) ||
        !instance_frame(part, &part_position, &part_rotation) ||
        (holder != part && !instance_frame(holder, &offset, &turn)))
        return false;

    placed->light = convert_light(instance);
    const Vec3 face = faces[(int)clamp_number(instance->light.face, 0, 5)];
    if (placed->light.spot && holder == part) { // just clear of its face, so that the part does not block it
        const float depth = (float)fabs(vec3_dot(face, vec3_from_floats(part->part.size)));
        offset = vec3_scale(face, clamp_number(depth, 0, 2048) / 2 + 0.05);
    }
    placed->position = vec3_add(part_position, quat_rotate(part_rotation, offset));
    placed->rotation = quat_mul(quat_mul(part_rotation, turn), quat_look(face));
    return true;
}

// The sun circles the Z axis once a day, rising at +X, and leans towards +Z by the latitude less Earth's
// tilt.
void sun_from_lighting(ModelSettings *settings, const Instance *lighting) {
    const double turn = lighting->lighting.hours * M_PI / 12;
    const double lean = (lighting->lighting.latitude - 23.5) * RADIANS_PER_DEGREE;
    if (!isfinite(turn + lean))
        return;
    const Vec3 sun = {sin(turn) * cos(lean), -cos(turn) * cos(lean), sin(lean)};
    const double azimuth = atan2(sun.x, -sun.z) / RADIANS_PER_DEGREE,
                 elevation = asin(sun.y) / RADIANS_PER_DEGREE;
    const bool night = elevation < -1;
    settings->has_sun = 1;
    settings->sun_azimuth = (float)fmod(azimuth + (night ? 540 : 360), 360);
    settings->sun_elevation = (float)(night ? MAX(-elevation, 20) : MAX(elevation, 2));
    settings->sun_intensity = night ? 0.02f : 1;
    vec3_to_floats(night ? (Vec3){0.35, 0.5, 1} : (Vec3){1, 1, 1}, settings->sun_tint);
}

void view_from_camera(ModelSettings *settings, const Instance *camera) {
    Vec3 position;
    Quat rotation;
    if (!instance_frame(camera, &position, &rotation))
        return;
    settings->has_camera = 1;
    settings->camera_position = position;
    settings->camera_rotation = rotation;
    settings->camera.fov_y = clamp_number(camera->field_of_view, 1, 120) * (float)RADIANS_PER_DEGREE;
}
