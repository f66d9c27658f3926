extends RefCounted
# Moves a body exactly as the server does. Axes are each -1, 0 or 1, and a distance is along each axis.

const _Geometry := preload("geometry.gd")
const _Intent := preload("intent.gd")
const _Walls := preload("walls.gd")

const _NEVER := 0x7fffffff

var at: Vector2i

var _walls: _Walls
var _radius: int


func _init(walls: _Walls, from: Vector2i, radius: int) -> void:
	_walls = walls
	at = from
	_radius = maxi(radius, 1)


# Moves for one tick, and returns the new position.
func step(intent: Vector3i, speed: int) -> Vector2i:
	if speed > 0 and intent.z == _Intent.TO_WAYPOINT:
		_approach(_Intent.waypoint(intent), speed)
	elif speed > 0 and intent != _Intent.STAND:
		_walk(intent.z, speed)
	return at


# Moves as far as it can, and returns how far that was.
func advance(axes: Vector2i, distance: int) -> int:
	var moved := _reach(axes, distance)
	at += axes * moved
	return moved


func _walk(direction: int, speed: int) -> void:
	var axes := _Geometry.AXES[direction]
	if direction & 1:
		_slide(axes, _Geometry.diagonal_part(speed))
	else:
		_round_corner(axes, speed - advance(axes, speed))


func _approach(goal: Vector2i, speed: int) -> void:
	var left := _get_in_line(goal, speed)
	var gap := (goal - at).abs()
	var axes := (goal - at).sign() * (Vector2i.RIGHT if gap.x >= gap.y else Vector2i.DOWN)
	var distance := mini(maxi(gap.x, gap.y), left)
	var rest := distance - advance(axes, distance)
	var stopped := at
	_round_corner(axes, rest)
	# A sidestep that loses ground would be undone in the next tick, for ever.
	if at.distance_squared_to(goal) >= stopped.distance_squared_to(goal):
		at = stopped


# Walks the diagonal part of the way, and returns the speed that is left over.
func _get_in_line(goal: Vector2i, speed: int) -> int:
	var gap := (goal - at).abs()
	var full := _Geometry.diagonal_part(speed)
	var part := mini(mini(gap.x, gap.y), full)
	_slide((goal - at).sign(), part)
	@warning_ignore("integer_division")
	return (full - part) * speed / full


func _slide(axes: Vector2i, distance: int) -> void:
	var rest := distance - advance(axes, distance)
	advance(Vector2i(axes.x, 0), rest)
	advance(Vector2i(0, axes.y), rest)


# Sidesteps a wall that stops no more than half of the body's front.
func _round_corner(ahead: Vector2i, distance: int) -> void:
	if distance == 0:
		return
	var side := Vector2i(ahead.y, ahead.x).abs()
	var shift := _sidestep(ahead, side)
	var other_shift := _sidestep(ahead, -side)
	var shortest := mini(shift, other_shift)
	if shortest != _NEVER:
		var moved := advance(-side if other_shift < shift else side, mini(shortest, distance))
		advance(ahead, distance - moved)


# How far to one side the way ahead opens, or _NEVER.
func _sidestep(ahead: Vector2i, side: Vector2i) -> int:
	var limit := _reach(side, _radius)
	var shift := 0
	while shift <= limit:
		var probe := _Geometry.square(at + ahead + side * shift, _radius)
		var obstacles := _obstacles_in(probe)
		if obstacles.is_empty():
			return shift
		var clear := 0
		for solid in obstacles:
			clear = maxi(clear, _overlap(probe, solid, side).y)
		shift += clear
	return _NEVER


func _reach(axes: Vector2i, distance: int) -> int:
	if distance == 0:
		return 0
	var body := _Geometry.square(at, _radius)
	var open := distance
	for solid in _obstacles_in(body.merge(Rect2i(body.position + axes * distance, body.size))):
		var overlap := _overlap(body, solid, axes)
		var enter := maxi(overlap.x, 1)
		if enter < overlap.y:
			open = mini(open, enter - 1)
	return open


# A door that has closed on the body does not block it.
func _obstacles_in(area: Rect2i) -> Array[Rect2i]:
	var obstacles := _walls.grid.solids_in(area)
	for solid in _walls.solids:
		if solid.intersects(area) and not solid.intersects(_Geometry.square(at, _radius)):
			obstacles.append(solid)
	return obstacles


# A moving body overlaps a solid from the distance x up to, but not at, the distance y.
static func _overlap(body: Rect2i, solid: Rect2i, axes: Vector2i) -> Vector2i:
	var low := solid.position - body.end
	var high := solid.end - body.position
	var across := _axis_overlap(low.x, high.x, axes.x)
	var down := _axis_overlap(low.y, high.y, axes.y)
	return Vector2i(maxi(across.x, down.x), mini(across.y, down.y))


static func _axis_overlap(low: int, high: int, axis: int) -> Vector2i:
	if axis == 0:
		return Vector2i(0, _NEVER)
	return Vector2i(low + 1, high) if axis > 0 else Vector2i(1 - high, -low)
