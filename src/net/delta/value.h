// Any field's value on the wire, bit for bit, by the type that the component table gives it.
#pragma once

#include "net/wire.h"
#include "world/table.h"

static inline void write_value(Writer *writer, Field field, const Value *value) {
    const size_t size = type_size(field_table[field].type);
    if (size)
        write_bytes(writer, value, size);
    else
        write_block(writer, value->bytes.data, value->bytes.size);
}

// Text and lists point into the message.
static inline Value read_value(Reader *reader, Field field) {
    const FieldType type = field_table[field].type;
    Value value = {0};
    if (type == TYPE_BOOLEAN) {
        value.boolean = read_number(reader, 1);
    } else if (type_size(type)) {
        read_bytes(reader, &value, type_size(type));
    } else {
        const Reader block = read_block(reader);
        value.bytes.data = block.at;
        value.bytes.size = block.left;
    }
    return value;
}

static inline bool same_value(Field field, const Value *a, const Value *b) {
    const size_t size = type_size(field_table[field].type);
    if (size)
        return memcmp(a, b, size) == 0;
    return a->bytes.size == b->bytes.size &&
           (!a->bytes.size || memcmp(a->bytes.data, b->bytes.data, a->bytes.size) == 0);
}
