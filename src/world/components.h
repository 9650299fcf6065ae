// Every component, its fields and how they lie in memory. table.c describes each field.
// Colours are sRGB, lengths are studs, and an entity or asset of zero is none.
#pragma once

#include "assets/id.h"
#include "base/geometry.h"

typedef uint32_t EntityId;

// Text, or a list. Null is empty.
typedef struct Blob {
    size_t size; // bytes; a zero byte follows them
    char data[];
} Blob;

typedef struct Transform {
    Vec3 position;
    Quat rotation;
} Transform;

typedef enum Component {
    COMPONENT_BASE, // every entity has it
    COMPONENT_PART,
    COMPONENT_BRICK_COLOR,
    COMPONENT_MATERIAL,
    COMPONENT_TRANSPARENCY,
    COMPONENT_SHADOW_OFF,
    COMPONENT_MESH,
    COMPONENT_SURFACE_APPEARANCE,
    COMPONENT_COLLIDER,
    COMPONENT_LIGHT,
    COMPONENT_SPOT_CONE,
    COMPONENT_LIGHT_SHADOW_OFF,
    COMPONENT_CAMERA_LENS,
    COMPONENT_CAMERA_ORBIT,
    COMPONENT_CAMERA_FLY,
    COMPONENT_INPUT_STEER,
    COMPONENT_CHARACTER,
    COMPONENT_CHARACTER_APPEARANCE,
    COMPONENT_BODY_PART,
    COMPONENT_LIMB_ATTACHMENT,
    COMPONENT_RIG,
    COMPONENT_ANIMATOR,
    COMPONENT_MORPH,
    COMPONENT_SKIN,
    COMPONENT_BONE,
    COMPONENT_LABEL,
    COMPONENT_SCREEN, // this one and those below belong to the settings entity alone
    COMPONENT_SUN,
    COMPONENT_AMBIENT,
    COMPONENT_SKY,
    COMPONENT_STARS,
    COMPONENT_FLARE,
    COMPONENT_EXPOSURE,
    COMPONENT_SHADOWS,
    COMPONENT_COUNT
} Component;

// A component's fields are consecutive, and in the order of the components.
// clang-format off
typedef enum Field {
    FIELD_ID, FIELD_NAME, FIELD_PARENT, FIELD_POSITION, FIELD_ROTATION, FIELD_ORIENTATION, FIELD_SCALE,
    FIELD_SIZE, FIELD_SHAPE,
    FIELD_COLOR, FIELD_COLOR_CHOSEN,
    FIELD_MATERIAL,
    FIELD_TRANSPARENCY,
    FIELD_MESH,
    FIELD_ALBEDO, FIELD_NORMAL, FIELD_ROUGHNESS, FIELD_METALLIC, FIELD_OCCLUSION, FIELD_EMISSIVE, FIELD_UNDERLAY,
    FIELD_USE_MESH,
    FIELD_LIGHT_COLOR, FIELD_INTENSITY, FIELD_RANGE,
    FIELD_INNER_ANGLE, FIELD_OUTER_ANGLE,
    FIELD_FOV_Y, FIELD_NEAR_Z, FIELD_FAR_Z, FIELD_ORTHO_HEIGHT, FIELD_SHIFT_X, FIELD_SHIFT_Y, FIELD_PIXEL_ASPECT,
    FIELD_ASPECT_RATIO, FIELD_FITS_FOV, FIELD_FITS_NEAR, FIELD_FITS_FAR,
    FIELD_ORBIT_SUBJECT, FIELD_ORBIT_CENTER, FIELD_ORBIT_DISTANCE, FIELD_ORBIT_YAW, FIELD_ORBIT_PITCH,
    FIELD_ORBIT_SIDE_OFFSET, FIELD_ORBIT_SMOOTH_DISTANCE, FIELD_ORBIT_SMOOTH_SIDE_OFFSET, FIELD_ORBIT_FADE,
    FIELD_ORBIT_FRAMES_CENTER, FIELD_ORBIT_FRAMES_DISTANCE,
    FIELD_FLY_YAW, FIELD_FLY_PITCH, FIELD_FLY_ZOOM, FIELD_FLY_SPEED,
    FIELD_SENSITIVITY,
    FIELD_FACE, FIELD_SHIRT, FIELD_PANTS,
    FIELD_BODY_PART,
    FIELD_JOINT, FIELD_PIVOT, FIELD_MOTOR,
    FIELD_RIG, FIELD_RIG_NODES,
    FIELD_CLIP, FIELD_TIME, FIELD_SPEED, FIELD_LOOPED, FIELD_PLAYING,
    FIELD_WEIGHTS,
    FIELD_SKIN_ROOT, FIELD_SKIN_INDEX,
    FIELD_BONE_ROOT,
    FIELD_TEXT, FIELD_TEXT_SIZE, FIELD_TEXT_COLOR, FIELD_ANCHOR, FIELD_X, FIELD_Y, FIELD_WIDTH, FIELD_HEIGHT,
    FIELD_BACKGROUND, FIELD_BACKGROUND_OPACITY, FIELD_VISIBLE,
    FIELD_VIEW_SOURCE,
    FIELD_SUN_AZIMUTH, FIELD_SUN_ELEVATION, FIELD_SUN_TINT, FIELD_SUN_INTENSITY,
    FIELD_AMBIENT_TINT, FIELD_AMBIENT_INTENSITY, FIELD_AMBIENT_SOURCE,
    FIELD_SKY_MODE, FIELD_SKY_COLOR, FIELD_SKY_CONTRIBUTION,
    FIELD_STARS_LUMINANCE,
    FIELD_FLARE_INTENSITY, FIELD_FLARE_SCALE, FIELD_FLARE_TINT, FIELD_FLARE_GHOST,
    FIELD_MIN_EV, FIELD_MAX_EV,
    FIELD_SHADOWS_MODE, FIELD_SHADOWS_FILL, FIELD_SHADOWS_DISTANCE, FIELD_MAX_POINT_LIGHTS, FIELD_MAX_SPOT_LIGHTS,
    FIELD_COUNT
} Field;
// clang-format on

// A component with one field is stored as that field alone, and most tags as nothing.

typedef struct Base {
    EntityId id, parent;
    Blob *name;
    Vec3 position;
    Quat rotation;
    Vec3 scale;
} Base;

typedef struct Part {
    Vec3 size;
    int32_t shape; // a gn_shape
} Part;

typedef struct BrickColor {
    Vec3 color;
    bool chosen; // by a script, so that a mesh does not whiten it
} BrickColor;

enum { APPEARANCE_SLOTS = 7 };

typedef struct SurfaceAppearance {
    AssetId maps[APPEARANCE_SLOTS]; // by gn_map_slot
} SurfaceAppearance;

typedef struct Light {
    Vec3 color;
    double intensity, range;
} Light;

typedef struct SpotCone {
    double inner_angle, outer_angle;
} SpotCone;

typedef struct CameraLens {
    double fov_y, near_z, far_z;
    double ortho_height, shift_x, shift_y, pixel_aspect, aspect_ratio;
    bool fits_fov, fits_near, fits_far; // no script has chosen it, so it may be fitted to the scene
} CameraLens;

typedef struct CameraOrbit {
    EntityId subject;
    Vec3 center;
    double distance, yaw, pitch, side_offset;
    double smooth_distance, smooth_side_offset, fade;
    bool frames_center, frames_distance; // whether they follow the scene's bounds
} CameraOrbit;

typedef struct CameraFly {
    double yaw, pitch, zoom, speed;
} CameraFly;

typedef struct CharacterAppearance {
    AssetId face, shirt, pants;
} CharacterAppearance;

typedef enum BodyPart {
    BODY_TORSO,
    BODY_HEAD,
    BODY_LEFT_ARM,
    BODY_RIGHT_ARM,
    BODY_LEFT_LEG,
    BODY_RIGHT_LEG,
    BODY_PART_COUNT
} BodyPart;

// Worked out from the character's children.
typedef struct Character {
    struct Entity *parts[BODY_PART_COUNT];
    bool whole; // every part is the stock one, so that one skinned mesh draws them all
} Character;

typedef struct LimbAttachment {
    Transform joint, pivot;
    Quat motor;
} LimbAttachment;

typedef struct Rig {
    AssetId model;
    Blob *nodes; // the EntityId of each of the model's nodes, if it has clips or skins
} Rig;

typedef struct Animator {
    Blob *clip;
    double time, speed;
    bool looped, playing;
    bool shown; // whether the nodes show this clip at this time
} Animator;

typedef struct Skin {
    EntityId root; // has the Rig
    int32_t index; // among the model's skins
} Skin;

// Text on a panel. Its anchor point lies on the same point of the screen, moved right and down by x and y.
typedef struct Label {
    Blob *text;       // UTF-8, perhaps of several lines
    double text_size; // pixels, as are the lengths below
    Vec3 text_color;
    int32_t anchor; // % 3 is left, centre or right, and / 3 is top, middle or bottom
    double x, y;
    double width, height; // zero fits the text
    Vec3 background;
    double background_opacity;
    bool visible;
} Label;

typedef struct Sun {
    double azimuth, elevation;
    Vec3 tint;
    double intensity;
} Sun;

typedef struct Ambient {
    Vec3 tint;
    double intensity;
    int32_t source;
} Ambient;

typedef struct SkySettings {
    int32_t mode;
    Vec3 color;
    double contribution;
} SkySettings;

typedef struct FlareSettings {
    double intensity, scale;
    Vec3 tint;
    double ghost;
} FlareSettings;

typedef struct ExposureRange {
    double min_ev, max_ev;
} ExposureRange;

typedef struct ShadowSettings {
    int32_t mode;
    double fill, distance;
    int32_t max_point_lights, max_spot_lights;
} ShadowSettings;
