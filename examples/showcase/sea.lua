-- The water, a jetty, boats and the lighthouse. The surface is at y = -3.
local build, looks = require "build", require "looks"
local block, ball, post, rod = build.block, build.ball, build.post, build.rod

local function jetty(x)
    for z = 10.8, 30, 0.9 do
        block(nil, looks.timber, { x, -0.5, z }, { 6, 0.25, 0.75 }, { Color = { 0.7, 0.58, 0.45 } })
    end
    for side = -3, 3, 6 do
        block(nil, looks.timber, { x + side * 0.8, -0.95, 20 }, { 0.4, 0.7, 20 })
        for z = 12, 30, 6 do
            post(nil, looks.timber, { x + side, -10, z }, 0.8, 12)
            if z < 30 then
                build.curve(nil, looks.rope, build.slack({ x + side, 1.6, z }, { x + side, 1.6, z + 6 }, 0.7), 6, 0.14)
            end
        end
    end
end

-- One layer of a hull, pointed towards -Z.
local function strake(boat, look, y, beam, height, bow)
    block(boat, look, { 0, y, 2 }, { beam, height, 8 })
    for side = -1, 1, 2 do
        block(boat, look, { side * beam / 4, y, -2 - bow / 2 }, { height, beam / 2, bow },
            { Shape = "Wedge", Orientation = { 0, 0, -side * 90 } })
    end
end

local function boat(position, heading, paint)
    local group = build.group(nil, position, heading)
    strake(group, paint, 0, 4.2, 1.2, 4.6)
    strake(group, looks.white, 0.9, 4.6, 0.6, 5.4)
    strake(group, looks.planks, 1.28, 4.9, 0.16, 5.9)
    block(group, looks.white, { 0, 1.8, 1.6 }, { 2.8, 1, 3.6 })
    block(group, looks.lit_window, { 0, 1.9, 1.6 }, { 2.86, 0.35, 2.6 })
    post(group, looks.timber, { 0, 1.3, -1 }, 0.26, 14)
    rod(group, looks.timber, { 0, 3, -1 }, { 0, 3, 6 }, 0.2)
    block(group, looks.white, { 0, 8.9, 2.4 }, { 0.05, 11.4, 6.4 }, { Shape = "Wedge", Orientation = { 0, 180, 0 } })
    block(group, paint, { 0, 7.6, -4 }, { 0.05, 10.4, 5 }, { Shape = "Wedge" })
    for _, foot in ipairs { { 0, 1.3, -7.7 }, { 2.3, 1.3, 0 }, { -2.3, 1.3, 0 } } do
        rod(group, looks.rope, foot, { 0, 15, -1 }, 0.05)
    end
    return group
end

local function rocks(parent, count, spread, size)
    for _ = 1, count do
        local angle, reach = 2 * math.pi * math.random(), math.sqrt(math.random())
        local width = size * (1.3 - 0.7 * reach)
        block(parent, looks.rock, { spread * reach * math.cos(angle), -0.2 * size * reach,
            spread * reach * math.sin(angle) },
            { width, 0.7 * width, 0.9 * width }, { Orientation = { math.random(-25, 25), math.random(360),
                math.random(-25, 25) } })
    end
end

local function lighthouse(position)
    local group = build.group(nil, position)
    rocks(group, 40, 17, 9)
    for i = 0, 5 do
        post(group, i % 2 == 0 and looks.white or looks.red, { 0, 3 + 5 * i, 0 }, 9 - 0.5 * i, 5)
    end
    post(group, looks.iron, { 0, 33, 0 }, 9.5, 0.5)
    post(group, looks.glass, { 0, 33.5, 0 }, 5, 4.5)
    for i = 1, 16 do
        local x, z = math.cos(i * math.pi / 8), math.sin(i * math.pi / 8)
        post(group, looks.iron, { 4.5 * x, 33.5, 4.5 * z }, 0.16, 2)
    end
    post(group, looks.iron, { 0, 38, 0 }, 6, 0.4)
    block(group, looks.red, { 0, 38.4, 0 }, { 5.2, 4, 5.2 }, { Shape = "Sphere" })
    ball(group, { Material = "Neon", Color = { 0.5, 0.42, 0.26 } }, { 0, 35.7, 0 }, 1.8)
    build.light(build.group(group, { 13, 6, 4 }), { LightColor = { 1, 0.85, 0.65 }, Intensity = 25, Range = 70,
        Orientation = { 50, 73, 0 }, InnerAngle = 0.4, OuterAngle = 0.8 })
end

block(nil, looks.water, { 0, -8, 0 }, { 6000, 10, 6000 })
block(nil, looks.sand, { 0, -9, 0 }, { 6000, 2, 6000 })
jetty(-9)
lighthouse { -135, -3, 8 }

return { boats = { boat({ 2, -3, 23 }, 165, looks.red), boat({ -90, -3, 52 }, 30, looks.navy) } }
