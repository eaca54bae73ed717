# Loads the scene that follows "--", and prints a line for each of its shapes: the path, the class and the box.
extends SceneTree


func _initialize() -> void:
	_list.call_deferred(OS.get_cmdline_user_args()[0])
	quit()


func _list(path: String) -> void:
	var scene := (load(path) as PackedScene).instantiate()
	root.add_child(scene)
	for node: Node in scene.find_children("*", "", true, false):
		if node is CollisionShape2D:
			var shape := (node as CollisionShape2D).shape
			_print_box(node, shape.get_class(), (node as Node2D).transform * shape.get_rect())
		elif node is CollisionPolygon2D:
			var corners := (node as Node2D).transform * (node as CollisionPolygon2D).polygon
			var box := Rect2(corners[0], Vector2.ZERO)
			for corner: Vector2 in corners:
				box = box.expand(corner)
			_print_box(node, "Polygon", box)


func _print_box(node: Node, kind: String, box: Rect2) -> void:
	var numbers: Array = [box.position.x, box.position.y, box.size.x, box.size.y].map(roundi)
	print("%s %s %d %d %d %d" % ([root.get_path_to(node), kind] + numbers))
