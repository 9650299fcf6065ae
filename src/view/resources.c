#include "view/resources.h"

#include "render/renderer.h"

// The least that anything counts as, since the renderer's tables have only so many rows.
enum { MIN_RESOURCE_BYTES = 1 << 18 };

static uint64_t key_of(ResourceKind kind, const void *data, size_t size) {
    return hash_bytes(data, size, kind);
}

static void leave_idle(Resources *resources, Resource *resource) {
    *(resource->older ? &resource->older->newer : &resources->oldest_idle) = resource->newer;
    *(resource->newer ? &resource->newer->older : &resources->newest_idle) = resource->older;
    resources->idle_bytes -= resource->bytes;
}

void resources_release(Resources *resources, Resource *resource) {
    if (!resource || --resource->users > 0)
        return;
    resource->older = resources->newest_idle, resource->newer = NULL;
    *(resource->older ? &resource->older->newer : &resources->oldest_idle) = resource;
    resources->newest_idle = resource;
    resources->idle_bytes += resource->bytes;
}

static Resource *reuse(Resources *resources, uint64_t key) {
    const MapEntry *entry = map_find(&resources->by_key, key);
    Resource *resource = entry ? entry->pointer : NULL;
    if (resource && resource->users++ == 0)
        leave_idle(resources, resource);
    return resource;
}

static void unload(Resources *resources, const Resource *resource, Resource *const *textures) {
    if (resource->kind == RESOURCE_TEXTURE)
        gn_texture_destroy(resources->renderer, (gn_texture){resource->handle});
    else if (resource->kind == RESOURCE_MESH)
        gn_mesh_destroy(resources->renderer, (gn_mesh){resource->handle});
    else
        gn_material_destroy(resources->renderer, (gn_material){resource->handle});
    for (size_t i = 0; i < resource->texture_count; i++)
        resources_release(resources, textures[i]);
}

// Files a copy of `made` with one user. A zero handle means that making it failed.
static Resource *keep(Resources *resources, const Resource *made, Resource *const *textures, Error *error) {
    Resource *resource =
        made->handle ? malloc(sizeof *resource + made->texture_count * sizeof(Resource *)) : NULL;
    MapEntry *entry = resource ? map_insert(&resources->by_key, made->key) : NULL;
    if (!entry) {
        if (made->handle)
            (void)error_memory(error);
        free(resource);
        unload(resources, made, textures);
        return NULL;
    }
    *resource = *made;
    for (size_t i = 0; i < made->texture_count; i++)
        resource->textures[i] = textures[i];
    resource->users = 1;
    resource->bytes = MAX(made->bytes, MIN_RESOURCE_BYTES);
    return entry->pointer = resource;
}

static Resource *use_texture(Resources *resources, Store *store, AssetId id, bool srgb, Error *error) {
    const uint64_t key = key_of(RESOURCE_TEXTURE, (uint64_t[]){id, srgb}, 2 * sizeof(uint64_t));
    Resource *known = reuse(resources, key);
    const Image *image = known ? NULL : store_image(store, id, error);
    if (!image)
        return known;
    const gn_texture_desc desc = {image->width, image->height, image->rgba, srgb, image->format};
    const Resource made = {RESOURCE_TEXTURE, .key = key,
                           .handle = gn_texture_create(resources->renderer, &desc, error).id,
                           .bytes = image_bytes(image) * 4 / 3};
    return keep(resources, &made, NULL, error);
}

Resource *resources_mesh(Resources *resources, Store *store, AssetId id, Error *error) {
    const uint64_t key = key_of(RESOURCE_MESH, &id, sizeof id);
    Resource *known = reuse(resources, key);
    const Mesh *mesh = known ? NULL : store_mesh(store, id, error);
    if (!mesh)
        return known;
    const size_t vertex_bytes = sizeof(vec3) + sizeof(MeshVertex) + mesh->morph_count * sizeof(MeshMorph);
    const Resource made = {
        RESOURCE_MESH, .key = key, .handle = renderer_add_mesh(resources->renderer, mesh, error).id,
        .bytes = mesh->vertex_count * vertex_bytes + mesh->meshlet_count * sizeof(uvec3) * MESHLET_TRIANGLES};
    return keep(resources, &made, NULL, error);
}

// Swaps the AssetIds in `material` for the renderer's handles.
static bool bind_textures(Resources *resources, Store *store, Material *material, Resource *made,
                          Resource *textures[GN_MAP_COUNT], Error *error) {
    each_material_member (field) {
        gn_map *map = material_member(material, field);
        if (field->type != MATERIAL_MAP || !map->texture.id)
            continue;
        Resource *texture = use_texture(resources, store, map->texture.id, field->srgb, error);
        if (!texture)
            return false;
        map->texture.id = texture->handle;
        textures[made->texture_count++] = texture;
        made->bytes += texture->bytes;
    }
    return true;
}

Resource *resources_material(Resources *resources, Store *store, const MaterialKey *wanted, Error *error) {
    const uint64_t key = key_of(RESOURCE_MATERIAL, wanted, sizeof *wanted);
    Resource *known = reuse(resources, key);
    if (known)
        return known;
    Resource made = {RESOURCE_MATERIAL, .key = key};
    Resource *textures[GN_MAP_COUNT];
    Material material;
    if (material_from_key(store, wanted, &material, error) &&
        bind_textures(resources, store, &material, &made, textures, error))
        made.handle = gn_material_create(resources->renderer, &material, error).id;
    return keep(resources, &made, textures, error);
}

void resources_trim(Resources *resources, size_t idle_bytes) {
    while (resources->idle_bytes > idle_bytes) {
        Resource *oldest = resources->oldest_idle;
        leave_idle(resources, oldest);
        map_remove(&resources->by_key, oldest->key);
        unload(resources, oldest, oldest->textures);
        free(oldest);
    }
}

void resources_free(Resources *resources) {
    resources_trim(resources, 0);
    map_free(&resources->by_key);
}
