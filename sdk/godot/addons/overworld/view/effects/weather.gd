extends CPUParticles2D
## Rain, snow, leaves, embers or fireflies, over all that is on the screen.

const _Depth := preload("../depth.gd")
const _Lettering := preload("../lettering.gd")
## For each: how many particles, their seconds of life, their drift in tiles a second, their size in sixteenths of a
## tile, and their colour.
const STYLES: Dictionary[String, Array] = {
	"rain": [220, 0.5, Vector2(-3.5, 11), Vector2i(1, 6), Color("d2e6fa90")],
	"snow": [160, 6.0, Vector2(0.3, 1.1), Vector2i(2, 2), Color("ffffffd0")],
	"leaves": [32, 6.0, Vector2(1.2, 0.8), Vector2i(2, 3), Color("ee9638")],
	"embers": [70, 3.5, Vector2(0.2, -0.9), Vector2i(1, 1), Color("ffbd3a")],
	"fireflies": [32, 5.0, Vector2(0.1, -0.2), Vector2i(1, 1), Color("f6ff8c")],
}


func _init(weather: String, tile: float) -> void:
	var style := STYLES[weather]
	var drift: Vector2 = style[2]
	var size: Vector2i = style[3]
	var picture := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	picture.fill(Color.WHITE)
	texture = ImageTexture.create_from_image(picture)
	material = _Lettering.UNLIT
	z_index = _Depth.AIR
	amount = style[0]
	lifetime = style[1]
	color = style[4]
	color_ramp = Gradient.new()
	color_ramp.offsets = [0.0, 0.15, 0.8, 1.0]
	color_ramp.colors = [Color.TRANSPARENT, Color.WHITE, Color.WHITE, Color.TRANSPARENT]
	emission_shape = EMISSION_SHAPE_RECTANGLE
	gravity = Vector2.ZERO
	direction = drift
	spread = 0.0 if weather == "rain" else 30.0
	particle_flag_align_y = true
	initial_velocity_min = 0.7 * drift.length() * tile
	initial_velocity_max = 1.3 * drift.length() * tile
	scale_amount_min = tile / 20
	scale_amount_max = tile / 14


func _process(_delta: float) -> void:
	var screen := get_canvas_transform().affine_inverse() * get_viewport_rect()
	global_position = screen.get_center()
	emission_rect_extents = 0.65 * screen.size
