## 400 nodes: 100 moving areas, each with an animated sprite and a shape, and 100 still sprites.
## It prints the seconds that a frame takes. The benchmark makes a project of it.
extends Node2D

const WARM_UP: int = 100
const FRAMES: int = 1000

var _areas: Array[Area2D] = []
var _frame: int = 0
var _start: int = 0


func _ready() -> void:
	var sheet: Image = Image.create(128, 32, false, Image.FORMAT_RGBA8)
	sheet.fill(Color.ORANGE)
	var texture: ImageTexture = ImageTexture.create_from_image(sheet)
	for i: int in 200:
		var sprite: Sprite2D = Sprite2D.new()
		sprite.texture = texture
		sprite.hframes = 4
		if i >= 100:
			add_child(sprite)
			continue
		var shape: CollisionShape2D = CollisionShape2D.new()
		shape.shape = RectangleShape2D.new()
		var area: Area2D = Area2D.new()
		area.add_child(sprite)
		area.add_child(shape)
		area.area_entered.connect(func(_other: Area2D) -> void: pass)
		add_child(area)
		_areas.append(area)


func _physics_process(_delta: float) -> void:
	_frame += 1
	for i: int in _areas.size():
		_areas[i].position = Vector2(posmod(i * 97 + _frame * (1 + i % 3), 1152), posmod(i * 53 + _frame, 648))
		(_areas[i].get_child(0) as Sprite2D).frame = floori((_frame + i) / 6.0) % 4
	if _frame == WARM_UP:
		_start = Time.get_ticks_usec()
	elif _frame == WARM_UP + FRAMES:
		print((Time.get_ticks_usec() - _start) / 1e6 / FRAMES)
		get_tree().quit()
