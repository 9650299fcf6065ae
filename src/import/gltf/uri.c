// Data URIs (RFC 2397) and relative paths (RFC 3986). Nothing is fetched from a network.
#include <ctype.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "import/gltf/reader.h"

uint8_t *gltf_new_block(Gltf *gltf, size_t size, Error *error) {
    Bytes block = {0};
    if (array_reserve(&block, size + 1) && array_push(&gltf->blocks, block))
        return block.items;
    array_free(&block);
    return (void)error_memory(error), NULL;
}

// Writes at most strlen(text) bytes. A percent sign that starts no escape stands for itself.
static size_t unescape(const char *text, uint8_t *out) {
    size_t size = 0;
    for (; *text; text++) {
        const bool escape = *text == '%' && isxdigit((uint8_t)text[1]) && isxdigit((uint8_t)text[2]);
        out[size++] = escape ? strtoul((char[]){text[1], text[2], 0}, NULL, 16) : (uint8_t)*text;
        text += escape ? 2 : 0;
    }
    return size;
}

static bool decode_data(Gltf *gltf, const char *uri, Slice *bytes, Error *error) {
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma)
        return error_input(error, "its data URI has no comma");
    const bool base64 = (size_t)(comma - uri) >= strlen(marker) &&
                        strncasecmp(comma - strlen(marker), marker, strlen(marker)) == 0;
    const size_t length = strlen(comma + 1);
    uint8_t *data = gltf_new_block(gltf, length, error);
    if (!data)
        return false;
    *bytes = (Slice){data, base64 ? 0 : unescape(comma + 1, data)};
    return !base64 ||
           sodium_base642bin(data, length, comma + 1, length, "= \r\n", &bytes->size, NULL,
                             sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0 ||
           error_input(error, "its data URI is truncated or is not base64");
}

// Exporters write names unescaped, and with Windows' separators, so the text as it stands is tried too.
static bool locate(const Import *import, const char *uri, char real_path[PATH_MAX], Error *error) {
    char name[PATH_MAX];
    if (strlen(uri) >= sizeof name)
        return error_input(error, "its URI is too long for a path");
    if (strstr(uri, "://"))
        return error_input(error, "%.200s is outside the root: only local files are read", uri);
    const size_t length = unescape(uri, (uint8_t *)name);
    name[length] = 0;
    if (strlen(name) != length)
        return error_input(error, "its URI has a zero byte");
    for (char *separator = name; (separator = strchr(separator, '\\'));)
        *separator = '/';
    Error cause;
    return import_locate(import, name, real_path, &cause) || import_locate(import, uri, real_path, NULL) ||
           error_input(error, "%s", cause.message);
}

static bool read_file(Gltf *gltf, const char *uri, Slice *bytes, Error *error) {
    char path[PATH_MAX];
    if (!locate(gltf->import, uri, path, error))
        return false;
    MapEntry *entry = map_insert(&gltf->block_of_path, hash_bytes(path, strlen(path), 0));
    if (!entry || !array_reserve(&gltf->blocks, gltf->blocks.count + 1))
        return error_memory(error);
    if (!entry->value) {
        Bytes *block = &gltf->blocks.items[gltf->blocks.count];
        if (!file_read(path, IMPORT_MAX_FILE_SIZE, block, error))
            return false;
        gltf->input_size += block->count;
        entry->value = ++gltf->blocks.count;
    }
    const Bytes *block = &gltf->blocks.items[entry->value - 1];
    *bytes = (Slice){block->items, block->count};
    return true;
}

bool uri_is_data(const char *uri) {
    return strncasecmp(uri, "data:", 5) == 0;
}

void gltf_report_files(const Gltf *gltf) {
    static const char *const lists[] = {"buffers", "images"};
    for (size_t list = 0; gltf->import->opened && list < COUNT_OF(lists); list++) {
        const json_t *items = json_object_get(gltf->root, lists[list]);
        for (size_t i = 0; i < json_array_size(items); i++) {
            const char *uri = json_string_value(json_object_get(json_array_get(items, i), "uri"));
            char path[PATH_MAX];
            if (uri && !uri_is_data(uri))
                locate(gltf->import, uri, path, NULL);
        }
    }
}

bool gltf_fetch(Gltf *gltf, const char *uri, Slice *bytes, Error *error) {
    return (uri_is_data(uri) ? decode_data : read_file)(gltf, uri, bytes, error);
}
