// Cameras, and KHR_lights_punctual.
#include "import/gltf/reader.h"

#define SUN_LUX 120000.0 // an intensity of 1, for the sun and for a lamp at one stud

// Every light ends somewhere. One with no range ends where it would give this, far below the dimmest
// exposure.
#define FAINTEST_LUX 0.01
#define LEAST_OPEN_RANGE 100.0
#define OPEN_FAR_Z 1e5

static void set_sun(Gltf *gltf, uint32_t placed, const ModelLight *light) {
    ModelSettings *settings = &gltf->model->settings;
    if (settings->sun_intensity > 0) {
        gltf->omitted[OMIT_SECOND_SUN] = true;
        return;
    }
    const Vec3 toward = model_from_node(gltf->model, placed).axes[2];
    settings->sun_azimuth = fmod(atan2(toward.x, -toward.z) / RADIANS_PER_DEGREE + 360, 360);
    settings->sun_elevation = atan2(toward.y, hypot(toward.x, toward.z)) / RADIANS_PER_DEGREE;
    settings->sun_intensity = light->intensity;
    vec3_to_floats(vec3_from_floats(light->color), settings->sun_tint);
}

bool gltf_add_light(Gltf *gltf, const json_t *node, uint32_t placed, Error *error) {
    enum { POINT, SPOT, DIRECTIONAL };
    static const char *const types[] = {"point", "spot", "directional", NULL};
    const uint32_t index =
        field_index(field_extension(node, "KHR_lights_punctual", error), "light", gltf->list.lights, error);
    if (index == MODEL_NONE)
        return sound(error);
    const json_t *json = json_array_get(gltf->list.lights, index), *cone = field_object(json, "spot", error);
    const uint32_t type = field_choice(json, "type", types, POINT, error);
    const double strength = fmax(field_number(json, "intensity", 1, error), 0),
                 range = field_number(json, "range", 0, error);
    ModelLight light = {.color = {1, 1, 1},
                        .intensity = strength / SUN_LUX,
                        .range = range > 0 ? range : fmax(sqrt(strength / FAINTEST_LUX), LEAST_OPEN_RANGE),
                        .inner_angle = field_number(cone, "innerConeAngle", 0, error),
                        .outer_angle = field_number(cone, "outerConeAngle", M_PI_4, error),
                        .spot = type == SPOT,
                        .casts_shadow = true};
    field_floats(json, "color", light.color, 3, error);
    if (!sound(error))
        return error_within(error, "light %u", index);

    Model *model = gltf->model;
    if (!model->settings.has_sun) {
        const gn_lighting daylight = gn_default_frame().lighting;
        model->settings.has_sun = true;
        model->settings.sun_azimuth = daylight.sun.azimuth;
        model->settings.sun_elevation = daylight.sun.elevation;
        vec3_to_floats((Vec3){1, 1, 1}, model->settings.sun_tint);
    }
    if (type == DIRECTIONAL) {
        set_sun(gltf, placed, &light);
        return true;
    }
    model->nodes.items[placed].light = model->lights.count;
    return array_push(&model->lights, light) || error_memory(error);
}

// Scale has no effect on a camera.
static void set_view(Model *model, uint32_t placed, ModelCamera camera) {
    const Affine map = model_from_node(model, placed);
    const Vec3 back = vec3_normalize(map.axes[2]), right = vec3_normalize(vec3_cross(map.axes[1], back));
    model->settings.has_camera = true;
    model->settings.camera_position = map.origin;
    model->settings.camera_rotation = quat_from_axes((Vec3[3]){right, vec3_cross(back, right), back});
    model->settings.camera = camera;
}

static ModelCamera read_camera(const json_t *lens, bool orthographic, Error *error) {
    ModelCamera camera = {gn_default_frame().camera.fov_y, field_number(lens, "znear", 0.1, error),
                          field_number(lens, "zfar", OPEN_FAR_Z, error)};
    if (orthographic) {
        const double half_width = fabs(field_number(lens, "xmag", 0, error)),
                     half_height = fabs(field_number(lens, "ymag", 0, error));
        camera.ortho_height = 2 * half_height;
        camera.aspect_ratio = half_height > 0 ? half_width / half_height : 0;
        return camera;
    }
    camera.fov_y = field_number(lens, "yfov", 0, error);
    camera.aspect_ratio = fmax(field_number(lens, "aspectRatio", 0, error), 0);
    if (!(camera.fov_y > 0))
        (void)fault(error, "yfov must be above zero");
    return camera;
}

bool gltf_add_camera(Gltf *gltf, const json_t *node, uint32_t placed, Error *error) {
    const uint32_t index = field_index(node, "camera", gltf->list.cameras, error);
    if (index == MODEL_NONE)
        return sound(error);
    const json_t *json = json_array_get(gltf->list.cameras, index),
                 *perspective = field_object(json, "perspective", error);
    const ModelCamera camera = read_camera(
        perspective ? perspective : field_object(json, "orthographic", error), !perspective, error);
    if (!sound(error))
        return error_within(error, "camera %u", index);
    if (!perspective && camera.ortho_height == 0) {
        gltf->omitted[OMIT_BLIND_CAMERA] = true;
        return true;
    }

    Model *model = gltf->model;
    if (!model->settings.has_camera)
        set_view(model, placed, camera);
    model->nodes.items[placed].camera = model->cameras.count;
    return array_push(&model->cameras, camera) || error_memory(error);
}
