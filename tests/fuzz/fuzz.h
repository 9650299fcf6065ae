// What libFuzzer calls, and what the targets share.
#pragma once

#include "import/import.h"
#include "world/camera.h"
#include "world/prefab.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void ignore_warning(void *context, const char *message) {
    (void)context, (void)message;
}

typedef bool ModelReader(const Import *import, const uint8_t *data, size_t size, Model *model, Error *error);

// Reads a model and, if it is accepted, spawns it and runs a tick, as the command would.
static inline int fuzz_model(ModelReader *read, const uint8_t *data, size_t size) {
    Error error;
    Model model = {0};
    const Import import = {store_create(&error), "seeds", "seeds", &(Log){ignore_warning}};
    World *world = world_create(import.store, SIDE_SERVER, &error);
    const AssetId id =
        read(&import, data, size, &model, &error) ? store_add_model(import.store, &model, &error) : 0;
    Entity *entity = id ? model_spawn(world, id, &error) : NULL;
    if (entity)
        entity_set(world, entity, FIELD_PLAYING, (Value){.boolean = true}, &error);
    world_step(world, 0.25);
    camera_update(world, 0.25, 1);
    model_free(&model);
    world_destroy(world);
    store_destroy(import.store);
    return 0;
}
