extends SceneTree
## Asks real Godot whether the area "a" sees "b", for cases in the format of tests/data/engines/README.md.
##
##   godot --headless --fixed-fps 60 -s godot_verdicts.gd -- OUT approaches COUNT SEED
##   godot --headless --fixed-fps 60 -s godot_verdicts.gd -- OUT ask CASES
##
## Run it in a folder with a project.godot, which may be empty. Without one, Godot steps no physics.

## B is moved on a grid of this many steps to the pixel, which 32-bit floats hold exactly.
const STEPS: float = 64.0
const KINDS: Array[String] = ["area", "static", "character", "rigid"]

var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var cases: Array = []
	await physics_frame
	if arguments[1] == "ask":
		cases = JSON.parse_string(FileAccess.get_file_as_string(arguments[2]))
		await _answer(cases)
	else:
		_random.seed = int(arguments[3])
		cases = await _approaches(int(arguments[2]))
		var switches: Array = _switch_cases()
		await _answer(switches)
		cases.append_array(switches)
	var lines: PackedStringArray = []
	for case: Dictionary in cases:
		lines.append(JSON.stringify(case, "", false, true).replace(".0,", ",").replace(".0]", "]").replace(".0}", "}"))
	var file: FileAccess = FileAccess.open(arguments[0], FileAccess.WRITE)
	var source: String = "Godot " + Engine.get_version_info().string
	file.store_string('{"source": "%s", "cases": [\n%s\n]}\n' % [source, ",\n".join(lines)])
	file.close()
	quit()


## Fills in the verdict of each [x, y] of each case's "answers".
func _answer(cases: Array) -> void:
	var questions: Array = []
	var places: Array[Vector2] = []
	for case: Dictionary in cases:
		for answer: Array in case.answers:
			questions.append(case)
			places.append(Vector2(answer[0], answer[1]))
	var verdicts: Array[bool] = await _ask(questions, places)
	for case: Dictionary in cases:
		for answer: Array in case.answers:
			answer.append(verdicts.pop_front())


## Each pair is made anew in a world of its own, with B at its place.
func _ask(cases: Array, places: Array[Vector2]) -> Array[bool]:
	var worlds: Array[SubViewport] = []
	for i: int in cases.size():
		var world: SubViewport = SubViewport.new()
		world.world_2d = World2D.new()
		for node: Dictionary in cases[i].nodes:
			world.add_child(_body_of(node, cases[i].get("code", "")))
		(world.get_node("b") as Node2D).position = places[i]
		root.add_child(world)
		worlds.append(world)
	for frame: int in 4:
		await physics_frame
	var verdicts: Array[bool] = []
	for world: SubViewport in worlds:
		var area: Area2D = world.get_node("a")
		verdicts.append(area.monitoring and (area.has_overlapping_areas() or area.has_overlapping_bodies()))
		world.free()
	return verdicts


func _body_of(node: Dictionary, code: String) -> CollisionObject2D:
	var traits: Dictionary = node.get("body", {})
	var body: CollisionObject2D
	match traits.get("kind", "area"):
		"static":
			body = StaticBody2D.new()
		"character":
			body = CharacterBody2D.new()
		"rigid":
			body = RigidBody2D.new()
			body.set("gravity_scale", 0.0)
		_:
			body = Area2D.new()
			body.set("monitoring", traits.get("monitoring", true))
			body.set("monitorable", traits.get("monitorable", true))
	body.name = node.name
	body.transform = _transform_of(node)
	var pivot: Vector2 = Vector2(node.get("pivotX", 0), node.get("pivotY", 0))
	for collider: Dictionary in node.colliders:
		var shape: Node2D = _shape_node_of(collider)
		shape.position -= pivot
		body.add_child(shape)
		body.collision_layer = int(collider.get("layer", 0xFFFFFFFF))
		body.collision_mask = int(collider.get("collidesWith", 0xFFFFFFFF))
	_paste(code, body)
	return body


## Makes the lines of a remedy that are for this body its _ready().
func _paste(code: String, body: CollisionObject2D) -> void:
	var lines: PackedStringArray = []
	var is_own: bool = false
	for line: String in code.split("\n"):
		if line.begins_with("# In "):
			is_own = line.contains('"%s"' % body.name)
		elif is_own:
			lines.append("\t" + line)
	if not lines.is_empty():
		var script: GDScript = GDScript.new()
		script.source_code = "extends %s\nfunc _ready() -> void:\n%s\n" % [body.get_class(), "\n".join(lines)]
		script.reload()
		body.set_script(script)


func _transform_of(node: Dictionary) -> Transform2D:
	var scale: Vector2 = Vector2(node.get("scaleX", 1), node.get("scaleY", 1))
	return Transform2D(deg_to_rad(node.get("rotation", 0)), scale, 0, Vector2(node.get("x", 0), node.get("y", 0)))


func _shape_node_of(collider: Dictionary) -> Node2D:
	var node: Node2D = CollisionPolygon2D.new() if collider.type == "path" else CollisionShape2D.new()
	var centre: Vector2 = Vector2.ZERO
	match collider.type:
		"path":
			var numbers: PackedFloat64Array = collider.d.trim_prefix("M").trim_suffix("Z").split_floats(" ", false)
			var corners: PackedVector2Array = []
			for i: int in range(0, numbers.size(), 2):
				corners.append(Vector2(numbers[i], numbers[i + 1]))
			node.set("polygon", corners)
		"segment":
			var segment: SegmentShape2D = SegmentShape2D.new()
			segment.a = Vector2(collider.from[0], collider.from[1])
			segment.b = Vector2(collider.to[0], collider.to[1])
			node.set("shape", segment)
		"rect":
			var rectangle: RectangleShape2D = RectangleShape2D.new()
			rectangle.size = Vector2(collider.width, collider.height)
			centre = rectangle.size / 2
			node.set("shape", rectangle)
		"ellipse":
			var circle: CircleShape2D = CircleShape2D.new()
			circle.radius = collider.width / 2.0
			centre = Vector2.ONE * circle.radius
			node.set("shape", circle)
		"capsule":
			var capsule: CapsuleShape2D = CapsuleShape2D.new()
			capsule.radius = collider.radius
			capsule.height = collider.height
			centre = Vector2(capsule.radius, capsule.height / 2)
			node.set("shape", capsule)
	node.name = collider.get("name", node.get_class())
	node.transform = _transform_of(collider) * Transform2D(0, centre)
	node.set("disabled", not collider.get("visible", true))
	node.set("one_way_collision", collider.get("oneWay", false))
	return node


func _pick(choices: Array) -> Variant:
	return choices[_random.randi_range(0, choices.size() - 1)]


func _random_collider(is_upright: bool) -> Dictionary:
	var size: Vector2i = Vector2i(_random.randi_range(6, 40), _random.randi_range(6, 40))
	var collider: Dictionary = {"x": -size.x / 2.0, "y": -size.y / 2.0}
	var convex: String = "M0 0 %d 2 %d %d 1 %d Z" % [size.x, size.x - 2, size.y, size.y - 1]
	var concave: String = "M0 0 %d 0 %d %d %d %d 0 %d Z" % [size.x, size.x / 3.0, size.y / 2.0, size.x, size.y, size.y]
	collider.merge(_pick([
		{"type": "rect", "width": size.x, "height": size.y},
		{"type": "ellipse", "width": size.x, "height": size.x},
		{"type": "capsule", "radius": size.x / 2.0, "height": size.x + size.y},
		{"type": "path", "d": _pick([convex, concave])},
		{"type": "segment", "from": [0, 0], "to": [size.x, _pick([0, size.y])]},
	]))
	if not is_upright and _random.randf() < 0.4:
		collider.rotation = _random.randi_range(-30, 30)
	return collider


func _random_node(name: String, family: String) -> Dictionary:
	var node: Dictionary = {"name": name, "type": "group", "colliders": [_random_collider(family == "upright")]}
	node.body = {"kind": "area" if name == "a" else _pick(["area", "static", "character"])}
	var scale: float = _pick([1, 1, 0.5, 1.5, 2])
	node.scaleX = scale * _pick([1, 1, -1])
	node.scaleY = scale * (_pick([0.5, 0.75, 1.5]) if family == "uneven" else 1.0)
	if family != "upright":
		node.rotation = _random.randi_range(-180, 180)
	return node


## Moves B out of A along a random line, and keeps a hit and the miss one step further.
func _approaches(count: int) -> Array:
	var cases: Array = []
	var inner: Array[Vector2] = []
	var outer: Array[Vector2] = []
	for i: int in count:
		var family: String = ["upright", "rotated", "uneven"][i % 3]
		var nodes: Array = [_random_node("a", family), _random_node("b", family)]
		nodes[0].merge({"x": 200, "y": 100})
		var is_concave: Callable = func(node: Dictionary) -> bool: return node.colliders[0].get("d", "").count(" ") > 8
		var suffix: String = " and concave" if family == "uneven" and nodes.any(is_concave) else ""
		cases.append({"family": family + suffix, "nodes": nodes})
		inner.append(Vector2(200, 100) + Vector2(_random.randi_range(-3, 3), _random.randi_range(-3, 3)))
		var is_along_axis: bool = family == "upright" and _random.randf() < 0.6
		var angle: float = _random.randi_range(0, 3) * PI / 2 if is_along_axis else _random.randf() * TAU
		outer.append(inner[i] + (Vector2.from_angle(angle) * 256).round())
	for halving: int in 15:
		var middles: Array[Vector2] = []
		for i: int in count:
			middles.append(((inner[i] + outer[i]) / 2 * STEPS).floor() / STEPS)
		var verdicts: Array[bool] = await _ask(cases, middles)
		for i: int in count:
			(inner if verdicts[i] else outer)[i] = middles[i]
	for i: int in count:
		cases[i].answers = [[inner[i].x, inner[i].y], [outer[i].x, outer[i].y]]
	await _answer(cases)
	return cases


## Two boxes that overlap well: each kind of B with each switch changed alone, and with some changed together.
func _switch_cases() -> Array:
	var changes: Array[Array] = [
		[0, "monitoring", false], [0, "monitorable", false], [0, "visible", false], [0, "collidesWith", 6],
		[0, "layer", 0], [1, "monitoring", false], [1, "monitorable", false], [1, "visible", false], [1, "layer", 4],
		[1, "layer", 0], [1, "collidesWith", 0], [1, "oneWay", true],
	]
	var cases: Array = []
	for kind: String in KINDS:
		for first: int in changes.size() + 5:
			var nodes: Array = []
			for name: String in ["a", "b"]:
				var box: Dictionary = {"type": "rect", "width": 20, "height": 20, "layer": 1, "collidesWith": 1}
				nodes.append({"name": name, "type": "group", "colliders": [box], "body": {"kind": "area"}})
			nodes[1].body.kind = kind
			for change: Array in [changes[first]] if first < changes.size() else [changes[3], changes[8], _pick(changes)]:
				var node: Dictionary = nodes[change[0]]
				(node.body if change[1].begins_with("monitor") else node.colliders[0])[change[1]] = change[2]
			cases.append({"family": "switches", "nodes": nodes, "answers": [[5, -12]]})
	return cases
