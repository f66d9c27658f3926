extends RefCounted
## The tiles of one map, and how to draw each.

const _Json := preload("../json.gd")
const _SQUARE := Rect2(0, 0, 1, 1)
## A tile without an image is a flat colour. Over the characters it has this opacity, so that they show.
const _FLAT_COVER := 0.6

var tiles: Array[_Tile] = []
## What any tile covers, from the corner of its cell.
var reach := Rect2()
## Most of the tiles have no image.
var lacks_art := false

## On an isometric map, the outline of a cell.
var _diamond := PackedVector2Array()


class _Tile:
	var texture: Texture2D
	var region: Rect2
	var matrix: Transform2D
	## Set if the matrix neither flips nor turns.
	var upright: Rect2
	var colour: Color
	## An animation: the tiles to show in turn, and when each ends, in ms.
	var frames := PackedInt32Array()
	var ends := PackedInt32Array()


## [param textures] has one for each of the map's images, or null where it is missing.
func _init(map: Dictionary, textures: Array[Texture2D]) -> void:
	var flat := 0
	for info: Dictionary in _Json.list(map, "tiles"):
		var tile := _read(info, textures)
		tiles.append(tile)
		reach = reach.merge(tile.matrix * _SQUARE)
		flat += int(tile.texture == null)
	lacks_art = 2 * flat > tiles.size()
	if map.has("projection"):
		var half := _Json.matrix(map, "projection").x * _Json.number(map, "tile_width")
		_diamond = [Vector2.ZERO, half, Vector2(0, 2 * half.y), Vector2(-half.x, half.y)]


## A texture of an image in which one colour is transparent.
static func without_colour(image: Image, colour: Color) -> Texture2D:
	var pixels := image.get_data().to_int32_array()
	var unwanted := PackedInt64Array([colour.to_abgr32()]).to_byte_array().decode_s32(0)
	var at := pixels.find(unwanted)
	while at >= 0:
		pixels[at] = 0
		at = pixels.find(unwanted, at)
	var size := image.get_size()
	return ImageTexture.create_from_image(Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, pixels.to_byte_array()))


## The tile that shows in place of another at a time. All cells with the same tile are in step.
func frame_at(index: int, now: int) -> int:
	var tile := tiles[index]
	return index if tile.ends.is_empty() else tile.frames[tile.ends.bsearch(now % tile.ends[-1], false)]


## When an animated tile next changes.
func next_change(index: int, now: int) -> int:
	var ends := tiles[index].ends
	var elapsed := now % ends[-1]
	return now + ends[ends.bsearch(elapsed, false)] - elapsed


func draw_cell(on: CanvasItem, tile: _Tile, corner: Vector2, covers: bool) -> void:
	if tile.texture != null and tile.upright.has_area():
		on.draw_texture_rect_region(tile.texture, Rect2(corner + tile.upright.position, tile.upright.size), tile.region)
	elif tile.texture == null and not _diamond.is_empty():
		on.draw_colored_polygon(Transform2D(0, corner) * _diamond, _flat_colour(tile, covers))
	else:
		draw_placed(on, tile, tile.matrix.translated(corner), covers)


## [param matrix] places the tile as a unit square.
func draw_placed(on: CanvasItem, tile: _Tile, matrix: Transform2D, covers: bool) -> void:
	on.draw_set_transform_matrix(matrix)
	if tile.texture != null:
		on.draw_texture_rect_region(tile.texture, _SQUARE, tile.region)
	else:
		on.draw_rect(_SQUARE, _flat_colour(tile, covers))
	on.draw_set_transform_matrix(Transform2D.IDENTITY)


static func _flat_colour(tile: _Tile, covers: bool) -> Color:
	return Color(tile.colour, tile.colour.a * (_FLAT_COVER if covers else 1.0))


static func _read(info: Dictionary, textures: Array[Texture2D]) -> _Tile:
	var tile := _Tile.new()
	var image := _Json.integer(info, "image")
	tile.texture = textures[image] if image >= 0 else null
	tile.region = _Json.rect(info, "region")
	tile.matrix = _Json.matrix(info, "matrix")
	tile.colour = _Json.colour(info, "color")
	if tile.matrix.x.y == 0.0 and tile.matrix.y.x == 0.0 and tile.matrix.x.x > 0.0 and tile.matrix.y.y > 0.0:
		tile.upright = tile.matrix * _SQUARE
	var length := 0
	for frame: Array in _Json.list(info, "frames"):
		var pair := PackedInt32Array(frame)
		length += maxi(1, pair[1])
		tile.frames.append(pair[0])
		tile.ends.append(length)
	return tile
