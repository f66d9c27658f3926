extends Node
## What the player has entered into one of a script's windows, and its presses.

## The drafts or the problem have changed.
signal changed

const _Kind := OverworldWire.WidgetKind

var client: OverworldClient
var window := OverworldWire.WindowMsg.new():
	set(value):
		window = value
		_withdraw_question()
## Why the last press was refused.
var problem := ""

## By name, the values that the server has not taken yet. They show in place of the widgets' own.
var _drafts: Dictionary[String, String] = {}
var _busy := false
## The name of a choice that was changed during a press, and is sent after it.
var _next_choice := ""
var _question: ConfirmationDialog
var _asked: OverworldWire.WidgetMsg


## Some widgets and all those inside them.
static func flatten(widgets: Array[OverworldWire.WidgetMsg]) -> Array[OverworldWire.WidgetMsg]:
	var all: Array[OverworldWire.WidgetMsg] = []
	for widget in widgets:
		all.append(widget)
		all.append_array(flatten(widget.children))
	return all


func value_of(widget: OverworldWire.WidgetMsg) -> String:
	return _drafts.get(widget.name, widget.value)


func write(widget: OverworldWire.WidgetMsg, value: String) -> void:
	_drafts[widget.name] = value


func choose(widget: OverworldWire.WidgetMsg, value: String) -> void:
	write(widget, value)
	if _busy:
		_next_choice = widget.name
	else:
		press(widget)


## Does nothing while another press waits, so that an impatient player acts once.
func press(widget: OverworldWire.WidgetMsg) -> void:
	if _busy or widget.action.is_empty():
		return
	if widget.confirm:
		_ask(widget)
	else:
		_send(widget.action)


func _ask(widget: OverworldWire.WidgetMsg) -> void:
	if _question == null:
		_question = ConfirmationDialog.new()
		_question.title = ""
		_question.dialog_autowrap = true
		_question.confirmed.connect(func() -> void: _send(_asked.action))
		add_child(_question)
	_asked = widget
	_question.dialog_text = widget.confirm
	_question.ok_button_text = widget.text
	_question.cancel_button_text = client.tr("Cancel")
	_question.popup_centered(Vector2i(360, 0))
	_question.get_cancel_button().grab_focus()


# The question goes away if the window stops offering what it asks about.
func _withdraw_question() -> void:
	if _question == null:
		return
	for widget in flatten(window.widgets):
		if widget.action == _asked.action and widget.confirm == _asked.confirm:
			return
	_question.hide()


func _send(action: String) -> void:
	if _busy:
		return
	var widgets := flatten(window.widgets)
	var sent: Dictionary[String, String] = {}
	for widget in widgets:
		if _drafts.has(widget.name):
			sent[widget.name] = _drafts[widget.name]
	_busy = true
	var result := await client.scripts.press(window.id, action, sent)
	_busy = false
	problem = "" if result.ok else result.message
	# After a failure, what was typed stays to be corrected. A choice goes back, to match what the window shows.
	for widget in widgets:
		if sent.get(widget.name) == _drafts.get(widget.name) and (result.ok or widget.kind in [_Kind.SELECT, _Kind.TABS]):
			_drafts.erase(widget.name)
	changed.emit()
	var waiting := _next_choice
	_next_choice = ""
	for widget in flatten(window.widgets):
		if waiting and widget.name == waiting:
			press(widget)
