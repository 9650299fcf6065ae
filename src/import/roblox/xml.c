// Follows rbx-dom's "Roblox XML Model Format, Version 4": nested <Item>s, each with its <Properties>.
#include <ctype.h>
#include <expat.h>
#include <string.h>

#include "import/roblox/document.h"

enum { MAX_DEPTH = 10000 }; // real files nest a few dozen deep, and each level costs the parser memory

typedef struct Reader {
    XML_Parser parser;
    Document *document;
    Error *error;
    bool failed;
    int depth;                // of the open element; <roblox> is at 1
    int item_depth;           // of the innermost open <Item>
    uint32_t item;            // that instance
    bool in_properties;       // of that instance
    const Property *property; // being read, if it matters
    bool has_components;
    Bytes text; // since the last tag, within such a property
} Reader;

static void check(Reader *reader, bool succeeded) {
    if (succeeded)
        return;
    reader->failed = true;
    error_prefix(reader->error, "line %lu", XML_GetCurrentLineNumber(reader->parser));
    XML_StopParser(reader->parser, XML_FALSE);
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}

static bool open_item(Reader *reader, const char *class_name) {
    const uint32_t item = reader->document->instances.count;
    if (!document_add(reader->document, kind_of_class(class_name, strlen(class_name)), 1, reader->error))
        return false;
    document_attach(reader->document, item, reader->item);
    reader->item = item;
    reader->item_depth = reader->depth;
    return true;
}

static void on_start(void *context, const char *tag, const char **attributes) {
    Reader *reader = context;
    if (reader->failed)
        return;
    const int below_item = ++reader->depth - reader->item_depth;
    reader->text.count = 0;
    if (reader->depth == 1) {
        check(reader, strcmp(tag, "roblox") == 0 ||
                          error_input(reader->error, "this XML starts with <%.40s>, not with <roblox>", tag));
    } else if (reader->depth > MAX_DEPTH) {
        check(reader,
              error_input(reader->error, "elements nest more than %d deep, which is the limit", MAX_DEPTH));
    } else if (below_item == 1 && strcmp(tag, "Item") == 0) {
        check(reader, open_item(reader, attribute(attributes, "class")));
    } else if (below_item == 1) {
        reader->in_properties = strcmp(tag, "Properties") == 0;
    } else if (below_item == 2 && reader->in_properties) {
        const char *name = attribute(attributes, "name");
        reader->property =
            property_find(reader->document->instances.items[reader->item].kind, name, strlen(name));
        reader->has_components = false;
    }
}

static void on_text(void *context, const char *text, int length) {
    Reader *reader = context;
    if (reader->property && !reader->failed)
        check(reader, bytes_append(&reader->text, text, length) || error_memory(reader->error));
}

// The text without the space round it, or null when memory runs out.
static const char *trimmed_text(Reader *reader) {
    Bytes *text = &reader->text;
    while (text->count > 0 && isspace(text->items[text->count - 1]))
        text->count--;
    return array_push(text, 0) ? (char *)text->items + strspn((char *)text->items, " \t\r\n") : NULL;
}

static bool parse_number(Reader *reader, double *number) {
    const char *text = trimmed_text(reader);
    if (!text)
        return error_memory(reader->error);
    char *end;
    *number = strtod(text, &end);
    if (end != text && *end == '#') // how old Windows builds wrote what is not finite: -1.#IND
        *number = NAN;
    else if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        *number = tolower(*text) == 't';
    else if (end == text || *end)
        return error_input(reader->error, "%s holds '%.40s', which is not a number", reader->property->name,
                           text);
    return true;
}

// Where a vector, colour or frame keeps the number in an element such as <Y> or <R12>.
static uint32_t component_index(const char *tag) {
    static const char *const tags[] = {"X",   "Y",   "Z",   "R00", "R01", "R02", "R10", "R11",
                                       "R12", "R20", "R21", "R22", "R",   "G",   "B"};
    for (uint32_t i = 0; i < COUNT_OF(tags); i++)
        if (strcmp(tag, tags[i]) == 0)
            return i % 12;
    return UINT32_MAX;
}

static bool close_component(Reader *reader, Instance *instance, const char *tag) {
    const uint32_t index = component_index(tag);
    double number;
    reader->has_components = true;
    if (property_is_text(reader->property) || index >= reader->property->count)
        return true;
    if (!parse_number(reader, &number))
        return false;
    property_numbers(reader->property, instance)[index] = (float)number;
    return true;
}

static bool close_property(Reader *reader, Instance *instance) {
    const Property *property = reader->property;
    if (property_is_text(property))
        return document_set_text(reader->document, instance, property,
                                 reader->text.count ? (char *)reader->text.items : "", reader->text.count,
                                 reader->error);
    if (reader->has_components || (property->count > 1 && property->type != PROPERTY_COLOR))
        return true;
    double number;
    if (!parse_number(reader, &number))
        return false;
    if (property->type == PROPERTY_COLOR)
        color_unpack(fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0,
                     property_numbers(property, instance));
    else
        *property_numbers(property, instance) = (float)number;
    return true;
}

static void on_end(void *context, const char *tag) {
    Reader *reader = context;
    if (reader->failed)
        return;
    Instance *instance = &reader->document->instances.items[reader->item];
    const int below_item = reader->depth-- - reader->item_depth;
    if (below_item == 0) {
        reader->item = instance->parent;
        reader->item_depth--;
    } else if (below_item == 1) {
        reader->in_properties = false;
    } else if (below_item == 2 && reader->property) {
        check(reader, close_property(reader, instance));
        reader->property = NULL;
    } else if (below_item == 3 && reader->property) {
        check(reader, close_component(reader, instance, tag));
    }
}

// Roblox writes a string's control characters as "&#27;" and the like, which XML forbids.
// This is the length of such a reference at `at`, or zero.
static size_t control_reference(const char *at, const char *end) {
    const char *digit = at + 2;
    int code = 0;
    while (digit < end && digit < at + 4 && isdigit((unsigned char)*digit))
        code = code * 10 + *digit++ - '0';
    return digit < end && *digit == ';' && code < ' ' ? digit + 1 - at : 0;
}

// Hands the text to the parser in pieces, which spares it a copy of the whole.
static bool feed(XML_Parser parser, const char *at, const char *end) {
    enum { PIECE_SIZE = 1 << 22 };
    const char *reference = NULL;
    while (at < end) {
        if (!reference || reference < at) {
            reference = at;
            while ((reference = memmem(reference, end - reference, "&#", 2)) &&
                   !control_reference(reference, end))
                reference += 2;
            reference = reference ? reference : end;
        }
        const int length = (int)MIN(reference - at, PIECE_SIZE);
        if (XML_Parse(parser, at, length, XML_FALSE) != XML_STATUS_OK)
            return false;
        at += length;
        if (at == reference && at < end)
            at += control_reference(at, end);
    }
    return XML_Parse(parser, "", 0, XML_TRUE) == XML_STATUS_OK;
}

bool document_read_xml(Document *document, const uint8_t *data, size_t size, Error *error) {
    Reader reader = {XML_ParserCreate(NULL), document, error, .item_depth = 1};
    if (!reader.parser)
        return error_memory(error);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    const bool parsed = feed(reader.parser, (const char *)data, (const char *)data + size);
    if (!parsed && !reader.failed) {
        const enum XML_Error code = XML_GetErrorCode(reader.parser);
        const bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                         code == XML_ERROR_UNCLOSED_CDATA_SECTION;
        error_format(error, GN_ERROR_INPUT, "line %lu: %s", XML_GetCurrentLineNumber(reader.parser),
                     cut ? "the file is truncated: it ends before </roblox>" : XML_ErrorString(code));
    }
    XML_ParserFree(reader.parser);
    array_free(&reader.text);
    return parsed;
}
