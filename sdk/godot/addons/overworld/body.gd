class_name OverworldBody
extends RefCounted
## Something in sight: a player, a mob, a door, a merchant, a heap of loot.
##
## The client sets [member position], [member facing] and [member moving] each frame, before other
## nodes process. The player's own body is predicted. The others are shown three ticks in the past,
## so that they move smoothly. Treat every property as read-only.
## [codeblock]
## func _process(_delta: float) -> void:
##     position = body.position
## [/codeblock]

const _Easing := preload("internal/easing.gd")
const _Geometry := preload("internal/geometry.gd")
const _MotionReader := preload("internal/motion_reader.gd")

# Segments that ended longer ago are dropped.
const _HISTORY_TICKS := 20


# A stretch of motion at one velocity, which has the body at `at` after `tick`.
class _Segment:
	var tick: int
	var at: Vector2i
	var velocity: Vector2i
	var facing: int


## Its key in [member OverworldZone.bodies], by which events name it.
var id: int
## For a body that scripts drive, see [member entity].
var kind := OverworldWire.BodyKind.PLAYER
## Show it as plain text. For anything but a player or a corpse, see [method OverworldClient.translate].
var name: String
## An index into the world's [code]classes[/code] for a player, or into its [code]mobs[/code].
var type: int
## Indexes into the world's wardrobe layers, bottom layer first.
var look: PackedInt64Array
## Its health, level, title and so on. It is never null.
var status: OverworldWire.StatusMsg
## A dead body lies in sight for a while.
var dead: bool
## For a body that scripts drive, its index in the world's [code]entities[/code]. Otherwise -1.
var entity: int
## For a door or a fixture, the id of its object in the map.
var object: int
## The character that owns an entity, or 0.
var owner: int
## Half its side, in units.
var radius: int
## Half its width and height, in units. A door is not square.
var extent: Vector2i
## False once it has disappeared. If it comes back, it is a new [OverworldBody].
var in_sight := true

## Where to draw it, in the map's pixels.
var position: Vector2
## The way that it faces on the screen: 0 to 7, clockwise from east.
var facing: int
## Whether to draw it walking.
var moving: bool
## Where it is on the ground, in units of 1/16 pixel. A 3D game draws from this.
var ground_position: Vector2
## The way that it faces on the ground. It differs from [member facing] on an isometric map.
var ground_facing: int

var _speed: int
var _sighted_type: int
# Oldest first.
var _segments: Array[_Segment] = []
var _easing: _Easing
# The segment on the screen is copied here, and holds until the tick `_shown_until`.
var _shown_at: Vector2
var _shown_velocity: Vector2
var _shown_tick: float
var _shown_until := -INF


func _sight(sighting: OverworldWire.SightingMsg, welcome: OverworldWire.WelcomeMsg, first: _MotionReader) -> void:
	id = sighting.body
	kind = sighting.kind
	name = sighting.name
	look = sighting.look
	entity = sighting.entity - 1
	object = sighting.object
	owner = sighting.owner
	radius = sighting.radius if sighting.radius else welcome.radius
	extent = OverworldWire.vector(sighting.extent) if sighting.extent else Vector2i(radius, radius)
	_speed = sighting.speed if sighting.speed else welcome.speed
	_sighted_type = sighting.type
	_set_status(sighting.status)
	_add_segment(first)


func _set_status(latest: OverworldWire.StatusMsg) -> void:
	status = latest if latest else OverworldWire.StatusMsg.new()
	dead = status.dead
	type = status.class_ - 1 if status.class_ else _sighted_type
	if entity >= 0:
		name = status.name


# Records a change of motion that arrived while `view_tick` was on the screen.
func _turn(record: _MotionReader, view_tick: float) -> void:
	if record.tick - 1 >= view_tick:
		_add_segment(record)
		_shown_until = minf(_shown_until, record.tick - 1)
		return
	var error := _position_during(view_tick)
	_add_segment(record)
	error -= _position_during(view_tick)
	if _easing == null:
		_easing = _Easing.new()
	error += _easing.offset(view_tick)
	_easing.begin(error, view_tick, error.length())
	_shown_until = -INF


func _add_segment(record: _MotionReader) -> void:
	var segment := _Segment.new()
	segment.tick = record.tick
	segment.facing = record.facing
	if record.kind == _MotionReader.WALKING:
		segment.velocity = _Geometry.velocity(record.facing, _speed)
	elif record.kind == _MotionReader.EXPLICIT:
		segment.velocity = record.velocity
	segment.at = record.position if record.has_position else _position_after(record.tick - 1) + segment.velocity
	_segments.append(segment)
	while _segments.size() > 1 and _segments[1].tick <= record.tick - _HISTORY_TICKS:
		_segments.remove_at(0)


# A segment includes the step that ends at its own tick. The oldest also serves all earlier ticks.
func _segment_index(tick: float) -> int:
	var index := _segments.size() - 1
	while index > 0 and _segments[index].tick - 1 >= tick:
		index -= 1
	return index


# Exactly where the server has the body, by its news so far.
func _position_after(tick: int) -> Vector2i:
	var segment := _segments[_segment_index(tick)]
	return segment.at + segment.velocity * maxi(tick - segment.tick, -1)


func _position_during(tick: float) -> Vector2:
	var segment := _segments[_segment_index(tick)]
	return Vector2(segment.at) + Vector2(segment.velocity) * maxf(tick - segment.tick, -1.0)


func _bounds_after(tick: int) -> Rect2i:
	return Rect2i(_position_after(tick) - extent, extent * 2)


func _latest_facing() -> int:
	return _segments[-1].facing


# Runs for every body in every frame. `turn` is added to a direction on the ground to get the screen's.
func _show(tick: float, projection: Transform2D, turn: int) -> void:
	if tick > _shown_until:
		_show_segment(tick, turn)
	elif not moving and _easing == null:
		return
	ground_position = _shown_at + _shown_velocity * maxf(tick - _shown_tick, -1.0)
	if _easing:
		ground_position += _easing.offset(tick)
		if tick >= _easing.until:
			_easing = null
	position = projection * ground_position


func _show_segment(tick: float, turn: int) -> void:
	var index := _segment_index(tick)
	var segment := _segments[index]
	_shown_at = segment.at
	_shown_velocity = segment.velocity
	_shown_tick = segment.tick
	_shown_until = _segments[index + 1].tick - 1.0 if index + 1 < _segments.size() else INF
	moving = segment.velocity != Vector2i.ZERO
	ground_facing = segment.facing
	facing = (segment.facing + turn) & 7
