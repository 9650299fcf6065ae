-- The 21 built-in materials, each on a panel and a ball.
--   gnomon render examples/materials -o materials.png
local SHELVES = {
    {
        { "Plastic", 200, 60, 50 }, { "SmoothPlastic", 240, 185, 45 }, { "Neon", 20, 110, 140 },
            { "Glass", 170, 220, 235 },
        { "Ice", 185, 220, 240 }, { "Fabric", 75, 100, 180 }, { "Grass", 100, 150, 55 },
    },
    {
        { "Wood", 170, 120, 75 }, { "WoodPlanks", 190, 150, 105 }, { "Metal", 225, 180, 100 },
            { "Aluminum", 220, 222, 226 },
        { "DiamondPlate", 190, 192, 196 }, { "Rust", 150, 160, 165 }, { "Sand", 220, 195, 145 },
    },
    {
        { "Brick", 175, 85, 60 }, { "Concrete", 170, 168, 162 }, { "Cobblestone", 180, 172, 160 },
            { "Marble", 235, 232, 225 },
        { "Granite", 190, 170, 168 }, { "Slate", 110, 116, 126 }, { "Pebble", 185, 182, 178 },
    },
}
local CELL_WIDTH, CELL_HEIGHT = 6, 7.5
local WIDTH, HEIGHT = #SHELVES[1] * CELL_WIDTH, #SHELVES * CELL_HEIGHT

local function part(material, color, position, size)
    local made = game.Prefabs.Spawn("Part")
    made.Material, made.Color, made.Position, made.Size = material, color, position, size
    return made
end

local charcoal = Color3.fromRGB(52, 55, 62)
part("Plastic", charcoal, Vector3.new(0, HEIGHT / 2, -0.5), Vector3.new(3 * WIDTH, 3 * HEIGHT, 1))

for row, shelf in ipairs(SHELVES) do
    local y = HEIGHT - row * CELL_HEIGHT + 1.25
    part("Plastic", charcoal, Vector3.new(0, y - 0.625, 1.6), Vector3.new(WIDTH, 1.25, 3.2))
    for column, sample in ipairs(shelf) do
        local material, color = sample[1], Color3.fromRGB(table.unpack(sample, 2))
        local x = (column - 0.5) * CELL_WIDTH - WIDTH / 2
        part(material, color, Vector3.new(x, y + 2.7, 0.2), Vector3.new(5.4, 5.4, 0.3))
        part(material, color, Vector3.new(x - 0.9, y + 1.4, 1.8), Vector3.one * 2.8).Shape = "Sphere"
    end
end

-- One decal prints all the names on the shelves' fronts.
local names = game.Materials.DefineMaterial {
    Id = "Names",
    Pipeline = "Decal",
    Surface = { BaseColor = game.Assets.LoadTexture("names.png") },
}
part(names, Vector3.one, Vector3.new(0, HEIGHT / 2, 3.2), Vector3.new(WIDTH, HEIGHT, 0.2))

local camera = game.Prefabs.Spawn("Camera")
camera.Position = Vector3.new(0, HEIGHT / 2, 120)
camera.CameraLens.fovY = math.rad(11.9)
game.World.Screen.ViewSource = camera

local lighting = game.Lighting
lighting.Sun.Azimuth, lighting.Sun.Elevation = 210, 22
lighting.Shadows.Fill = 0.2
