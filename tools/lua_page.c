#include "base/color.h"
#include "reference.h"

#define UNBOUNDED 1e9 // a range this wide is only there to keep numbers finite

static const char INTRODUCTION[] =
    "# Lua reference\n\n"
    "<!-- `make reference` writes this page from the tables in src/world and src/script. -->\n\n"
    "[A first place](first-place.md) explains how scripts run. Lengths are studs, and colours are sRGB from 0 to 1.\n"
    "An `Asset` is an ID held as a decimal string; a name or a path also serves, and 0 is none.\n"
    "A number outside its range is clamped. A wrong type, NaN or an unknown name is an error.\n";

// Escapes the bars of a union type, which would end a table's cell.
static void write_cell(FILE *out, const char *text) {
    for (; *text; text++)
        fputs(*text == '|' ? "\\|" : (char[]){*text, 0}, out);
}

static void write_library(FILE *out, const Library *library) {
    fprintf(out, "\n### %s%s\n\n%s\n\n| Member | Gives | |\n|---|---|---|\n", library->name,
            library->methods ? " values" : "", library->doc);
    for (const Member *member = library->members; member->name; member++) {
        fprintf(out, "| `%s%s", library->methods && member->parameters ? ":" : "", member->name);
        if (member->parameters)
            fputc('(', out), write_cell(out, member->parameters), fputc(')', out);
        fputs("` | ", out);
        write_cell(out, member->result ? member->result : "");
        fprintf(out, " | %s |\n", member->doc ? member->doc : "A group of [settings](#settings).");
    }
}

static void write_range(FILE *out, double low, double high) {
    if (high < UNBOUNDED)
        fprintf(out, ", %g to %g", low, high);
    else if (low > -UNBOUNDED)
        fprintf(out, ", from %g", low);
}

static void write_default(FILE *out, const FieldInfo *field) {
    const Value value = field->initial;
    if (field->flags & FIELD_READ_ONLY)
        fputs("read-only", out);
    else if (field->type == TYPE_BOOLEAN)
        fputs(value.boolean ? "true" : "false", out);
    else if (field->type == TYPE_NUMBER && isinf(value.number))
        fputs("`math.huge`", out);
    else if (field->type == TYPE_INTEGER || field->type == TYPE_NUMBER)
        fprintf(out, "%.5g", field->type == TYPE_NUMBER ? value.number : value.integer);
    else if (field->type == TYPE_CHOICE)
        fputs(field->choices[value.integer], out);
    else if (field->type == TYPE_VECTOR || field->type == TYPE_COLOR)
        fprintf(out, "%g, %g, %g", value.vector.x, value.vector.y, value.vector.z);
}

static void write_component(FILE *out, Component component) {
    const ComponentInfo *info = &component_table[component];
    fprintf(out, "\n### %s\n\n%s%s\n", info->name, info->doc,
            !info->field_count ? " It is a tag, which reads and writes as a boolean."
            : info->implicit   ? " Writing a field adds it."
                               : "");
    if (info->field_count)
        fputs("\n| Field | Type | Default | |\n|---|---|---|---|\n", out);
    each_field_of (field, component) {
        fprintf(out, "| `%s` | ", field->name);
        for (const char *const *choice = field->choices; choice && *choice; choice++)
            fprintf(out, "%s%s", choice > field->choices ? ", " : "", *choice);
        fputs(field->choices ? "" : field_type_name(field), out);
        if (field->type == TYPE_NUMBER || field->type == TYPE_INTEGER)
            write_range(out, field->low, field->high);
        fputs(" | ", out);
        write_default(out, field);
        fprintf(out, " | %s |\n", field->doc);
    }
}

static void write_material_field(FILE *out, const MaterialField *field, const float *value) {
    fprintf(out, "| `%s.%s` | %s", field->table, field->name, material_type_name(field));
    if (field->type == MATERIAL_NUMBER || field->type == MATERIAL_GAIN)
        write_range(out, field->range.low, field->range.high), fprintf(out, " | %g", value[0]);
    else if (field->type == MATERIAL_VECTOR)
        fprintf(out, " | %g, %g, %g", value[0], value[1], value[2]);
    else if (field->type == MATERIAL_COLOR)
        fprintf(out, " | %.5g, %.5g, %.5g", srgb_from_linear(value[0]), srgb_from_linear(value[1]),
                srgb_from_linear(value[2]));
    else
        fputs(field->type == MATERIAL_FLAG ? " | false" : " | ", out);
    fprintf(out, " | %s |\n", field->doc);
}

static void write_material(FILE *out) {
    fputs(
        "\n## MaterialSpec\n\nThe table that `DefineMaterial` takes has an `Id`, a `Pipeline` and a `Model`, which\n"
        "[Lighting and materials](lighting-and-materials.md#your-own-materials) describes, and these tables.\n"
        "\n| Field | Type | Default | |\n|---|---|---|---|\n",
        out);
    const Material material = script_default_material();
    each_material_field (field)
        if (field->table)
            write_material_field(out, field,
                                 field->alias ? field->initial : material_member(&material, field));
}

void write_lua_page(FILE *out) {
    fputs(INTRODUCTION, out);
    fputs("\n## Libraries\n", out);
    for (const Library *const *library = libraries; *library; library++)
        write_library(out, *library);
    fputs(
        "\n## Components\n\nA field is reached through its component, as in `camera.CameraLens.fovY`, and directly where\n"
        "its name is unique, as in `lamp.Range`.\n",
        out);
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        if (component == COMPONENT_SCREEN)
            fputs("\n## Settings\n\n`Screen` is in `game.World`, and the others are in `game.Lighting`.\n",
                  out);
        if (!component_table[component].hidden)
            write_component(out, component);
    }
    write_material(out);
}
