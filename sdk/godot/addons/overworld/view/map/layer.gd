extends Node2D
## Draws one layer of a map. Only the pieces near the screen exist.

const _Json := preload("../json.gd")
const _Depth := preload("../depth.gd")
const _Cells := preload("cells.gd")
const _Piece := preload("piece.gd")
const _TileArt := preload("tile_art.gd")
const _BLENDS: Dictionary[String, Material] = {"add": preload("add.tres"), "multiply": preload("multiply.tres")}
const _SQUARE := Rect2(0, 0, 1, 1)
## Beyond this many copies across or down, a repeating image is cut short.
const _MAX_REPEATS := 256
## The first number of a piece's key. Cells are drawn before sprites.
const _STRIP := 0
const _SPRITE := 1

var _art: _TileArt
var _cells: _Cells
var _offset: Vector2
var _area := Rect2()
var _strips := Rect2i()
var _sprites: Array = []
## What each sprite covers.
var _boxes: Array[Rect2] = []
var _pieces: Dictionary[Vector3i, _Piece] = {}
## The keys of the children, which are sorted.
var _order: Array[Vector3i] = []
var _animated: Array[_Piece] = []


func _init(map: Dictionary, info: Dictionary, art: _TileArt) -> void:
	_art = art
	_offset = _Json.pair(info, "offset")
	_cells = _Cells.new(map, _offset)
	var depth := _Json.text(info, "depth")
	y_sort_enabled = depth == "among"
	z_index = _Depth.GROUND if depth == "below" else _Depth.ROOFS if depth == "above" else 0
	modulate = _Json.colour(info, "tint") * Color(1, 1, 1, _Json.number(info, "opacity"))
	material = _BLENDS.get(_Json.text(info, "blend"))
	read(info)


## Takes the layer's blocks and sprites, which come and go in a map in parts. Call show_area() next.
func read(info: Dictionary) -> void:
	if _cells.set_blocks(_Json.list(info, "blocks"), _corners_in(_area).grow(_cells.step.x * (_Cells.STRIP + 1))):
		_set_strips(Rect2i())
	_sprites = _Json.list(info, "sprites")
	_boxes.clear()
	for sprite: Dictionary in _sprites:
		_boxes.append(_Json.matrix(sprite, "matrix").translated(_offset) * _SQUARE)


func show_area(area: Rect2) -> void:
	_area = area
	_set_strips(_cells.strips_in(_corners_in(area)))
	var wanted: Dictionary[Vector3i, bool] = {}
	for i in _sprites.size():
		var sprite: Dictionary = _sprites[i]
		if _boxes[i].intersects(area) or sprite.has("repeat_x") or sprite.has("repeat_y"):
			var key := Vector3i(_SPRITE, _Json.integer(sprite, "order") if sprite.has("order") else i, 0)
			wanted[key] = true
			_show_sprite(key, sprite, _boxes[i])
	for key: Vector3i in _order.slice(_order.bsearch(Vector3i(_SPRITE, 0, 0))):
		if not wanted.has(key):
			_remove(key)


func animate(now: int) -> void:
	for piece in _animated:
		if now >= piece.due:
			piece.queue_redraw()


# Where the corners lie of the cells that can reach into an area.
func _corners_in(area: Rect2) -> Rect2:
	return Rect2(area.position - _art.reach.end, area.size + _art.reach.size)


func _set_strips(strips: Rect2i) -> void:
	if strips == _strips:
		return
	for key: Vector3i in _order.duplicate():
		if key.x == _STRIP and not strips.has_point(Vector2i(key.z, key.y)):
			_remove(key)
	for row in range(strips.position.y, strips.end.y):
		for column in range(strips.position.x, strips.end.x):
			if not _strips.has_point(Vector2i(column, row)):
				_add_strip(Vector2i(column, row))
	_strips = strips


func _add_strip(strip: Vector2i) -> void:
	var values := _cells.read(strip)
	if values.is_empty():
		return
	var piece := _Piece.new()
	piece.cells = values
	piece.across = _cells.step.x
	# The foot is the bottom of a square, and the middle of a diamond.
	piece.first = Vector2(0, -_cells.step.y)
	piece.position = _cells.corner_of(strip) - piece.first
	_add(Vector3i(_STRIP, strip.y, strip.x), piece)


func _show_sprite(key: Vector3i, sprite: Dictionary, box: Rect2) -> void:
	var repeats := Vector2i(int(sprite.has("repeat_x")), int(sprite.has("repeat_y")))
	var piece: _Piece = _pieces.get(key)
	if piece == null:
		piece = _Piece.new()
		piece.tile = _Json.integer(sprite, "tile")
		piece.modulate.a = _Json.number(sprite, "opacity")
		piece.position.y = _Json.number(sprite, "base") + _offset.y if sprite.has("base") else box.end.y
		_add(key, piece)
	elif repeats == Vector2i.ZERO:
		return
	var matrix := _Json.matrix(sprite, "matrix").translated(_offset - piece.position)
	var size := box.size.max(Vector2.ONE)
	var from := Vector2i(((_area.position - box.position) / size).floor()) * repeats
	var more := Vector2i((_area.size / size).ceil()).mini(_MAX_REPEATS) * repeats
	piece.copies.clear()
	for y in more.y + 1:
		for x in more.x + 1:
			piece.copies.append(matrix.translated(Vector2(from + Vector2i(x, y)) * size))
	piece.queue_redraw()


func _add(key: Vector3i, piece: _Piece) -> void:
	piece.art = _art
	piece.covers = z_index != _Depth.GROUND
	var index := _order.bsearch(key)
	_order.insert(index, key)
	_pieces[key] = piece
	add_child(piece)
	move_child(piece, index)
	if piece.is_animated():
		_animated.append(piece)


func _remove(key: Vector3i) -> void:
	var piece := _pieces[key]
	_order.remove_at(_order.bsearch(key))
	_pieces.erase(key)
	_animated.erase(piece)
	piece.free()
