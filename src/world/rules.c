#include "world/rules.h"

#include "world/character.h"
#include "world/rotation.h"

static bool whiten_under_mesh(World *world, Entity *entity, Error *error) {
    const BrickColor *color = entity_component(entity, COMPONENT_BRICK_COLOR);
    if (!color || color->chosen)
        return true;
    const bool has_mesh = entity_get(entity, FIELD_MESH).asset;
    const Value white = {.vector = {1, 1, 1}};
    return entity_set(world, entity, FIELD_COLOR, has_mesh ? white : field_table[FIELD_COLOR].initial, error);
}

// With a subject, the centre and distance that framed the scene mean nothing, so they start afresh.
static bool stop_framing(World *world, Entity *camera, Field flag, Field framed, Error *error) {
    return !entity_get(camera, flag).boolean ||
           (entity_set(world, camera, framed, field_table[framed].initial, error) &&
            entity_set(world, camera, flag, (Value){.boolean = false}, error));
}

bool entity_assign(World *world, Entity *entity, Field field, Value value, Error *error) {
    if (!entity_set(world, entity, field, value, error))
        return false;
    switch (field) {
    case FIELD_COLOR:
        return entity_get(entity, FIELD_COLOR_CHOSEN).boolean ||
               entity_set(world, entity, FIELD_COLOR_CHOSEN, (Value){.boolean = true}, error);
    case FIELD_MESH:
        return whiten_under_mesh(world, entity, error);
    case FIELD_FACE:
    case FIELD_SHIRT:
    case FIELD_PANTS:
        return character_dress(world, entity, field, error);
    case FIELD_PARENT:
    case FIELD_BODY_PART:
        return character_dress_newcomer(world, entity, error);
    case FIELD_RIG:
        return character_take_rig(world, entity, error);
    case FIELD_FOV_Y:
    case FIELD_NEAR_Z:
    case FIELD_FAR_Z:
        return entity_set(world, entity, FIELD_FITS_FOV + field - FIELD_FOV_Y, (Value){.boolean = false},
                          error);
    case FIELD_ORBIT_SUBJECT:
        return !value.entity ||
               (stop_framing(world, entity, FIELD_ORBIT_FRAMES_CENTER, FIELD_ORBIT_CENTER, error) &&
                stop_framing(world, entity, FIELD_ORBIT_FRAMES_DISTANCE, FIELD_ORBIT_DISTANCE, error));
    case FIELD_ORBIT_CENTER:
        return entity_set(world, entity, FIELD_ORBIT_FRAMES_CENTER, (Value){.boolean = false}, error);
    case FIELD_ORBIT_DISTANCE:
        return entity_set(world, entity, FIELD_ORBIT_FRAMES_DISTANCE, (Value){.boolean = false}, error);
    default:
        return true;
    }
}

static bool fly_as_facing(World *world, Entity *camera, Error *error) {
    const Vec3 angles = vec3_scale(quat_to_euler(entity_rotation(camera)), RADIANS_PER_DEGREE);
    return entity_set_number(world, camera, FIELD_FLY_YAW, angles.y, error) &&
           entity_set_number(world, camera, FIELD_FLY_PITCH, angles.x, error);
}

bool entity_attach(World *world, Entity *entity, Component component, Error *error) {
    if (entity_has(entity, component))
        return true;
    if (!entity_add(world, entity, component, error))
        return false;
    switch (component) {
    case COMPONENT_BRICK_COLOR:
        return whiten_under_mesh(world, entity, error);
    case COMPONENT_CAMERA_FLY:
        return fly_as_facing(world, entity, error);
    case COMPONENT_CHARACTER:
        return character_adopt_nodes(world, entity, error);
    case COMPONENT_LIMB_ATTACHMENT:
        return character_place_joint(world, entity, error);
    default:
        return true;
    }
}
