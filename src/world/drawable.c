#include "world/drawable.h"

#include "assets/builtin/builtin.h"
#include "base/color.h"
#include "world/animation.h"
#include "world/storage.h"

// Nested scales can multiply past what a renderer's floats can square.
static const double LARGEST_DRAWN = 1e15;

static void to_linear(Vec3 srgb, float linear[3]) {
    linear[0] = linear_from_srgb(srgb.x), linear[1] = linear_from_srgb(srgb.y),
    linear[2] = linear_from_srgb(srgb.z);
}

static AssetId mesh_of(const Entity *entity) {
    const AssetId *mesh = entity_component(entity, COMPONENT_MESH);
    return mesh ? *mesh : 0;
}

static const Character *whole_character(const Entity *entity) {
    const Character *character = entity ? entity_component(entity, COMPONENT_CHARACTER) : NULL;
    return character && character->whole && !entity_has(entity, COMPONENT_PART) && !mesh_of(entity)
               ? character
               : NULL;
}

static bool is_section(const Entity *entity) {
    const int32_t *part = entity_component(entity, COMPONENT_BODY_PART);
    const Character *character = part ? whole_character(entity->parent) : NULL;
    return character && character->parts[*part] == entity;
}

Vec3 entity_color(const Entity *entity) {
    const BrickColor *color = entity_component(entity, COMPONENT_BRICK_COLOR);
    return color ? color->color : mesh_of(entity) ? (Vec3){1, 1, 1} : field_table[FIELD_COLOR].initial.vector;
}

static Appearance appearance_of(const World *world, const Entity *entity) {
    const AssetId *material = entity_component(entity, COMPONENT_MATERIAL);
    Appearance appearance = {.key.material = material && *material ? *material : world->plastic,
                             .id = entity->id};
    to_linear(entity_color(entity), appearance.color);
    const SurfaceAppearance *surface = entity_component(entity, COMPONENT_SURFACE_APPEARANCE);
    if (surface && memcmp(surface->maps, appearance.key.maps, sizeof appearance.key.maps) != 0) {
        memcpy(appearance.key.maps, surface->maps, sizeof appearance.key.maps);
        appearance.key.on_mesh = mesh_of(entity) != 0;
        appearance.key.clothing = entity_has(entity, COMPONENT_BODY_PART) || surface->maps[GN_MAP_UNDERLAY];
    }
    return appearance;
}

// Bones place a skinned mesh within its model, wherever the mesh's own node is.
static const Entity *space_of(const World *world, const Entity *entity) {
    const Skin *skin = entity_component(entity, COMPONENT_SKIN);
    const Entity *root = skin ? world_find(world, skin->root) : NULL;
    return root ? root : entity;
}

static const Blob *weights_of(const Entity *entity) {
    if (!entity_has(entity, COMPONENT_MORPH) && entity->parent)
        entity = entity->parent; // one of several meshes of a node
    Blob *const *weights = entity_component(entity, COMPONENT_MORPH);
    return weights ? *weights : NULL;
}

Affine entity_solid_transform(const Entity *entity) {
    const Vec3 size = ((const Part *)entity_row(entity, COMPONENT_PART))->size;
    Affine map = entity_transform(entity);
    map.axes[0] = vec3_scale(map.axes[0], size.x);
    map.axes[1] = vec3_scale(map.axes[1], size.y);
    map.axes[2] = vec3_scale(map.axes[2], size.z);
    return map;
}

static bool has_drawable_size(const Affine *map) {
    const Vec3 extent = affine_extent(map, (Vec3){1, 1, 1}), origin = vec3_abs(map->origin);
    const double size = extent.x + extent.y + extent.z;
    return size > 0 && size + origin.x + origin.y + origin.z < LARGEST_DRAWN;
}

bool entity_drawable(const World *world, const Entity *entity, Drawable *drawable) {
    const Part *part = entity_component(entity, COMPONENT_PART);
    const bool whole = whole_character(entity);
    const AssetId mesh = whole ? world->stock_body : mesh_of(entity);
    if ((!part && !mesh) || is_section(entity))
        return false;
    *drawable = (Drawable){
        .transform = mesh ? entity_transform(space_of(world, entity)) : entity_solid_transform(entity),
        .shape = mesh ? GN_SHAPE_BLOCK : part->shape,
        .mesh = mesh,
        .appearance = appearance_of(world, entity),
        .opacity = 1,
        .casts_shadow = true,
        .posed = whole || (mesh && (entity_has(entity, COMPONENT_SKIN) || weights_of(entity))),
    };
    for (; entity; entity = entity->parent) {
        const double *transparency = entity_component(entity, COMPONENT_TRANSPARENCY);
        drawable->opacity *=
            (transparency ? 1 - *transparency : 1) * (entity->id == world->faded ? 1 - world->fade : 1);
        drawable->casts_shadow &= !entity_has(entity, COMPONENT_SHADOW_OFF);
    }
    return has_drawable_size(&drawable->transform);
}

// With no map a factor is the value itself, which would only dim a map that now takes its place.
static void replace_map(Material *material, gn_map_slot slot, AssetId image) {
    const bool had_map = material->maps[slot].texture.id;
    material->maps[slot].texture.id = image;
    if (slot == GN_MAP_ROUGHNESS && !had_map)
        material->roughness = 1;
    if (slot == GN_MAP_METALLIC && (!had_map || material->metallic == 0))
        material->metallic = 1;
    float *emission = material->emission;
    if (slot == GN_MAP_EMISSIVE && emission[0] + emission[1] + emission[2] == 0)
        emission[0] = emission[1] = emission[2] = 1;
}

bool material_from_key(Store *store, const MaterialKey *key, Material *material, Error *error) {
    const Material *base = store_material(store, key->material, error);
    if (!base)
        return false;
    *material = *base;
    const bool builtin = store_is_builtin(store, key->material);
    for (gn_map_slot slot = 0; slot < (gn_map_slot)APPEARANCE_SLOTS; slot++) {
        if (!key->maps[slot] || key->maps[slot] == base->maps[slot].texture.id)
            continue;
        replace_map(material, slot, key->maps[slot]);
        material->layered |= key->clothing;
        // A built-in material tiles and takes the part's colour, but a picture laid over it does neither.
        if (builtin && (key->on_mesh || slot == GN_MAP_ALBEDO || slot == GN_MAP_UNDERLAY))
            material->mapping = GN_MAPPING_UV;
        if (builtin && (slot == GN_MAP_ALBEDO || slot == GN_MAP_UNDERLAY))
            material->tinted = false;
    }
    if (builtin && key->maps[GN_MAP_UNDERLAY] && !key->maps[GN_MAP_ALBEDO])
        material->maps[GN_MAP_ALBEDO].texture.id = 0; // it would hide the underlay
    return true;
}

static JointMatrix joint_matrix(const Affine *map) {
    const Vec3 x = map->axes[0], y = map->axes[1], z = map->axes[2], origin = map->origin;
    if (!has_drawable_size(map))
        return (JointMatrix){{{0, 0, 0, 0}}};
    return (JointMatrix){{{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}};
}

static bool pose_body(const World *world, const Character *character, Pose *pose) {
    if (!array_reserve(&pose->joints, BODY_PART_COUNT) || !array_reserve(&pose->sections, BODY_PART_COUNT))
        return false;
    for (BodyPart part = 0; part < BODY_PART_COUNT; part++) {
        Affine map = entity_local_transform(character->parts[part]);
        map.origin = affine_point(&map, vec3_scale(builtin_limbs[part].center, -1));
        pose->joints.items[pose->joints.count++] = joint_matrix(&map);
        pose->sections.items[pose->sections.count++] = appearance_of(world, character->parts[part]);
    }
    return true;
}

static Affine root_from_bone(const Entity *root, const Entity *bone, Affine map) {
    for (; bone && bone != root; bone = bone->parent) {
        const Affine outer = entity_local_transform(bone);
        map = affine_mul(&outer, &map);
    }
    if (bone)
        return map;
    const Affine world_from_root = entity_transform(root); // the bone was moved out of its model
    Affine root_from_world;
    return affine_invert(&world_from_root, &root_from_world) ? affine_mul(&root_from_world, &map) : map;
}

// A vertex whose bone is missing stays as it was bound.
static void pose_skin(const World *world, const Skin *skin, Pose *pose) {
    const Entity *root = skin ? world_find(world, skin->root) : NULL;
    const Model *model = root ? entity_model(world, root) : NULL;
    const Span joints = model && (size_t)skin->index < model->skins.count
                            ? model->skins.items[skin->index].joints
                            : (Span){0};
    for (uint32_t i = 0; i < pose->joints.count; i++) {
        const ModelJoint *joint = i < joints.count ? &model->joints.items[joints.first + i] : NULL;
        const Entity *bone = joint ? entity_model_node(world, root, joint->node) : NULL;
        const Affine map = bone ? root_from_bone(root, bone, joint->joint_from_bind) : AFFINE_IDENTITY;
        pose->joints.items[i] = joint_matrix(&map);
    }
}

bool entity_pose(const World *world, const Entity *entity, Pose *pose, Error *error) {
    pose->joints.count = pose->morph_weights.count = pose->sections.count = 0;
    const Character *character = whole_character(entity);
    if (character)
        return pose_body(world, character, pose) || error_memory(error);
    const Mesh *mesh = store_mesh(world->store, mesh_of(entity), error);
    if (!mesh)
        return false;
    if (!array_resize(&pose->joints, mesh->joint_count) ||
        !array_resize(&pose->morph_weights, mesh->morph_count))
        return error_memory(error);
    pose_skin(world, entity_component(entity, COMPONENT_SKIN), pose);
    const Blob *weights = weights_of(entity);
    if (weights && mesh->morph_count)
        memcpy(pose->morph_weights.items, weights->data,
               MIN(weights->size, mesh->morph_count * sizeof(float)));
    return true;
}

void pose_free(Pose *pose) {
    array_free(&pose->joints);
    array_free(&pose->morph_weights);
    array_free(&pose->sections);
}

static gn_light light_of(const Entity *entity, const Affine *map) {
    const Light *source = entity_row(entity, COMPONENT_LIGHT);
    const SpotCone *cone = entity_component(entity, COMPONENT_SPOT_CONE);
    gn_light light = gn_default_light();
    vec3_to_doubles(map->origin, light.position);
    to_linear(source->color, light.color);
    light.intensity = source->intensity;
    light.range = source->range;
    light.casts_shadow = !entity_has(entity, COMPONENT_LIGHT_SHADOW_OFF);
    light.owner = is_section(entity) ? entity->parent->id : entity->id;
    if (cone) {
        light.spot = true;
        light.inner_angle = cone->inner_angle, light.outer_angle = cone->outer_angle;
        if (vec3_length(map->axes[2]) > 0)
            vec3_to_floats(vec3_normalize(vec3_scale(map->axes[2], -1)), light.direction);
    }
    return light;
}

bool world_lights(const World *world, LightList *lights, Error *error) {
    EntityList list = {0};
    lights->count = 0;
    const bool ok = world_list(world, COMPONENT_BIT(COMPONENT_LIGHT), &list, error) &&
                    (array_reserve(lights, list.count) || error_memory(error));
    for (size_t i = 0; ok && i < list.count; i++) {
        const Affine map = entity_transform(list.items[i]);
        if (vec3_length(map.origin) + vec3_length(map.axes[2]) < LARGEST_DRAWN)
            lights->items[lights->count++] = light_of(list.items[i], &map);
    }
    array_free(&list);
    return ok;
}

gn_lighting world_lighting(const World *world) {
    const Entity *settings = world_find(world, SETTINGS_ID);
    const Sun *sun = entity_row(settings, COMPONENT_SUN);
    const Ambient *ambient = entity_row(settings, COMPONENT_AMBIENT);
    const SkySettings *sky = entity_row(settings, COMPONENT_SKY);
    const FlareSettings *flare = entity_row(settings, COMPONENT_FLARE);
    const ExposureRange *exposure = entity_row(settings, COMPONENT_EXPOSURE);
    const ShadowSettings *shadows = entity_row(settings, COMPONENT_SHADOWS);
    gn_lighting lighting = {
        .sun = {.azimuth = sun->azimuth, .elevation = sun->elevation, .intensity = sun->intensity},
        .ambient = {.intensity = ambient->intensity, .source = ambient->source},
        .sky = {.mode = sky->mode, .contribution = sky->contribution},
        .stars = {entity_get(settings, FIELD_STARS_LUMINANCE).number},
        .flare = {.intensity = flare->intensity, .scale = flare->scale, .ghost = flare->ghost},
        .exposure = {MIN(exposure->min_ev, exposure->max_ev), exposure->max_ev},
        .shadows = {shadows->mode, shadows->fill, shadows->distance, shadows->max_point_lights,
                    shadows->max_spot_lights},
    };
    to_linear(sun->tint, lighting.sun.tint);
    to_linear(ambient->tint, lighting.ambient.tint);
    to_linear(sky->color, lighting.sky.color);
    to_linear(flare->tint, lighting.flare.tint);
    return lighting;
}
