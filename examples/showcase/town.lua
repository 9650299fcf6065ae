-- The houses on the quay, and the cafe in front of them. Each faces +Z.
local build, looks = require "build", require "looks"
local block, post, rod = build.block, build.post, build.rod

local STOREY, DEPTH = 7, 16

local function window(house, paint, x, y, lit)
    local frame = build.group(house, { x, y, 0 })
    block(frame, looks.white, { 0, 0, 0 }, { 2.5, 3.9, 0.2 })
    block(frame, lit and looks.lit_window or looks.window, { 0, 0, 0.05 }, { 2, 3.4, 0.2 })
    block(frame, looks.white, { 0, 0, 0.15 }, { 0.14, 3.4, 0.16 })
    block(frame, looks.white, { 0, 0.6, 0.15 }, { 2, 0.14, 0.14 })
    block(frame, looks.stone, { 0, -2.05, 0.25 }, { 3, 0.25, 0.7 })
    for side = -1, 1, 2 do
        block(frame, paint, { side * 1.72, 0, 0.15 }, { 0.9, 3.7, 0.14 }, { Orientation = { 0, -side * 14, 0 } })
    end
end

local function railing(parent, from_x, to_x, y, z)
    for _, height in ipairs { 0.4, 2.5 } do
        rod(parent, looks.iron, { from_x, y + height, z }, { to_x, y + height, z }, 0.14)
    end
    for x = from_x, to_x, 0.5 do
        post(parent, looks.iron, { x, y, z }, 0.08, 2.5)
    end
end

local function roof(house, wall, tiles, width, eaves)
    local rise = width * 0.42
    local slope, pitch = math.sqrt(width * width / 4 + rise * rise), math.deg(math.atan(rise, width / 2))
    for side = -1, 1, 2 do
        local middle = { side * width / 4, eaves + rise / 2, -DEPTH / 2 }
        block(house, wall, middle, { DEPTH, rise, width / 2 }, { Shape = "Wedge", Orientation = { 0, -side * 90, 0 } })
        local pitched = build.group(house, middle)
        pitched.Orientation = Vector3.new(0, 0, -side * pitch)
        block(pitched, looks.white, { side * 0.2, 0.1, 0 }, { slope + 0.6, 0.4, DEPTH + 1.4 })
        for x = -slope / 2 + 0.3, slope / 2 + 0.3, 0.9 do -- overlapping rows of tiles
            block(pitched, tiles, { side * x, 0.42, 0 }, { 1.1, 0.14, DEPTH + 1.8 },
                { Orientation = { 0, 0, side * 9 } })
        end
    end
    block(house, looks.lit_window, { 0, eaves + rise * 0.35, 0 }, { 1.5, 0.3, 1.5 },
        { Shape = "Cylinder", Orientation = { 90, 0, 0 } })
    block(house, looks.white, { 0, eaves + rise * 0.35, 0 }, { 2, 0.2, 2 },
        { Shape = "Cylinder", Orientation = { 90, 0, 0 } })
    block(house, wall, { width / 4, eaves + rise * 0.8, -6 }, { 1.8, 5, 1.8 })
    block(house, looks.stone, { width / 4, eaves + rise * 0.8 + 2.6, -6 }, { 2.2, 0.4, 2.2 })
end

local function house(plan)
    local group, width, height = build.group(nil, { plan.x, 0, plan.z }), plan.width, plan.storeys * STOREY + 1
    local wall = { Material = plan.material or "Concrete", Color = plan.color }
    local paint = { Material = "Plastic", Color = plan.paint }
    block(group, wall, { 0, height / 2, -DEPTH / 2 }, { width, height, DEPTH })
    block(group, looks.stone, { 0, 0.5, -DEPTH / 2 }, { width + 0.3, 1, DEPTH + 0.3 })
    block(group, looks.white, { 0, STOREY + 0.8, -DEPTH / 2 }, { width + 0.4, 0.35, DEPTH + 0.4 })
    roof(group, wall, { Material = "Concrete", Color = plan.tiles }, width, height)

    block(group, looks.white, { width / 4, 3.2, 0.1 }, { 3.8, 6.4, 0.3 })
    block(group, paint, { width / 4, 3, 0.15 }, { 3, 6, 0.3 })
    build.ball(group, looks.brass, { width / 4 - 1, 3, 0.4 }, 0.3)
    for storey = 0, plan.storeys - 1 do
        for side = -1, storey == 0 and -1 or 1, 2 do
            window(group, paint, side * width / 4, storey * STOREY + 4.4, math.random() < 0.65)
        end
    end
    if plan.balcony then
        block(group, looks.stone, { 0, STOREY + 1, 1.2 }, { width - 1.6, 0.3, 2.4 })
        railing(group, 1 - width / 2, width / 2 - 1, STOREY + 1.1, 2.2)
    end
end

local function table_for_two(parent, x, z)
    local group = build.group(parent, { x, 0.4, z })
    post(group, looks.iron, { 0, 0, 0 }, 0.25, 2.4)
    post(group, looks.glass, { 0, 2.4, 0 }, 3, 0.14)
    for side = -1, 1, 2 do
        post(group, looks.iron, { side * 2.3, 0, 0 }, 0.2, 1.4)
        post(group, looks.red, { side * 2.3, 1.4, 0 }, 1.4, 0.25)
    end
end

-- Each letter is one stroke through x, y pairs.
local CAFE = {
    { 1, 2, 0.3, 2, 0, 1.6, 0, 0.4, 0.3, 0, 1, 0 },
    { 0, 0, 0.55, 2, 1.1, 0, 0.9, 0.7, 0.2, 0.7 },
    { 0, 0, 0, 1.1, 0.8, 1.1, 0, 1.1, 0, 2, 1, 2 },
    { 1, 0, 0, 0, 0, 1.1, 0.8, 1.1, 0, 1.1, 0, 2, 1, 2 },
}

local function sign(parent, position)
    local group, neon = build.group(parent, position), { Material = "Neon", Color = { 0.6, 0.1, 0.25 } }
    block(group, looks.iron, { 0, 1, -0.3 }, { 7.6, 3, 0.2 })
    for i, stroke in ipairs(CAFE) do
        local left = 1.65 * i - 4.65
        for k = 1, #stroke - 3, 2 do
            rod(group, neon, { left + stroke[k], stroke[k + 1], 0 }, { left + stroke[k + 2], stroke[k + 3], 0 }, 0.16)
        end
    end
    build.light(build.group(group, { 0, 1, 2 }), { LightColor = { 1, 0.3, 0.5 }, Intensity = 1, Range = 20,
        LightShadowOff = true })
end

-- A deck under a slatted pergola, with a glass screen against the wind.
local function cafe(position)
    local group = build.group(nil, position)
    block(group, looks.planks, { 0, 0.2, 4.5 }, { 15, 0.4, 9 })
    for x = -7, 7, 7 do
        block(group, looks.timber, { x, 3.8, 8.5 }, { 0.5, 7.6, 0.5 })
        block(group, looks.timber, { x, 7.6, 4.8 }, { 0.35, 0.6, 9.6 })
    end
    for z = 0.6, 9.4, 0.8 do
        block(group, looks.timber, { 0, 8.05, z }, { 16, 0.35, 0.22 })
    end
    block(group, looks.glass, { 7, 2.4, 4.2 }, { 0.12, 4, 8 })
    rod(group, looks.brass, { 7, 4.4, 0 }, { 7, 4.4, 8.3 }, 0.16)
    table_for_two(group, -3.5, 5.5)
    table_for_two(group, 3.3, 5.5)
    sign(group, { 0, 8.8, 9.4 })
    for x = -3.5, 3.5, 7 do
        local lamp = build.ball(group, looks.bulb, { x, 7.3, 5 }, 0.6)
        build.light(lamp, { Orientation = { -90, 0, 0 }, LightColor = { 1, 0.8, 0.55 }, Intensity = 3, Range = 30,
            InnerAngle = 0.7, OuterAngle = 1.15 })
    end
end

local TERRACOTTA, SLATE = { 0.72, 0.36, 0.24 }, { 0.33, 0.37, 0.43 }

for _, plan in ipairs {
    { x = 24, z = -19, width = 14, storeys = 2, color = { 0.55, 0.7, 0.62 }, paint = { 0.9, 0.88, 0.8 },
        tiles = SLATE },
    { x = 10, z = -18, width = 14, storeys = 2, color = { 0.7, 0.33, 0.24 }, paint = { 0.15, 0.33, 0.3 },
        tiles = SLATE, material = "Brick" },
    { x = -3, z = -17, width = 12, storeys = 3, color = { 0.98, 0.78, 0.36 }, paint = { 0.18, 0.36, 0.55 },
        tiles = TERRACOTTA, balcony = true },
    { x = -15, z = -18, width = 12, storeys = 2, color = { 0.4, 0.62, 0.78 }, paint = { 0.93, 0.91, 0.86 },
        tiles = SLATE },
    { x = -27, z = -17, width = 12, storeys = 3, color = { 0.95, 0.9, 0.8 }, paint = { 0.7, 0.2, 0.16 },
        tiles = TERRACOTTA, balcony = true },
    { x = -39, z = -16, width = 12, storeys = 2, color = { 0.9, 0.5, 0.42 }, paint = { 0.2, 0.38, 0.32 },
        tiles = TERRACOTTA },
} do
    house(plan)
end
cafe { 10, 0, -18 }
