extends Node2D
## The built-in warning on the ground, which fills as the cast goes on. The view scales it to the area.

const _Lettering := preload("../lettering.gd")
const _Palette := preload("palette.gd")
const _RADIUS := 100.0

var _client: OverworldClient
var _caster: int
var _colour := Color("9fd8ff")


func _overworld_setup(client: OverworldClient, cast: OverworldWire.CastBeganMsg) -> void:
	material = _Lettering.UNLIT
	_client = client
	_caster = cast.body
	if client.zone.bodies.has(cast.body) and client.zone.is_foe(client.zone.bodies[cast.body]):
		_colour = _Palette.FOE


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, _RADIUS, Color(_colour, 0.22))
	draw_circle(Vector2.ZERO, _RADIUS * _client.combat.cast_progress(_caster), Color(_colour, 0.35))
	draw_circle(Vector2.ZERO, _RADIUS, _colour, false, 3.0 / maxf(0.01, transform.x.length()))
