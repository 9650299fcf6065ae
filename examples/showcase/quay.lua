-- The paved quay, with its sundial, lamps and trees. Its top is at y = 0 and its edge at z = 10.
local build, looks = require "build", require "looks"
local block, ball, post, rod = build.block, build.ball, build.post, build.rod

local function ring(parent, radius, orientation)
    local group = build.group(parent, { 0, 0, 0 })
    group.Orientation = Vector3.new(table.unpack(orientation))
    build.curve(group, looks.brass, function(t)
        return { radius * math.cos(2 * math.pi * t), 0, radius * math.sin(2 * math.pi * t) }
    end, 32, 0.16)
end

-- An armillary sphere, on a dial that is painted on the cobbles.
local function sundial(position)
    local group = build.group(nil, position)
    block(group, looks.dial, { 0, 0, 0 }, { 15, 15, 0.3 }, { Orientation = { -90, 0, 0 } })
    post(group, looks.marble, { 0, 0, 0 }, 4, 0.5)
    post(group, looks.marble, { 0, 0.5, 0 }, 1.7, 1.9)
    post(group, looks.marble, { 0, 2.4, 0 }, 2.4, 0.3)
    local globe = build.group(group, { 0, 5, 0 })
    globe.Orientation = Vector3.new(-45, 0, 0)
    for _, orientation in ipairs { { 0, 0, 0 }, { 90, 0, 0 }, { 0, 0, 90 }, { 0, 0, 24 } } do
        ring(globe, 2.3, orientation)
    end
    rod(globe, looks.brass, { 0, -3.3, 0 }, { 0, 3.8, 0 }, 0.12)
    ball(globe, looks.brass, { 0, 0, 0 }, 0.9)
end

local function lamp(x, z)
    local group = build.group(nil, { x, 0, z })
    post(group, looks.iron, { 0, 0, 0 }, 0.6, 1.8)
    post(group, looks.iron, { 0, 0, 0 }, 0.26, 9.6)
    build.curve(group, looks.iron, function(t)
        return { 0, 9.6 + math.sin(math.pi * t), math.cos(math.pi * t) - 1 }
    end, 8, 0.18)
    post(group, looks.iron, { 0, 9.4, -2 }, 1.3, 0.14)
    ball(group, looks.glass, { 0, 8.9, -2 }, 1.15)
    build.light(ball(group, looks.bulb, { 0, 8.8, -2 }, 0.55),
        { LightColor = { 1, 0.78, 0.5 }, Intensity = 5, Range = 45 })
end

local function tree(x, z)
    local group = build.group(nil, { x, 0, z }, math.random(360))
    post(group, looks.stone, { 0, 0, 0 }, 3.6, 0.8)
    post(group, looks.timber, { 0, 0, 0 }, 0.7, 6)
    for i = 1, 7 do
        local reach, height = i < 6 and 2.2 or 0.7, i < 6 and 7.5 + math.random() or 10
        local tip = { reach * math.cos(i * 1.26), height, reach * math.sin(i * 1.26) }
        rod(group, looks.timber, { 0, 5.5, 0 }, tip, 0.3)
        ball(group, looks.leaves, tip, 4 + math.random()).Orientation = Vector3.new(50 * i, 80 * i, 0)
    end
end

local function bench(x, z)
    local group = build.group(nil, { x, 0, z })
    for i = 0, 3 do
        block(group, looks.timber, { 0, 1.5, 0.45 * i - 0.5 }, { 6, 0.14, 0.34 })
        block(group, looks.timber, { 0, 2 + 0.42 * i, -0.8 - 0.08 * i }, { 6, 0.3, 0.12 })
    end
    for side = -2.5, 2.5, 5 do
        rod(group, looks.iron, { side, 0, -0.5 }, { side, 3.4, -1.2 }, 0.18)
        rod(group, looks.iron, { side, 0, 0.9 }, { side, 1.45, 0.7 }, 0.18)
    end
end

local function railing(from_x, to_x)
    for _, height in ipairs { 0.6, 2.4, 3 } do
        rod(nil, looks.iron, { from_x, height, 9.3 }, { to_x, height, 9.3 }, height == 3 and 0.2 or 0.1)
    end
    for x = from_x, to_x, 0.5 do
        local stout = (x - from_x) % 5 == 0
        post(nil, looks.iron, { x, 0.2, 9.3 }, stout and 0.3 or 0.07, stout and 3 or 2.8)
        if stout then
            ball(nil, looks.brass, { x, 3.35, 9.3 }, 0.45)
        end
    end
end

local function bunting(from, to)
    local colors = { { 0.85, 0.2, 0.15 }, { 0.95, 0.92, 0.85 }, { 0.98, 0.75, 0.2 }, { 0.15, 0.45, 0.7 } }
    local line = build.slack(from, to, 1.8)
    local heading = math.deg(math.atan(to[1] - from[1], to[3] - from[3]))
    build.curve(nil, looks.iron, line, 18, 0.04)
    for i = 1, 17 do
        local at = line(i / 18)
        for half = -1, 1, 2 do -- a pennant is two wedges, hung back to back
            block(build.group(nil, at, heading + 90 - 90 * half), { Color = colors[i % 4 + 1] }, { 0, -0.55, -0.225 },
                { 0.02, 1.1, 0.45 }, { Shape = "Wedge", Orientation = { 0, 0, 180 } })
        end
    end
end

block(nil, looks.cobbles, { 6, -6, -16 }, { 112, 12, 51 })
for x = -48, 60, 4 do
    block(nil, looks.stone, { x, -0.3, 9.4 }, { 3.92, 1, 1.8 })
end
sundial { 14, 0, 0.5 }
for x = 25, -41, -22 do
    lamp(x, 8)
end
bunting({ 3, 9.5, 8 }, { -3, 15, -17 })
bunting({ -19, 9.5, 8 }, { -3, 15, -17 })
bunting({ -19, 9.5, 8 }, { -27, 15, -17 })
railing(-4, 46)
railing(-49, -14)
tree(-13, -8)
tree(-44, -4)
bench(0, 4)
bench(-27, 4)
