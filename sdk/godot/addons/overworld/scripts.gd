class_name OverworldScripts
extends "internal/feature.gd"
## What a world's scripts offer, as [member OverworldClient.scripts]: dialogue, shops, quests,
## hints, commands and windows.
##
## When a request succeeds, the properties already show its result, except that a window which a
## script opens may come a moment later. Unlike an item request, it is not repeated after a
## reconnect: with the code [code]disconnected[/code] it may or may not have counted.
## Show all text as plain text.

## [member dialogue] has changed.
signal dialogue_changed
## [member shop] has changed.
signal shop_changed
## [member quests] has changed.
signal quests_changed
## [member hint] has changed.
signal hint_changed
## A window has opened, or has new contents.
signal window_changed(window: OverworldWire.WindowMsg)
## The player, a script or an outage has closed a window.
signal window_closed(id: String)
## A script has sent JSON to the client.
signal message_received(name: String, data: Variant)
## An effect to draw and a sound to play.
signal cue_played(cue: OverworldWire.CueMsg)
## A script asks for a body to play an animation.
signal animation_played(animation: OverworldWire.AnimateMsg)
## A script asks for the camera to look at a point for a while.
signal look_requested(look: OverworldWire.LookAtMsg)

const _Clock := preload("internal/clock.gd")
const _Json := preload("internal/json.gd")

## The open page, until it is answered or closed, or its speaker is out of reach. Otherwise null.
var dialogue: OverworldWire.DialogueMsg
## The shop that a script has opened, or null.
var shop: OverworldWire.ShopMsg
## Every quest that is not locked. Their texts are in the world's [code]scripts.quests[/code].
var quests: Array[OverworldWire.QuestStandingMsg] = []
## The entry of the world's [code]scripts.hints[/code] to show now, or an empty dictionary. It has
## [code]id[/code], [code]text[/code] and perhaps [code]touch[/code], a text for touch screens. In
## both, a capital or a digit in braces, such as {B}, stands for that key.
var hint := {}
## The open windows by id, oldest first. A change of zone, a reconnect and a reload close them all.
var windows: Dictionary[String, OverworldWire.WindowMsg] = {}

# The windows whose request to close has no answer yet, with the number of that request.
var _closing: Dictionary[String, int] = {}
var _time: OverworldWire.GameTimeMsg
var _time_came_at := 0.0


func _init(client: OverworldClient) -> void:
	super(client)
	client.world_changed.connect(_find_hint)


## Whether [method talk] applies to a body: a fixture that talks, or an entity that can be used.
func can_talk(body: OverworldBody) -> bool:
	if body.entity >= 0:
		return body.status.usable
	var talkers := _Json.list(_Json.object(_client.world, "scripts"), "talkers")
	return body.kind == OverworldWire.BodyKind.FIXTURE and body.name.to_lower() in talkers


## Walks up to a fixture or an entity, and talks to it or uses it.
func talk(body: OverworldBody) -> OverworldResult:
	var walk := await _client.items.reach(body)
	if not walk.ok:
		return walk
	var message := _message()
	message.script_.talk = body.id
	return await _client._request(message)


## Answers the open page with an index into its choices.
func choose(choice: int) -> OverworldResult:
	var message := _message()
	message.script_.choose = OverworldWire.ChooseMsg.new()
	message.script_.choose.dialogue = dialogue.id if dialogue else 0
	message.script_.choose.choice = choice
	return await _client._request(message)


## Answers a page that has a question. Give a number as its digits.
func answer(text: String) -> OverworldResult:
	var message := _message()
	message.script_.answer = OverworldWire.AnswerMsg.new()
	message.script_.answer.dialogue = dialogue.id if dialogue else 0
	message.script_.answer.text = text
	return await _client._request(message)


## Leaves the open page unanswered.
func close_dialogue() -> void:
	_set_dialogue(null)


## Buys from the open [member shop].
func buy(item: String, count := 1) -> OverworldResult:
	var message := _message()
	message.script_.purchase = OverworldWire.PurchaseMsg.new()
	message.script_.purchase.shop = shop.id if shop else 0
	message.script_.purchase.item = item
	message.script_.purchase.count = maxi(count, 0)
	return await _client._request(message)


## Empties [member shop].
func close_shop() -> void:
	_set_shop(null)


## A quest's entry in [member quests], or null while it is locked.
func quest(id: String) -> OverworldWire.QuestStandingMsg:
	for standing in quests:
		if standing.id == id:
			return standing
	return null


## Dismisses [member hint] for good.
func end_hint() -> OverworldResult:
	var message := _message()
	message.script_.end_hint = _Json.text(hint, "id")
	return await _client._request(message) if hint else OverworldResult._success()


## Opens one of the world's [code]scripts.menus[/code].
func open_window(id: String) -> OverworldResult:
	var message := _message()
	message.script_.open_window = id
	return await _client._request(message)


## Presses a widget's action. [param inputs] has what the player has typed or chosen, by the
## widgets' names. A window takes one press at a time.
func press(window_id: String, action: String, inputs: Dictionary[String, String] = {}) -> OverworldResult:
	var message := _message()
	message.script_.press = OverworldWire.PressMsg.new()
	message.script_.press.window = window_id
	message.script_.press.action = action
	message.script_.press.inputs = inputs
	return await _client._request(message)


## Removes one of [member windows] at once, and tells the server.
func close_window(id: String) -> void:
	if windows.has(id):
		var message := _message()
		message.script_.close_window = id
		_closing[id] = _client.send(message)
		_remove_window(id)


## Runs one of the world's [code]scripts.commands[/code], named without the slash.
func command(name: String, text := "") -> OverworldResult:
	var message := _message()
	message.script_.command = OverworldWire.CommandMsg.new()
	message.script_.command.name = name
	message.script_.command.text = text
	return await _client._request(message)


## Passes data to a script's handler. It must have just the fields that the script declares.
func send_message(name: String, data := {}) -> OverworldResult:
	var message := _message()
	message.script_.message = OverworldWire.WindowMessageMsg.new()
	message.script_.message.name = name
	message.script_.message.data = JSON.stringify(_Json.with_integers(data))
	return await _client._request(message)


func _hour() -> float:
	var day_ms := _Json.number(_Json.object(_client.world, "time"), "day_length_ms")
	if _time == null or day_ms == 0.0:
		return -1.0
	return fmod(_time.hour + 24.0 * (_Clock.now_ms() - _time_came_at) / day_ms, 24.0)


func _on_event(event: OverworldWire.ScriptEventMsg) -> void:
	match event.kind_case:
		OverworldWire.ScriptEventMsg.KindCase.HANDLED:
			_forget_closing(event.handled)
			_client._answer(event.handled, OverworldResult._success())
		OverworldWire.ScriptEventMsg.KindCase.DIALOGUE:
			if event.dialogue.id:
				close_shop()
			_set_dialogue(event.dialogue if event.dialogue.id else null)
		OverworldWire.ScriptEventMsg.KindCase.SHOP:
			_set_shop(event.shop)
		OverworldWire.ScriptEventMsg.KindCase.QUESTS:
			quests = event.quests.quests
			quests_changed.emit()
		OverworldWire.ScriptEventMsg.KindCase.WINDOW:
			_on_window(event.window)
		OverworldWire.ScriptEventMsg.KindCase.MESSAGE:
			message_received.emit(event.message.name, _Json.parse(event.message.data))
		OverworldWire.ScriptEventMsg.KindCase.PROFILE:
			_client.combat._set_profile(event.profile)
			_find_hint()
		OverworldWire.ScriptEventMsg.KindCase.TIME:
			_time = event.time
			_time_came_at = _Clock.now_ms()
		_:
			if _client.phase == OverworldClient.Phase.PLAYING:
				_show(event)


func _show(event: OverworldWire.ScriptEventMsg) -> void:
	if event.cue:
		cue_played.emit(event.cue)
	elif event.animate:
		animation_played.emit(event.animate)
	elif event.look_at:
		look_requested.emit(event.look_at)


func _on_window(window: OverworldWire.WindowMsg) -> void:
	if window.closed:
		_remove_window(window.id)
	elif not _closing.has(window.id): # A redraw that crosses the request to close must not reopen it.
		windows[window.id] = window
		window_changed.emit(window)


func _find_hint() -> void:
	var profile := _client.combat.profile
	var found := {}
	for known: Dictionary in _Json.list(_Json.object(_client.world, "scripts"), "hints"):
		if profile and _Json.text(known, "id") == profile.hint:
			found = known
	if found != hint:
		hint = found
		hint_changed.emit()


func _on_play() -> void:
	_time = null
	if hint:
		hint = {}
		hint_changed.emit()
	if quests:
		quests = []
		quests_changed.emit()


func _on_interrupted() -> void:
	_closing.clear()
	close_dialogue()
	close_shop()
	for id: String in windows.keys():
		_remove_window(id)


func _on_refusal(refusal: OverworldWire.RefusalMsg) -> void:
	_forget_closing(refusal.request)


func _update(zone: OverworldZone) -> void:
	if dialogue and _is_out_of_reach(zone, dialogue.body):
		close_dialogue()
	if shop and _is_out_of_reach(zone, shop.body):
		close_shop()
	for window: OverworldWire.WindowMsg in windows.values():
		if _is_out_of_reach(zone, window.body):
			close_window(window.id)


func _is_out_of_reach(zone: OverworldZone, speaker: int) -> bool:
	return speaker != 0 and not (zone.bodies.has(speaker) and _client.items.is_in_reach(zone.bodies[speaker]))


func _forget_closing(request: int) -> void:
	var id: Variant = _closing.find_key(request)
	if id != null:
		_closing.erase(id)


func _remove_window(id: String) -> void:
	if windows.erase(id):
		window_closed.emit(id)


func _set_dialogue(next: OverworldWire.DialogueMsg) -> void:
	if next != dialogue:
		dialogue = next
		dialogue_changed.emit()


func _set_shop(next: OverworldWire.ShopMsg) -> void:
	if next != shop:
		shop = next
		shop_changed.emit()


static func _message() -> OverworldWire.ClientMessageMsg:
	var message := OverworldWire.ClientMessageMsg.new()
	message.script_ = OverworldWire.ScriptRequestMsg.new()
	return message
