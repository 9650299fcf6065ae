#include "view/view.h"

#include <string.h>

#include "view/motion.h"
#include "view/resources.h"
#include "world/watch.h"

enum { IDLE_BYTES = 256 << 20 }; // of assets that nothing uses: all the built-in materials and a few models

// What the renderer holds for one entity.
typedef struct Shown {
    gn_instance instance;
    Resource *mesh, *material;
    Resource **section_materials;
    uint32_t section_count;
    bool is_light;
} Shown;

// An instance that the last tick moved.
typedef struct Mover {
    gn_instance instance;
    Affine from;
    gn_instance_desc to;
} Mover;

struct View {
    gn_renderer *renderer;
    Resources resources;
    World *world;
    Watcher *watcher;
    Array(Shown) shown; // by Entity.index
    LightList lights;
    bool lights_changed;
    Pose pose; // these two are scratch space
    Array(gn_section) sections;

    bool smooth;          // the rest is only for a smooth view
    Array(Affine) places; // by Entity.index
    Array(Mover) movers;
    LightList earlier_lights, blended_lights;
    CameraAnchor earlier_anchor, anchor;
};

View *view_create(gn_renderer *renderer, bool smooth, Error *error) {
    View *view = malloc(sizeof *view);
    if (view)
        *view = (View){.renderer = renderer, .resources = {renderer}, .smooth = smooth};
    else
        (void)error_memory(error);
    return view;
}

void view_destroy(View *view) {
    if (!view)
        return;
    view_follow(view, NULL, NULL);
    resources_free(&view->resources);
    pose_free(&view->pose);
    array_free(&view->shown), array_free(&view->sections), array_free(&view->places),
        array_free(&view->movers);
    array_free(&view->lights), array_free(&view->earlier_lights), array_free(&view->blended_lights);
    free(view);
}

static void release_appearance(View *view, Shown *shown) {
    resources_release(&view->resources, shown->mesh);
    resources_release(&view->resources, shown->material);
    for (uint32_t i = 0; i < shown->section_count; i++)
        resources_release(&view->resources, shown->section_materials[i]);
    free(shown->section_materials);
    *shown = (Shown){.instance = shown->instance, .is_light = shown->is_light};
}

static void hide(View *view, Shown *shown) {
    if (shown->instance.id)
        gn_instance_destroy(view->renderer, shown->instance);
    shown->instance.id = 0;
    release_appearance(view, shown);
}

static void forget(View *view, Shown *shown) {
    hide(view, shown);
    view->lights_changed |= shown->is_light;
    shown->is_light = false;
}

bool view_follow(View *view, World *world, Error *error) {
    // From the end, so that the renderer has no instance to move into a gap.
    for (; view->shown.count > 0; view->shown.count--)
        forget(view, &view->shown.items[view->shown.count - 1]);
    gn_set_lights(view->renderer, NULL, 0, NULL);
    view->movers.count = view->lights.count = 0;
    view->lights_changed = false;
    view->anchor = view->earlier_anchor = (CameraAnchor){0};
    if (view->watcher)
        watcher_destroy(view->watcher);
    view->watcher = world ? watcher_create(world, WATCH_EFFECTS, error) : NULL;
    view->world = view->watcher ? world : NULL;
    return view->world == world;
}

// What is released stays idle until the end of the sync, so taking it again costs nothing.
static bool restyle(View *view, Shown *shown, const Drawable *drawable, Error *error) {
    Store *store = world_store(view->world);
    release_appearance(view, shown);
    if (drawable->mesh && !(shown->mesh = resources_mesh(&view->resources, store, drawable->mesh, error)))
        return false;
    shown->material = resources_material(&view->resources, store, &drawable->appearance.key, error);
    return shown->material;
}

static bool restyle_sections(View *view, Shown *shown, Error *error) {
    const size_t count = view->pose.sections.count;
    if (!array_resize(&view->sections, count) ||
        !(shown->section_materials = calloc(count, sizeof(Resource *))))
        return error_memory(error);
    shown->section_count = count;
    for (size_t i = 0; i < count; i++) {
        const Appearance *section = &view->pose.sections.items[i];
        Resource *material =
            resources_material(&view->resources, world_store(view->world), &section->key, error);
        if (!(shown->section_materials[i] = material))
            return false;
        view->sections.items[i] = (gn_section){
            {material->handle}, {section->color[0], section->color[1], section->color[2]}, section->id};
    }
    return true;
}

static bool show_pose(View *view, Shown *shown, const Entity *entity, Error *error) {
    const Pose *pose = &view->pose;
    if (!entity_pose(view->world, entity, &view->pose, error))
        return false;
    const bool new_sections = pose->sections.count && !shown->section_count;
    if (new_sections && !restyle_sections(view, shown, error))
        return false;
    const gn_pose desc = {
        .joints = pose->joints.count ? (const float(*)[3][4])pose->joints.items : NULL,
        .morph_weights = pose->morph_weights.count ? pose->morph_weights.items : NULL,
        .sections = new_sections ? view->sections.items : NULL,
        .joint_count = pose->joints.count,
        .morph_count = pose->morph_weights.count,
        .section_count = new_sections ? pose->sections.count : 0,
    };
    return gn_instance_pose(view->renderer, shown->instance, &desc, error);
}

static void describe(const Shown *shown, const Drawable *drawable, gn_instance_desc *desc) {
    vec3_to_doubles(drawable->transform.origin, desc->position);
    for (int axis = 0; axis < 3; axis++)
        vec3_to_floats(drawable->transform.axes[axis], desc->axes[axis]);
    desc->shape = drawable->shape;
    desc->mesh.id = shown->mesh ? shown->mesh->handle : 0;
    desc->material.id = shown->material->handle;
    memcpy(desc->color, drawable->appearance.color, sizeof desc->color);
    desc->opacity = drawable->opacity;
    desc->id = drawable->appearance.id;
    desc->casts_shadow = drawable->casts_shadow;
}

static bool note_motion(View *view, const Entity *entity, const Drawable *drawable,
                        const gn_instance_desc *desc, Error *error) {
    if (!array_resize(&view->places, view->shown.count))
        return error_memory(error);
    Affine *place = &view->places.items[entity->index];
    const Mover mover = {view->shown.items[entity->index].instance, *place, *desc};
    *place = drawable->transform;
    return !mover.instance.id || array_push(&view->movers, mover) || error_memory(error);
}

static bool show(View *view, Shown *shown, const Change *change, Error *error) {
    Drawable drawable;
    if (!entity_drawable(view->world, change->entity, &drawable)) {
        hide(view, shown);
        return true;
    }
    if ((change->restyled || !shown->instance.id) && !restyle(view, shown, &drawable, error))
        return false;
    gn_instance_desc desc;
    describe(shown, &drawable, &desc);
    if (view->smooth && !note_motion(view, change->entity, &drawable, &desc, error))
        return false;
    if (shown->instance.id ? !gn_instance_update(view->renderer, shown->instance, &desc, error)
                           : !(shown->instance = gn_instance_create(view->renderer, &desc, error)).id)
        return false;
    return !drawable.posed || show_pose(view, shown, change->entity, error);
}

static bool apply(View *view, const Change *change, Error *error) {
    const Entity *entity = change->entity;
    if (entity->index >= view->shown.count && !array_resize(&view->shown, entity->index + 1))
        return error_memory(error);
    Shown *shown = &view->shown.items[entity->index];
    view->lights_changed |= shown->is_light | entity_has(entity, COMPONENT_LIGHT);
    shown->is_light = entity_has(entity, COMPONENT_LIGHT);

    const size_t movers = view->movers.count;
    if (show(view, shown, change, error))
        return true;
    hide(view, shown);
    view->movers.count = movers;
    return error_within(error, "entity %u (%.100s)", entity->id, blob_text(entity->base.name));
}

static bool sync_lights(View *view, Error *error) {
    const LightList spare = view->earlier_lights;
    view->earlier_lights = view->lights, view->lights = spare;
    return world_lights(view->world, &view->lights, error) &&
           gn_set_lights(view->renderer, view->lights.items, view->lights.count, error);
}

// Ends the last tick's motion, wherever the last frame left it.
static bool settle(View *view, Error *error) {
    const bool ok = view_blend(view, 1, &(gn_camera){0}, error);
    view->movers.count = 0;
    view->earlier_anchor = view->anchor;
    view->anchor = motion_camera_anchor(view->world);
    return ok;
}

bool view_sync(View *view, Error *error) {
    if (view->smooth && !settle(view, error))
        return false;
    view->lights_changed = false;
    const Changes changes = watcher_take(view->watcher);
    for (size_t i = 0; i < changes.removed_count; i++)
        if (changes.removed[i].index < view->shown.count)
            forget(view, &view->shown.items[changes.removed[i].index]);

    bool ok = true;
    for (size_t i = 0; i < changes.changed_count; i++) {
        Error cause;
        if (apply(view, &changes.changed[i], &cause))
            continue;
        if (ok || cause.status != GN_ERROR_INPUT)
            ok = error_set(error, cause.status, "%s", cause.message);
        if (cause.status != GN_ERROR_INPUT)
            return false;
    }
    resources_trim(&view->resources, IDLE_BYTES);
    return (!view->lights_changed || sync_lights(view, error)) && ok;
}

bool view_blend(View *view, double fraction, gn_camera *camera, Error *error) {
    motion_blend_camera(&view->earlier_anchor, &view->anchor, fraction, camera);
    array_each (mover, &view->movers) {
        gn_instance_desc between = mover->to;
        if (fraction < 1)
            motion_blend_instance(&mover->from, fraction, &between);
        if (!gn_instance_update(view->renderer, mover->instance, &between, error))
            return false;
    }
    if (!view->lights_changed)
        return true;
    if (!array_resize(&view->blended_lights, view->lights.count))
        return error_memory(error);
    motion_blend_lights(&view->earlier_lights, &view->lights, fraction, view->blended_lights.items);
    return gn_set_lights(view->renderer, view->blended_lights.items, view->lights.count, error);
}
