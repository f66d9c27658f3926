extends RefCounted
## A sprite sheet: some images, and how they are cut into frames.

const _Cut := preload("cut.gd")

var textures: Array[Texture2D]
var cut: _Cut
## How wide the art is, and how far it reaches above the body's position, in tiles.
var size: Vector2


func _init(loaded: Array[Texture2D], images: Array[Image], cut_as: _Cut) -> void:
	textures = loaded
	cut = cut_as
	# A long creature seen from the front looks as tall as it is long, so the shortest side counts.
	var top := _visible_part(images, "open", _Cut.SOUTH).position.y
	for facing: int in [_Cut.EAST, _Cut.SOUTH, _Cut.WEST, _Cut.NORTH]:
		top = maxf(top, _visible_part(images, "stand", facing).position.y)
	size = Vector2(_visible_part(images, "stand", _Cut.SOUTH).size.x, -top) / cut.pixels_per_tile


# The opaque part of an animation's first frame, from the body's position.
func _visible_part(images: Array[Image], animation: String, facing: int) -> Rect2:
	var frame := cut.clip(animation, facing).frames[0]
	var pixels := images[frame.image].get_region(frame.region)
	if frame.rotated:
		pixels.rotate_90(COUNTERCLOCKWISE)
	var used := Rect2(pixels.get_used_rect())
	return Rect2(frame.place.position + used.position, used.size) if used.has_area() else Rect2()
