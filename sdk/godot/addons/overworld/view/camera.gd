extends Camera2D
## Follows the player, or the point that a script asks for, and stays within the map.

const _Json := preload("json.gd")
## It covers most of the way to its target in this time.
const _LAG_SECONDS := 0.11
## The screen's longer side shows about this many pixels of the map, which is a little more than sight covers.
const _SPAN := 1200.0
## A map with small tiles shows less, or the figures would be tiny.
const _MAX_TILES := 36.0

## Zero fits the zoom to the screen.
var wanted_zoom := 0.0

var _client: OverworldClient
var _focus := Vector2.INF
var _look_at := Vector2i.ZERO
var _look_seconds := 0.0


func _init(client: OverworldClient) -> void:
	_client = client
	client.zone_entered.connect(_cut)
	client.scripts.look_requested.connect(_look)


func follow(delta: float) -> void:
	var zone := _client.zone
	var target := zone.player.position
	if _look_seconds > 0.0:
		_look_seconds -= delta
		target = zone.to_picture(_look_at)
		zone.focus = _look_at if _look_seconds > 0.0 else Vector2i.MAX
	_focus = _focus.lerp(target, 1.0 - exp(-delta / _LAG_SECONDS)) if _focus.is_finite() else target
	var screen := get_viewport_rect().size
	var stretch := get_viewport().get_final_transform().get_scale().x
	var pixels := _pixels_per_pixel(zone, screen * stretch, stretch)
	zoom = Vector2.ONE * pixels / stretch
	var half := screen / zoom / 2
	var bounds := zone.picture_rect()
	var slack := (bounds.size / 2 - half).max(Vector2.ZERO)
	var centre := _focus.clamp(bounds.get_center() - slack, bounds.get_center() + slack)
	# On whole pixels of the screen, or pixel art would shimmer.
	position = ((centre - half) * pixels).round() / pixels + half
	force_update_scroll()


# How many pixels of the screen one of the map takes. A tile takes a whole number of them.
func _pixels_per_pixel(zone: OverworldZone, screen: Vector2, stretch: float) -> float:
	var tile := _Json.number(zone.map, "tile_width")
	var wanted := wanted_zoom * stretch
	if wanted_zoom <= 0.0:
		# Diamonds flatten the ground, so the height of the screen shows more of it.
		var flatness := OverworldZone.UNITS_PER_PIXEL * Vector2(zone.projection.x.y, zone.projection.y.y).length()
		wanted = maxf(2.0, roundf(3.0 * maxf(screen.x, screen.y / flatness) / minf(_SPAN, _MAX_TILES * tile))) / 3.0
	return maxf(1.0, roundf(wanted * tile)) / tile


func _cut(_zone: OverworldZone) -> void:
	_focus = Vector2.INF
	_look_seconds = 0.0


func _look(request: OverworldWire.LookAtMsg) -> void:
	_look_at = OverworldWire.vector(request.at)
	_look_seconds = request.duration_ms / 1000.0
