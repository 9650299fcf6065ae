// Checks all that the users of a model take on trust.
#include "assets/finite.h"
#include "assets/model.h"

_Static_assert(sizeof(ModelNode) == 120 && sizeof(ModelPart) == 40 && sizeof(ModelLight) == 32 &&
                   sizeof(ModelJoint) == 104 && sizeof(ModelChannel) == 28,
               "a record must have no padding");

static bool within(Span span, size_t count) {
    return (uint64_t)span.first + span.count <= count;
}

static bool none_or_below(uint32_t index, size_t count) {
    return index == MODEL_NONE || index < count;
}

static bool vector_is_finite(Vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool is_rotation(Quat q) {
    return fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-3;
}

static bool node_is_sound(const Model *model, const ModelNode *node) {
    return vector_is_finite(node->position) && is_rotation(node->rotation) && vector_is_finite(node->scale) &&
           node->name < model->names.count && none_or_below(node->parent, node - model->nodes.items) &&
           within(node->primitives, model->primitives.count) && within(node->weights, model->floats.count) &&
           none_or_below(node->part, model->parts.count) && none_or_below(node->light, model->lights.count) &&
           none_or_below(node->camera, model->cameras.count) && none_or_below(node->skin, model->skins.count);
}

static bool part_is_sound(const ModelPart *part) {
    return all_finite(part->size, 3) && all_finite(part->color, 3) && isfinite(part->transparency) &&
           part->shape <= GN_SHAPE_CORNER_WEDGE;
}

static bool light_is_sound(const ModelLight *light) {
    return all_finite(light->color, 3) && isfinite(light->intensity) && isfinite(light->range) &&
           isfinite(light->inner_angle) && isfinite(light->outer_angle);
}

static bool camera_is_sound(const ModelCamera *camera) {
    return isfinite(camera->fov_y) && isfinite(camera->near_z) && isfinite(camera->far_z) &&
           isfinite(camera->ortho_height) && isfinite(camera->aspect_ratio);
}

static bool joint_is_sound(const Model *model, const ModelJoint *joint) {
    const Affine *map = &joint->joint_from_bind;
    return joint->node < model->nodes.count && vector_is_finite(map->axes[0]) &&
           vector_is_finite(map->axes[1]) && vector_is_finite(map->axes[2]) && vector_is_finite(map->origin);
}

static bool clip_is_sound(const Model *model, const ModelClip *clip) {
    return clip->name < model->names.count && isfinite(clip->duration) && clip->duration >= 0 &&
           within(clip->channels, model->channels.count);
}

static bool channel_is_sound(const Model *model, const ModelChannel *channel) {
    if (channel->node >= model->nodes.count || (unsigned)channel->path > PATH_WEIGHTS ||
        (unsigned)channel->interpolation > INTERPOLATE_CUBIC)
        return false;
    const uint64_t per_key =
        (uint64_t)model_channel_width(model, channel) * (channel->interpolation == INTERPOLATE_CUBIC ? 3 : 1);
    return within(channel->times, model->floats.count) && within(channel->values, model->floats.count) &&
           channel->times.count > 0 && per_key > 0 && channel->values.count % per_key == 0 &&
           channel->values.count / per_key == channel->times.count;
}

static bool settings_are_sound(const ModelSettings *settings) {
    return (!settings->has_camera ||
            (vector_is_finite(settings->camera_position) && is_rotation(settings->camera_rotation) &&
             camera_is_sound(&settings->camera))) &&
           isfinite(settings->sun_azimuth) && isfinite(settings->sun_elevation) &&
           all_finite(settings->sun_tint, 3) && isfinite(settings->sun_intensity);
}

#define CHECK_EACH(item, array, sound) \
    array_each (item, array) \
        if (!(sound)) \
    return error_input(error, #item " %td has an index out of range or a number that is not finite", \
                       (item) - (array)->items)

bool model_check(const Model *model, Error *error) {
    if (model->nodes.count > MODEL_MAX_NODES)
        return error_input(error, "over the limit of %d nodes", MODEL_MAX_NODES);
    if (model->names.count > 0 && model->names.items[model->names.count - 1] != 0)
        return error_input(error, "the last name has no end");
    CHECK_EACH(node, &model->nodes, node_is_sound(model, node));
    CHECK_EACH(part, &model->parts, part_is_sound(part));
    CHECK_EACH(light, &model->lights, light_is_sound(light));
    CHECK_EACH(camera, &model->cameras, camera_is_sound(camera));
    CHECK_EACH(skin, &model->skins, within(skin->joints, model->joints.count));
    CHECK_EACH(joint, &model->joints, joint_is_sound(model, joint));
    CHECK_EACH(clip, &model->clips, clip_is_sound(model, clip));
    CHECK_EACH(channel, &model->channels, channel_is_sound(model, channel));
    if (!all_finite(model->floats.items, model->floats.count))
        return error_input(error, "a keyframe or morph weight is not finite");
    return settings_are_sound(&model->settings) ||
           error_input(error, "the saved camera or sun is not finite");
}
