-- A walled court with a colonnade and a fountain.
local V = Vector3.new
local HALF, HEIGHT = 36, 12
local STONE, TILE = Color3.new(0.88, 0.82, 0.7), Color3.new(0.68, 0.32, 0.2)

local function part(shape, size, position, material, color, parent)
    local made = game.Prefabs.Spawn("Part")
    made.Parent, made.Shape, made.Size, made.Position = parent, shape, size, position
    made.Material, made.Color = material, color
    return made
end

part("Block", V(2 * HALF, 1, 2 * HALF), V(0, -0.5, 0), "Cobblestone", Color3.new(0.7, 0.66, 0.6))

-- One side is built, and the other three are turned copies of it.
local side = game.Prefabs.Spawn("Empty")
part("Block", V(2 * HALF, HEIGHT + 5, 2), V(1, HEIGHT / 2 + 2.5, HALF), "Brick", Color3.new(0.8, 0.6, 0.45), side)
part("Block", V(54, 1.4, 2), V(1, HEIGHT - 0.7, 27), "Marble", STONE, side)
part("Wedge", V(2 * HALF, 4, 10), V(0, HEIGHT + 2, 30), "Slate", TILE, side)
for x = -18, 27, 9 do
    part("Cylinder", V(1.6, HEIGHT - 1.4, 1.6), V(x, HEIGHT / 2 - 0.7, 27), "Marble", STONE, side)
    part("Block", V(2.2, 0.8, 2.2), V(x, 0.4, 27), "Marble", STONE, side)
end
part("Block", V(4, 2, 4), V(17, 1, 17), "Concrete", TILE, side)
part("Sphere", V(5, 5, 5), V(17, 4.2, 17), "Grass", Color3.new(0.3, 0.5, 0.22), side)
for degrees = 90, 270, 90 do
    side:Clone().Orientation = V(0, degrees, 0)
end

part("Cylinder", V(12, 1.6, 12), V(0, 0.8, 0), "Marble", STONE)
part("Cylinder", V(10.6, 0.1, 10.6), V(0, 1.6, 0), "SmoothPlastic", Color3.new(0.15, 0.42, 0.5))
part("Cylinder", V(1.4, 4, 1.4), V(0, 3, 0), "Marble", STONE)
part("Sphere", V(2.6, 2.6, 2.6), V(0, 6.2, 0), "Metal", Color3.new(0.95, 0.75, 0.35))

game.Lighting.Sun.Azimuth, game.Lighting.Sun.Elevation = 130, 42
