extends Node2D
## The built-in number that floats up from a body that is hit or healed.

const _Lettering := preload("../lettering.gd")
const _SECONDS := 0.9

var _text: String
var _colour: Color
var _size: int


func _overworld_setup(client: OverworldClient, hit: OverworldWire.HitMsg) -> void:
	material = _Lettering.UNLIT
	texture_filter = TEXTURE_FILTER_LINEAR
	var label := client.translate(hit.label)
	if hit.health == 0:
		_text = label if label else tr("Evaded")
	else:
		_text = ("%s%d %s" % ["+" if hit.health > 0 else "", absi(hit.health), label]).strip_edges()
	_colour = _colour_of(hit, client.zone.player.id)
	_size = 15 if hit.periodic else 21
	var tween := create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(self, "position", position + Vector2(randf_range(-25, 25), -55) * scale, _SECONDS).set_ease(Tween.EASE_OUT)
	tween.tween_property(self, "modulate:a", 0.0, _SECONDS).set_ease(Tween.EASE_IN)
	tween.finished.connect(queue_free)


func _draw() -> void:
	_Lettering.draw(self, _text, 0, _size, _colour)


static func _colour_of(hit: OverworldWire.HitMsg, player: int) -> Color:
	if hit.health > 0:
		return Color("8df08d")
	return Color("ff6a5a") if hit.body == player else Color("ffe066") if hit.source == player else Color("e4e8f0")
