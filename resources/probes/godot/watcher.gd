## Follows the nodes of the tree, and after each physics frame tells the recorder what has changed.
extends Node

const HitscopeChannel: GDScript = preload("channel.gd")
const HitscopeLooks: GDScript = preload("looks.gd")
const HitscopeBody: GDScript = preload("body.gd")
const HitscopeTiles: GDScript = preload("tiles.gd")

enum Event { ENTERED, EXITED, SLID, RAY, LOOK }

## What seldom changes is looked at in one frame of so many.
const ROUND: int = 30
const MOST_ANCESTORS: int = 8

var _channel: HitscopeChannel = HitscopeChannel.new()
var _looks: HitscopeLooks = HitscopeLooks.new(_channel)
var _frames: int = 0
var _last_frame: int = OS.get_environment("HITSCOPE_PROBE_FRAMES").to_int()
var _viewport: Viewport

## The nodes whose poses are followed, with their numbers and poses, and the place of each number in these lists.
var _nodes: Array[CanvasItem] = []
var _ids: PackedInt32Array = []
var _poses: Array[Transform2D] = []
var _places: Dictionary = {}
## By number.
var _bodies: Dictionary = {}
var _redrawn: Dictionary = {}
var _added: Dictionary = {}
var _gone: Array[int] = []
var _links: Dictionary = {}
## Three numbers for each: an Event, and the two things that it is about.
var _overlaps: PackedInt32Array = []
var _events: PackedInt32Array = []


func _init(tree: SceneTree) -> void:
	set_meta(&"hitscope", true)
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_physics_priority = 1 << 30
	if not _channel.is_open():
		printerr("hitscope: the probe cannot reach the recorder")
		return
	tree.node_added.connect(_on_node_added)
	tree.node_removed.connect(_on_node_removed)
	var layers: Array[String] = []
	for layer: int in range(1, 33):
		layers.append(ProjectSettings.get_setting("layer_names/2d_physics/layer_%d" % layer, ""))
	_channel.tell({
		"engine": "godot",
		"version": "%d.%d.%d" % Engine.get_version_info().values().slice(0, 3),
		"process": OS.get_process_id(),
		"project": ProjectSettings.globalize_path("res://"),
		"layers": layers,
	})
	if ProjectSettings.get_setting("application/run/main_loop_type", "SceneTree") != "SceneTree":
		_channel.name_blind_spot("The game has a main loop of its own, which did not run.")


func _physics_process(_delta: float) -> void:
	# What the game has deferred in this frame is done first.
	if _channel.is_open():
		_sample.call_deferred()


func _on_node_added(node: Node) -> void:
	if node is CollisionShape2D or node is CollisionPolygon2D:
		_mark_stale(node.get_parent())
	elif node is ShapeCast2D:
		_channel.name_blind_spot("What a ShapeCast2D meets is not recorded.")
	elif node is CollisionObject2D or node is RayCast2D or node is TileMapLayer or HitscopeLooks.draws(node):
		var id: int = _channel.id_of(node)
		_added[id] = node
		if node is Area2D or node is RigidBody2D:
			_link(id, Signal(node, &"body_entered"), _on_overlap.bind(Event.ENTERED, id))
			_link(id, Signal(node, &"body_exited"), _on_overlap.bind(Event.EXITED, id))
		if node is Area2D:
			_link(id, Signal(node, &"area_entered"), _on_overlap.bind(Event.ENTERED, id))
			_link(id, Signal(node, &"area_exited"), _on_overlap.bind(Event.EXITED, id))


func _on_node_removed(node: Node) -> void:
	if node is CollisionShape2D or node is CollisionPolygon2D:
		_mark_stale(node.get_parent())
	var id: int = _channel.forget(node)
	for link: Array in _links.get(id, []):
		var source: Signal = link[0]
		source.disconnect(link[1])
	for list: Dictionary in [_links, _added, _redrawn, _bodies]:
		list.erase(id)
	if _places.has(id):
		var place: int = _places[id]
		_places[_ids[-1]] = place
		_places.erase(id)
		_nodes[place] = _nodes[-1]
		_ids[place] = _ids[-1]
		_poses[place] = _poses[-1]
		_nodes.pop_back()
		_ids.resize(_nodes.size())
		_poses.pop_back()
		_gone.append(id)


func _link(id: int, source: Signal, receiver: Callable) -> void:
	source.connect(receiver)
	var links: Array = _links.get_or_add(id, [])
	links.append([source, receiver])


func _mark_stale(node: Node) -> void:
	var body: HitscopeBody = _bodies.get(_channel.id_of(node)) if node is CollisionObject2D and node.is_inside_tree() else null
	if body != null:
		body.is_stale = true


func _on_overlap(other: Node, event: Event, id: int) -> void:
	if other.is_inside_tree():
		_overlaps.append_array([event, id, _channel.id_of(other)])


func _on_redrawn(id: int, node: CanvasItem) -> void:
	_redrawn[id] = node


func _sample() -> void:
	# Godot signals in this frame what it found at the end of the last one, so these belong to that frame.
	_channel.send("O", _overlaps.to_byte_array())
	_overlaps.clear()
	if _frames == _last_frame:
		_channel.flush()
		get_tree().quit()
		return
	_frames += 1
	if not _gone.is_empty():
		_channel.tell({"gone": _gone})
		_gone.clear()
	for id: int in _added:
		_begin_following(id, _added[id])
	_added.clear()
	_send_bodies()
	_send_looks()
	_channel.send("E", _events.to_byte_array())
	_events.clear()
	_send_poses()
	_channel.flush()


func _begin_following(id: int, node: CanvasItem) -> void:
	var ancestors: Array[int] = []
	var is_on_body: bool = node is CollisionObject2D or node is RayCast2D
	var depth: int = node.z_index
	var is_relative: bool = node.z_as_relative
	var is_backdrop: bool = node.get_canvas_layer_node() != null
	var above: Node = node.get_parent()
	while above is CanvasItem:
		ancestors.append(_channel.id_of(above))
		is_on_body = is_on_body or above is CollisionObject2D
		is_backdrop = is_backdrop or above is Parallax2D
		depth += (above as CanvasItem).z_index if is_relative else 0
		is_relative = is_relative and (above as CanvasItem).z_as_relative
		above = above.get_parent()
	# Menus and backdrops are not in the game's world.
	if (is_backdrop or node is Control) and not is_on_body and (is_backdrop or node.get_parent() is not Node2D):
		return
	_places[id] = _nodes.size()
	_nodes.append(node)
	_ids.append(id)
	_poses.append(Transform2D(Vector2.INF, Vector2.INF, Vector2.INF))
	var scene: Node = node if not node.scene_file_path.is_empty() or node.owner == null else node.owner
	_channel.tell({
		"thing": id,
		"name": HitscopeChannel.name_of(node),
		"depth": depth,
		"ancestors": ancestors.slice(0, MOST_ANCESTORS),
		"scene": scene.scene_file_path,
		"world": posmod(node.get_world_2d().get_instance_id(), 1_000_000_007),
	})
	if node is CollisionObject2D or node is RayCast2D:
		_bodies[id] = HitscopeBody.new(node, _channel)
		_viewport = node.get_viewport()
	if node is TileMapLayer or HitscopeLooks.draws(node):
		_redrawn[id] = node
		_link(id, (node as TileMapLayer).changed if node is TileMapLayer else node.draw, _on_redrawn.bind(id, node))
		_link(id, node.visibility_changed, _on_redrawn.bind(id, node))


func _send_bodies() -> void:
	var turn: int = _frames % ROUND
	for body: HitscopeBody in _bodies.values():
		if body.id % ROUND == turn:
			body.check_connections()
		if body.has_changed():
			body.describe()
		if body.character != null and body.character.can_process():
			for i: int in body.character.get_slide_collision_count():
				var other: Object = body.character.get_slide_collision(i).get_collider()
				_events.append_array([Event.SLID, body.id, _channel.id_of(other) if other != null else 0])
		elif body.ray != null and body.ray.enabled and body.ray.can_process():
			var other: Object = body.ray.get_collider()
			if other != null or not body.ray.is_colliding():
				_events.append_array([Event.RAY, body.id, _channel.id_of(other) if other != null else 0])


func _send_looks() -> void:
	for id: int in _redrawn:
		var node: CanvasItem = _redrawn[id]
		if node is TileMapLayer:
			HitscopeTiles.describe(node, _channel, _looks)
			_events.append_array([Event.LOOK, id, int(node.is_visible_in_tree())])
		else:
			var is_seen: bool = node.is_visible_in_tree() and node.modulate.a * node.self_modulate.a > 0
			_events.append_array([Event.LOOK, id, _looks.of_node(node) if is_seen else 0])
	_redrawn.clear()


## The numbers of the nodes that have moved, and then their poses and the view's, as pairs of reals.
func _send_poses() -> void:
	var moved: PackedInt32Array = []
	var poses: PackedVector2Array = []
	var i: int = 0
	for node: CanvasItem in _nodes:
		var pose: Transform2D = node.get_global_transform()
		if node is RayCast2D:
			var target: Vector2 = (node as RayCast2D).target_position
			pose *= Transform2D(target / HitscopeBody.RAY_LENGTH, -target.orthogonal().normalized(), Vector2.ZERO)
		if pose != _poses[i]:
			_poses[i] = pose
			moved.append(_ids[i])
			poses.append(pose.x)
			poses.append(pose.y)
			poses.append(pose.origin)
		i += 1
	var viewport: Viewport = _viewport if is_instance_valid(_viewport) and _viewport.is_inside_tree() else get_viewport()
	var view: Rect2 = viewport.canvas_transform.affine_inverse() * viewport.get_visible_rect()
	poses.append_array([view.position, view.size])
	_channel.send("N", moved.to_byte_array())
	_channel.send("P", poses.to_byte_array())
