extends OverworldPanel
## One of a script's windows.

const _Form := preload("form.gd")
const _Group := preload("group.gd")
const _WIDTH := 440.0
## The height of the screen that the title and the margins take. A taller window scrolls.
const _RESERVED_HEIGHT := 190.0

var _form := _Form.new()
var _scroll := ScrollContainer.new()
var _widgets := _Group.new()
var _problem := Label.new()


func _init(client: OverworldClient) -> void:
	super()
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_form.client = client
	_form.changed.connect(_refresh)
	_widgets.form = _form
	_widgets.widget = OverworldWire.WidgetMsg.new()
	_widgets.widget.kind = OverworldWire.WidgetKind.COLUMN
	_widgets.minimum_size_changed.connect(_fit)
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.follow_focus = true
	_scroll.add_child(_widgets)
	_problem.theme_type_variation = &"OverworldBad"
	_problem.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	var column := VBoxContainer.new()
	column.add_child(_scroll)
	column.add_child(_problem)
	add_child(column)
	add_child(_form)


func show_window(window: OverworldWire.WindowMsg) -> void:
	title = window.title
	_form.window = window
	_refresh()


func _refresh() -> void:
	_widgets.widget.children = _form.window.widgets
	_widgets.refresh()
	_problem.text = _form.problem
	_problem.visible = _form.problem != ""


func _fit() -> void:
	var most := maxf(100.0, get_parent_area_size().y - _RESERVED_HEIGHT)
	_scroll.custom_minimum_size = Vector2(_WIDTH, minf(_widgets.get_combined_minimum_size().y, most))
