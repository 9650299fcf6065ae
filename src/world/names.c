// Finds entities by name. The bearers of each name lie in a treap (Seidel and Aragon, "Randomized search
// trees", 1996), in the order that a search would meet them. Whatever changes leaves its treap and waits in a
// queue. A search that finds many waiting scans the world instead, and files about as many as it had time to
// scan, so no one call is slow and a world that is never searched pays nothing.
#include "world/storage.h"

enum {
    SHORT_SCAN = 16,      // descendants, which is quicker than any index
    FILED_FREELY = 32,    // by any search
    SCANS_PER_FILING = 8, // entities that take about as long to scan as one takes to file
};

// Links are an entity's index plus one, and zero is none.
typedef struct Node {
    uint64_t name; // its hash, or zero while it is in no treap
    uint32_t parent, children[2];
    bool waits;
} Node;

struct NameIndex {
    NameOrder order;
    Map roots; // by the hash of a name
    Array(Node) nodes;
    Array(uint32_t) waiting; // indices, with room for them all
};

static Node *node_at(const NameIndex *index, uint32_t link) {
    return &index->nodes.items[link - 1];
}

static uint64_t hash_of(const char *name) {
    return hash_bytes(name, strlen(name), 0);
}

static bool is_named(const Entity *entity, const char *name) {
    return strcmp(blob_text(entity->base.name), name) == 0;
}

// ---- The orders ----

static uint32_t depth_of(const Entity *entity) {
    uint32_t depth = 0;
    while ((entity = entity->parent))
        depth++;
    return depth;
}

// In a walk of the whole world that takes each entity before its children.
static bool is_walked_before(const Entity *a, const Entity *b) {
    const uint32_t depth_a = depth_of(a), depth_b = depth_of(b);
    for (uint32_t depth = depth_a; depth > depth_b; depth--)
        a = a->parent;
    for (uint32_t depth = depth_b; depth > depth_a; depth--)
        b = b->parent;
    if (a == b)
        return depth_a < depth_b;
    while (a->parent != b->parent)
        a = a->parent, b = b->parent;
    return a->parent ? a->linked < b->linked : a->id < b->id;
}

static bool goes_before(NameOrder order, const Entity *a, const Entity *b) {
    if (order == NAMES_BY_AGE)
        return a->id < b->id;
    return a->parent == b->parent ? a->linked < b->linked : is_walked_before(a->parent, b->parent);
}

// ---- The treaps ----

static uint64_t priority_of(uint32_t link) {
    return hash_bytes(&link, sizeof link, 0);
}

// Puts `heir`, which may be none, where `old` hangs.
static void replace(NameIndex *index, uint32_t old, uint32_t heir) {
    const Node *node = node_at(index, old);
    if (heir)
        node_at(index, heir)->parent = node->parent;
    if (node->parent) {
        uint32_t *siblings = node_at(index, node->parent)->children;
        siblings[siblings[1] == old] = heir;
    } else if (heir) {
        map_find(&index->roots, node->name)->value = heir;
    } else {
        map_remove(&index->roots, node->name);
    }
}

static void rotate_up(NameIndex *index, uint32_t link) {
    Node *node = node_at(index, link);
    const uint32_t above = node->parent;
    Node *parent = node_at(index, above);
    const bool side = parent->children[1] == link;
    replace(index, above, link);
    if ((parent->children[side] = node->children[!side]))
        node_at(index, parent->children[side])->parent = above;
    node->children[!side] = above;
    parent->parent = link;
}

// It compares no entities, so it may follow the change that calls for it.
static void unfile(NameIndex *index, uint32_t link) {
    Node *node = node_at(index, link);
    while (node->children[0] && node->children[1])
        rotate_up(index, node->children[priority_of(node->children[1]) > priority_of(node->children[0])]);
    replace(index, link, node->children[0] | node->children[1]);
    *node = (Node){0};
}

static bool file(const World *world, NameIndex *index, const Entity *entity) {
    const uint32_t link = entity->index + 1;
    MapEntry *root = map_insert(&index->roots, hash_of(blob_text(entity->base.name)));
    if (!root)
        return false;
    Node *node = node_at(index, link);
    node->name = root->key;
    bool side = false;
    for (uint32_t at = root->value; at; at = node_at(index, at)->children[side]) {
        side = goes_before(index->order, world_slot(world, at - 1), entity);
        node->parent = at;
    }
    if (node->parent)
        node_at(index, node->parent)->children[side] = link;
    else
        root->value = link;
    while (node->parent && priority_of(link) > priority_of(node->parent))
        rotate_up(index, link);
    return true;
}

// The first bearer of the name's hash, leaving out those whose parents a walk takes before `root`, if there
// is one.
static Entity *first_filed(const World *world, const NameIndex *index, const char *name, const Entity *root) {
    const MapEntry *top = map_find(&index->roots, hash_of(name));
    Entity *first = NULL;
    for (uint32_t at = top ? top->value : 0; at;) {
        Entity *entity = world_slot(world, at - 1);
        const bool too_early = root && is_walked_before(entity->parent, root);
        first = too_early ? first : entity;
        at = node_at(index, at)->children[too_early];
    }
    return first;
}

// ---- Keeping up ----

static void make_wait(NameIndex *index, uint32_t slot) {
    if (!index || slot >= index->nodes.count || index->nodes.items[slot].waits)
        return;
    if (index->nodes.items[slot].name)
        unfile(index, slot + 1);
    index->nodes.items[slot].waits = true;
    index->waiting.items[index->waiting.count++] = slot;
}

void names_changed(World *world, const Entity *entity) {
    for (NameOrder order = 0; order < NAME_ORDERS; order++)
        make_wait(world->names[order], entity->index);
}

void names_moved(World *world, const Entity *root) {
    NameIndex *index = world->names[NAMES_BY_PLACE];
    for (const Entity *entity = root; index && entity; entity = entity_next_within(root, entity))
        make_wait(index, entity->index);
}

// Null when memory runs out.
static NameIndex *grown_index(World *world, NameOrder order) {
    if (!world->names[order] && (world->names[order] = calloc(1, sizeof(NameIndex))))
        world->names[order]->order = order;
    NameIndex *index = world->names[order];
    const size_t known = index ? index->nodes.count : 0, slots = world->pages.count * PAGE_ENTITIES;
    if (!index || !array_reserve(&index->waiting, slots) || !array_resize(&index->nodes, slots))
        return NULL;
    for (size_t slot = known; slot < slots; slot++)
        make_wait(index, slot);
    return index;
}

// Files up to `quota` entities. Null if that leaves some waiting.
static const NameIndex *catch_up(World *world, NameOrder order, size_t quota) {
    NameIndex *index = grown_index(world, order);
    for (; index && index->waiting.count; index->waiting.count--) {
        const Entity *entity = world_slot(world, index->waiting.items[index->waiting.count - 1]);
        const bool belongs = entity->id && (order == NAMES_BY_AGE || entity->parent);
        if (belongs && (quota-- == 0 || !file(world, index, entity)))
            return NULL;
        index->nodes.items[entity->index].waits = false;
    }
    return index;
}

void names_free(World *world) {
    for (NameOrder order = 0; order < NAME_ORDERS; order++) {
        NameIndex *index = world->names[order];
        if (!index)
            continue;
        map_free(&index->roots);
        array_free(&index->nodes);
        array_free(&index->waiting);
        free(index);
    }
}

// ---- Searching. A scan also serves when another name has the same hash. ----

Entity *world_find_named(World *world, const char *name) {
    const NameIndex *index = catch_up(world, NAMES_BY_AGE, FILED_FREELY);
    Entity *oldest = index ? first_filed(world, index, name, NULL) : NULL;
    if (index && (!oldest || is_named(oldest, name)))
        return oldest;
    oldest = NULL;
    world_each (entity, world, COMPONENT_BASE)
        if ((!oldest || entity->id < oldest->id) && is_named(entity, name))
            oldest = entity;
    catch_up(world, NAMES_BY_AGE, world->counts[COMPONENT_BASE] / SCANS_PER_FILING);
    return oldest;
}

// It gives up, and is null, once `scanned` reaches `limit`.
static Entity *scan_below(const Entity *root, const char *name, size_t *scanned, size_t limit) {
    for (const Entity *parent = root; parent; parent = entity_next_within(root, parent))
        for (Entity *child = parent->first_child; child; child = child->next_sibling) {
            if (is_named(child, name))
                return child;
            if (++*scanned == limit)
                return NULL;
        }
    return NULL;
}

Entity *entity_find_named(World *world, const Entity *root, const char *name) {
    size_t scanned = 0;
    Entity *found = scan_below(root, name, &scanned, SHORT_SCAN);
    if (scanned < SHORT_SCAN)
        return found;
    const NameIndex *index = catch_up(world, NAMES_BY_PLACE, FILED_FREELY);
    found = index ? first_filed(world, index, name, root) : NULL;
    if (index && (!found || is_named(found, name)))
        return found && entity_is_within(found->parent, root) ? found : NULL;
    found = scan_below(root, name, &scanned, SIZE_MAX);
    catch_up(world, NAMES_BY_PLACE, scanned / SCANS_PER_FILING);
    return found;
}
