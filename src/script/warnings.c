// Warnings about what is legal but seldom meant. Each is given once.
#include <ctype.h>

#include "script/values.h"

// ---- A local Update ----

// Where `word` starts, if only spaces lie between it and `at`. Otherwise null.
static const char *word_before(const char *text, const char *at, const char *word) {
    const char *end = at;
    while (end > text && isspace((unsigned char)end[-1]))
        end--;
    const size_t size = strlen(word);
    return end < at && (size_t)(end - text) >= size && memcmp(end - size, word, size) == 0 ? end - size
                                                                                           : NULL;
}

static bool declares_local(const char *text, const char *name) {
    const char *function = word_before(text, name, "function");
    if (!word_before(text, function ? function : name, "local"))
        return false;
    const char *newline = memrchr(text, '\n', name - text), *line = newline ? newline : text;
    return !memmem(line, name - line, "--", 2);
}

void warn_of_local_update(const Scripts *scripts, const Source *script) {
    const char *text = (const char *)script->text.items;
    const size_t size = script->text.count, length = strlen("Update");
    for (size_t at = 0, line = 1; at + length <= size; line += text[at++] == '\n') {
        const char *after = text + at + length;
        if (memcmp(text + at, "Update", length) == 0 &&
            (after == text + size || !(isalnum((unsigned char)*after) || *after == '_')) &&
            declares_local(text, text + at)) {
            log_warn(
                scripts->desc.log,
                "%s:%zu: a local Update is not called each tick; write 'function Update(dt)' without 'local'",
                script->name, line);
            return;
        }
    }
}

// ---- Writes ----

static void warn_of_degrees(lua_State *L, Field field, double number) {
    Scripts *scripts = scripts_of(L);
    const FieldInfo *info = &field_table[field];
    if (number <= M_PI || scripts->warnings.of_degrees & FIELD_BIT(field))
        return;
    scripts->warnings.of_degrees |= FIELD_BIT(field);
    char location[LOCATION_SIZE];
    locate(L, location, sizeof location);
    log_warn(scripts->desc.log, "%s%s is in radians, so %g was clamped to %g; for degrees write math.rad(%g)",
             location, info->name, number, info->high, number);
}

// The rig that will overwrite it, or COMPONENT_BASE for none. A CameraFly that comes later starts as the
// camera faces.
static Component rig_against(const World *world, const CameraWrite *write) {
    const Entity *camera = world_find(world, write->camera);
    if (camera && entity_has(camera, COMPONENT_CAMERA_FLY))
        return write->was_flying && write->field != FIELD_POSITION ? COMPONENT_CAMERA_FLY : COMPONENT_BASE;
    return camera && entity_has(camera, COMPONENT_CAMERA_ORBIT) ? COMPONENT_CAMERA_ORBIT : COMPONENT_BASE;
}

// The script may yet add or remove a rig, so the verdict waits until it returns.
static void note_camera_write(lua_State *L, const Entity *camera, Field field) {
    Warnings *warnings = &scripts_of(L)->warnings;
    CameraWrite *write = &warnings->camera_write;
    if (warnings->of_rig || rig_against(world_of(L), write))
        return;
    *write = (CameraWrite){camera->id, field, entity_has(camera, COMPONENT_CAMERA_FLY)};
    locate(L, write->location, sizeof write->location);
}

void warnings_note_write(lua_State *L, const Entity *entity, Field field, Value value) {
    if (field == FIELD_FOV_Y || field == FIELD_INNER_ANGLE || field == FIELD_OUTER_ANGLE)
        warn_of_degrees(L, field, value.number);
    if (entity_has(entity, COMPONENT_CAMERA_LENS) &&
        (field == FIELD_POSITION || field == FIELD_ROTATION || field == FIELD_ORIENTATION))
        note_camera_write(L, entity, field);
}

void warn_of_camera_write(Scripts *scripts) {
    CameraWrite *write = &scripts->warnings.camera_write;
    const Component rig = rig_against(scripts->world, write);
    write->camera = 0;
    if (!rig)
        return;
    scripts->warnings.of_rig = true;
    const char *name = component_table[rig].name;
    log_warn(
        scripts->desc.log,
        "%sthe camera's %s will overwrite this %s; set the fields of %s, or call :RemoveComponent(\"%s\")",
        write->location, name, field_table[write->field].name, name, name);
}
