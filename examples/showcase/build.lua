-- Short ways to make parts. Positions, sizes and colours are plain {x, y, z} tables.
local build = {}

local VECTORS = { Position = true, Size = true, Orientation = true, Color = true, LightColor = true }

local function set(entity, fields)
    for name, value in pairs(fields or {}) do
        entity[name] = VECTORS[name] and Vector3.new(table.unpack(value)) or value
    end
    return entity
end

-- An empty entity, turned about the vertical, to build inside.
function build.group(parent, position, degrees)
    return set(game.Prefabs.Spawn("Empty"), { Parent = parent, Position = position,
        Orientation = { 0, degrees or 0, 0 } })
end

-- `look` holds fields that many parts share, such as Material and Color, and `fields` any others.
function build.block(parent, look, position, size, fields)
    local part = set(game.Prefabs.Spawn("Part"), { Parent = parent, Position = position, Size = size })
    return set(set(part, look), fields)
end

function build.ball(parent, look, position, diameter)
    return build.block(parent, look, position, { diameter, diameter, diameter }, { Shape = "Sphere" })
end

-- An upright cylinder that stands on `foot`.
function build.post(parent, look, foot, diameter, height)
    local middle = { foot[1], foot[2] + height / 2, foot[3] }
    return build.block(parent, look, middle, { diameter, height, diameter }, { Shape = "Cylinder" })
end

-- A cylinder between two points.
function build.rod(parent, look, from, to, diameter)
    local x, y, z = to[1] - from[1], to[2] - from[2], to[3] - from[3]
    local length = math.sqrt(x * x + y * y + z * z)
    return build.block(parent, look, { from[1] + x / 2, from[2] + y / 2, from[3] + z / 2 },
        { diameter, length, diameter },
        { Shape = "Cylinder", Orientation = { math.deg(math.acos(y / length)), math.deg(math.atan(x, z)), 0 } })
end

-- Rods along the curve that `point_at` traces from 0 to 1.
function build.curve(parent, look, point_at, pieces, diameter)
    for i = 1, pieces do
        build.rod(parent, look, point_at((i - 1) / pieces), point_at(i / pieces), diameter)
    end
end

-- A curve that hangs between two points.
function build.slack(from, to, sag)
    return function(t)
        local function between(axis) return from[axis] + (to[axis] - from[axis]) * t end
        return { between(1), between(2) - 4 * sag * t * (1 - t), between(3) }
    end
end

-- Makes `entity` shine. With an OuterAngle it is a spot.
function build.light(entity, fields)
    entity:AddComponent("Light")
    if fields.OuterAngle then
        entity:AddComponent("SpotCone")
    end
    return set(entity, fields)
end

return build
