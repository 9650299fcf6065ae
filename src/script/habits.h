// What to write here in place of Roblox's names and Luau's syntax. docs/from-roblox.md has the same in full.
#pragma once

#include "base/common.h"

// Each is null if there is nothing to say.

// For a name that `owner` lacks, where `owner` and `noun` are those of fail_unknown.
const char *advice_for_name(const char *owner, const char *noun, const char *name);
// For one of Lua's own errors, such as indexing a global that is nil.
const char *advice_for_error(const char *message);
// For a syntax error in this text.
const char *advice_for_syntax(const char *message, const char *text, size_t size);
