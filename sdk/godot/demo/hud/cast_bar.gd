extends "bar.gd"
## Shows how far the player's cast, or its use of an entity, has got.

var _use_seconds := 0.0
var _use_left := 0.0

@onready var _client := OverworldClient.of(self)


func _process(delta: float) -> void:
	if _client.phase != OverworldClient.Phase.PLAYING:
		hide()
		return
	var player := _client.zone.player
	var cast: OverworldWire.CastBeganMsg = _client.combat.casts.get(player.id)
	_use_left = 0.0 if player.moving and _use_seconds - _use_left > 0.2 else _use_left - delta
	visible = cast != null or _use_left > 0.0
	if cast != null:
		show_value(_client.combat.cast_progress(player.id), 1, str(_client.world["abilities"][cast.ability]["name"]))
	elif visible:
		show_value(1.0 - _use_left / _use_seconds, 1, " ")


func _on_use_began(_body: OverworldBody, seconds: float) -> void:
	_use_seconds = seconds
	_use_left = seconds
