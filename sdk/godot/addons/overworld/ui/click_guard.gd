class_name OverworldClickGuard
extends Node
## Makes a double click on any button below its parent count as one press.
##
## The second click is dropped wherever it lands, since the first may have put another button, or the ground, under
## the pointer. An [OverworldWindows] has one already.

var _pressed_a_button := false


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	if click.double_click and _pressed_a_button:
		get_viewport().set_input_as_handled()
		return
	var hovered := get_viewport().gui_get_hovered_control()
	_pressed_a_button = hovered is BaseButton and get_parent().is_ancestor_of(hovered)
