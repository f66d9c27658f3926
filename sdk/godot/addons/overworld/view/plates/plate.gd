extends Node2D
## The built-in plate over a body's head: its name and title, health and cast bars, a quest mark, and what it says.

const _Lettering := preload("../lettering.gd")
const _Palette := preload("../effects/palette.gd")
const _Kind := OverworldWire.BodyKind
const _BUBBLE := preload("bubble.tres")
const NAME_SIZE := 13
const _TITLE_SIZE := 11
const _MARK_SIZE := 30
const _BAR := Vector2(38, 4)
const _BUBBLE_WIDTH := 190.0

## Whether there is room for the name.
var named := false:
	set(value):
		if value != named:
			named = value
			queue_redraw()
## "!", "?" or nothing.
var mark := "":
	set(value):
		if value != mark:
			mark = value
			queue_redraw()
var speech := "":
	set(value):
		speech = value
		z_index = 1 if value else 0
		queue_redraw()
## Zero if there is no name to show.
var name_width := 0.0
## It has a health bar, so it shows even without its name.
var is_hurt := false

var _client: OverworldClient
var _body: OverworldBody
var _name := ""
var _title := ""


func _init() -> void:
	use_parent_material = true


func _overworld_setup(client: OverworldClient, body: OverworldBody) -> void:
	_client = client
	_body = body
	_overworld_changed()


func _overworld_changed() -> void:
	var written := _body.status.name if _body.entity >= 0 else _body.name
	if _body.kind in [_Kind.DOOR, _Kind.LOOT] or (_body.dead and _body.kind != _Kind.CORPSE):
		written = ""
	var shown := written if _body.kind in [_Kind.PLAYER, _Kind.CORPSE] else _client.translate(written)
	if shown != _name:
		_name = shown
		name_width = _Lettering.width_of(shown, NAME_SIZE) if shown else 0.0
	_title = _client.translate(_body.status.title)
	is_hurt = _body.status.wounds > 0 and not _body.dead
	queue_redraw()


func _draw() -> void:
	var is_foe := _client.zone.is_foe(_body)
	if is_hurt:
		_draw_bar(-7, 1.0 - _body.status.wounds / 1000.0, _Palette.FOE if is_foe else _Palette.FRIEND)
	if _client.combat.casts.has(_body.id):
		_draw_bar(-1, _client.combat.cast_progress(_body.id), _Palette.GOLD)
	var y := -11.0
	if named and _name:
		_Lettering.draw(self, _name, y, NAME_SIZE, _name_colour(is_foe))
		y -= NAME_SIZE + 2
		if _title:
			_Lettering.draw(self, _title, y, _TITLE_SIZE, Color("d9c8ff"))
			y -= _TITLE_SIZE + 2
	if speech:
		_draw_bubble(y)
	elif mark:
		_Lettering.draw(self, mark, y - 2, _MARK_SIZE, _Palette.GOLD)


func _name_colour(is_foe: bool) -> Color:
	if _body == _client.zone.player:
		return Color("ffe08a")
	if _body.kind == _Kind.CORPSE:
		return Color("c8c4d0")
	return Color("ffb0a0") if is_foe else Color.WHITE if _body.kind == _Kind.PLAYER else Color("a8e6a0")


func _draw_bar(y: float, fraction: float, colour: Color) -> void:
	var bar := Rect2(Vector2(-_BAR.x / 2, y), _BAR)
	draw_rect(bar.grow(1), _Lettering.OUTLINE)
	draw_rect(Rect2(bar.position, _BAR * Vector2(fraction, 1)), colour)


func _draw_bubble(bottom: float) -> void:
	var lines := TextParagraph.new()
	lines.add_string(speech, ThemeDB.fallback_font, NAME_SIZE)
	lines.break_flags = TextServer.BREAK_WORD_BOUND | TextServer.BREAK_ADAPTIVE
	lines.width = _BUBBLE_WIDTH
	var size := lines.get_size()
	var corner := Vector2(-size.x / 2, bottom - size.y - 4).round()
	draw_style_box(_BUBBLE, Rect2(corner, size).grow_individual(7, 3, 7, 3))
	lines.draw(get_canvas_item(), corner, _Lettering.OUTLINE)
