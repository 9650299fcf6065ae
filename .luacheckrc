std = "lua54"
max_line_length = 120
read_globals = { "Vector3", "Color3", "Quaternion", "Transform" }
globals = { "game", "Update" }
files["editor/gnomon.lua"] = { allow_defined_top = true, max_line_length = false, ignore = { "121", "131" } }
