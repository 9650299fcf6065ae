// `game` itself, game.Input and game.Profiler: what the host tells a script.
#include <ctype.h>

#include "script/values.h"
#include "world/camera.h"
#include "world/input.h"

static int is_server(lua_State *L) {
    return push_boolean(L, scripts_of(L)->desc.side == SIDE_SERVER);
}

static Key check_key(lua_State *L) {
    // From KEY_LEFT on, and then the space bar.
    static const char *const names[] = {"Left",       "Right",       "Up",    "Down",    "Enter", "Escape",
                                        "Tab",        "Backspace",   "Shift", "Control", "Alt",   "MouseLeft",
                                        "MouseRight", "MouseMiddle", "Space", NULL};
    _Static_assert(COUNT_OF(names) == KEY_COUNT - KEY_LEFT + 2, "each key needs a name");
    const unsigned char *name = (const unsigned char *)check_name(L, 1, "key");
    if (name[0] < 128 && isalnum(name[0]) && !name[1])
        return toupper(name[0]);
    const Key key = KEY_LEFT + check_choice(L, 1, "key", names);
    return key == KEY_COUNT ? ' ' : key;
}

static const InputState *input_of(lua_State *L) {
    return world_input(world_of(L));
}

static int is_down(lua_State *L) {
    return push_boolean(L, input_of(L)->down[check_key(L)]);
}

static int was_pressed(lua_State *L) {
    return push_boolean(L, input_of(L)->pressed[check_key(L)]);
}

static int mouse_position(lua_State *L) {
    return push_two_numbers(L, input_of(L)->mouse_x, input_of(L)->mouse_y);
}

static int mouse_delta(lua_State *L) {
    return push_two_numbers(L, input_of(L)->tick.x, input_of(L)->tick.y);
}

static int wheel(lua_State *L) {
    return push_number(L, input_of(L)->tick.wheel);
}

static int screen_size(lua_State *L) {
    return push_two_numbers(L, input_of(L)->width, input_of(L)->height);
}

static int mouse_ray(lua_State *L) {
    const InputState *input = input_of(L);
    const bool has_window = input->width > 0 && input->height > 0;
    Vec3 origin, direction;
    camera_ray(world_of(L), has_window ? input->mouse_x / input->width : 0.5,
               has_window ? input->mouse_y / input->height : 0.5, &origin, &direction);
    push_vector(L, origin);
    push_vector(L, direction);
    return 2;
}

static int profile_frame(lua_State *L) {
    const Scripts *scripts = scripts_of(L);
    const ScriptHost *host = &scripts->desc.host;
    const FrameProfile profile = host->profile ? host->profile(host->context) : (FrameProfile){0};
    lua_createtable(L, 0, 4);
    set_number_field(L, "render", profile.render.gpu_ms);
    set_number_field(L, "script", scripts->last_tick_ms);
    set_number_field(L, "network", profile.network_ms);
    lua_createtable(L, 0, profile.render.pass_count);
    for (uint32_t i = 0; i < profile.render.pass_count; i++)
        set_number_field(L, profile.render.passes[i].name, profile.render.passes[i].ms);
    lua_setfield(L, -2, "passes");
    return 1;
}

// clang-format off
const Library game_library = {
    "game", "Holds the libraries below.",
    (const Member[]){
        {"IsServer", is_server, NULL, "boolean", "False in a client script, and in the modules that it requires."},
        {0}}};

const Library input_library = {
    "game.Input", "The window's keyboard and mouse. If the place has client scripts, only they see it. A key is a letter, "
                  "a digit, Space, Left, Right, Up, Down, Enter, Escape, Tab, Backspace, Shift, Control, Alt, MouseLeft, "
                  "MouseRight or MouseMiddle.",
    (const Member[]){
        {"IsDown", is_down, "key: string", "boolean", "Whether it is held now."},
        {"WasPressed", was_pressed, "key: string", "boolean", "Whether it went down since the last tick."},
        {"MousePosition", mouse_position, "", "number, number", "Pixels right and down from the top left."},
        {"MouseDelta", mouse_delta, "", "number, number", "Pixels moved since the last tick."},
        {"MouseRay", mouse_ray, "", "Vector3, Vector3", "The origin and direction of the ray under the mouse."},
        {"Wheel", wheel, "", "number", "Notches turned away from the user since the last tick."},
        {"ScreenSize", screen_size, "", "number, number", "The window's width and height, or zeros with no window."},
        {0}}};

const Library profiler_library = {
    "game.Profiler", "Timings.",
    (const Member[]){
        {"Frame", profile_frame, "", "FrameProfile",
         "The last frame's milliseconds: `render` on the GPU, `script` for this side's last tick, `network`, and "
         "`passes` by name."},
        {0}}};
// clang-format on
