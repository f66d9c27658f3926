extends Node2D
## The built-in ring under the selected body.

const _Json := preload("../json.gd")
const _Lettering := preload("../lettering.gd")
const _Palette := preload("palette.gd")

var _body: OverworldBody
var _radius: float
var _colour: Color


func _overworld_setup(client: OverworldClient, body: OverworldBody) -> void:
	_body = body
	material = _Lettering.UNLIT
	_radius = body.radius / float(OverworldZone.UNITS_PER_PIXEL) + 0.4 * _Json.number(client.zone.map, "tile_width")
	_colour = _Palette.FOE if client.zone.is_foe(body) else _Palette.FRIEND


func _process(_delta: float) -> void:
	visible = not _body.dead


func _draw() -> void:
	draw_set_transform(Vector2.ZERO, 0.0, Vector2(1, 0.55))
	draw_circle(Vector2.ZERO, _radius, _colour, false, 3.0, true)
