extends "widget.gd"

const _LEAST_SIDE := 32.0
const _MOST := Vector2(360, 240)

var _picture := TextureRect.new()


func _init() -> void:
	_picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_picture.texture_filter = TEXTURE_FILTER_NEAREST
	add_child(_picture)


func refresh() -> void:
	var path := widget.image
	_picture.tooltip_text = widget.text
	_picture.accessibility_name = widget.text
	var texture := await OverworldArt.of(form.client).texture(path)
	if path == widget.image:
		_picture.texture = texture
		_picture.custom_minimum_size = Vector2.ZERO if texture == null else texture.get_size().maxf(_LEAST_SIDE).min(_MOST)
