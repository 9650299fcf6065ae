// Components and their fields, read and written through the table.
#include "world/rotation.h"
#include "world/storage.h"

static bool is_blob(FieldType type) {
    return type >= TYPE_TEXT;
}

static void *field_address(const Entity *entity, const FieldInfo *info) {
    return (char *)entity_row(entity, info->component) + info->offset;
}

// Copies of a size known at compile time need no call, and this is the scripts' inner loop.
static inline void copy_value(void *to, const void *from, FieldType type) {
    if (type == TYPE_VECTOR || type == TYPE_COLOR)
        memcpy(to, from, sizeof(Vec3));
    else if (type == TYPE_ROTATION)
        memcpy(to, from, sizeof(Quat));
    else
        memcpy(to, from, type_size(type));
}

static void replace_blob(World *world, Blob **slot, Blob *blob) {
    world->bytes += (blob ? blob->size : 0) - (*slot ? (*slot)->size : 0);
    free(*slot);
    *slot = blob;
}

static void replace_material(World *world, AssetId *slot, AssetId material) {
    store_hold(world->store, material);
    store_release(world->store, *slot);
    *slot = material;
}

const void *entity_component(const Entity *entity, Component component) {
    return entity_has(entity, component) ? entity_row(entity, component) : NULL;
}

static void after_write(World *world, Entity *entity, FieldSet fields, ComponentSet components) {
    watchers_written(world, entity, fields, components);
    if (components & COMPONENT_BIT(COMPONENT_CHARACTER))
        character_refresh(world, entity);
    const ComponentSet of_limbs =
        COMPONENT_BIT(COMPONENT_BODY_PART) | COMPONENT_BIT(COMPONENT_LIMB_ATTACHMENT);
    if ((entity->components | components) & of_limbs)
        character_written(world, entity, components ? ~(FieldSet)0 : fields);
    if (fields & (FIELD_BIT(FIELD_CLIP) | FIELD_BIT(FIELD_TIME)))
        ((Animator *)entity_row(entity, COMPONENT_ANIMATOR))->shown = false;
    if (entity->components & (COMPONENT_BIT(COMPONENT_CAMERA_LENS) | COMPONENT_BIT(COMPONENT_SCREEN)))
        camera_enforce(world);
}

bool entity_add(World *world, Entity *entity, Component component, Error *error) {
    if (entity_has(entity, component))
        return true;
    const ComponentInfo *info = &component_table[component];
    if (component != COMPONENT_BASE && component_is_setting(component) != (entity->id == SETTINGS_ID))
        return error_input(error, "%s does not belong on this entity", info->name);
    EntityPage *page = entity->page;
    if (component != COMPONENT_BASE && !page->rows[component]) {
        if (!(page->rows[component] = calloc(PAGE_ENTITIES, MAX(info->size, 1))))
            return error_memory(error);
        world->bytes += PAGE_ENTITIES * info->size;
    }
    page->members[component] |= (uint64_t)1 << entity->index % PAGE_ENTITIES;
    entity->components |= COMPONENT_BIT(component);
    world->counts[component]++;
    world->page_ends[component] = MAX(world->page_ends[component], entity->index / PAGE_ENTITIES + 1);

    memset(entity_row(entity, component), 0, info->size);
    for (Field field = info->first_field; field < info->first_field + info->field_count; field++)
        if (field != FIELD_ORIENTATION)
            copy_value(field_address(entity, &field_table[field]), &field_table[field].initial,
                       field_table[field].type);
    after_write(world, entity, component_fields(component), COMPONENT_BIT(component));
    return true;
}

void entity_release(World *world, Entity *entity, Component component) {
    const ComponentInfo *info = &component_table[component];
    for (Field field = info->first_field; field < info->first_field + info->field_count; field++)
        if (is_blob(field_table[field].type))
            replace_blob(world, field_address(entity, &field_table[field]), NULL);
    if (component == COMPONENT_MATERIAL)
        replace_material(world, entity_row(entity, component), 0);
    entity->page->members[component] &= ~((uint64_t)1 << entity->index % PAGE_ENTITIES);
    entity->components &= ~COMPONENT_BIT(component);
    world->counts[component]--;
}

void entity_remove(World *world, Entity *entity, Component component) {
    const bool stays = component == COMPONENT_BASE || component_is_setting(component) ||
                       (component == COMPONENT_CAMERA_LENS && entity->id == DEFAULT_CAMERA_ID);
    if (stays || !entity_has(entity, component))
        return;
    entity_release(world, entity, component);
    after_write(world, entity, 0, COMPONENT_BIT(component));
}

Value entity_get(const Entity *entity, Field field) {
    const FieldInfo *info = &field_table[field];
    Value value = info->initial;
    if (!entity_has(entity, info->component))
        return value;
    if (field == FIELD_ORIENTATION) {
        value.vector = quat_to_euler(entity->base.rotation);
    } else if (is_blob(info->type)) {
        const Blob *blob = *(Blob **)field_address(entity, info);
        value.bytes.data = blob_text(blob);
        value.bytes.size = blob ? blob->size : 0;
    } else {
        copy_value(&value, field_address(entity, info), info->type);
    }
    return value;
}

static bool clamp_number(const FieldInfo *info, double *number) {
    if (info->flags & FIELD_WRAPS) {
        const double wrapped = fmod(*number, info->high);
        *number = wrapped < 0 ? fmod(wrapped + info->high, info->high) : wrapped;
    }
    if (isnan(*number))
        return false;
    *number = CLAMP(*number, info->low, info->high);
    return true;
}

static bool clamp_vector(const FieldInfo *info, Vec3 *vector) {
    return clamp_number(info, &vector->x) && clamp_number(info, &vector->y) && clamp_number(info, &vector->z);
}

// A rotation that is already of unit length keeps its bits, so that copies are exact.
static bool normalize_rotation(Quat *q) {
    const double square = q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w;
    if (fabs(square - 1) > 1e-12)
        *q = square > 1e-200 ? quat_normalize(*q) : QUAT_IDENTITY;
    return isfinite(square);
}

static bool numbers_are_sound(const FieldInfo *info, Value *value) {
    switch (info->type) {
    case TYPE_INTEGER:
        value->integer = CLAMP(value->integer, info->low, info->high);
        return true;
    case TYPE_NUMBER:
        return clamp_number(info, &value->number);
    case TYPE_VECTOR:
    case TYPE_COLOR:
        return clamp_vector(info, &value->vector);
    case TYPE_ROTATION:
        return normalize_rotation(&value->rotation);
    case TYPE_TRANSFORM:
        return clamp_vector(info, &value->transform.position) &&
               normalize_rotation(&value->transform.rotation);
    default:
        return true;
    }
}

static bool clamp_floats(const FieldInfo *info, Blob *blob) {
    for (size_t at = 0; at < blob->size; at += sizeof(float)) {
        float *item = (float *)(blob->data + at);
        double number = *item;
        if (!clamp_number(info, &number))
            return false;
        *item = number;
    }
    return true;
}

static bool make_blob(const FieldInfo *info, Value value, Blob **made, Error *error) {
    const size_t size = value.bytes.size;
    const size_t limit = info->type == TYPE_TEXT ? WORLD_MAX_TEXT : WORLD_MAX_ENTITIES * sizeof(EntityId);
    if (size > limit)
        return error_input(error, "%s takes at most %zu bytes, not %zu", info->name, limit, size);
    if (info->type != TYPE_TEXT && size % sizeof(float))
        return error_input(error, "%s ends in the middle of an item", info->name);
    if (size == 0)
        return true;
    Blob *blob = malloc(sizeof *blob + size + 1);
    if (!blob)
        return error_memory(error);
    blob->size = size;
    memcpy(blob->data, value.bytes.data, size);
    blob->data[size] = 0;
    if (info->type == TYPE_NUMBERS && !clamp_floats(info, blob)) {
        free(blob);
        return error_input(error, "%s cannot hold NaN", info->name);
    }
    *made = blob;
    return true;
}

static uint32_t height_of(const Entity *entity) {
    uint32_t height = 0;
    for (const Entity *child = entity->first_child; child; child = child->next_sibling) {
        const uint32_t below = height_of(child) + 1;
        height = MAX(height, below);
    }
    return height;
}

static bool set_parent(World *world, Entity *entity, EntityId id, Error *error) {
    Entity *parent = world_find(world, id);
    if (id && (!parent || id == SETTINGS_ID || entity->id == SETTINGS_ID))
        return error_input(error, "no entity with the Id %u can be this one's Parent", id);
    uint32_t depth = 0;
    for (const Entity *ancestor = parent; ancestor; ancestor = ancestor->parent, depth++)
        if (ancestor == entity)
            return error_input(error, "that Parent would make a cycle: an entity cannot be its own ancestor");
    if (parent && parent != entity->parent && depth + height_of(entity) > WORLD_MAX_DEPTH)
        return error_input(error, "entities may be nested at most %d deep", WORLD_MAX_DEPTH);
    if (parent != entity->parent)
        names_moved(world, entity);
    entity_link(world, entity, parent);
    after_write(world, entity, FIELD_BIT(FIELD_PARENT), 0);
    return true;
}

bool entity_set(World *world, Entity *entity, Field field, Value value, Error *error) {
    const FieldInfo *info = &field_table[field];
    if (field == FIELD_ID)
        return error_input(error, "Id is read-only");
    if (field == FIELD_PARENT)
        return set_parent(world, entity, value.entity, error);
    if (!numbers_are_sound(info, &value))
        return error_input(error, "%s needs a finite number, not NaN or infinity", info->name);
    if (field == FIELD_ORIENTATION)
        return entity_set(world, entity, FIELD_ROTATION, (Value){.rotation = quat_from_euler(value.vector)},
                          error);
    if (info->type == TYPE_CHOICE && (value.integer < 0 || value.integer > info->high))
        return error_input(error, "%s has no choice number %d", info->name, value.integer);

    Blob *blob = NULL;
    const bool holds_blob = is_blob(info->type);
    if (holds_blob && !make_blob(info, value, &blob, error))
        return false;
    if (!entity_has(entity, info->component) && !entity_add(world, entity, info->component, error)) {
        free(blob);
        return false;
    }
    if (holds_blob)
        replace_blob(world, field_address(entity, info), blob);
    else if (field == FIELD_MATERIAL)
        replace_material(world, field_address(entity, info), value.asset);
    else
        copy_value(field_address(entity, info), &value, info->type);
    if (field == FIELD_NAME)
        names_changed(world, entity);
    after_write(world, entity, FIELD_BIT(field), 0);
    return true;
}

void entity_derive(World *world, Entity *entity, Field field, Value value) {
    const FieldInfo *info = &field_table[field];
    if (!entity_has(entity, info->component) || !numbers_are_sound(info, &value))
        return;
    void *address = field_address(entity, info);
    const void *data = &value;
    size_t size = type_size(info->type);
    if (is_blob(info->type)) {
        Blob *blob = *(Blob **)address;
        if (!blob)
            return;
        address = blob->data, data = value.bytes.data, size = MIN(blob->size, value.bytes.size);
    }
    if (memcmp(address, data, size) == 0)
        return;
    memcpy(address, data, size);
    watchers_derived(world, entity, FIELD_BIT(field));
}
