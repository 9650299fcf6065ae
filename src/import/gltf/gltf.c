// Follows the glTF 2.0 specification and the extensions that container.c lists.
// The whole file is checked, and its work planned, before any image is decoded or any mesh built.
#include "import/gltf/reader.h"

// Draco and sparse morph targets, the tightest packings, expand real models less than this.
enum { MAX_EXPANSION = 1024 };
#define FREE_UNPACKED_SIZE (16ull << 20)
#define MAX_UNPACKED_SIZE (16ull << 30)

bool gltf_planned(const Gltf *gltf, Plan plan, uint64_t key, uint64_t *value) {
    const MapEntry *entry = map_find(&gltf->planned, hash_bytes(&key, sizeof key, plan));
    if (entry)
        *value = entry->value;
    return entry;
}

bool gltf_plan(Gltf *gltf, Plan plan, uint64_t key, uint64_t value, Error *error) {
    MapEntry *entry = map_insert(&gltf->planned, hash_bytes(&key, sizeof key, plan));
    if (entry)
        entry->value = value;
    return entry || error_memory(error);
}

bool gltf_spend(Gltf *gltf, uint64_t bytes, Error *error) {
    const uint64_t limit = MIN(FREE_UNPACKED_SIZE + MAX_EXPANSION * gltf->input_size, MAX_UNPACKED_SIZE);
    return atomic_fetch_add(&gltf->unpacked_size, bytes) + bytes <= limit ||
           fault(error, "the model unpacks to over %zu MiB, the limit for files of %zu bytes", limit >> 20,
                 gltf->input_size);
}

static void warn_of_omissions(const Gltf *gltf) {
    static const char *const messages[OMIT_COUNT] = {
        [OMIT_POINTS_AND_LINES] = "points and lines are not drawn",
        [OMIT_UV_SETS] = "a material has more than two UV sets; the textures on the others are left out",
        [OMIT_BLIND_CAMERA] = "cameras with no projection, or with a view of no size, are ignored",
        [OMIT_SECOND_SUN] = "only the first directional light shines",
    };
    for (Omission omission = 0; omission < OMIT_COUNT; omission++)
        if (gltf->omitted[omission])
            log_warn(gltf->import->log, "%s", messages[omission]);
}

static void release(Gltf *gltf) {
    array_each (block, &gltf->blocks)
        array_free(block);
    array_each (job, &gltf->jobs)
        asset_free(&job->asset);
    array_each (draft, &gltf->drafts) {
        asset_free(&draft->baked[0]);
        asset_free(&draft->baked[1]);
    }
    array_free(&gltf->blocks);
    array_free(&gltf->buffers);
    array_free(&gltf->views);
    array_free(&gltf->accessors);
    array_free(&gltf->nodes);
    array_free(&gltf->jobs);
    array_free(&gltf->drafts);
    array_free(&gltf->pieces);
    map_free(&gltf->block_of_path);
    map_free(&gltf->planned);
    json_decref(gltf->root);
}

bool gltf_import(const Import *import, const uint8_t *data, size_t size, GltfScope scope, Model *model,
                 Error *error) {
    Gltf gltf = {.import = import, .scope = scope, .model = model, .input_size = size};
    Error first = {0};
    const bool ok = gltf_open(&gltf, (Slice){data, size}, &first) && gltf_link_nodes(&gltf, &first) &&
                    gltf_read_buffers(&gltf, &first) && gltf_read_scene(&gltf, &first) &&
                    gltf_read_clips(&gltf, &first) && model_check(model, &first) && gltf_build(&gltf, &first);
    if (ok)
        warn_of_omissions(&gltf);
    else if (error)
        *error = first;
    release(&gltf);
    return ok;
}
