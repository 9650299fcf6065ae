// Boxes in a tree that takes insertions and removals one at a time, and never needs building again.
#pragma once

#include "world/intersect.h"

typedef struct BoxNode BoxNode;

// The zero value is an empty tree. Each box goes by a small number that the caller chooses.
typedef struct BoxTree {
    Array(BoxNode) nodes;
    uint32_t root, spare;
} BoxTree;

// Makes room for the numbers below `count`, so that nothing else can fail.
bool box_tree_reserve(BoxTree *tree, size_t count);
void box_tree_free(BoxTree *tree);

// The number must have no box yet, and the box must be finite.
void box_tree_insert(BoxTree *tree, uint32_t number, Bounds box);
// Changes a box where it hangs. False, with nothing done, if there is none or the new one belongs elsewhere.
bool box_tree_nudge(BoxTree *tree, uint32_t number, Bounds box);
// A number with no box is ignored.
void box_tree_remove(BoxTree *tree, uint32_t number);

// Calls `visit` for each box that the ray touches within `*limit`, which `visit` may lower. Nearer ones tend
// to come first.
void box_tree_search(const BoxTree *tree, const Ray *ray, const double *limit,
                     void (*visit)(void *context, uint32_t number), void *context);
