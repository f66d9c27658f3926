class_name OverworldItemSlot
extends Button
## A button that shows a stack of items: its icon, its count, and a tooltip with its stats.

const _Json := preload("../view/json.gd")
const _Lettering := preload("../view/lettering.gd")
const _ItemText := preload("item_text.gd")
const _SIDE := 44.0
const _COUNT_SIZE := 12
const _TOOLTIP_COLUMNS := 44

## What it shows, or null.
var stack: OverworldWire.StackMsg

var _icon_path := ""
var _texture: Texture2D


func _init() -> void:
	theme_type_variation = &"OverworldSlot"
	custom_minimum_size = Vector2(_SIDE, _SIDE)
	size_flags_vertical = SIZE_SHRINK_CENTER
	texture_filter = TEXTURE_FILTER_NEAREST
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


func _draw() -> void:
	if stack == null:
		return
	var inner := Rect2(Vector2.ZERO, size).grow(-6)
	if _texture != null:
		draw_texture_rect(_texture, inner, false)
	elif _icon_path.is_empty():
		draw_string(_Lettering.FONT, Vector2(0, size.y / 2 + 6), accessibility_name.left(2), HORIZONTAL_ALIGNMENT_CENTER, size.x)
	if stack.instance != null:
		draw_rect(inner.grow(4), Color.from_string(stack.instance.colour, Color.WHITE), false, 2.0)
	if stack.count > 1:
		var count := str(stack.count) if stack.count < 10_000 else "%dk" % floori(stack.count / 1000.0)
		draw_set_transform(Vector2(roundf(size.x - 4 - _Lettering.width_of(count, _COUNT_SIZE) / 2), 0))
		_Lettering.draw(self, count, size.y - 4, _COUNT_SIZE, Color.WHITE)


## The name of an item, or of a unique one, in the player's language.
static func name_of(client: OverworldClient, item: String, instance: OverworldWire.InstanceMsg = null) -> String:
	return _ItemText.name_of(client, item, instance)


## Shows a stack, or with null an empty slot.
func show_stack(client: OverworldClient, shown: OverworldWire.StackMsg) -> void:
	stack = shown
	accessibility_name = "" if shown == null else _ItemText.counted(name_of(client, shown.item, shown.instance), shown.count)
	tooltip_text = "" if shown == null else accessibility_name + "\n" + _wrapped("\n".join(_ItemText.details(client, shown)))
	queue_redraw()
	var path := "" if shown == null else _Json.text(_ItemText.info_of(client, shown.item), "icon")
	if path != _icon_path:
		_texture = null
	_icon_path = path
	OverworldArt.of(client).fetch(path, _set_icon.bind(path))


## Shows some of an item, by its id.
func show_item(client: OverworldClient, item: String, count := 1) -> void:
	var shown := OverworldWire.StackMsg.new()
	shown.item = item
	shown.count = count
	show_stack(client, shown)


func _set_icon(loaded: Texture2D, path: String) -> void:
	if path == _icon_path:
		_texture = loaded
		queue_redraw()


# Godot's tooltips do not wrap.
static func _wrapped(lines: String) -> String:
	return RegEx.create_from_string("(?m)(?=.{%d})(.{1,%d}) " % [_TOOLTIP_COLUMNS + 1, _TOOLTIP_COLUMNS]).sub(lines, "$1\n", true)
