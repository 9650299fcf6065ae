-- A stone circle at midsummer, with a whole day in a minute. The sun's height alone makes dusk and stars.
local LATITUDE, LONGITUDE, DATE = 51.18, -1.83, "2027-06-21"
local SECONDS_A_DAY, FIRST_HOUR = 60, 17

local function stone(size, position, turn)
    local part = game.Prefabs.Spawn("Part")
    part.Size, part.Position, part.Rotation = size, position, turn
    part.Material, part.Color = "Granite", Color3.new(0.72, 0.7, 0.66)
end

local ground = game.Prefabs.Spawn("Part")
ground.Size, ground.Position = Vector3.new(6000, 2, 6000), Vector3.new(0, -1, 0)
ground.Material, ground.Color = "Grass", Color3.new(0.36, 0.52, 0.24)

for degrees = 0, 359, 40 do
    local turn = Quaternion.fromEuler(0, degrees, 0)
    stone(Vector3.new(3, 12, 2), turn * Vector3.new(-3, 6, 24), turn)
    stone(Vector3.new(3, 12, 2), turn * Vector3.new(3, 6, 24), turn)
    stone(Vector3.new(10.5, 2, 2.6), turn * Vector3.new(0, 13, 24), turn)
end

local fire = game.Prefabs.Spawn("Part")
fire.Shape, fire.Size, fire.Position = "Sphere", Vector3.new(1.6, 1.6, 1.6), Vector3.new(0, 2, 0)
fire.Material, fire.Color = "Neon", Color3.new(1, 0.45, 0.1)
fire:AddComponent("Light")
fire.LightColor, fire.Intensity, fire.Range = Color3.new(1, 0.7, 0.4), 2, 90
stone(Vector3.new(4, 1.2, 4), Vector3.new(0, 0.6, 0), Quaternion.identity)

local orbit = game.World.Camera.CameraOrbit
orbit.center, orbit.distance, orbit.yaw, orbit.pitch = Vector3.new(0, 7, 0), 52, 0.5, -0.14

local clock = game.UI.Text({ Anchor = "BottomRight", X = -12, Y = -8, TextSize = 24 })

local function showHour(hour)
    local sun = game.Lighting.Sun
    sun.Azimuth, sun.Elevation = game.Lighting.SunPosition(LATITUDE, LONGITUDE, DATE, hour)
    clock.Text = string.format("%02d:%02d", math.floor(hour), math.floor(hour % 1 * 60))
end

showHour(FIRST_HOUR)

function Update()
    showHour((FIRST_HOUR + game.World.Time * 24 / SECONDS_A_DAY) % 24)
end
