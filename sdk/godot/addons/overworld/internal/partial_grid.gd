extends "grid.gd"
# The collision of a map that comes in parts. A tile is solid until its part has been added.

const _Grid := preload("grid.gd")

# A part's size in tiles.
var side: Vector2i
# The absent parts that have been looked at. A search empties it first, to learn what it lacked.
var missed: Dictionary[Vector2i, bool] = {}

var _parts: Dictionary[Vector2i, _Grid] = {}


func _init(outline: Dictionary, part_side: int) -> void:
	super(outline)
	side = Vector2i(part_side, part_side)


func add(collision: Dictionary) -> void:
	var grid := _Grid.new(collision)
	_parts[part_of(grid.tiles.position)] = grid


func has(part: Vector2i) -> bool:
	return _parts.has(part)


func part_of(tile: Vector2i) -> Vector2i:
	return _Geometry.floor_divide(tile, side)


func parts_in(area: Rect2i) -> Array[Vector2i]:
	var parts: Array[Vector2i] = []
	var inside := area.intersection(bounds)
	if inside.has_area():
		var first := part_of(tile_at(inside.position))
		var last := part_of(tile_at(inside.end - Vector2i.ONE))
		for y in range(first.y, last.y + 1):
			for x in range(first.x, last.x + 1):
				parts.append(Vector2i(x, y))
	return parts


func knows(area: Rect2i) -> bool:
	var known := true
	for part in parts_in(area):
		if not _parts.has(part):
			missed[part] = true
			known = false
	return known


func shape_of(tile: Vector2i) -> Array[Rect2i]:
	var part := part_of(tile)
	if _parts.has(part):
		return _parts[part].shape_of(tile)
	if tiles.has_point(tile):
		missed[part] = true
	return _whole
