// write_reference page|stubs: prints docs/lua.md or editor/gnomon.lua.
#include "reference.h"

const char *field_type_name(const FieldInfo *field) {
    static const char *const names[TYPE_COUNT] = {
        [TYPE_BOOLEAN] = "boolean",     [TYPE_INTEGER] = "integer",     [TYPE_CHOICE] = "string",
        [TYPE_NUMBER] = "number",       [TYPE_VECTOR] = "Vector3",      [TYPE_COLOR] = "Color3",
        [TYPE_ROTATION] = "Quaternion", [TYPE_TRANSFORM] = "Transform", [TYPE_ASSET] = "Asset",
        [TYPE_ENTITY] = "Entity?",      [TYPE_TEXT] = "string",         [TYPE_NUMBERS] = "number[]",
        [TYPE_ENTITIES] = "Entity[]"};
    return names[field->type];
}

const char *material_type_name(const MaterialField *field) {
    static const char *const names[] = {
        [MATERIAL_CHOICE] = "string", [MATERIAL_FLAG] = "boolean",   [MATERIAL_MAP] = "Asset",
        [MATERIAL_NUMBER] = "number", [MATERIAL_VECTOR] = "Vector3", [MATERIAL_COLOR] = "Color3",
        [MATERIAL_GAIN] = "number"};
    return names[field->type];
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "page") == 0)
        write_lua_page(stdout);
    else if (argc == 2 && strcmp(argv[1], "stubs") == 0)
        write_lua_stubs(stdout);
    else
        return fputs("usage: write_reference page|stubs\n", stderr), 2;
    return fflush(stdout) != 0;
}
