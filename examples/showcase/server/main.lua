-- A harbour town through one day: noon at 0 seconds, sunset at 20 and night at 30.
--   gnomon play examples/showcase
--   gnomon render examples/showcase --time 20 -o sunset.png
require "quay"
require "town"
local sea, people = require "sea", require "people"

local camera = game.Prefabs.Spawn("Camera")
camera.Position = Vector3.new(44, 13, 24)
camera:LookAt(Vector3.new(0, 8, 0))
camera.CameraLens.fovY = math.rad(45)
game.World.Screen.ViewSource = camera

local lighting = game.Lighting
lighting.Shadows.Fill = 0.08
lighting.Exposure.MinEV = 9.1 -- keeps the night dark

-- After dusk a dim blue sun stands in for the moon.
local DAY = {
    { time = 0, azimuth = 165, elevation = 48, intensity = 1, red = 1, green = 0.97 },
    { time = 20, azimuth = 264, elevation = 5, intensity = 1, red = 1, green = 0.97 },
    { time = 25, azimuth = 272, elevation = -6, intensity = 1, red = 1, green = 0.97 },
    { time = 25, azimuth = 130, elevation = -6, intensity = 0.006, red = 0.55, green = 0.7 },
    { time = 30, azimuth = 200, elevation = 35, intensity = 0.006, red = 0.55, green = 0.7 },
    { time = 42, azimuth = 270, elevation = -6, intensity = 0.006, red = 0.55, green = 0.7 },
    { time = 42, azimuth = 90, elevation = -6, intensity = 1, red = 1, green = 0.97 },
    { time = 60, azimuth = 165, elevation = 48, intensity = 1, red = 1, green = 0.97 },
}

local function move_sun(time)
    local i = 1
    while DAY[i + 1].time <= time do
        i = i + 1
    end
    local from, to = DAY[i], DAY[i + 1]
    local function now(key)
        return from[key] + (to[key] - from[key]) * (time - from.time) / (to.time - from.time)
    end
    lighting.Sun.Azimuth, lighting.Sun.Elevation = now "azimuth", now "elevation"
    lighting.Sun.Intensity, lighting.Sun.Tint = now "intensity", Color3.new(now "red", now "green", 1)
end

local clock = 0

function Update(dt)
    clock = clock + dt
    move_sun(clock % DAY[#DAY].time)
    for _, pose in ipairs(people) do
        pose(clock)
    end
    for i, boat in ipairs(sea.boats) do
        boat.Orientation = Vector3.new(math.sin(0.9 * clock + i), boat.Orientation.Y, 2.5 * math.sin(1.3 * clock + i))
    end
end

Update(0)
