extends "group.gd"
## Lines that show a page at a time.

var _pager := HBoxContainer.new()
var _back := Button.new()
var _where := Label.new()
var _on := Button.new()
var _page := 0
## What the lines that show are known by.
var _shown := PackedStringArray()


func _init() -> void:
	_label.theme_type_variation = &"OverworldMuted"
	_back.text = " ‹ "
	_on.text = " › "
	_back.pressed.connect(func() -> void: _turn_to(_page - 1))
	_on.pressed.connect(func() -> void: _turn_to(_page + 1))
	_pager.alignment = ALIGNMENT_CENTER
	for control: Control in [_back, _where, _on]:
		_pager.add_child(control)
	add_child(_pager)


# The page stays if any of its lines does. Otherwise this is a new list, which shows from its start.
func refresh() -> void:
	set_text(_label, widget.text if widget.children.is_empty() else "")
	var kept := mini(_page, _pages() - 1)
	_turn_to(kept if _lines_of(kept).any(func(line: OverworldWire.WidgetMsg) -> bool: return _identity_of(line) in _shown) else 0)


func _pages() -> int:
	return maxi(1, ceili(widget.children.size() / maxf(1, widget.high)))


func _lines_of(page: int) -> Array[OverworldWire.WidgetMsg]:
	return widget.children.slice(page * maxi(1, widget.high), (page + 1) * maxi(1, widget.high))


func _turn_to(page: int) -> void:
	_page = page
	_shown = PackedStringArray(_lines_of(page).map(_identity_of))
	show_children(_lines_of(page))
	_pager.visible = _pages() > 1
	_where.text = "%d / %d" % [page + 1, _pages()]
	_back.disabled = page == 0
	_on.disabled = page == _pages() - 1


# A line is known by its actions, or else by its texts.
static func _identity_of(line: OverworldWire.WidgetMsg) -> String:
	var actions := ""
	var texts := ""
	for inner in _Form.flatten([line]):
		actions += inner.action
		texts += inner.text + "\n"
	return actions if actions else texts
