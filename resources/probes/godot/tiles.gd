## Describes a tile map layer: each kind of tile that it uses, with its flips, and then its cells.
extends RefCounted

const HitscopeChannel: GDScript = preload("channel.gd")
const HitscopeLooks: GDScript = preload("looks.gd")


static func describe(layer: TileMapLayer, channel: HitscopeChannel, looks: HitscopeLooks) -> void:
	var kinds: Array[Dictionary] = []
	var numbers: Dictionary = {}
	var cells: Array[float] = []
	for cell: Vector2i in layer.get_used_cells() if layer.enabled and layer.tile_set != null else []:
		var coords: Vector2i = layer.get_cell_atlas_coords(cell)
		var key: Vector4i = Vector4i(layer.get_cell_source_id(cell), coords.x, coords.y, layer.get_cell_alternative_tile(cell))
		if not numbers.has(key):
			numbers[key] = kinds.size()
			kinds.append(_kind_of(layer, cell, channel, looks))
		var middle: Vector2 = layer.map_to_local(cell)
		cells.append_array([numbers[key], middle.x, middle.y])
	channel.tell({"tilesOf": channel.id_of(layer), "kinds": kinds, "cells": cells})


static func _flips(flip_h: bool, flip_v: bool, transpose: bool) -> Transform2D:
	var swap: Transform2D = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if transpose else Transform2D.IDENTITY
	return swap.scaled(Vector2(-1 if flip_h else 1, -1 if flip_v else 1))


## A tile's look and colliders, about the middle of its cell. A scene tile has neither: its nodes come by themselves.
static func _kind_of(layer: TileMapLayer, cell: Vector2i, channel: HitscopeChannel, looks: HitscopeLooks) -> Dictionary:
	var tile_set: TileSet = layer.tile_set
	var data: TileData = layer.get_cell_tile_data(cell) if tile_set.has_source(layer.get_cell_source_id(cell)) else null
	if data == null:
		return {}
	var source: TileSetAtlasSource = tile_set.get_source(layer.get_cell_source_id(cell))
	var coords: Vector2i = layer.get_cell_atlas_coords(cell)
	var alternative: int = layer.get_cell_alternative_tile(cell)
	var cell_flips: Transform2D = _flips(
		alternative & TileSetAtlasSource.TRANSFORM_FLIP_H,
		alternative & TileSetAtlasSource.TRANSFORM_FLIP_V,
		alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE,
	)
	var region: Rect2 = source.get_tile_texture_region(coords)
	var place: Transform2D = _flips(data.flip_h, data.flip_v, data.transpose).translated_local(-region.size / 2)
	var colliders: Array[Dictionary] = []
	for physics: int in tile_set.get_physics_layers_count() if layer.collision_enabled else 0:
		for polygon: int in data.get_collision_polygons_count(physics):
			var corners: PackedVector2Array = data.get_collision_polygon_points(physics, polygon)
			if corners.size() >= 3:
				colliders.append({
					"type": "path",
					"d": HitscopeChannel.path_data_of(cell_flips * corners),
					"oneWay": data.is_collision_polygon_one_way(physics, polygon),
					"layer": tile_set.get_physics_layer_collision_layer(physics),
					"collidesWith": tile_set.get_physics_layer_collision_mask(physics),
				})
	var file: String = tile_set.resource_path.get_slice("::", 0)
	var tile: String = "%d:%d" % [coords.x, coords.y]
	return {
		"name": "tile " + tile,
		"look": looks.of_texture(source.texture, region, cell_flips * place.translated(-data.texture_origin)),
		"colliders": colliders,
		"body": {"kind": "static"},
		"origin": channel.site_of({"file": file, "tile": tile, "call": "shape"}) if not colliders.is_empty() else 0,
	}
