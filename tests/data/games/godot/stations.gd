## A game with four faults. Hero's shape is too large, Spike's is shifted, Shot is too fast, and Coin has the wrong mask.
## All else is correct: Hero rests on tiles, Drone passes over Crate, and Cloud has no body.
extends Node2D

var shot_speed: float = 3000


func _ready() -> void:
	var tiles: TileMapLayer = $Floor
	for x: int in 20:
		tiles.set_cell(Vector2i(x, 6), 0, Vector2i.ZERO)


func _physics_process(delta: float) -> void:
	var hero: CharacterBody2D = $Hero
	hero.velocity = Vector2(120, hero.velocity.y + 1200 * delta)
	hero.move_and_slide()
	$Shot.position.x += shot_speed * delta
	$Drone.position.x += 180 * delta


func _on_coin_body_entered(_body: Node2D) -> void:
	print("coin")
	$Coin.queue_free()


func _on_shot_area_entered(_area: Area2D) -> void:
	print("plank")
	shot_speed = 0


func _on_drone_body_entered(_body: Node2D) -> void:
	print("crate")
