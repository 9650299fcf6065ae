#include "script/place.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/file.h"

// Takes `text`, even on failure.
static bool add(Sources *sources, const char *name, Bytes text, bool runs, Error *error) {
    const Source source = {strdup(name), text, runs};
    if (source.name && array_push(sources, source))
        return true;
    free(source.name);
    array_free(&text);
    return error_memory(error);
}

static bool add_file(Sources *sources, const char *name, const char *path, bool runs, Error *error) {
    Bytes text = {0};
    return file_read(path, SOURCE_MAX_BYTES, &text, error) && add(sources, name, text, runs, error);
}

bool sources_add(Sources *sources, const char *name, const void *text, size_t size, bool runs, Error *error) {
    Bytes copy = {0};
    if (size && !bytes_append(&copy, text, size))
        return error_memory(error);
    return add(sources, name, copy, runs, error);
}

bool sources_add_file(Sources *sources, const char *path, Error *error) {
    return add_file(sources, basename(path), path, true, error);
}

void sources_free(Sources *sources) {
    array_each (source, sources) {
        free(source->name);
        array_free(&source->text);
    }
    array_free(sources);
}

// Files or folders, by their names from the place's folder.
typedef Array(char *) Names;

static bool add_name(Names *names, const char *name, Error *error) {
    char *copy = strdup(name);
    if (copy && array_push(names, copy))
        return true;
    free(copy);
    return error_memory(error);
}

static void names_free(Names *names) {
    array_each (name, names)
        free(*name);
    array_free(names);
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_lua(const FTSENT *entry) {
    return entry->fts_namelen > 4 && strcasecmp(entry->fts_name + entry->fts_namelen - 4, ".lua") == 0;
}

// Hidden names are skipped, since editors and archivers leave files such as "._main.lua" about.
static bool list_entry(FTS *walk, FTSENT *entry, size_t prefix, Names *names, Error *error) {
    if (entry->fts_level > 0 && entry->fts_name[0] == '.')
        return fts_set(walk, entry, FTS_SKIP), true;
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return error_input(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
    if (entry->fts_info == FTS_SL && entry->fts_level == 1 && !is_lua(entry))
        return fts_set(walk, entry, FTS_FOLLOW), true;
    if ((entry->fts_info != FTS_F && entry->fts_info != FTS_SL) || !is_lua(entry))
        return true;
    return add_name(names, entry->fts_path + prefix + strspn(entry->fts_path + prefix, "/"), error);
}

static bool list_folder(const char *folder, Names *names, Error *error) {
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         compare_entries);
    if (!walk)
        return error_input(error, "%s: %s", folder, strerror(errno));
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(walk));)
        ok = list_entry(walk, entry, strlen(folder), names, error);
    fts_close(walk);
    return ok;
}

static bool is_under(const char *name, Side side) {
    const char *folder = side == SIDE_SERVER ? "server/" : "client/";
    return strncasecmp(name, folder, strlen(folder)) == 0;
}

static bool is_script(const char *name, Side side) {
    return is_under(name, side) && strchr(name, '/') == strrchr(name, '/');
}

static bool has_scripts(const Names *names, Side side) {
    array_each (name, names)
        if (is_script(*name, side))
            return true;
    return false;
}

// There may be several, whose names differ in case.
static bool list_server_folders(const char *folder, Names *servers, Error *error) {
    DIR *entries = opendir(folder);
    if (!entries)
        return error_input(error, "%s: %s", folder, strerror(errno));
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(entries));)
        ok = strcasecmp(entry->d_name, "server") != 0 || add_name(servers, entry->d_name, error);
    closedir(entries);
    return ok;
}

static bool lies_in(const Names *servers, const char *folder, const char *name) {
    array_each (server, servers) {
        char path[PATH_MAX], real[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", folder, *server) >= PATH_MAX ||
            path_resolve(path, folder, name, real, NULL))
            return true;
    }
    return false;
}

bool place_is_private(const char *folder, const char *name) {
    Names servers = {0};
    const bool private = !list_server_folders(folder, &servers, NULL) || lies_in(&servers, folder, name);
    names_free(&servers);
    return private;
}

static bool read_side(const char *folder, const char *root, const Names *names, const Names *servers,
                      Side side, Sources *sources, Error *error) {
    if (!has_scripts(names, side))
        return has_scripts(names, side == SIDE_SERVER ? SIDE_CLIENT : SIDE_SERVER) ||
               error_input(error, "%s: a place's folder needs a script in server/ or client/", folder);
    array_each (name, names) {
        char path[PATH_MAX];
        const bool wanted = side == SIDE_SERVER
                                ? is_script(*name, side)
                                : !is_under(*name, SIDE_SERVER) && !lies_in(servers, folder, *name);
        if (wanted && !(path_resolve(root, folder, *name, path, error) &&
                        add_file(sources, *name, path, is_script(*name, side), error)))
            return false;
    }
    return true;
}

bool place_read(const char *path, const char *root, Side side, Sources *sources, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_input(error, "%s: %s", path, strerror(errno));
    if (!S_ISDIR(status.st_mode))
        return side == SIDE_CLIENT || sources_add_file(sources, path, error);
    Names names = {0}, servers = {0};
    const bool ok = list_folder(path, &names, error) && list_server_folders(path, &servers, error) &&
                    read_side(path, root ? root : path, &names, &servers, side, sources, error);
    names_free(&names);
    names_free(&servers);
    return ok;
}
