extends RefCounted
## The cells of a tile layer, read as rows of the picture. A row is cut into strips of STRIP cells. Drawing the
## strips by row, and then from left to right, gives Tiled's order on orthogonal and isometric maps alike.

const _Json := preload("../json.gd")
const STRIP := 16
const _BLOCK := 32
## Enough for several screens.
const _MAX_UNPACKED := 64

## From one cell of a row to the next, and from one row to the next, in pixels.
var step: Vector2

var _isometric: bool
## The corner of cell 0,0.
var _origin: Vector2
var _projection := Transform2D.IDENTITY
var _tile_size: Vector2
var _packed: Dictionary[Vector2i, String] = {}
var _unpacked: Dictionary[Vector2i, PackedInt32Array] = {}


func _init(map: Dictionary, offset: Vector2) -> void:
	_isometric = map.has("projection")
	_tile_size = Vector2(_Json.number(map, "tile_width"), _Json.number(map, "tile_height"))
	step = _tile_size
	if _isometric:
		_projection = _Json.matrix(map, "projection")
		step *= Vector2(2 * _projection.x.x, _projection.y.y)
	_projection.origin += offset
	_origin = _projection.origin


## Replaces the blocks, and returns whether any came or went within an area.
func set_blocks(blocks: Array, area: Rect2) -> bool:
	var old := _packed
	_packed = {}
	for block: Dictionary in blocks:
		_packed[Vector2i(_Json.integer(block, "x"), _Json.integer(block, "y"))] = block["cells"]
	var side := _tile_size * _BLOCK
	for at: Vector2i in old.merged(_packed):
		if old.has(at) != _packed.has(at) and area.intersects(_projection * Rect2(Vector2(at) * side, side)):
			return true
	return false


## The strips that have a cell whose corner is in an area: x counts strips, and y rows.
func strips_in(area: Rect2) -> Rect2i:
	if _packed.is_empty():
		return Rect2i()
	var size := step * Vector2(STRIP, 1)
	var first := Vector2i(((area.position - _origin - Vector2(step.x, 0)) / size).floor())
	return Rect2i(first, Vector2i(((area.end - _origin) / size).floor()) - first + Vector2i.ONE)


## The corner of a strip's first cell.
func corner_of(strip: Vector2i) -> Vector2:
	var indent := 0.5 * (strip.y & 1) if _isometric else 0.0
	return _origin + step * Vector2(strip.x * STRIP + indent, strip.y)


## Each value is 0 for an empty cell, or one more than a tile's index. The result is empty if all are.
func read(strip: Vector2i) -> PackedInt32Array:
	var values := PackedInt32Array()
	if _isometric:
		var first := Vector2i((strip.y + 1) >> 1, strip.y >> 1) + strip.x * STRIP * Vector2i(1, -1)
		for i in STRIP:
			var cell := first + Vector2i(i, -i)
			var block := _block_of(cell)
			values.append(0 if block.is_empty() else block[_index_of(cell)])
	else:
		var first := Vector2i(strip.x * STRIP, strip.y)
		values = _block_of(first).slice(_index_of(first), _index_of(first) + STRIP)
	return values if values.count(0) < values.size() else PackedInt32Array()


static func _index_of(cell: Vector2i) -> int:
	return (cell.y & (_BLOCK - 1)) * _BLOCK + (cell.x & (_BLOCK - 1))


func _block_of(cell: Vector2i) -> PackedInt32Array:
	var at := Vector2i(cell.x >> 5, cell.y >> 5)
	if not _packed.has(at):
		return PackedInt32Array()
	if not _unpacked.has(at):
		if _unpacked.size() >= _MAX_UNPACKED:
			_unpacked.clear()
		_unpacked[at] = OverworldZone.unpack_cells(_packed[at])
	return _unpacked[at]
