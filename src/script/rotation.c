// Quaternion and Transform, which are immutable.
#include "world/rotation.h"
#include "script/values.h"

static int quaternion_new(lua_State *L) {
    if (lua_gettop(L) == 0)
        return push_quaternion(L, QUAT_IDENTITY);
    return push_quaternion(L, quat_normalize((Quat){check_number(L, 1, "x"), check_number(L, 2, "y"),
                                                    check_number(L, 3, "z"), check_number(L, 4, "w")}));
}

static int quaternion_identity(lua_State *L) {
    return push_quaternion(L, QUAT_IDENTITY);
}

static int from_axis_angle(lua_State *L) {
    const Vec3 axis = vec3_normalize(check_vector(L, 1, "axis"));
    if (vec3_dot(axis, axis) == 0)
        fail(L, "axis must have a length");
    return push_quaternion(L, quat_from_axis_angle(axis, check_number(L, 2, "radians")));
}

static int from_euler(lua_State *L) {
    return push_quaternion(L, quat_from_euler(check_vector_or_numbers(L, 1, "degrees")));
}

static int look_along(lua_State *L) {
    return push_quaternion(L, quat_look(check_vector(L, 1, "direction")));
}

static Quat self(lua_State *L) {
    return check_quaternion(L, 1, "the value on the left");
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

static int get_w(lua_State *L) {
    return push_number(L, self(L).w);
}

static int invert_quaternion(lua_State *L) {
    return push_quaternion(L, quat_conjugate(self(L)));
}

static int slerp(lua_State *L) {
    return push_quaternion(L, quat_slerp(self(L), check_quaternion(L, 2, "other"), check_number(L, 3, "t")));
}

static int to_euler(lua_State *L) {
    return push_vector(L, quat_to_euler(self(L)));
}

static int multiply_quaternion(lua_State *L) {
    const Vec3 *vector = to_object(L, 2, KIND_VECTOR);
    if (vector)
        return push_vector(L, quat_rotate(self(L), *vector));
    return push_quaternion(L, quat_mul(self(L), check_quaternion(L, 2, "the value on the right")));
}

static bool same_rotation(Quat a, Quat b) {
    return (a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w) ||
           (a.x == -b.x && a.y == -b.y && a.z == -b.z && a.w == -b.w);
}

static int equal_quaternions(lua_State *L) {
    const Quat *a = to_object(L, 1, KIND_QUATERNION), *b = to_object(L, 2, KIND_QUATERNION);
    return push_boolean(L, a && b && same_rotation(*a, *b));
}

static int quaternion_to_string(lua_State *L) {
    const Quat q = self(L);
    return push_joined(L, (double[]){q.x, q.y, q.z, q.w}, 4);
}

static int index_quaternion(lua_State *L) {
    static const lua_CFunction getters[] = {get_w, get_x, get_y, get_z};
    const char *key = check_name(L, 2, "a field's name");
    return key[0] >= 'w' && key[0] <= 'z' && !key[1] ? getters[key[0] - 'w'](L) : index_member(L);
}

static int transform_new(lua_State *L) {
    return push_transform(
        L, (Transform){lua_isnoneornil(L, 1) ? (Vec3){0} : check_vector(L, 1, "position"),
                       lua_isnoneornil(L, 2) ? QUAT_IDENTITY : check_quaternion(L, 2, "rotation")});
}

static Transform check_transform(lua_State *L, int index) {
    const char *what = index == 1 ? "the value on the left" : "the value on the right";
    return *(Transform *)check_object(L, index, what, KIND_TRANSFORM);
}

static int get_position(lua_State *L) {
    return push_vector(L, check_transform(L, 1).position);
}

static int get_rotation(lua_State *L) {
    return push_quaternion(L, check_transform(L, 1).rotation);
}

static int invert_transform(lua_State *L) {
    return push_transform(L, transform_invert(check_transform(L, 1)));
}

static int multiply_transform(lua_State *L) {
    const Vec3 *point = to_object(L, 2, KIND_VECTOR);
    if (point)
        return push_vector(L, transform_point(check_transform(L, 1), *point));
    return push_transform(L, transform_mul(check_transform(L, 1), check_transform(L, 2)));
}

static int equal_transforms(lua_State *L) {
    const Transform *a = to_object(L, 1, KIND_TRANSFORM), *b = to_object(L, 2, KIND_TRANSFORM);
    return push_boolean(L, a && b && vec3_length(vec3_sub(a->position, b->position)) == 0 &&
                               same_rotation(a->rotation, b->rotation));
}

static int transform_to_string(lua_State *L) {
    const Vec3 p = check_transform(L, 1).position;
    const Quat q = check_transform(L, 1).rotation;
    return push_joined(L, (double[]){p.x, p.y, p.z, q.x, q.y, q.z, q.w}, 7);
}

void rotations_open(lua_State *L) {
    static const luaL_Reg of_quaternions[] = {{"__index", index_quaternion},
                                              {"__mul", multiply_quaternion},
                                              {"__eq", equal_quaternions},
                                              {"__tostring", quaternion_to_string},
                                              {0}};
    static const luaL_Reg of_transforms[] = {
        {"__mul", multiply_transform}, {"__eq", equal_transforms}, {"__tostring", transform_to_string}, {0}};
    push_metatable(L, KIND_QUATERNION, of_quaternions, &quaternion_methods);
    push_metatable(L, KIND_TRANSFORM, of_transforms, &transform_methods);
    lua_pop(L, 2);
}

// clang-format off
const Library quaternion_library = {
    "Quaternion", "Makes rotations.",
    (const Member[]){
        {"new", quaternion_new, "x: number, y: number, z: number, w: number", "Quaternion", "Scaled to unit length."},
        {"identity", quaternion_identity, NULL, "Quaternion", "No rotation."},
        {"fromAxisAngle", from_axis_angle, "axis: Vector3, radians: number", "Quaternion",
         "Anticlockwise, seen from the tip of the axis."},
        {"fromEuler", from_euler, "x: number|Vector3, y?: number, z?: number", "Quaternion",
         "From degrees, as `Orientation` has them."},
        {"lookAlong", look_along, "direction: Vector3", "Quaternion", "Turns -Z to `direction`, with +Y up."},
        {0}},
    .pure = true};

const Library quaternion_methods = {
    "Quaternion", "Immutable. `a * b` turns by `b` and then by `a`, and `q * v` turns a vector.",
    (const Member[]){
        {"X", get_x, NULL, "number", "The axis's X, times the sine of half the angle."},
        {"Y", get_y, NULL, "number", "The same for Y."},
        {"Z", get_z, NULL, "number", "The same for Z."},
        {"W", get_w, NULL, "number", "The cosine of half the angle."},
        {"Inverse", invert_quaternion, "", "Quaternion", "The rotation that undoes it."},
        {"Slerp", slerp, "other: Quaternion, t: number", "Quaternion", "This at 0 and `other` at 1, the short way round."},
        {"ToEuler", to_euler, "", "Vector3", "Degrees, as `Orientation` has them."},
        {0}},
    .pure = true, .methods = true};

const Library transform_library = {
    "Transform", "Makes the frames of joints.",
    (const Member[]){
        {"new", transform_new, "position?: Vector3, rotation?: Quaternion", "Transform", "Turns, and then moves."},
        {0}},
    .pure = true};

const Library transform_methods = {
    "Transform", "Immutable. `a * b` applies `b` and then `a`, and `t * v` moves a point.",
    (const Member[]){
        {"Position", get_position, NULL, "Vector3", "Where it takes the origin."},
        {"Rotation", get_rotation, NULL, "Quaternion", "How it turns."},
        {"Inverse", invert_transform, "", "Transform", "The transform that undoes it."},
        {0}},
    .pure = true, .methods = true};
// clang-format on
