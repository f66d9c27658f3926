extends "widget.gd"

var _slot := OverworldItemSlot.new()
var _label: Label


func _init() -> void:
	_slot.pressed.connect(func() -> void: form.press(widget))
	add_child(_slot)
	_label = add_label()


func refresh() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL if widget.text else SIZE_FILL
	_slot.theme_type_variation = &"OverworldSelectedButton" if widget.style == "selected" else &"OverworldSlot"
	_slot.focus_mode = FOCUS_ALL if widget.action else FOCUS_NONE
	_slot.show_stack(form.client, widget.item)
	_label.theme_type_variation = variation(widget.style) if widget.style in ["heading", "muted", "good", "bad"] else &""
	set_text(_label, widget.text)
