extends "widget.gd"
## A text of one line or several, or a number.

var _label := add_label()
var _line := LineEdit.new()
var _lines := TextEdit.new()


func _init() -> void:
	vertical = true
	size_flags_horizontal = SIZE_EXPAND_FILL
	_line.keep_editing_on_text_submit = true
	_line.text_changed.connect(func(text: String) -> void: form.write(widget, text))
	_line.text_submitted.connect(func(_text: String) -> void: form.press(widget))
	_lines.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	_lines.tab_input_mode = false
	_lines.text_changed.connect(_write_lines)
	add_child(_line)
	add_child(_lines)


func refresh() -> void:
	var is_number := widget.kind == _Kind.NUMBER
	var value := form.value_of(widget)
	set_text(_label, widget.text)
	_lines.visible = not is_number and widget.low > 1
	_line.visible = not _lines.visible
	_line.accessibility_name = widget.text
	_lines.accessibility_name = widget.text
	_lines.custom_minimum_size.y = widget.low * _lines.get_line_height() + 16 if _lines.visible else 0
	_line.virtual_keyboard_type = LineEdit.KEYBOARD_TYPE_NUMBER if is_number and widget.low >= 0 else LineEdit.KEYBOARD_TYPE_DEFAULT
	_line.placeholder_text = "%d – %d" % [widget.low, widget.high] if is_number else ""
	# Setting any of these moves the caret, even to the same value.
	var most := 11 if is_number else widget.high
	if _line.max_length != most:
		_line.max_length = most
	if _line.visible and _line.text != value:
		_line.text = value
		_line.caret_column = value.length()
	if _lines.visible and _lines.text != value:
		_lines.text = value


func _write_lines() -> void:
	if _lines.text.length() > widget.high:
		_lines.text = _lines.text.left(widget.high)
		_lines.set_caret_line(_lines.get_line_count() - 1)
		_lines.set_caret_column(widget.high)
	# Godot also tells of a text that refresh() has set.
	if _lines.text != form.value_of(widget):
		form.write(widget, _lines.text)
