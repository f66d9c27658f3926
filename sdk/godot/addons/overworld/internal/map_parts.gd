extends RefCounted
# Keeps a map that comes in parts filled round the player. It replaces the map's objects and texts,
# and its layers' blocks and sprites, with those that are near. All collision that has come is kept.

signal map_changed

const _Clock := preload("clock.gd")
const _Json := preload("json.gd")
const _PartialGrid := preload("partial_grid.gd")

# Parts are fetched within this many sides of a focus.
const _FETCH_WITHIN := 1
# They are dropped past this many, so that pacing over a border fetches nothing again.
const _KEEP_WITHIN := 2
# A browser has six connections to a server, and images need some too.
const _MAX_FETCHES := 4
const _FIRST_RETRY_MS := 250.0
const _MAX_RETRY_MS := 4000.0
# A reload removes the old parts just before its Welcome. A part that is refused this often will not come.
const _MAX_REFUSALS := 4

var grid: _PartialGrid
# The server no longer has this version of the map.
var outdated := false
# Parts whose collision a search for a route lacks.
var needed: Array[Vector2i] = []

var _api: OverworldApi
var _map: Dictionary
var _index: Dictionary
var _landmarks: Array
var _held: Dictionary[Vector2i, Dictionary] = {}
var _fetching: Dictionary[Vector2i, bool] = {}
var _failures: Dictionary[Vector2i, int] = {}
var _retry_at: Dictionary[Vector2i, float] = {}


func _init(api: OverworldApi, outline: Dictionary) -> void:
	_api = api
	_map = outline
	_index = _Json.object(outline, "parts")
	_landmarks = _Json.list(outline, "objects")
	grid = _PartialGrid.new(_Json.object(outline, "collision"), _Json.integer(_index, "side"))
	_fill_map()


# Whether all has come that can be on the screen of a player at a position.
func surrounds(at: Vector2i) -> bool:
	return _held.has_all(_around([at], _FETCH_WITHIN))


# Fetches what is missing, nearest to the first focus first, and drops what is far from all.
func update(foci: Array[Vector2i], now: float) -> void:
	var kept := _around(foci, _KEEP_WITHIN)
	var count := _held.size()
	for part: Vector2i in _held.keys():
		if not kept.has(part):
			_held.erase(part)
	if _held.size() < count:
		_fill_map()

	var missing := _around(foci, _FETCH_WITHIN).filter(func(part: Vector2i) -> bool: return not _held.has(part))
	missing.append_array(needed.filter(func(part: Vector2i) -> bool: return not grid.has(part)))
	var own := grid.part_of(grid.tile_at(foci[0]))
	missing.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return a.distance_squared_to(own) < b.distance_squared_to(own))
	for part: Vector2i in missing:
		if _fetching.size() < _MAX_FETCHES and not _fetching.has(part) and _retry_at.get(part, now) <= now:
			_fetch(part)


func _around(foci: Array[Vector2i], sides: int) -> Array[Vector2i]:
	var reach := grid.side * grid.tile_size * sides
	var parts: Array[Vector2i] = []
	for at in foci:
		parts.append_array(grid.parts_in(Rect2i(at - reach, reach * 2 + Vector2i.ONE)))
	return parts


func _fetch(part: Vector2i) -> void:
	_fetching[part] = true
	var map_name := _Json.text(_map, "name").uri_encode()
	var route := "/api/maps/%s/parts/%s/%d/%d" % [map_name, _Json.text(_index, "version"), part.x, part.y]
	var result := await _api.request(HTTPClient.METHOD_GET, route)
	_fetching.erase(part)
	if result.ok:
		grid.add(_Json.object(result.data, "collision"))
		_held[part] = result.data
		_failures.erase(part)
		_fill_map()
		return
	var count: int = _failures.get(part, 0) + 1
	_failures[part] = count
	_retry_at[part] = _Clock.now_ms() + minf(_MAX_RETRY_MS, _FIRST_RETRY_MS * pow(2.0, count - 1))
	if result.status == HTTPClient.RESPONSE_NOT_FOUND and count >= _MAX_REFUSALS:
		outdated = true


func _fill_map() -> void:
	var objects := _landmarks.duplicate()
	var texts := []
	var pieces := _Json.list(_index, "layers").duplicate()
	for at in _held:
		objects.append_array(_Json.list(_held[at], "objects"))
		texts.append_array(_Json.list(_held[at], "texts"))
		pieces.append_array(_Json.list(_held[at], "layers"))
	_map["objects"] = objects
	_map["texts"] = texts
	var layers := _Json.list(_map, "layers")
	for layer: Dictionary in layers:
		layer["blocks"] = []
		layer["sprites"] = []
	for piece: Dictionary in pieces:
		var layer: Dictionary = layers[_Json.integer(piece, "layer")]
		_Json.list(layer, "blocks").append_array(_Json.list(piece, "blocks"))
		_Json.list(layer, "sprites").append_array(_Json.list(piece, "sprites"))
	for layer: Dictionary in layers:
		_Json.list(layer, "sprites").sort_custom(_is_drawn_before)
	map_changed.emit()


static func _is_drawn_before(a: Dictionary, b: Dictionary) -> bool:
	return a.get("order", 0.0) < b.get("order", 0.0)
