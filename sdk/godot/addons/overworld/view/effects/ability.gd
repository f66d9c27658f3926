extends Node2D
## The built-in picture of an ability where it lands: a missile from its user, or a burst on the ground.

const _Json := preload("../json.gd")
const _Depth := preload("../depth.gd")
const _Lettering := preload("../lettering.gd")
const _Palette := preload("palette.gd")
const _MISSILE_SECONDS := 0.18
const _BURST_SECONDS := 0.4
## A missile flies this many tiles over the ground.
const _HEIGHT := 0.5

var _visual: String
## Zero for a missile.
var _radius := 0.0


func _overworld_setup(client: OverworldClient, used: OverworldWire.AbilityUsedMsg) -> void:
	material = _Lettering.UNLIT
	var zone := client.zone
	var ability := _Json.entry(client.world, "abilities", used.ability)
	var tile := _Json.number(zone.map, "tile_width")
	var user: OverworldBody = zone.bodies.get(used.body)
	_visual = _Json.text(ability, "visual")
	if used.area != null or ability.get("target") != "enemy":
		var radius := used.area.radius / float(OverworldZone.UNITS_PER_PIXEL) if used.area != null else _Json.number(ability, "radius")
		_burst(zone, maxf(0.5 * tile, radius))
	elif user != null and _Palette.has_missile(_visual):
		_shoot(user.position, Vector2.UP * _HEIGHT * tile)
	else:
		hide()
		queue_free()


func _draw() -> void:
	if _radius > 0.0:
		draw_circle(Vector2.ZERO, _radius, _Palette.colour_of(_visual))
	else:
		_Palette.draw_missile(self, _visual)


func _burst(zone: OverworldZone, radius: float) -> void:
	var centre := position
	_radius = radius
	z_index = _Depth.MARKS
	transform = zone.projection.scaled(Vector2.ONE * OverworldZone.UNITS_PER_PIXEL)
	position = centre
	create_tween().tween_property(self, "modulate:a", 0.0, _BURST_SECONDS).from(0.7).finished.connect(queue_free)


func _shoot(from: Vector2, lift: Vector2) -> void:
	rotation = from.angle_to_point(position)
	create_tween().tween_property(self, "position", position + lift, _MISSILE_SECONDS).finished.connect(queue_free)
	position = from + lift
