extends PanelContainer
## The hint that the world's scripts have chosen for the player.

@onready var _client := OverworldClient.of(self)
@onready var _text: Label = %Text


func _ready() -> void:
	_client.scripts.hint_changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	var text: String = _client.scripts.hint.get("text", "")
	# A hint writes a key as {B}. This game has the same keys as the browser's.
	_text.text = RegEx.create_from_string(r"\{([A-Z0-9])\}").sub(text, "$1", true)
	visible = text != ""


func _on_dismiss_pressed() -> void:
	_client.scripts.end_hint()
