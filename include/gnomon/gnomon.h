/* gnomon: a real-time Vulkan renderer with sun shadows exact to the pixel.
 *
 * Space is right-handed with +Y up and -Z forward. Lengths are studs and colours are linear RGB.
 * Calls copy what they are given, so the caller keeps every pointer that it passes.
 * A call that can fail returns false, NULL or a zero handle, and fills `error` unless that is NULL.
 * Use a renderer from one thread at a time. Renderers share nothing.
 * Start each option struct from its gn_default_*(), since zero is a real value in most fields. */
#ifndef GNOMON_H
#define GNOMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GN_API __attribute__((visibility("default")))

/* The library's version as "MAJOR.MINOR.PATCH", in static storage. */
GN_API const char *gn_version(void);

/* ---- Errors ---- */

typedef enum gn_status {
    GN_OK,
    GN_ERROR_INPUT,  /* bad data, or data past a limit; nothing was changed */
    GN_ERROR_USAGE,  /* a stale handle, or a call out of order; nothing was changed */
    GN_ERROR_DEVICE, /* no usable device, a lost one, or its memory ran out; destroy the renderer */
    GN_ERROR_MEMORY  /* the host's memory ran out */
} gn_status;

typedef struct gn_error {
    gn_status status;
    char message[1024];
} gn_error;

/* ---- Renderer ---- */

typedef struct gn_renderer gn_renderer;

/* Handles carry a generation, so a stale one is an error and never another object. Zero is null. */
// clang-format off
typedef struct gn_texture { uint64_t id; } gn_texture;
typedef struct gn_mesh { uint64_t id; } gn_mesh;
typedef struct gn_material { uint64_t id; } gn_material;
typedef struct gn_instance { uint64_t id; } gn_instance;
// clang-format on

typedef enum gn_window_system { GN_WINDOW_NONE, GN_WINDOW_X11, GN_WINDOW_WAYLAND } gn_window_system;

/* A window of the caller's, which must outlive the renderer. */
typedef struct gn_window {
    gn_window_system system;
    void *display;    /* Display* or wl_display* */
    uintptr_t handle; /* Window or wl_surface* */
} gn_window;

typedef struct gn_renderer_desc {
    const char *device; /* part of a device's name, in any case; NULL takes the best usable one */
    gn_window window;   /* where frames are shown; none by default */
    bool validate;      /* run under Vulkan's validation layer; GNOMON_VALIDATE=1 also sets it */
    void (*warn)(void *context, const char *message); /* NULL writes warnings to stderr */
    void *warn_context;
} gn_renderer_desc;

typedef struct gn_device_info {
    char name[256];
    char driver[256];
    char problem[256]; /* why gnomon cannot use the device; empty if it can */
} gn_device_info;

/* Describes up to `capacity` Vulkan devices and returns how many. Zero comes with GN_ERROR_DEVICE. */
GN_API uint32_t gn_list_devices(gn_device_info *devices, uint32_t capacity, gn_error *error);

GN_API gn_renderer_desc gn_default_renderer(void);
/* Opens a device and an empty scene. The caller destroys the result. Fails with GN_ERROR_DEVICE. */
GN_API gn_renderer *gn_renderer_create(const gn_renderer_desc *desc, gn_error *error);
/* Waits for the device, then frees the renderer and all that it made. NULL is allowed. */
GN_API void gn_renderer_destroy(gn_renderer *renderer);

/* ---- Textures ---- */

typedef enum gn_texture_format {
    GN_TEXTURE_RGBA8,  /* a byte a channel */
    GN_TEXTURE_RGBA16F /* a half float a channel: linear, from 0 to 65,504 */
} gn_texture_format;

typedef struct gn_texture_desc {
    uint32_t width, height; /* 1 to 16,384 */
    const uint8_t *rgba;    /* the bytes of width * height * 4 channels, top row first, straight alpha */
    bool srgb;              /* of GN_TEXTURE_RGBA8: true for colours, false for normals and other data */
    gn_texture_format format;
} gn_texture_desc;

/* Uploads a texture and makes its mips. Fails with GN_ERROR_INPUT for a size, a format or a half float that
 * is out of range. */
GN_API gn_texture gn_texture_create(gn_renderer *renderer, const gn_texture_desc *desc, gn_error *error);
/* Gives up the handle. The texture lives on until no material uses it. Stale handles are ignored. */
GN_API void gn_texture_destroy(gn_renderer *renderer, gn_texture texture);

/* ---- Meshes ---- */

/* Arrays hold one entry a vertex. All but `positions` may be NULL. */
typedef struct gn_mesh_desc {
    uint32_t vertex_count;
    const float *positions;  /* xyz */
    const float *normals;    /* xyz; without them the mesh is flat-shaded */
    const float *tangents;   /* xyz and handedness; without them, tangents follow the UVs */
    const float *uv[2];      /* uv, with (0, 0) at a texture's top left */
    const float *colors;     /* rgba, multiplying albedo and opacity */
    const uint16_t *joints;  /* four indices into gn_pose.joints */
    const float *weights;    /* their four weights */
    const uint8_t *sections; /* an index into gn_pose.sections; a triangle takes its first vertex's */
    uint32_t index_count;
    const uint32_t *indices; /* counter-clockwise triangles; NULL takes the vertices in order */
    uint32_t morph_count;
    const float *morph_positions; /* morph_count runs of vertex_count xyz offsets */
    const float *morph_normals;   /* likewise */
} gn_mesh_desc;

/* Builds meshlets and levels of detail, and uploads them. Fails with GN_ERROR_INPUT for an index out of
 * range or a position that is not finite. */
GN_API gn_mesh gn_mesh_create(gn_renderer *renderer, const gn_mesh_desc *desc, gn_error *error);
/* Gives up the handle. The mesh lives on until no instance uses it. Stale handles are ignored. */
GN_API void gn_mesh_destroy(gn_renderer *renderer, gn_mesh mesh);

/* ---- Materials ---- */

typedef enum gn_pipeline {
    GN_PIPELINE_OPAQUE,
    GN_PIPELINE_CUTOUT,      /* holes where alpha is below alpha_cutoff, in shadows too */
    GN_PIPELINE_TRANSPARENT, /* blended by its alpha; see gn_instance_desc.opacity */
    GN_PIPELINE_WATER,
    GN_PIPELINE_DECAL /* paints the opaque surfaces inside the instance's box, along its -Z */
} gn_pipeline;

typedef enum gn_mapping {
    GN_MAPPING_UV,        /* a mesh's UVs; on a part, each face spans 0..1 */
    GN_MAPPING_TRIPLANAR, /* along the instance's own axes, repeating every tile_size studs */
    GN_MAPPING_STUD       /* triplanar, with the stud maps over the top and bottom faces */
} gn_mapping;

typedef enum gn_map_slot {
    GN_MAP_ALBEDO,
    GN_MAP_NORMAL,    /* tangent space, green towards the texture's top */
    GN_MAP_ROUGHNESS, /* green */
    GN_MAP_METALLIC,  /* blue */
    GN_MAP_OCCLUSION, /* red */
    GN_MAP_EMISSIVE,
    GN_MAP_UNDERLAY,  /* under the albedo map of a `layered` material */
    GN_MAP_TOP_COLOR, /* the stud maps; their colours multiply albedo */
    GN_MAP_TOP_NORMAL,
    GN_MAP_BOTTOM_COLOR,
    GN_MAP_BOTTOM_NORMAL,
    GN_MAP_FLOW, /* water: the current's direction in red and green */
    GN_MAP_FOAM, /* water: foam cover in red */
    GN_MAP_COUNT
} gn_map_slot;

typedef enum gn_wrap { GN_WRAP_REPEAT, GN_WRAP_CLAMP, GN_WRAP_MIRROR } gn_wrap;

typedef struct gn_map {
    gn_texture texture;
    uint32_t uv_set;    /* 0 or 1 */
    float transform[6]; /* u' = [0]u + [1]v + [2], v' = [3]u + [4]v + [5] */
    gn_wrap wrap_u, wrap_v;
    bool nearest; /* magnify without filtering */
} gn_map;

typedef struct gn_water {
    float absorption[3];                          /* per stud of water crossed */
    float depth_scale;                            /* multiplies that distance */
    float refraction;                             /* how far ripples bend the view, 0..1 */
    float foam_scale;                             /* studs across one repeat of the foam */
    float foam_depth;                             /* foam gathers where the water is shallower than this */
    float flow_speed;                             /* studs a second */
    float flow_scale;                             /* studs across one repeat of the flow map */
    float wave_amplitude, wave_scale, wave_speed; /* height, length, and studs a second */
} gn_water;

typedef struct gn_material_desc {
    gn_pipeline pipeline;
    gn_mapping mapping;
    gn_map maps[GN_MAP_COUNT];
    float tint[4];             /* multiplies albedo and alpha */
    float roughness, metallic; /* multiply their maps, or stand alone */
    float normal_strength, occlusion_strength;
    float emission[3]; /* multiplies its map or stands alone; 1 is white matte in full sun */
    float alpha_cutoff;
    float tile_size;      /* studs across one triplanar repeat */
    float studs_per_tile; /* studs across one repeat of the stud maps */
    gn_water water;
    bool tinted;    /* the instance's colour multiplies an albedo map too, not only plain surfaces */
    bool layered;   /* clothing: the albedo map over the underlay over the instance's colour */
    bool neon;      /* also emits four times its albedo */
    bool unlit;     /* shows its albedo whatever the light and the exposure */
    bool two_sided; /* meshes only */
} gn_material_desc;

/* White, untextured, roughness 0.4. */
GN_API gn_material_desc gn_default_material(void);
/* Fails with GN_ERROR_INPUT for a value that is not finite, and GN_ERROR_USAGE for a stale texture. */
GN_API gn_material gn_material_create(gn_renderer *renderer, const gn_material_desc *desc, gn_error *error);
/* Gives up the handle. The material lives on until no instance uses it. Stale handles are ignored. */
GN_API void gn_material_destroy(gn_renderer *renderer, gn_material material);

/* ---- Instances ---- */

/* Each shape fills the cube from -0.5 to 0.5. */
typedef enum gn_shape {
    GN_SHAPE_BLOCK,
    GN_SHAPE_SPHERE,
    GN_SHAPE_CYLINDER,    /* round the Y axis */
    GN_SHAPE_WEDGE,       /* full height at +Z, none at -Z */
    GN_SHAPE_CORNER_WEDGE /* the apex is over +X, -Z */
} gn_shape;

typedef struct gn_instance_desc {
    double position[3];
    float axes[3][3]; /* where local X, Y and Z point, times the size along each; may shear or mirror */
    gn_shape shape;
    gn_mesh mesh;         /* drawn in place of the shape, unless null */
    gn_material material; /* null is the default material */
    float color[3];
    /* Times a transparent material's alpha. A point is opaque at 1 and blended below, and casts above 0.5. */
    float opacity;
    uint32_t id; /* what GN_OUTPUT_ID shows, and what gn_light.owner names */
    bool casts_shadow;
} gn_instance_desc;

/* The appearance of one section of a mesh, in place of the instance's. */
typedef struct gn_section {
    gn_material material;
    float color[3];
    uint32_t id;
} gn_section;

/* Each array is either absent (NULL), which keeps what was set before, or as long as the mesh needs. */
typedef struct gn_pose {
    const float (*joints)[3][4]; /* rows of the matrices from bind space to the instance's space */
    const float *morph_weights;
    const gn_section *sections;
    uint32_t joint_count, morph_count, section_count;
} gn_pose;

/* A white unit block at the origin that casts shadows. */
GN_API gn_instance_desc gn_default_instance(void);
/* These two fail with GN_ERROR_INPUT for a value that is not finite or a full scene, and with
 * GN_ERROR_USAGE for a stale handle. Only what changed is uploaded with the next frame. */
GN_API gn_instance gn_instance_create(gn_renderer *renderer, const gn_instance_desc *desc, gn_error *error);
GN_API bool gn_instance_update(gn_renderer *renderer, gn_instance instance, const gn_instance_desc *desc,
                               gn_error *error);
/* Skins and morphs an instance's mesh. Fails with GN_ERROR_INPUT if an array is too short. */
GN_API bool gn_instance_pose(gn_renderer *renderer, gn_instance instance, const gn_pose *pose,
                             gn_error *error);
/* Stale handles are ignored. */
GN_API void gn_instance_destroy(gn_renderer *renderer, gn_instance instance);

/* ---- Lights ---- */

typedef struct gn_light {
    double position[3];
    float color[3];
    float intensity; /* 1 gives the sun's irradiance at one stud */
    float range;
    bool spot;
    float direction[3];
    float inner_angle, outer_angle; /* half-angles in radians */
    bool casts_shadow;
    uint32_t owner; /* instances with this id do not block the light; 0 names none */
} gn_light;

GN_API gn_light gn_default_light(void);
/* Replaces all point and spot lights. Earlier ones get the shadow maps first. Past 4,096 of a kind the rest
 * are dropped, with one warning. Fails with GN_ERROR_INPUT for a value that is not finite. */
GN_API bool gn_set_lights(gn_renderer *renderer, const gn_light *lights, uint32_t count, gn_error *error);

/* ---- Frames ---- */

typedef struct gn_camera {
    double position[3];
    double rotation[4]; /* a quaternion, xyzw; unrotated, the camera looks along -Z */
    float fov_y;        /* radians */
    float near_z, far_z;
    /* Zero in these three gives a centred perspective with square pixels. */
    float ortho_height; /* above 0, the camera is orthographic, and sees this many studs from bottom to top */
    float shift[2]; /* where the view axis meets the picture: widths right of its centre, and heights up */
    float pixel_aspect; /* a pixel's width over its height, which is fy / fx */
} gn_camera;

typedef enum gn_ambient_source { GN_AMBIENT_SKY, GN_AMBIENT_COLOR, GN_AMBIENT_NONE } gn_ambient_source;
typedef enum gn_sky_mode { GN_SKY_ATMOSPHERE, GN_SKY_COLOR } gn_sky_mode;

typedef struct gn_lighting {
    struct {
        float azimuth, elevation; /* degrees; azimuth 0 is -Z and 90 is +X */
        float tint[3];
        float intensity; /* 1 is 120,000 lux above the atmosphere */
    } sun;
    struct {
        float tint[3];
        float intensity;
        gn_ambient_source source;
    } ambient;
    struct {
        gn_sky_mode mode;
        float color[3];
        float contribution; /* the sky's share of ambient light, 0..1; the rest is ambient.tint */
    } sky;
    struct {
        float luminance;
    } stars;
    struct {
        float intensity, scale, tint[3], ghost;
    } flare;
    struct {
        float min_ev, max_ev;
    } exposure;
    struct {
        bool enabled;   /* the sun's shadows */
        float fill;     /* the share of sunlight left in a shadow */
        float distance; /* view depth up to which surfaces receive the sun's shadows; may be INFINITY */
        uint32_t max_point_lights, max_spot_lights; /* how many cast: up to 16 and 64 */
    } shadows;
} gn_lighting;

typedef enum gn_smaa { GN_SMAA_OFF, GN_SMAA_LOW, GN_SMAA_MEDIUM, GN_SMAA_HIGH, GN_SMAA_ULTRA } gn_smaa;
typedef enum gn_exposure { GN_EXPOSURE_INSTANT, GN_EXPOSURE_ADAPT, GN_EXPOSURE_FIXED } gn_exposure;

/* Which unit of the GPU does a stage. Auto is compute, on every device. */
typedef enum gn_path { GN_PATH_AUTO, GN_PATH_RASTER, GN_PATH_COMPUTE } gn_path;

typedef enum gn_feature {
    GN_FEATURE_CULLING = 1 << 0, /* these three change only the time that a frame takes */
    GN_FEATURE_CLUSTERS = 1 << 1,
    GN_FEATURE_RAZOR_PARTS = 1 << 2,
    GN_FEATURE_LOD = 1 << 3,
    GN_FEATURE_GTAO = 1 << 4,
    GN_FEATURE_BLOOM = 1 << 5,
    GN_FEATURE_AERIAL = 1 << 6
} gn_feature;

typedef enum gn_debug_view {
    GN_DEBUG_NONE,
    GN_DEBUG_SUN,
    GN_DEBUG_CASCADES,
    GN_DEBUG_LIGHTS,
    GN_DEBUG_AO,
    GN_DEBUG_NORMALS,
    GN_DEBUG_CULLED,
    GN_DEBUG_COUNT
} gn_debug_view;

/* A rectangle drawn over the finished picture. */
typedef struct gn_quad {
    float x, y, width, height; /* pixels from the top left */
    float uv[4];               /* the texture's left, top, right and bottom */
    float color[4];            /* sRGB and alpha, multiplying the texture */
    gn_texture texture;        /* may be null */
} gn_quad;

#define GN_MAX_PIXELS (8192 * 8192)

typedef struct gn_frame {
    uint32_t width,
        height; /* each up to 16,384, and GN_MAX_PIXELS in all; a frame with no pixels is skipped */
    gn_camera camera;
    gn_lighting lighting;
    uint32_t msaa; /* 1 or 4 */
    gn_smaa smaa;
    gn_exposure exposure;
    float exposure_ev; /* for GN_EXPOSURE_FIXED */
    double time;       /* seconds; moves water, and paces GN_EXPOSURE_ADAPT */
    bool transparent;  /* leave the sky out, and give the picture alpha */
    gn_path shading, visibility;
    uint32_t off; /* gn_feature bits */
    gn_debug_view debug;
    const gn_quad *quads;
    uint32_t quad_count;
} gn_frame;

/* 1280 by 720 in daylight, from the origin. */
GN_API gn_frame gn_default_frame(void);
/* Puts `camera` at `eye`, upright and facing `target`. */
GN_API void gn_look_at(gn_camera *camera, const double eye[3], const double target[3]);
/* Starts drawing the scene, into the window if there is one. It waits only while two earlier frames are
 * unfinished. Fails with GN_ERROR_INPUT for a field out of range, or with GN_ERROR_DEVICE. */
GN_API bool gn_render(gn_renderer *renderer, const gn_frame *frame, gn_error *error);
/* True while a Wayland compositor is not showing the window's frames, so that drawing them is wasted.
 * gn_render still works then, and waits a tenth of a second for the display. This never waits. */
GN_API bool gn_window_is_hidden(gn_renderer *renderer);

typedef enum gn_output {
    GN_OUTPUT_COLOR,  /* 4 bytes: sRGB and straight alpha */
    GN_OUTPUT_HDR,    /* 3 floats: radiance in units of 1,024 cd/m2, before bloom */
    GN_OUTPUT_SUN,    /* float: the share of samples that see the sun; 1 on the sky */
    GN_OUTPUT_DEPTH,  /* float: studs along the view axis; infinity on the sky */
    GN_OUTPUT_ID,     /* uint32: the opaque instance's id; 0 on the sky */
    GN_OUTPUT_NORMAL, /* 3 floats: the world normal; zero on the sky */
    GN_OUTPUT_AO,     /* float: the share of ambient light that arrives */
    GN_OUTPUT_COUNT
} gn_output;

/* Bytes in one pixel of `output`. */
GN_API size_t gn_output_stride(gn_output output);
/* Waits for the last frame and copies one of its outputs to `pixels`, top row first. Fails with
 * GN_ERROR_USAGE if there is no frame or `size` is not width * height * stride. */
GN_API bool gn_read(gn_renderer *renderer, gn_output output, void *pixels, size_t size, gn_error *error);
/* Waits for the last frame and writes its picture as a PNG, replacing `path` in one step. Fails with
 * GN_ERROR_USAGE if there is no frame, and GN_ERROR_INPUT if the file cannot be written. */
GN_API bool gn_save_png(gn_renderer *renderer, const char *path, gn_error *error);
/* Waits until every frame is finished. Fails with GN_ERROR_DEVICE. */
GN_API bool gn_wait(gn_renderer *renderer, gn_error *error);

#define GN_MAX_PASSES 32

/* Strings belong to the renderer. */
typedef struct gn_stats {
    const char *device;
    gn_path shading, visibility; /* the paths taken */
    double gpu_ms;
    double cpu_ms; /* in gn_render, less its wait for earlier frames */
    struct {
        const char *name;
        double ms;
    } passes[GN_MAX_PASSES];
    uint32_t pass_count;
    uint64_t gpu_bytes;
    float exposure_ev;
    uint32_t instances, point_lights, spot_lights;
} gn_stats;

/* Figures for the newest finished frame. It never waits; call gn_wait first to get the last one. */
GN_API gn_stats gn_get_stats(gn_renderer *renderer);

#ifdef __cplusplus
}
#endif
#endif
