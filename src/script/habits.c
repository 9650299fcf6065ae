#include "script/habits.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Habit {
    const char *place; // the owner or the kind of the names; null for a field of anything
    const char *names; // with a space before and after each
    const char *advice;
} Habit;

// clang-format off
static const Habit HABITS[] = {
    {"global", " Instance ", "write game.Prefabs.Spawn(\"Part\") for Instance.new(\"Part\")"},
    {"global", " Enum ", "choices are strings, as in part.Material = \"Brick\""},
    {"global", " workspace Workspace ", "an entity needs no Parent, and game.World has Find, Raycast and Camera"},
    {"global", " wait task delay spawn ", "scripts do not wait; count time in a global function Update(dt)"},
    {"global", " tick time ", "read game.World.Time, in seconds"},
    {"global", " os ", "scripts have no os; for the time, read game.World.Time"},
    {"global", " CFrame ", "set Position and Orientation, or call :LookAt(point); Transform.new composes frames"},
    {"global", " BrickColor ", "set Color to Color3.fromRGB(red, green, blue)"},
    {"global", " script ", "a script belongs to no entity; use game.World.Find(name), and require(\"file\") for modules"},
    {"global", " Vector2 UDim UDim2 ", "a label has X, Y, Width and Height, in pixels; see game.UI.Text"},
    {"global", " RaycastParams Ray ", "write game.World.Raycast(origin, direction, maxDistance, ignored)"},
    {"global", " Random ", "use math.random and math.randomseed"},
    {"global", " typeof ", "use type"},
    {"library", " clamp ", "for math.clamp(x, low, high) write math.min(math.max(x, low), high)"},
    {"library", " round ", "for math.round(x) write math.floor(x + 0.5)"},
    {"library", " atan2 ", "for math.atan2(y, x) write math.atan(y, x)"},

    {"game", " Workspace ", "use game.World; an entity needs no Parent"},
    {"game", " GetService ", "services are fields, such as game.Lighting, game.Players and game.Input"},
    {"game", " RunService ", "a global function Update(dt) runs each tick"},
    {"game", " UserInputService ", "use game.Input"},
    {"game", " ReplicatedStorage ", "use game.Messages for events, and require for modules"},
    {"game.World", " CurrentCamera ", "use game.World.Camera"},
    {"game.World", " FindFirstChild WaitForChild ", "use game.World.Find(name)"},
    {"game.World", " GetChildren GetDescendants ", "use game.World.Each()"},
    {"game.Players", " PlayerAdded ", "use game.Players.OnJoin(handler)"},
    {"game.Players", " PlayerRemoving ", "use game.Players.OnLeave(handler)"},
    {"game.Players", " GetPlayers ", "use game.Players.List()"},
    {"game.Lighting", " ClockTime TimeOfDay GeographicLatitude SetMinutesAfterMidnight ",
     "set game.Lighting.Sun.Azimuth and Sun.Elevation, which game.Lighting.SunPosition gives for a time of day"},
    {"game.Lighting", " Brightness ", "set game.Lighting.Sun.Intensity"},
    {"game.Lighting", " OutdoorAmbient ", "set game.Lighting.Ambient.Tint and Ambient.Intensity"},
    {"game.Lighting", " GlobalShadows ", "set game.Lighting.Shadows.Mode to 0 or 1"},

    {"prefab", " Model Folder ", "spawn \"Empty\", and make it the Parent of the others"},
    {"prefab", " WedgePart CornerWedgePart ", "spawn \"Part\", and set its Shape"},
    {"prefab", " MeshPart ", "spawn \"Part\", and set its Mesh to a glTF file"},
    {"prefab", " TextLabel ScreenGui ", "use game.UI.Text or game.UI.Panel"},
    {"prefab", " PointLight SpotLight ", "call :AddComponent(\"Light\") on an entity, and add \"SpotCone\" for a spot"},
    {"component", " PointLight SpotLight ", "add \"Light\", and \"SpotCone\" too for a spot"},
    {"Shape", " Ball ", "write \"Sphere\""},
    {"a ray's hit", " Instance ", "write hit.Entity"},
    {"a ray's hit", " Material ", "write hit.Entity.Material"},

    {NULL, " CFrame PivotTo GetPivot MoveTo ", "use Position and Orientation, or :LookAt(point)"},
    {NULL, " Anchored Velocity AssemblyLinearVelocity Massless ", "there is no physics, so every part stays where it is put"},
    {NULL, " Touched ", "there is no physics; look for parts with game.World.Raycast"},
    {NULL, " CanCollide CanQuery ", "there is no physics; :RemoveComponent(\"Collider\") lets rays and cameras through"},
    {NULL, " CastShadow ", "write ShadowOff = true for CastShadow = false"},
    {NULL, " Brightness ", "write Intensity"},
    {NULL, " Reflectance ", "choose a Material, such as \"Metal\""},
    {NULL, " FieldOfView ", "write fovY, in radians, as in camera.fovY = math.rad(70)"},
    {NULL, " CameraType ", "spawn a \"Camera\", and make it game.World.Screen.ViewSource"},
    {NULL, " CameraSubject ", "write CameraOrbit.subject"},
    {NULL, " FindFirstChild WaitForChild ", "write :Find(name)"},
    {NULL, " GetChildren GetDescendants ", "use :Children()"},
    {NULL, " IsA ClassName ", "use :HasComponent(name)"},
};

// Lua names the token that it stopped at.
static const struct {
    const char *written, *token, *advice;
} OPERATORS[] = {
    {"+=", "near '+'", "Lua 5.4 has no +=; write x = x + y"},
    {"-=", "near '-'", "Lua 5.4 has no -=; write x = x - y"},
    {"*=", "near '*'", "Lua 5.4 has no *=; write x = x * y"},
    {"/=", "near '/'", "Lua 5.4 has no /=; write x = x / y"},
    {"//=", "near '//'", "Lua 5.4 has no //=; write x = x // y"},
    {"%=", "near '%'", "Lua 5.4 has no %=; write x = x % y"},
    {"^=", "near '^'", "Lua 5.4 has no ^=; write x = x ^ y"},
    {"..=", "near '..'", "Lua 5.4 has no ..=; write x = x .. y"},
    {"!=", "near '!'", "write ~= for !="},
    {"`", "near '`'", "Lua 5.4 has no interpolated strings; use string.format"},
    {": ", "near ':'", "Lua 5.4 has no type annotations"},
};
// clang-format on

static const char CONTINUE_ADVICE[] =
    "Lua 5.4 has no continue; write goto continue, and put ::continue:: at the end of the loop";

const char *advice_for_name(const char *owner, const char *noun, const char *name) {
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    for (const Habit *habit = HABITS; !strchr(name, ' ') && habit < HABITS + COUNT_OF(HABITS); habit++) {
        const char *place = habit->place ? habit->place : "field";
        if ((strcmp(place, owner) == 0 || strcmp(place, noun) == 0) && strstr(habit->names, word))
            return habit->advice;
    }
    return NULL;
}

const char *advice_for_error(const char *message) {
    const char *cause = strstr(message, " a nil value (");
    char name[48];
    if (cause && sscanf(cause, " a nil value (global '%47[^']", name) == 1)
        return advice_for_name("global", "", name);
    if (cause && strstr(message, "attempt to call") &&
        sscanf(cause, " a nil value (field '%47[^']", name) == 1)
        return advice_for_name("library", "", name);
    return strstr(message, "attempt to call a table value (for iterator")
               ? "write pairs(t) or ipairs(t) after 'in'"
               : NULL;
}

static const char *end_of_line(const char *at, const char *end) {
    const char *newline = memchr(at, '\n', end - at);
    return newline ? newline : end;
}

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

// As a statement: not as part of a longer name, a label or a goto, and not in a comment.
static bool has_continue(const char *line, const char *end) {
    const size_t size = strlen("continue");
    const char *at = memmem(line, end - line, "continue", size);
    return at && !memmem(line, at - line, "--", 2) && !memmem(line, at - line, "goto", 4) &&
           (at == line || !(is_in_word(at[-1]) || at[-1] == ':')) &&
           (at + size == end || !is_in_word(at[size]));
}

const char *advice_for_syntax(const char *message, const char *text, size_t size) {
    const char *colon = strchr(message, ':'), *end = text + size;
    while (colon && !isdigit((unsigned char)colon[1]))
        colon = strchr(colon + 1, ':');
    const char *line = text, *earlier = text; // the line at fault, and the last before it that is not blank
    for (long number = colon ? strtol(colon + 1, NULL, 10) : 0; number > 1 && line < end; number--) {
        const char *stop = end_of_line(line, end), *first = line;
        while (first < stop && isspace((unsigned char)*first))
            first++;
        earlier = first < stop ? line : earlier;
        line = MIN(stop + 1, end);
    }
    const char *stop = end_of_line(line, end);
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
        if (strstr(message, OPERATORS[i].token) &&
            memmem(line, stop - line, OPERATORS[i].written, strlen(OPERATORS[i].written)))
            return OPERATORS[i].advice;
    // Lua takes the word for a name, and stops at whatever follows it.
    const bool continues = has_continue(line, stop) || has_continue(earlier, end_of_line(earlier, end));
    return continues && strstr(message, "syntax error near") ? CONTINUE_ADVICE : NULL;
}
