class_name OverworldPanel
extends Container
## A window inside the game, with a title and a close button. The player can drag it, and it stays on the screen.
##
## Give it one child, and a parent that fills the screen and is not a container. It is as small as that child allows,
## and has the look of a [PanelContainer]. Escape closes the one in front.

## The player has closed it. It has hidden itself.
signal closed

const _GAP := 8.0

## Plain text.
@export var title := "":
	set(value):
		title = value
		_title.text = value
## Where the middle of its top edge is, as fractions of the parent's size. Dragging changes it.
@export var place := Vector2(0.5, 0.15):
	set(value):
		place = value
		queue_sort()
## Whether it has a close button, and Escape closes it.
@export var closable := true:
	set(value):
		closable = value
		_close.visible = value

var _header := HBoxContainer.new()
var _title := Label.new()
var _close := Button.new()


func _init() -> void:
	mouse_filter = MOUSE_FILTER_STOP
	_title.theme_type_variation = &"OverworldHeading"
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_close.text = "×"
	_close.add_theme_font_size_override(&"font_size", 22)
	_close.custom_minimum_size.x = 30
	_close.flat = true
	for state: StringName in [&"normal", &"hover", &"pressed"]:
		_close.add_theme_stylebox_override(state, StyleBoxEmpty.new())
	_close.tooltip_text = "Close"
	_close.focus_mode = FOCUS_NONE
	_close.pressed.connect(close)
	_header.add_child(_title)
	_header.add_child(_close)
	add_child(_header, false, INTERNAL_MODE_FRONT)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if get_parent_control() != null:
				get_parent_control().resized.connect(queue_sort)
		NOTIFICATION_EXIT_TREE:
			if get_parent_control() != null:
				get_parent_control().resized.disconnect(queue_sort)
		NOTIFICATION_SORT_CHILDREN:
			_arrange()
		NOTIFICATION_DRAW:
			draw_style_box(_style(), Rect2(Vector2.ZERO, size))


func _get_minimum_size() -> Vector2:
	var least := Vector2.ZERO
	for child in _contents():
		least = least.max(child.get_combined_minimum_size())
	var header := _header.get_combined_minimum_size()
	return Vector2(maxf(least.x, header.x), header.y + _GAP + least.y) + _style().get_minimum_size()


func _gui_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		place = (position + Vector2(size.x / 2, 0) + motion.relative) / get_parent_area_size()
	elif event is InputEventMouseButton and event.is_pressed():
		move_to_front()


func _shortcut_input(event: InputEvent) -> void:
	if closable and is_visible_in_tree() and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		close()


## Shows it in front of its siblings.
func open() -> void:
	show()
	move_to_front()


## Hides it, and emits [signal closed].
func close() -> void:
	if visible:
		hide()
		closed.emit()


## Closes it if it shows, and otherwise opens it.
func toggle() -> void:
	if visible:
		close()
	else:
		open()


func _style() -> StyleBox:
	return get_theme_stylebox(&"panel", &"PanelContainer")


func _contents() -> Array[Control]:
	var found: Array[Control] = []
	for child in get_children():
		if child is Control and (child as Control).visible:
			found.append(child)
	return found


func _arrange() -> void:
	if get_parent() is not Container:
		var room := get_parent_area_size()
		reset_size()
		position = (place * room - Vector2(size.x / 2, 0)).min(room - size - Vector2(_GAP, _GAP)).max(Vector2(_GAP, _GAP)).round()
	var inner := Rect2(_style().get_offset(), size - _style().get_minimum_size())
	var header := _header.get_combined_minimum_size().y
	fit_child_in_rect(_header, Rect2(inner.position, Vector2(inner.size.x, header)))
	for child in _contents():
		fit_child_in_rect(child, inner.grow_side(SIDE_TOP, -header - _GAP))
