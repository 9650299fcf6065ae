// Follows rbx-dom's "Roblox Binary Model Format, Version 0": a header, then compressed chunks that list the
// instances of each class (INST), their properties (PROP) and their parents (PRNT).
#include <lz4.h>
#include <zstd.h>

#include "base/map.h"
#include "import/roblox/columns.h"

// Roblox takes uploads of up to 100 MB. These bound what a small file can make us unpack.
enum { MAX_CHUNK_MIB = 256, MAX_UNPACKED_MIB = 2048 };

#define UNATTACHED UINT32_MAX // the parent of an instance that no PRNT chunk has listed yet

// A class's instances lie together in the document.
typedef struct Class {
    Kind kind;
    uint32_t first, count;
} Class;

typedef struct Reader {
    Document *document;
    Array(Class) classes;
    Map class_of_id;          // into `classes`
    Map instance_of_referent; // into the document
    Bytes chunk;
    size_t unpacked;
} Reader;

static uint64_t key_of(uint32_t number) {
    return (uint64_t)number + 1;
}

// Fails if `number` is in the map already.
static bool define(Map *map, const char *what, uint32_t number, uint64_t value, Error *error) {
    if (map_find(map, key_of(number)))
        return error_input(error, "%s %d is defined twice", what, (int32_t)number);
    MapEntry *entry = map_insert(map, key_of(number));
    if (!entry)
        return error_memory(error);
    entry->value = value;
    return true;
}

static bool read_instances(Reader *reader, Cursor *cursor, Error *error) {
    const uint32_t id = cursor_u32(cursor);
    size_t length;
    const char *name = cursor_string(cursor, &length);
    cursor_u8(cursor); // whether the class is a service
    const Class group = {kind_of_class(name, length), reader->document->instances.count, cursor_u32(cursor)};
    const uint8_t *referents = cursor_take(cursor, (size_t)group.count * 4);
    if (!referents)
        return true;
    if (reader->classes.count == DOCUMENT_MAX_INSTANCES)
        return error_input(error, "it has more than %d classes, which is the limit", DOCUMENT_MAX_INSTANCES);
    if (!define(&reader->class_of_id, "class", id, reader->classes.count, error) ||
        !document_add(reader->document, group.kind, group.count, error))
        return false;
    uint32_t referent = 0; // each is stored as a step from the last
    for (uint32_t i = 0; i < group.count; i++) {
        referent += unzigzag(interleaved_u32(referents, group.count, i));
        if (!define(&reader->instance_of_referent, "instance", referent, group.first + i, error))
            return false;
        reader->document->instances.items[group.first + i].parent = UNATTACHED;
    }
    return array_push(&reader->classes, group) || error_memory(error);
}

static bool read_property(Reader *reader, Cursor *cursor, Error *error) {
    const uint32_t id = cursor_u32(cursor);
    size_t length;
    const char *name = cursor_string(cursor, &length);
    const MapEntry *entry = map_find(&reader->class_of_id, key_of(id));
    if (!entry)
        return cursor->overran || error_input(error, "it is for class %d, which is not defined", (int32_t)id);
    const Class *group = &reader->classes.items[entry->value];
    const Column column = {reader->document, property_find(group->kind, name, length),
                           reader->document->instances.items + group->first, group->count};
    // Some versions of Studio end a chunk after the name.
    if (!column.property || cursor->left == 0)
        return true;
    return column_read(&column, cursor, error) || error_within(error, "%s", column.property->name);
}

static bool find_instance(const Reader *reader, uint32_t referent, uint32_t *index, Error *error) {
    const MapEntry *entry = map_find(&reader->instance_of_referent, key_of(referent));
    if (!entry)
        return error_input(error, "instance %d is not defined", (int32_t)referent);
    *index = entry->value;
    return true;
}

static bool read_parents(Reader *reader, Cursor *cursor, Error *error) {
    cursor_u8(cursor); // a version, always zero
    const size_t count = cursor_u32(cursor);
    const uint8_t *children = cursor_take(cursor, count * 4), *parents = cursor_take(cursor, count * 4);
    uint32_t child_referent = 0, parent_referent = 0;
    for (size_t i = 0; children && parents && i < count; i++) {
        child_referent += unzigzag(interleaved_u32(children, count, i));
        parent_referent += unzigzag(interleaved_u32(parents, count, i));
        uint32_t child, parent = 0;
        if (!find_instance(reader, child_referent, &child, error) ||
            (parent_referent != UINT32_MAX && !find_instance(reader, parent_referent, &parent, error)))
            return false;
        if (reader->document->instances.items[child].parent != UNATTACHED)
            return error_input(error, "instance %d has two parents", (int32_t)child_referent);
        document_attach(reader->document, child, parent);
    }
    return true;
}

// Points `cursor`, which holds LZ4 or zstd data, at the `size` bytes that they unpack to.
static bool unpack(Reader *reader, Cursor *cursor, size_t size, Error *error) {
    reader->unpacked += size;
    if (size > (size_t)MAX_CHUNK_MIB << 20 || reader->unpacked > (size_t)MAX_UNPACKED_MIB << 20)
        return error_input(error, "it unpacks to more than the limit of %d MiB a chunk and %d MiB in all",
                           MAX_CHUNK_MIB, MAX_UNPACKED_MIB);
    if (!array_reserve(&reader->chunk, size + 1))
        return error_memory(error);
    Cursor magic = *cursor;
    const bool zstd = cursor_u32(&magic) == ZSTD_MAGICNUMBER;
    const size_t got =
        zstd ? ZSTD_decompress(reader->chunk.items, size, cursor->at, cursor->left)
             : (size_t)LZ4_decompress_safe((const char *)cursor->at, (char *)reader->chunk.items,
                                           (int)MIN(cursor->left, INT32_MAX), (int)size);
    *cursor = (Cursor){reader->chunk.items, size};
    return got == size || error_input(error, "its %s data is corrupt", zstd ? "zstd" : "LZ4");
}

static const struct {
    const char *name;
    bool (*read)(Reader *reader, Cursor *cursor,
                 Error *error); // may leave the cursor to report a short chunk
} chunk_types[] = {{"INST", read_instances}, {"PROP", read_property}, {"PRNT", read_parents}};

static bool read_chunks(Reader *reader, Cursor *file, size_t file_size, Error *error) {
    for (;;) {
        const size_t offset = file_size - file->left;
        const uint8_t *name = cursor_take(file, 4);
        const size_t packed_size = cursor_u32(file), size = cursor_u32(file);
        cursor_u32(file); // reserved
        Cursor chunk = {.left = packed_size ? packed_size : size};
        chunk.at = cursor_take(file, chunk.left);
        if (!name || !chunk.at)
            return error_input(error, "the file is truncated: it ends at byte %zu, before its END chunk",
                               file_size);
        if (memcmp(name, "END", 4) == 0)
            return true;
        for (size_t i = 0; i < COUNT_OF(chunk_types); i++) {
            if (memcmp(name, chunk_types[i].name, 4) != 0)
                continue;
            const bool read = (!packed_size || unpack(reader, &chunk, size, error)) &&
                              chunk_types[i].read(reader, &chunk, error) &&
                              (!chunk.overran || error_input(error, "it is too short for what it lists"));
            if (!read)
                return error_within(error, "the %s chunk at byte %zu", chunk_types[i].name, offset);
        }
    }
}

// Every instance must hang from the root.
static bool check_tree(const Document *document, Error *error) {
    for (size_t i = 0; i < document->instances.count; i++) {
        const Instance *instance = &document->instances.items[i];
        if (instance->parent == UNATTACHED)
            return error_input(error, "no PRNT chunk gives '%s' a parent",
                               document->names.items + instance->name);
    }
    size_t reached = 1;
    for (uint32_t at = document_next(document, 0, 0, true); at; at = document_next(document, 0, at, true))
        reached++;
    return reached == document->instances.count || error_input(error, "the instances' parents form a cycle");
}

bool document_read_binary(Document *document, const uint8_t *data, size_t size, Error *error) {
    static const char signature[] = BINARY_MAGIC "\x89\xFF\r\n\x1A\n";
    enum { HEADER_SIZE = 32, VERSION_AT = sizeof signature - 1 };
    Cursor file = {data, size};
    if (!cursor_take(&file, HEADER_SIZE))
        return error_input(error, "the file is truncated: it ends within its header");
    if (memcmp(data, signature, VERSION_AT) != 0)
        return error_input(error,
                           "its signature is damaged, as happens when a binary file is copied as text");
    const int version = data[VERSION_AT] | data[VERSION_AT + 1] << 8;
    if (version != 0)
        return error_input(error, "it is in version %d of the binary format, and only version 0 is known",
                           version);

    Reader reader = {document};
    const bool read = read_chunks(&reader, &file, size, error) && check_tree(document, error);
    array_free(&reader.classes);
    array_free(&reader.chunk);
    map_free(&reader.class_of_id);
    map_free(&reader.instance_of_referent);
    return read;
}
