## Describes each way in which a node can look, once, and sends the textures that those need.
extends RefCounted

const HitscopeChannel: GDScript = preload("channel.gd")
## A look that stands for art which the recorder cannot draw.
const UNSEEN: int = -1

var _channel: HitscopeChannel
var _textures: Dictionary = {}
var _looks: Dictionary = {}


func _init(channel: HitscopeChannel) -> void:
	_channel = channel


static func draws(node: Node) -> bool:
	if node is Sprite2D or node is AnimatedSprite2D or node is Polygon2D:
		return true
	if node is not CanvasItem or (node as CanvasItem).top_level:
		return false
	var is_art: bool = node is ColorRect or node is TextureRect or node is NinePatchRect or node is Panel
	return is_art or node is Line2D or node is MeshInstance2D or node.has_method(&"_draw")


## 0 for a node that shows nothing.
func of_node(node: CanvasItem) -> int:
	if node is AnimatedSprite2D:
		return _of_animated_sprite(node)
	if node is Sprite2D:
		return _of_sprite(node)
	if node is ColorRect:
		var box: ColorRect = node
		return _of_polygon([Vector2.ZERO, Vector2(box.size.x, 0), box.size, Vector2(0, box.size.y)], box.color)
	if node is Polygon2D:
		var polygon: Polygon2D = node
		if polygon.skeleton.is_empty() and polygon.texture == null and not polygon.invert_enabled:
			var corners: PackedVector2Array = polygon.polygon.slice(0, polygon.polygon.size() - polygon.internal_vertex_count)
			return _of_polygon(Transform2D(0, polygon.offset) * corners, polygon.color)
	return UNSEEN


## The part `source` of a texture, which `place` lays on the node.
func of_texture(texture: Texture2D, source: Rect2, place: Transform2D, facts: Dictionary = {}) -> int:
	while texture is AtlasTexture or texture is CanvasTexture:
		if texture is CanvasTexture:
			texture = (texture as CanvasTexture).diffuse_texture
			continue
		var atlas: AtlasTexture = texture
		source.position += atlas.region.position - atlas.margin.position
		var kept: Rect2 = source.intersection(atlas.region) if atlas.region.has_area() else source
		place = place.translated_local(kept.position - source.position)
		source = kept
		texture = atlas.atlas
	if texture == null or not source.has_area():
		return 0
	var number: int = _number_of(texture)
	if number == 0:
		return UNSEEN
	var crop: Array[float] = [source.position.x, source.position.y, source.size.x, source.size.y]
	return _number_of_look(facts.merged({"texture": number, "crop": crop, "place": HitscopeChannel.numbers_of(place)}))


func _of_animated_sprite(sprite: AnimatedSprite2D) -> int:
	var frames: SpriteFrames = sprite.sprite_frames
	if frames == null or not frames.has_animation(sprite.animation):
		return 0
	var texture: Texture2D = frames.get_frame_texture(sprite.animation, sprite.frame)
	if texture == null:
		return 0
	var key: Array = [texture.get_instance_id(), sprite.offset, sprite.centered, sprite.flip_h, sprite.flip_v]
	var look: int = _looks.get(key, 0)
	if look == 0:
		var box: Rect2 = Rect2(sprite.offset - (texture.get_size() / 2 if sprite.centered else Vector2.ZERO), texture.get_size())
		var facts: Dictionary = {"animation": sprite.animation, "frame": sprite.frame}
		look = of_texture(texture, Rect2(Vector2.ZERO, box.size), _place_in(box, sprite.flip_h, sprite.flip_v), facts)
		_looks[key] = look
	return look


func _of_sprite(sprite: Sprite2D) -> int:
	if sprite.texture == null:
		return 0
	var sheet: Rect2 = sprite.region_rect if sprite.region_enabled else Rect2(Vector2.ZERO, sprite.texture.get_size())
	var size: Vector2 = sheet.size / Vector2(sprite.hframes, sprite.vframes)
	var source: Rect2 = Rect2(sheet.position + Vector2(sprite.frame_coords) * size, size)
	var key: Array = [sprite.texture.get_instance_id(), source, sprite.offset, sprite.centered, sprite.flip_h, sprite.flip_v]
	var look: int = _looks.get(key, 0)
	if look == 0:
		var box: Rect2 = Rect2(sprite.offset - (size / 2 if sprite.centered else Vector2.ZERO), size)
		var facts: Dictionary = {"repeats": sprite.texture_repeat != CanvasItem.TEXTURE_REPEAT_DISABLED}
		look = of_texture(sprite.texture, source, _place_in(box, sprite.flip_h, sprite.flip_v), facts)
		_looks[key] = look
	return look


func _of_polygon(corners: PackedVector2Array, color: Color) -> int:
	if corners.size() < 3:
		return 0
	return _number_of_look({"d": HitscopeChannel.path_data_of(corners), "fill": "#" + color.to_html()})


static func _place_in(box: Rect2, flip_h: bool, flip_v: bool) -> Transform2D:
	var corner: Vector2 = Vector2(box.end.x if flip_h else box.position.x, box.end.y if flip_v else box.position.y)
	return Transform2D(Vector2(-1 if flip_h else 1, 0), Vector2(0, -1 if flip_v else 1), corner)


func _number_of_look(facts: Dictionary) -> int:
	if not _looks.has(facts):
		_looks[facts] = _looks.size() + 1
		_channel.tell(facts.merged({"look": _looks[facts]}))
	return _looks[facts]


## 0 for a texture whose pixels cannot be had, or change by themselves.
func _number_of(texture: Texture2D) -> int:
	var key: int = texture.get_instance_id()
	if not _textures.has(key):
		var image: Image = null if texture is ViewportTexture else texture.get_image()
		_textures[key] = _textures.size() + 1 if image != null and not image.is_empty() else 0
		if _textures[key] != 0:
			image = image.duplicate()
			image.decompress()
			image.clear_mipmaps()
			image.convert(Image.FORMAT_RGBA8)
			image.resize(texture.get_width(), texture.get_height(), Image.INTERPOLATE_NEAREST)
			var header: PackedInt32Array = [_textures[key], image.get_width(), image.get_height()]
			_channel.send("I", header.to_byte_array() + image.get_data())
	return _textures[key]
