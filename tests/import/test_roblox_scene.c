// What Roblox's classes and properties become.
#include "support/test.h"

#include "import/roblox_files.h"
#include "support/files.h"

#define SIZE XML_VECTOR("size", 6, 2, 4)
#define TURNED XML_FRAME(10, 0, 0, XML_QUARTER_TURN)
#define SPECIAL_MESH(type, properties) \
    XML_ITEM("SpecialMesh", "", XML_NUMBER("MeshType", type) properties, "")

static void assert_vector(Vec3 actual, double x, double y, double z) {
    assert_near(actual.x, x, 1e-3);
    assert_near(actual.y, y, 1e-3);
    assert_near(actual.z, z, 1e-3);
}

static void assert_solid(const Level *level, const char *name, gn_shape shape, double x, double y, double z) {
    assert_int_equal(level_part(level, name)->shape, shape);
    assert_vector(vec3_from_floats(level_part(level, name)->size), x, y, z);
}

static Vec3 axis_of(const Level *level, const char *name, Vec3 axis) {
    return quat_rotate(level_node(level, name)->rotation, axis);
}

static const Material *material_of(const Level *level, const char *name) {
    return store_material(level->store, level_part(level, name)->material, NULL);
}

// clang-format off
static const char shapes[] =
    XML_ITEM("Seat", "block", SIZE, "")
    XML_ITEM("Part", "ball", SIZE XML_NUMBER("shape", 0), "")
    XML_ITEM("Part", "cylinder", SIZE XML_NUMBER("shape", 2), "")
    XML_ITEM("Part", "new wedge", SIZE XML_NUMBER("shape", 3), "")
    XML_ITEM("WedgePart", "wedge", SIZE, "")
    XML_ITEM("CornerWedgePart", "corner", SIZE, "")
    XML_ITEM("TrussPart", "truss", XML_VECTOR("size", 2, 2, 10), "");

static const char meshes[] =
    XML_ITEM("Part", "block", SIZE TURNED,
             XML_ITEM("BlockMesh", "", XML_VECTOR("Scale", 0.5, 2, -1) XML_VECTOR("Offset", 1, 2, 0), ""))
    XML_ITEM("Part", "upright", SIZE, XML_ITEM("CylinderMesh", "", "", ""))
    XML_ITEM("Part", "lying", SIZE, SPECIAL_MESH(4, ""))
    XML_ITEM("Part", "egg", SIZE, SPECIAL_MESH(3, XML_VECTOR("Scale", 1, 1, 2)))
    XML_ITEM("Part", "online", SIZE, SPECIAL_MESH(5, XML_VECTOR("Scale", 99, 99, 99)) XML_ITEM("Decal", "", "", ""))
    XML_ITEM("MeshPart", "mesh part", SIZE, "")
    XML_ITEM("UnionOperation", "union", SIZE, "")
    XML_ITEM("Terrain", "", "<BinaryString name='SmoothGrid'>AQUAAAAAAAAAAAAAAACA/4D/</BinaryString>", "")
    XML_ITEM("Part", "flung", XML_FRAME(0, -3e38, 0, ""), "")
    XML_ITEM("Part", "lost", XML_FRAME(nan, -1.#IND, INF, ""), "");

static const char looks[] =
    XML_ITEM("Part", "old", XML_NUMBER("BrickColor", 21) XML_NUMBER("TopSurface", 3) XML_NUMBER("BottomSurface", 4), "")
    XML_ITEM("Part", "new", "<Color3uint8 name='Color3uint8'>4284497952</Color3uint8>" XML_NUMBER("BrickColor", 21)
             XML_NUMBER("Material", 848) XML_NUMBER("TopSurface", 3) XML_NUMBER("Transparency", 0.25)
             "<bool name='CastShadow'> FALSE </bool>", "")
    XML_ITEM("Part", "mirror", XML_NUMBER("Reflectance", 1) XML_NUMBER("Material", 99999), "");

static const char lights[] =
    XML_ITEM("Part", "lamp", SIZE TURNED,
             XML_ITEM("PointLight", "", XML_NUMBER("Range", 12) "<Color3 name='Color'><R>1</R><G>0.5</G><B>0</B></Color3>", "")
             XML_ITEM("SpotLight", "spot", XML_NUMBER("Face", 0) XML_NUMBER("Angle", 60) "<bool name='Shadows'>true</bool>", "")
             XML_ITEM("Attachment", "", XML_FRAME(0, 0, 5, ""), XML_ITEM("PointLight", "attached", "", ""))
             XML_ITEM("PointLight", "", "<bool name='Enabled'>false</bool>", ""))
    XML_ITEM("PointLight", "", "", "");

static const char place[] =
    XML_ITEM("ReplicatedStorage", "", "", XML_ITEM("Part", "stored", "", ""))
    XML_ITEM("Lighting", "", "<string name='TimeOfDay'>%s</string>", XML_ITEM("Part", "stored", "", ""))
    XML_ITEM("Workspace", "", "",
             XML_ITEM("Camera", "", TURNED XML_NUMBER("FieldOfView", 45), "")
             XML_ITEM("Script", "", "<ProtectedString name='Source'><![CDATA[while true do end]]></ProtectedString>", "")
             XML_ITEM("Model", "house", "", XML_ITEM("Part", "wall", TURNED, XML_ITEM("Part", "door", XML_FRAME(1, 2, 3, ""), ""))));

#define EMPTY(class) XML_ITEM(class, "", "", "")
#define FLAGGED(class, flag, value) XML_ITEM(class, "", "<bool name='" flag "'>" #value "</bool>", "")

static const char decorated[] =
    XML_ITEM("Lighting", "", XML_NUMBER("FogEnd", 300), EMPTY("Sky") FLAGGED("BlurEffect", "Enabled", false) EMPTY("Fire"))
    XML_ITEM("ServerStorage", "", "", EMPTY("Smoke"))
    XML_ITEM("Workspace", "", "",
             XML_ITEM("Terrain", "", "", EMPTY("Clouds"))
             XML_ITEM("Model", "", "", EMPTY("Shirt") EMPTY("CharacterMesh") EMPTY("Highlight"))
             XML_ITEM("Part", "", "",
                      EMPTY("Fire") EMPTY("Beam") FLAGGED("ParticleEmitter", "Enabled", false) EMPTY("SurfaceGui")
                      FLAGGED("SelectionBox", "Visible", false) EMPTY("RodConstraint") FLAGGED("RopeConstraint", "Visible", true)));
// clang-format on

TEST(parts_keep_their_shapes) {
    const Level level = level_from_items(shapes);
    assert_solid(&level, "block", GN_SHAPE_BLOCK, 6, 2, 4);
    assert_solid(&level, "ball", GN_SHAPE_SPHERE, 2, 2, 2);
    assert_solid(&level, "cylinder", GN_SHAPE_CYLINDER, 2, 6, 2);
    assert_vector(vec3_abs(axis_of(&level, "cylinder", (Vec3){0, 1, 0})), 1, 0, 0);
    assert_solid(&level, "new wedge", GN_SHAPE_WEDGE, 6, 2, 4);
    assert_solid(&level, "wedge", GN_SHAPE_WEDGE, 6, 2, 4);
    assert_solid(&level, "corner", GN_SHAPE_CORNER_WEDGE, 6, 2, 4);
    const ModelPrimitive *truss =
        &level.model->primitives.items[level_node(&level, "truss")->primitives.first];
    const vec3 corner = store_mesh(level.store, truss->mesh, NULL)->bounds.high;
    assert_vector((Vec3){corner.x, corner.y, corner.z}, 1, 1, 5);
    assert_int_equal(level.warning_count, 0);
    store_destroy(level.store);
}

TEST(meshes_reshape_their_parts) {
    const Level level = level_from_items(meshes);
    assert_solid(&level, "block", GN_SHAPE_BLOCK, 3, 4, 4);
    assert_vector(level_node(&level, "block")->position, 10, 2, -1);
    assert_solid(&level, "upright", GN_SHAPE_CYLINDER, 4, 2, 4);
    assert_solid(&level, "lying", GN_SHAPE_CYLINDER, 2, 6, 2);
    assert_solid(&level, "egg", GN_SHAPE_SPHERE, 6, 2, 8);
    assert_solid(&level, "online", GN_SHAPE_BLOCK, 6, 2, 4);
    assert_solid(&level, "union", GN_SHAPE_BLOCK, 6, 2, 4);
    assert_int_equal(level.warning_count, 1);
    assert_contains(level.warning,
                    "2 online meshes (shown as boxes), 1 union (shown as a box), 1 online decal or texture, "
                    "1 terrain, 2 parts with a position or size out of range");
    store_destroy(level.store);
}

TEST(whatever_else_would_show_is_counted) {
    const Level level = level_from_items(decorated);
    assert_string_equal(
        level.warning,
        "cannot draw 1 online mesh (shown as a box), 1 online decal or texture, "
        "2 particle effects or beams, 1 surface or billboard GUI, 2 highlights or ropes, 3 sky, fog or camera effects");
    store_destroy(level.store);
}

TEST(colours_materials_and_surfaces_carry_over) {
    const Level level = level_from_items(looks);
    assert_vector(vec3_scale(vec3_from_floats(level_part(&level, "old")->color), 255), 196, 40, 28);
    const Material *studded = material_of(&level, "old");
    assert_int_equal(studded->mapping, GN_MAPPING_STUD);
    assert_int_equal(studded->maps[GN_MAP_TOP_NORMAL].texture.id, store_find(level.store, "Stud.Normal"));
    assert_int_equal(studded->maps[GN_MAP_BOTTOM_NORMAL].texture.id, store_find(level.store, "Inlet.Normal"));

    const ModelPart *part = level_part(&level, "new");
    assert_vector(vec3_scale(vec3_from_floats(part->color), 255), 96, 64, 32);
    assert_int_equal(part->material, store_find(level.store, "Brick"));
    assert_near(part->transparency, 0.25, 0);
    assert_false(part->casts_shadow);
    assert_near(material_of(&level, "mirror")->metallic, 1, 0);
    store_destroy(level.store);
}

TEST(lights_shine_from_their_parts) {
    const Level level = level_from_items(lights);
    assert_int_equal(level.model->lights.count, 3);
    const ModelLight *point = &level.model->lights.items[level_node(&level, "lamp")->light];
    assert_near(point->range, 12, 0);
    assert_vector(vec3_from_floats(point->color), 1, 0.214, 0);
    const ModelLight *spot = &level.model->lights.items[level_node(&level, "spot")->light];
    assert_true(spot->spot && spot->casts_shadow && !point->spot && !point->casts_shadow);
    assert_near(spot->outer_angle, M_PI / 6, 1e-6);
    assert_vector(axis_of(&level, "spot", (Vec3){0, 0, -1}), 0, 0, -1);
    assert_vector(level_node(&level, "spot")->position, 10, 0, -3.05);
    assert_vector(level_node(&level, "attached")->position, 15, 0, 0);
    store_destroy(level.store);
}

static Level place_at(const char *time) {
    const char *gap = strstr(place, "%s");
    return level_from_items(format_text("%.*s%s%s", (int)(gap - place), place, time, gap + 2));
}

TEST(a_place_gives_its_workspace_camera_and_sun) {
    const Level level = place_at("14:00:00");
    const Model *model = level.model;
    assert_int_equal(model->nodes.count, 3);
    const ModelNode *door = level_node(&level, "door");
    assert_ptr_equal(&model->nodes.items[door->parent], level_node(&level, "house"));
    assert_vector(model_from_node(model, door - model->nodes.items).origin, 1, 2, 3);
    assert_true(model->settings.has_camera && model->settings.has_sun);
    assert_vector(quat_rotate(model->settings.camera_rotation, (Vec3){0, 0, -1}), -1, 0, 0);
    assert_near(model->settings.camera.fov_y, M_PI / 4, 1e-6);
    // Thirty degrees past noon, and 41.733 - 23.5 degrees south of overhead.
    assert_vector(sun_direction(model->settings.sun_azimuth, model->settings.sun_elevation), -0.475, 0.8225,
                  0.313);
    store_destroy(level.store);
}

TEST(the_moon_lights_a_place_saved_at_night) {
    const Level level = place_at("23:30:00");
    const ModelSettings *settings = &level.model->settings;
    assert_true(settings->sun_elevation > 60 && settings->sun_intensity < 0.1 &&
                settings->sun_tint[2] > settings->sun_tint[0]);
    store_destroy(level.store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_keep_their_shapes),
        cmocka_unit_test(meshes_reshape_their_parts),
        cmocka_unit_test(whatever_else_would_show_is_counted),
        cmocka_unit_test(colours_materials_and_surfaces_carry_over),
        cmocka_unit_test(lights_shine_from_their_parts),
        cmocka_unit_test(a_place_gives_its_workspace_camera_and_sun),
        cmocka_unit_test(the_moon_lights_a_place_saved_at_night),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
