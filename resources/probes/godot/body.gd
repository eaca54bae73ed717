## One area, physics body or ray cast, and what it was last said to be.
extends RefCounted

const HitscopeChannel: GDScript = preload("channel.gd")
## A ray is a segment of this length, which its pose scales, so that aiming it changes no shape.
const RAY_LENGTH: float = 1000
const MORE_TICKS: String = "Engine.physics_ticks_per_second = %d * {0}"
const SIGNALS: Array[StringName] = [
	&"body_entered", &"body_shape_entered", &"body_exited", &"body_shape_exited",
	&"area_entered", &"area_shape_entered", &"area_exited", &"area_shape_exited",
]

var id: int
var is_stale: bool = true
var object: CollisionObject2D
var character: CharacterBody2D
var ray: RayCast2D

var _area: Area2D
var _channel: HitscopeChannel
var _layer: int
var _mask: int
var _switches: int
var _shapes: Array[CollisionShape2D] = []
var _polygons: Array[CollisionPolygon2D] = []
## For the shapes and then the polygons.
var _were_disabled: Array[bool] = []
var _places: Array[Transform2D] = []
var _connections: int


func _init(node: Node2D, channel: HitscopeChannel) -> void:
	id = channel.id_of(node)
	object = node as CollisionObject2D
	character = node as CharacterBody2D
	ray = node as RayCast2D
	_area = node as Area2D
	_channel = channel


## Looks at what games change from frame to frame.
func has_changed() -> bool:
	if is_stale:
		return true
	if ray != null:
		return ray.collision_mask != _mask or _switches_of_ray() != _switches
	if object.collision_layer != _layer or object.collision_mask != _mask:
		return true
	if _area != null and int(_area.monitoring) + 2 * int(_area.monitorable) != _switches:
		return true
	var i: int = 0
	for shape: CollisionShape2D in _shapes:
		if shape.disabled != _were_disabled[i] or shape.transform != _places[i]:
			return true
		i += 1
	for polygon: CollisionPolygon2D in _polygons:
		if polygon.disabled != _were_disabled[i] or polygon.transform != _places[i]:
			return true
		i += 1
	return false


## Looks at what is slow to look at, and seldom changes.
func check_connections() -> void:
	is_stale = is_stale or (_area != null and _handlers().size() != _connections)


func describe() -> void:
	is_stale = false
	_channel.tell(_facts_of_ray() if ray != null else _facts_of_object())


func mark_stale() -> void:
	is_stale = true


func _switches_of_ray() -> int:
	return int(ray.collide_with_bodies) + 2 * int(ray.collide_with_areas)


func _facts_of_ray() -> Dictionary:
	_mask = ray.collision_mask
	_switches = _switches_of_ray()
	var line: Dictionary = {"type": "segment", "from": [0, 0], "to": [RAY_LENGTH, 0], "layer": 0, "collidesWith": _mask}
	var site: int = _channel.site_of_node(ray, "RayCast2D")
	var sites: Dictionary = {"bodies": site if ray.collide_with_bodies else 0, "areas": site if ray.collide_with_areas else 0}
	return {"bodyOf": id, "origin": site, "colliders": [line], "sites": sites}


func _facts_of_object() -> Dictionary:
	_layer = object.collision_layer
	_mask = object.collision_mask
	var colliders: Array[Dictionary] = _read_shapes()
	var traits: Dictionary = {"kind": "static"}
	var sites: Dictionary = {}
	if _area != null or object is RigidBody2D:
		var connected: Array[String] = []
		var handlers: Array[Dictionary] = _handlers()
		_connections = handlers.size()
		for handler: Dictionary in handlers:
			var signal_name: String = handler["call"]
			var kind: String = "bodies" if signal_name.begins_with("body") else "areas"
			connected.append(signal_name)
			if not sites.has(kind):
				handler["remedies"] = {"tunnelling": MORE_TICKS % Engine.physics_ticks_per_second}
				sites[kind] = _channel.site_of(handler)
		traits = {"kind": "rigid", "signals": connected}
	if _area != null:
		_switches = int(_area.monitoring) + 2 * int(_area.monitorable)
		traits.merge({"kind": "area", "monitoring": _area.monitoring, "monitorable": _area.monitorable}, true)
		if sites.is_empty():
			sites = {
				"bodies": _channel.site_of_node(object, "overlaps_body"),
				"areas": _channel.site_of_node(object, "overlaps_area"),
			}
	elif character != null:
		traits = {"kind": "character"}
		sites = {"bodies": _channel.site_of_node(object, "move_and_slide")}
	elif object is RigidBody2D and sites.is_empty():
		sites = {"bodies": _channel.site_of_node(object, "get_colliding_bodies")}
		var rigid: RigidBody2D = object
		if _mask != 0 and not (rigid.contact_monitor and rigid.max_contacts_reported > 0):
			_channel.name_blind_spot(
				"Godot reports no contacts of a RigidBody2D unless its contact_monitor is on and its "
				+ "max_contacts_reported is above 0, so how such bodies bounce and rest is not judged."
			)
	var first: Node = _shapes[0] if not _shapes.is_empty() else _polygons[0] if not _polygons.is_empty() else null
	return {
		"bodyOf": id,
		"origin": _channel.site_of_node(first if first != null else object, "shape", _code_for_shape()),
		"colliders": colliders,
		"body": traits,
		"sites": sites,
		"lags": character != null or object is AnimatableBody2D,
	}


## The lines, for the script of its scene, that give the body's one shape other numbers. The audit fills those in.
func _code_for_shape() -> Dictionary:
	if _shapes.size() != 1 or not _polygons.is_empty() or _shapes[0].name.begins_with("@"):
		return {}
	var node: CollisionShape2D = _shapes[0]
	var names: String = String((node.owner if node.owner != null else object).get_path_to(node))
	var path: String = "$" + (names if names.replace("/", "_").is_valid_identifier() else '"%s"' % names.c_escape())
	var place: String = "position = Vector2({x}, {y})"
	var capsule: Array[String] = ["shape.height = {height}", "shape.radius = {radius}", place, "rotation_degrees = {degrees}"]
	var reset: Array[String] = []
	if not node.scale.is_equal_approx(Vector2.ONE):
		reset.append("scale = Vector2.ONE")
	var upright: Array[String] = reset.duplicate()
	if not is_zero_approx(node.rotation):
		upright.append("rotation = 0")
	var circle: Array[String] = ["shape.radius = {radius}", place]
	if node.shape is not CircleShape2D:
		circle.push_front("shape = CircleShape2D.new()")
	var lines: Dictionary = {
		"box": ["shape.size = Vector2({width}, {height})", place] + upright,
		"circle": circle + reset,
		"capsule": capsule + reset,
	}
	for kind: String in lines:
		lines[kind] = path + "." + ("\n" + path + ".").join(lines[kind])
	return lines


## The game's own connections, as places in its scripts.
func _handlers() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for signal_name: StringName in SIGNALS.slice(0, SIGNALS.size() if _area != null else 4):
		for connection: Dictionary in object.get_signal_connection_list(signal_name):
			var callable: Callable = connection["callable"]
			var receiver: Object = callable.get_object()
			if receiver != null and not receiver.has_meta(&"hitscope"):
				var script: Script = receiver if receiver is Script else receiver.get_script()
				var file: String = script.resource_path if script != null else object.scene_file_path
				found.append({"file": file, "function": callable.get_method(), "call": signal_name})
	return found


func _read_shapes() -> Array[Dictionary]:
	_shapes.assign(object.get_children().filter(func(child: Node) -> bool: return child is CollisionShape2D))
	_polygons.assign(object.get_children().filter(func(child: Node) -> bool: return child is CollisionPolygon2D))
	_were_disabled.clear()
	_places.clear()
	var colliders: Array[Dictionary] = []
	for shape: CollisionShape2D in _shapes:
		if shape.shape != null and not shape.shape.changed.is_connected(mark_stale):
			shape.shape.changed.connect(mark_stale)
		_add(colliders, _pieces_of(shape.shape), shape, shape.disabled, shape.one_way_collision)
	for polygon: CollisionPolygon2D in _polygons:
		var corners: PackedVector2Array = polygon.polygon
		var pieces: Array[Dictionary] = []
		if polygon.build_mode == CollisionPolygon2D.BUILD_SEGMENTS:
			for i: int in corners.size():
				pieces.append(_segment(corners[i], corners[(i + 1) % corners.size()]))
		elif corners.size() >= 3:
			pieces.append({"type": "path", "d": HitscopeChannel.path_data_of(corners)})
		_add(colliders, pieces, polygon, polygon.disabled, polygon.one_way_collision)
	if object.get_shape_owners().size() > _places.size():
		_channel.name_blind_spot("%s has shapes that a script made without nodes." % HitscopeChannel.name_of(object))
	return colliders


func _add(colliders: Array[Dictionary], pieces: Array[Dictionary], node: Node2D, disabled: bool, one_way: bool) -> void:
	_were_disabled.append(disabled)
	_places.append(node.transform)
	# A node asks to be drawn again when it gets another shape or other corners.
	if not node.draw.is_connected(mark_stale):
		node.draw.connect(mark_stale)
	for piece: Dictionary in pieces:
		if piece["type"] == "segment" and piece["from"] == piece["to"]:
			continue
		var place: Transform2D = node.transform * piece.get("place", Transform2D.IDENTITY)
		piece.erase("place")
		piece.merge({"name": HitscopeChannel.name_of(node), "matrix": HitscopeChannel.numbers_of(place)})
		piece.merge({"visible": not disabled, "oneWay": one_way, "layer": _layer, "collidesWith": _mask})
		colliders.append(piece)


## A shape as the colliders of a scene file. `place` is from a collider's own space to the shape's.
static func _pieces_of(shape: Shape2D) -> Array[Dictionary]:
	if shape is RectangleShape2D or shape is CircleShape2D:
		var size: Vector2 = shape.get_rect().size
		var type: String = "rect" if shape is RectangleShape2D else "ellipse"
		return [{"type": type, "width": size.x, "height": size.y, "place": Transform2D(0, -size / 2)}]
	if shape is CapsuleShape2D:
		var size: Vector2 = shape.get_rect().size
		return [{"type": "capsule", "radius": size.x / 2, "height": size.y, "place": Transform2D(0, -size / 2)}]
	if shape is ConvexPolygonShape2D and (shape as ConvexPolygonShape2D).points.size() >= 3:
		return [{"type": "path", "d": HitscopeChannel.path_data_of((shape as ConvexPolygonShape2D).points)}]
	if shape is SegmentShape2D:
		return [_segment((shape as SegmentShape2D).a, (shape as SegmentShape2D).b)]
	if shape is SeparationRayShape2D:
		return [_segment(Vector2.ZERO, Vector2(0, (shape as SeparationRayShape2D).length))]
	if shape is WorldBoundaryShape2D:
		const REACH: float = 100_000
		var boundary: WorldBoundaryShape2D = shape
		var edge: Transform2D = Transform2D(boundary.normal.angle() + PI / 2, boundary.normal * boundary.distance)
		return [{"type": "rect", "width": 2 * REACH, "height": REACH, "place": edge.translated_local(Vector2(-REACH, 0))}]
	var segments: Array[Dictionary] = []
	if shape is ConcavePolygonShape2D:
		var ends: PackedVector2Array = (shape as ConcavePolygonShape2D).segments
		for i: int in range(1, ends.size(), 2):
			segments.append(_segment(ends[i - 1], ends[i]))
	return segments


static func _segment(from: Vector2, to: Vector2) -> Dictionary:
	return {"type": "segment", "from": [from.x, from.y], "to": [to.x, to.y]}
