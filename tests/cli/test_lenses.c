// The cameras that options, scripts and files choose. Depth and ids are held to a ray cast at three boxes.
#include "support/test.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "support/process.h"

enum { BOXES = 3, FIRST_ID = 3 }; // after the settings and the default camera

static const Vec3 centres[BOXES] = {{1, -0.5, 2}, {-3, 3, -2}, {6, 1, 5}},
                  sizes[BOXES] = {{16, 1, 12}, {3, 6, 2}, {2, 2, 4}};

// A pinhole in pixels from the top left corner. For an orthographic one, fx and fy are pixels a stud.
typedef struct Camera {
    Vec3 eye, forward, up;
    double fx, fy, cx, cy;
    bool orthographic;
} Camera;

static const char *write_place(const char *more) {
    const char *text = "local V, camera = Vector3.new, game.World.Camera\n";
    for (int i = 0; i < BOXES; i++)
        text = format_text(
            "%sdo local box = game.Prefabs.Spawn('Part') box.Position, box.Size = V(%g, %g, %g), V(%g, %g, %g) end\n",
            text, centres[i].x, centres[i].y, centres[i].z, sizes[i].x, sizes[i].y, sizes[i].z);
    return write_temp("boxes.lua", format_text("%s%s", text, more));
}

// The same boxes, and a camera at (2, 9, 18) that looks down by the angle whose tangent is 5/12.
static const char *write_model(const char *camera) {
    float corners[8][3];
    for (int i = 0; i < 8; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = (float)(i >> axis & 1) - 0.5f;
    write_temp_bytes("corners.bin", corners, sizeof corners);
    write_temp_bytes("faces.bin", (uint8_t[]){0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                              2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
                     36);
    const char *nodes = "";
    for (int i = 0; i < BOXES; i++)
        nodes = format_text("%s{'mesh':0,'translation':[%g,%g,%g],'scale':[%g,%g,%g]},", nodes, centres[i].x,
                            centres[i].y, centres[i].z, sizes[i].x, sizes[i].y, sizes[i].z);
    char *text = (char *)format_text(
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1,2,3]}],'cameras':[%s],"
        "'nodes':[%s{'camera':0,'translation':[2,9,18],'rotation':[%.17g,0,0,%.17g]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':8,'type':'VEC3'},"
        "{'bufferView':1,'componentType':5121,'count':36,'type':'SCALAR'}],"
        "'bufferViews':[{'buffer':0,'byteLength':96},{'buffer':1,'byteLength':36}],"
        "'buffers':[{'uri':'corners.bin','byteLength':96},{'uri':'faces.bin','byteLength':36}]}",
        camera, nodes, -1 / sqrt(26), 5 / sqrt(26));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return write_temp("boxes.gltf", text);
}

// Returns the nearest box's number from 1, or 0.
static int cast(const Camera *camera, double x, double y, double *depth) {
    const Vec3 forward = vec3_normalize(camera->forward),
               right = vec3_normalize(vec3_cross(forward, camera->up));
    const Vec3 aside = vec3_add(vec3_scale(right, (x - camera->cx) / camera->fx),
                                vec3_scale(vec3_cross(right, forward), (camera->cy - y) / camera->fy));
    const Vec3 origin = camera->orthographic ? vec3_add(camera->eye, aside) : camera->eye,
               ray = camera->orthographic ? forward : vec3_add(forward, aside);
    int hit = 0;
    *depth = INFINITY;
    for (int i = 0; i < BOXES; i++) {
        const Vec3 per_stud = {1 / (ray.x + 1e-30), 1 / (ray.y + 1e-30), 1 / (ray.z + 1e-30)};
        const Vec3 middle = vec3_mul(vec3_sub(centres[i], origin), per_stud),
                   half = vec3_abs(vec3_mul(vec3_scale(sizes[i], 0.5), per_stud));
        const Vec3 in = vec3_sub(middle, half), out = vec3_add(middle, half);
        const double entry = fmax(fmax(in.x, in.y), in.z);
        if (entry > 0 && entry < fmin(fmin(out.x, out.y), out.z) && entry < *depth)
            *depth = entry, hit = i + 1;
    }
    return hit;
}

#define OUTPUTS "--msaa=1", "--aov=depth=depth.npy", "--aov=id=id.npy"
#define SIZE "--size=96x64"

static Outcome succeed(Outcome outcome) {
    assert_status(outcome, 0);
    return outcome;
}

#define draw(...) succeed(run_gnomon("render", OUTPUTS, __VA_ARGS__))

// Pixels within a fiftieth of an outline are not judged. A model's root takes the first id.
static void assert_drawn_by(Camera camera, uint32_t first_id) {
    const NpyArray depths = read_npy(temp_path("depth.npy")), ids = read_npy(temp_path("id.npy"));
    size_t judged = 0, covered[BOXES + 1] = {0};
    for (size_t y = 0; y < ids.height; y++)
        for (size_t x = 0; x < ids.width; x++) {
            double depth, beside;
            const int box = cast(&camera, x + 0.5, y + 0.5, &depth);
            bool clear = true;
            for (int corner = 0; corner < 4; corner++)
                clear &= cast(&camera, x + (corner & 1 ? 0.52 : 0.48), y + (corner & 2 ? 0.52 : 0.48),
                              &beside) == box;
            if (!clear)
                continue;
            assert_int_equal(ids.uints[y * ids.width + x], box ? first_id + box - 1 : 0);
            if (box)
                assert_near(depths.floats[y * ids.width + x], depth, 1e-4 * depth);
            judged++, covered[box]++;
        }
    assert_true(judged > 0.95 * ids.width * ids.height);
    for (int i = 0; i <= BOXES; i++)
        assert_true(covered[i] >= 8);
}

static const Vec3 upward = {0, 1, 0};

// From where the model's camera stands.
#define POSE "--camera=2,9,18:2,4,6"

static Camera posed(double fx, double fy, double cx, double cy, bool orthographic) {
    return (Camera){{2, 9, 18}, {0, -5, -12}, upward, fx, fy, cx, cy, orthographic};
}

static double focal(double degrees, double pixels) {
    return pixels / 2 / tan(degrees * RADIANS_PER_DEGREE / 2);
}

TEST(each_option_replaces_the_scripts_lens) {
    const char *place =
        write_place("function Update() camera.fovY, camera.orthoHeight, camera.shiftX = 2, 3, 0.3 end");
    draw(place, SIZE, POSE, "--time=0.1", "--fov=50");
    assert_drawn_by(posed(focal(50, 64), focal(50, 64), 48, 32, false), FIRST_ID);
    draw(place, SIZE, POSE, "--time=0.1", "--ortho=20");
    assert_drawn_by(posed(3.2, 3.2, 48, 32, true), FIRST_ID);
    draw(place, POSE, "--time=0.1", "--intrinsics=70,55,39.5,20.25", SIZE);
    assert_drawn_by(posed(70, 55, 39.5, 20.25, false), FIRST_ID);
}

TEST(a_script_has_the_same_lenses) {
    draw(
        write_place(
            "camera.fovY, camera.pixelAspect, camera.shiftX, camera.shiftY = 2 * math.atan(32 / 55), 0.5, -0.125, 0.25"),
        SIZE, POSE);
    assert_drawn_by(posed(110, 55, 36, 16, false), FIRST_ID);
    draw(write_place("camera.CameraLens.orthoHeight, camera.shiftX = 16, 0.125"), SIZE, POSE);
    assert_drawn_by(posed(4, 4, 60, 32, true), FIRST_ID);
    // A view 3 wide and 1 high takes the middle 32 rows, and its shift is a share of those.
    draw(write_place("camera.orthoHeight, camera.aspectRatio, camera.shiftY = 8, 3, 0.25"), SIZE, POSE);
    assert_drawn_by(posed(4, 4, 48, 24, true), FIRST_ID);
}

static void assert_size(size_t width, size_t height) {
    assert_int_equal(read_npy(temp_path("id.npy")).width, width);
    assert_int_equal(read_npy(temp_path("id.npy")).height, height);
}

TEST(a_files_camera_gives_the_picture_its_shape_or_is_fitted_in_whole) {
    const char *model =
        write_model("{'type':'perspective','perspective':{'yfov':1,'aspectRatio':1.2,'znear':0.1}}");
    const double per_stud = 0.5 / tan(0.5); // in heights of the view
    draw(model, SIZE);
    assert_drawn_by(posed(64 * per_stud, 64 * per_stud, 48, 32, false), FIRST_ID + 1);
    draw(model, "--size=60x90");
    assert_drawn_by(posed(50 * per_stud, 50 * per_stud, 30, 45, false), FIRST_ID + 1);

    model = write_model("{'type':'orthographic','orthographic':{'xmag':64,'ymag':8,'znear':0,'zfar':99}}");
    assert_string_equal(draw(model).err, "");
    assert_size(1280, 160);
    assert_drawn_by(posed(10, 10, 640, 80, true), FIRST_ID + 1);
    draw(model, "--size=256x64");
    assert_drawn_by(posed(2, 2, 128, 32, true), FIRST_ID + 1);
    draw(model, SIZE, "--fov=60");
    assert_drawn_by(posed(focal(60, 64), focal(60, 64), 48, 32, false), FIRST_ID + 1);

    draw(write_model("{'type':'perspective','perspective':{'yfov':1,'aspectRatio':0.125,'znear':0.1}}"));
    assert_size(90, 720);
}

// The scene fills the middle nine tenths of the picture one way, and no more the other, where perspective
// may leave it off centre.
static void assert_framed(bool orthographic) {
    const NpyArray ids = read_npy(temp_path("id.npy"));
    double left = INFINITY, right = INFINITY, top = INFINITY, bottom = INFINITY;
    for (size_t y = 0; y < ids.height; y++)
        for (size_t x = 0; x < ids.width; x++)
            if (ids.uints[y * ids.width + x])
                left = fmin(left, x), right = fmin(right, ids.width - 1 - x), top = fmin(top, y),
                bottom = fmin(bottom, ids.height - 1 - y);
    const double across = 0.05 * ids.width, down = 0.05 * ids.height;
    assert_near(fmin(fmin(left, right) - across, fmin(top, bottom) - down), 0.5, 1.5);
    assert_near(fmin(fmax(left, right) - across, fmax(top, bottom) - down), 0.5, 1.5);
    if (orthographic)
        assert_near(fmax(fabs(left - right), fabs(top - bottom)), 0, 1);
}

// The script's own camera is somewhere else, and could not see so far.
#define TELLS_CAMERA \
    "camera = game.Prefabs.Spawn('Camera') camera.farZ, game.World.Screen.ViewSource = 2, camera\n" \
    "function Update() local at = game.World.Camera.Position print(at.X, at.Y, at.Z, game.World.Camera.orthoHeight) end"

static Camera told(Outcome outcome, Vec3 forward, Vec3 up) {
    double numbers[4];
    char *text = (char *)outcome.err;
    for (int i = 0; i < 4; i++)
        numbers[i] = strtod(text, &text);
    return (Camera){vec3_from_doubles(numbers), forward, up, 64 / numbers[3], 64 / numbers[3], 48, 32, true};
}

TEST(each_view_frames_the_scene_from_its_side) {
    const struct {
        const char *name;
        Vec3 forward, up;
    } views[] = {{"top", {0, -1, 0}, {0, 0, -1}}, {"front", {0, 0, -1}, upward},
                 {"back", {0, 0, 1}, upward},     {"left", {1, 0, 0}, upward},
                 {"right", {-1, 0, 0}, upward},   {"iso", {-1, -1, -1}, upward}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        const Outcome outcome =
            draw(write_place(TELLS_CAMERA), SIZE, "--frames=1:1", "--view", views[i].name);
        assert_drawn_by(told(outcome, views[i].forward, views[i].up), FIRST_ID);
        assert_framed(true);
    }
    draw(write_place(""), SIZE, "--view=top", "--ortho=32");
    assert_drawn_by(
        (Camera){
            {1, 6 + 0.05 * sqrt(16 * 16 + 7 * 7 + 12 * 12), 2}, {0, -1, 0}, {0, 0, -1}, 2, 2, 48, 32, true},
        FIRST_ID);
}

TEST(a_view_waits_for_a_scene_that_a_tick_builds) {
    draw(
        write_temp(
            "late.lua",
            "function Update() box = box or game.Prefabs.Spawn('Part') box.Position = Vector3.new(70, 0, 0) end"),
        SIZE, "--view=front", "--time=0.1");
    assert_framed(true);
}

static const char *keep_ids(void) {
    size_t size;
    const char *ids = read_whole(temp_path("id.npy"), &size);
    return write_temp_bytes("kept.npy", ids, size);
}

TEST(auto_ignores_the_inputs_camera) {
    assert_contains(draw(write_model("{}"), SIZE).err, "cameras with no projection");
    const char *without = keep_ids();
    draw(write_model("{'type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':0,'zfar':99}}"), SIZE,
         "--view=auto");
    assert_true(same_contents(temp_path("id.npy"), without));
    draw(write_place(TELLS_CAMERA), SIZE, "--view=auto");
    assert_framed(false);
}

TEST(a_view_is_framed_through_an_off_centre_lens) {
    draw(write_place(""), SIZE, "--view=iso", "--intrinsics=150,110,20,50");
    assert_framed(false);
}

// A speck far in front of the boxes takes the camera back with it.
TEST(an_orthographic_view_is_as_clear_from_any_distance) {
    enum { MIDDLE = 3 * (4 * 8 + 4) };
    float green[2];
    for (int far = 0; far < 2; far++) {
        const char *place = write_place(far ? "game.Prefabs.Spawn('Part').Position = V(-8, 9000, -5)" : "");
        succeed(run_gnomon("render", place, "--size=8x8", "--view=top", "--ortho=2", "--off=gtao",
                           "--aov=hdr=hdr.npy"));
        green[far] = read_npy(temp_path("hdr.npy")).floats[MIDDLE + 1];
    }
    assert_true(green[0] > 1);
    assert_near(green[1], green[0], 0.01 * green[0]);
}

TEST(the_other_commands_take_a_view) {
    draw(write_place(""), SIZE, "--view=top");
    const char *copy = keep_ids();
    succeed(
        run_gnomon("bench", "boxes.lua", SIZE, "--view=top", "--frames=1", "--msaa=1", "--aov=id=bench.npy"));
    assert_true(same_contents(temp_path("bench.npy"), copy));
    succeed(run_gnomon("sunhours", "boxes.lua", SIZE, "--view=top", "--at=50,8", "--date=2027-01-01",
                       "--step=120", "--aov=id=study.npy"));
    assert_true(same_contents(temp_path("study.npy"), copy));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_option_replaces_the_scripts_lens),
        cmocka_unit_test(a_script_has_the_same_lenses),
        cmocka_unit_test(a_files_camera_gives_the_picture_its_shape_or_is_fitted_in_whole),
        cmocka_unit_test(each_view_frames_the_scene_from_its_side),
        cmocka_unit_test(a_view_waits_for_a_scene_that_a_tick_builds),
        cmocka_unit_test(auto_ignores_the_inputs_camera),
        cmocka_unit_test(a_view_is_framed_through_an_off_centre_lens),
        cmocka_unit_test(an_orthographic_view_is_as_clear_from_any_distance),
        cmocka_unit_test(the_other_commands_take_a_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
