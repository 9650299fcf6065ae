// What a server hands each client before the world: the place's client scripts and their modules.
#pragma once

#include "net/wire.h"
#include "script/place.h"

static inline void greeting_write(const Sources *sources, Writer *writer) {
    array_each (source, sources) {
        write_text(writer, source->name);
        write_number(writer, source->runs);
        write_block(writer, source->text.items, source->text.count);
    }
}

static inline bool greeting_read(Reader reader, Sources *sources, Error *error) {
    while (read_more(&reader)) {
        const char *name = read_text(&reader);
        const bool runs = read_number(&reader, 1);
        const Reader text = read_block(&reader);
        if (!reader.failed && !sources_add(sources, name, text.at, text.left, runs, error))
            return false;
    }
    return !reader.failed || error_input(error, "the server sent malformed scripts");
}
