// Chooses a session's camera: the caller's, a script's, the file's own, or one that shows the whole model.
#pragma once

#include "world/camera.h"
#include "world/drawable.h"

typedef enum Viewpoint {
    VIEWPOINT_OWN, // the input's camera, if it has one
    VIEWPOINT_POSE,
    VIEWPOINT_AUTO, // as a model with no camera is framed
    VIEWPOINT_TOP,  // this one and those below frame the scene orthographically, unless there is a lens
    VIEWPOINT_FRONT,
    VIEWPOINT_BACK,
    VIEWPOINT_LEFT,
    VIEWPOINT_RIGHT,
    VIEWPOINT_ISO,
} Viewpoint;

// The zero value leaves the camera to the input.
typedef struct FramingDesc {
    Viewpoint viewpoint;
    Transform pose; // these two are for VIEWPOINT_POSE
    Vec3 target;    // what a turntable circles
    bool has_lens;
    CameraLens lens; // its projection replaces that of whichever camera is active
    bool steered;    // a user takes over from the first view, which is otherwise held against the scripts
    bool circled;    // framing_turn will be called, so the scene must fit from every side
} FramingDesc;

// Start from zero but for `desc`.
typedef struct Framing {
    FramingDesc desc;
    World *server, *world; // the second is drawn; the first is null unless it is another
    bool fitted;           // the clipping planes are fitted to these bounds
    Bounds bounds;
    bool awaits_scene; // there was nothing yet for the viewpoint to frame
    CameraOverride override;
} Framing;

// For an input that is a model, once it is spawned: fits the clipping planes, and takes the file's camera.
bool framing_fit_model(Framing *framing, World *world, AssetId model, Error *error);
// Before the scripts load, so that they see the caller's camera. Either world may be null.
bool framing_begin(Framing *framing, World *server, World *client, Error *error);
// After they load: the shape that the camera asks of the picture, or zero for any.
double framing_aspect(const Framing *framing);
// Then: takes the caller's viewpoint, or frames a model for which nobody chose a camera.
bool framing_settle(Framing *framing, double aspect, Error *error);

// Runs the rigs, for a picture `aspect` times as wide as high.
void framing_move_cameras(Framing *framing, double seconds, double aspect);
// Carries the camera this far round what it first looked at or orbited, or else round the scene's middle.
void framing_turn(Framing *framing, double degrees);
gn_camera framing_camera(const Framing *framing);
// Whether the caller chose such a viewpoint. Its camera stands wherever it clears the scene.
bool framing_is_orthographic_view(const Framing *framing);

// Gives another world a camera that starts as this one, and follows the keys and the mouse.
bool framing_fly_off(const Framing *framing, World *world, Error *error);
