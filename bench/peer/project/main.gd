# Draws a scene under each of several settings, and prints a line of JSON with the median times for each.
# The one argument is a JSON object:
#   scene, size, settings   what godot.py passes
#   frames                  how many to time; fewer if they take longer than ten seconds
#   picture                 a PNG to write
#   sunlit                  draw only where the sun reaches, and write it here as one sRGB byte a pixel
extends Node

const Stage := preload("res://stage.gd")

var job: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])


func median(values: Array) -> float:
	values.sort()
	return values[values.size() / 2]


# Clocks rise, specialised pipelines replace the general one, and occlusion culling needs ten frames.
func warm_up(frames: int, seconds: float) -> void:
	for i in frames:
		await RenderingServer.frame_post_draw
	var end := Time.get_ticks_msec() + 1000 * seconds
	while Time.get_ticks_msec() < end:
		await RenderingServer.frame_post_draw


func time_frames(stage: Stage) -> Dictionary:
	var viewport := stage.get_viewport_rid()
	var wall := []
	var gpu := []
	var last := Time.get_ticks_usec()
	var end := last + 10_000_000
	while wall.size() < 3 or (wall.size() < job.get("frames", 0) and last < end):
		stage.advance(wall.size() / 60.0)
		await RenderingServer.frame_post_draw
		var now := Time.get_ticks_usec()
		wall.append((now - last) / 1000.0)
		last = now
		gpu.append(RenderingServer.viewport_get_measured_render_time_gpu(viewport))
	return {
		version = "{major}.{minor}.{patch}".format(Engine.get_version_info()),
		device = RenderingServer.get_video_adapter_name(),
		frame_ms = median(wall),
		gpu_ms = median(gpu),
		vram_mb = RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_VIDEO_MEM_USED) >> 20,
	}


func save(image: Image) -> void:
	if job.has("picture"):
		image.save_png(job.picture)
	if job.has("sunlit"):
		image.convert(Image.FORMAT_R8)
		FileAccess.open(job.sunlit, FileAccess.WRITE).store_buffer(image.get_data())


func _ready() -> void:
	get_viewport().disable_3d = true
	var scene: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(job.scene))
	var models := {}
	for setting in job.settings:
		var stage := Stage.new(job, scene, setting, models)
		add_child(stage)
		RenderingServer.viewport_set_measure_render_time(stage.get_viewport_rid(), true)
		await warm_up(12 if setting.occlusion else 4, 2.0 if setting == job.settings[0] else 0.3)
		var figures := await time_frames(stage)
		print(JSON.stringify(figures.merged(setting)))
		save(stage.get_texture().get_image())
		stage.free()
	get_tree().quit()
