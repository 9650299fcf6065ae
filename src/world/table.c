#include "world/table.h"

#include <stddef.h>

// Doubles still resolve a millionth of a stud here, and products of such lengths still fit a float.
#define FAR 1e9
#define QUARTER_TURN (M_PI / 2)

// A row is: name, component, offset, kind of value, doc line, and any flags.
// clang-format off
#define BOOLEAN(doc, value) TYPE_BOOLEAN, doc, {.boolean = (value)}, 0, 1
#define INTEGER(doc, value, low, high) TYPE_INTEGER, doc, {.integer = (value)}, low, high
#define CHOICE(doc, names) TYPE_CHOICE, doc, {0}, 0, (int)COUNT_OF(names) - 2, .choices = (names)
#define NUMBER(doc, value, low, high) TYPE_NUMBER, doc, {.number = (value)}, low, high
#define VECTOR(doc, x, y, z, low, high) TYPE_VECTOR, doc, {.vector = {x, y, z}}, low, high
#define COLOR(doc, r, g, b) TYPE_COLOR, doc, {.vector = {r, g, b}}, 0, 1
#define ROTATION(doc) TYPE_ROTATION, doc, {.rotation = {0, 0, 0, 1}}, -1, 1
#define TRANSFORM(doc) TYPE_TRANSFORM, doc, {.transform = {.rotation = {0, 0, 0, 1}}}, -FAR, FAR
#define ASSET(doc, kind) TYPE_ASSET, doc, .asset_kind = (kind)
#define AT(component, Struct, member) COMPONENT_##component, offsetof(Struct, member)
#define ONLY(component) COMPONENT_##component, 0
#define SLOT(slot) AT(SURFACE_APPEARANCE, SurfaceAppearance, maps[GN_MAP_##slot])
#define LENS(member) AT(CAMERA_LENS, CameraLens, member)
#define ORBIT(member) AT(CAMERA_ORBIT, CameraOrbit, member)
#define WORKED_OUT .flags = FIELD_READ_ONLY | FIELD_LOCAL

static const char *const shapes[] = {"Block", "Sphere", "Cylinder", "Wedge", "CornerWedge", NULL};
static const char *const body_parts[] = {"Torso", "Head", "LeftArm", "RightArm", "LeftLeg", "RightLeg", NULL};
static const char *const anchors[] = {"TopLeft", "Top", "TopRight", "Left", "Center", "Right",
                                      "BottomLeft", "Bottom", "BottomRight", NULL};

const FieldInfo field_table[FIELD_COUNT] = {
    [FIELD_ID] = {"Id", AT(BASE, Base, id),
        INTEGER("Stays the same for the entity's life, on the server and on every client.", 0, 1, UINT32_MAX),
        WORKED_OUT},
    [FIELD_NAME] = {"Name", AT(BASE, Base, name), TYPE_TEXT, "Any text. It need not be unique."},
    [FIELD_PARENT] = {"Parent", AT(BASE, Base, parent),
        TYPE_ENTITY, "The entity that this one moves with, and is destroyed with."},
    [FIELD_POSITION] = {"Position", AT(BASE, Base, position),
        VECTOR("Studs from the parent's origin, along its axes.", 0, 0, 0, -FAR, FAR), FIELD_MOTION},
    [FIELD_ROTATION] = {"Rotation", AT(BASE, Base, rotation), ROTATION("Relative to the parent."), FIELD_MOTION},
    [FIELD_ORIENTATION] = {"Orientation", AT(BASE, Base, rotation),
        VECTOR("`Rotation` as degrees about X, Y and Z, composed as Ry·Rx·Rz.", 0, 0, 0, -FAR, FAR), FIELD_LOCAL},
    [FIELD_SCALE] = {"Scale", AT(BASE, Base, scale),
        VECTOR("Stretches the entity and its descendants. A negative value mirrors.", 1, 1, 1, -FAR, FAR)},

    [FIELD_SIZE] = {"Size", AT(PART, Part, size),
        VECTOR("Studs along each axis. Descendants do not inherit it.", 4, 1, 2, 1e-6, FAR)},
    [FIELD_SHAPE] = {"Shape", AT(PART, Part, shape),
        CHOICE("A cylinder's axis is Y. A wedge is full height at +Z. A corner wedge's apex is over +X, -Z.", shapes)},
    [FIELD_COLOR] = {"Color", AT(BRICK_COLOR, BrickColor, color),
        COLOR("Tints the material. A mesh is white until this is set.", 0.64, 0.64, 0.64)},
    [FIELD_COLOR_CHOSEN] = {"chosen", AT(BRICK_COLOR, BrickColor, chosen), BOOLEAN("", false), FIELD_HIDDEN},
    [FIELD_MATERIAL] = {"Material", ONLY(MATERIAL),
        ASSET("A built-in material, or one from `DefineMaterial`. With none it is Plastic.", ASSET_MATERIAL)},
    [FIELD_TRANSPARENCY] = {"Transparency", ONLY(TRANSPARENCY),
        NUMBER("0 is opaque and 1 is invisible. It also covers descendants.", 0, 0, 1)},
    [FIELD_MESH] = {"Mesh", ONLY(MESH),
        ASSET("Drawn at its own size times `Scale`. `Size` then shapes only the collider.", ASSET_MESH)},
    [FIELD_ALBEDO] = {"Albedo", SLOT(ALBEDO), ASSET("Colour and alpha.", ASSET_IMAGE)},
    [FIELD_NORMAL] = {"Normal", SLOT(NORMAL), ASSET("Tangent-space normals, green up.", ASSET_IMAGE)},
    [FIELD_ROUGHNESS] = {"Roughness", SLOT(ROUGHNESS), ASSET("Read from green.", ASSET_IMAGE)},
    [FIELD_METALLIC] = {"Metallic", SLOT(METALLIC), ASSET("Read from blue.", ASSET_IMAGE)},
    [FIELD_OCCLUSION] = {"Occlusion", SLOT(OCCLUSION), ASSET("Read from red.", ASSET_IMAGE)},
    [FIELD_EMISSIVE] = {"Emissive", SLOT(EMISSIVE), ASSET("Emitted light.", ASSET_IMAGE)},
    [FIELD_UNDERLAY] = {"Underlay", SLOT(UNDERLAY),
        ASSET("Shows where `Albedo` is clear. `Color` shows where both are.", ASSET_IMAGE)},
    [FIELD_USE_MESH] = {"UseMesh", ONLY(COLLIDER),
        BOOLEAN("Rays meet the mesh's triangles at rest, and not the part's shape.", false)},

    [FIELD_LIGHT_COLOR] = {"LightColor", AT(LIGHT, Light, color), COLOR("The light's colour.", 1, 1, 1)},
    [FIELD_INTENSITY] = {"Intensity", AT(LIGHT, Light, intensity),
        NUMBER("1 is as bright as the sun at one stud.", 75, 0, 1000)},
    [FIELD_RANGE] = {"Range", AT(LIGHT, Light, range),
        NUMBER("Studs at which the light has faded to nothing. Its cost follows this.", 100, 0, 1000)},
    [FIELD_INNER_ANGLE] = {"InnerAngle", AT(SPOT_CONE, SpotCone, inner_angle),
        NUMBER("Half-angle of full strength, in radians.", 0.35, 0, 1.57)},
    [FIELD_OUTER_ANGLE] = {"OuterAngle", AT(SPOT_CONE, SpotCone, outer_angle),
        NUMBER("Half-angle at which the light ends, in radians.", 0.5, 0, 1.57)},

    [FIELD_FOV_Y] = {"fovY", LENS(fov_y),
        NUMBER("Vertical field of view, in radians.", 70 * RADIANS_PER_DEGREE, 0.0001, 3.13)},
    [FIELD_NEAR_Z] = {"nearZ", LENS(near_z),
        NUMBER("Nothing nearer is drawn.", 0.1, 1e-6, FAR)},
    [FIELD_FAR_Z] = {"farZ", LENS(far_z),
        NUMBER("Nothing farther is drawn. The default camera has no far plane until this is set.", 5000, 1e-5, FAR)},
    [FIELD_FITS_FOV] = {"fitsFov", LENS(fits_fov), BOOLEAN("", false), FIELD_HIDDEN},
    [FIELD_FITS_NEAR] = {"fitsNear", LENS(fits_near), BOOLEAN("", false), FIELD_HIDDEN},
    [FIELD_FITS_FAR] = {"fitsFar", LENS(fits_far), BOOLEAN("", false), FIELD_HIDDEN},
    [FIELD_ORBIT_SUBJECT] = {"subject", ORBIT(subject),
        TYPE_ENTITY, "What the camera follows. On a character it looks at the head."},
    [FIELD_ORBIT_CENTER] = {"center", ORBIT(center),
        VECTOR("The point looked at: an offset from the subject, if there is one.", 0, 0, 0, -FAR, FAR)},
    [FIELD_ORBIT_DISTANCE] = {"distance", ORBIT(distance), NUMBER("Studs from that point.", 12, 0, FAR)},
    [FIELD_ORBIT_YAW] = {"yaw", ORBIT(yaw),
        NUMBER("Radians about Y. At 0 the camera looks along -Z.", QUARTER_TURN / 2, -FAR, FAR)},
    [FIELD_ORBIT_PITCH] = {"pitch", ORBIT(pitch),
        NUMBER("Radians. Below 0 the camera looks down.", -0.45, -QUARTER_TURN, QUARTER_TURN)},
    [FIELD_ORBIT_SIDE_OFFSET] = {"sideOffset", ORBIT(side_offset),
        NUMBER("Studs to the right, for a view over the shoulder.", 0, -FAR, FAR)},
    [FIELD_ORBIT_SMOOTH_DISTANCE] = {"smoothDistance", ORBIT(smooth_distance),
        NUMBER("The distance in use, after easing and colliders.", 12, 0, FAR), WORKED_OUT},
    [FIELD_ORBIT_SMOOTH_SIDE_OFFSET] = {"smoothSideOffset", ORBIT(smooth_side_offset),
        NUMBER("The side offset in use.", 0, -FAR, FAR), WORKED_OUT},
    [FIELD_ORBIT_FADE] = {"fade", ORBIT(fade),
        NUMBER("How transparent the subject is drawn, as the camera comes close.", 0, 0, 1), WORKED_OUT},
    [FIELD_ORBIT_FRAMES_CENTER] = {"framesCenter", ORBIT(frames_center), BOOLEAN("", false), FIELD_HIDDEN},
    [FIELD_ORBIT_FRAMES_DISTANCE] = {"framesDistance", ORBIT(frames_distance), BOOLEAN("", false), FIELD_HIDDEN},
    [FIELD_FLY_YAW] = {"yaw", AT(CAMERA_FLY, CameraFly, yaw),
        NUMBER("Radians about Y. At 0 the camera looks along -Z.", 0, -FAR, FAR)},
    [FIELD_FLY_PITCH] = {"pitch", AT(CAMERA_FLY, CameraFly, pitch),
        NUMBER("Radians. Below 0 the camera looks down.", 0, -QUARTER_TURN, QUARTER_TURN)},
    [FIELD_FLY_ZOOM] = {"zoom", AT(CAMERA_FLY, CameraFly, zoom), NUMBER("Magnifies the lens.", 1, 0.25, 100)},
    [FIELD_FLY_SPEED] = {"flySpeed", AT(CAMERA_FLY, CameraFly, speed),
        NUMBER("Studs a second. Shift makes it four times as fast.", 32, 0, FAR)},
    [FIELD_SENSITIVITY] = {"sensitivity", ONLY(INPUT_STEER),
        NUMBER("Thousandths of a radian for each pixel dragged.", 1, 0, 100)},

    [FIELD_FACE] = {"Face", AT(CHARACTER_APPEARANCE, CharacterAppearance, face),
        ASSET("Becomes the head's `Albedo`.", ASSET_IMAGE)},
    [FIELD_SHIRT] = {"Shirt", AT(CHARACTER_APPEARANCE, CharacterAppearance, shirt),
        ASSET("Becomes the `Albedo` of the torso and arms.", ASSET_IMAGE)},
    [FIELD_PANTS] = {"Pants", AT(CHARACTER_APPEARANCE, CharacterAppearance, pants),
        ASSET("Becomes the legs' `Albedo` and the torso's `Underlay`.", ASSET_IMAGE)},
    [FIELD_BODY_PART] = {"BodyPart", ONLY(BODY_PART), CHOICE("Which part it is.", body_parts)},
    [FIELD_JOINT] = {"Joint", AT(LIMB_ATTACHMENT, LimbAttachment, joint),
        TRANSFORM("The socket, from the centre of the torso.")},
    [FIELD_PIVOT] = {"Pivot", AT(LIMB_ATTACHMENT, LimbAttachment, pivot),
        TRANSFORM("The same point, from the limb's origin.")},
    [FIELD_MOTOR] = {"Motor", AT(LIMB_ATTACHMENT, LimbAttachment, motor),
        ROTATION("Turns the limb in its socket."), FIELD_MOTION},
    [FIELD_RIG] = {"Rig", AT(RIG, Rig, model),
        ASSET("On a character, nodes that bear the body parts' names give its joints and meshes.", ASSET_MODEL)},
    [FIELD_RIG_NODES] = {"nodes", AT(RIG, Rig, nodes), TYPE_ENTITIES, "", .flags = FIELD_HIDDEN},
    [FIELD_CLIP] = {"Clip", AT(ANIMATOR, Animator, clip),
        TYPE_TEXT, "One of `:Clips()`. Empty plays the first, with all others that move other nodes."},
    [FIELD_TIME] = {"Time", AT(ANIMATOR, Animator, time), NUMBER("Seconds into the clip.", 0, -FAR, FAR)},
    [FIELD_SPEED] = {"Speed", AT(ANIMATOR, Animator, speed), NUMBER("Below 0 it plays backwards.", 1, -100, 100)},
    [FIELD_LOOPED] = {"Looped", AT(ANIMATOR, Animator, looped),
        BOOLEAN("Starts again at the end, where otherwise it stops.", true)},
    [FIELD_PLAYING] = {"Playing", AT(ANIMATOR, Animator, playing), BOOLEAN("Whether `Time` advances.", false)},
    [FIELD_WEIGHTS] = {"Weights", ONLY(MORPH), TYPE_NUMBERS, "One for each morph target of the mesh.",
        .low = -1e6, .high = 1e6},
    [FIELD_SKIN_ROOT] = {"root", AT(SKIN, Skin, root), TYPE_ENTITY, "", .flags = FIELD_HIDDEN},
    [FIELD_SKIN_INDEX] = {"index", AT(SKIN, Skin, index), INTEGER("", 0, 0, INT32_MAX), FIELD_HIDDEN},
    [FIELD_BONE_ROOT] = {"root", ONLY(BONE), TYPE_ENTITY, "", .flags = FIELD_HIDDEN},

    [FIELD_TEXT] = {"Text", AT(LABEL, Label, text), TYPE_TEXT, "May have several lines."},
    [FIELD_TEXT_SIZE] = {"TextSize", AT(LABEL, Label, text_size), NUMBER("Pixels high.", 18, 4, 256)},
    [FIELD_TEXT_COLOR] = {"TextColor", AT(LABEL, Label, text_color), COLOR("The text's colour.", 1, 1, 1)},
    [FIELD_ANCHOR] = {"Anchor", AT(LABEL, Label, anchor),
        CHOICE("This point of the label lies on the same point of the screen.", anchors)},
    [FIELD_X] = {"X", AT(LABEL, Label, x), NUMBER("Pixels to the right of there.", 0, -65536, 65536)},
    [FIELD_Y] = {"Y", AT(LABEL, Label, y), NUMBER("Pixels below there.", 0, -65536, 65536)},
    [FIELD_WIDTH] = {"Width", AT(LABEL, Label, width), NUMBER("Pixels. 0 fits the text.", 0, 0, 65536)},
    [FIELD_HEIGHT] = {"Height", AT(LABEL, Label, height), NUMBER("Pixels. 0 fits the text.", 0, 0, 65536)},
    [FIELD_BACKGROUND] = {"Background", AT(LABEL, Label, background), COLOR("The panel's colour.", 0, 0, 0)},
    [FIELD_BACKGROUND_OPACITY] = {"BackgroundOpacity", AT(LABEL, Label, background_opacity),
        NUMBER("0 leaves the text alone on the picture.", 0, 0, 1)},
    [FIELD_VISIBLE] = {"Visible", AT(LABEL, Label, visible), BOOLEAN("Whether it is drawn.", true)},

    [FIELD_VIEW_SOURCE] = {"ViewSource", ONLY(SCREEN),
        TYPE_ENTITY, "The camera. With none, an orbit camera frames the scene."},
    [FIELD_SUN_AZIMUTH] = {"Azimuth", AT(SUN, Sun, azimuth),
        NUMBER("Degrees. 0 is north (-Z) and 90 is east (+X).", 220.95, 0, 360), FIELD_WRAPS},
    [FIELD_SUN_ELEVATION] = {"Elevation", AT(SUN, Sun, elevation),
        NUMBER("Degrees above the horizon.", 40.28, -90, 90)},
    [FIELD_SUN_TINT] = {"Tint", AT(SUN, Sun, tint), COLOR("Its colour above the atmosphere.", 1, 1, 1)},
    [FIELD_SUN_INTENSITY] = {"Intensity", AT(SUN, Sun, intensity),
        NUMBER("1 is 120,000 lux above the atmosphere.", 1, 0, 20)},
    [FIELD_AMBIENT_TINT] = {"Tint", AT(AMBIENT, Ambient, tint), COLOR("The colour of flat ambient light.", 1, 1, 1)},
    [FIELD_AMBIENT_INTENSITY] = {"Intensity", AT(AMBIENT, Ambient, intensity),
        NUMBER("Multiplies all ambient light and reflections.", 1, 0, 3)},
    [FIELD_AMBIENT_SOURCE] = {"Source", AT(AMBIENT, Ambient, source),
        INTEGER("0 is the sky, 1 is `Tint` and 2 is none.", 0, 0, 2)},
    [FIELD_SKY_MODE] = {"Mode", AT(SKY, SkySettings, mode), INTEGER("0 is the atmosphere and 1 is `Color`.", 0, 0, 1)},
    [FIELD_SKY_COLOR] = {"Color", AT(SKY, SkySettings, color), COLOR("The background in mode 1.", 0.53, 0.71, 0.92)},
    [FIELD_SKY_CONTRIBUTION] = {"Contribution", AT(SKY, SkySettings, contribution),
        NUMBER("The sky's share of ambient light. The rest is `Ambient.Tint`.", 1, 0, 1)},
    [FIELD_STARS_LUMINANCE] = {"Luminance", ONLY(STARS), NUMBER("Multiplies their brightness.", 1, 0, 20)},
    [FIELD_FLARE_INTENSITY] = {"Intensity", AT(FLARE, FlareSettings, intensity), NUMBER("0 is off.", 0, 0, 10)},
    [FIELD_FLARE_SCALE] = {"Scale", AT(FLARE, FlareSettings, scale), NUMBER("Multiplies its size.", 1, 0.1, 5)},
    [FIELD_FLARE_TINT] = {"Tint", AT(FLARE, FlareSettings, tint), COLOR("Its colour.", 1, 1, 1)},
    [FIELD_FLARE_GHOST] = {"Ghost", AT(FLARE, FlareSettings, ghost),
        NUMBER("The strength of the discs across the picture.", 1, 0, 10)},
    [FIELD_MIN_EV] = {"MinEV", AT(EXPOSURE, ExposureRange, min_ev),
        NUMBER("Darker scenes are not brightened further.", 0, -6, 20)},
    [FIELD_MAX_EV] = {"MaxEV", AT(EXPOSURE, ExposureRange, max_ev),
        NUMBER("Brighter scenes are not dimmed further. Daylight is near 15.", 16, -6, 20)},
    [FIELD_SHADOWS_MODE] = {"Mode", AT(SHADOWS, ShadowSettings, mode),
        INTEGER("0 is no sun shadows and 1 is exact ones.", 1, 0, 1)},
    [FIELD_SHADOWS_FILL] = {"Fill", AT(SHADOWS, ShadowSettings, fill),
        NUMBER("The share of sunlight left in a shadow.", 100 / 255.0, 0, 1)},
    [FIELD_SHADOWS_DISTANCE] = {"Distance", AT(SHADOWS, ShadowSettings, distance),
        NUMBER("Studs of view depth within which surfaces receive sun shadows.", INFINITY, 0, INFINITY)},
    [FIELD_MAX_POINT_LIGHTS] = {"MaxPointLights", AT(SHADOWS, ShadowSettings, max_point_lights),
        INTEGER("How many point lights cast shadows, oldest first.", 4, 0, 16)},
    [FIELD_MAX_SPOT_LIGHTS] = {"MaxSpotLights", AT(SHADOWS, ShadowSettings, max_spot_lights),
        INTEGER("How many spot lights cast shadows, oldest first.", 8, 0, 64)},
};

#define FIELDS(Struct, first, last) sizeof(Struct), FIELD_##first, FIELD_##last - FIELD_##first + 1
#define ONE(Type, field) sizeof(Type), FIELD_##field, 1
#define TAG 0, 0, 0

const ComponentInfo component_table[COMPONENT_COUNT] = {
    [COMPONENT_BASE] = {"Entity", FIELDS(Base, ID, SCALE), "Every entity has these fields."},
    [COMPONENT_PART] = {"Part", FIELDS(Part, SIZE, SHAPE), "Draws one of five solids."},
    [COMPONENT_BRICK_COLOR] = {"BrickColor", FIELDS(BrickColor, COLOR, COLOR_CHOSEN),
        "The colour of a part or mesh.", .implicit = true},
    [COMPONENT_MATERIAL] = {"Material", ONE(AssetId, MATERIAL), "What a part or mesh is made of.", .implicit = true},
    [COMPONENT_TRANSPARENCY] = {"Transparency", ONE(double, TRANSPARENCY),
        "Lets what is behind show through. A transparent surface casts no shadow.", .implicit = true},
    [COMPONENT_SHADOW_OFF] = {"ShadowOff", TAG, "The entity and its descendants cast no shadows."},
    [COMPONENT_MESH] = {"Mesh", ONE(AssetId, MESH), "Draws a mesh, in place of any part.", .implicit = true},
    [COMPONENT_SURFACE_APPEARANCE] = {"SurfaceAppearance", FIELDS(SurfaceAppearance, ALBEDO, UNDERLAY),
        "Textures in place of the material's own. 0 keeps the material's.", .implicit = true},
    [COMPONENT_COLLIDER] = {"Collider", ONE(bool, USE_MESH),
        "Stops rays and orbit cameras, with the part's shape or else the mesh."},
    [COMPONENT_LIGHT] = {"Light", FIELDS(Light, LIGHT_COLOR, RANGE), "A point light at the entity's origin."},
    [COMPONENT_SPOT_CONE] = {"SpotCone", FIELDS(SpotCone, INNER_ANGLE, OUTER_ANGLE),
        "Narrows the entity's light to a cone along its -Z."},
    [COMPONENT_LIGHT_SHADOW_OFF] = {"LightShadowOff", TAG, "The entity's light casts no shadows."},
    [COMPONENT_CAMERA_LENS] = {"CameraLens", FIELDS(CameraLens, FOV_Y, FITS_FAR),
        "Makes the entity a camera that looks along its -Z."},
    [COMPONENT_CAMERA_ORBIT] = {"CameraOrbit", FIELDS(CameraOrbit, ORBIT_SUBJECT, ORBIT_FRAMES_DISTANCE),
        "Circles a point or a subject, and sets `Position` and `Rotation`. With a subject it pulls in at colliders."},
    [COMPONENT_CAMERA_FLY] = {"CameraFly", FIELDS(CameraFly, FLY_YAW, FLY_SPEED),
        "Flies freely, and sets `Rotation`. It takes over from `CameraOrbit`."},
    [COMPONENT_INPUT_STEER] = {"InputSteer", ONE(double, SENSITIVITY),
        "Dragging turns the rig, and the wheel moves it in and out. W, A, S, D, Q and E fly, and Control with the wheel zooms."},
    [COMPONENT_CHARACTER] = {"Character", sizeof(Character), 0, 0, "The entity's children are body parts."},
    [COMPONENT_CHARACTER_APPEARANCE] = {"CharacterAppearance", FIELDS(CharacterAppearance, FACE, PANTS),
        "Dresses a character. Each part's `Color` tints the skin, and not the cloth."},
    [COMPONENT_BODY_PART] = {"BodyPart", ONE(int32_t, BODY_PART), "Marks a child of a character.", .implicit = true},
    [COMPONENT_LIMB_ATTACHMENT] = {"LimbAttachment", FIELDS(LimbAttachment, JOINT, MOTOR),
        "Places a limb at torso · Joint · Motor · Pivot⁻¹. Outside a character, the parent stands for the torso."},
    [COMPONENT_RIG] = {"Rig", FIELDS(Rig, RIG, RIG_NODES),
        "The model that an entity was spawned from, or that shapes a character.", .implicit = true},
    [COMPONENT_ANIMATOR] = {"Animator", FIELDS(Animator, CLIP, PLAYING),
        "Plays the clips of a spawned model. `:Play` adds it."},
    [COMPONENT_MORPH] = {"Morph", ONE(Blob *, WEIGHTS), "Blends the shapes of a model's node."},
    [COMPONENT_SKIN] = {"Skin", FIELDS(Skin, SKIN_ROOT, SKIN_INDEX), "A mesh that follows bones.", .hidden = true},
    [COMPONENT_BONE] = {"Bone", ONE(EntityId, BONE_ROOT), "A node that skins follow.", .hidden = true},
    [COMPONENT_LABEL] = {"Label", FIELDS(Label, TEXT, VISIBLE), "Text or a panel over the picture, oldest lowest."},
    [COMPONENT_SCREEN] = {"Screen", ONE(EntityId, VIEW_SOURCE), "What the picture shows."},
    [COMPONENT_SUN] = {"Sun", FIELDS(Sun, SUN_AZIMUTH, SUN_INTENSITY), "The sun's place and strength."},
    [COMPONENT_AMBIENT] = {"Ambient", FIELDS(Ambient, AMBIENT_TINT, AMBIENT_SOURCE), "Light from all round."},
    [COMPONENT_SKY] = {"Sky", FIELDS(SkySettings, SKY_MODE, SKY_CONTRIBUTION), "The background."},
    [COMPONENT_STARS] = {"Stars", ONE(double, STARS_LUMINANCE), "The stars, which show at night."},
    [COMPONENT_FLARE] = {"Flare", FIELDS(FlareSettings, FLARE_INTENSITY, FLARE_GHOST), "The sun's lens flare."},
    [COMPONENT_EXPOSURE] = {"Exposure", FIELDS(ExposureRange, MIN_EV, MAX_EV), "The limits of automatic exposure."},
    [COMPONENT_SHADOWS] = {"Shadows", FIELDS(ShadowSettings, SHADOWS_MODE, MAX_SPOT_LIGHTS),
        "Shadows of the sun and of local lights."},
};
// clang-format on

_Static_assert(FIELD_COUNT <= 8 * sizeof(FieldSet) && COMPONENT_COUNT <= 8 * sizeof(ComponentSet),
               "the sets need a bit for each");

size_t type_size(FieldType type) {
    static const size_t sizes[TYPE_COUNT] = {
        [TYPE_BOOLEAN] = sizeof(bool),   [TYPE_INTEGER] = sizeof(int32_t),
        [TYPE_CHOICE] = sizeof(int32_t), [TYPE_NUMBER] = sizeof(double),
        [TYPE_VECTOR] = sizeof(Vec3),    [TYPE_COLOR] = sizeof(Vec3),
        [TYPE_ROTATION] = sizeof(Quat),  [TYPE_TRANSFORM] = sizeof(Transform),
        [TYPE_ASSET] = sizeof(AssetId),  [TYPE_ENTITY] = sizeof(EntityId),
    };
    return sizes[type];
}
