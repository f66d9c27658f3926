extends RefCounted
# The client's copy of the zone: the bodies in sight, as of the last frame.

const _MotionReader := preload("motion_reader.gd")

var welcome: OverworldWire.WelcomeMsg
var bodies: Dictionary[int, OverworldBody] = {}
var tick := 0
# The last Move that has taken effect.
var ack := 0
# Of the player's body, in units a tick.
var speed: int
# The player's recent knock-backs and dashes, oldest first. The array is replaced when one is added.
var pushes: Array[OverworldWire.PushedMsg] = []
# What the last frame did. A body that came and went within it is in none of these.
var appeared: Array[OverworldBody] = []
var disappeared: Array[OverworldBody] = []
var altered: Array[OverworldBody] = []

var _solid: Dictionary[int, OverworldBody] = {}


func _init(first: OverworldWire.WelcomeMsg) -> void:
	welcome = first
	speed = first.speed


# Null until the body has been placed.
func player() -> OverworldBody:
	return bodies.get(welcome.body)


# What blocks the way besides the map: closed doors and solid entities.
func solids() -> Array[Rect2i]:
	var rects: Array[Rect2i] = []
	for id in _solid:
		rects.append(_solid[id]._bounds_after(tick))
	return rects


# Applies a frame that arrived while `view_tick` was on the screen. Returns false if it is malformed.
func apply(frame: OverworldWire.FrameMsg, view_tick: float) -> bool:
	tick = frame.tick
	if frame.ack:
		ack = frame.ack
	appeared = []
	disappeared = []
	altered = []
	if frame.motion and not _apply_motion(frame, view_tick):
		return false
	for event in frame.events:
		_apply_event(event)
	return true


func _apply_motion(frame: OverworldWire.FrameMsg, view_tick: float) -> bool:
	var unused := frame.sightings.duplicate() as Array[OverworldWire.SightingMsg]
	var record := _MotionReader.new(frame.motion, tick)
	while record.next():
		var body: OverworldBody = bodies.get(record.body)
		if record.kind == _MotionReader.GONE:
			if body:
				_remove(body)
		elif body:
			body._turn(record, view_tick)
		elif not _add(record, unused):
			return false
	return not record.failed


func _add(record: _MotionReader, unused: Array[OverworldWire.SightingMsg]) -> bool:
	for index in unused.size():
		if unused[index].body == record.body and record.has_position:
			var body := OverworldBody.new()
			body._sight(unused[index], welcome, record)
			unused.remove_at(index)
			bodies[body.id] = body
			appeared.append(body)
			_note_solid(body)
			return true
	return false


func _remove(body: OverworldBody) -> void:
	body.in_sight = false
	bodies.erase(body.id)
	_solid.erase(body.id)
	if appeared.has(body):
		appeared.erase(body)
	else:
		disappeared.append(body)


func _apply_event(event: OverworldWire.EventMsg) -> void:
	match event.kind_case:
		OverworldWire.EventMsg.KindCase.STATUS:
			_set_status(event.status)
		OverworldWire.EventMsg.KindCase.LOOK:
			_set_look(event.look)
		OverworldWire.EventMsg.KindCase.SPEED:
			speed = event.speed.speed
		OverworldWire.EventMsg.KindCase.COMBAT:
			var push := event.combat.pushed
			if push and push.body == welcome.body:
				pushes = pushes.filter(func(old: OverworldWire.PushedMsg) -> bool: return old.ends_at >= tick)
				pushes.append(push)


func _set_status(change: OverworldWire.StatusChangedMsg) -> void:
	var body: OverworldBody = bodies.get(change.body)
	if body:
		body._set_status(change.status)
		_note_solid(body)
		altered.append(body)


func _set_look(change: OverworldWire.LookChangedMsg) -> void:
	var body: OverworldBody = bodies.get(change.body)
	if body and body.look != change.look:
		body.look = change.look
		altered.append(body)


func _note_solid(body: OverworldBody) -> void:
	if body.status.solid:
		_solid[body.id] = body
	else:
		_solid.erase(body.id)
