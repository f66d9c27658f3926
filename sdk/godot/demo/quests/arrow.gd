extends Polygon2D
## Points from the player towards the guide's goal, unless that is near or the player has a target.

const Guide := preload("guide.gd")
const RADIUS := 72.0

@export var guide: Guide

@onready var _client := OverworldClient.of(self)


func _process(_delta: float) -> void:
	visible = guide.goal.is_finite() and (_client.combat.target == null or _client.combat.target.dead)
	if visible:
		var from := _client.zone.player.position
		var way := _client.zone.to_picture(guide.goal) - from
		visible = way.length() > 1.5 * RADIUS
		position = from + Vector2(0, -16) + way.limit_length(RADIUS + 4 * sin(Time.get_ticks_msec() / 160.0))
		rotation = way.angle()
