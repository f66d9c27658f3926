extends Control
## A plan of the ground round the player, with the ways out, the bodies in sight and the guide's goal.

const Guide := preload("../quests/guide.gd")
## It shows at most this many tiles across and down.
const MAX_SIDE := 80

@export var guide: Guide

var _zone: OverworldZone
var _surveyed_from := Vector2i.ZERO
var _tiles: Rect2i
var _walls: ImageTexture
## From the ground to this Control.
var _to_plan: Transform2D

@onready var _client := OverworldClient.of(self)


func _process(_delta: float) -> void:
	if not is_visible_in_tree() or _client.zone == null:
		return
	if _client.zone != _zone or _zone.tile_at(_zone.player.ground_position).distance_to(_surveyed_from) > 12:
		_survey()
	queue_redraw()


func _draw() -> void:
	if _zone == null:
		return
	draw_set_transform_matrix(_to_plan.scaled_local(Vector2.ONE * _tile_units()))
	draw_texture(_walls, _tiles.position)
	draw_set_transform(Vector2.ZERO)
	for body: OverworldBody in _zone.bodies.values():
		draw_circle(_to_plan * body.ground_position, 2.5, Color.SALMON if _zone.is_foe(body) else Color.PALE_GREEN)
	for link: Dictionary in _zone.map["links"]:
		_mark(Guide.middle_of(link), Color.LIGHT_SKY_BLUE, str(link["target_title"]))
	for corpse in _client.items.corpses.places:
		if corpse.zone == _zone.name:
			_mark(OverworldWire.vector(corpse.at), Color.LIGHT_GRAY, "Your corpse")
	if guide.goal.is_finite():
		_mark(guide.goal, Color.GOLD, "")
	_mark(_zone.player.ground_position, Color.WHITE, "You")


# What lies beyond the plan is marked on its edge.
func _mark(ground: Vector2, colour: Color, text: String) -> void:
	var at := (_to_plan * ground).clamp(Vector2(8, 22), size - Vector2(8, 8))
	var font := get_theme_default_font()
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, 13).x
	var start := Vector2(clampf(at.x - width / 2, 2, size.x - width - 2), at.y - 8)
	draw_circle(at, 5, colour)
	draw_string_outline(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 13, 5, Color.BLACK)
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 13, colour)


func _survey() -> void:
	_zone = _client.zone
	_surveyed_from = _zone.tile_at(_zone.player.ground_position)
	var grid: Dictionary = _zone.map["collision"]
	var sides := PackedFloat32Array([grid["x"], grid["y"], grid["width"], grid["height"]])
	var all := Rect2(sides[0], sides[1], sides[2], sides[3])
	var shown := all.size.minf(MAX_SIDE)
	_tiles = Rect2((Vector2(_surveyed_from) - shown / 2).clamp(all.position, all.end - shown), shown)
	var image := Image.create_empty(_tiles.size.x, _tiles.size.y, false, Image.FORMAT_RGB8)
	for y in _tiles.size.y:
		for x in _tiles.size.x:
			image.set_pixel(x, y, Color("12131f") if _zone.is_blocked(_tiles.position + Vector2i(x, y)) else Color("4a5a48"))
	_walls = ImageTexture.create_from_image(image)
	var picture := _zone.projection * Rect2(_tiles.position * _tile_units(), _tiles.size * _tile_units())
	var zoom := minf(size.x / picture.size.x, size.y / picture.size.y)
	_to_plan = _zone.projection.translated(-picture.get_center()).scaled(Vector2.ONE * zoom).translated(size / 2)


func _tile_units() -> float:
	return _zone.map["tile_width"] * OverworldZone.UNITS_PER_PIXEL
