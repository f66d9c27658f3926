class_name OverworldZone
extends RefCounted
## One visit to one zone: its map, the bodies in sight, and the means to walk.
##
## A change of zone, a reconnect and a reload of the world each make a new one.
## [br][br]The server counts in [i]units[/i] of 1/16 pixel on the [i]ground[/i], a square grid. What
## is drawn is the [i]picture[/i], in pixels. On an orthogonal map the two differ only in scale.
## [codeblock]
## zone.steer(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"))
## await zone.go_to(zone.to_ground(get_global_mouse_position()))
## [/codeblock]

const _Geometry := preload("internal/geometry.gd")
const _Goal := preload("internal/goal.gd")
const _Grid := preload("internal/grid.gd")
const _Json := preload("internal/json.gd")
const _Predictor := preload("internal/predictor.gd")
const _Reader := preload("internal/wire_reader.gd")
const _Visit := preload("internal/visit.gd")
const _Walker := preload("internal/walker.gd")

## How many of the server's units one pixel of the ground spans.
const UNITS_PER_PIXEL := 16
## A block of a map's layer has this many cells across and down.
const BLOCK_SIDE := 32

## The zone's id, such as "town".
var name: String
## Tells the copies of an instanced zone apart. It is 0 in a shared zone.
var instance: int
## The answer of [code]/api/maps/{name}[/code]: its title, links, objects and layers. Of a large
## map it holds only what is near, and [signal OverworldClient.map_changed] says when that changes.
var map: Dictionary
## The player's own body.
var player: OverworldBody
## All the bodies in sight, by id, the player's included.
var bodies: Dictionary[int, OverworldBody]
## Whether the ground is drawn as diamonds.
var isometric: bool
## From units of the ground to pixels of the picture.
var projection: Transform2D
## On a large map, a second place of the ground to keep loaded, such as where the camera looks.
## [constant Vector2i.MAX] means none.
var focus := Vector2i.MAX
## How often the server has contradicted the prediction of the player's body.
var corrections: int:
	get:
		return _predictor.corrections

var _visit: _Visit
var _grid: _Grid
var _predictor: _Predictor
var _walker: _Walker
# Added to a direction on the ground, it gives the direction on the screen.
var _turn: int
var _closed := false


## The cells of a layer's block, row by row. Each is 0, or one more than an index into the map's
## [code]tiles[/code].
static func unpack_cells(packed: String) -> PackedInt32Array:
	var cells := PackedInt32Array()
	cells.resize(BLOCK_SIDE * BLOCK_SIDE)
	var reader := _Reader.new(Marshalls.base64_to_raw(packed))
	var filled := 0
	while filled < cells.size() and not reader.failed:
		var head := reader.varint() & 0xffffffff
		var end := mini(filled + (maxi(reader.varint(), 0) if head & 1 else 1), cells.size())
		if head > 1:
			for index in range(filled, end):
				cells[index] = head >> 1
		filled = end
	return cells


func _init(visit: _Visit) -> void:
	_visit = visit
	name = visit.picture.welcome.zone
	instance = visit.picture.welcome.instance
	map = visit.map
	player = visit.picture.player()
	bodies = visit.picture.bodies
	isometric = not _Json.list(map, "projection").is_empty()
	_turn = int(isometric)
	var matrix := PackedFloat64Array(_Json.list(map, "projection") if isometric else [1, 0, 0, 1, 0, 0])
	projection = Transform2D(
			Vector2(matrix[0], matrix[1]) / UNITS_PER_PIXEL,
			Vector2(matrix[2], matrix[3]) / UNITS_PER_PIXEL,
			Vector2(matrix[4], matrix[5]))
	_grid = visit.parts.grid if visit.parts else _Grid.new(_Json.object(map, "collision"))
	_predictor = _Predictor.new(visit.picture, _grid)
	_walker = _Walker.new(_predictor, visit.clock, visit.parts)


## From units of the ground to pixels of the picture.
func to_picture(ground: Vector2) -> Vector2:
	return projection * ground


## From pixels of the picture to units of the ground.
func to_ground(picture: Vector2) -> Vector2i:
	return Vector2i((projection.affine_inverse() * picture).round())


## The rectangle of the picture that the map covers, for a camera's limits.
func picture_rect() -> Rect2:
	var sides := PackedFloat64Array(_Json.list(map, "picture"))
	return Rect2(sides[0], sides[1], sides[2], sides[3]) if sides else projection * Rect2(_grid.bounds)


## Walks in the nearest of eight directions on the screen, until the next call. A zero vector ends
## that, but leaves a [method go_to] alone, so it can be called each frame with the player's input.
func steer(screen_direction: Vector2) -> void:
	var direction := _Predictor.NO_DIRECTION
	if not screen_direction.is_zero_approx():
		direction = (roundi(screen_direction.angle() / (TAU / 8)) - _turn) & 7
	if direction != _predictor.held and not _closed:
		_walker.hold(direction)


## Ends any walk.
func stop() -> void:
	if not _closed:
		_walker.hold(_Predictor.NO_DIRECTION)


## Whether the player is being steered, or is on the way somewhere.
func is_walking() -> bool:
	return _walker.is_busy()


## Walks to a point of the ground by A*, or to the nearest spot where the body fits. It succeeds
## once the server has the body there. If it is [code]unreachable[/code], the body has gone as near
## as it could.
func go_to(ground: Vector2i) -> OverworldResult:
	var goal := _area_goal(Rect2i(ground, Vector2i.ONE), 0.0, false)
	goal.is_place = true
	return await _walk_to(goal)


## Follows a body until it is within [param reach] units, centre to centre, with a clear line.
func approach(body: OverworldBody, reach: float) -> OverworldResult:
	return await _walk_to(_body_goal(body, reach))


## The column and row of the tile at a point of the ground.
func tile_at(ground: Vector2i) -> Vector2i:
	return _grid.tile_at(ground)


## Whether any part of a tile is solid. So is all that is outside the map, or has not come yet.
func is_blocked(tile: Vector2i) -> bool:
	return _grid.is_blocked(tile)


## Whether a body is against the player, dead or alive: a hostile mob, or an opponent in a match.
func is_foe(body: OverworldBody) -> bool:
	if not _fights(body):
		return false
	if body.status.match_:
		return body.status.match_ == player.status.match_ and body.status.team != player.status.team
	return body.kind == OverworldWire.BodyKind.MOB and not body.status.friendly


## Whether an ability for allies can be used on a body.
func is_friend(body: OverworldBody) -> bool:
	if not _fights(body) or is_foe(body):
		return false
	return body.status.match_ == player.status.match_ or (body.kind == OverworldWire.BodyKind.MOB and body.status.match_ == 0)


## The body nearest to a point of the picture, within so many pixels, or null. It is never the player.
func body_at(picture: Vector2, within := 24.0) -> OverworldBody:
	var nearest: OverworldBody = null
	for body: OverworldBody in bodies.values():
		var away := body.position.distance_to(picture)
		if away <= within and body != player:
			nearest = body
			within = away
	return nearest


## The entry of the map's [code]objects[/code] for a door or a fixture. It is empty for any other
## body, and on a large map until that part has come.
func object_of(body: OverworldBody) -> Dictionary:
	if body.object:
		for object: Dictionary in _Json.list(map, "objects"):
			if _Json.integer(object, "id") == body.object:
				return object
	return {}


## The entry of the map's [code]links[/code] at a point of the picture, or an empty dictionary.
func link_at(picture: Vector2) -> Dictionary:
	for link: Dictionary in _Json.list(map, "links"):
		if _Json.bounds(link).grow(_Json.integer(link, "range")).has_point(to_ground(picture)):
			return link
	return {}


func _walk_to(goal: _Goal) -> OverworldResult:
	if _closed:
		return OverworldResult._disconnected()
	var reply := _walker.approach(goal)
	return await reply.settled


func _area_goal(area: Rect2i, reach: float, needs_sight: bool) -> _Goal:
	var goal := _Goal.new(reach, needs_sight)
	goal.area = area
	return goal


func _body_goal(body: OverworldBody, reach: float) -> _Goal:
	# A chest may be inside a wall, and an entity may be solid. The server then requires no line of sight.
	var is_enclosed := body.status.solid or not _predictor.walls.is_free(_server_position(body), 1)
	var goal := _Goal.new(reach, not is_enclosed)
	goal.body = body
	return goal


func _server_position(body: OverworldBody) -> Vector2i:
	return body._position_after(_visit.picture.tick)


func _distance_to(body: OverworldBody) -> float:
	return _server_position(player).distance_to(_server_position(body))


func _update(now: float) -> void:
	var input_tick := _visit.clock.input_tick(now)
	_walker.update(input_tick)
	var view_tick := _visit.clock.view_tick(now)
	for body: OverworldBody in bodies.values():
		body._show(view_tick, projection, _turn)
	player.ground_position = _predictor.shown_position(input_tick)
	player.position = projection * player.ground_position
	player.ground_facing = _predictor.shown_facing()
	player.facing = (player.ground_facing + _turn) & 7
	player.moving = _predictor.is_moving()


# The bodies stay where they are, so that there is something to draw until the next zone.
func _close() -> void:
	_closed = true
	_walker.cancel()
	_predictor.held = _Predictor.NO_DIRECTION
	for body: OverworldBody in bodies.values():
		body.moving = false


static func _fights(body: OverworldBody) -> bool:
	return body.kind == OverworldWire.BodyKind.PLAYER or body.kind == OverworldWire.BodyKind.MOB
