// Vector3 and Color3, which are one immutable type.
#include "script/values.h"

static double optional_number(lua_State *L, int index, const char *what) {
    return lua_isnone(L, index) ? 0 : check_number(L, index, what);
}

Vec3 check_vector_or_numbers(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER)
        return check_vector(L, index, what);
    return (Vec3){check_number(L, index, "x"), check_number(L, index + 1, "y"),
                  check_number(L, index + 2, "z")};
}

int push_joined(lua_State *L, const double *numbers, size_t count) {
    char text[256];
    for (size_t i = 0, at = 0; i < count; i++)
        at += snprintf(text + at, sizeof text - at, "%s%.14g", i ? ", " : "", numbers[i] + 0.0);
    lua_pushstring(L, text);
    return 1;
}

static int vector_new(lua_State *L) {
    return push_vector(
        L, (Vec3){optional_number(L, 1, "x"), optional_number(L, 2, "y"), optional_number(L, 3, "z")});
}

static int vector_zero(lua_State *L) {
    return push_vector(L, (Vec3){0});
}

static int vector_one(lua_State *L) {
    return push_vector(L, (Vec3){1, 1, 1});
}

static int color_new(lua_State *L) {
    return push_vector(L, (Vec3){optional_number(L, 1, "red"), optional_number(L, 2, "green"),
                                 optional_number(L, 3, "blue")});
}

static int color_from_rgb(lua_State *L) {
    return push_vector(L, (Vec3){check_number(L, 1, "red") / 255, check_number(L, 2, "green") / 255,
                                 check_number(L, 3, "blue") / 255});
}

// How much of a primary there is in a pure hue that lies `turns` from it.
static double primary_in_hue(double turns) {
    return CLAMP(6 * fabs(turns - floor(turns) - 0.5) - 1, 0, 1);
}

static int color_from_hsv(lua_State *L) {
    const double hue = check_number(L, 1, "hue");
    const Vec3 pure = {primary_in_hue(hue), primary_in_hue(hue - 1 / 3.0), primary_in_hue(hue - 2 / 3.0)};
    const Vec3 paled = vec3_lerp((Vec3){1, 1, 1}, pure, check_number(L, 2, "saturation"));
    return push_vector(L, vec3_scale(paled, check_number(L, 3, "value")));
}

static Vec3 self(lua_State *L) {
    return check_vector(L, 1, "the value before the colon");
}

static int get_x(lua_State *L) {
    return push_number(L, self(L).x);
}

static int get_y(lua_State *L) {
    return push_number(L, self(L).y);
}

static int get_z(lua_State *L) {
    return push_number(L, self(L).z);
}

static int get_magnitude(lua_State *L) {
    return push_number(L, vec3_length(self(L)));
}

static int get_unit(lua_State *L) {
    return push_vector(L, vec3_normalize(self(L)));
}

static int dot(lua_State *L) {
    return push_number(L, vec3_dot(self(L), check_vector(L, 2, "other")));
}

static int cross(lua_State *L) {
    return push_vector(L, vec3_cross(self(L), check_vector(L, 2, "other")));
}

static int lerp(lua_State *L) {
    return push_vector(L, vec3_lerp(self(L), check_vector(L, 2, "other"), check_number(L, 3, "t")));
}

// Coordinates are most of what scripts read, so they skip the search.
static int index_vector(lua_State *L) {
    size_t size = 0;
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &size) : NULL;
    switch (size == 1 ? key[0] | ('a' - 'A') : 0) {
    case 'x':
    case 'r':
        return get_x(L);
    case 'y':
    case 'g':
        return get_y(L);
    case 'z':
    case 'b':
        return get_z(L);
    default:
        return index_member(L);
    }
}

static Vec3 term(lua_State *L, int index) {
    return check_vector(L, index, "each side of a vector's + or -");
}

static Vec3 factor(lua_State *L, int index) {
    const Vec3 *vector = to_object(L, index, KIND_VECTOR);
    if (vector)
        return *vector;
    if (lua_type(L, index) != LUA_TNUMBER)
        fail_type(L, index, "each side of a vector's * or /", "a Vector3 or a number");
    const double number = lua_tonumber(L, index);
    return (Vec3){number, number, number};
}

static int add(lua_State *L) {
    return push_vector(L, vec3_add(term(L, 1), term(L, 2)));
}

static int subtract(lua_State *L) {
    return push_vector(L, vec3_sub(term(L, 1), term(L, 2)));
}

static int negate(lua_State *L) {
    return push_vector(L, vec3_scale(term(L, 1), -1));
}

static int multiply(lua_State *L) {
    return push_vector(L, vec3_mul(factor(L, 1), factor(L, 2)));
}

static int divide(lua_State *L) {
    const Vec3 a = factor(L, 1), b = factor(L, 2);
    return push_vector(L, (Vec3){a.x / b.x, a.y / b.y, a.z / b.z});
}

static int equal(lua_State *L) {
    const Vec3 *a = to_object(L, 1, KIND_VECTOR), *b = to_object(L, 2, KIND_VECTOR);
    return push_boolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z);
}

static int to_string(lua_State *L) {
    const Vec3 v = self(L);
    return push_joined(L, (double[]){v.x, v.y, v.z}, 3);
}

void vectors_open(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", index_vector},
                                           {"__add", add},
                                           {"__sub", subtract},
                                           {"__unm", negate},
                                           {"__mul", multiply},
                                           {"__div", divide},
                                           {"__eq", equal},
                                           {"__tostring", to_string},
                                           {0}};
    push_metatable(L, KIND_VECTOR, metamethods, &vector_methods);
    lua_pop(L, 1);
}

// clang-format off
const Library vector_library = {
    "Vector3", "Makes vectors.",
    (const Member[]){
        {"new", vector_new, "x?: number, y?: number, z?: number", "Vector3", "What is left out is 0."},
        {"zero", vector_zero, NULL, "Vector3", "(0, 0, 0)."},
        {"one", vector_one, NULL, "Vector3", "(1, 1, 1)."},
        {0}},
    .pure = true};

const Library color_library = {
    "Color3", "Makes colours. A colour is a Vector3 of sRGB values from 0 to 1.",
    (const Member[]){
        {"new", color_new, "red?: number, green?: number, blue?: number", "Color3", "Each from 0 to 1."},
        {"fromRGB", color_from_rgb, "red: number, green: number, blue: number", "Color3", "Each from 0 to 255."},
        {"fromHSV", color_from_hsv, "hue: number, saturation: number, value: number", "Color3",
         "Each from 0 to 1. The hue wraps."},
        {0}},
    .pure = true};

const Library vector_methods = {
    "Vector3", "Immutable. It has `+`, `-` and `==`, and `*` and `/` with a number or another vector. "
               "The one-letter fields also answer in lower case.",
    (const Member[]){
        {"X", get_x, NULL, "number", "East."},
        {"Y", get_y, NULL, "number", "Up."},
        {"Z", get_z, NULL, "number", "South."},
        {"R", get_x, NULL, "number", "The same as `X`."},
        {"G", get_y, NULL, "number", "The same as `Y`."},
        {"B", get_z, NULL, "number", "The same as `Z`."},
        {"Magnitude", get_magnitude, NULL, "number", "Its length."},
        {"Unit", get_unit, NULL, "Vector3", "Its direction. Zero stays zero."},
        {"Dot", dot, "other: Vector3", "number", "The dot product."},
        {"Cross", cross, "other: Vector3", "Vector3", "The cross product."},
        {"Lerp", lerp, "other: Vector3, t: number", "Vector3", "This at 0, and `other` at 1."},
        {0}},
    .pure = true, .methods = true};
// clang-format on
