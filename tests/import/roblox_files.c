#include "import/roblox_files.h"

#include <lz4.h>
#include <stdio.h>
#include <zstd.h>

#include "import/roblox/roblox.h"
#include "support/files.h"
#include "support/test.h"

static void keep_warning(void *context, const char *message) {
    Level *level = context;
    snprintf(level->warning, sizeof level->warning, "%s", message);
    level->warning_count++;
}

Level level_from_bytes(const void *data, size_t size) {
    Level level = {0};
    level.store = store_create(&level.error);
    assert_ok(level.store, level.error);
    const Log log = {keep_warning, &level};
    Model model = {0};
    if (roblox_import(&(Import){.store = level.store, .log = &log}, data, size, &model, &level.error)) {
        const AssetId id = store_add_model(level.store, &model, &level.error);
        assert_ok(id, level.error);
        level.model = store_model(level.store, id, &level.error);
    }
    model_free(&model);
    return level;
}

Level level_from_items(const char *items) {
    const char *text = format_text("<roblox version='4'>%s</roblox>", items);
    const Level level = level_from_bytes(text, strlen(text));
    assert_ok(level.model, level.error);
    return level;
}

const ModelNode *level_node(const Level *level, const char *name) {
    for (size_t i = 0; i < level->model->nodes.count; i++)
        if (strcmp(model_name(level->model, level->model->nodes.items[i].name), name) == 0)
            return &level->model->nodes.items[i];
    stop_test(__FILE__, __LINE__, "no node is named %s", name);
}

const ModelPart *level_part(const Level *level, const char *name) {
    const uint32_t part = level_node(level, name)->part;
    assert_int_not_equal(part, MODEL_NONE);
    return &level->model->parts.items[part];
}

Bytes binary_start(void) {
    static const char header[32] = "<roblox!\x89\xFF\r\n\x1A\n";
    Bytes file = {0};
    assert_true(bytes_append(&file, header, sizeof header));
    return file;
}

void binary_add_chunk(Bytes *file, const char name[4], const void *data, size_t size, Packing packing) {
    const size_t room = 2 * size + 128;
    char *packed = keep_array(char, room);
    const size_t packed_size = packing == PACKING_LZ4
                                   ? (size_t)LZ4_compress_default(data, packed, (int)size, (int)room)
                               : packing == PACKING_ZSTD ? ZSTD_compress(packed, room, data, size, 1)
                                                         : 0;
    const uint32_t sizes[3] = {packed_size, size, 0};
    assert_true(bytes_append(file, name, 4) && bytes_append(file, sizes, sizeof sizes) &&
                bytes_append(file, packed_size ? packed : data, packed_size ? packed_size : size));
}
