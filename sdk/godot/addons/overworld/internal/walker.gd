extends RefCounted
# Turns what the player wants (a held direction, a place, something to reach) into each step's intent.

const _Clock := preload("clock.gd")
const _Geometry := preload("geometry.gd")
const _Goal := preload("goal.gd")
const _Intent := preload("intent.gd")
const _MapParts := preload("map_parts.gd")
const _Predictor := preload("predictor.gd")
const _Reply := preload("reply.gd")
const _Search := preload("search.gd")

# A walk stops at this fraction of the reach, so that a goal that moves a little is still in reach.
const _STOP_AT := 0.8
# A route is planned anew once its goal has moved this many units, but not more often than this.
const _REPLAN_DISTANCE := 24 * _Geometry.UNITS_PER_PIXEL
const _REPLAN_TICKS := 4
# Keeps a click on an unreachable spot from searching a whole large map.
const _MAX_SEARCH_TILES := 10_000
# A longer search goes on in the next frames, while the body stands.
const _SEARCH_USEC_PER_FRAME := 4000
# A walk stops this many steps before walls that have not come, since a slow frame sends its "stand" late.
const _BRAKING_STEPS := 8


class _Walk:
	var goal: _Goal
	var reply := _Reply.new()
	# For a place: the nearest free spot, and the absent parts of the map that could change it.
	var spot := _Geometry.NOWHERE
	var spot_missed: Array[Vector2i] = []
	var search: _Search
	var waypoint: Vector2i
	var planned_from: Vector2i
	var planned_to: Vector2i
	var planned_at: int
	# The parts of the map that the search looked at and that had not come.
	var missed: Array[Vector2i] = []
	# Where the last step began.
	var last := _Geometry.NOWHERE


var _predictor: _Predictor
var _clock: _Clock
var _parts: _MapParts
var _walk: _Walk


func _init(predictor: _Predictor, clock: _Clock, parts: _MapParts) -> void:
	_predictor = predictor
	_clock = clock
	_parts = parts


func is_busy() -> bool:
	return _predictor.held != _Predictor.NO_DIRECTION or _walk != null


# Walks in a direction until told otherwise. With NO_DIRECTION it stops.
func hold(direction: int) -> void:
	_begin(direction, null)


# The reply is a success once the server has the body in reach.
func approach(goal: _Goal) -> _Reply:
	var walk := _Walk.new()
	walk.goal = goal
	_begin(_Predictor.NO_DIRECTION, walk)
	return walk.reply


# Whether the server, by its last frame, has the body in reach of a goal.
func reaches(goal: _Goal) -> bool:
	var to := goal.position(_predictor.server_at, _predictor.server_tick)
	return to != _Geometry.NOWHERE and _is_within(goal, _predictor.server_at, to, 1.0)


func update(now: float) -> void:
	if _walk and _walk.search and _walk.search.outcome.is_empty():
		_continue_search()
	_predictor.advance(now, _steer)


func cancel() -> void:
	_end(OverworldResult._failure("cancelled", "The walk was given up."))


func _begin(direction: int, walk: _Walk) -> void:
	cancel()
	_predictor.held = direction
	_walk = walk
	if _parts:
		_parts.needed = []
	var now := _clock.input_tick(_Clock.now_ms())
	update(now)
	if not _predictor.is_moving():
		_predictor.start(now, _steer(_predictor.from))


# Stands where the server would walk on into walls that the prediction does not have.
func _steer(from: Vector2i) -> Vector3i:
	var intent := _choose(from)
	if intent == _Intent.STAND or _parts == null:
		return intent
	var direction := intent.z
	if not _Intent.is_walk(intent):
		direction = _Geometry.direction_of((_Intent.waypoint(intent) - from).sign())
	var ahead := from + _Geometry.velocity(direction, _predictor.speed) * _BRAKING_STEPS
	# A wall may turn a diagonal into a slide along either axis.
	var ends: Array[Vector2i] = [from, ahead, Vector2i(from.x, ahead.y), Vector2i(ahead.x, from.y)]
	if ends.all(_predictor.knows_walls_at):
		return intent
	if _walk:
		_walk.last = _Geometry.NOWHERE # This halt does not mean that the way is blocked.
	return _Intent.STAND


func _choose(from: Vector2i) -> Vector3i:
	if _predictor.held != _Predictor.NO_DIRECTION:
		return _Intent.walk(_predictor.held)
	if _walk == null:
		return _Intent.STAND
	var to := _destination(from)
	if to == _Geometry.NOWHERE:
		cancel()
	elif _predictor.is_settled() and _is_within(_walk.goal, _predictor.server_at, to, 1.0):
		_end(OverworldResult._success())
	elif not _is_within(_walk.goal, from, to, _STOP_AT):
		return _follow(from, to)
	return _Intent.STAND


func _destination(from: Vector2i) -> Vector2i:
	var to := _walk.goal.position(from, _predictor.server_tick)
	if not _walk.goal.is_place:
		return to
	if _walk.spot == _Geometry.NOWHERE or _any_came(_walk.spot_missed):
		_forget_missed()
		_walk.spot = _free_spot(to)
		_walk.spot_missed = _missed()
		_walk.search = null
	return _walk.spot


func _is_within(goal: _Goal, from: Vector2i, to: Vector2i, fraction: float) -> bool:
	if from.distance_to(to) > goal.reach * fraction:
		return false
	return not goal.needs_sight or _predictor.walls.has_line_of_sight(from, to)


func _follow(from: Vector2i, to: Vector2i) -> Vector3i:
	var walk := _walk
	if walk.search == null:
		_plan(from, to)
	elif walk.search.outcome and _predictor.tick - walk.planned_at >= _REPLAN_TICKS:
		var halted := _predictor.speed > 0 and _predictor.is_settled() and walk.last == from
		var stuck := halted and walk.planned_from == from and walk.planned_to == to
		if stuck and walk.missed.is_empty():
			_end(OverworldResult._failure("unreachable", "There is no way there."))
			return _Intent.STAND
		if stuck:
			_parts.needed = walk.missed
		if walk.planned_to.distance_to(to) > _REPLAN_DISTANCE or (halted and not stuck) or _any_came(walk.missed):
			_plan(from, to)
	if walk.search.outcome.is_empty():
		return _Intent.STAND
	walk.last = from
	while walk.waypoint == from:
		walk.waypoint = walk.search.next_waypoint()
	return _Intent.STAND if walk.waypoint == _Geometry.NOWHERE else _Intent.go_to(walk.waypoint)


func _plan(from: Vector2i, to: Vector2i) -> void:
	var goal := _walk.goal
	_forget_missed()
	# A goal that needs no line of sight may be inside a wall, as a door is.
	var end := to if goal.needs_sight else _free_spot(to)
	var within := int(goal.reach * _STOP_AT) if goal.needs_sight else 0
	_walk.search = _Search.new(_predictor.walls, from, end, _predictor.radius, within, _MAX_SEARCH_TILES)
	_walk.planned_from = from
	_walk.planned_to = to
	_walk.last = _Geometry.NOWHERE
	_continue_search()


func _continue_search() -> void:
	_walk.search.run(Time.get_ticks_usec() + _SEARCH_USEC_PER_FRAME)
	if _walk.search.outcome:
		_walk.waypoint = _walk.search.next_waypoint()
		_walk.planned_at = _predictor.tick
		_walk.missed = _missed()


func _free_spot(near: Vector2i) -> Vector2i:
	var walls := _predictor.walls
	# Ground that has not come looks solid, which would move the spot to the edge of what has.
	if not walls.grid.knows(_Geometry.square(near, _predictor.radius)):
		return near
	var spot := walls.nearest_free(near, _predictor.radius)
	return near if spot == _Geometry.NOWHERE else spot


func _forget_missed() -> void:
	if _parts:
		_parts.grid.missed.clear()


func _missed() -> Array[Vector2i]:
	var parts: Array[Vector2i] = []
	if _parts:
		parts.assign(_parts.grid.missed.keys())
	return parts


func _any_came(parts: Array[Vector2i]) -> bool:
	return _parts != null and parts.any(_parts.grid.has)


func _end(result: OverworldResult) -> void:
	if _walk:
		_walk.reply.settle(result)
		_walk = null
