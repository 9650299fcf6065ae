-- A sundial. Run `gnomon play examples/first-place.lua`, then change a number and save.
local dial = game.Prefabs.Spawn("Part")
dial.Shape, dial.Size, dial.Material = "Cylinder", Vector3.new(20, 1, 20), "Marble"
local blade = game.Prefabs.Spawn("Part")
blade.Shape, blade.Size, blade.Position = "Wedge", Vector3.new(0.4, 6, 7), Vector3.new(0, 3.5, 0)
blade.Color = Color3.new(0.8, 0.3, 0.15)
for hour = 1, 12 do
    local stone, angle = game.Prefabs.Spawn("Part"), hour * math.pi / 6
    stone.Shape, stone.Size, stone.Color = "Sphere", Vector3.one, Color3.fromHSV(hour / 12, 0.7, 0.9)
    stone.Position = Vector3.new(8.5 * math.sin(angle), 1, 8.5 * math.cos(angle))
end

function Update(dt)
    game.Lighting.Sun.Azimuth = game.Lighting.Sun.Azimuth + 20 * dt
end
