extends Node2D
## The built-in projectile.

const _Json := preload("../json.gd")
const _Lettering := preload("../lettering.gd")
const _Palette := preload("palette.gd")

var _visual: String


func _overworld_setup(client: OverworldClient, projectile: OverworldWire.ProjectileMsg) -> void:
	material = _Lettering.UNLIT
	var ability := _Json.entry(client.world, "abilities", projectile.ability)
	_visual = _Json.text(ability, "visual")
	scale *= maxf(1.0, _Json.number(_Json.object(ability, "projectile"), "radius") / 8.0)


func _draw() -> void:
	_Palette.draw_missile(self, _visual)
