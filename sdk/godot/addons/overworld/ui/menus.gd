class_name OverworldMenus
extends HFlowContainer
## A button for each window that the world's scripts let the player open at any time.
##
## A menu's letter opens it too, unless one of the project's input actions has that key.

const _Json := preload("../view/json.gd")
const _FindClient := preload("../view/find_client.gd")

## Defaults to the nearest client among the ancestors.
@export var client: OverworldClient

var _buttons: Array[Button] = []
var _opening := false


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


func _ready() -> void:
	client = _FindClient.of(self, client)
	if client != null:
		client.world_changed.connect(_add_buttons)
		# By then, an OverworldInput has added its actions.
		_add_buttons.call_deferred()


func _add_buttons() -> void:
	for button in _buttons:
		button.queue_free()
	_buttons.clear()
	for menu: Dictionary in _Json.list(_Json.object(client.world, "scripts"), "menus"):
		var button := Button.new()
		button.text = menu["title"]
		button.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		button.focus_mode = FOCUS_NONE
		button.shortcut = _shortcut_for(_Json.text(menu, "key"))
		button.pressed.connect(_toggle.bind(menu["id"]))
		_buttons.append(button)
		add_child(button)


static func _shortcut_for(letter: String) -> Shortcut:
	if letter.is_empty():
		return null
	var key := InputEventKey.new()
	key.keycode = OS.find_keycode_from_string(letter)
	key.physical_keycode = key.keycode
	for action in InputMap.get_actions():
		if InputMap.event_is_action(key, action, true):
			return null
	var shortcut := Shortcut.new()
	shortcut.events = [key]
	return shortcut


func _toggle(id: String) -> void:
	if client.scripts.windows.has(id):
		client.scripts.close_window(id)
	elif not _opening:
		_opening = true
		await client.scripts.open_window(id)
		_opening = false
