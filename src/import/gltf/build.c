#include <pthread.h>

#include "base/parallel.h"
#include "import/gltf/reader.h"

// Runs tasks on every core, and keeps the fault of the earliest that fails.
typedef struct Batch {
    Gltf *gltf;
    bool (*task)(const struct Batch *batch, size_t index, Error *error);
    Job **order;
    pthread_mutex_t lock;
    atomic_size_t first_failed;
    Error *error;
} Batch;

static void run_task(void *context, size_t index) {
    Batch *batch = context;
    Error error = {0};
    if (index > batch->first_failed || batch->task(batch, index, &error))
        return;
    pthread_mutex_lock(&batch->lock);
    if (index < batch->first_failed) {
        batch->first_failed = index;
        *batch->error = error;
    }
    pthread_mutex_unlock(&batch->lock);
}

static bool do_job(const Batch *batch, size_t index, Error *error) {
    Job *job = batch->order[index];
    if (job->primitive)
        return gltf_build_mesh(batch->gltf, job, error) || error_within(error, "mesh %u", job->index);
    return asset_from_image_file(&job->asset, job->image.data, job->image.size, error) ||
           gltf_blame_image(batch->gltf, job->index, error);
}

static bool convert_draft(const Batch *batch, size_t index, Error *error) {
    Draft *draft = &batch->gltf->drafts.items[index];
    return !draft->glossy || gltf_convert_glossy(batch->gltf, draft, error);
}

// Meshes go first, as their indices are still to be checked. The largest lead, so that the cores end
// together.
static int compare_jobs(const void *left, const void *right) {
    const Job *a = *(Job *const *)left, *b = *(Job *const *)right;
    if (!a->primitive != !b->primitive)
        return a->primitive ? -1 : 1;
    return a->cost != b->cost ? (a->cost > b->cost ? -1 : 1) : (a > b) - (a < b);
}

static bool run_jobs(Gltf *gltf, Error *error) {
    Job **order = calloc(gltf->jobs.count + 1, sizeof *order);
    if (!order)
        return error_memory(error);
    for (size_t i = 0; i < gltf->jobs.count; i++)
        order[i] = &gltf->jobs.items[i];
    qsort(order, gltf->jobs.count, sizeof *order, compare_jobs);
    Batch batch = {gltf, do_job, order, PTHREAD_MUTEX_INITIALIZER, SIZE_MAX, error};
    parallel_for(gltf->jobs.count, run_task, &batch);
    free(order);
    batch.task = convert_draft;
    if (sound(error))
        parallel_for(gltf->drafts.count, run_task, &batch);
    return sound(error);
}

static bool check_joints(const Gltf *gltf, Error *error) {
    const Model *model = gltf->model;
    array_each (node, &model->nodes)
        for (uint32_t i = 0; node->skin != MODEL_NONE && i < node->primitives.count; i++) {
            const Job *job = &gltf->jobs.items[gltf->pieces.items[node->primitives.first + i].job];
            const uint32_t used = ((const Mesh *)job->asset.object)->joint_count,
                           given = model->skins.items[node->skin].joints.count;
            if (used > given)
                return error_input(error, "mesh %u: joint index %u is out of range: its skin has %u",
                                   job->index, used - 1, given);
        }
    return true;
}

// Zero, with `error` still sound, for an asset that was never made.
static AssetId keep(const Gltf *gltf, Asset *asset, Error *error) {
    return asset->object && sound(error) ? store_add(gltf->import->store, asset, error) : 0;
}

static AssetId keep_job(const Gltf *gltf, uint32_t index, Error *error) {
    Job *job = &gltf->jobs.items[index];
    if (!job->id)
        job->id = keep(gltf, &job->asset, error);
    return job->id;
}

static bool keep_draft(const Gltf *gltf, Draft *draft, Error *error) {
    gn_map *maps = draft->material.maps;
    maps[GN_MAP_ALBEDO].texture.id = keep(gltf, &draft->baked[0], error);
    maps[GN_MAP_ROUGHNESS].texture.id = maps[GN_MAP_METALLIC].texture.id =
        keep(gltf, &draft->baked[1], error);
    for (int slot = 0; slot < GN_MAP_COUNT; slot++)
        if (draft->jobs[slot] != MODEL_NONE)
            maps[slot].texture.id = keep_job(gltf, draft->jobs[slot], error);
    draft->id = sound(error) ? store_add_material(gltf->import->store, &draft->material, error) : 0;
    return draft->id;
}

bool gltf_build(Gltf *gltf, Error *error) {
    if (!run_jobs(gltf, error) || !check_joints(gltf, error))
        return false;
    array_each (draft, &gltf->drafts)
        if (!keep_draft(gltf, draft, error))
            return false;
    for (size_t i = 0; i < gltf->pieces.count; i++) {
        const Piece piece = gltf->pieces.items[i];
        gltf->model->primitives.items[i] =
            (ModelPrimitive){keep_job(gltf, piece.job, error), gltf->drafts.items[piece.draft].id};
    }
    return sound(error);
}
