extends RefCounted
# Something to walk up to: a body, or else the nearest point of an area.

const _Geometry := preload("geometry.gd")

var body: OverworldBody
var area: Rect2i
# The distance that counts as arriving, in units.
var reach: float
var needs_sight: bool
# The area is one point, which stands for the nearest spot where the body fits.
var is_place := false


func _init(within: float, in_sight: bool) -> void:
	reach = within
	needs_sight = in_sight


# NOWHERE once the body is gone.
func position(from: Vector2i, tick: int) -> Vector2i:
	if body == null:
		return _Geometry.nearest_in(area, from)
	return body._position_after(tick) if body.in_sight else _Geometry.NOWHERE
