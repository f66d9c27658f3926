extends RefCounted
# One run of A* over tiles, eight ways and without cutting corners. It runs in slices, so that a
# long search does not hold up a frame.

const _Geometry := preload("geometry.gd")
const _Lattice := preload("lattice.gd")
const _Walls := preload("walls.gd")

# The ratio of these costs is the square root of 2 to twelve digits. Whole numbers make equal
# paths tie exactly.
const _STRAIGHT := 470832
const _DIAGONAL := 665857
# A key of the frontier holds the order of its entry below this, and its negated cost above.
const _ORDERS := 1 << 22


class _Spot:
	var tile: Vector2i
	var at: Vector2i
	var plain: bool
	var cost := 1 << 62
	var closed := false
	# A tile rather than a _Spot, because freeing a long chain of references would recurse.
	var parent := _Geometry.NOWHERE


# "found", "unreachable" or "gave-up", and empty until the search ends.
var outcome := ""
var expanded := 0

var _walls: _Walls
var _lattice: _Lattice
var _radius: int
var _to: Vector2i
var _within: int
var _limit: int
var _goal: Vector2i
# The tiles from which the trip may end by walking straight.
var _near_goal: Rect2i
# Null where the body does not fit.
var _spots: Dictionary[Vector2i, _Spot] = {}
# Sorted, with the best last. Ties go to the newer entry, which runs straight over open ground.
var _frontier := PackedInt64Array()
var _entries: Array[_Spot] = []
var _closest: _Spot
var _closest_estimate := 1 << 62
var _chain: Array[Vector2i] = []
var _waypoints: Array[Vector2i] = []
var _last_waypoint: Vector2i


# The trip ends `within` units of `to`, with a line of sight. At most `limit` tiles are expanded.
func _init(walls: _Walls, from: Vector2i, to: Vector2i, radius: int, within: int, limit: int) -> void:
	_walls = walls
	_lattice = _Lattice.new(walls, radius)
	_radius = radius
	_to = to
	_within = within
	_limit = limit
	_last_waypoint = from
	var end := _finish_from(from)
	if end != _Geometry.NOWHERE:
		_chain = [end]
		outcome = "found"
		return
	var grid := walls.grid
	_goal = grid.tile_at(_Geometry.nearest_in(grid.bounds, to))
	@warning_ignore("integer_division")
	_near_goal = Rect2i(_goal, Vector2i.ONE).grow(within / mini(grid.tile_size.x, grid.tile_size.y) + 2)
	_open_around(from)


# Searches until there is an outcome, or until Time.get_ticks_usec() has passed a deadline.
func run(deadline_usec: int) -> void:
	while outcome.is_empty():
		if _frontier.is_empty():
			_end("unreachable", _closest)
			return
		var last := _frontier.size() - 1
		var spot := _entries[_frontier[last] & (_ORDERS - 1)]
		_frontier.remove_at(last)
		if not spot.closed:
			_visit(spot)
			if Time.get_ticks_usec() > deadline_usec:
				return


# Each call gives the route's next waypoint, and NOWHERE after the last. If the outcome is not
# "found", they lead as near as the search got.
func next_waypoint() -> Vector2i:
	while _waypoints.is_empty() and not _chain.is_empty():
		_waypoints = _lattice.take_waypoints(_last_waypoint, _chain)
	if _waypoints.is_empty():
		return _Geometry.NOWHERE
	_last_waypoint = _waypoints.pop_front()
	return _last_waypoint


# Starts from every nearby anchor that the body can walk to, since a thin wall may cut it off from
# its own tile's.
func _open_around(from: Vector2i) -> void:
	var home := _walls.grid.tile_at(from)
	var tiles := _Geometry.tiles_in_ring(home, 1)
	tiles.push_front(home)
	for tile in tiles:
		var spot := _spot_at(tile)
		if spot and _lattice.bend(from, spot.at) != _Geometry.NOWHERE:
			_open(spot, _octile(home - tile), _Geometry.NOWHERE)


func _visit(spot: _Spot) -> void:
	if _near_goal.has_point(spot.tile):
		var end := _finish_from(spot.at)
		if end != _Geometry.NOWHERE:
			_chain = [end]
			_end("found", spot)
			return
	var estimate := _octile(spot.tile - _goal)
	if estimate < _closest_estimate:
		_closest = spot
		_closest_estimate = estimate
	if expanded >= _limit:
		_end("gave-up", _closest)
	else:
		_expand(spot)


func _expand(spot: _Spot) -> void:
	spot.closed = true
	expanded += 1
	var around: Array[_Spot] = []
	for axes in _Geometry.AXES:
		around.append(_spot_at(spot.tile + axes))
	for direction in 8:
		var next := around[direction]
		var cost := spot.cost + (_DIAGONAL if direction & 1 else _STRAIGHT)
		if next == null or next.cost <= cost:
			continue
		var linked := spot.plain and next.plain
		if direction & 1:
			var left := around[direction - 1]
			var right := around[(direction + 1) & 7]
			if left == null or right == null:
				continue
			linked = (linked and left.plain and right.plain) or _lattice.is_walkable(spot.at, next.at)
		elif not linked:
			linked = _lattice.bend(spot.at, next.at) != _Geometry.NOWHERE
		if linked:
			_open(next, cost, spot.tile)


func _open(spot: _Spot, cost: int, parent: Vector2i) -> void:
	spot.cost = cost
	spot.parent = parent
	var key := _entries.size() - (cost + _octile(spot.tile - _goal)) * _ORDERS
	_entries.append(spot)
	_frontier.insert(_frontier.bsearch(key), key)


func _spot_at(tile: Vector2i) -> _Spot:
	if _spots.has(tile):
		return _spots[tile]
	var area := _walls.grid.tile_rect(tile)
	var plain := _lattice.is_plain(tile, area)
	var at := area.get_center()
	if not plain:
		at = _walls.nearest_in_tile(tile, at, _radius, _Geometry.NOWHERE)
	var spot: _Spot = null
	if at != _Geometry.NOWHERE:
		spot = _Spot.new()
		spot.tile = tile
		spot.at = at
		spot.plain = plain
	_spots[tile] = spot
	return spot


func _end(how: String, last: _Spot) -> void:
	outcome = how
	while last:
		_chain.append(last.at)
		last = _spots.get(last.parent)
	_chain.reverse()


# Where walking directly from a point completes the trip, or NOWHERE.
func _finish_from(at: Vector2i) -> Vector2i:
	if _ends_at(at):
		return at
	var end := _lattice.towards(at, _to)
	return end if _ends_at(end) else _Geometry.NOWHERE


func _ends_at(at: Vector2i) -> bool:
	return at == _to or (at.distance_squared_to(_to) <= _within * _within and _walls.has_line_of_sight(at, _to))


# The cost of the shortest walk over open ground.
static func _octile(way: Vector2i) -> int:
	var gap := way.abs()
	return maxi(gap.x, gap.y) * _STRAIGHT + mini(gap.x, gap.y) * (_DIAGONAL - _STRAIGHT)
