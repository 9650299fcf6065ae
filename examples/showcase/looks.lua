-- The harbour's materials and colours.
local define, texture = game.Materials.DefineMaterial, game.Assets.LoadTexture

local function look(material, red, green, blue)
    return { Material = material, Color = { red, green, blue } }
end

-- Lit from within: bright at night, and hardly noticed by day.
local function glow(name, intensity)
    return define { Id = name, Surface = { RoughnessMult = 0.15 },
        Emission = { Tint = Color3.new(1, 0.68, 0.32), Intensity = intensity } }
end

return {
    cobbles = look("Cobblestone", 0.82, 0.76, 0.68),
    stone = look("Concrete", 0.78, 0.74, 0.66),
    rock = look("Slate", 0.5, 0.47, 0.44),
    marble = look("Marble", 0.93, 0.91, 0.87),
    planks = look("WoodPlanks", 0.72, 0.58, 0.44),
    timber = look("Wood", 0.52, 0.37, 0.25),
    sand = look("Concrete", 0.86, 0.79, 0.6),
    iron = look("SmoothPlastic", 0.1, 0.13, 0.15),
    brass = look("Metal", 0.98, 0.78, 0.4),
    white = look("Plastic", 0.93, 0.91, 0.86),
    red = look("Plastic", 0.78, 0.2, 0.16),
    navy = look("SmoothPlastic", 0.12, 0.24, 0.42),
    rope = look("Plastic", 0.7, 0.62, 0.48),
    glass = look("Glass", 0.7, 0.85, 0.9),
    window = look("SmoothPlastic", 0.08, 0.13, 0.18),
    lit_window = look(glow("LitWindow", 0.035), 0.1, 0.13, 0.16),
    bulb = look(glow("Bulb", 0.5), 1, 0.95, 0.85),
    leaves = look(define { Id = "Leaves", Pipeline = "Cutout", Model = "Triplanar",
        Surface = { BaseColor = texture("leaves.png"), TileSize = 4, RoughnessMult = 0.7 } }, 1, 1, 1),
    dial = look(define { Id = "Dial", Pipeline = "Decal", Surface = { BaseColor = texture("dial.png"),
        RoughnessMult = 0.6 } }, 1, 1, 1),
    water = look(define { Id = "Sea", Pipeline = "Water", Water = { WaveAmplitude = 0.12, WaveScale = 9,
        FoamDepth = 0.6 } }, 0.1, 0.42, 0.5),
}
