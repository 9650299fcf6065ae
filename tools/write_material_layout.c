// write_material_layout FILE: writes, from the material table, a header for both C and GLSL that says how a
// material lies on the GPU. The build runs it, and render/scene/layout.h includes the result.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "assets/material_table.h"

// MaterialHeader.flags: layout.h has the bits below these flags, and the lobes have the upper half.
enum { FIRST_FLAG = 4, FIRST_LOBE = 16, FLAG_BITS = 32 };
enum { HEADER_WORDS = 3, ALIGNMENT_WORDS = 4 };

_Static_assert(GN_MAP_COUNT <= 32, "MaterialHeader.maps has a bit for each map");

static bool is_stored(const MaterialField *field) {
    return field->type == MATERIAL_CHOICE || material_field_is_floats(field);
}

static bool is_wide(const MaterialField *field) {
    return material_field_floats(field) == ALIGNMENT_WORDS;
}

// The length of "water." in "water.flow_speed", and zero for a member that is in no group.
static int group_length(const MaterialField *field) {
    const char *dot = strchr(field->member, '.');
    return dot ? (int)(dot + 1 - field->member) : 0;
}

static bool share_group(const MaterialField *a, const MaterialField *b) {
    return is_stored(a) && is_stored(b) && group_length(a) &&
           strncmp(a->member, b->member, group_length(a)) == 0;
}

static bool share_lobe(const MaterialField *a, const MaterialField *b) {
    return a->lobe && b->lobe && strcmp(a->lobe, b->lobe) == 0;
}

// Whether the row is the first of those that share something with it.
static bool leads(const MaterialField *field, bool (*share)(const MaterialField *, const MaterialField *)) {
    each_material_member (other)
        if (share(field, other))
            return other == field;
    return false;
}

static void write_constant(FILE *out, const char *prefix, const char *name) {
    for (fputs(prefix, out); *name; name++)
        fputc(*name == '.' ? '_' : toupper(*name), out);
}

static void define_bit(FILE *out, const char *prefix, const char *name, int bit) {
    fputs("#define ", out);
    write_constant(out, prefix, name);
    fprintf(out, " (1u << %d)\n", bit);
}

// False if the bits run out.
static bool write_constants(FILE *out) {
    int flag = FIRST_FLAG, lobe = FIRST_LOBE;
    each_material_member (field) {
        if (field->type == MATERIAL_MAP)
            fprintf(out, "#define %s %u\n", field->member + strlen("GN_"), material_field_slot(field));
        if (field->type == MATERIAL_FLAG)
            define_bit(out, "MATERIAL_", field->member, flag++);
        if (leads(field, share_lobe))
            define_bit(out, "LOBE_", field->lobe, lobe++);
    }
    fprintf(out, "#define FIRST_LOBE_BIT %d\n#define LOBE_COUNT %d\n", FIRST_LOBE, lobe - FIRST_LOBE);
    return flag <= FIRST_LOBE && lobe <= FLAG_BITS;
}

static void write_member(FILE *out, const MaterialField *field) {
    static const char *const types[] = {"uint", "float", "vec2", "vec3", "vec4"};
    fprintf(out, "    %s %s;\n", types[material_field_floats(field)], field->member + group_length(field));
}

// GpuWater, for "water.".
static void write_group_type(FILE *out, const MaterialField *field) {
    fprintf(out, "Gpu%c%.*s", toupper(field->member[0]), group_length(field) - 2, field->member + 1);
}

static void write_group(FILE *out, const MaterialField *leader) {
    fputs("\nSTRUCT(", out), write_group_type(out, leader), fputs(") {\n", out);
    each_material_member (field)
        if (share_group(leader, field))
            write_member(out, field);
    fputs("};\n", out);
}

// Each vec4 comes first, where it is aligned for one load.
static void write_struct(FILE *out) {
    size_t words = HEADER_WORDS;
    fputs("\nSTRUCT(GpuMaterial) {\n", out);
    each_material_member (field)
        if (is_wide(field) && !group_length(field))
            write_member(out, field);
    fputs("    MaterialHeader header;\n", out);
    each_material_member (field) {
        words += is_stored(field) ? field->size / sizeof(uint32_t) : 0;
        if (leads(field, share_group)) {
            fputs("    ", out), write_group_type(out, field);
            fprintf(out, " %.*s;\n", group_length(field) - 1, field->member);
        } else if (is_stored(field) && !is_wide(field) && !group_length(field)) {
            write_member(out, field);
        }
    }
    if (words % ALIGNMENT_WORDS)
        fprintf(out, "    uint unused[%zu];\n", ALIGNMENT_WORDS - words % ALIGNMENT_WORDS);
    fputs("};\n", out);
}

// For the host: where each row of the table goes.
static void write_places(FILE *out) {
    fputs("\n#define GPU_MATERIAL_PLACES { \\\n", out);
    each_material_member (field) {
        fprintf(out, "    [%td] = {", field - material_table);
        if (is_stored(field))
            fprintf(out, ".offset = offsetof(GpuMaterial, %s)", field->member);
        else if (field->type == MATERIAL_FLAG)
            write_constant(out, ".flag = MATERIAL_", field->member);
        else
            fputc('0', out);
        if (field->lobe)
            write_constant(out, ", .lobe = LOBE_", field->lobe);
        fputs("}, \\\n", out);
    }
    fputs("}\n", out);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return fputs("usage: write_material_layout FILE\n", stderr), 2;
    FILE *out = fopen(argv[1], "w");
    if (!out)
        return perror(argv[1]), 1;
    fputs("// Written from src/assets/material_table.c by the build.\n", out);
    const bool fits = write_constants(out);
    each_material_member (field)
        if (leads(field, share_group))
            write_group(out, field);
    write_struct(out);
    write_places(out);
    if (!fits)
        fputs("the material table has more flags or lobes than MaterialHeader.flags has bits\n", stderr);
    return fclose(out) != 0 || !fits;
}
