extends "widget.gd"

## A longer text wraps.
const _MAX_CHARACTERS := 36

var _button := Button.new()


func _init() -> void:
	_button.size_flags_horizontal = SIZE_EXPAND_FILL
	_button.size_flags_vertical = SIZE_SHRINK_CENTER
	_button.pressed.connect(func() -> void: form.press(widget))
	add_child(_button)


func refresh() -> void:
	var is_long := widget.text.length() > _MAX_CHARACTERS
	_button.text = widget.text
	_button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if is_long else TextServer.AUTOWRAP_OFF
	_button.custom_minimum_size.x = 200 if is_long else 0
	_button.disabled = widget.action.is_empty()
	_button.theme_type_variation = variation(widget.style) + "Button" if widget.style else ""
