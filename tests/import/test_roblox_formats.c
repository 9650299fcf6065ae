// The two file formats: that they agree, and how they fail.
#include "support/test.h"

#include "import/roblox/document.h"
#include "import/roblox/roblox.h"
#include "import/roblox_files.h"
#include "support/files.h"

typedef struct Chunk {
    const char *name, *data;
    size_t size;
} Chunk;

#define CHUNK(name, data) ((Chunk){name, data, sizeof(data) - 1})
#define CLASS_0 "\0\0\0\0"
#define TWO "\2\0\0\0"

// Two parts with referents 0 and 1, then the worked examples of rbx-dom's description of each type.
#define PARTS CHUNK("INST", CLASS_0 "\4\0\0\0Part\0" TWO "\0\0\0\0\0\0\0\2")
#define NAMES CHUNK("PROP", CLASS_0 "\4\0\0\0Name\x01\1\0\0\0A\1\0\0\0B")
#define VECTORS "\x7F\x7F\0\0\0\0\0\x01\x80\x80\0\0\0\0\0\x01\x80\x80\x80\x80\0\0\0\x01"
#define SIZES CHUNK("PROP", CLASS_0 "\4\0\0\0size\x0E" VECTORS)
#define FRAMES(ids) CHUNK("PROP", CLASS_0 "\6\0\0\0CFrame\x10" ids VECTORS)
#define COLORS CHUNK("PROP", CLASS_0 "\x0A\0\0\0BrickColor\x0B\0\0\0\0\x03\0\xEC\x25")
#define PARENTS(parents) CHUNK("PRNT", "\0" TWO "\0\0\0\0\0\0\0\2\0\0\0\0\0\0" parents)
#define ROOTS PARENTS("\1\0")

#define BINARY(packing, ...) binary_file(packing, (Chunk[]){__VA_ARGS__, {0}})

static Bytes binary_file(Packing packing, const Chunk *chunks) {
    Bytes file = binary_start();
    for (; chunks->name; chunks++)
        binary_add_chunk(&file, chunks->name, chunks->data, chunks->size, packing);
    binary_add_chunk(&file, "END", "</roblox>", 9, PACKING_NONE);
    keep(file.items);
    return file;
}

static Bytes text_file(const char *text) {
    return (Bytes){(uint8_t *)text, strlen(text)};
}

static Bytes sample_file(const char *name) {
    Bytes file = {0};
    file.items = (uint8_t *)read_whole(shared_path(format_text("levels/%s", name)), &file.count);
    return file;
}

static void assert_refused(Bytes file, const char *cause) {
    const Level level = level_from_bytes(file.items, file.count);
    assert_null(level.model);
    assert_int_equal(level.error.status, GN_ERROR_INPUT);
    assert_contains(level.error.message, cause);
    store_destroy(level.store);
}

static void assert_same_place(Vec3 position, Quat rotation, Vec3 other_position, Quat other) {
    assert_near(vec3_length(vec3_sub(position, other_position)), 0, 1e-5);
    assert_near(
        fabs(rotation.x * other.x + rotation.y * other.y + rotation.z * other.z + rotation.w * other.w), 1,
        1e-9);
}

static void assert_twins(Bytes first_file, Bytes second_file) {
    assert_true(roblox_recognize(first_file.items, first_file.count));
    assert_true(roblox_recognize(second_file.items, second_file.count));
    const Level first = level_from_bytes(first_file.items, first_file.count);
    const Level second = level_from_bytes(second_file.items, second_file.count);
    assert_ok(first.model, first.error);
    assert_ok(second.model, second.error);
    const Model *a = first.model, *b = second.model;
    assert_true(a->parts.count > 0);
    assert_int_equal(a->nodes.count, b->nodes.count);
    for (size_t i = 0; i < a->nodes.count; i++) {
        const ModelNode *node = &a->nodes.items[i], *twin = &b->nodes.items[i];
        assert_string_equal(model_name(a, node->name), model_name(b, twin->name));
        assert_same_place(node->position, node->rotation, twin->position, twin->rotation);
    }
    assert_int_equal(a->parts.count, b->parts.count);
    assert_memory_equal(a->parts.items, b->parts.items, a->parts.count * sizeof(ModelPart));
    assert_near(a->settings.sun_elevation, b->settings.sun_elevation, 0);
    assert_near(vec3_length(vec3_sub(a->settings.camera_position, b->settings.camera_position)), 0, 0);
    assert_string_equal(first.warning, second.warning);
    store_destroy(first.store);
    store_destroy(second.store);
}

// clang-format off
#define TWIN_ITEMS \
    XML_ITEM("Part", "A", XML_VECTOR("size", 1, 2, 3) XML_FRAME(1, 2, 3, "") XML_NUMBER("BrickColor", 1004), "") \
    XML_ITEM("Part", "B", XML_VECTOR("size", 1, 2, 3) XML_FRAME(-1, -2, -3, XML_QUARTER_TURN) \
             "<Color3uint8 name='Color3uint8'>4283144011</Color3uint8>", "")
// clang-format on
#define TWIN "<roblox version='4'>" TWIN_ITEMS "</roblox>"

TEST(every_packing_matches_the_xml_twin) {
    for (Packing packing = PACKING_NONE; packing <= PACKING_ZSTD; packing++)
        assert_twins(
            BINARY(packing, CHUNK("META", "x"), PARTS, NAMES, SIZES, FRAMES("\x02\x20"), COLORS, ROOTS),
            text_file(TWIN));
}

TEST(xml_may_be_saved_in_any_usual_way) {
    assert_twins(text_file(TWIN),
                 text_file("\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!-- c -->\r\n" TWIN "\r\n"));
    assert_twins(text_file(TWIN),
                 text_file("\n  <roblox><Meta>&#0;&#27;&#65;</Meta>" TWIN_ITEMS "</roblox>"));
    uint16_t wide[sizeof TWIN] = {0xFEFF};
    for (size_t i = 1; i < COUNT_OF(wide); i++)
        wide[i] = (uint8_t)TWIN[i - 1];
    assert_twins(text_file(TWIN), (Bytes){(uint8_t *)wide, sizeof wide});
    assert_false(roblox_recognize((const uint8_t *)"print(1 < 2)", 12));
}

TEST(studio_twins_match) {
    assert_twins(sample_file("baseplate-566/binary.rbxl"), sample_file("baseplate-566/xml.rbxlx"));
    assert_twins(sample_file("three-unique-parts/binary.rbxm"), sample_file("three-unique-parts/xml.rbxmx"));
}

TEST(short_rotations_match_their_documented_angles) {
    // An ID, then quarter turns about X, Y and Z.
    static const int rows[24][4] = {
        {0x02, 0, 0, 0},  {0x03, 1, 0, 0},  {0x05, 0, 2, 2},   {0x06, -1, 0, 0},  {0x07, 0, 2, 1},
        {0x09, 0, 1, 1},  {0x0A, 0, 0, 1},  {0x0C, 0, -1, 1},  {0x0D, -1, -1, 0}, {0x0E, 0, -1, 0},
        {0x10, 1, -1, 0}, {0x11, 0, 1, 2},  {0x14, 0, 2, 0},   {0x15, -1, -2, 0}, {0x17, 0, 0, 2},
        {0x18, 1, 2, 0},  {0x19, 0, 0, -1}, {0x1B, 0, -1, -1}, {0x1C, 0, -2, -1}, {0x1E, 0, 1, -1},
        {0x1F, 1, 1, 0},  {0x20, 0, 1, 0},  {0x22, -1, 1, 0},  {0x23, 0, -1, 2}};
    Bytes file = BINARY(PACKING_NONE, PARTS, NAMES, FRAMES("\x02\x02"), ROOTS);
    uint8_t *id = (uint8_t *)memmem(file.items, file.count, "CFrame", 6) + 7;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        *id = rows[i][0];
        const Level level = level_from_bytes(file.items, file.count);
        assert_ok(level.model, level.error);
        const Quat x = quat_from_axis_angle((Vec3){1, 0, 0}, rows[i][1] * M_PI_2);
        const Quat y = quat_from_axis_angle((Vec3){0, 1, 0}, rows[i][2] * M_PI_2);
        const Quat z = quat_from_axis_angle((Vec3){0, 0, 1}, rows[i][3] * M_PI_2);
        const ModelNode *node = level_node(&level, "A");
        assert_same_place(node->position, node->rotation, (Vec3){1, 2, 3}, quat_mul(y, quat_mul(x, z)));
        store_destroy(level.store);
    }
}

TEST(published_levels_load) {
    const char *const names[] = {"battle", "chaos-canyon", "eagles-castle", "glass-houses", "pirates-heaven"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Bytes file = sample_file(format_text("%s.rbxl", names[i]));
        const Level level = level_from_bytes(file.items, file.count);
        assert_ok(level.model, level.error);
        assert_true(level.model->parts.count > 500);
        assert_true(level.model->settings.has_camera);
        assert_true(level.warning_count <= 1);
        store_destroy(level.store);
    }
}

static void assert_warning(Bytes file, const char *expected) {
    const Level level = level_from_bytes(file.items, file.count);
    assert_ok(level.model, level.error);
    assert_string_equal(level.warning, expected);
    store_destroy(level.store);
}

static Bytes binary_terrain(const char *property, const char *voxels) {
    const uint32_t class_id = 0, lengths[] = {strlen(property), strlen(voxels)};
    Bytes column = {0};
    assert_true(bytes_append(&column, &class_id, 4) && bytes_append(&column, &lengths[0], 4) &&
                bytes_append(&column, property, lengths[0]) && array_push(&column, 1) &&
                bytes_append(&column, &lengths[1], 4) && bytes_append(&column, voxels, lengths[1]));
    return BINARY(PACKING_LZ4, CHUNK("INST", CLASS_0 "\7\0\0\0Terrain\0\1\0\0\0\0\0\0\0"),
                  (Chunk){"PROP", keep(column.items), column.count},
                  CHUNK("PRNT", "\0\1\0\0\0\0\0\0\0\0\0\0\1"));
}

static Bytes xml_terrain(const char *property, const char *voxels) {
    return text_file(format_text(
        "<roblox>" XML_ITEM("Terrain", "", "<BinaryString name='%s'>%s</BinaryString>", "") "</roblox>",
        property, voxels));
}

TEST(terrain_of_every_age_gets_a_warning_unless_it_is_empty) {
    const char *const properties[] = {"ClusterGrid", "ClusterGridV2", "ClusterGridV3", "SmoothGrid"};
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        assert_warning(binary_terrain(properties[i], "\1\5 and then some voxels"), "cannot draw 1 terrain");
        assert_warning(xml_terrain(properties[i], "AQUAAAAAAAAAAAAAAACA/4D/"), "cannot draw 1 terrain");
        assert_warning(binary_terrain(properties[i], ""), "");
        assert_warning(binary_terrain(properties[i], "\1\5"), "");
        assert_warning(xml_terrain(properties[i], ""), "");
        assert_warning(xml_terrain(properties[i], "\n\t\t\t\t<![CDATA[AQU=]]>\n\t\t\t"), "");
    }
}

TEST(of_the_published_levels_only_one_has_terrain) {
    const char *const names[] = {"happy-home.rbxl", "eagles-castle.rbxl", "baseplate-566/binary.rbxl"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Bytes file = sample_file(names[i]);
        const Level level = level_from_bytes(file.items, file.count);
        assert_int_equal(strstr(level.warning, "1 terrain") != NULL, i == 0);
        store_destroy(level.store);
    }
}

TEST(a_file_cut_anywhere_is_truncated) {
    const Bytes files[] = {BINARY(PACKING_LZ4, PARTS, NAMES, ROOTS),
                           text_file("<roblox>" XML_ITEM("Part", "A", "", "") "</roblox>")};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 1; size < files[i].count; size++)
            assert_refused((Bytes){files[i].items, size}, "truncated");
}

TEST(broken_binary_files_name_the_cause) {
    assert_refused(BINARY(PACKING_LZ4, PARTS, PARENTS("\2\1")), "cycle");
    assert_refused(BINARY(PACKING_LZ4, PARTS, PARENTS("\x0E\0")), "instance 7 is not defined");
    assert_refused(BINARY(PACKING_LZ4, PARTS, ROOTS, ROOTS), "two parents");
    assert_refused(BINARY(PACKING_LZ4, PARTS, NAMES), "gives 'A' a parent");
    assert_refused(BINARY(PACKING_LZ4, PARTS, PARTS), "class 0 is defined twice");
    assert_refused(BINARY(PACKING_LZ4, NAMES), "PROP chunk at byte 32: it is for class 0");
    assert_refused(BINARY(PACKING_LZ4, PARTS, FRAMES("\x02\x01")), "CFrame: 1 stands for no rotation");
    assert_refused(BINARY(PACKING_LZ4, PARTS, CHUNK("PROP", CLASS_0 "\4\0\0\0size\x0E\1")), "too short");
    assert_refused(BINARY(PACKING_LZ4, CHUNK("INST", CLASS_0 "\4\0\0\0Part\0\xFF\xFF\xFF\x7F")), "too short");

    enum { VERSION = 14, FIRST_SIZE = 40 };
    for (Packing packing = PACKING_LZ4; packing <= PACKING_ZSTD; packing++) {
        const Bytes file = BINARY(packing, PARTS, ROOTS);
        file.items[FIRST_SIZE]++;
        assert_refused(file, packing == PACKING_LZ4 ? "LZ4 data is corrupt" : "zstd data is corrupt");
        file.items[FIRST_SIZE + 3] = 0xFF;
        assert_refused(file, "limit of 256 MiB");
        file.items[VERSION] = 1;
        assert_refused(file, "version 1");
        file.items[10] = '\n';
        assert_refused(file, "copied as text");
    }
}

TEST(too_many_instances_are_refused) {
    const uint32_t count = DOCUMENT_MAX_INSTANCES + 1, size = 17 + 4 * count;
    char *data = keep_array(char, size);
    memcpy(data + 4, "\4\0\0\0Part", 9);
    memcpy(data + 13, &count, 4);
    assert_refused(BINARY(PACKING_ZSTD, (Chunk){"INST", data, size}), "more than 2097152 instances");
}

TEST(broken_xml_names_the_line) {
    assert_refused(text_file("<html></html>"), "<html>, not with <roblox>");
    assert_refused(text_file("<roblox>\n\n<Item></roblox>"), "line 3: mismatched tag");
    assert_refused(
        text_file("<roblox>\n" XML_ITEM("Part", "A", XML_VECTOR("size", 1, two, 3), "") "</roblox>"),
        "line 2: Size holds 'two', which is not a number");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packing_matches_the_xml_twin),
        cmocka_unit_test(xml_may_be_saved_in_any_usual_way),
        cmocka_unit_test(studio_twins_match),
        cmocka_unit_test(short_rotations_match_their_documented_angles),
        cmocka_unit_test(published_levels_load),
        cmocka_unit_test(terrain_of_every_age_gets_a_warning_unless_it_is_empty),
        cmocka_unit_test(of_the_published_levels_only_one_has_terrain),
        cmocka_unit_test(a_file_cut_anywhere_is_truncated),
        cmocka_unit_test(broken_binary_files_name_the_cause),
        cmocka_unit_test(too_many_instances_are_refused),
        cmocka_unit_test(broken_xml_names_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
