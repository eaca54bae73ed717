## Stands in for the main loop of a Godot game: it starts the game's main scene, with a watcher beside it.
extends SceneTree


func _initialize() -> void:
	var path: String = get_script().resource_path
	var watcher_script: GDScript = load(path.get_base_dir().path_join("watcher.gd"))
	var watcher: Node = watcher_script.new(self)
	# Games count the root's children to find their scene, and do not see an internal one.
	root.add_child(watcher, false, Node.INTERNAL_MODE_BACK)
	if current_scene != null:
		return
	var main_path: String = ProjectSettings.get_setting_with_override("application/run/main_scene")
	var main: PackedScene = load(main_path) if not main_path.is_empty() else null
	if main == null:
		printerr("hitscope: the project's main scene cannot be loaded: ", main_path)
		quit(1)
		return
	var scene: Node = main.instantiate()
	root.add_child(scene)
	current_scene = scene
