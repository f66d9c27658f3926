class_name OverworldDialogue
extends OverworldPanel
## Shows the page of dialogue that is open, with its choices or its question. All text is plain text.

const _FindClient := preload("../view/find_client.gd")
const _WIDTH := 400.0
# The second click of a double click must not answer the next page.
const _DOUBLE_CLICK_MS := 300
const _MAX_ANSWER := 240
# More choices than fit in this height scroll.
const _MAX_CHOICES_HEIGHT := 300.0

## Defaults to the nearest client among the ancestors.
@export var client: OverworldClient

var _text := Label.new()
var _answer := LineEdit.new()
var _scroll := ScrollContainer.new()
var _choices := VBoxContainer.new()
var _page: OverworldWire.DialogueMsg
var _waiting := false
var _answered_at := -_DOUBLE_CLICK_MS


func _ready() -> void:
	hide()
	client = _FindClient.of(self, client)
	if client == null:
		return
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_text.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_text.custom_minimum_size.x = _WIDTH
	_answer.max_length = _MAX_ANSWER
	_answer.keep_editing_on_text_submit = true
	_answer.text_submitted.connect(func(_typed: String) -> void: _reply(_send_answer))
	_choices.size_flags_horizontal = SIZE_EXPAND_FILL
	_choices.minimum_size_changed.connect(_fit_choices)
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.follow_focus = true
	_scroll.add_child(_choices)
	var column := VBoxContainer.new()
	for control: Control in [_text, _answer, _scroll]:
		column.add_child(control)
	add_child(column)
	closed.connect(client.scripts.close_dialogue)
	client.scripts.dialogue_changed.connect(_show_page)
	client.zone_entered.connect(_show_page.unbind(1))
	_show_page()


func _show_page() -> void:
	_page = client.scripts.dialogue
	# A page that a script opens on entering comes before the zone does.
	if _page == null or client.phase != OverworldClient.Phase.PLAYING:
		hide()
		return
	var speaker: OverworldBody = client.zone.bodies.get(_page.body)
	title = "" if speaker == null else client.translate(speaker.status.name if speaker.entity >= 0 else speaker.name)
	_text.text = _page.text
	_answer.visible = _page.question != null
	_answer.clear()
	for button in _choices.get_children():
		_choices.remove_child(button)
		button.queue_free()
	for i in _page.choices.size():
		_add_choice(_page.choices[i], client.scripts.choose.bind(i))
	open()
	if _page.question != null:
		_answer.placeholder_text = "%d – %d" % [_page.question.low, _page.question.high] if _page.question.number else ""
		_add_choice(client.tr("Answer"), _send_answer)
		_answer.grab_focus()
		return
	if _page.choices.is_empty():
		_add_choice(client.tr("Farewell"), close)
	# A page that a script opens by itself must not take the keys from someone who is typing.
	if get_viewport().gui_get_focus_owner() == null:
		(_choices.get_child(0) as Control).grab_focus()


func _add_choice(text: String, send: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.pressed.connect(_reply.bind(send))
	_choices.add_child(button)


func _fit_choices() -> void:
	_scroll.custom_minimum_size.y = minf(_choices.get_combined_minimum_size().y, _MAX_CHOICES_HEIGHT)


func _reply(send: Callable) -> void:
	if _waiting or Time.get_ticks_msec() - _answered_at < _DOUBLE_CLICK_MS:
		return
	_waiting = true
	_answered_at = Time.get_ticks_msec()
	await send.call()
	_waiting = false


func _send_answer() -> void:
	await client.scripts.answer(_answer.text)
