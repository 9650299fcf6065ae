#include "import/roblox/roblox.h"

#include <string.h>

#include "import/roblox/document.h"

// Both formats open with a tag, as no script or JSON does. In XML, a byte order mark or space may come first.
bool roblox_recognize(const uint8_t *data, size_t size) {
    static const char padding[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF"; // with its final zero, for UTF-16
    size_t at = 0;
    while (at < size && memchr(padding, data[at], sizeof padding))
        at++;
    return at < size && data[at] == '<';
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
