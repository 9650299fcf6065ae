---@meta
-- Types for lua-language-server. `make reference` writes this file.

---@alias Asset string|integer

---@class RayHit
---@field Entity Entity
---@field Position Vector3
---@field Normal Vector3
---@field Distance number

---@class FrameProfile
---@field render number
---@field script number
---@field network number
---@field passes table<string, number>

---@alias Color3 Vector3

---Holds the libraries below.
---@class game.Library
---@field IsServer boolean # False in a client script, and in the modules that it requires.
game = {}

---Makes entities.
---@class game.Prefabs.Library
---@field Spawn fun(name: "Part"|"Empty"|"Camera"|"Character"|Asset): Entity # A new entity at the origin. A model's nodes become its descendants.
game.Prefabs = {}

---Finds entities.
---@class game.World.Library
---@field Camera Entity # The camera in use. It is never nil.
---@field Screen Screen # Chooses the camera.
---@field Time number # Seconds that this side has ticked, with the tick in progress.
---@field Each fun(...: ComponentName): fun(): Entity # For a `for` loop over the entities with all these components, oldest first. It skips any that the loop makes.
---@field Find fun(name: string|integer): Entity? # The oldest entity with this `Name`, or the one with this `Id`.
---@field Raycast fun(origin: Vector3, direction: Vector3, maxDistance?: number, ignored?: Entity): RayHit? # The nearest `Collider` on the ray, as `{Entity, Position, Normal, Distance}`. The direction's length does not matter. The ray passes through `ignored` and its descendants, and out of a part that it starts in.
game.World = {}

---The sun, the sky and the exposure.
---@class game.Lighting.Library
---@field Sun Sun
---@field Ambient Ambient
---@field Sky Sky
---@field Stars Stars
---@field Flare Flare
---@field Exposure Exposure
---@field Shadows Shadows
---@field SunPosition fun(latitude: number, longitude: number, date: string, hours: number): number, number # The real sun's azimuth and elevation, from degrees north and east, a day as YYYY-MM-DD, and hours UTC.
game.Lighting = {}

---Reads files, by paths from the place's folder. Each file is read once. A client on a network can name only files outside `server/`, and those that the server has read.
---@class game.Assets.Library
---@field LoadModel fun(path: string): Asset # A glTF or Roblox file, for `Prefabs.Spawn` or `Rig`.
---@field LoadMesh fun(path: string): Asset # All the triangles of a glTF file, as one mesh.
---@field LoadTexture fun(path: string): Asset # A PNG, JPEG, WebP or Radiance HDR file.
game.Assets = {}

---Makes materials.
---@class game.Materials.Library
---@field DefineMaterial fun(material: MaterialSpec): Asset # Its ID, for `Material`. Only server scripts may call it. The material lasts while an entity uses it, its `Id` names it, or a script keeps the string that this returned.
game.Materials = {}

---The window's keyboard and mouse. If the place has client scripts, only they see it. A key is a letter, a digit, Space, Left, Right, Up, Down, Enter, Escape, Tab, Backspace, Shift, Control, Alt, MouseLeft, MouseRight or MouseMiddle.
---@class game.Input.Library
---@field IsDown fun(key: string): boolean # Whether it is held now.
---@field WasPressed fun(key: string): boolean # Whether it went down since the last tick.
---@field MousePosition fun(): number, number # Pixels right and down from the top left.
---@field MouseDelta fun(): number, number # Pixels moved since the last tick.
---@field MouseRay fun(): Vector3, Vector3 # The origin and direction of the ray under the mouse.
---@field Wheel fun(): number # Notches turned away from the user since the last tick.
---@field ScreenSize fun(): number, number # The window's width and height, or zeros with no window.
game.Input = {}

---Makes entities with a `Label`. Change their fields at any time, and `Destroy` them when done.
---@class game.UI.Library
---@field Text fun(fields: string|table): Entity # Text alone, from a string or a table of fields.
---@field Panel fun(fields: string|table): Entity # The same on a dark panel.
game.UI = {}

---Who is playing. A player is a number from 1. Without a network, player 1 joins once the server scripts have loaded.
---@class game.Players.Library
---@field LocalPlayer integer? # A client's own player. It is nil on the server.
---@field List fun(): integer[] # On the server, the players in order of joining.
---@field OnJoin fun(handler: fun(player: integer)) # On the server, calls `handler` at each later join.
---@field OnLeave fun(handler: fun(player: integer)) # The same for each leave.
game.Players = {}

---Carries values between the server and its clients, reliably and in order. A value is nil, a boolean, a finite number, a string, a Vector3, a Quaternion, a Transform, an entity, or a table of those. A client can send anything, so a server's handler should check what it gets.
---@class game.Messages.Library
---@field Send fun(name: string, value?: any, player?: integer) # From a client to the server, or from the server to one player or to all.
---@field On fun(name: string, handler: fun(value: any, player?: integer)) # Calls `handler` for each message of this name. The server is also told who sent it.
game.Messages = {}

---Timings.
---@class game.Profiler.Library
---@field Frame fun(): FrameProfile # The last frame's milliseconds: `render` on the GPU, `script` for this side's last tick, `network`, and `passes` by name.
game.Profiler = {}

---Every entity has these methods.
---@class Entity
---@field LookAt fun(self: Entity, point: Vector3) # Turns its -Z towards a point of the world.
---@field Clone fun(self: Entity): Entity # Copies it and its descendants, under the same parent.
---@field Destroy fun(self: Entity) # Destroys it and its descendants. Any later use but `Exists` is an error.
---@field Exists fun(self: Entity): boolean # False once it is destroyed.
---@field AddComponent fun(self: Entity, component: ComponentName): any # Adds the component unless it is there, and returns it.
---@field RemoveComponent fun(self: Entity, component: ComponentName) # Removes the component if it is there.
---@field HasComponent fun(self: Entity, component: ComponentName): boolean # Whether the component is there.
---@field Find fun(self: Entity, name: string): Entity? # A child with this name, or failing that a deeper descendant.
---@field Children fun(self: Entity): Entity[] # A new list of its children.
---@field WorldPosition fun(self: Entity): Vector3 # Its origin in the world.
---@field WorldRotation fun(self: Entity): Quaternion # Its rotation in the world.
---@field Clips fun(self: Entity): string[] # The names of a spawned model's clips. One with no name goes by its number.
---@field Play fun(self: Entity, clip?: string) # Plays a clip of a spawned model from its start.
---@field Stop fun(self: Entity) # Holds the clip where it is.
---@field Id integer # Stays the same for the entity's life, on the server and on every client.
---@field Name string # Any text. It need not be unique.
---@field Parent Entity? # The entity that this one moves with, and is destroyed with.
---@field Position Vector3 # Studs from the parent's origin, along its axes.
---@field Rotation Quaternion # Relative to the parent.
---@field Orientation Vector3 # `Rotation` as degrees about X, Y and Z, composed as Ry·Rx·Rz.
---@field Scale Vector3 # Stretches the entity and its descendants. A negative value mirrors.
---@field Part Part # Draws one of five solids.
---@field Size Vector3 # Studs along each axis. Descendants do not inherit it.
---@field Shape "Block"|"Sphere"|"Cylinder"|"Wedge"|"CornerWedge" # A cylinder's axis is Y. A wedge is full height at +Z. A corner wedge's apex is over +X, -Z.
---@field BrickColor BrickColor # The colour of a part or mesh.
---@field Color Color3 # Tints the material. A mesh is white until this is set.
---@field Material Asset # A built-in material, or one from `DefineMaterial`. With none it is Plastic.
---@field Transparency number # 0 is opaque and 1 is invisible. It also covers descendants.
---@field ShadowOff boolean # The entity and its descendants cast no shadows.
---@field Mesh Asset # Drawn at its own size times `Scale`. `Size` then shapes only the collider.
---@field SurfaceAppearance SurfaceAppearance # Textures in place of the material's own. 0 keeps the material's.
---@field Albedo Asset # Colour and alpha.
---@field Normal Asset # Tangent-space normals, green up.
---@field Roughness Asset # Read from green.
---@field Metallic Asset # Read from blue.
---@field Occlusion Asset # Read from red.
---@field Emissive Asset # Emitted light.
---@field Underlay Asset # Shows where `Albedo` is clear. `Color` shows where both are.
---@field Collider Collider # Stops rays and orbit cameras, with the part's shape or else the mesh.
---@field UseMesh boolean # Rays meet the mesh's triangles at rest, and not the part's shape.
---@field Light Light # A point light at the entity's origin.
---@field LightColor Color3 # The light's colour.
---@field Intensity number # 1 is as bright as the sun at one stud.
---@field Range number # Studs at which the light has faded to nothing. Its cost follows this.
---@field SpotCone SpotCone # Narrows the entity's light to a cone along its -Z.
---@field InnerAngle number # Half-angle of full strength, in radians.
---@field OuterAngle number # Half-angle at which the light ends, in radians.
---@field LightShadowOff boolean # The entity's light casts no shadows.
---@field CameraLens CameraLens # Makes the entity a camera that looks along its -Z.
---@field fovY number # Vertical field of view, in radians.
---@field nearZ number # Nothing nearer is drawn.
---@field farZ number # Nothing farther is drawn. The default camera has no far plane until this is set.
---@field orthoHeight number # Above 0 the camera is orthographic, and sees this many studs from bottom to top.
---@field shiftX number # Where the view axis meets the picture, in widths to the right of its centre: cx / width - 0.5.
---@field shiftY number # The same in heights upward: 0.5 - cy / height.
---@field pixelAspect number # A pixel's width over its height: fy / fx.
---@field aspectRatio number # The view's width over its height. All of it shows in a picture of any shape. 0 takes the picture's.
---@field CameraOrbit CameraOrbit # Circles a point or a subject, and sets `Position` and `Rotation`. With a subject it pulls in at colliders.
---@field subject Entity? # What the camera follows. On a character it looks at the head.
---@field center Vector3 # The point looked at: an offset from the subject, if there is one.
---@field distance number # Studs from that point.
---@field sideOffset number # Studs to the right, for a view over the shoulder.
---@field smoothDistance number # The distance in use, after easing and colliders.
---@field smoothSideOffset number # The side offset in use.
---@field fade number # How transparent the subject is drawn, as the camera comes close.
---@field CameraFly CameraFly # Flies freely, and sets `Rotation`. It takes over from `CameraOrbit`.
---@field zoom number # Magnifies the lens.
---@field flySpeed number # Studs a second. Shift makes it four times as fast.
---@field InputSteer InputSteer # Dragging turns the rig, and the wheel moves it in and out, or zooms an orthographic view. W, A, S, D, Q and E fly, and Control with the wheel zooms.
---@field sensitivity number # Thousandths of a radian for each pixel dragged.
---@field Character boolean # The entity's children are body parts.
---@field CharacterAppearance CharacterAppearance # Dresses a character. Each part's `Color` tints the skin, and not the cloth.
---@field Face Asset # Becomes the head's `Albedo`.
---@field Shirt Asset # Becomes the `Albedo` of the torso and arms.
---@field Pants Asset # Becomes the legs' `Albedo` and the torso's `Underlay`.
---@field BodyPart "Torso"|"Head"|"LeftArm"|"RightArm"|"LeftLeg"|"RightLeg" # Which part it is.
---@field LimbAttachment LimbAttachment # Places a limb at torso · Joint · Motor · Pivot⁻¹. Outside a character, the parent stands for the torso.
---@field Joint Transform # The socket, from the centre of the torso.
---@field Pivot Transform # The same point, from the limb's origin.
---@field Motor Quaternion # Turns the limb in its socket.
---@field Rig Asset # On a character, nodes that bear the body parts' names give its joints and meshes.
---@field Animator Animator # Plays the clips of a spawned model. `:Play` adds it.
---@field Clip string # One of `:Clips()`. Empty plays the first, with all others that move other nodes.
---@field Time number # Seconds into the clip.
---@field Speed number # Below 0 it plays backwards.
---@field Looped boolean # Starts again at the end, where otherwise it stops.
---@field Playing boolean # Whether `Time` advances.
---@field Morph Morph # Blends the shapes of a model's node.
---@field Weights number[] # One for each morph target of the mesh.
---@field Label Label # Text or a panel over the picture, oldest lowest.
---@field Text string # May have several lines.
---@field TextSize number # Pixels high.
---@field TextColor Color3 # The text's colour.
---@field Anchor "TopLeft"|"Top"|"TopRight"|"Left"|"Center"|"Right"|"BottomLeft"|"Bottom"|"BottomRight" # This point of the label lies on the same point of the screen.
---@field X number # Pixels to the right of there.
---@field Y number # Pixels below there.
---@field Width number # Pixels. 0 fits the text.
---@field Height number # Pixels. 0 fits the text.
---@field Background Color3 # The panel's colour.
---@field BackgroundOpacity number # 0 leaves the text alone on the picture.
---@field Visible boolean # Whether it is drawn.

---Makes vectors.
---@class Vector3.Library
---@field new fun(x?: number, y?: number, z?: number): Vector3 # What is left out is 0.
---@field zero Vector3 # (0, 0, 0).
---@field one Vector3 # (1, 1, 1).
Vector3 = {}

---Immutable. It has `+`, `-` and `==`, and `*` and `/` with a number or another vector. The one-letter fields also answer in lower case.
---@class Vector3
---@field X number # East.
---@field Y number # Up.
---@field Z number # South.
---@field R number # The same as `X`.
---@field G number # The same as `Y`.
---@field B number # The same as `Z`.
---@field Magnitude number # Its length.
---@field Unit Vector3 # Its direction. Zero stays zero.
---@field Dot fun(self: Vector3, other: Vector3): number # The dot product.
---@field Cross fun(self: Vector3, other: Vector3): Vector3 # The cross product.
---@field Lerp fun(self: Vector3, other: Vector3, t: number): Vector3 # This at 0, and `other` at 1.
---@operator add(Vector3): Vector3
---@operator sub(Vector3): Vector3
---@operator unm: Vector3
---@operator mul(number|Vector3): Vector3
---@operator div(number|Vector3): Vector3

---Makes colours. A colour is a Vector3 of sRGB values from 0 to 1.
---@class Color3.Library
---@field new fun(red?: number, green?: number, blue?: number): Color3 # Each from 0 to 1.
---@field fromRGB fun(red: number, green: number, blue: number): Color3 # Each from 0 to 255.
---@field fromHSV fun(hue: number, saturation: number, value: number): Color3 # Each from 0 to 1. The hue wraps.
Color3 = {}

---Makes rotations.
---@class Quaternion.Library
---@field new fun(x: number, y: number, z: number, w: number): Quaternion # Scaled to unit length.
---@field identity Quaternion # No rotation.
---@field fromAxisAngle fun(axis: Vector3, radians: number): Quaternion # Anticlockwise, seen from the tip of the axis.
---@field fromEuler fun(x: number|Vector3, y?: number, z?: number): Quaternion # From degrees, as `Orientation` has them.
---@field lookAlong fun(direction: Vector3): Quaternion # Turns -Z to `direction`, with +Y up.
Quaternion = {}

---Immutable. `a * b` turns by `b` and then by `a`, and `q * v` turns a vector.
---@class Quaternion
---@field X number # The axis's X, times the sine of half the angle.
---@field Y number # The same for Y.
---@field Z number # The same for Z.
---@field W number # The cosine of half the angle.
---@field Inverse fun(self: Quaternion): Quaternion # The rotation that undoes it.
---@field Slerp fun(self: Quaternion, other: Quaternion, t: number): Quaternion # This at 0 and `other` at 1, the short way round.
---@field ToEuler fun(self: Quaternion): Vector3 # Degrees, as `Orientation` has them.
---@operator mul(Quaternion): Quaternion
---@operator mul(Vector3): Vector3

---Makes the frames of joints.
---@class Transform.Library
---@field new fun(position?: Vector3, rotation?: Quaternion): Transform # Turns, and then moves.
Transform = {}

---Immutable. `a * b` applies `b` and then `a`, and `t * v` moves a point.
---@class Transform
---@field Position Vector3 # Where it takes the origin.
---@field Rotation Quaternion # How it turns.
---@field Inverse fun(self: Transform): Transform # The transform that undoes it.
---@operator mul(Transform): Transform
---@operator mul(Vector3): Vector3

---@alias ComponentName
---| "Part"
---| "BrickColor"
---| "Material"
---| "Transparency"
---| "ShadowOff"
---| "Mesh"
---| "SurfaceAppearance"
---| "Collider"
---| "Light"
---| "SpotCone"
---| "LightShadowOff"
---| "CameraLens"
---| "CameraOrbit"
---| "CameraFly"
---| "InputSteer"
---| "Character"
---| "CharacterAppearance"
---| "BodyPart"
---| "LimbAttachment"
---| "Rig"
---| "Animator"
---| "Morph"
---| "Label"

---Draws one of five solids.
---@class Part
---@field Size Vector3 # Studs along each axis. Descendants do not inherit it.
---@field Shape "Block"|"Sphere"|"Cylinder"|"Wedge"|"CornerWedge" # A cylinder's axis is Y. A wedge is full height at +Z. A corner wedge's apex is over +X, -Z.

---The colour of a part or mesh.
---@class BrickColor
---@field Color Color3 # Tints the material. A mesh is white until this is set.

---What a part or mesh is made of.
---@class Material
---@field Material Asset # A built-in material, or one from `DefineMaterial`. With none it is Plastic.

---Lets what is behind show through. From 0.5 up, it casts no shadow.
---@class Transparency
---@field Transparency number # 0 is opaque and 1 is invisible. It also covers descendants.

---Draws a mesh, in place of any part.
---@class Mesh
---@field Mesh Asset # Drawn at its own size times `Scale`. `Size` then shapes only the collider.

---Textures in place of the material's own. 0 keeps the material's.
---@class SurfaceAppearance
---@field Albedo Asset # Colour and alpha.
---@field Normal Asset # Tangent-space normals, green up.
---@field Roughness Asset # Read from green.
---@field Metallic Asset # Read from blue.
---@field Occlusion Asset # Read from red.
---@field Emissive Asset # Emitted light.
---@field Underlay Asset # Shows where `Albedo` is clear. `Color` shows where both are.

---Stops rays and orbit cameras, with the part's shape or else the mesh.
---@class Collider
---@field UseMesh boolean # Rays meet the mesh's triangles at rest, and not the part's shape.

---A point light at the entity's origin.
---@class Light
---@field LightColor Color3 # The light's colour.
---@field Intensity number # 1 is as bright as the sun at one stud.
---@field Range number # Studs at which the light has faded to nothing. Its cost follows this.

---Narrows the entity's light to a cone along its -Z.
---@class SpotCone
---@field InnerAngle number # Half-angle of full strength, in radians.
---@field OuterAngle number # Half-angle at which the light ends, in radians.

---Makes the entity a camera that looks along its -Z.
---@class CameraLens
---@field fovY number # Vertical field of view, in radians.
---@field nearZ number # Nothing nearer is drawn.
---@field farZ number # Nothing farther is drawn. The default camera has no far plane until this is set.
---@field orthoHeight number # Above 0 the camera is orthographic, and sees this many studs from bottom to top.
---@field shiftX number # Where the view axis meets the picture, in widths to the right of its centre: cx / width - 0.5.
---@field shiftY number # The same in heights upward: 0.5 - cy / height.
---@field pixelAspect number # A pixel's width over its height: fy / fx.
---@field aspectRatio number # The view's width over its height. All of it shows in a picture of any shape. 0 takes the picture's.

---Circles a point or a subject, and sets `Position` and `Rotation`. With a subject it pulls in at colliders.
---@class CameraOrbit
---@field subject Entity? # What the camera follows. On a character it looks at the head.
---@field center Vector3 # The point looked at: an offset from the subject, if there is one.
---@field distance number # Studs from that point.
---@field yaw number # Radians about Y. At 0 the camera looks along -Z.
---@field pitch number # Radians. Below 0 the camera looks down.
---@field sideOffset number # Studs to the right, for a view over the shoulder.
---@field smoothDistance number # The distance in use, after easing and colliders.
---@field smoothSideOffset number # The side offset in use.
---@field fade number # How transparent the subject is drawn, as the camera comes close.

---Flies freely, and sets `Rotation`. It takes over from `CameraOrbit`.
---@class CameraFly
---@field yaw number # Radians about Y. At 0 the camera looks along -Z.
---@field pitch number # Radians. Below 0 the camera looks down.
---@field zoom number # Magnifies the lens.
---@field flySpeed number # Studs a second. Shift makes it four times as fast.

---Dragging turns the rig, and the wheel moves it in and out, or zooms an orthographic view. W, A, S, D, Q and E fly, and Control with the wheel zooms.
---@class InputSteer
---@field sensitivity number # Thousandths of a radian for each pixel dragged.

---Dresses a character. Each part's `Color` tints the skin, and not the cloth.
---@class CharacterAppearance
---@field Face Asset # Becomes the head's `Albedo`.
---@field Shirt Asset # Becomes the `Albedo` of the torso and arms.
---@field Pants Asset # Becomes the legs' `Albedo` and the torso's `Underlay`.

---Marks a child of a character.
---@class BodyPart
---@field BodyPart "Torso"|"Head"|"LeftArm"|"RightArm"|"LeftLeg"|"RightLeg" # Which part it is.

---Places a limb at torso · Joint · Motor · Pivot⁻¹. Outside a character, the parent stands for the torso.
---@class LimbAttachment
---@field Joint Transform # The socket, from the centre of the torso.
---@field Pivot Transform # The same point, from the limb's origin.
---@field Motor Quaternion # Turns the limb in its socket.

---The model that an entity was spawned from, or that shapes a character.
---@class Rig
---@field Rig Asset # On a character, nodes that bear the body parts' names give its joints and meshes.

---Plays the clips of a spawned model. `:Play` adds it.
---@class Animator
---@field Clip string # One of `:Clips()`. Empty plays the first, with all others that move other nodes.
---@field Time number # Seconds into the clip.
---@field Speed number # Below 0 it plays backwards.
---@field Looped boolean # Starts again at the end, where otherwise it stops.
---@field Playing boolean # Whether `Time` advances.

---Blends the shapes of a model's node.
---@class Morph
---@field Weights number[] # One for each morph target of the mesh.

---Text or a panel over the picture, oldest lowest.
---@class Label
---@field Text string # May have several lines.
---@field TextSize number # Pixels high.
---@field TextColor Color3 # The text's colour.
---@field Anchor "TopLeft"|"Top"|"TopRight"|"Left"|"Center"|"Right"|"BottomLeft"|"Bottom"|"BottomRight" # This point of the label lies on the same point of the screen.
---@field X number # Pixels to the right of there.
---@field Y number # Pixels below there.
---@field Width number # Pixels. 0 fits the text.
---@field Height number # Pixels. 0 fits the text.
---@field Background Color3 # The panel's colour.
---@field BackgroundOpacity number # 0 leaves the text alone on the picture.
---@field Visible boolean # Whether it is drawn.

---What the picture shows.
---@class Screen
---@field ViewSource Entity? # The camera. With none, an orbit camera frames the scene.

---The sun's place and strength.
---@class Sun
---@field Azimuth number # Degrees. 0 is north (-Z) and 90 is east (+X).
---@field Elevation number # Degrees above the horizon.
---@field Tint Color3 # Its colour above the atmosphere.
---@field Intensity number # 1 is 120,000 lux above the atmosphere.

---Light from all round.
---@class Ambient
---@field Tint Color3 # The colour of flat ambient light.
---@field Intensity number # Multiplies all ambient light and reflections.
---@field Source integer # 0 is the sky, 1 is `Tint` and 2 is none.

---The background.
---@class Sky
---@field Mode integer # 0 is the atmosphere and 1 is `Color`.
---@field Color Color3 # The background in mode 1.
---@field Contribution number # The sky's share of ambient light. The rest is `Ambient.Tint`.

---The stars, which show at night.
---@class Stars
---@field Luminance number # Multiplies their brightness.

---The sun's lens flare.
---@class Flare
---@field Intensity number # 0 is off.
---@field Scale number # Multiplies its size.
---@field Tint Color3 # Its colour.
---@field Ghost number # The strength of the discs across the picture.

---The limits of automatic exposure.
---@class Exposure
---@field MinEV number # Darker scenes are not brightened further.
---@field MaxEV number # Brighter scenes are not dimmed further. Daylight is near 15.

---Shadows of the sun and of local lights.
---@class Shadows
---@field Mode integer # 0 is no sun shadows and 1 is exact ones.
---@field Fill number # The share of sunlight left in a shadow.
---@field Distance number # Studs of view depth within which surfaces receive sun shadows.
---@field MaxPointLights integer # How many point lights cast shadows, oldest first.
---@field MaxSpotLights integer # How many spot lights cast shadows, oldest first.

---@class MaterialSpec
---@field Id? string
---@field Pipeline? "Opaque"|"Cutout"|"Transparent"|"Water"|"Decal"
---@field Model? "UV"|"Triplanar"|"Stud"
---@field Surface? MaterialSpec.Surface
---@field Emission? MaterialSpec.Emission
---@field Studs? MaterialSpec.Studs
---@field Water? MaterialSpec.Water

---@class MaterialSpec.Surface
---@field BaseColor? Asset # Colour and alpha. With none, the entity's `Color` is the albedo.
---@field Normal? Asset # Tangent-space normals, green up.
---@field Orm? Asset # Occlusion in red, roughness in green and metal in blue.
---@field Tint? Color3 # Multiplies the albedo.
---@field Opacity? number # Multiplies alpha.
---@field TileSize? number # Studs across one triplanar repeat.
---@field NormalStrength? number # Multiplies the slopes of `Normal`.
---@field RoughnessMult? number # Multiplies the roughness of `Orm`, or stands alone. Water starts at 0.06.
---@field MetallicMult? number # Multiplies the metal of `Orm`, or stands alone. With `Orm` it starts at 1.
---@field AlphaCutoff? number # A cutout has holes where alpha is lower.
---@field Neon? boolean # Also emits four times its albedo.
---@field TintVertex? boolean # The entity's `Color` multiplies `BaseColor` too.
---@field TwoSided? boolean # Draws the backs of a mesh's triangles.
---@field Unlit? boolean # Shows its albedo whatever the light.

---@class MaterialSpec.Emission
---@field Texture? Asset # With none, the whole surface emits.
---@field Tint? Color3 # Multiplies the texture.
---@field Intensity? number # 1 is as bright as white matte in full sun.

---@class MaterialSpec.Studs
---@field ColorTop? Asset # Multiplies the top face. With none of these four, the built-in studs serve.
---@field NormalTop? Asset # The top face's normals.
---@field ColorBottom? Asset # Multiplies the bottom face.
---@field NormalBottom? Asset # The bottom face's normals.
---@field StudsPerTile? number # Studs across one repeat of those.

---@class MaterialSpec.Water
---@field Absorption? Vector3 # Of red, green and blue, for each stud crossed.
---@field DepthScale? number # Multiplies that distance.
---@field Refraction? number # How far ripples bend the view.
---@field FoamScale? number # Studs across one repeat of the foam.
---@field FoamDepth? number # Foam gathers where the water is shallower than this.
---@field FlowSpeed? number # Studs a second.
---@field FlowScale? number # Studs across one repeat of `FlowMap`.
---@field WaveAmplitude? number # The waves' height, in studs.
---@field WaveScale? number # Their length.
---@field WaveSpeed? number # Studs a second.
---@field FlowMap? Asset # The current's direction, in red and green.
---@field Foam? Asset # Foam cover, in red.
