// A message's bytes: its name and then its value, each a tag and what the tag calls for, little-endian.
#include "script/values.h"

enum { MAX_NESTING = 16 };

typedef enum Tag {
    TAG_NIL, // also ends a table
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_NUMBER,
    TAG_STRING, // a 16-bit size, then bytes
    TAG_TABLE,  // keys and values in turn
    TAG_ENTITY, // its Id
    TAG_OBJECT, // plus a Kind, from KIND_VECTOR to KIND_TRANSFORM; its doubles follow
} Tag;

static const size_t OBJECT_SIZES[] = {sizeof(Vec3), sizeof(Quat), sizeof(Transform)};

static bool all_finite(const double *numbers, size_t size) {
    for (size_t i = 0; i < size / sizeof *numbers; i++)
        if (!isfinite(numbers[i]))
            return false;
    return true;
}

static void put(lua_State *L, Bytes *bytes, const void *data, size_t size) {
    if (bytes->count + size > SCRIPT_MAX_MESSAGE)
        fail(L, "a message may hold at most %d bytes", SCRIPT_MAX_MESSAGE);
    if (size && !bytes_append(bytes, data, size))
        fail(L, "out of memory");
}

static void put_tagged(lua_State *L, Bytes *bytes, uint8_t tag, const void *data, size_t size) {
    put(L, bytes, &tag, 1);
    put(L, bytes, data, size);
}

static void put_numbers(lua_State *L, Bytes *bytes, uint8_t tag, const void *numbers, size_t size) {
    if (!all_finite(numbers, size))
        fail(L, "a message cannot hold NaN or infinity");
    put_tagged(L, bytes, tag, numbers, size);
}

// The string at `index` may be the ID of a material, which must then outlast the journey.
static void hold_if_material(lua_State *L, int index, bool in_transit) {
    hold_material(L, strtoull(lua_tostring(L, index), NULL, 10), in_transit);
}

static void encode(lua_State *L, int index, int depth, Bytes *bytes) {
    const int type = lua_type(L, index);
    const Object *object = lua_touserdata(L, index);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        put_tagged(L, bytes, type == LUA_TNIL ? TAG_NIL : TAG_FALSE + lua_toboolean(L, index), NULL, 0);
    } else if (lua_isinteger(L, index)) {
        put_tagged(L, bytes, TAG_INTEGER, &(lua_Integer){lua_tointeger(L, index)}, sizeof(lua_Integer));
    } else if (type == LUA_TNUMBER) {
        put_numbers(L, bytes, TAG_NUMBER, &(double){lua_tonumber(L, index)}, sizeof(double));
    } else if (type == LUA_TSTRING) {
        put_tagged(L, bytes, TAG_STRING, &(uint16_t){lua_rawlen(L, index)}, sizeof(uint16_t));
        put(L, bytes, lua_tostring(L, index), lua_rawlen(L, index));
        hold_if_material(L, index, true);
    } else if (type == LUA_TTABLE) {
        if (depth == MAX_NESTING || !lua_checkstack(L, LUA_MINSTACK))
            fail(L, "a message's tables may nest at most %d deep, and cannot hold themselves", MAX_NESTING);
        put_tagged(L, bytes, TAG_TABLE, NULL, 0);
        for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
            encode(L, lua_gettop(L) - 1, depth + 1, bytes);
            encode(L, lua_gettop(L), depth + 1, bytes);
        }
        put_tagged(L, bytes, TAG_NIL, NULL, 0);
    } else if (object && object->kind == KIND_ENTITY) {
        put_tagged(L, bytes, TAG_ENTITY, &check_entity(L, index, "value")->id, sizeof(EntityId));
    } else if (object && object->kind < COUNT_OF(OBJECT_SIZES)) {
        put_numbers(L, bytes, TAG_OBJECT + object->kind, object->data, OBJECT_SIZES[object->kind]);
    } else {
        fail_type(L, index, "a message's value", "plain data");
    }
}

void message_encode(lua_State *L, int name, int value, Bytes *bytes) {
    bytes->count = 0;
    encode(L, name, 0, bytes);
    encode(L, value, 0, bytes);
}

typedef struct Reader {
    const uint8_t *at, *end;
} Reader;

static bool take(Reader *reader, void *data, size_t size) {
    if ((size_t)(reader->end - reader->at) < size)
        return false;
    memcpy(data, reader->at, size);
    reader->at += size;
    return true;
}

static bool decode(lua_State *L, Reader *reader, int depth);

// An entity that this side lacks arrives as nil, so its pair is left out.
static bool decode_table(lua_State *L, Reader *reader, int depth) {
    if (depth == MAX_NESTING || !lua_checkstack(L, LUA_MINSTACK))
        return false;
    lua_newtable(L);
    while (reader->at < reader->end && *reader->at != TAG_NIL) {
        for (int half = 0; half < 2; half++)
            if (!decode(L, reader, depth + 1))
                return false;
        if (lua_isnil(L, -2))
            lua_pop(L, 2);
        else
            lua_rawset(L, -3);
    }
    return take(reader, &(uint8_t){0}, 1);
}

static bool decode_string(lua_State *L, Reader *reader) {
    uint16_t size;
    if (!take(reader, &size, sizeof size) || reader->end - reader->at < size)
        return false;
    lua_pushlstring(L, (const char *)reader->at, size);
    hold_if_material(L, -1, false);
    reader->at += size;
    return true;
}

static bool decode_object(lua_State *L, Reader *reader, Kind kind) {
    if (kind >= COUNT_OF(OBJECT_SIZES))
        return false;
    void *numbers = push_object(L, kind, OBJECT_SIZES[kind]);
    return take(reader, numbers, OBJECT_SIZES[kind]) && all_finite(numbers, OBJECT_SIZES[kind]);
}

static bool decode(lua_State *L, Reader *reader, int depth) {
    uint8_t tag;
    lua_Integer integer;
    double number;
    EntityId id;
    if (!take(reader, &tag, 1))
        return false;
    switch (tag) {
    case TAG_NIL:
        return lua_pushnil(L), true;
    case TAG_FALSE:
    case TAG_TRUE:
        return push_boolean(L, tag == TAG_TRUE);
    case TAG_INTEGER:
        return take(reader, &integer, sizeof integer) && (lua_pushinteger(L, integer), true);
    case TAG_NUMBER:
        return take(reader, &number, sizeof number) && isfinite(number) && push_number(L, number);
    case TAG_STRING:
        return decode_string(L, reader);
    case TAG_TABLE:
        return decode_table(L, reader, depth);
    case TAG_ENTITY:
        return take(reader, &id, sizeof id) && push_entity(L, world_find(world_of(L), id));
    default:
        return decode_object(L, reader, tag - TAG_OBJECT);
    }
}

bool message_decode(lua_State *L, const uint8_t *data, size_t size) {
    if (size == 0 || size > SCRIPT_MAX_MESSAGE || data[0] != TAG_STRING)
        return false;
    Reader reader = {data + 1, data + size};
    return decode_string(L, &reader) && decode(L, &reader, 0) && reader.at == reader.end;
}
