extends Node2D
## The built-in picture of a zone's map.

## The map's images have come.
signal loaded

const _Json := preload("../json.gd")
const _Depth := preload("../depth.gd")
const _Labels := preload("labels.gd")
const _Layer := preload("layer.gd")
const _TileArt := preload("tile_art.gd")
## Pieces are added and removed each time that the screen has moved this many pixels.
const _STEP := Vector2(128, 128)

var _zone: OverworldZone
var _layers: Array[_Layer] = []
var _labels: _Labels
## Flat colours do not show where the walls are, so a map that lacks art has them shaded.
var _walls: Node2D
var _area := Rect2()


func _init() -> void:
	y_sort_enabled = true
	texture_filter = TEXTURE_FILTER_NEAREST


func _process(_delta: float) -> void:
	if _labels == null:
		return
	var screen := get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()
	var area := Rect2((screen.position / _STEP).floor() * _STEP, ((screen.size / _STEP).ceil() + Vector2.ONE) * _STEP)
	if area != _area:
		_show_area(area)
	var now := Time.get_ticks_msec()
	for layer in _layers:
		layer.animate(now)


func _overworld_setup(client: OverworldClient, zone: OverworldZone) -> void:
	_zone = zone
	var art := _TileArt.new(zone.map, await _load_textures(OverworldArt.of(client)))
	if zone.map.has("background"):
		_add_background()
	for info: Dictionary in _Json.list(zone.map, "layers"):
		_layers.append(_Layer.new(zone.map, info, art))
		add_child(_layers[-1])
	if art.lacks_art:
		_walls = Node2D.new()
		_walls.z_index = _Depth.GROUND
		_walls.draw.connect(_shade_walls)
		add_child(_walls)
	_labels = _Labels.new()
	_labels.zone = zone
	_labels.z_index = _Depth.ROOFS
	add_child(_labels)
	client.map_changed.connect(_read_parts)
	loaded.emit()


func _load_textures(art: OverworldArt) -> Array[Texture2D]:
	var images := _Json.list(_zone.map, "images")
	for info: Dictionary in images:
		art.fetch(_Json.text(info, "path"))
	var textures: Array[Texture2D] = []
	for info: Dictionary in images:
		var texture := await art.texture(_Json.text(info, "path"))
		if texture != null and info.has("transparent"):
			texture = _TileArt.without_colour(await art.image(_Json.text(info, "path")), _Json.colour(info, "transparent"))
		textures.append(texture)
	return textures


func _add_background() -> void:
	var background := Node2D.new()
	background.z_index = _Depth.GROUND
	background.draw.connect(background.draw_rect.bind(_zone.picture_rect(), _Json.colour(_zone.map, "background")))
	add_child(background)


func _read_parts() -> void:
	for i in _layers.size():
		_layers[i].read(_Json.entry(_zone.map, "layers", i))
	_area = Rect2()


func _show_area(area: Rect2) -> void:
	_area = area
	for layer in _layers:
		layer.show_area(area)
	_labels.area = area
	if _walls != null:
		_walls.queue_redraw()


func _shade_walls() -> void:
	var tile := OverworldZone.UNITS_PER_PIXEL * Vector2(_Json.number(_zone.map, "tile_width"), _Json.number(_zone.map, "tile_height"))
	var to_picture := _zone.projection.scaled_local(tile)
	var tiles := Rect2i(to_picture.affine_inverse() * _area.intersection(_zone.picture_rect())).grow(1)
	_walls.draw_set_transform_matrix(to_picture)
	for y in range(tiles.position.y, tiles.end.y):
		for x in range(tiles.position.x, tiles.end.x):
			if _zone.is_blocked(Vector2i(x, y)):
				_walls.draw_rect(Rect2(x, y, 1, 1), Color(0, 0, 0, 0.5))
