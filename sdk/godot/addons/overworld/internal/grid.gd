extends RefCounted
# A map's static collision. Everything outside it is solid.

const _Geometry := preload("geometry.gd")
const _Json := preload("json.gd")
const _Reader := preload("wire_reader.gd")

const _CELLS := 8
const _NO_SOLIDS: Array[Rect2i] = []

# The map's columns and rows.
var tiles: Rect2i
# In units, as `bounds` is.
var tile_size: Vector2i
var bounds: Rect2i

var _blocked: PackedByteArray
var _whole: Array[Rect2i]
# By the index of a partly solid tile: an Array[Rect2i].
var _shapes: Dictionary[int, Array] = {}


func _init(collision: Dictionary) -> void:
	tiles = Rect2i(_Json.vector(collision), _Json.vector(collision, "width", "height"))
	tile_size = _Json.vector(collision, "tile_width", "tile_height") * _Geometry.UNITS_PER_PIXEL
	bounds = Rect2i(tiles.position * tile_size, tiles.size * tile_size)
	_whole = [Rect2i(Vector2i.ZERO, tile_size)]
	_blocked = _unpack_bits(_Json.base64(collision, "blocked"))
	_read_shapes(collision)


func tile_at(at: Vector2i) -> Vector2i:
	return _Geometry.floor_divide(at, tile_size)


func tile_rect(tile: Vector2i) -> Rect2i:
	return Rect2i(tile * tile_size, tile_size)


# The solid rectangles of a tile, measured from its corner. Do not change the array.
func shape_of(tile: Vector2i) -> Array[Rect2i]:
	if not tiles.has_point(tile):
		return _whole
	var index := (tile.y - tiles.position.y) * tiles.size.x + tile.x - tiles.position.x
	if _blocked[index >> 3] & (1 << (index & 7)) == 0:
		return _NO_SOLIDS
	return _shapes.get(index, _whole)


func is_blocked(tile: Vector2i) -> bool:
	return not shape_of(tile).is_empty()


func is_full(tile: Vector2i) -> bool:
	return shape_of(tile) == _whole


# Whether the collision of an area has come. It always has, unless the map comes in parts.
func knows(_area: Rect2i) -> bool:
	return true


# Rectangles that cover what is solid in an area. Of the outside, only the tiles next to the grid.
func solids_in(area: Rect2i) -> Array[Rect2i]:
	var first := tile_at(area.position.max(bounds.position - Vector2i.ONE))
	var last := tile_at((area.end - Vector2i.ONE).min(bounds.end))
	var solids: Array[Rect2i] = []
	for y in range(first.y, last.y + 1):
		for x in range(first.x, last.x + 1):
			var tile := Vector2i(x, y)
			for part in shape_of(tile):
				var solid := Rect2i(part.position + tile * tile_size, part.size)
				if solid.intersects(area):
					solids.append(solid)
	return solids


func _read_shapes(collision: Dictionary) -> void:
	var palette: Array[Array] = []
	for digits: String in _Json.list(collision, "palette"):
		palette.append(_cut_mask(digits))
	if palette.is_empty():
		return
	var choices := _Reader.new(_Json.base64(collision, "shapes"))
	var partial := _unpack_bits(_Json.base64(collision, "partial"))
	for index in partial.size():
		if partial[index] == 0:
			continue
		for bit in 8:
			if partial[index] & (1 << bit):
				_shapes[index * 8 + bit] = palette[choices.varint()]


# Cuts a mask into rectangles in the server's way, since a sidestep depends on the cut.
func _cut_mask(digits: String) -> Array[Rect2i]:
	var rows := digits.hex_decode()
	rows.reverse()
	@warning_ignore("integer_division")
	var cell := tile_size / _CELLS
	var rects: Array[Rect2i] = []
	for top in _CELLS:
		for left in _CELLS:
			var right := left
			while rows[top] & (1 << right):
				right += 1
			var run := (1 << right) - (1 << left)
			if run == 0:
				continue
			var bottom := top
			while bottom < _CELLS and rows[bottom] & run == run:
				rows[bottom] &= ~run
				bottom += 1
			rects.append(Rect2i(Vector2i(left, top) * cell, Vector2i(right - left, bottom - top) * cell))
	return rects


# A run of 0x00 or 0xff is that byte and a length.
func _unpack_bits(packed: PackedByteArray) -> PackedByteArray:
	var size := (tiles.get_area() + 7) >> 3
	var reader := _Reader.new(packed)
	var bits := PackedByteArray()
	while bits.size() < size and not reader.failed:
		var value := reader.byte()
		if value != 0 and value != 0xff:
			bits.append(value)
			continue
		var run := PackedByteArray()
		run.resize(clampi(reader.varint(), 0, size))
		run.fill(value)
		bits.append_array(run)
	if reader.failed:
		push_error("Overworld: the map's collision ends early.")
	bits.resize(size)
	return bits
