#include "import/roblox/solid.h"

// Scripts hide parts by throwing them far away, and saved places hold parts that physics flung there.
static const double MAX_REACH = 1e6;
static const double MIN_SIZE = 0.001; // Roblox's own

enum { SHAPE_BALL, SHAPE_BLOCK, SHAPE_CYLINDER, SHAPE_WEDGE, SHAPE_CORNER_WEDGE };
enum { MESH_HEAD, MESH_TORSO, MESH_WEDGE, MESH_SPHERE, MESH_CYLINDER, MESH_FILE, MESH_CORNER_WEDGE = 11 };

typedef enum Form {
    FORM_BLOCK,
    FORM_BALL, // round whatever the part's size
    FORM_ELLIPSOID,
    FORM_CYLINDER_X,
    FORM_CYLINDER_Y,
    FORM_WEDGE,
    FORM_CORNER_WEDGE,
    FORM_MISSING,
} Form;

static bool within_reach(Vec3 v) {
    return vec3_length(v) < MAX_REACH;
}

bool instance_frame(const Instance *instance, Vec3 *position, Quat *rotation) {
    const float *rows = instance->frame + 3;
    const Vec3 x = vec3_normalize((Vec3){rows[0], rows[3], rows[6]});
    const Vec3 z = vec3_normalize(vec3_cross(x, (Vec3){rows[1], rows[4], rows[7]}));
    *position = vec3_from_floats(instance->frame);
    *rotation = vec3_length(z) > 0.5 ? quat_from_axes((Vec3[]){x, vec3_cross(z, x), z}) : QUAT_IDENTITY;
    return within_reach(*position) && within_reach(z);
}

static Form form_of_part(const Instance *part) {
    const float shape = part->part.shape;
    if (part->kind == KIND_WEDGE || shape == SHAPE_WEDGE)
        return FORM_WEDGE;
    if (part->kind == KIND_CORNER_WEDGE || shape == SHAPE_CORNER_WEDGE)
        return FORM_CORNER_WEDGE;
    if (part->kind == KIND_MESH_PART || part->kind == KIND_UNION)
        return FORM_MISSING;
    return shape == SHAPE_BALL ? FORM_BALL : shape == SHAPE_CYLINDER ? FORM_CYLINDER_X : FORM_BLOCK;
}

static Form form_of_mesh(const Instance *mesh) {
    if (mesh->kind != KIND_SPECIAL_MESH)
        return mesh->kind == KIND_BLOCK_MESH      ? FORM_BLOCK
               : mesh->kind == KIND_CYLINDER_MESH ? FORM_CYLINDER_Y
                                                  : FORM_MISSING;
    switch ((int)clamp_number(mesh->mesh.type, 0, 255)) {
    case MESH_HEAD:
        return FORM_CYLINDER_Y;
    case MESH_WEDGE:
        return FORM_WEDGE;
    case MESH_SPHERE:
        return FORM_ELLIPSOID;
    case MESH_CYLINDER:
        return FORM_CYLINDER_X;
    case MESH_FILE:
        return FORM_MISSING;
    case MESH_CORNER_WEDGE:
        return FORM_CORNER_WEDGE;
    default:
        return FORM_BLOCK;
    }
}

// Of several meshes in a part, the last one counts.
static const Instance *find_mesh(const Document *document, const Instance *part) {
    const Instance *instances = document->instances.items, *mesh = NULL;
    for (uint32_t child = part->first_child; child; child = instances[child].next_sibling)
        if (kind_is_mesh(instances[child].kind))
            mesh = &instances[child];
    return mesh;
}

// Roblox's wedges face as ours do. Its balls and cylinders keep round by taking their least width.
static void fit_form(Solid *solid, Form form) {
    static const gn_shape shapes[FORM_MISSING + 1] = {
        [FORM_BALL] = GN_SHAPE_SPHERE,         [FORM_ELLIPSOID] = GN_SHAPE_SPHERE,
        [FORM_CYLINDER_X] = GN_SHAPE_CYLINDER, [FORM_CYLINDER_Y] = GN_SHAPE_CYLINDER,
        [FORM_WEDGE] = GN_SHAPE_WEDGE,         [FORM_CORNER_WEDGE] = GN_SHAPE_CORNER_WEDGE};
    Vec3 *size = &solid->size;
    solid->shape = shapes[form];
    if (form == FORM_CYLINDER_X) {
        solid->rotation = quat_mul(solid->rotation, quat_from_axis_angle((Vec3){0, 0, 1}, -M_PI_2));
        *size = (Vec3){size->y, size->x, size->z};
    }
    if (form == FORM_BALL)
        size->y = size->x = MIN(MIN(size->x, size->y), size->z);
    if (form == FORM_BALL || solid->shape == GN_SHAPE_CYLINDER)
        size->x = size->z = MIN(size->x, size->z);
}

bool solid_of_part(const Document *document, const Instance *part, Solid *solid) {
    const Instance *mesh = find_mesh(document, part);
    const Form form = mesh ? form_of_mesh(mesh) : form_of_part(part);
    *solid = (Solid){.source = form == FORM_MISSING ? SOLID_MISSING_MESH
                               : mesh               ? SOLID_MESH
                                                    : SOLID_PART,
                     .size = vec3_from_floats(part->part.size)};
    if (!instance_frame(part, &solid->position, &solid->rotation))
        return false;
    if (mesh)
        solid->position =
            vec3_add(solid->position, quat_rotate(solid->rotation, vec3_from_floats(mesh->mesh.offset)));
    // An online mesh scales from its own size, which is unknown, so its box keeps the part's.
    if (solid->source == SOLID_MESH)
        solid->size = vec3_mul(solid->size, vec3_from_floats(mesh->mesh.scale));
    if (!within_reach(solid->position) || !within_reach(solid->size))
        return false;
    solid->size = vec3_max(vec3_abs(solid->size), (Vec3){MIN_SIZE, MIN_SIZE, MIN_SIZE});
    fit_form(solid, form);
    return true;
}
