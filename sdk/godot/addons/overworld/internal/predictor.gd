extends RefCounted
# Moves the player's body ahead of the server, and replays the unacknowledged moves after each frame.

signal move_planned(move: OverworldWire.MoveMsg)

const _Easing := preload("easing.gd")
const _Geometry := preload("geometry.gd")
const _Grid := preload("grid.gd")
const _Intent := preload("intent.gd")
const _Mover := preload("mover.gd")
const _Picture := preload("picture.gd")
const _Walls := preload("walls.gd")

const NO_DIRECTION := -1


class _Move:
	var seq: int
	var tick: int
	var intent: Vector3i


# The step in progress leads from `from` to `at`, and belongs to `tick`.
var tick: int
var from: Vector2i
var at: Vector2i
# How often the server has contradicted the prediction.
var corrections := 0
# The direction being held. The body faces it at once, but moves that way only from the next step.
var held := NO_DIRECTION
# These five are from the server's last frame.
var server_tick: int
var server_at: Vector2i
var speed: int
var radius: int
var walls: _Walls

var _picture: _Picture
var _player: OverworldBody
var _pushes: Array[OverworldWire.PushedMsg]
var _facing: int
var _confirmed := _Intent.STAND
var _pending: Array[_Move] = []
var _seq := 0
var _easing := _Easing.new()


func _init(picture: _Picture, grid: _Grid) -> void:
	_picture = picture
	_player = picture.player()
	_read_picture(grid)
	tick = server_tick
	from = server_at
	at = server_at
	_facing = _player._latest_facing()


func is_moving() -> bool:
	return from != at


# The server has applied every move, and its position matches the prediction.
func is_settled() -> bool:
	return _pending.is_empty() and server_at == at


# Whether all the walls have come that a step from a position can depend on.
func knows_walls_at(position: Vector2i) -> bool:
	return walls.grid.knows(_Geometry.square(position, 2 * radius + speed + 1))


# `steer` chooses the intent of the latest step, the only one that can still be sent.
func advance(now: float, steer: Callable) -> void:
	var due := floori(now) + 1
	while tick < due:
		tick += 1
		from = at
		if tick == due:
			var intent: Vector3i = steer.call(from)
			_plan(intent)
		_step()


# Lets a standing body start within the current step, so that input shows on the next frame.
func start(now: float, intent: Vector3i) -> void:
	# Only a "stand" is replaced within a tick, so that a stuck body sends few moves.
	var already_sent := not _pending.is_empty() and _pending[-1].tick == tick and _pending[-1].intent != _Intent.STAND
	if is_moving() or tick <= server_tick or already_sent:
		return
	var before := _between(now)
	_plan(intent)
	_step()
	_smooth(before, now, false)


# Call it after each frame has been applied to the picture.
func reconcile(now: float) -> void:
	var pushed := not is_same(_pushes, _picture.pushes)
	var before := _between(now)
	var predicted := at
	var predicted_tick := tick
	_read_picture(walls.grid)
	while _pending and _pending[0].seq <= _picture.ack:
		_confirmed = _pending[0].intent
		_pending.pop_front()
	_replay(predicted_tick)
	_smooth(before, now, pushed)
	if server_tick <= predicted_tick and at != predicted:
		corrections += 1


func shown_position(now: float) -> Vector2:
	return _between(now) + _easing.offset(now)


func shown_facing() -> int:
	return held if held != NO_DIRECTION and speed > 0 and _push() == null else _facing


# Turns a standing body. The server is not told.
func face(toward: Vector2i) -> void:
	if toward != at:
		_facing = _Geometry.direction_of(toward - at)


func _read_picture(grid: _Grid) -> void:
	server_tick = _picture.tick
	server_at = _player._position_after(server_tick)
	speed = 0 if _player.dead else _picture.speed
	radius = _player.radius
	walls = _Walls.new(grid, _picture.solids())
	_pushes = _picture.pushes


func _replay(until: int) -> void:
	tick = server_tick
	var push := _push()
	# The motion of a body on another node may be some ticks behind its push.
	at = _pushed_to(push) if push else server_at
	from = at
	while tick < until:
		tick += 1
		from = at
		_step()


func _plan(intent: Vector3i) -> void:
	if intent == _intent():
		return
	_seq += 1
	var move := _Move.new()
	move.seq = _seq
	move.tick = tick
	move.intent = intent
	_pending.append(move)
	var message := OverworldWire.MoveMsg.new()
	message.seq = _seq
	message.at_tick = tick
	if _Intent.is_walk(intent):
		message.direction = intent.z
	elif intent != _Intent.STAND:
		message.waypoint = OverworldWire.PointMsg.from_vector(_Intent.waypoint(intent))
	move_planned.emit(message)


func _intent() -> Vector3i:
	var intent := _confirmed
	for move in _pending:
		if move.tick <= tick:
			intent = move.intent
	return intent


# The push that moves the body in this tick, if any. Each replaces the one before.
func _push() -> OverworldWire.PushedMsg:
	var latest: OverworldWire.PushedMsg = null
	for push in _pushes:
		if push.starts_at <= tick:
			latest = push
	return latest if latest and tick <= latest.ends_at else null


func _pushed_to(push: OverworldWire.PushedMsg) -> Vector2i:
	return OverworldWire.vector(push.to) - OverworldWire.vector(push.step) * (push.ends_at - tick)


func _step() -> void:
	var push := _push()
	if push:
		at = _pushed_to(push)
		if push.dash and is_moving():
			_facing = _Geometry.direction_of(OverworldWire.vector(push.step))
		return
	var intent := _intent()
	# Where the walls have not come, as after a teleport, the body only follows the server.
	var walks := intent != _Intent.STAND and knows_walls_at(from)
	at = _Mover.new(walls, from, radius).step(intent, speed) if walks else from
	if _Intent.is_walk(intent) and speed > 0:
		_facing = intent.z
	elif is_moving():
		_facing = _Geometry.direction_of(at - from)


func _between(now: float) -> Vector2:
	return Vector2(at) + Vector2(from - at) * clampf(tick - now, 0.0, 1.0)


# The news of a push comes a round trip into it, so the body may have far to catch up. That is no teleport.
func _smooth(before: Vector2, now: float, pushed: bool) -> void:
	var jump := before - _between(now)
	if jump != Vector2.ZERO:
		_easing.begin(jump + _easing.offset(now), now, 0.0 if pushed else jump.length())
