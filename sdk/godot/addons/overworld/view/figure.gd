class_name OverworldFigure
extends Node2D
## An animated figure from the world's sprite sheets, with its feet at the origin.
##
## [OverworldView] draws each body with one. Add your own for a portrait:
## [codeblock]
## figure.wear(client, ["body-light", "hair-long-red"])
## [/codeblock]

## New art has arrived, and shows from the next frame.
signal dressed

const _Json := preload("json.gd")
const _Cut := preload("figures/cut.gd")
const _Sheet := preload("figures/sheet.gd")
const _SHADOW := preload("figures/shadow.tres")
const _SHADOW_FLATNESS := 0.4
const _MISSING_ART := Color("b27cf0")
const _NEVER := 1 << 62

## How many pixels one tile of the world spans.
@export var tile_size := 48.0:
	set(value):
		tile_size = value
		_measure()
## The direction on the screen.
@export_enum("East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east") var facing := 2:
	set(value):
		facing = value & 7
		if facing != _Cut.SOUTH and facing != _Cut.NORTH:
			_side = _Cut.WEST if facing > _Cut.SOUTH and facing < _Cut.NORTH else _Cut.EAST
		_due = 0
## What it plays unless [method play] interrupts: "stand", "walk", "die", "open" or any other of its sheets.
@export var animation := "stand":
	set(value):
		if value != animation:
			# A figure that is dead or open before it first shows is on its last frame at once.
			_since = -_NEVER if _frames.is_empty() else Time.get_ticks_msec()
			animation = value
			_due = 0

## How wide the art is, and how far it reaches above the origin, in pixels.
var size := Vector2(24, 48)

var _sheets: Array[_Sheet] = []
# The distinct cuts of the sheets, with the clip and the frame that each shows. A wardrobe usually has one.
var _cuts: Array[_Cut] = []
var _clips: Array[_Cut._Clip] = []
var _frames: Array[_Cut._Frame] = []
var _request := 0
var _lacks_art := false
var _shadowed := true
# How far above the origin it is drawn, as a rider is.
var _lift := 0.0
var _side := _Cut.EAST
# Times are in ms. This is when the frame next changes.
var _due := 0
var _since := -_NEVER
# Keeps the figures of a crowd out of step.
var _phase := randi() % 1000
var _action := ""
var _action_from := 0
var _action_until := 0
var _action_repeats := false


func _init() -> void:
	texture_filter = TEXTURE_FILTER_NEAREST


func _process(_delta: float) -> void:
	var now := Time.get_ticks_msec()
	if now >= _due:
		_advance(now)


func _draw() -> void:
	if _lacks_art:
		draw_rect(Rect2(-size.x / 2, -0.75 * size.y, size.x, size.y), _MISSING_ART)
	if _frames.is_empty():
		return
	if _shadowed and _lift == 0.0 and _cuts[0].has_shadow:
		var shadow := Vector2(size.x, size.x * _SHADOW_FLATNESS) * 1.1
		draw_texture_rect(_SHADOW, Rect2(-shadow / 2, shadow), false)
	var cut: _Cut = null
	var frame: _Cut._Frame = null
	for sheet in _sheets:
		if sheet.cut != cut:
			cut = sheet.cut
			var index := _cuts.find(cut)
			frame = _frames[index]
			draw_set_transform_matrix(_transform_of(cut, _clips[index], frame))
		draw_texture_rect_region(sheet.textures[frame.image], Rect2(Vector2.ZERO, frame.region.size), frame.region)


## Shows wardrobe layers by their ids, such as a character's appearance and then its class's outfit. A later id
## replaces an earlier one of the same slot.
func wear(client: OverworldClient, layer_ids: PackedStringArray) -> void:
	var layers := _Json.list(_Json.object(client.world, "wardrobe"), "layers")
	var by_slot: Dictionary[String, String] = {}
	for id in layer_ids:
		for layer: Dictionary in layers:
			if layer["id"] == id.to_lower():
				by_slot[layer["slot"]] = layer["id"]
	var keys := PackedStringArray()
	for layer: Dictionary in layers:
		if by_slot.get(layer["slot"]) == layer["id"]:
			keys.append(_Json.text(layer, "image"))
	show_sheets(client, keys)


## Shows sheets by their keys in the wardrobe's [code]sheets[/code], bottom first, such as a mob's
## [code]sheet[/code]. The old art stays until all the new has come, which may be at once: see [signal dressed].
func show_sheets(client: OverworldClient, keys: PackedStringArray) -> void:
	_request += 1
	OverworldArt.of(client)._fetch_sheets(keys, _set_sheets.bind(_request, true))


## Plays an animation once through, or for some seconds. "stand" ends the last one. A name that no sheet of the
## figure has is ignored.
func play(action: String, seconds := 0.0) -> void:
	var length := 0
	for cut in _cuts:
		if cut.plays(action):
			length = maxi(length, cut.clip(action, facing, _side).length)
	if length == 0:
		return
	_action = action
	_action_repeats = seconds > 0.0
	_action_from = Time.get_ticks_msec()
	_action_until = 0 if action == "stand" else _action_from + (roundi(seconds * 1000) if _action_repeats else length)
	_due = 0


func _set_sheets(sheets: Array[_Sheet], request: int, needs_art: bool) -> void:
	if request != _request:
		return
	_sheets = sheets
	_lacks_art = needs_art and sheets.is_empty()
	_cuts.clear()
	for sheet in sheets:
		if not _cuts.has(sheet.cut):
			_cuts.append(sheet.cut)
	_clips.resize(_cuts.size())
	_frames.resize(_cuts.size())
	_measure()
	_advance(Time.get_ticks_msec())
	dressed.emit()


func _measure() -> void:
	size = Vector2(0.5, 1.0) if _sheets.is_empty() else Vector2(_sheets[0].size.x, 0.5)
	for sheet in _sheets:
		size.y = maxf(size.y, sheet.size.y)
	size *= tile_size
	queue_redraw()


# Chooses the frames for a time, and notes when they next change, so that most calls of _process do nothing.
func _advance(now: int) -> void:
	var acting := now < _action_until and animation != "die"
	_due = _action_until if acting else _NEVER
	for i in _cuts.size():
		var clip := _cuts[i].clip(_action if acting else animation, facing, _side)
		var loops := clip.loops and _action_repeats if acting else animation == "walk" or (clip.loops and animation != "die")
		var elapsed := now - _action_from if acting else (now + _phase if loops else now - _since)
		elapsed = elapsed % clip.length if loops else mini(elapsed, clip.length)
		var step := mini(clip.ends.bsearch(elapsed, false), clip.ends.size() - 1)
		if elapsed < clip.length:
			_due = mini(_due, now + clip.ends[step] - elapsed)
		if clip != _clips[i] or clip.frames[step] != _frames[i]:
			_clips[i] = clip
			_frames[i] = clip.frames[step]
			queue_redraw()


# From the pixels of a frame's region to the figure's.
func _transform_of(cut: _Cut, clip: _Cut._Clip, frame: _Cut._Frame) -> Transform2D:
	var zoom := tile_size / cut.pixels_per_tile
	var across := -zoom if clip.mirrored else zoom
	var placed := Transform2D(Vector2(across, 0), Vector2(0, zoom), frame.place.position * Vector2(across, zoom))
	if frame.rotated:
		placed *= Transform2D(Vector2.UP, Vector2.RIGHT, Vector2(0, frame.place.size.y))
	if clip.lying:
		placed = Transform2D(Vector2.DOWN, Vector2.LEFT, Vector2(-size.y / 2, -size.x / 4)) * placed
	placed.origin.y -= _lift
	return placed
