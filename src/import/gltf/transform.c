// A node's place. A matrix is split into position, rotation and scale.
#include "import/gltf/reader.h"

#define SQUARE_ENOUGH 1e-4 // the cosine between two axes that were rounded to a few digits

static void turn_pair(Vec3 *a, Vec3 *b, double angle) {
    const Vec3 first = vec3_sub(vec3_scale(*a, cos(angle)), vec3_scale(*b, sin(angle)));
    *b = vec3_add(vec3_scale(*a, sin(angle)), vec3_scale(*b, cos(angle)));
    *a = first;
}

// The specification forbids shear, but converters write it. One-sided Jacobi rotations (Hestenes 1958) square
// the axes, and `inner` takes up what they did. False if there was nothing to do.
static bool remove_shear(Vec3 axes[3], Quat *inner) {
    enum { MAX_TURNS = 30 };
    Vec3 turned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    bool sheared = false;
    for (int turn = 0; turn < MAX_TURNS && (sheared || turn < 3); turn++) {
        const int i = turn % 3, j = (turn + 1) % 3;
        const double a = vec3_dot(axes[i], axes[i]), b = vec3_dot(axes[j], axes[j]),
                     overlap = vec3_dot(axes[i], axes[j]);
        if (fabs(overlap) <= (sheared ? 0 : SQUARE_ENOUGH) * sqrt(a * b))
            continue;
        const double angle = atan(2 * overlap / (b - a)) / 2;
        turn_pair(&axes[i], &axes[j], angle);
        turn_pair(&turned[i], &turned[j], angle);
        sheared = true;
    }
    *inner = quat_from_axes(turned);
    inner->w = -inner->w;
    return sheared;
}

// The axes are at right angles, but some may have no length. A mirror goes to the shortest.
static void split_axes(const Vec3 axes[3], ModelNode *node) {
    int longest = 0;
    for (int i = 1; i < 3; i++)
        longest = vec3_length(axes[i]) > vec3_length(axes[longest]) ? i : longest;
    const int next = (longest + 1) % 3, last = (longest + 2) % 3;
    Vec3 unit[3];
    unit[longest] = vec3_length(axes[longest]) > 0 ? vec3_normalize(axes[longest]) : (Vec3){1, 0, 0};
    const Vec3 normal = vec3_length(axes[next]) >= vec3_length(axes[last])
                            ? vec3_cross(unit[longest], axes[next])
                            : axes[last];
    unit[last] = vec3_length(normal) > 0 ? vec3_normalize(normal)
                                         : quat_rotate(quat_look(unit[longest]), (Vec3){0, 1, 0});
    unit[next] = vec3_cross(unit[last], unit[longest]);
    node->rotation = quat_from_axes(unit);
    node->scale = (Vec3){vec3_dot(unit[0], axes[0]), vec3_dot(unit[1], axes[1]), vec3_dot(unit[2], axes[2])};
}

bool gltf_add_node(Model *model, const json_t *json, const char *name, uint32_t parent, Error *error) {
    double m[16], t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    const bool has_parts = field_doubles(json, "translation", t, 3, error) +
                               field_doubles(json, "rotation", r, 4, error) +
                               field_doubles(json, "scale", s, 3, error) >
                           0;
    const bool has_matrix = field_doubles(json, "matrix", m, 16, error);
    ModelNode *node = sound(error) ? model_add_node(model, name, parent, error) : NULL;
    if (!node)
        return false;
    if (has_parts || !has_matrix) {
        node->position = (Vec3){t[0], t[1], t[2]};
        node->rotation = quat_normalize((Quat){r[0], r[1], r[2], r[3]});
        node->scale = (Vec3){s[0], s[1], s[2]};
        return true;
    }

    Vec3 axes[3] = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    Quat inner;
    const bool sheared = remove_shear(axes, &inner);
    node->position = (Vec3){m[12], m[13], m[14]};
    split_axes(axes, node);
    if (sheared && (node = model_add_node(model, name, model->nodes.count - 1, error)))
        node->rotation = inner;
    return node;
}
