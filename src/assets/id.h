// How assets are named.
#pragma once

#include "base/common.h"

// The first 64 bits of a cryptographic hash of an asset's kind and bytes. Zero names nothing.
typedef uint64_t AssetId;

typedef enum AssetKind { ASSET_NONE, ASSET_IMAGE, ASSET_MESH, ASSET_MATERIAL, ASSET_MODEL } AssetKind;
