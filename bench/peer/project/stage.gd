# A scene of scene.py's in Godot's Forward+ renderer, with the effects that match gnomon's defaults.
# Whatever stands still is batched beforehand, which is the fastest form that Godot has.
extends SubViewport

enum Box { POSITION, SIZE, ROTATION, COLOR, MATERIAL, BOB }
enum Model { PATH, POSITION, SCALE, YAW }
enum Lamp { POSITION, COLOR, STRENGTH, REACH, DIRECTION, CONE, SHADOWS }

const SKY := [0.20, 0.28, 0.42]
const SUNLIGHT := [1.0, 0.95, 0.85]
const NEON_SHADER := """shader_type spatial; render_mode diffuse_lambert;
void fragment() { ALBEDO = COLOR.rgb; ROUGHNESS = 0.6; EMISSION = 6.0 * COLOR.rgb; }"""
const SUNLIT_SHADER := """shader_type spatial; render_mode ambient_light_disabled;
void fragment() { ALBEDO = vec3(1.0); }
void light() { DIFFUSE_LIGHT += vec3(dot(NORMAL, LIGHT) > 0.0 ? ATTENUATION : 0.0); }"""

var scene: Dictionary
var setting: Dictionary
var camera := Camera3D.new()
var sun := DirectionalLight3D.new()
var override: Material
var batches := {}  # [mesh, cell] -> the floats of a MultiMesh buffer
var bobbing := []  # [transform, height, phase], in the order of `moving`
var moving := MultiMesh.new()


static func vector(xyz: Array) -> Vector3:
	return Vector3(xyz[0], xyz[1], xyz[2])


static func srgb(rgb: Array) -> Color:
	return Color(rgb[0], rgb[1], rgb[2]).linear_to_srgb()


static func facing(direction: Vector3) -> Basis:
	return Basis.looking_at(direction, Vector3.RIGHT if absf(direction.normalized().y) > 0.99 else Vector3.UP)


static func shader_material(code: String) -> Material:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	return material


# The stock material lets Godot draw depth with one shared shader.
static func box_mesh(material: String) -> Mesh:
	var stock := StandardMaterial3D.new()
	stock.vertex_color_use_as_albedo = true
	stock.roughness = 0.6
	stock.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT
	if material == "Glass":
		stock.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		stock.albedo_color.a = 0.3
		stock.roughness = 0.1
	var mesh := BoxMesh.new()
	mesh.material = shader_material(NEON_SHADER) if material == "Neon" else stock
	return mesh


# Returns [mesh, transform] for each mesh in and below `node`.
static func meshes_under(node: Node, above: Transform3D) -> Array:
	var transform: Transform3D = above * node.transform if node is Node3D else above
	var found := [[node.mesh, transform]] if node is MeshInstance3D else []
	for child in node.get_children():
		found += meshes_under(child, transform)
	return found


# Gives a model the mips, and if asked the levels of detail, that the editor's importer would.
static func load_model(path: String, lod: bool) -> Array:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_file(path, state) != OK:
		OS.crash("cannot load " + path)
	for texture in state.get_images():
		var image := texture.get_image()
		image.generate_mipmaps()
		texture.set_image(image)
	for mesh in state.get_meshes() if lod else []:
		mesh.mesh.generate_lods(60, 25, [])
	var root := document.generate_scene(state)
	var meshes := meshes_under(root, Transform3D())
	root.free()
	return meshes


# Huge instances share a batch apart, so that the cells' bounds stay tight.
func batch(mesh: Mesh, transform: Transform3D, color: Array) -> void:
	var cell := Vector3i.ZERO
	if setting.cell > 1:
		var extent := (transform * mesh.get_aabb()).size
		cell = Vector3i((transform.origin * Vector3(1, 0, 1) / setting.cell).floor())
		if maxf(extent.x, extent.z) > setting.cell:
			cell = Vector3i.UP
	var b := transform.basis
	var o := transform.origin
	batches.get_or_add([mesh, cell], []).append_array(
		[b.x.x, b.y.x, b.z.x, o.x, b.x.y, b.y.y, b.z.y, o.y, b.x.z, b.y.z, b.z.z, o.z] + color)


func add_batch(instances: MultiMesh, mesh: Mesh, floats: Array) -> void:
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.use_colors = mesh is BoxMesh
	instances.mesh = mesh
	instances.instance_count = floats.size() / (16 if instances.use_colors else 12)
	instances.buffer = PackedFloat32Array(floats)
	var node := MultiMeshInstance3D.new()
	node.multimesh = instances
	node.material_override = override
	add_child(node)


func add_occluders(transforms: Array) -> void:
	var cube := BoxMesh.new().get_mesh_arrays()
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for transform in transforms:
		for index in cube[Mesh.ARRAY_INDEX]:
			indices.append(vertices.size() + index)
		vertices.append_array(transform * cube[Mesh.ARRAY_VERTEX])
	var node := OccluderInstance3D.new()
	node.occluder = ArrayOccluder3D.new()
	node.occluder.set_arrays(vertices, indices)
	add_child(node)
	use_occlusion_culling = true


func add_boxes() -> void:
	var meshes := {SmoothPlastic = box_mesh("SmoothPlastic"), Neon = box_mesh("Neon"), Glass = box_mesh("Glass")}
	var occluders := []
	var moving_floats := []
	for index in scene.boxes.size():
		var box: Array = scene.boxes[index]
		var extent := vector(box[Box.SIZE])
		var rotation := Basis.from_euler(vector(box[Box.ROTATION]) * PI / 180, EULER_ORDER_YXZ)
		var transform := Transform3D(rotation * Basis.from_scale(extent), vector(box[Box.POSITION]))
		if box[Box.BOB] > 0:
			bobbing.append([transform, box[Box.BOB], index + 1])
			moving_floats.append_array([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] + box[Box.COLOR] + [1])
			continue
		batch(meshes[box[Box.MATERIAL]], transform, box[Box.COLOR] + [1])
		if setting.occlusion and extent[extent.min_axis_index()] >= 3 and box[Box.MATERIAL] != "Glass":
			occluders.append(transform)
	if bobbing:
		add_batch(moving, meshes.SmoothPlastic, moving_floats)
	if occluders:
		add_occluders(occluders)


func add_models(folder: String, loaded: Dictionary) -> void:
	for model in scene.models:
		var key := [model[Model.PATH], setting.lod]
		if not loaded.has(key):
			loaded[key] = load_model(folder.path_join(model[Model.PATH]), setting.lod)
		var basis: Basis = Basis(Vector3.UP, deg_to_rad(model[Model.YAW])) * model[Model.SCALE]
		for piece in loaded[key]:
			var transform: Transform3D = Transform3D(basis, vector(model[Model.POSITION])) * piece[1]
			if setting.cell != 1:
				batch(piece[0], transform, [])
				continue
			var node := MeshInstance3D.new()
			node.mesh = piece[0]
			node.transform = transform
			node.material_override = override
			add_child(node)


# Godot multiplies each light's energy by pi.
func add_lamps() -> void:
	for lamp in scene.lamps:
		var light: Light3D = SpotLight3D.new() if lamp[Lamp.CONE] > 0 else OmniLight3D.new()
		light.transform = Transform3D(facing(vector(lamp[Lamp.DIRECTION])), vector(lamp[Lamp.POSITION]))
		light.light_color = srgb(lamp[Lamp.COLOR])
		light.light_energy = lamp[Lamp.STRENGTH] / PI
		light.set_param(Light3D.PARAM_RANGE, lamp[Lamp.REACH])
		light.set_param(Light3D.PARAM_ATTENUATION, 2)
		if light is SpotLight3D:
			light.spot_angle = lamp[Lamp.CONE]
		if lamp[Lamp.SHADOWS]:
			light.shadow_enabled = true
			positional_shadow_atlas_size = 4096
		add_child(light)


func add_sun_and_camera() -> void:
	sun.light_color = srgb(SUNLIGHT)
	sun.light_energy = scene.irradiance / PI
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_4_SPLITS
	sun.directional_shadow_max_distance = 500
	add_child(sun)
	camera.fov = scene.camera[2]
	camera.near = 0.5
	camera.far = 4000
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.WHITE
	add_child(camera)


func add_effects(environment: Environment) -> void:
	msaa_3d = Viewport.MSAA_4X
	screen_space_aa = Viewport.SCREEN_SPACE_AA_SMAA
	environment.background_color = srgb(SKY)
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = srgb(SKY)
	environment.ssao_enabled = true
	environment.ssao_radius = 3
	environment.glow_enabled = true
	environment.tonemap_mode = Environment.TONE_MAPPER_ACES
	environment.tonemap_white = 11.2


func advance(seconds: float) -> void:
	var turn := deg_to_rad(scene.orbit * seconds)
	var target := vector(scene.camera[1])
	var offset := (vector(scene.camera[0]) - target).rotated(Vector3.UP, turn)
	camera.transform = Transform3D(facing(-offset), target + offset)
	sun.rotation = Vector3(-deg_to_rad(scene.sun[1]), PI - deg_to_rad(scene.sun[0]) - turn, 0)
	for index in bobbing.size():
		var box: Array = bobbing[index]
		moving.set_instance_transform(index, box[0].translated(Vector3.UP * box[1] * sin(seconds + box[2])))


func _init(job: Dictionary, scene_: Dictionary, setting_: Dictionary, loaded_models: Dictionary) -> void:
	scene = scene_
	setting = setting_
	size = Vector2i(job.size[0], job.size[1])
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	positional_shadow_atlas_size = 0
	RenderingServer.directional_shadow_atlas_set_size(4096, true)
	add_sun_and_camera()
	if job.has("sunlit"):
		override = shader_material(SUNLIT_SHADER)
	else:
		add_effects(camera.environment)
		add_lamps()
	add_boxes()
	add_models(job.scene.get_base_dir(), loaded_models)
	for key in batches:
		add_batch(MultiMesh.new(), key[0], batches[key])
	advance(0)
