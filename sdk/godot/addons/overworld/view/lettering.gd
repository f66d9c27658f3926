extends RefCounted
## Outlined text over the world, in the project's default font.

const FONT := preload("font.tres")
## Keeps text and effects bright at night.
const UNLIT := preload("unlit.tres")
const OUTLINE := Color("12131f")


static func width_of(text: String, size: int) -> float:
	return FONT.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x


## Draws one line, centred on x = 0, with its baseline at y.
static func draw(on: CanvasItem, text: String, y: float, size: int, colour: Color) -> void:
	var at := Vector2(-roundf(width_of(text, size) / 2), y)
	on.draw_string_outline(FONT, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, maxi(6, roundi(size / 3.0)), OUTLINE)
	on.draw_string(FONT, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, colour)
