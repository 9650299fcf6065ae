// Skins and clips.
#include <string.h>

#include "import/gltf/reader.h"

static bool read_skin(Gltf *gltf, const json_t *json, Error *error) {
    Model *model = gltf->model;
    const json_t *joints = field_array(json, "joints", error);
    const Accessor *matrices = gltf_accessor(gltf, json, "inverseBindMatrices", 16, 16, error);
    const Span span = {model->joints.count, json_array_size(joints)};
    if (matrices && matrices->count < span.count)
        return fault(error, "it has %u joints and only %u matrices", span.count, matrices->count);
    for (uint32_t i = 0; i < span.count; i++) {
        const uint32_t node = value_index(json_array_get(joints, i), "joint", gltf->list.nodes, error);
        if (!sound(error) || !gltf_place_node(gltf, node, error))
            return false;
        float m[16] = {[0] = 1, [5] = 1, [10] = 1};
        if (matrices)
            accessor_read(matrices, &i, 1, 16, m);
        const Affine joint_from_bind = {
            {vec3_from_floats(m), vec3_from_floats(m + 4), vec3_from_floats(m + 8)},
            vec3_from_floats(m + 12)};
        if (!array_push(&model->joints, (ModelJoint){joint_from_bind, gltf->nodes.items[node].placed}))
            return error_memory(error);
    }
    return sound(error) && (array_push(&model->skins, (ModelSkin){span}) || error_memory(error));
}

bool gltf_add_skin(Gltf *gltf, const json_t *node, uint32_t placed, Error *error) {
    const uint32_t index = field_index(node, "skin", gltf->list.skins, error);
    if (index == MODEL_NONE)
        return sound(error);
    uint64_t skin = gltf->model->skins.count;
    if (!gltf_planned(gltf, PLAN_SKIN, index, &skin) &&
        !(read_skin(gltf, json_array_get(gltf->list.skins, index), error) &&
          gltf_plan(gltf, PLAN_SKIN, index, skin, error)))
        return error_within(error, "skin %u", index);
    gltf->model->nodes.items[placed].skin = skin;
    return true;
}

// Copies an accessor to the model's floats, once however many channels use it.
static bool add_keys(Gltf *gltf, const Accessor *accessor, Span *span, Error *error) {
    Model *model = gltf->model;
    const size_t index = accessor - gltf->accessors.items, count = (size_t)accessor->count * accessor->width;
    uint64_t first = model->floats.count;
    const bool known = gltf_planned(gltf, PLAN_KEYS, index, &first);
    *span = (Span){first, count};
    if (known)
        return true;
    if (!gltf_spend(gltf, count * sizeof(float), error) || !gltf_plan(gltf, PLAN_KEYS, index, first, error))
        return false;
    if (!array_resize(&model->floats, first + count))
        return error_memory(error);
    accessor_read(accessor, NULL, accessor->count, accessor->width, model->floats.items + first);
    return true;
}

// A channel is left out if it moves nothing in the model, or something that only an extension knows.
static bool read_channel(Gltf *gltf, const json_t *json, const json_t *samplers, ModelClip *clip,
                         Error *error) {
    static const char *const paths[] = {[PATH_POSITION] = "translation",
                                        [PATH_ROTATION] = "rotation",
                                        [PATH_SCALE] = "scale",
                                        [PATH_WEIGHTS] = "weights",
                                        NULL};
    static const char *const interpolations[] = {[INTERPOLATE_STEP] = "STEP",
                                                 [INTERPOLATE_LINEAR] = "LINEAR",
                                                 [INTERPOLATE_CUBIC] = "CUBICSPLINE",
                                                 NULL};
    Model *model = gltf->model;
    const json_t *target = field_object(json, "target", error),
                 *sampler = json_array_get(samplers, field_required_index(json, "sampler", samplers, error));
    const uint32_t node = field_index(target, "node", gltf->list.nodes, error),
                   path = field_choice(target, "path", paths, MODEL_NONE, &(Error){0});
    if (node == MODEL_NONE || path == MODEL_NONE || gltf->nodes.items[node].placed == MODEL_NONE)
        return sound(error);
    ModelChannel channel = {
        gltf->nodes.items[node].placed, path,
        field_choice(sampler, "interpolation", interpolations, INTERPOLATE_LINEAR, error)};
    const Accessor *times = gltf_accessor(gltf, sampler, "input", 1, 1, error),
                   *values = gltf_accessor(gltf, sampler, "output", 1, 4, error);
    if (!sound(error) || !times || !values)
        return fault(error, "its sampler needs an input and an output");
    const uint64_t wanted = (uint64_t)times->count * model_channel_width(model, &channel) *
                            (channel.interpolation == INTERPOLATE_CUBIC ? 3 : 1),
                   given = (uint64_t)values->count * values->width;
    if (wanted == 0)
        return true;
    if (given != wanted)
        return error_input(error, "its %u keys need %zu numbers, and the output has %zu", times->count,
                           wanted, given);
    if (!add_keys(gltf, times, &channel.times, error) || !add_keys(gltf, values, &channel.values, error))
        return false;
    clip->duration =
        fmaxf(clip->duration, model->floats.items[channel.times.first + channel.times.count - 1]);
    clip->channels.count++;
    return array_push(&model->channels, channel) || error_memory(error);
}

static bool read_clip(Gltf *gltf, size_t index, Error *error) {
    Model *model = gltf->model;
    const json_t *json = json_array_get(gltf->list.animations, index),
                 *channels = field_array(json, "channels", error),
                 *samplers = field_array(json, "samplers", error);
    char numbered[32];
    snprintf(numbered, sizeof numbered, "Clip%zu", index + 1);
    const char *name = field_text(json, "name", numbered, error);
    ModelClip clip = {.channels = {model->channels.count, 0}};
    for (size_t i = 0; i < json_array_size(channels) && sound(error); i++)
        if (!read_channel(gltf, json_array_get(channels, i), samplers, &clip, error))
            return error_within(error, "channel %zu", i);
    return sound(error) && model_add_name(model, name[0] ? name : numbered, &clip.name, error) &&
           (array_push(&model->clips, clip) || error_memory(error));
}

bool gltf_read_clips(Gltf *gltf, Error *error) {
    for (size_t i = 0; i < json_array_size(gltf->list.animations); i++)
        if (!read_clip(gltf, i, error))
            return error_within(error, "animation %zu", i);
    return true;
}
