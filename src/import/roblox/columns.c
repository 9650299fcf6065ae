// Follows the data types of rbx-dom's "Roblox Binary Model Format, Version 0".
#include "import/roblox/columns.h"

typedef enum ValueType {
    TYPE_STRING = 0x01,
    TYPE_BOOL = 0x02,
    TYPE_INT32 = 0x03,
    TYPE_FLOAT32 = 0x04,
    TYPE_BRICK_COLOR = 0x0B,
    TYPE_COLOR3 = 0x0C,
    TYPE_VECTOR3 = 0x0E,
    TYPE_CFRAME = 0x10,
    TYPE_ENUM = 0x12,
    TYPE_COLOR3_UINT8 = 0x1A,
} ValueType;

// How many numbers a value holds; zero for a type that is not read as numbers.
static uint32_t numbers_in(ValueType type) {
    switch (type) {
    case TYPE_BOOL:
    case TYPE_INT32:
    case TYPE_FLOAT32:
    case TYPE_BRICK_COLOR:
    case TYPE_ENUM:
        return 1;
    case TYPE_COLOR3:
    case TYPE_VECTOR3:
    case TYPE_COLOR3_UINT8:
        return 3;
    case TYPE_CFRAME:
        return 12;
    default:
        return 0;
    }
}

static float decode_word(ValueType type, uint32_t word) {
    if (type == TYPE_INT32)
        return (float)(int32_t)unzigzag(word);
    if (type == TYPE_BRICK_COLOR || type == TYPE_ENUM)
        return (float)word;
    const union {
        uint32_t bits;
        float value;
    } rotated = {word >> 1 | word << 31};
    return rotated.value;
}

// Each component of a vector or colour is an array of its own.
static void read_component(const Column *column, ValueType type, uint32_t component, Cursor *cursor) {
    const bool narrow = type == TYPE_BOOL || type == TYPE_COLOR3_UINT8;
    const uint8_t *bytes = cursor_take(cursor, column->count * (narrow ? 1 : 4));
    for (size_t i = 0; bytes && i < column->count; i++)
        property_numbers(column->property, &column->instances[i])[component] =
            !narrow ? decode_word(type, interleaved_u32(bytes, column->count, i))
                    : (float)bytes[i] / (type == TYPE_BOOL ? 1.0f : 255.0f);
}

// An ID other than zero is 1 + 6x + y, where x and y say which way the first two axes point:
// 0 to 2 for +X, +Y and +Z, and 3 to 5 for their opposites.
static bool read_rotation(Cursor *cursor, float rows[9], Error *error) {
    const int id = cursor_u8(cursor), x = (id - 1) / 6, y = (id - 1) % 6;
    if (id == 0) {
        cursor_copy(cursor, rows, 9 * sizeof *rows);
        return true;
    }
    if (x > 5 || x % 3 == y % 3)
        return error_input(error, "%d stands for no rotation", id);
    static const Vec3 directions[6] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    const Vec3 axes[3] = {directions[x], directions[y], vec3_cross(directions[x], directions[y])};
    for (int i = 0; i < 3; i++)
        rows[i] = axes[i].x, rows[3 + i] = axes[i].y, rows[6 + i] = axes[i].z;
    return true;
}

static bool read_strings(const Column *column, Cursor *cursor, Error *error) {
    for (size_t i = 0; i < column->count && !cursor->overran; i++) {
        size_t length;
        const char *text = cursor_string(cursor, &length);
        if (!document_set_text(column->document, &column->instances[i], column->property, text, length,
                               error))
            return false;
    }
    return true;
}

bool column_read(const Column *column, Cursor *cursor, Error *error) {
    const ValueType type = cursor_u8(cursor);
    if (property_is_text(column->property))
        return type != TYPE_STRING || read_strings(column, cursor, error);
    const uint32_t numbers = numbers_in(type);
    if (numbers != column->property->count)
        return true;
    // All the rotations of frames come before all their positions.
    for (size_t i = 0; type == TYPE_CFRAME && i < column->count && !cursor->overran; i++)
        if (!read_rotation(cursor, column->instances[i].frame + 3, error))
            return false;
    for (uint32_t component = 0; component < MIN(numbers, 3); component++)
        read_component(column, type, component, cursor);
    return true;
}
