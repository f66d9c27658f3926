extends "widget.gd"
## A row, a column or a grid. It keeps the Controls of its children across a redraw, so that a field keeps its focus
## and its caret.

const _Widget := preload("widget.gd")
## By path, since a group may hold groups.
const _SCRIPTS: Dictionary[int, String] = {
	_Kind.TEXT: "text", _Kind.IMAGE: "image", _Kind.BUTTON: "button", _Kind.INPUT: "field", _Kind.NUMBER: "field",
	_Kind.SELECT: "select", _Kind.TABS: "tabs", _Kind.PROGRESS: "progress", _Kind.ITEM: "item", _Kind.ROW: "group",
	_Kind.COLUMN: "group", _Kind.LIST: "list", _Kind.GRID: "group",
}

var _label := add_label()
var _holder: Container
var _controls: Dictionary[String, _Widget] = {}


func refresh() -> void:
	set_text(_label, widget.text if widget.kind == _Kind.GRID else "")
	show_children(widget.children)


func show_children(children: Array[OverworldWire.WidgetMsg]) -> void:
	if _holder == null:
		_add_holder()
	var old := _controls
	_controls = {}
	var seen: Dictionary[String, int] = {}
	for child in children:
		if not _SCRIPTS.has(child.kind):
			continue
		var key := _key_of(child)
		seen[key] = seen.get(key, 0) + 1
		key += " %d" % seen[key]
		var control: _Widget = old[key] if old.has(key) else _add_control(child.kind)
		old.erase(key)
		_holder.move_child(control, _controls.size())
		_controls[key] = control
		control.widget = child
		control.refresh()
	for gone: _Widget in old.values():
		_holder.remove_child(gone)
		gone.queue_free()


func _add_holder() -> void:
	vertical = true
	size_flags_horizontal = SIZE_EXPAND_FILL
	match widget.kind:
		_Kind.ROW:
			_holder = HBoxContainer.new()
		_Kind.GRID:
			_holder = HFlowContainer.new()
		_:
			_holder = VBoxContainer.new()
	add_child(_holder)
	move_child(_holder, 1)


func _add_control(kind: int) -> _Widget:
	var script: GDScript = load((_Widget as GDScript).resource_path.get_base_dir().path_join(_SCRIPTS[kind] + ".gd"))
	var control: _Widget = script.new()
	control.form = form
	if widget.kind == _Kind.ROW:
		control.size_flags_vertical = SIZE_SHRINK_END if kind == _Kind.BUTTON and _has_field() else SIZE_SHRINK_CENTER
	_holder.add_child(control)
	return control


func _has_field() -> bool:
	return widget.children.any(func(child: OverworldWire.WidgetMsg) -> bool: return child.name != "")


# A field and the groups round it go by its name. A button goes by its action, so that a click or the focus never
# passes to one that does something else.
static func _key_of(of: OverworldWire.WidgetMsg) -> String:
	for inner in _Form.flatten([of]):
		if inner.name:
			return "%d %s" % [of.kind, inner.name]
	return "%d %s" % [of.kind, of.action]
