-- Follows this player's character, and tells the server which way the keys point.
local orbit = game.World.Camera.CameraOrbit
orbit.center, orbit.distance, orbit.sideOffset = Vector3.zero, 13, 1.5
orbit.yaw, orbit.pitch = 0.6, -0.2

game.UI.Text({ Text = "WASD walks, dragging looks round, the wheel zooms", Anchor = "Bottom", Y = -8 })

local function follow()
    orbit.subject = orbit.subject or game.World.Find("Player " .. game.Players.LocalPlayer)
end

local function axis(back, forth)
    return (game.Input.IsDown(forth) and 1 or 0) - (game.Input.IsDown(back) and 1 or 0)
end

local sent = Vector3.zero
follow()

function Update()
    follow() -- over a network, the character may arrive after this script
    local way = Quaternion.fromEuler(0, math.deg(orbit.yaw), 0) * Vector3.new(axis("A", "D"), 0, axis("W", "S"))
    if way ~= sent then
        game.Messages.Send("walk", way)
        sent = way
    end
end
