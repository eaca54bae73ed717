## Numbers the game's nodes, and sends messages to the recorder. core/io/probe/godot/godot_stream.cpp reads them.
extends RefCounted

var _file: FileAccess = FileAccess.open(OS.get_environment("HITSCOPE_PROBE_PIPE"), FileAccess.READ_WRITE)
var _ids: Dictionary = {}
var _last_id: int = 0
var _sites: Dictionary = {}
var _blind_spots: Dictionary = {}


func is_open() -> bool:
	return _file != null


## A node that leaves the tree and comes back gets a new number.
func id_of(node: Object) -> int:
	var id: int = _ids.get(node.get_instance_id(), 0)
	if id == 0:
		_last_id += 1
		id = _last_id
		_ids[node.get_instance_id()] = id
	return id


## Returns the number that the node had, or 0.
func forget(node: Object) -> int:
	var id: int = _ids.get(node.get_instance_id(), 0)
	_ids.erase(node.get_instance_id())
	return id


func send(kind: String, content: PackedByteArray) -> void:
	_file.store_8(kind.unicode_at(0))
	_file.store_32(content.size())
	_file.store_buffer(content)


func tell(facts: Dictionary) -> void:
	send("J", JSON.stringify(facts, "", false).to_utf8_buffer())


func flush() -> void:
	_file.flush()


func name_blind_spot(sentence: String) -> void:
	if not _blind_spots.has(sentence):
		_blind_spots[sentence] = true
		tell({"blind": sentence})


## The number of a place in the project. The recorder finds the line of its `node` or its `function`.
func site_of(place: Dictionary) -> int:
	if not _sites.has(place):
		_sites[place] = _sites.size() + 1
		tell(place.merged({"site": _sites[place]}))
	return _sites[place]


## The scene file that holds a node or, for one that a script made, the nearest script.
func site_of_node(node: Node, call_name: String, remedies: Dictionary = {}) -> int:
	var facts: Dictionary = {"call": call_name, "remedies": remedies}
	if not node.scene_file_path.is_empty():
		return site_of(facts.merged({"file": node.scene_file_path, "node": "."}))
	if node.owner != null and not node.owner.scene_file_path.is_empty():
		return site_of(facts.merged({"file": node.owner.scene_file_path, "node": node.owner.get_path_to(node)}))
	var maker: Node = node
	while maker.get_script() == null and maker.get_parent() != null:
		maker = maker.get_parent()
	var script: Script = maker.get_script()
	return site_of(facts.merged({"file": script.resource_path if script else "", "made": name_of(node)}))


## Godot calls the second of two alike "@Area2D@12", which tells a person nothing.
static func name_of(node: Node) -> String:
	if not node.name.begins_with("@"):
		return node.name
	if node.scene_file_path.is_empty():
		return node.get_class()
	return node.scene_file_path.get_file().get_basename().to_pascal_case()


static func numbers_of(matrix: Transform2D) -> Array[float]:
	return [matrix.x.x, matrix.x.y, matrix.y.x, matrix.y.y, matrix.origin.x, matrix.origin.y]


static func path_data_of(points: PackedVector2Array) -> String:
	var corners: PackedStringArray = []
	for point: Vector2 in points:
		corners.append("%.3f %.3f" % [point.x, point.y])
	return "M" + "L".join(corners) + "Z"
