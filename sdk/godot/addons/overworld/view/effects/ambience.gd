extends CanvasModulate
## The built-in light and weather: the zone's own light, darkened at night, with a PointLight2D for each glow in view.

const _Json := preload("../json.gd")
const _Weather := preload("weather.gd")
const _GLOW := preload("glow.tres")
## The light fades over this many game hours, with dusk or dawn in the middle.
const _TWILIGHT_HOURS := 1.0
const _MAX_LIGHTS := 48
const _UPDATE_SECONDS := 0.1

var _client: OverworldClient
var _zone_light: Color
var _glows: Array = []
var _areas: Array[Rect2] = []
var _lights: Dictionary[int, PointLight2D] = {}
var _until_update := 0.0


func _overworld_setup(client: OverworldClient, zone: OverworldZone) -> void:
	_client = client
	var ambience := _Json.object(zone.map, "ambience")
	_zone_light = Color(_Json.colour(ambience, "light"), 1.0)
	_glows = _Json.list(ambience, "glows")
	for glow: Dictionary in _glows:
		_areas.append(Rect2(_Json.number(glow, "x"), _Json.number(glow, "y"), _Json.number(glow, "width"), _Json.number(glow, "height")))
	if _Weather.STYLES.has(_Json.text(ambience, "weather")):
		add_child(_Weather.new(_Json.text(ambience, "weather"), _Json.number(zone.map, "tile_width")))


func _process(delta: float) -> void:
	_until_update -= delta
	if _until_update > 0.0:
		return
	_until_update = _UPDATE_SECONDS
	color = light_at(_zone_light, _Json.object(_client.world, "time"), _client.hour())
	var screen := (get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()).grow(64)
	for i in _areas.size():
		if color != Color.WHITE and _areas[i].intersects(screen):
			_shine(i)
		elif _lights.has(i):
			_lights[i].queue_free()
			_lights.erase(i)


## A zone's light at an hour, which is negative in a world without days. Night darkens no channel below its own, so
## a dark cave stays as it is.
static func light_at(zone_light: Color, time: Dictionary, hour: float) -> Color:
	var dawn := _Json.number(time, "dawn")
	var dusk := _Json.number(time, "dusk")
	if hour < 0.0 or dusk - dawn >= 24.0:
		return zone_light
	var since_midday := absf(hour - (dawn + dusk) / 2)
	var into_night := minf(since_midday, 24.0 - since_midday) - (dusk - dawn) / 2
	var night := _Json.colour(time, "night_light").clamp(Color.BLACK, zone_light)
	return zone_light.lerp(night, clampf(0.5 + into_night / _TWILIGHT_HOURS, 0.0, 1.0))


func _shine(index: int) -> void:
	if not _lights.has(index):
		if _lights.size() >= _MAX_LIGHTS:
			return
		var light := PointLight2D.new()
		light.texture = _GLOW
		light.position = _areas[index].get_center()
		light.scale = _areas[index].size / _GLOW.get_size()
		add_child(light)
		_lights[index] = light
	# A glow fills up what the light lacks, so it is never brighter than day.
	var glow: Dictionary = _glows[index]
	_lights[index].color = _Json.colour(glow, "color") * color.inverted()
