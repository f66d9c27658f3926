extends "widget.gd"

var _label := add_label()
var _menu := OptionButton.new()
var _texts := PackedStringArray()


func _init() -> void:
	vertical = true
	size_flags_horizontal = SIZE_EXPAND_FILL
	_menu.fit_to_longest_item = false
	_menu.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_menu.custom_minimum_size.x = 120
	_menu.item_selected.connect(func(index: int) -> void: form.choose(widget, widget.options[index].value))
	add_child(_menu)


func refresh() -> void:
	set_text(_label, widget.text)
	_menu.accessibility_name = widget.text
	var texts := PackedStringArray(widget.options.map(func(option: OverworldWire.WidgetOptionMsg) -> String: return option.text))
	if texts != _texts:
		_texts = texts
		_menu.clear()
		for text in texts:
			_menu.add_item(text)
	_menu.select(widget.options.find_custom(func(option: OverworldWire.WidgetOptionMsg) -> bool: return option.value == form.value_of(widget)))
