extends "widget.gd"

var _label := add_label()


func refresh() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	_label.theme_type_variation = variation(widget.style) if widget.style in ["heading", "muted", "good", "bad"] else &""
	set_text(_label, widget.text)
