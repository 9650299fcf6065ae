// From a file's bytes to its JSON.
#include <string.h>

#include "import/gltf/reader.h"

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static const char *const known_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
};

static bool starts_with(Slice bytes, const char *prefix) {
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

// A script could start with the same four letters, but not with the zero in the version after them.
static bool is_glb(Slice file) {
    return starts_with(file, "glTF") && (file.size < 8 || file.data[7] == 0);
}

bool gltf_recognize(const uint8_t *data, size_t size) {
    return is_glb((Slice){data, size}) || import_first_character(data, size) == '{';
}

static uint32_t word_at(const uint8_t *data) {
    uint32_t word;
    memcpy(&word, data, sizeof word);
    return word;
}

static bool split_glb(Slice file, Slice *json, Slice *binary, Error *error) {
    if (file.size < GLB_HEADER_SIZE)
        return error_input(error, "the file is truncated within its header");
    const size_t version = word_at(file.data + 4), size = word_at(file.data + 8);
    if (version != 2)
        return error_input(error, "this is glTF %zu, and only glTF 2 can be read", version);
    if (size > file.size)
        return error_input(error, "the file is truncated: it has %zu of its %zu bytes", file.size, size);

    *json = (Slice){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        const uint8_t *type = file.data + at + 4;
        const Slice chunk = {file.data + at + CHUNK_HEADER_SIZE, word_at(file.data + at)};
        at += CHUNK_HEADER_SIZE + chunk.size;
        if (at > size)
            return error_input(error, "the file is truncated: a chunk runs %zu bytes past its end",
                               at - size);
        if (!json->data && memcmp(type, "JSON", 4) == 0)
            *json = chunk;
        if (!binary->data && memcmp(type, "BIN", 4) == 0)
            *binary = chunk;
    }
    return json->data || error_input(error, "the file has no JSON chunk");
}

static bool parse(Gltf *gltf, Slice text, Error *error) {
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF"))
        return error_input(error, "the file is saved as UTF-16, and glTF must be UTF-8");
    if (starts_with(text, "\xEF\xBB\xBF"))
        text = (Slice){text.data + 3, text.size - 3};
    while (text.size > 0 && text.data[text.size - 1] == 0) // some writers pad with zeros
        text.size--;

    json_error_t cause;
    gltf->root =
        json_loadb((const char *)text.data, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &cause);
    if (gltf->root)
        return true;
    if (!cause.text[0] || json_error_code(&cause) == json_error_out_of_memory)
        return error_memory(error);
    if (json_error_code(&cause) == json_error_premature_end_of_input)
        return error_input(error, "the JSON is truncated at line %d", cause.line);
    return error_input(error, "bad JSON at line %d, column %d: %s", cause.line, cause.column, cause.text);
}

static bool check_version(const json_t *root, Error *error) {
    const json_t *asset = field_object(root, "asset", error);
    const char *version = field_text(asset, "version", NULL, error),
               *least = field_text(asset, "minVersion", "2.0", error);
    if (!version)
        return fault(error, "not a glTF file: it has no asset.version");
    if (version[0] != '2' || (version[1] != '.' && version[1] != 0))
        return fault(error, "this is glTF %.20s, and only glTF 2 can be read", version);
    return strcmp(least, "2.0") == 0 ||
           fault(error, "the file needs glTF %.20s, and only 2.0 can be read", least);
}

// Lists the unknown names in one of the root's arrays, as many as fit. False if there are none.
static bool list_unknown(const json_t *root, const char *key, char *list, size_t size, Error *error) {
    const json_t *names = field_array(root, key, error);
    size_t length = 0;
    for (size_t i = 0; i < json_array_size(names) && length < size; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        bool known = !name;
        for (size_t k = 0; k < COUNT_OF(known_extensions) && !known; k++)
            known = strcmp(name, known_extensions[k]) == 0;
        if (!known)
            length += snprintf(list + length, size - length, "%s%.80s", length ? ", " : "", name);
    }
    return length > 0;
}

static bool check_extensions(const Gltf *gltf, Error *error) {
    char list[512];
    if (list_unknown(gltf->root, "extensionsRequired", list, sizeof list, error))
        return fault(error, "a required extension is not supported: %s", list);
    if (list_unknown(gltf->root, "extensionsUsed", list, sizeof list, error))
        log_warn(gltf->import->log, "ignoring the unsupported %s", list);
    return true;
}

bool gltf_open(Gltf *gltf, Slice file, Error *error) {
    Slice text = file;
    if ((is_glb(file) && !split_glb(file, &text, &gltf->binary, error)) || !parse(gltf, text, error))
        return false;
    gltf_report_files(gltf);
    if (!check_version(gltf->root, error) || !check_extensions(gltf, error))
        return false;
    const json_t *root = gltf->root;
    gltf->list.accessors = field_array(root, "accessors", error);
    gltf->list.animations = field_array(root, "animations", error);
    gltf->list.buffers = field_array(root, "buffers", error);
    gltf->list.cameras = field_array(root, "cameras", error);
    gltf->list.images = field_array(root, "images", error);
    gltf->list.lights = field_array(field_extension(root, "KHR_lights_punctual", error), "lights", error);
    gltf->list.materials = field_array(root, "materials", error);
    gltf->list.meshes = field_array(root, "meshes", error);
    gltf->list.nodes = field_array(root, "nodes", error);
    gltf->list.samplers = field_array(root, "samplers", error);
    gltf->list.scenes = field_array(root, "scenes", error);
    gltf->list.skins = field_array(root, "skins", error);
    gltf->list.textures = field_array(root, "textures", error);
    gltf->list.views = field_array(root, "bufferViews", error);
    return sound(error);
}
