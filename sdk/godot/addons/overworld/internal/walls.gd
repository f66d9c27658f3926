extends RefCounted
# Everything that stops a body now: the map, and solids that come and go, such as closed doors.

const _Geometry := preload("geometry.gd")
const _Grid := preload("grid.gd")

# Bounds the work of `nearest_free`, in tiles from the point.
const _NEAREST_REACH := 64

var grid: _Grid
var solids: Array[Rect2i]


func _init(map_grid: _Grid, moving_solids: Array[Rect2i]) -> void:
	grid = map_grid
	solids = moving_solids


func solids_in(area: Rect2i) -> Array[Rect2i]:
	var found := grid.solids_in(area)
	for solid in solids:
		if solid.intersects(area):
			found.append(solid)
	return found


func is_free(at: Vector2i, radius: int) -> bool:
	return grid.bounds.has_point(at) and solids_in(_Geometry.square(at, radius)).is_empty()


# Whether the line between two points touches nothing solid.
func has_line_of_sight(a: Vector2i, b: Vector2i) -> bool:
	if not grid.bounds.has_point(a) or not grid.bounds.has_point(b):
		return false
	var box := Rect2i(a, Vector2i.ONE).merge(Rect2i(b, Vector2i.ONE))
	var height := grid.tile_size.y
	for top in range(grid.tile_at(box.position).y * height, box.end.y, height):
		var x1 := a.x if a.y == b.y else _x_at(a, b, top - 1)
		var x2 := b.x if a.y == b.y else _x_at(a, b, top + height)
		var strip := Rect2i(mini(x1, x2) - 1, top, absi(x1 - x2) + 3, height).intersection(box)
		for solid in solids_in(strip):
			if _line_touches(a, b, solid):
				return false
	return true


# The nearest position where a body fits, or NOWHERE.
func nearest_free(point: Vector2i, radius: int) -> Vector2i:
	var at := _Geometry.nearest_in(grid.bounds, point)
	var side := mini(grid.tile_size.x, grid.tile_size.y)
	var best := _Geometry.NOWHERE
	for ring in _NEAREST_REACH + 1:
		var least := maxi(ring - 1, 0) * side
		if best != _Geometry.NOWHERE and least * least > best.distance_squared_to(at):
			break
		for tile in _Geometry.tiles_in_ring(grid.tile_at(at), ring):
			best = nearest_in_tile(tile, at, radius, best)
	return best


# The free position in a tile that is nearest to a point, or `best` if that is nearer. Each
# coordinate of the result is either the nearest in the tile, or puts the body against a solid.
func nearest_in_tile(tile: Vector2i, to: Vector2i, radius: int, best: Vector2i) -> Vector2i:
	if grid.is_full(tile):
		return best
	var area := grid.tile_rect(tile)
	var closest := _Geometry.nearest_in(area, to)
	if not _is_nearer(closest, best, to):
		return best
	var margin := maxi(radius, 1)
	var near := solids_in(area.grow(margin))
	var xs: Array[int] = [closest.x]
	var ys: Array[int] = [closest.y]
	for solid in near:
		var edges := solid.grow(margin)
		for corner: Vector2i in [edges.position, edges.end]:
			if corner.x >= area.position.x and corner.x < area.end.x and not xs.has(corner.x):
				xs.append(corner.x)
			if corner.y >= area.position.y and corner.y < area.end.y and not ys.has(corner.y):
				ys.append(corner.y)
	for y in ys:
		for x in xs:
			var at := Vector2i(x, y)
			if _is_nearer(at, best, to) and not touches_any(_Geometry.square(at, radius), near):
				best = at
	return best


static func touches_any(area: Rect2i, rects: Array[Rect2i]) -> bool:
	for rect in rects:
		if rect.intersects(area):
			return true
	return false


# Ties go to the upper, then the left position.
static func _is_nearer(at: Vector2i, best: Vector2i, to: Vector2i) -> bool:
	if best == _Geometry.NOWHERE:
		return true
	var gain := best.distance_squared_to(to) - at.distance_squared_to(to)
	if gain != 0:
		return gain > 0
	return at.y < best.y if at.y != best.y else at.x < best.x


static func _x_at(a: Vector2i, b: Vector2i, y: int) -> int:
	return floori(a.x + clampf(float(y - a.y) / (b.y - a.y), 0.0, 1.0) * (b.x - a.x))


# Whether the endless line through the middles of the unit squares a and b meets a solid or its edge.
static func _line_touches(a: Vector2i, b: Vector2i, solid: Rect2i) -> bool:
	var way := b - a
	# Doubled, so that both middles are whole numbers.
	var offset := (solid.position - a) * 2 + solid.size - Vector2i.ONE
	return absi(way.x * offset.y - way.y * offset.x) <= absi(way.x) * solid.size.y + absi(way.y) * solid.size.x
