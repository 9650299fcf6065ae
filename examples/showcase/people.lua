-- A few people on the quay. Each is returned as a function that poses it for a time in seconds.
local build, looks = require "build", require "looks"

local function turn(limb, x, z)
    limb.Motor = Quaternion.fromEuler(x, 0, z or 0)
end

local function person(skin, hat)
    local root, limbs = game.Prefabs.Spawn("Character"), {}
    for limb in game.World.Each("BodyPart") do
        if limb.Parent == root then
            limb.Color = Color3.new(table.unpack(skin))
            limbs[limb.Name] = limb
        end
    end
    build.post(limbs.Head, hat, { 0, 0.42, 0 }, 2.1, 0.08)
    build.post(limbs.Head, hat, { 0, 0.5, 0 }, 1.35, 0.45)
    return root, limbs
end

-- Walks round an oval.
local function stroller(x, z, skin, start)
    local root, limbs = person(skin, looks.rope)
    return function(time)
        local angle, swing = start + 0.35 * time, 28 * math.sin(5 * time + 1.2)
        root.Position = Vector3.new(x + 7 * math.cos(angle), 0, z + 2.5 * math.sin(angle))
        root.Orientation = Vector3.new(0, math.deg(math.atan(7 * math.sin(angle), -2.5 * math.cos(angle))), 0)
        turn(limbs.LeftLeg, swing)
        turn(limbs.RightLeg, -swing)
        turn(limbs.LeftArm, -swing)
        turn(limbs.RightArm, swing)
    end
end

local function waver(x, z, skin)
    local root, limbs = person(skin, looks.red)
    root.Position, root.Orientation = Vector3.new(x, 0, z), Vector3.new(0, -125, 0)
    return function(time)
        turn(limbs.RightArm, 0, 140 + 15 * math.sin(6 * time))
    end
end

return { waver(21, -4, { 0.93, 0.73, 0.58 }), stroller(-6, -2, { 0.55, 0.37, 0.26 }, 5) }
