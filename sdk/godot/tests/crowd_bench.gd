extends "res://tests/support/case.gd"
# Times all scripts of a frame: from before the client reads its socket until the last deferred
# call, which includes each _draw.

const _SECONDS := 10

var _began := 0
var _frames_usec: Array[int] = []


func _init() -> void:
	process_priority = 1000
	set_process(false)


func _process(_delta: float) -> void:
	_end_frame.call_deferred()


func test_a_frame_in_a_crowd() -> void:
	var client := await join(str(args["name"]))
	if args["view"]:
		var view := OverworldView.new()
		client.add_child(view)
		await view.zone_shown
	await ticks(client, 60)
	get_tree().process_frame.connect(func() -> void: _began = Time.get_ticks_usec())
	await get_tree().process_frame
	_frames_usec.clear()
	set_process(true)
	var bodies := 0.0
	var moving := 0.0
	for second in _SECONDS:
		await ticks(client, 20)
		bodies += client.zone.bodies.size()
		moving += client.zone.bodies.values().filter(func(body: OverworldBody) -> bool: return body.moving).size()
	set_process(false)
	_frames_usec.sort()
	var total: float = _frames_usec.reduce(func(sum: int, usec: int) -> int: return sum + usec)
	await ask("report", JSON.stringify({
		"bodies": bodies / _SECONDS,
		"moving": moving / _SECONDS,
		"mean-ms/frame": total / _frames_usec.size() / 1000.0,
		"p50-ms/frame": _frames_usec[int(_frames_usec.size() * 0.5)] / 1000.0,
		"p99-ms/frame": _frames_usec[int(_frames_usec.size() * 0.99)] / 1000.0,
	}))


func _end_frame() -> void:
	_frames_usec.append(Time.get_ticks_usec() - _began)
