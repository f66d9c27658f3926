extends "widget.gd"

var _bar := ProgressBar.new()
var _label := Label.new()


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	_bar.show_percentage = false
	_bar.custom_minimum_size = Vector2(120, 24)
	_bar.size_flags_horizontal = SIZE_EXPAND_FILL
	_bar.size_flags_vertical = SIZE_SHRINK_CENTER
	_label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_label.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	_label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_label.set_anchors_preset(PRESET_FULL_RECT)
	_bar.add_child(_label)
	add_child(_bar)


func refresh() -> void:
	_bar.max_value = maxi(1, widget.high)
	_bar.value = widget.low
	_label.text = widget.text if widget.text else "%d / %d" % [widget.low, widget.high]
