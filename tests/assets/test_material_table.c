// Walks the material table, and follows each row from its default and from Lua into an asset's bytes.
#include "assets/asset.h"
#include "script/lua_place.h"
#include "support/files.h"

static Asset asset_of(const Material *material) {
    Asset asset;
    Error error;
    assert_ok(asset_from_material(&asset, material, &error), error);
    keep(asset.object);
    return asset;
}

static Bytes bytes_of(const Material *material) {
    const Asset asset = asset_of(material);
    Bytes bytes;
    Error error;
    assert_ok(asset_to_bytes(&asset, &bytes, &error), error);
    keep(bytes.items);
    return bytes;
}

// Null if the bytes are refused.
static const Material *read_back(const uint8_t *bytes, size_t size, Error *error) {
    Asset asset;
    return asset_from_bytes(&asset, asset_id_of_bytes(bytes, size), bytes, size, error) ? keep(asset.object)
                                                                                        : NULL;
}

// The default, with the last part of one member changed.
static Material changed_in(const MaterialField *field) {
    Material material = gn_default_material();
    void *member = material_member(&material, field);
    if (field->type == MATERIAL_MAP)
        ((gn_map *)member)->nearest = true;
    else if (material_field_is_floats(field))
        ((float *)member)[material_field_floats(field) - 1] += 0.25f;
    else
        *(uint8_t *)member = 1;
    return material;
}

// A gap between rows must be short enough to be padding.
TEST(each_member_of_the_public_struct_has_one_row) {
    int rows[sizeof(Material)] = {0};
    each_material_member (field)
        for (size_t i = 0; i < (field->type == MATERIAL_MAP ? sizeof(gn_map) : field->size); i++)
            assert_int_equal(++rows[field->offset + i], 1);
    for (size_t start = 0, end = 0; start < sizeof(Material); start = ++end) {
        while (end < sizeof(Material) && !rows[end])
            end++;
        const size_t alignment = end == sizeof(Material) ? _Alignof(Material) : sizeof(float);
        if (end > start && end != round_up(start, alignment))
            fail_test("byte %zu of gn_material_desc has no row", start);
    }
}

TEST(each_member_changes_the_id_and_survives_the_archive) {
    const Material plain = gn_default_material();
    assert_int_equal(bytes_of(&plain).count, 2); // whatever the table holds
    AssetId ids[MATERIAL_MAX_FIELDS + 1] = {asset_of(&plain).id};
    size_t count = 1;
    each_material_member (field) {
        const Material material = changed_in(field);
        ids[count] = asset_of(&material).id;
        for (size_t i = 0; i < count; i++)
            assert_true(ids[i] != ids[count]);
        count++;

        const Bytes bytes = bytes_of(&material);
        assert_int_equal(bytes.count, 3 + field->size);
        Error error;
        const Material *copy = read_back(bytes.items, bytes.count, &error);
        assert_ok(copy, error);
        each_material_member (other)
            assert_memory_equal(material_member(copy, other), material_member(&material, other), other->size);
    }
    assert_true(count > 38);
}

TEST(a_bad_member_is_refused_by_name) {
    each_material_member (field) {
        const Material material = changed_in(field);
        const Bytes bytes = bytes_of(&material);
        Error error;
        for (size_t size = 1; size < bytes.count; size++)
            assert_null(read_back(bytes.items, size, &error));
        memset(bytes.items + 2, 0xFF, field->size); // NaN, or out of range
        assert_null(read_back(bytes.items, bytes.count, &error));
        assert_contains(error.message, field->member);
    }
    Error error;
    assert_null(read_back((uint8_t[]){ASSET_MATERIAL, 255, 0}, 3, &error));
    assert_contains(error.message, "unknown");
    assert_null(read_back((uint8_t[]){ASSET_MATERIAL, 2, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0}, 12, &error));
    assert_contains(error.message, "out of order");
}

static const void *define(LuaPlace *place, const MaterialField *field, const char *value) {
    const char *entry = format_text("%s = %s", field->name, value);
    lua_place_run(place, format_text("game.Materials.DefineMaterial{Id = 'It', %s}",
                                     field->table ? format_text("%s = {%s}", field->table, entry) : entry));
    return material_member(store_material(place->store, store_find(place->store, "It"), NULL), field);
}

static void check_from_lua(LuaPlace *place, const MaterialField *field) {
    const void *member;
    if (field->type == MATERIAL_CHOICE) {
        member = define(place, field, format_text("'%s'", field->choices[1]));
        assert_int_equal(*(const uint32_t *)member, 1);
    } else if (field->type == MATERIAL_FLAG) {
        member = define(place, field, "true");
        assert_true(*(const bool *)member);
    } else if (field->type == MATERIAL_MAP) {
        member = define(place, field, "'Wood.Orm'");
        assert_true(((const gn_map *)member)->texture.id == store_find(place->store, "Wood.Orm"));
    } else if (field->type == MATERIAL_COLOR || field->type == MATERIAL_VECTOR) {
        member = define(place, field, "Vector3.new(0, 0, 0.5)");
        assert_near(((const float *)member)[2], field->type == MATERIAL_COLOR ? 0.214041 : 0.5, 1e-6);
    } else {
        member = define(place, field, "-math.huge");
        assert_near(*(const float *)member, field->range.low, 0);
        member = define(place, field, format_text("%.9g", field->range.low + 0.125f));
        assert_near(*(const float *)member, field->range.low + 0.125f, 0);
    }
}

TEST(each_named_row_is_a_field_of_define_material) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    int named = 0;
    each_material_field (field)
        if (field->name)
            check_from_lua(place, field), named++;
    assert_true(named >= 36);
    lua_place_close(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_member_of_the_public_struct_has_one_row),
        cmocka_unit_test(each_member_changes_the_id_and_survives_the_archive),
        cmocka_unit_test(a_bad_member_is_refused_by_name),
        cmocka_unit_test(each_named_row_is_a_field_of_define_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
