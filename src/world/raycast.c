// Colliders lie in a tree of boxes. One that is new, or has moved far, is loose: every ray tests
// it, and files a share of the loose ones. So no one ray is slow, and a few rays never pay for a whole tree.
#include "world/raycast.h"

#include "world/box_tree.h"
#include "world/storage.h"

enum {
    FILED_FREELY = 32,    // by any ray
    TESTS_PER_FILING = 8, // colliders that take about as long to test as one takes to file
};

// Each collider goes by its entity's index.
struct Colliders {
    Watcher *watcher;
    BoxTree tree;
    Array(bool) is_loose;
    Array(uint32_t) loose; // some may be colliders no more
};

typedef struct Search {
    const World *world;
    const Entity *ignored;
    Ray ray;
    Contact nearest;
    Entity *entity;
} Search;

static const Mesh *collision_mesh(const World *world, const Entity *entity) {
    if (entity_has(entity, COMPONENT_PART) && !*(bool *)entity_row(entity, COMPONENT_COLLIDER))
        return NULL;
    const AssetId id = entity_get(entity, FIELD_MESH).asset;
    return id ? store_mesh(world->store, id, NULL) : NULL;
}

// False for anything but a collider that has a shape.
static bool find_solid(const World *world, const Entity *entity, const Mesh **mesh, Affine *map) {
    if (!entity_has(entity, COMPONENT_COLLIDER))
        return false;
    *mesh = collision_mesh(world, entity);
    if (!*mesh && !entity_has(entity, COMPONENT_PART))
        return false;
    *map = *mesh ? entity_transform(entity) : entity_solid_transform(entity);
    return true;
}

static Bounds collider_bounds(const World *world, const Entity *entity) {
    const Mesh *mesh;
    Affine map;
    if (!find_solid(world, entity, &mesh, &map))
        return BOUNDS_EMPTY;
    const Bounds bounds = bounds_of_box(&map, mesh ? mesh->bounds : UNIT_BOX);
    const double slack = 1e-12 * (vec3_length(bounds.low) + vec3_length(bounds.high)); // for rounding
    const Vec3 margin = {slack, slack, slack};
    return isfinite(slack) ? (Bounds){vec3_sub(bounds.low, margin), vec3_add(bounds.high, margin)}
                           : BOUNDS_EMPTY;
}

static void test_collider(void *context, uint32_t index) {
    Search *search = context;
    Entity *entity = world_slot(search->world, index);
    const Mesh *mesh;
    Affine map, inverse;
    if (!find_solid(search->world, entity, &mesh, &map) || !affine_invert(&map, &inverse) ||
        (search->ignored && entity_is_within(entity, search->ignored)))
        return;
    const Ray local = {affine_vector(&inverse, vec3_sub(search->ray.origin, map.origin)),
                       affine_vector(&inverse, search->ray.direction)};
    // Of two at one distance the older wins, whichever is tested first.
    Contact contact = search->nearest;
    if (!search->entity || entity->id < search->entity->id)
        contact.t = nextafter(contact.t, INFINITY);
    if (mesh ? !intersect_mesh(local, mesh, &contact)
             : !intersect_shape(local, entity_get(entity, FIELD_SHAPE).integer, &contact))
        return;
    const Vec3 normal = {vec3_dot(inverse.axes[0], contact.normal), vec3_dot(inverse.axes[1], contact.normal),
                         vec3_dot(inverse.axes[2], contact.normal)};
    search->nearest = (Contact){contact.t, normal};
    search->entity = entity;
}

static void note_change(const World *world, Colliders *colliders, const Entity *entity) {
    bool *is_loose = &colliders->is_loose.items[entity->index];
    if (*is_loose || box_tree_nudge(&colliders->tree, entity->index, collider_bounds(world, entity)))
        return;
    box_tree_remove(&colliders->tree, entity->index);
    if ((*is_loose = entity_has(entity, COMPONENT_COLLIDER)))
        colliders->loose.items[colliders->loose.count++] = entity->index;
}

static void file(const World *world, Colliders *colliders, uint32_t index) {
    const Bounds box = collider_bounds(world, world_slot(world, index));
    colliders->is_loose.items[index] = false;
    if (box.low.x <= box.high.x)
        box_tree_insert(&colliders->tree, index, box);
}

static bool catch_up(const World *world, Colliders *colliders) {
    const size_t slots = world->pages.count * PAGE_ENTITIES;
    if (!array_resize(&colliders->is_loose, slots) || !array_reserve(&colliders->loose, slots) ||
        !box_tree_reserve(&colliders->tree, slots))
        return false;
    const Changes changes = watcher_take(colliders->watcher);
    for (size_t i = 0; i < changes.removed_count; i++)
        box_tree_remove(&colliders->tree, changes.removed[i].index);
    for (size_t i = 0; i < changes.changed_count; i++)
        note_change(world, colliders, changes.changed[i].entity);
    for (size_t quota = FILED_FREELY + colliders->loose.count / TESTS_PER_FILING;
         quota && colliders->loose.count; quota--)
        file(world, colliders, array_pop(&colliders->loose));
    return true;
}

void colliders_destroy(Colliders *colliders) {
    if (!colliders)
        return;
    watcher_destroy(colliders->watcher);
    box_tree_free(&colliders->tree);
    array_free(&colliders->is_loose);
    array_free(&colliders->loose);
    free(colliders);
}

// Null when memory runs out.
static const Colliders *current_colliders(World *world) {
    if (!world->colliders && (world->colliders = calloc(1, sizeof *world->colliders)))
        world->colliders->watcher = watcher_create(world, WATCH_EFFECTS, NULL);
    return world->colliders && world->colliders->watcher && catch_up(world, world->colliders)
               ? world->colliders
               : NULL;
}

RayHit world_raycast(World *world, const RayQuery *query) {
    Search search = {
        world, query->ignored, {query->origin, vec3_normalize(query->direction)}, {query->max_distance}};
    if (!(vec3_length(search.ray.direction) > 0))
        return (RayHit){0};
    const Colliders *colliders = current_colliders(world);
    if (colliders) {
        box_tree_search(&colliders->tree, &search.ray, &search.nearest.t, test_collider, &search);
        array_each (index, &colliders->loose)
            test_collider(&search, *index);
    } else {
        world_each (entity, world, COMPONENT_COLLIDER)
            test_collider(&search, entity->index);
    }
    if (!search.entity)
        return (RayHit){0};
    return (RayHit){search.entity,
                    vec3_add(query->origin, vec3_scale(search.ray.direction, search.nearest.t)),
                    vec3_normalize(search.nearest.normal), search.nearest.t};
}
