#include "session/input.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/color.h"
#include "import/import.h"
#include "world/prefab.h"

void input_folder(const char *input, char folder[PATH_MAX]) {
    struct stat status;
    const bool is_folder = stat(input, &status) == 0 && S_ISDIR(status.st_mode);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", input);
    snprintf(folder, PATH_MAX, "%s", is_folder ? path : dirname(path));
}

// By content, except that a damaged model should not be reported as bad Lua.
bool input_is_model(const char *input, bool *is_model, Error *error) {
    const int descriptor = open(input, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return error_input(error, "%s: %s", input, strerror(errno));
    uint8_t start[64];
    const ssize_t size = pread(descriptor, start, sizeof start, 0);
    const bool is_folder = size < 0 && errno == EISDIR;
    close(descriptor);
    const char *dot = strrchr(input, '.');
    const bool named_script = !dot || strchr(dot, '/') || strcasecmp(dot, ".lua") == 0;
    *is_model = !is_folder && (!named_script || import_recognize(start, MAX(size, 0)));
    return true;
}

static bool use_sun(World *world, const ModelSettings *own, Error *error) {
    Entity *settings = world_find(world, SETTINGS_ID);
    const float *tint = own->sun_tint;
    const Vec3 color = {srgb_from_linear(tint[0]), srgb_from_linear(tint[1]), srgb_from_linear(tint[2])};
    return entity_set_number(world, settings, FIELD_SUN_AZIMUTH, own->sun_azimuth, error) &&
           entity_set_number(world, settings, FIELD_SUN_ELEVATION, own->sun_elevation, error) &&
           entity_set_number(world, settings, FIELD_SUN_INTENSITY, own->sun_intensity, error) &&
           entity_set(world, settings, FIELD_SUN_TINT, (Value){.vector = color}, error);
}

bool input_spawn_model(World *world, AssetId model, Error *error) {
    if (!model_spawn(world, model, error))
        return false;
    world_step(world, 0);
    const ModelSettings *own = &store_model(world_store(world), model, NULL)->settings;
    return !own->has_sun || use_sun(world, own, error);
}
