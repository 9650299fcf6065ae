-- A square field of towers, seen from above one corner. compare.py sets `count` ahead of this text.
-- luacheck: read globals count
local side, spacing = math.ceil(math.sqrt(count)), 4

for index = 0, count - 1 do
    local height = 1 + 11 * math.random() ^ 4
    local part = game.Prefabs.Spawn("Part")
    part.Position = Vector3.new(-spacing * (index % side), height / 2, -spacing * (index // side))
    part.Size = Vector3.new(3, height, 3)
    part.Color = Color3.new(0.4 + height / 20, 0.6, 0.9 - height / 20)
    part.Material = "SmoothPlastic"
end

local camera = game.Prefabs.Spawn("Camera")
camera.Position = Vector3.new(10, 80, 10)
camera:LookAt(Vector3.new(-120, 0, -120))
game.World.Screen.ViewSource = camera
