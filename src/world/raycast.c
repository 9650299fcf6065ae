// Colliders lie in a tree of boxes, split at the median of their Morton codes (Lauterbach et al., "Fast BVH
// construction on GPUs", 2009). One that moves stretches its branch, and a new one waits on a list. The tree
// is built again once rays have spent as long on it as a build takes, so a few rays never pay for one.
#include "world/raycast.h"

#include "world/intersect.h"
#include "world/storage.h"

enum { BUILD_COST = 48 }; // box tests that take as long as building takes for one collider
enum { LOOSE_COST = 8 };  // and as testing one collider that is not in the tree

typedef struct Leaf {
    uint64_t code;
    Entity *entity; // null once it is gone
} Leaf;

// With n places for leaves, node 1 is the root, node i has children 2i and 2i + 1, and leaf j is node n + j.
struct ColliderTree {
    Watcher *watcher;
    Array(Leaf) leaves;     // `built` of them in the tree, then the loose ones
    Array(uint32_t) places; // by entity index: its place in `leaves` plus one, or zero
    Array(Bounds) boxes;
    size_t built;
    size_t work; // spent by rays since the tree was last at its best
    bool worn;
};

typedef struct Search {
    const World *world;
    const Entity *ignored;
    Ray ray;
    Contact nearest;
    Entity *entity;
    size_t work;
} Search;

static const Mesh *collision_mesh(const World *world, const Entity *entity) {
    if (entity_has(entity, COMPONENT_PART) && !*(bool *)entity_row(entity, COMPONENT_COLLIDER))
        return NULL;
    const AssetId id = entity_get(entity, FIELD_MESH).asset;
    return id ? store_mesh(world->store, id, NULL) : NULL;
}

// False for a collider that has no shape.
static bool find_solid(const World *world, const Entity *entity, const Mesh **mesh, Affine *map) {
    *mesh = collision_mesh(world, entity);
    if (!*mesh && !entity_has(entity, COMPONENT_PART))
        return false;
    *map = *mesh ? entity_transform(entity) : entity_solid_transform(entity);
    return true;
}

static Bounds collider_bounds(const World *world, const Entity *entity) {
    const Mesh *mesh;
    Affine map;
    if (!entity || !find_solid(world, entity, &mesh, &map))
        return BOUNDS_EMPTY;
    const Bounds bounds = bounds_of_box(&map, mesh ? mesh->bounds : UNIT_BOX);
    const double slack = 1e-12 * (vec3_length(bounds.low) + vec3_length(bounds.high)); // for rounding
    const Vec3 margin = {slack, slack, slack};
    return isfinite(slack) ? (Bounds){vec3_sub(bounds.low, margin), vec3_add(bounds.high, margin)}
                           : BOUNDS_EMPTY;
}

static void test_collider(Search *search, Entity *entity) {
    const Mesh *mesh;
    Affine map, inverse;
    search->work += LOOSE_COST;
    if (!entity || !find_solid(search->world, entity, &mesh, &map) || !affine_invert(&map, &inverse) ||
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

static void search_node(Search *search, const ColliderTree *tree, size_t node) {
    const Bounds *boxes = tree->boxes.items;
    const size_t first_leaf = tree->boxes.count / 2;
    search->work++;
    if (!ray_touches_box(&search->ray, &boxes[node], search->nearest.t))
        return;
    if (node >= first_leaf) {
        test_collider(search, tree->leaves.items[node - first_leaf].entity);
        return;
    }
    const bool right_first =
        vec3_dot(vec3_sub(boxes[2 * node + 1].low, boxes[2 * node].low), search->ray.direction) < 0;
    search_node(search, tree, 2 * node + right_first);
    search_node(search, tree, 2 * node + !right_first);
}

static uint64_t morton_code(Vec3 point, Vec3 low, double size) {
    const Vec3 cell = vec3_scale(vec3_sub(point, low), ((1 << 21) - 1) / size);
    const uint64_t x = cell.x, y = cell.y, z = cell.z;
    uint64_t code = 0;
    for (int bit = 0; bit < 21; bit++)
        code |= ((x >> bit & 1) | (y >> bit & 1) << 1 | (z >> bit & 1) << 2) << 3 * bit;
    return code;
}

static int compare_leaves(const void *a, const void *b) {
    const uint64_t first = ((const Leaf *)a)->code, second = ((const Leaf *)b)->code;
    return (first > second) - (first < second);
}

static void sort_leaves(const World *world, ColliderTree *tree) {
    Bounds *boxes = tree->boxes.items, all = BOUNDS_EMPTY;
    for (size_t i = 0; i < tree->leaves.count; i++)
        all = bounds_join(all, boxes[i] = collider_bounds(world, tree->leaves.items[i].entity));
    const double size = vec3_length(vec3_sub(all.high, all.low));
    for (size_t i = 0; i < tree->leaves.count; i++) {
        const bool placed = boxes[i].low.x <= boxes[i].high.x && size > 0 && isfinite(size);
        tree->leaves.items[i].code =
            placed ? morton_code(vec3_lerp(boxes[i].low, boxes[i].high, 0.5), all.low, size) : 0;
    }
    if (tree->leaves.count)
        qsort(tree->leaves.items, tree->leaves.count, sizeof(Leaf), compare_leaves);
}

static bool build(const World *world, ColliderTree *tree) {
    size_t count = 0, places = 1;
    array_each (leaf, &tree->leaves)
        if (leaf->entity)
            tree->leaves.items[count++] = *leaf;
    tree->built = tree->leaves.count = count;
    while (places < count)
        places *= 2;
    if (!array_resize(&tree->boxes, 2 * places))
        return false;
    sort_leaves(world, tree);
    Bounds *boxes = tree->boxes.items;
    for (size_t i = 0; i < places; i++) {
        const Entity *entity = i < count ? tree->leaves.items[i].entity : NULL;
        boxes[places + i] = collider_bounds(world, entity);
        if (entity)
            tree->places.items[entity->index] = i + 1;
    }
    for (size_t node = places - 1; node > 0; node--)
        boxes[node] = bounds_join(boxes[2 * node], boxes[2 * node + 1]);
    tree->work = 0;
    tree->worn = false;
    return true;
}

static bool contains(const Bounds *outer, const Bounds *inner) {
    return outer->low.x <= inner->low.x && outer->low.y <= inner->low.y && outer->low.z <= inner->low.z &&
           outer->high.x >= inner->high.x && outer->high.y >= inner->high.y && outer->high.z >= inner->high.z;
}

static void stretch(const World *world, ColliderTree *tree, size_t leaf) {
    Bounds *boxes = tree->boxes.items;
    size_t node = tree->boxes.count / 2 + leaf;
    const Bounds box = boxes[node] = collider_bounds(world, tree->leaves.items[leaf].entity);
    for (node /= 2; node > 0 && !contains(&boxes[node], &box); node /= 2)
        boxes[node] = bounds_join(boxes[node], box);
}

static void drop(ColliderTree *tree, uint32_t index) {
    uint32_t *place = &tree->places.items[index];
    if (*place)
        tree->leaves.items[*place - 1].entity = NULL;
    tree->worn |= *place != 0;
    *place = 0;
}

static bool catch_up(const World *world, ColliderTree *tree) {
    if (!array_resize(&tree->places, world->pages.count * PAGE_ENTITIES))
        return false;
    const Changes changes = watcher_take(tree->watcher);
    for (size_t i = 0; i < changes.removed_count; i++)
        drop(tree, changes.removed[i].index);
    for (size_t i = 0; i < changes.changed_count; i++) {
        Entity *entity = changes.changed[i].entity;
        uint32_t *place = &tree->places.items[entity->index];
        if (!entity_has(entity, COMPONENT_COLLIDER)) {
            drop(tree, entity->index);
            continue;
        }
        tree->worn = true;
        if (!*place && !array_push(&tree->leaves, (Leaf){.entity = entity}))
            return false;
        if (!*place)
            *place = tree->leaves.count;
        else if (*place <= tree->built)
            stretch(world, tree, *place - 1);
    }
    const size_t colliders = world->counts[COMPONENT_COLLIDER];
    const bool due = tree->work > BUILD_COST * colliders || tree->leaves.count > 2 * colliders;
    return !tree->worn || !due || build(world, tree);
}

void collider_tree_destroy(ColliderTree *tree) {
    if (!tree)
        return;
    watcher_destroy(tree->watcher);
    array_free(&tree->leaves);
    array_free(&tree->places);
    array_free(&tree->boxes);
    free(tree);
}

// Null when memory runs out.
static ColliderTree *current_tree(World *world) {
    if (!world->colliders && (world->colliders = calloc(1, sizeof *world->colliders)))
        world->colliders->watcher = watcher_create(world, WATCH_EFFECTS, NULL);
    if (world->colliders && (!world->colliders->watcher || !catch_up(world, world->colliders))) {
        collider_tree_destroy(world->colliders);
        world->colliders = NULL;
    }
    return world->colliders;
}

RayHit world_raycast(World *world, const RayQuery *query) {
    Search search = {
        world, query->ignored, {query->origin, vec3_normalize(query->direction)}, {query->max_distance}};
    if (!(vec3_length(search.ray.direction) > 0))
        return (RayHit){0};
    ColliderTree *tree = current_tree(world);
    if (tree) {
        if (tree->built)
            search_node(&search, tree, 1);
        for (size_t i = tree->built; i < tree->leaves.count; i++)
            test_collider(&search, tree->leaves.items[i].entity);
        tree->work += tree->worn ? search.work : 0;
    } else {
        world_each (entity, world, COMPONENT_COLLIDER)
            test_collider(&search, entity);
    }
    if (!search.entity)
        return (RayHit){0};
    return (RayHit){search.entity,
                    vec3_add(query->origin, vec3_scale(search.ray.direction, search.nearest.t)),
                    vec3_normalize(search.nearest.normal), search.nearest.t};
}
