-- Street lamps, lit windows and a passing car. The first lights made are the ones that cast shadows.
local V = Vector3.new
local WARM = Color3.new(1, 0.82, 0.58)

local function part(size, position, material, color, parent)
    local made = game.Prefabs.Spawn("Part")
    made.Parent, made.Size, made.Position = parent, size, position
    made.Material, made.Color = material, color
    return made
end

local function spot(holder, color, intensity, range, outerAngle)
    holder:AddComponent("Light")
    holder:AddComponent("SpotCone")
    holder.LightColor, holder.Intensity, holder.Range = color, intensity, range
    holder.InnerAngle, holder.OuterAngle = outerAngle / 2, outerAngle
end

local function lamp(side, z)
    local iron = Color3.new(0.2, 0.22, 0.24)
    part(V(0.5, 16, 0.5), V(side * 14, 8, z), "Metal", iron).Shape = "Cylinder"
    part(V(5, 0.3, 0.5), V(side * 11.8, 16, z), "Metal", iron)
    local bulb = part(V(1.6, 0.8, 0.2), V(side * 10.4, 15.7, z), "Neon", WARM)
    bulb.Orientation = V(-90, 0, 0) -- a spot shines along its -Z
    spot(bulb, WARM, 60, 60, 1.35)
end

local function house(side, z)
    local floors = math.random(2, 4)
    local color = Color3.fromHSV(0.02 + 0.09 * math.random(), 0.25 + 0.3 * math.random(), 0.75)
    part(V(16, floors * 9 + 2, 19.6), V(side * 28, floors * 4.5 + 1, z), "Brick", color)
    for floor = 1, floors do
        for bay = -1, 1 do
            local at = V(side * 20, floor * 9 - 3.5, z + bay * 6)
            local lit = math.random() < 0.4
            local pane = part(V(0.2, 4.5, 2.8), at, "SmoothPlastic", Color3.new(0.06, 0.08, 0.12))
            pane.Material = lit and "Window" or "SmoothPlastic"
            part(V(0.9, 0.4, 3.4), at - V(0, 2.45, 0), "Concrete", Color3.new(0.8, 0.78, 0.74))
        end
    end
end

game.Materials.DefineMaterial({ Id = "Window", Emission = { Tint = WARM, Intensity = 0.06 } })
game.Lighting.Sun.Elevation = -6

local car = game.Prefabs.Spawn("Empty")
local paint, rubber = Color3.new(0.75, 0.12, 0.1), Color3.new(0.08, 0.08, 0.08)
part(V(6, 2, 13), V(0, 2, 0), "SmoothPlastic", paint, car)
part(V(5.4, 1.7, 6), V(0, 3.85, 1), "SmoothPlastic", rubber, car)
part(V(5.5, 0.2, 6.1), V(0, 4.8, 1), "SmoothPlastic", paint, car)
for side = -1, 1, 2 do
    spot(part(V(1.2, 0.6, 0.1), V(side * 2, 2.2, -6.55), "Neon", Color3.new(1, 1, 1), car),
        Color3.new(1, 1, 1), 120, 90, 0.5)
    for axle = -4, 4, 8 do
        local wheel = part(V(2.4, 0.8, 2.4), V(side * 2.8, 1.2, axle), "Plastic", rubber, car)
        wheel.Shape, wheel.Orientation = "Cylinder", V(0, 0, 90)
    end
end
car.Position, car.Orientation = V(-5, 0, -10), V(0, 180, 0)

part(V(24, 1, 400), V(0, -0.5, -140), "Cobblestone", Color3.new(0.45, 0.45, 0.48))
for side = -1, 1, 2 do
    part(V(30, 1, 400), V(side * 27, 0, -140), "Concrete", Color3.new(0.6, 0.6, 0.58))
    for z = 30, -330, -20 do
        house(side, z)
    end
end
for i = 0, 11 do
    lamp(i % 2 * 2 - 1, 10 - 28 * i)
end

local orbit = game.World.Camera.CameraOrbit
orbit.center, orbit.distance, orbit.yaw, orbit.pitch = V(-3, 8, 0), 34, 0.25, 0

function Update()
    car.Position = V(-5, 0, (game.World.Time * 20 + 290) % 360 - 300)
end
