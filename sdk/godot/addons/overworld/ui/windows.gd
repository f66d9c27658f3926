class_name OverworldWindows
extends Control
## Shows the windows that the world's scripts open, each as an [OverworldPanel]. Let it fill the screen.
##
## A window keeps its focus and what the player has typed when the script draws it again. All text is plain text.
## Its other children, such as panels of your own, share the order of front and back with these.

## A script has opened a window. Restyle or move the panel here.
signal window_opened(id: String, panel: OverworldPanel)

const _FindClient := preload("../view/find_client.gd")
const _Window := preload("widgets/window.gd")
const _FIRST_PLACE := Vector2(0.42, 0.09)
# Each further window is this much lower and to the right.
const _CASCADE := Vector2(0.04, 0.04)

## Defaults to the nearest client among the ancestors.
@export var client: OverworldClient

var _windows: Dictionary[String, _Window] = {}


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	add_child(OverworldClickGuard.new(), false, INTERNAL_MODE_FRONT)


func _ready() -> void:
	client = _FindClient.of(self, client)
	if client == null:
		return
	client.scripts.window_changed.connect(_show_window)
	client.scripts.window_closed.connect(_remove)
	for open: OverworldWire.WindowMsg in client.scripts.windows.values():
		_show_window(open)


## The panel of the open window with an id, or null.
func window(id: String) -> OverworldPanel:
	return _windows.get(id)


func _show_window(shown: OverworldWire.WindowMsg) -> void:
	var is_new := not _windows.has(shown.id)
	if is_new:
		var panel := _Window.new(client)
		panel.place = _FIRST_PLACE + _CASCADE * _windows.size()
		panel.closed.connect(client.scripts.close_window.bind(shown.id))
		_windows[shown.id] = panel
		add_child(panel)
	_windows[shown.id].show_window(shown)
	if is_new:
		window_opened.emit(shown.id, _windows[shown.id])


func _remove(id: String) -> void:
	if _windows.has(id):
		_windows[id].hide()
		_windows[id].queue_free()
		_windows.erase(id)
