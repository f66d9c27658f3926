extends RefCounted
# Turns the link's frames into visits, and fetches the world and the map that each one needs.

# The visit is over, because the server has another version of the world.
signal outdated
signal world_fetched(world: Dictionary)
# `visit` is a new one, and its first frame is about to be applied.
signal welcomed
signal frame_applied(frame: OverworldWire.FrameMsg, now: float)
# The visit has all that is needed to play.
signal visit_ready

const _Clock := preload("clock.gd")
const _Json := preload("json.gd")
const _Link := preload("link.gd")
const _MapParts := preload("map_parts.gd")
const _Visit := preload("visit.gd")

const _CHECK_PARTS_EVERY_MS := 100.0

var link: _Link
# Null without a socket, and until its Welcome has been applied.
var visit: _Visit

var _api: OverworldApi
# The version and the language of the last world that was fetched.
var _content := ""
var _language := ""
# Frames refer to the world's lists by index, so they wait here while the world is fetched.
var _queued: Array[OverworldWire.FrameMsg] = []
var _queued_at := PackedFloat64Array()
var _is_ready := false
var _check_parts_at := 0.0


func _init(api: OverworldApi) -> void:
	_api = api
	link = _Link.new(api)
	link.frame_received.connect(_on_frame_received)
	link.lost.connect(_forget_socket.unbind(3))


func start(character: int) -> void:
	_forget_socket()
	link.character = character
	link.leaving = false
	link.failures = 0
	link.open()


func arrive(departed: OverworldWire.DepartedMsg) -> void:
	_forget_socket()
	link.arrive(departed.token, departed.address)


func leave() -> void:
	link.leaving = true
	if visit == null:
		link.fail(OverworldWire.CloseCode.LEFT, "")
		return
	var message := OverworldWire.ClientMessageMsg.new()
	message.leave = OverworldWire.LeaveMsg.new()
	link.send(message.encode())


func send_move(move: OverworldWire.MoveMsg) -> void:
	var message := OverworldWire.ClientMessageMsg.new()
	message.move = move
	link.send(message.encode())


func refresh_world() -> OverworldResult:
	_send_language()
	var language := _api.language
	var result := await _api.world()
	# After a reload, the next Welcome fetches the world instead.
	if result.ok and language == _api.language and (visit == null or _Json.text(result.data, "content") == _content):
		_set_world(result.data, language)
	return result


# `focus` is a second place round which a large map is kept loaded, or Vector2i.MAX.
func update(now: float, focus: Vector2i) -> void:
	link.poll(now)
	if visit == null:
		return
	var ping := visit.due_ping(_Clock.now_ms())
	if ping:
		var message := OverworldWire.ClientMessageMsg.new()
		message.ping = ping
		link.send(message.encode())
	if visit.parts and now >= _check_parts_at:
		_check_parts_at = now + _CHECK_PARTS_EVERY_MS
		_update_parts(now, focus)
	if visit and not _is_ready and visit.is_ready():
		_is_ready = true
		link.failures = 0
		visit_ready.emit()


func _update_parts(now: float, focus: Vector2i) -> void:
	var player := visit.picture.player()
	if visit.parts.outdated:
		link.fail(OverworldWire.CloseCode.UNAVAILABLE, "The map has changed.")
	elif player:
		var foci: Array[Vector2i] = [player._position_after(visit.picture.tick)]
		if _is_ready and focus != Vector2i.MAX:
			foci.append(focus)
		visit.parts.update(foci, now)


func _forget_socket() -> void:
	visit = null
	_queued = []
	_queued_at = []


func _on_frame_received(frame: OverworldWire.FrameMsg) -> void:
	_take(frame, _Clock.now_ms())


func _take(frame: OverworldWire.FrameMsg, now: float) -> void:
	var needs_world := frame.welcome != null and (frame.welcome.content != _content or _language != _api.language)
	if _queued.is_empty() and not needs_world:
		_apply(frame, now)
		return
	_queued.append(frame)
	_queued_at.append(now)
	if _queued.size() == 1:
		_fetch_world()


func _fetch_world() -> void:
	var frames := _queued
	var language := _api.language
	visit = null
	outdated.emit()
	var result := await _api.world()
	if not is_same(frames, _queued):
		return
	if not result.ok:
		link.fail(OverworldWire.CloseCode.UNAVAILABLE, result.message)
		return
	_set_world(result.data, language)
	if not is_same(frames, _queued):
		return
	var times := _queued_at
	_forget_socket()
	var unchanged := _queued
	_apply(frames[0], times[0])
	for index in range(1, frames.size()):
		# The array is replaced when the socket is.
		if is_same(unchanged, _queued):
			_take(frames[index], times[index])


func _set_world(world: Dictionary, language: String) -> void:
	_content = _Json.text(world, "content")
	_language = language
	world_fetched.emit(world)


func _apply(frame: OverworldWire.FrameMsg, now: float) -> void:
	if frame.welcome:
		_welcome(frame, now)
		if visit == null:
			return
	if visit:
		visit.clock.saw_frame(frame.tick, now)
	if visit == null or not visit.picture.apply(frame, visit.clock.view_tick(now)):
		# Frames are deltas, so only a new socket restores the picture.
		link.fail(OverworldWire.CloseCode.BAD_MESSAGE, "The server sent a frame that does not fit the picture.")
		return
	for event in frame.events:
		if event.kind_case == OverworldWire.EventMsg.KindCase.PONG:
			visit.saw_pong(event.pong, now)
	frame_applied.emit(frame, now)


func _welcome(frame: OverworldWire.FrameMsg, now: float) -> void:
	visit = _Visit.new(frame.welcome, frame.tick, now)
	_is_ready = false
	_send_language()
	if link.leaving:
		leave() # A change of zone or a reload has overtaken the last request.
	_fetch_map(visit)
	welcomed.emit()


func _fetch_map(for_visit: _Visit) -> void:
	var result := await _api.map(for_visit.picture.welcome.zone, true)
	if visit != for_visit:
		return
	if not result.ok:
		link.fail(OverworldWire.CloseCode.UNAVAILABLE, result.message)
		return
	visit.map = result.data
	if result.data.has("parts"):
		visit.parts = _MapParts.new(_api, result.data)


# Tells the socket of a language that its Hello did not have.
func _send_language() -> void:
	if visit and link.language != _api.language:
		link.language = _api.language
		var message := OverworldWire.ClientMessageMsg.new()
		message.language = OverworldWire.SetLanguageMsg.new()
		message.language.tags = link.language
		link.send(message.encode())
