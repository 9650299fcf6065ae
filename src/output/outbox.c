#include "output/outbox.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

enum { HELD_UNTOLD = 30 }; // outputs; the user of a longer run may be watching for them

Outbox outbox_create(const Log *log) {
    return (Outbox){log, READS_EMPTY};
}

void outbox_free(Outbox *outbox) {
    if (outbox->spool)
        fclose(outbox->spool);
    array_free(&outbox->held);
    map_free(&outbox->claims);
    reads_free(&outbox->reads);
}

static bool refuse(const char *path, Error *error) {
    return error_input(error, "cannot write %s: this run reads that file, so give the output another name",
                       path);
}

static bool cannot_write(const char *path, Error *error) {
    return error_input(error, "cannot write %s: %s", path, strerror(errno));
}

// ---- Names ----

static uint64_t key_of(const char *path) {
    return hash_bytes(path, strlen(path), 0);
}

// The other input that writes to `path`, or null.
static const char *find_rival(const Outbox *outbox, const char *path, const Subject *subject) {
    const MapEntry *claim = map_find(&outbox->claims, key_of(path));
    const char *input = claim ? claim->pointer : NULL;
    return input && input != subject->input && !path_same_file(input, subject->input) ? input : NULL;
}

static bool add_claim(Outbox *outbox, const char *path, const Subject *subject, Error *error) {
    MapEntry *claim = map_insert(&outbox->claims, key_of(path));
    if (claim)
        claim->pointer = (void *)subject->input;
    return claim || error_memory(error);
}

bool outbox_check(Outbox *outbox, const Output *output, const Subject *subject, Error *error) {
    char path[PATH_MAX] = "/dev/stdout";
    if (!pattern_is_stdout(output->pattern) && !pattern_expand(output->pattern, subject, path, error))
        return false;
    return output->steps_aside || reads_state(&outbox->reads, path) != READ_ALREADY || refuse(path, error);
}

bool outbox_claim(Outbox *outbox, const Output *output, const Subject *subject, Error *error) {
    char path[PATH_MAX];
    if (pattern_is_stdout(output->pattern))
        return true;
    if (!pattern_expand(output->pattern, subject, path, error))
        return false;
    const char *rival = find_rival(outbox, path, subject);
    return rival ? error_input(error, "%s already holds %s; put {folder} or {index} in the path", path, rival)
                 : add_claim(outbox, path, subject, error);
}

// Finds the first of NAME-render.png, NAME-render-2.png and so on that is neither read nor another's.
static ReadState step_aside(Outbox *outbox, const char *wanted, const Subject *subject, char path[PATH_MAX]) {
    const char *dot = strrchr(wanted, '.'), *extension = dot ? dot : "";
    const int stem = (int)(strlen(wanted) - strlen(extension));
    for (int attempt = 1;; attempt++) {
        char number[16] = "";
        if (attempt > 1)
            snprintf(number, sizeof number, "-%d", attempt);
        snprintf(path, PATH_MAX, "%.*s-render%s%s", stem, wanted, number, extension);
        const ReadState state = reads_state(&outbox->reads, path);
        if (state != READ_ALREADY && !find_rival(outbox, path, subject))
            return state;
    }
}

// ---- Writing ----

static bool hold(Outbox *outbox, const char *path, Held held, const void *data, Error *error) {
    if (!outbox->spool && !(outbox->spool = file_open_scratch(path)))
        return cannot_write(path, error);
    if (fwrite(data, 1, held.size, outbox->spool) != held.size || fflush(outbox->spool) != 0)
        return cannot_write(path, error);
    if (outbox->held.count == HELD_UNTOLD)
        log_note(outbox->log,
                 "an input could still read files such as %s, so they are replaced only when this run ends; "
                 "delete them first to get each as it is drawn",
                 path);
    return array_push(&outbox->held, held) || error_memory(error);
}

bool outbox_write(Outbox *outbox, const Output *output, const Subject *subject, const void *data, size_t size,
                  Error *error) {
    if (pattern_is_stdout(output->pattern))
        return file_write_all(STDOUT_FILENO, data, size) || cannot_write("to stdout", error);
    char wanted[PATH_MAX], aside[PATH_MAX];
    if (!pattern_expand(output->pattern, subject, wanted, error))
        return false;
    // First, since "new/../model.gltf" names no file until then.
    if (!path_make_folders(wanted, 0777))
        return cannot_write(wanted, error);
    ReadState state = reads_state(&outbox->reads, wanted);
    const bool moves = state == READ_ALREADY && output->steps_aside;
    if (moves)
        state = step_aside(outbox, wanted, subject, aside);

    if (state == READ_UNKNOWN)
        return error_memory(error);
    if (state == READ_PERHAPS)
        return hold(outbox, wanted, (Held){output, *subject, size}, data, error);
    if (state == READ_ALREADY) {
        if (!outbox->refusal.status)
            refuse(wanted, &outbox->refusal);
        return true;
    }
    if (!moves)
        return file_write(wanted, data, size, error);
    log_warn(outbox->log, "this run reads %s, so the picture goes to %s", wanted, aside);
    return add_claim(outbox, aside, subject, error) && file_write(aside, data, size, error);
}

static bool release(Outbox *outbox, const Held *held, Bytes *bytes, Error *error) {
    if (!array_reserve(bytes, held->size))
        return error_memory(error);
    return fread(bytes->items, 1, held->size, outbox->spool) == held->size
               ? outbox_write(outbox, held->output, &held->subject, bytes->items, held->size, error)
               : cannot_write(held->output->pattern, error);
}

bool outbox_end_reads(Outbox *outbox, Error *error) {
    reads_end(&outbox->reads);
    if (outbox->spool)
        rewind(outbox->spool);
    Bytes bytes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < outbox->held.count; i++)
        ok = release(outbox, &outbox->held.items[i], &bytes, error);
    array_free(&bytes);
    array_free(&outbox->held);
    return ok;
}

bool outbox_finish(Outbox *outbox, Error *error) {
    return outbox_end_reads(outbox, error) &&
           (!outbox->refusal.status || error_input(error, "%s", outbox->refusal.message));
}
