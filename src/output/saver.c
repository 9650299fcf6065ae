#include "output/saver.h"

enum { MAX_WAITING_BYTES = 256 << 20 }; // 32 frames at 1080p

static void encode(Task *task) {
    Save *save = (Save *)task;
    save->encoded = picture_encode(&save->picture, save->output->format, &save->file, &save->error);
    picture_free(&save->picture);
}

static bool retire_oldest(Saver *saver, bool write, Error *error) {
    Save *save = &saver->saves[saver->first];
    workers_wait(saver->workers, &save->task);
    const bool ok = !write || (save->encoded ? outbox_write(saver->outbox, save->output, &save->subject,
                                                            save->file.items, save->file.count, error)
                                             : error_set(error, save->error.status, "%s: %s",
                                                         save->output->pattern, save->error.message));
    array_free(&save->file);
    saver->bytes -= save->bytes;
    saver->first = (saver->first + 1) % MAX_SAVES, saver->count--;
    return ok;
}

bool saver_add(Saver *saver, const Output *output, const Subject *subject, Picture *picture, Error *error) {
    Save *save = &saver->saves[(saver->first + saver->count++) % MAX_SAVES];
    *save = (Save){
        {encode}, output, *subject, *picture, picture_area(picture) * gn_output_stride(picture->source)};
    *picture = (Picture){0};
    saver->bytes += save->bytes;
    workers_submit(saver->workers, &save->task);

    const size_t most = MIN(MAX_SAVES - 1, 2 * workers_count(saver->workers) + 2);
    while (saver->count > most || saver->bytes > MAX_WAITING_BYTES ||
           (saver->count && workers_finished(saver->workers, &saver->saves[saver->first].task)))
        if (!retire_oldest(saver, true, error))
            return false;
    return true;
}

bool saver_flush(Saver *saver, Error *error) {
    while (saver->count)
        if (!retire_oldest(saver, true, error))
            return false;
    return true;
}

void saver_discard(Saver *saver) {
    while (saver->count)
        retire_oldest(saver, false, NULL);
}
