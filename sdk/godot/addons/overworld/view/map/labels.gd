extends Node2D
## Draws the names that objects of class "label" put on a map, and Tiled's text objects.

const _Json := preload("../json.gd")
const _Lettering := preload("../lettering.gd")
## A text is drawn while its anchor is within this many pixels of the area.
const _REACH := 512.0
## Texts are drawn this much larger and scaled down, so that they stay sharp when the camera zooms.
const _OVERSAMPLING := 3

var zone: OverworldZone
var area := Rect2():
	set(value):
		area = value.grow(_REACH)
		queue_redraw()


func _init() -> void:
	texture_filter = TEXTURE_FILTER_LINEAR


func _draw() -> void:
	var size := maxi(8, roundi(_Json.number(zone.map, "tile_height") * 0.375)) * _OVERSAMPLING
	for object: Dictionary in _Json.list(zone.map, "objects"):
		if object["class"] == "label" and _move_to(zone.to_picture(_Json.bounds(object).get_center()), 0.0):
			_Lettering.draw(self, _Json.text(object, "name"), 0.36 * size, size, Color("fff3d0"))
	for text: Dictionary in _Json.list(zone.map, "texts"):
		if _move_to(_Json.pair(text, "at"), deg_to_rad(_Json.number(text, "rotation"))):
			_draw_text(text)


func _move_to(at: Vector2, angle: float) -> bool:
	if area.has_point(at):
		draw_set_transform(at, angle, Vector2.ONE / _OVERSAMPLING)
	return area.has_point(at)


func _draw_text(info: Dictionary) -> void:
	var font: Font = _Lettering.FONT if info.get("bold", false) else ThemeDB.fallback_font
	var text := _Json.text(info, "text")
	var size := maxi(1, roundi(_Json.number(info, "size") * _OVERSAMPLING))
	var anchor := _Json.pair(info, "anchor")
	var width := _Json.number(info, "wrap") * _OVERSAMPLING if info.has("wrap") else -1.0
	var box := font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, width, size)
	var at := Vector2(0, font.get_ascent(size)) - box * anchor
	var alignment := roundi(anchor.x * 2) as HorizontalAlignment
	draw_multiline_string(font, at, text, alignment, box.x + 1, size, -1, _Json.colour(info, "color"))
