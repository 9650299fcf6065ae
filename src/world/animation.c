#include "world/animation.h"

#include <stdio.h>

#include "world/storage.h"

static const Field FIELD_OF_PATH[] = {[PATH_POSITION] = FIELD_POSITION,
                                      [PATH_ROTATION] = FIELD_ROTATION,
                                      [PATH_SCALE] = FIELD_SCALE,
                                      [PATH_WEIGHTS] = FIELD_WEIGHTS};

const Model *entity_model(const World *world, const Entity *root) {
    const Rig *rig = entity_component(root, COMPONENT_RIG);
    return rig && rig->model ? store_model(world->store, rig->model, NULL) : NULL;
}

Entity *entity_model_node(const World *world, const Entity *root, uint64_t node) {
    const Rig *rig = entity_component(root, COMPONENT_RIG);
    if (!rig || !rig->nodes || node >= rig->nodes->size / sizeof(EntityId))
        return NULL;
    return world_find(world, ((const EntityId *)rig->nodes->data)[node]);
}

const char *clip_name(const Model *model, size_t clip, char number[CLIP_NUMBER_SIZE]) {
    const char *name = model_name(model, model->clips.items[clip].name);
    if (name[0])
        return name;
    snprintf(number, CLIP_NUMBER_SIZE, "%zu", clip + 1);
    return number;
}

static void move_node(World *world, const Entity *root, const ModelChannel *channel, Value value) {
    Entity *node = entity_model_node(world, root, channel->node);
    if (node)
        entity_derive(world, node, FIELD_OF_PATH[channel->path], value);
}

// Undoes what the previous clip moved and the next may not.
static void return_to_rest(World *world, const Entity *root, const Model *model) {
    array_each (channel, &model->channels) {
        const ModelNode *node = &model->nodes.items[channel->node];
        Value value = {.vector = channel->path == PATH_SCALE ? node->scale : node->position};
        if (channel->path == PATH_ROTATION)
            value = (Value){.rotation = node->rotation};
        else if (channel->path == PATH_WEIGHTS)
            value = (Value){
                .bytes = {model->floats.items + node->weights.first, node->weights.count * sizeof(float)}};
        move_node(world, root, channel, value);
    }
}

static void show_channel(World *world, const Entity *root, const Model *model, const ModelChannel *channel,
                         double seconds) {
    const uint32_t width = model_channel_width(model, channel);
    if (!array_reserve(&world->sample, MAX(width, 4)))
        return;
    float *sample = world->sample.items;
    model_sample(model, channel, seconds, sample);
    Value value = {.bytes = {sample, width * sizeof(float)}};
    if (channel->path == PATH_ROTATION)
        value = (Value){.rotation = {sample[0], sample[1], sample[2], sample[3]}};
    else if (channel->path != PATH_WEIGHTS)
        value = (Value){.vector = vec3_from_floats(sample)};
    move_node(world, root, channel, value);
}

// False if an earlier clip moves one of the same properties.
static bool claim_nodes(World *world, const ModelChannel *channels, uint32_t count) {
    uint8_t *claimed = world->claimed_nodes.items;
    for (uint32_t i = 0; i < count; i++)
        if (claimed[channels[i].node] & 1 << channels[i].path)
            return false;
    for (uint32_t i = 0; i < count; i++)
        claimed[channels[i].node] |= 1 << channels[i].path;
    return true;
}

// A loop shows its last pose at its very end, and its first just after.
static double time_in_clip(const Animator *animator, double duration) {
    if (!animator->looped || duration <= 0 || (animator->time >= 0 && animator->time <= duration))
        return animator->time;
    return animator->time - duration * floor(animator->time / duration);
}

// Returns the length of the longest clip shown.
static double show_clips(World *world, const Entity *root, const Model *model, const Animator *animator) {
    world->claimed_nodes.count = 0;
    if (!array_resize(&world->claimed_nodes, model->nodes.count))
        return INFINITY;
    double duration = 0;
    for (size_t index = 0; index < model->clips.count; index++) {
        const ModelClip *clip = &model->clips.items[index];
        const ModelChannel *channels =
            clip->channels.count ? &model->channels.items[clip->channels.first] : NULL;
        char number[CLIP_NUMBER_SIZE];
        if ((animator->clip && strcmp(animator->clip->data, clip_name(model, index, number)) != 0) ||
            !claim_nodes(world, channels, clip->channels.count))
            continue;
        for (uint32_t i = 0; i < clip->channels.count; i++)
            show_channel(world, root, model, &channels[i], time_in_clip(animator, clip->duration));
        duration = MAX(duration, clip->duration);
    }
    return duration;
}

void animators_step(World *world, double seconds) {
    world_each (root, world, COMPONENT_ANIMATOR) {
        Animator *animator = entity_row(root, COMPONENT_ANIMATOR);
        const Model *model = animator->playing || !animator->shown ? entity_model(world, root) : NULL;
        if (!model)
            continue;
        // A time that was just written is shown as it is.
        if (animator->shown)
            animator->time += seconds * animator->speed;
        else
            return_to_rest(world, root, model);
        animator->shown = true;
        const double duration = show_clips(world, root, model, animator);
        if (!animator->looped && (animator->speed < 0 ? animator->time <= 0 : animator->time >= duration)) {
            animator->time = CLAMP(animator->time, 0, duration);
            animator->playing = false;
        }
    }
}
