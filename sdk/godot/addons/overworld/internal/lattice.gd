extends RefCounted
# The graph that paths follow: an anchor in each tile where the body fits, linked to the
# neighbours that a step can walk to.

const _Geometry := preload("geometry.gd")
const _Mover := preload("mover.gd")
const _Walls := preload("walls.gd")

# The most points that one waypoint can skip, which bounds the cost of straightening a path.
const _MAX_SKIPPED := 32

var _walls: _Walls
var _radius: int
var _fits_in_tile: bool


func _init(walls: _Walls, radius: int) -> void:
	_walls = walls
	_radius = radius
	_fits_in_tile = 2 * radius <= mini(walls.grid.tile_size.x, walls.grid.tile_size.y)


# Whether a tile is empty and holds the whole body. Its anchor is then its centre.
func is_plain(tile: Vector2i, area: Rect2i) -> bool:
	return _fits_in_tile and _walls.grid.shape_of(tile).is_empty() and not _Walls.touches_any(area, _walls.solids)


func is_walkable(from: Vector2i, to: Vector2i) -> bool:
	return towards(from, to) == to


# A waypoint by which the body gets from a to b: b itself, the corner of an L, or NOWHERE.
func bend(a: Vector2i, b: Vector2i) -> Vector2i:
	if is_walkable(a, b):
		return b
	for corner: Vector2i in [Vector2i(b.x, a.y), Vector2i(a.x, b.y)]:
		if is_walkable(a, corner) and is_walkable(corner, b):
			return corner
	return _Geometry.NOWHERE


# How far a walk to a waypoint gets before something blocks it.
func towards(from: Vector2i, to: Vector2i) -> Vector2i:
	# A long diagonal is split, because each collision test looks at the move's whole bounding box.
	var piece := 4 * _walls.grid.tile_size.x
	var mover := _Mover.new(_walls, from, _radius)
	while mover.at != to:
		var gap := (to - mover.at).abs()
		var distance := mini(mini(gap.x, gap.y) if gap.x and gap.y else gap.x + gap.y, piece)
		if mover.advance((to - mover.at).sign(), distance) < distance:
			break
	return mover.at


# Takes points from the front of a linked chain, and returns the one or two waypoints that lead
# as far along it as a straight walk can.
func take_waypoints(from: Vector2i, chain: Array[Vector2i]) -> Array[Vector2i]:
	var waypoints: Array[Vector2i] = []
	var goal: Vector2i = chain.pop_front()
	var corner := bend(from, goal)
	if corner != _Geometry.NOWHERE and corner != goal and corner != from:
		waypoints.append(corner)
		from = corner
	for skipped in _MAX_SKIPPED - 1:
		if chain.is_empty() or not is_walkable(from, chain[0]):
			break
		goal = chain.pop_front()
	if goal != from:
		waypoints.append(goal)
	return waypoints
