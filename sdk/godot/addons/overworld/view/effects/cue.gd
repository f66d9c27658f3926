extends CPUParticles2D
## The built-in puff of particles for an effect that a script asks for.

const _Json := preload("../json.gd")
const _Lettering := preload("../lettering.gd")
const _COLOURS: Dictionary[String, Color] = {
	"fire": Color("ff8a3c"), "heal": Color("8df08d"), "ice": Color("9fe4ff"), "smoke": Color("8a8794"), "sparkle": Color("fff2a8"),
}


func _overworld_setup(client: OverworldClient, cue: OverworldWire.CueMsg) -> void:
	var tile := _Json.number(client.zone.map, "tile_width")
	var rises := cue.effect in ["fire", "heal", "smoke"]
	material = _Lettering.UNLIT
	position.y -= 0.3 * tile
	amount = 28
	lifetime = 0.8
	one_shot = true
	explosiveness = 0.6 if rises else 1.0
	emission_shape = EMISSION_SHAPE_SPHERE
	emission_sphere_radius = 0.4 * tile
	direction = Vector2.UP
	spread = 20.0 if rises else 180.0
	gravity = Vector2.ZERO
	initial_velocity_min = 0.6 * tile
	initial_velocity_max = 1.8 * tile
	scale_amount_min = tile / 16
	scale_amount_max = tile / (4 if cue.effect == "smoke" else 8)
	color = _COLOURS.get(cue.effect, Color("ffd84a"))
	color_ramp = Gradient.new()
	color_ramp.colors = [Color.WHITE, Color.TRANSPARENT]
	color_ramp.set_offset(0, 0.6)
	finished.connect(queue_free)
	restart()
