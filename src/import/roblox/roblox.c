#include "import/roblox/roblox.h"

#include <string.h>

#include "import/roblox/document.h"

// Both formats open with a tag, as no script or JSON does.
bool roblox_recognize(const uint8_t *data, size_t size) {
    return import_first_character(data, size) == '<';
}

bool roblox_import(const Import *import, const uint8_t *data, size_t size, Model *model, Error *error) {
    const size_t magic_size = strlen(BINARY_MAGIC);
    const bool binary = size >= magic_size && memcmp(data, BINARY_MAGIC, magic_size) == 0;
    Document document;
    const bool imported = document_init(&document, error) &&
                          (binary ? document_read_binary : document_read_xml)(&document, data, size, error) &&
                          document_to_model(&document, import, model, error);
    document_free(&document);
    return imported;
}
