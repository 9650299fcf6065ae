-- Gives each player a character, and walks it the way that their client asks.
local V = Vector3.new
local SPEED, GIRTH = 14, 1.5 -- studs a second, and studs kept from a wall
local SWINGS = { LeftArm = 1, RightArm = -1, LeftLeg = -1, RightLeg = 1 }

local walkers = {}

game.Players.OnJoin(function(player)
    local body = game.Prefabs.Spawn("Character")
    body.Name = "Player " .. player
    body.Position = Quaternion.fromEuler(0, 25 * (player - 1), 0) * V(4, 0, 11)
    walkers[player] = { body = body, heading = Vector3.zero, stride = 0 }
end)

game.Players.OnLeave(function(player)
    walkers[player].body:Destroy()
    walkers[player] = nil
end)

-- A client can send anything, so the server keeps only a level direction.
game.Messages.On("walk", function(way, player)
    local isVector, level = pcall(function() return V(way.X, 0, way.Z) end)
    walkers[player].heading = isVector and level.Magnitude > 0.01 and level.Unit or Vector3.zero
end)

-- There is no physics: a ray at knee height finds what is in the way.
local function tryStep(body, step)
    local reach = step.Magnitude + GIRTH
    if step.Magnitude > 0 and not game.World.Raycast(body.Position + V(0, 0.5, 0), step, reach, body) then
        body.Position = body.Position + step
    end
end

local function walk(walker, dt)
    local body, step = walker.body, walker.heading * (SPEED * dt)
    local moving = step.Magnitude > 0
    if moving then
        tryStep(body, V(step.X, 0, 0)) -- one axis at a time, so that it slides along walls
        tryStep(body, V(0, 0, step.Z))
        body.Rotation = body.Rotation:Slerp(Quaternion.lookAlong(step), 0.25)
    elseif walker.stride == 0 then
        return
    end
    walker.stride = moving and walker.stride + 10 * dt or 0
    for limb, sign in pairs(SWINGS) do
        body:Find(limb).Motor = Quaternion.fromEuler(40 * sign * math.sin(walker.stride), 0, 0)
    end
end

function Update(dt)
    for _, walker in pairs(walkers) do
        walk(walker, dt)
    end
end
