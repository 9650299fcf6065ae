// A radix tree over Morton codes (Karras, "Maximizing parallelism in the construction of BVHs, octrees, and
// k-d trees", 2012). Its shape follows from its keys alone, so no order of changes can unbalance it. A key
// starts with the box's rough size, so that a baseplate does not swell the boxes round what stands on it.
#include "world/box_tree.h"

enum { WORD_BITS = 32, OCTAVES_PER_SIZE = 3, LEAST_OCTAVE = 64, STRAY_LENGTHS = 8 };
enum { LEAST_CELLS = 4 }; // along the least box of a size

// Its bits count from the top of `size`, then take the cell's three coordinates in turn, and end with
// `number`.
typedef struct Key {
    uint32_t size, cell[3], number;
} Key;

// Number n has node 2n + 1 for its leaf, and gives node 2n + 2 to be used as any inner node. Node 0 is none.
struct BoxNode {
    Bounds box;
    uint32_t parent; // or the next spare node
    union {
        Key key; // a leaf's
        struct {
            uint32_t children[2];
            uint32_t bit; // the first in which their keys differ
        };
    };
};

static bool is_leaf(uint32_t node) {
    return node % 2;
}

static double longest_side(Bounds box) {
    const Vec3 size = vec3_sub(box.high, box.low);
    return MAX(MAX(size.x, size.y), size.z);
}

static double cells_per_stud(uint32_t size) {
    return ldexp(LEAST_CELLS, LEAST_OCTAVE - (int)size * OCTAVES_PER_SIZE);
}

// Coordinates wrap, which costs only speed.
static void find_cell(Bounds box, double scale, uint32_t cell[3]) {
    double centre[3];
    vec3_to_doubles(vec3_scale(vec3_lerp(box.low, box.high, 0.5), scale), centre);
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (uint32_t)(int64_t)CLAMP(centre[axis], -0x1p62, 0x1p62) ^ 0x80000000u;
}

static Key key_of(Bounds box, uint32_t number) {
    Key key = {(MAX(ilogb(longest_side(box)), -LEAST_OCTAVE) + LEAST_OCTAVE) / OCTAVES_PER_SIZE,
               .number = number};
    find_cell(box, cells_per_stud(key.size), key.cell);
    return key;
}

// The axis that a bit of a key belongs to, or -1.
static int axis_of(uint32_t bit) {
    return bit >= WORD_BITS && bit < 4 * WORD_BITS ? (int)(bit - WORD_BITS) % 3 : -1;
}

static bool bit_of(const Key *key, uint32_t bit) {
    const int axis = axis_of(bit);
    const uint32_t word = axis >= 0 ? key->cell[axis] : bit < WORD_BITS ? key->size : key->number;
    return word << (axis >= 0 ? (bit - WORD_BITS) / 3 : bit % WORD_BITS) >> (WORD_BITS - 1);
}

static uint32_t first_difference(const Key *a, const Key *b) {
    if (a->size != b->size)
        return __builtin_clz(a->size ^ b->size);
    uint32_t bit = 4 * WORD_BITS + __builtin_clz(a->number ^ b->number);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (a->cell[axis] != b->cell[axis])
            bit = MIN(bit, WORD_BITS + 3 * __builtin_clz(a->cell[axis] ^ b->cell[axis]) + axis);
    return bit;
}

static void add_spare(BoxTree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->spare;
    tree->spare = node;
}

bool box_tree_reserve(BoxTree *tree, size_t count) {
    const size_t known = tree->nodes.count / 2;
    if (count > known && !array_resize(&tree->nodes, 2 * count + 1))
        return false;
    for (size_t number = known; number < count; number++)
        add_spare(tree, 2 * number + 2);
    return true;
}

void box_tree_free(BoxTree *tree) {
    array_free(&tree->nodes);
}

// Hangs `heir` where `old` was, and refits the boxes above.
static void replace(BoxTree *tree, uint32_t old, uint32_t heir) {
    BoxNode *nodes = tree->nodes.items;
    uint32_t above = nodes[heir].parent = nodes[old].parent;
    *(above ? &nodes[above].children[nodes[above].children[1] == old] : &tree->root) = heir;
    for (; above; above = nodes[above].parent) {
        BoxNode *node = &nodes[above];
        const Bounds box = bounds_join(nodes[node->children[0]].box, nodes[node->children[1]].box);
        if (bounds_contain(&box, &node->box) && bounds_contain(&node->box, &box))
            break;
        node->box = box;
    }
}

void box_tree_insert(BoxTree *tree, uint32_t number, Bounds box) {
    BoxNode *nodes = tree->nodes.items;
    const uint32_t leaf = 2 * number + 1;
    const Key key = key_of(box, number);
    nodes[leaf] = (BoxNode){box, .key = key};
    uint32_t sibling = tree->root;
    if (!sibling) {
        tree->root = leaf;
        return;
    }
    while (!is_leaf(sibling))
        sibling = nodes[sibling].children[bit_of(&key, nodes[sibling].bit)];
    const uint32_t bit = first_difference(&key, &nodes[sibling].key);
    while (nodes[sibling].parent && nodes[nodes[sibling].parent].bit > bit)
        sibling = nodes[sibling].parent;

    const uint32_t fork = tree->spare;
    const bool side = bit_of(&key, bit);
    tree->spare = nodes[fork].parent;
    nodes[fork] = (BoxNode){bounds_join(box, nodes[sibling].box), .bit = bit};
    nodes[fork].children[side] = leaf, nodes[fork].children[!side] = sibling;
    replace(tree, sibling, fork);
    nodes[leaf].parent = nodes[sibling].parent = fork;
}

// A box may stray from its key by a few lengths, which bounds how far the boxes above it are stretched.
static bool suits_key(Bounds box, const Key *key) {
    const double scale = cells_per_stud(key->size), length = longest_side(box) * scale;
    uint32_t cell[3];
    find_cell(box, scale, cell);
    bool near = length >= LEAST_CELLS && length < LEAST_CELLS << OCTAVES_PER_SIZE;
    for (int axis = 0; axis < 3; axis++)
        near &= fabs((double)(int32_t)(cell[axis] - key->cell[axis])) <= STRAY_LENGTHS * length;
    return near;
}

bool box_tree_nudge(BoxTree *tree, uint32_t number, Bounds box) {
    BoxNode *nodes = tree->nodes.items, *leaf = &nodes[2 * number + 1];
    if ((!leaf->parent && tree->root != 2 * number + 1) || !(box.low.x <= box.high.x))
        return false;
    const bool covered = leaf->parent && bounds_contain(&nodes[leaf->parent].box, &box);
    if (!covered && !suits_key(box, &leaf->key))
        return false;
    leaf->box = box;
    for (uint32_t at = leaf->parent; at && !bounds_contain(&nodes[at].box, &box); at = nodes[at].parent)
        nodes[at].box = bounds_join(nodes[at].box, box);
    return true;
}

void box_tree_remove(BoxTree *tree, uint32_t number) {
    BoxNode *nodes = tree->nodes.items;
    const uint32_t leaf = 2 * number + 1, fork = nodes[leaf].parent;
    if (tree->root == leaf)
        tree->root = 0;
    if (!fork)
        return;
    replace(tree, fork, nodes[fork].children[nodes[fork].children[0] == leaf]);
    add_spare(tree, fork);
    nodes[leaf].parent = 0;
}

void box_tree_search(const BoxTree *tree, const Ray *ray, const double *limit,
                     void (*visit)(void *context, uint32_t number), void *context) {
    const bool falls[] = {ray->direction.x < 0, ray->direction.y < 0, ray->direction.z < 0};
    uint32_t stack[8 * sizeof(Key) + 1] = {tree->root}; // each level takes a bit of the key
    for (size_t count = tree->root != 0; count > 0;) {
        const uint32_t at = stack[--count];
        const BoxNode *node = &tree->nodes.items[at];
        if (!ray_touches_box(ray, &node->box, *limit))
            continue;
        if (is_leaf(at)) {
            visit(context, at / 2);
            continue;
        }
        const bool nearer = axis_of(node->bit) >= 0 && falls[axis_of(node->bit)];
        stack[count++] = node->children[!nearer];
        stack[count++] = node->children[nearer];
    }
}
