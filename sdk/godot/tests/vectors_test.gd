extends "res://tests/support/case.gd"
# The files of proto/vectors, whose folder is args.vectors.

const _Geometry := preload("res://addons/overworld/internal/geometry.gd")
const _Grid := preload("res://addons/overworld/internal/grid.gd")
const _Intent := preload("res://addons/overworld/internal/intent.gd")
const _Json := preload("res://addons/overworld/internal/json.gd")
const _Mover := preload("res://addons/overworld/internal/mover.gd")
const _Picture := preload("res://addons/overworld/internal/picture.gd")
const _Search := preload("res://addons/overworld/internal/search.gd")
const _Walls := preload("res://addons/overworld/internal/walls.gd")


func test_steps() -> void:
	for world: Dictionary in _read("movement.json"):
		var walls := _walls_of(world)
		for walk: Dictionary in world["walks"]:
			var intent := _Intent.walk(_Json.integer(walk, "dir")) if walk.has("dir") else _Intent.go_to(_pair(walk["goal"]))
			var mover := _Mover.new(walls, _pair(walk["from"]), _Json.integer(world, "radius"))
			for tick in _Json.integer(walk, "ticks"):
				mover.step(intent, _Json.integer(walk, "speed"))
			equal(mover.at, _pair(walk["end"]), str(walk))


func test_sight_direction_and_the_nearest_free_spot() -> void:
	for world: Dictionary in _read("movement.json"):
		var walls := _walls_of(world)
		for line: Dictionary in world["lines"]:
			var from := _pair(line["from"])
			var to := _pair(line["to"])
			equal(walls.has_line_of_sight(from, to), line["sight"], str(line))
			equal(_Geometry.direction_of(to - from), line["dir"], str(line))
			equal(walls.nearest_free(from, _Json.integer(world, "radius")), _pair(line["nearest"]), str(line))


func test_routes_in_slices_of_one_tile() -> void:
	for world: Dictionary in _read("movement.json"):
		var walls := _walls_of(world)
		for route: Dictionary in world["routes"]:
			var search := _Search.new(walls, _pair(route["from"]), _pair(route["to"]), _Json.integer(world, "radius"),
					_Json.integer(route, "within"), _Json.integer(route, "limit"))
			while search.outcome.is_empty():
				search.run(0)
			equal([search.outcome, search.expanded], [route["outcome"], _Json.integer(route, "expanded")], str(route))
			for waypoint: Array in route["waypoints"]:
				equal(search.next_waypoint(), _pair(waypoint), str(route))
			equal(search.next_waypoint(), _Geometry.NOWHERE, str(route))


func test_the_motion_list() -> void:
	var vectors: Dictionary = _read("motion.json")
	for case: Dictionary in vectors["cases"]:
		var welcome := OverworldWire.WelcomeMsg.new()
		welcome.speed = vectors["speed"]
		var picture := _Picture.new(welcome)
		for frame: Dictionary in case["frames"]:
			var what := "%s, tick %d" % [case["name"], frame["tick"]]
			equal(picture.apply(_frame_of(frame), 0.0), not frame.has("malformed"), what + " is well-formed")
			if frame.has("bodies"):
				equal(_bodies_of(picture), frame["bodies"], what)


func _frame_of(vector: Dictionary) -> OverworldWire.FrameMsg:
	var frame := OverworldWire.FrameMsg.new()
	frame.tick = vector["tick"]
	frame.motion = _Json.text(vector, "motion").replace(" ", "").hex_decode()
	for given: Dictionary in _Json.list(vector, "sightings"):
		var sighting := OverworldWire.SightingMsg.new()
		sighting.body = given["body"]
		sighting.speed = given["speed"]
		frame.sightings.append(sighting)
	return frame


func _bodies_of(picture: _Picture) -> Variant:
	picture.bodies.sort()
	var bodies := []
	for body: OverworldBody in picture.bodies.values():
		var at := body._position_after(picture.tick)
		bodies.append({"body": body.id, "x": at.x, "y": at.y, "facing": body._latest_facing()})
	return as_json(bodies)


func _read(file: String) -> Variant:
	return JSON.parse_string(FileAccess.get_file_as_string(_Json.text(args, "vectors").path_join(file)))


func _walls_of(world: Dictionary) -> _Walls:
	var solids: Array[Rect2i] = []
	for corners: Array in _Json.list(world, "solids"):
		solids.append(Rect2i(_pair(corners[0]), _pair(corners[1]) - _pair(corners[0])))
	return _Walls.new(_Grid.new(_Json.object(world, "grid")), solids)


func _pair(numbers: Variant) -> Vector2i:
	var x: int = numbers[0]
	var y: int = numbers[1]
	return Vector2i(x, y)
