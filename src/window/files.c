#include "window/files.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_TREE_DEPTH = 3, MAX_TREE_FOLDERS = 64 }; // a lone script may lie in a home folder

#define LOOK_SECONDS 0.03
#define LOOK_SECONDS_PER_FILE 1e-4 // keeps the looking to about a hundredth of the time

static uint64_t hash_script_names(const char *folder) {
    uint64_t sum = 0;
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        const char *extension = strrchr(entry->d_name, '.');
        if (entry->d_name[0] != '.' && extension && strcasecmp(extension, ".lua") == 0)
            sum += hash_bytes(entry->d_name, strlen(entry->d_name), 0);
    }
    if (entries)
        closedir(entries);
    return sum;
}

static uint64_t read_state(const WatchedFile *file) {
    struct stat status;
    if (file->interest == INTEREST_SCRIPTS)
        return hash_script_names(file->path);
    if (stat(file->path, &status) != 0)
        return 0;
    const uint64_t facts[] = {status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, 0);
}

static uint64_t key_of(const char *path, Interest interest) {
    return hash_bytes(path, strlen(path), interest);
}

bool files_add(WatchedFiles *files, const char *path, Interest interest) {
    MapEntry *place = map_insert(&files->places, key_of(path, interest));
    if (!place)
        return false;
    if (!place->value) {
        WatchedFile file = {strdup(path), interest};
        if (!file.path || !array_push(&files->list, file)) {
            free(file.path);
            return false;
        }
        place->value = files->list.count;
        files->list.items[place->value - 1].state = read_state(&file);
    }
    files->list.items[place->value - 1].current = true;
    return true;
}

static bool add_tree(WatchedFiles *files, const char *folder, int depth, int *allowance) {
    bool ok = files_add(files, folder, INTEREST_CONTENTS);
    DIR *entries = depth < MAX_TREE_DEPTH ? opendir(folder) : NULL;
    for (const struct dirent *entry; ok && entries && *allowance > 0 && (entry = readdir(entries));) {
        char path[PATH_MAX];
        if (entry->d_type != DT_DIR || entry->d_name[0] == '.' ||
            snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) >= PATH_MAX)
            continue;
        --*allowance;
        ok = add_tree(files, path, depth + 1, allowance);
    }
    if (entries)
        closedir(entries);
    return ok;
}

bool files_add_tree(WatchedFiles *files, const char *folder) {
    return add_tree(files, folder, 0, &(int){MAX_TREE_FOLDERS});
}

void files_mark(WatchedFiles *files) {
    array_each (file, &files->list) {
        file->current = false;
    }
}

void files_sweep(WatchedFiles *files) {
    size_t kept = 0;
    array_each (file, &files->list) {
        const uint64_t key = key_of(file->path, file->interest);
        if (file->current) {
            files->list.items[kept++] = *file;
            map_find(&files->places, key)->value = kept;
        } else {
            map_remove(&files->places, key);
            free(file->path);
        }
    }
    files->list.count = kept;
}

void files_free(WatchedFiles *files) {
    files_mark(files);
    files_sweep(files);
    array_free(&files->list);
    map_free(&files->places);
}

bool files_changed(WatchedFiles *files, double now) {
    if (now - files->last_look < MAX(LOOK_SECONDS, LOOK_SECONDS_PER_FILE * (double)files->list.count))
        return false;
    files->last_look = now;
    const bool was_unsettled = files->unsettled;
    files->unsettled = false;
    array_each (file, &files->list) {
        const uint64_t state = read_state(file);
        files->unsettled |= state != file->state;
        file->state = state;
    }
    return was_unsettled && !files->unsettled;
}
