-- Builds and moves a benchmark scene. scene.py writes the scene's tables ahead of this text.
-- luacheck: read globals view boxes models lamps
local function vector(row, first)
    return Vector3.new(row[first], row[first + 1], row[first + 2])
end

local bobbing = {}
for index, row in ipairs(boxes) do
    local part = game.Prefabs.Spawn("Part")
    part.Position = vector(row, 1)
    part.Size = vector(row, 4)
    part.Orientation = vector(row, 7)
    part.Color = vector(row, 10)
    part.Material = row[13]
    if row[14] > 0 then
        bobbing[#bobbing + 1] = { part = part, x = row[1], y = row[2], z = row[3], bob = row[14], phase = index }
    end
end

local prefabs = {}
for _, row in ipairs(models) do
    prefabs[row[1]] = prefabs[row[1]] or game.Assets.LoadModel(row[1])
    local model = game.Prefabs.Spawn(prefabs[row[1]])
    model.Position = vector(row, 2)
    model.Scale = Vector3.new(row[5], row[5], row[5])
    model.Orientation = Vector3.new(0, row[6], 0)
end

for _, row in ipairs(lamps) do
    local lamp = game.Prefabs.Spawn("Empty")
    lamp.Position = vector(row, 1)
    lamp:AddComponent("Light")
    lamp.LightColor = vector(row, 4)
    lamp.Intensity = row[7]
    lamp.Range = row[8]
    lamp.LightShadowOff = not row[13]
    if row[12] > 0 then
        lamp:AddComponent("SpotCone")
        lamp.InnerAngle = row[12] / 2
        lamp.OuterAngle = row[12]
        lamp:LookAt(vector(row, 1) + vector(row, 9))
    end
end

local camera = game.Prefabs.Spawn("Camera")
camera.CameraLens.fovY = math.rad(view[7])
camera.CameraLens.nearZ = 0.5
camera.CameraLens.farZ = 4000
game.World.Screen.ViewSource = camera

local function place_view(degrees)
    local x, z = view[1] - view[4], view[3] - view[6]
    local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
    camera.Position = Vector3.new(view[4] + x * cos + z * sin, view[2], view[6] - x * sin + z * cos)
    camera:LookAt(vector(view, 4))
    game.Lighting.Sun.Azimuth = view[8] + degrees
    game.Lighting.Sun.Elevation = view[9]
end
place_view(0)

local seconds = 0
function Update(dt)
    seconds = seconds + dt
    if view[10] > 0 then
        place_view(view[10] * seconds)
    end
    for _, box in ipairs(bobbing) do
        box.part.Position = Vector3.new(box.x, box.y + box.bob * math.sin(seconds + box.phase), box.z)
    end
end
