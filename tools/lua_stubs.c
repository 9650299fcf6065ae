#include "reference.h"

static const char PREAMBLE[] =
    "---@meta\n"
    "-- Types for lua-language-server. `make reference` writes this file.\n\n"
    "---@alias Asset string|integer\n\n"
    "---@class RayHit\n---@field Entity Entity\n---@field Position Vector3\n---@field Normal Vector3\n"
    "---@field Distance number\n\n"
    "---@class FrameProfile\n---@field render number\n---@field script number\n---@field network number\n"
    "---@field passes table<string, number>\n\n"
    "---@alias Color3 Vector3\n";

static const struct {
    const char *type, *lines;
} OPERATORS[] = {
    {"Vector3",
     "---@operator add(Vector3): Vector3\n---@operator sub(Vector3): Vector3\n---@operator unm: Vector3\n"
     "---@operator mul(number|Vector3): Vector3\n---@operator div(number|Vector3): Vector3\n"},
    {"Quaternion", "---@operator mul(Quaternion): Quaternion\n---@operator mul(Vector3): Vector3\n"},
    {"Transform", "---@operator mul(Transform): Transform\n---@operator mul(Vector3): Vector3\n"},
};

static void write_choices(FILE *out, const char *const *choices) {
    for (const char *const *choice = choices; *choice; choice++)
        fprintf(out, "%s\"%s\"", choice > choices ? "|" : "", *choice);
}

static void write_field(FILE *out, const FieldInfo *field) {
    fprintf(out, "---@field %s %s", field->name, field->choices ? "" : field_type_name(field));
    if (field->choices)
        write_choices(out, field->choices);
    fprintf(out, " # %s\n", field->doc);
}

// How many of an entity's fields have this name.
static int namesakes(const char *name) {
    int count = 0;
    for (const FieldInfo *field = field_table; field < field_table + FIELD_COUNT; field++)
        count += field_is_shown(field) && component_is_for_entities(field->component) &&
                 strcmp(field->name, name) == 0;
    return count;
}

static void write_entity_fields(FILE *out) {
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        const ComponentInfo *info = &component_table[component];
        if (!component_is_for_entities(component))
            continue;
        if (component != COMPONENT_BASE && !namesakes(info->name))
            fprintf(out, "---@field %s %s # %s\n", info->name, info->field_count ? info->name : "boolean",
                    info->doc);
        each_field_of (field, component)
            if (namesakes(field->name) == 1)
                write_field(out, field);
    }
}

static void write_library(FILE *out, const Library *library) {
    fprintf(out, "\n---%s\n---@class %s%s\n", library->doc, library->name,
            library->methods ? "" : ".Library");
    for (const Member *member = library->members; member->name; member++) {
        fprintf(out, "---@field %s ", member->name);
        if (member->parameters)
            fprintf(out, "fun(%s%s%s%s)%s", library->methods ? "self: " : "",
                    library->methods ? library->name : "",
                    library->methods && member->parameters[0] ? ", " : "", member->parameters,
                    member->result ? ": " : "");
        fprintf(out, "%s%s%s\n", member->result ? member->result : "", member->doc ? " # " : "",
                member->doc ? member->doc : "");
    }
    for (size_t i = 0; library->methods && i < COUNT_OF(OPERATORS); i++)
        fputs(strcmp(OPERATORS[i].type, library->name) == 0 ? OPERATORS[i].lines : "", out);
    if (library == &entity_methods)
        write_entity_fields(out);
    if (!library->methods)
        fprintf(out, "%s = {}\n", library->name);
}

static void write_components(FILE *out) {
    fputs("\n---@alias ComponentName\n", out);
    for (Component component = COMPONENT_BASE + 1; component < COMPONENT_COUNT; component++)
        if (component_is_for_entities(component))
            fprintf(out, "---| \"%s\"\n", component_table[component].name);
    for (Component component = COMPONENT_BASE + 1; component < COMPONENT_COUNT; component++) {
        const ComponentInfo *info = &component_table[component];
        if (info->hidden || !info->field_count)
            continue;
        fprintf(out, "\n---%s\n---@class %s\n", info->doc, info->name);
        each_field_of (field, component)
            write_field(out, field);
    }
}

static void write_material_table(FILE *out, const char *table) {
    fprintf(out, "\n---@class MaterialSpec.%s\n", table);
    each_material_field (field)
        if (material_field_is_in(field, table))
            fprintf(out, "---@field %s? %s # %s\n", field->name, material_type_name(field), field->doc);
}

static void write_material(FILE *out) {
    fputs("\n---@class MaterialSpec\n---@field Id? string\n", out);
    each_material_field (field) {
        if (material_field_starts_table(field))
            fprintf(out, "---@field %s? MaterialSpec.%s\n", field->table, field->table);
        else if (field->choices && field->name)
            fprintf(out, "---@field %s? ", field->name), write_choices(out, field->choices), fputc('\n', out);
    }
    each_material_field (field)
        if (material_field_starts_table(field))
            write_material_table(out, field->table);
}

void write_lua_stubs(FILE *out) {
    fputs(PREAMBLE, out);
    for (const Library *const *library = libraries; *library; library++)
        write_library(out, *library);
    write_components(out);
    write_material(out);
}
