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
	_picture.tooltip_text = widget.text
	_picture.accessibility_name = widget.text
	OverworldArt.of(form.client).fetch(widget.image, _show_texture.bind(widget.image))


func _show_texture(texture: Texture2D, path: String) -> void:
	if path == widget.image:
		_picture.texture = texture
		_picture.custom_minimum_size = Vector2.ZERO if texture == null else texture.get_size().maxf(_LEAST_SIDE).min(_MOST)
