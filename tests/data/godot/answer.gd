# Asks real Godot where the art and the shapes of each scene of a project lie. README.md says how to run it.
extends SceneTree

const PICTURE_SIDE := 512
const POINTS_PER_SHAPE := 24
const MOST_CELLS := 200

var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	_answer_all.call_deferred(OS.get_cmdline_user_args()[0])


func _answer_all(folder: String) -> void:
	for path: String in _scenes_in("res://"):
		await _answer(path, folder.path_join(path.trim_prefix("res://").replace("/", "+").get_basename()))
	quit()


func _scenes_in(folder: String) -> Array[String]:
	var found: Array[String] = []
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".tscn"):
			found.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		if inner != "addons" and not inner.begins_with("."):
			found.append_array(_scenes_in(folder.path_join(inner)))
	return found


func _answer(path: String, stem: String) -> void:
	var packed := load(path) as PackedScene
	var scene: Node = packed.instantiate() if packed else null
	if scene == null:
		return
	_random.seed = 1
	debug_collisions_hint = false
	var view := SubViewport.new()
	view.size = Vector2i(PICTURE_SIDE, PICTURE_SIDE)
	view.transparent_bg = true
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_hold_still(scene, false)
	view.add_child(scene)
	root.add_child(view)
	for step: int in 3:
		await physics_frame
	var nodes: Array[Node] = [scene]
	nodes.append_array(scene.find_children("*", "", true, false))
	var area := _area_of(nodes)
	# The odd numbers keep the centres of pixels off the edges of texels.
	var zoom := 0.9731 * PICTURE_SIDE / maxf(area.size.x, area.size.y)
	var corner := area.position - Vector2(0.137, 0.291)
	view.canvas_transform = Transform2D(0, Vector2(zoom, zoom), 0, -corner * zoom)
	var answers := {"scene": path, "zoom": zoom, "corner": [corner.x, corner.y], "sprites": _sprite_boxes(nodes, view),
		"points": _point_answers(nodes, view)}
	FileAccess.open(stem + ".json", FileAccess.WRITE).store_line(JSON.stringify(answers))
	if DisplayServer.get_name() != "headless":
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(stem + ".png")
	view.free()


## Leaves the scene as it is saved, and without what Hitscope does not draw.
func _hold_still(node: Node, is_in_body: bool) -> void:
	node.set_script(null)
	for property: String in ["active", "autostart", "use_parent_material"]:
		node.set(property, false)
	if node is AnimatedSprite2D or node is AnimationPlayer:
		node.set("autoplay", "")
	if node is Camera2D or node is Light2D:
		node.set("enabled", false)
	if node is WorldEnvironment:
		node.set("environment", null)
	if node is RigidBody2D:
		node.set("freeze", true)
	if node is CollisionObject2D and node.get("collision_layer") == 0:
		node.set("collision_layer", 1)
	if node is VisibleOnScreenEnabler2D:
		node.set("enable_node_path", NodePath())
	if node is CanvasItem:
		var item := node as CanvasItem
		var is_art := is_in_body and (node is ColorRect or node is TextureRect)
		var is_hidden := (node is Control and not is_art) or node.get_class().ends_with("Particles2D")
		item.material = null
		item.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		item.modulate = Color(1, 1, 1, item.modulate.a)
		item.self_modulate = Color(1, 1, 1, 0.0 if is_hidden else item.self_modulate.a)
		item.visible = item.visible and node is not CanvasModulate
	for child: Node in node.get_children(true):
		_hold_still(child, is_in_body or node is CollisionObject2D)


func _area_of(nodes: Array[Node]) -> Rect2:
	var boxes: Array[Rect2] = []
	for node: Node in nodes:
		if node is Sprite2D:
			boxes.append((node as Sprite2D).global_transform * (node as Sprite2D).get_rect())
		elif node is AnimatedSprite2D or node is Polygon2D or node is CollisionObject2D:
			boxes.append(Rect2((node as Node2D).global_position, Vector2.ZERO).grow(40))
		for centre: Vector2 in _cell_centres(node):
			boxes.append(Rect2(centre, Vector2.ZERO).grow(24))
	var area := boxes[0] if boxes else Rect2(0, 0, 100, 100)
	for box: Rect2 in boxes:
		area = area.merge(box)
	return area.grow(4)


func _cell_centres(node: Node) -> Array[Vector2]:
	var centres: Array[Vector2] = []
	if node is TileMapLayer and (node as TileMapLayer).tile_set:
		var layer := node as TileMapLayer
		for cell: Vector2i in layer.get_used_cells():
			centres.append(layer.to_global(layer.map_to_local(cell)))
	elif node is TileMap and (node as TileMap).tile_set:
		var map := node as TileMap
		for index: int in map.get_layers_count():
			for cell: Vector2i in map.get_used_cells(index):
				centres.append(map.to_global(map.map_to_local(cell)))
	return centres


func _sprite_boxes(nodes: Array[Node], view: SubViewport) -> Dictionary:
	var boxes := {}
	for node: Node in nodes:
		if node is Sprite2D and (node as Sprite2D).texture and "@" not in str(view.get_path_to(node)):
			var box := (node as Sprite2D).global_transform * (node as Sprite2D).get_rect()
			boxes[view.get_path_to(node)] = [box.position.x, box.position.y, box.end.x, box.end.y].map(_rounded)
	return boxes


## For random points around each shape and some tiles: x, y, and the layers of all that the physics server finds there.
func _point_answers(nodes: Array[Node], view: SubViewport) -> Array[Array]:
	var points: Array[Vector2] = []
	for node: Node in nodes:
		if node is CollisionShape2D and (node as CollisionShape2D).shape:
			_add_points(points, (node as Node2D).global_transform, (node as CollisionShape2D).shape.get_rect(), POINTS_PER_SHAPE)
		elif node is CollisionPolygon2D and (node as CollisionPolygon2D).polygon:
			var corners := (node as CollisionPolygon2D).polygon
			var box := Rect2(corners[0], Vector2.ZERO)
			for corner: Vector2 in corners:
				box = box.expand(corner)
			_add_points(points, (node as Node2D).global_transform, box, POINTS_PER_SHAPE)
		var centres := _cell_centres(node)
		for index: int in range(0, centres.size(), maxi(1, ceili(centres.size() / float(MOST_CELLS)))):
			var size := Vector2((node.get("tile_set") as TileSet).tile_size)
			_add_points(points, Transform2D(0, centres[index]), Rect2(-size / 2, size), POINTS_PER_SHAPE / 2)
	var answers: Array[Array] = []
	var query := PhysicsPointQueryParameters2D.new()
	query.collide_with_areas = true
	for point: Vector2 in points:
		query.position = point
		var layers := 0
		for hit: Dictionary in view.world_2d.direct_space_state.intersect_point(query, 256):
			var is_area: bool = hit.collider is Area2D
			layers |= PhysicsServer2D.area_get_collision_layer(hit.rid) if is_area else PhysicsServer2D.body_get_collision_layer(hit.rid)
		answers.append([_rounded(point.x), _rounded(point.y), layers])
	return answers


func _add_points(points: Array[Vector2], to_world: Transform2D, box: Rect2, count: int) -> void:
	for index: int in count:
		var share := Vector2(_random.randf_range(-0.15, 1.15), _random.randf_range(-0.15, 1.15))
		points.append((to_world * (box.position + box.size * share)).snappedf(0.01) + Vector2(0.003, 0.007))


func _rounded(value: float) -> float:
	return snappedf(value, 0.001)
