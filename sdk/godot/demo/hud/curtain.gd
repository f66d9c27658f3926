extends ColorRect
## Covers the game while a zone loads, and dims it while the connection is lost.

var _fade: Tween

@onready var _client := OverworldClient.of(self)
@onready var _text: Label = %Text


func _ready() -> void:
	_client.phase_changed.connect(_refresh.unbind(1))
	_client.place_changed.connect(_refresh.unbind(1))


func _refresh() -> void:
	if _client.phase == OverworldClient.Phase.PLAYING:
		return
	if _fade != null:
		_fade.kill()
	var is_lost := _client.phase == OverworldClient.Phase.RECONNECTING
	_text.text = "The connection is lost. Trying again…" if is_lost else "Loading…"
	if _client.place > 0:
		_text.text = "The world is full. Your place in line is %d." % _client.place
	(%GiveUp as Button).visible = is_lost or _client.place > 0
	color.a = 0.65 if is_lost else 1.0
	modulate.a = 1.0
	show()


func _on_zone_shown(_zone: OverworldZone) -> void:
	if _client.phase == OverworldClient.Phase.PLAYING:
		_text.text = ""
		_fade = create_tween()
		_fade.tween_property(self, "modulate:a", 0.0, 0.3)
		_fade.tween_callback(hide)


func _on_give_up_pressed() -> void:
	_client.leave()
