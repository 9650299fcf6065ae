-- A thousand characters walk in rings round an obelisk. Each is one skinned draw with an exact shadow.
--   gnomon play examples/crowd
--   gnomon render examples/crowd --time 2 -o crowd.png
local COUNT = 1000
local FIRST_RING, RING_GAP, SPACING = 12, 5.5, 9 -- studs
local STRIDE = 7 -- studs covered in two steps
local SKINS = {
    Color3.fromRGB(245, 205, 170), Color3.fromRGB(215, 160, 115), Color3.fromRGB(160, 105, 70),
        Color3.fromRGB(105, 70, 50),
}

local function part(material, color, position, size)
    local made = game.Prefabs.Spawn("Part")
    made.Material, made.Color, made.Position, made.Size = material, color, position, size
    return made
end

local marble = Color3.fromRGB(235, 230, 220)
part("Cobblestone", Color3.fromRGB(205, 192, 170), Vector3.new(0, -1, 0), Vector3.new(2000, 2, 2000))
part("Marble", marble, Vector3.new(0, 0.5, 0), Vector3.new(14, 1, 14)).Shape = "Cylinder"
part("Marble", marble, Vector3.new(0, 13, 0), Vector3.new(3.5, 26, 3.5))
part("Metal", Color3.fromRGB(250, 200, 100), Vector3.new(0, 27.6, 0), Vector3.one * 3.5).Shape = "Sphere"

local function spawn_walker(radius, start, speed)
    local root = game.Prefabs.Spawn("Character")
    local walker = { root = root, radius = radius, start = start, speed = speed, phase = 2 * math.pi * math.random() }
    local skin = SKINS[math.random(#SKINS)]
    for _, limb in ipairs(root:Children()) do
        limb.Color = skin
        walker[limb.Name] = limb
    end
    return walker
end

-- Neighbouring rings walk opposite ways.
local walkers, ring = {}, 0
while #walkers < COUNT do
    local radius, speed = FIRST_RING + ring * RING_GAP, (4 + 2 * math.random()) * (-1) ^ ring
    local places = math.floor(2 * math.pi * radius / SPACING)
    for place = 1, math.min(places, COUNT - #walkers) do
        local start = 2 * math.pi * (place + 0.6 * math.random()) / places
        walkers[#walkers + 1] = spawn_walker(radius + math.random() - 0.5, start, speed)
    end
    ring = ring + 1
end

local function pose(walker, time)
    local walked = walker.speed * time
    local angle = walker.start + walked / walker.radius
    walker.root.Position = Vector3.new(walker.radius * math.cos(angle), 0, walker.radius * math.sin(angle))
    walker.root.Rotation = Quaternion.fromEuler(0, (walker.speed > 0 and 180 or 0) - math.deg(angle), 0)

    local swing = 32 * math.sin(walker.phase + 2 * math.pi * walked / STRIDE)
    local forward, back = Quaternion.fromEuler(swing, 0, 0), Quaternion.fromEuler(-swing, 0, 0)
    walker.LeftLeg.Motor, walker.RightArm.Motor = forward, forward
    walker.RightLeg.Motor, walker.LeftArm.Motor = back, back
end

local camera = game.Prefabs.Spawn("Camera")
camera.Position = Vector3.new(20, 20, 85)
camera:LookAt(Vector3.new(0, 4, 0))
camera.CameraLens.fovY = math.rad(42)
game.World.Screen.ViewSource = camera
game.Lighting.Sun.Azimuth, game.Lighting.Sun.Elevation = 235, 28

function Update()
    for _, walker in ipairs(walkers) do
        pose(walker, game.World.Time)
    end
end

Update()
