// The world as a renderer needs it: inheritance applied, colours linear, no entities. Assets stay AssetIds.
#pragma once

#include "assets/bounds.h"
#include "world/world.h"

// All that decides a material. It has no padding, so its bytes can be a cache's key.
typedef struct MaterialKey {
    AssetId material;               // never zero
    AssetId maps[APPEARANCE_SLOTS]; // zero keeps the material's
    uint32_t on_mesh, clothing;     // 0 or 1; both 0 when `maps` is all zero
} MaterialKey;

typedef struct Appearance {
    MaterialKey key;
    float color[3];
    EntityId id;
} Appearance;

typedef struct Drawable {
    Affine transform; // with a part's Size
    gn_shape shape;
    AssetId mesh; // drawn in place of the shape, unless zero
    Appearance appearance;
    float opacity;
    bool casts_shadow;
    bool posed; // entity_pose has more to say
} Drawable;

// False if the entity draws nothing. A character with a stock body draws it whole, and its parts nothing.
bool entity_drawable(const World *world, const Entity *entity, Drawable *drawable);

// Its colour in sRGB, whether or not it has one of its own.
Vec3 entity_color(const Entity *entity);
// The map from the unit cube to the world, for an entity that has a Part.
Affine entity_solid_transform(const Entity *entity);

// The material with the key's maps laid over it.
bool material_from_key(Store *store, const MaterialKey *key, Material *material, Error *error);

typedef struct JointMatrix {
    float rows[3][4];
} JointMatrix;

// What gn_pose needs. Start from zero, reuse it between calls, and free it with pose_free.
typedef struct Pose {
    Array(JointMatrix) joints;
    Array(float) morph_weights;
    Array(Appearance) sections;
} Pose;

// Fills the arrays that a posed drawable has, as long as its mesh needs them, and empties the others.
bool entity_pose(const World *world, const Entity *entity, Pose *pose, Error *error);
void pose_free(Pose *pose);

typedef Array(gn_light) LightList;

// Replaces `lights` with all of the world's, in order of creation.
bool world_lights(const World *world, LightList *lights, Error *error);
gn_lighting world_lighting(const World *world);

// The box round all that is drawn, which takes a pass over the world. False if nothing is.
bool world_bounds(const World *world, Bounds *bounds);
