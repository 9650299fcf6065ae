// One order for the keys of any table: 1, 2, 3 and so on, other numbers, strings, booleans, entities, and the
// rest.
#pragma once

#include "script/state.h"

enum { LARGE_TABLE = 256 }; // keys

typedef enum Rank { RANK_INDEX, RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_ENTITY, RANK_OTHER } Rank;

typedef struct SortKey {
    long double number; // holds any integer, float or address exactly
    const char *text;
    size_t size;
    Rank rank;
    uint32_t position;
} SortKey;

// It lasts as long as the value.
SortKey key_at(lua_State *L, int index);
// For qsort, on SortKeys.
int compare_keys(const void *first, const void *second);

// Whether the table has a value under the key at this index. `table` counts from the bottom of the stack.
bool has_key(lua_State *L, int table, int key);
// Pushes a list of the first argument's keys in order, less those of the table at `except` unless that is
// zero.
void push_sorted_keys(lua_State *L, int except);

// What a slot remembers about the first argument, or nil. The first returns its type, and the second pops it.
int push_note(lua_State *L, Slot slot);
void set_note(lua_State *L, Slot slot);
// Call it whenever the first argument's keys have been counted. It keeps scans fast once most have gone.
void shrink_if_sparse(lua_State *L, lua_Integer count);
