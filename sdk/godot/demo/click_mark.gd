extends Node2D
## A ring that shrinks where the player has clicked.

@onready var _client := OverworldClient.of(self)


func _draw() -> void:
	draw_set_transform(Vector2.ZERO, 0.0, Vector2(1, 0.55))
	draw_circle(Vector2.ZERO, 16, Color("ffe08a"), false, 3)


func _on_ground_clicked(ground: Vector2i) -> void:
	position = _client.zone.to_picture(ground)
	create_tween().tween_property(self, "scale", Vector2.ZERO, 0.45).from(Vector2.ONE).set_trans(Tween.TRANS_QUAD).set_ease(Tween.EASE_IN)
