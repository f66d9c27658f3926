extends RefCounted
## The colours and shapes that the built-in effects share.

const FOE := Color("ff5a4a")
const FRIEND := Color("6fdc6f")
const GOLD := Color("ffd84a")
## By an ability's "visual".
const _VISUALS: Dictionary[String, Color] = {
	"arrow": Color("e8cf9a"), "fire": Color("ff8a3c"), "frost": Color("9fe4ff"), "heal": Color("8df08d"), "aura": Color("d9b0ff"),
}


static func colour_of(visual: String) -> Color:
	return _VISUALS.get(visual, Color("e4e8f0"))


## Whether something flies from the user to the target.
static func has_missile(visual: String) -> bool:
	return visual in ["arrow", "fire", "frost"]


## Draws a missile with a radius of about 8 pixels, which points east.
static func draw_missile(on: CanvasItem, visual: String) -> void:
	var colour := colour_of(visual)
	if visual == "arrow":
		on.draw_rect(Rect2(-14, -1.5, 20, 3), colour)
		on.draw_colored_polygon([Vector2(6, -5), Vector2(14, 0), Vector2(6, 5)], colour)
	else:
		on.draw_colored_polygon([Vector2(-24, 0), Vector2(0, -7), Vector2(7, -4), Vector2(7, 4), Vector2(0, 7)], colour)
		on.draw_circle(Vector2.ZERO, 4, Color.WHITE)
