extends "widget.gd"

var _tabs := TabBar.new()


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	_tabs.size_flags_horizontal = SIZE_EXPAND_FILL
	_tabs.scrolling_enabled = false
	_tabs.tab_changed.connect(func(index: int) -> void: form.choose(widget, widget.options[index].value))
	add_child(_tabs)


func refresh() -> void:
	_tabs.set_block_signals(true)
	_tabs.tab_count = widget.options.size()
	for i in widget.options.size():
		_tabs.set_tab_title(i, widget.options[i].text)
		if widget.options[i].value == form.value_of(widget):
			_tabs.current_tab = i
	_tabs.set_block_signals(false)
