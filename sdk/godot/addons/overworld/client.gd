class_name OverworldClient
extends Node
## Plays one character on an Overworld server. It draws nothing.
##
## It follows changes of zone and reloads of the world, and reconnects by itself. To keep playing
## when the scene changes, make it an autoload. If it is freed, what awaits it never resumes.
## [codeblock]
## @onready var client: OverworldClient = $OverworldClient
##
## func _ready() -> void:
##     client.chat_received.connect(func(chat: OverworldWire.ChatMsg) -> void: print(chat.text))
##     var result := await client.play_as_guest("Ana")
##     if result.ok:
##         client.say("Hello")
## [/codeblock]

## [member phase] has changed.
signal phase_changed(phase: OverworldClient.Phase)
## [member place] has changed.
signal place_changed(place: int)
## The client has stopped for good. [param code] is an [enum OverworldWire.CloseCode], such as
## [code]LEFT[/code] or [code]TAKEN_OVER[/code]. After [code]KICKED[/code], show [param reason].
signal ended(code: int, reason: String)
## [member world] has been replaced: at the start, after a reload, or for another language.
signal world_changed
## [member zone] is a new one. Before this, each old body has disappeared. After it, each new one appears.
signal zone_entered(zone: OverworldZone)
## Parts of a large map have come or gone.
signal map_changed
## A body has come into sight. The player's own comes too.
signal body_appeared(body: OverworldBody)
## The server has sent a body's status or look again.
signal body_changed(body: OverworldBody)
## A body has gone out of sight, or its zone has been replaced.
signal body_disappeared(body: OverworldBody)
## A line of chat, unless its speaker is ignored. Show it as plain text, never as BBCode.
signal chat_received(chat: OverworldWire.ChatMsg)
## Any request was refused, whether or not something awaits its result.
signal refused(refusal: OverworldWire.RefusalMsg)
## Each event from the server, after the client has applied it.
signal event_received(event: OverworldWire.EventMsg)
signal _freed

enum Phase {
	IDLE, ## No character has been chosen.
	ENTERING, ## The first zone, or the next one, is loading.
	PLAYING, ## The character is in [member zone].
	RECONNECTING, ## The connection is lost. [member zone] still has the last picture.
	ENDED, ## See [signal ended].
}

const _Clock := preload("internal/clock.gd")
const _Feature := preload("internal/feature.gd")
const _Json := preload("internal/json.gd")
const _Reply := preload("internal/reply.gd")
const _SavedLogin := preload("internal/saved_login.gd")
const _Session := preload("internal/session.gd")

# The server closes a socket that sends a longer message.
const _MAX_MESSAGE_BYTES := 8192

## The server's address. Behind a proxy it may end in a path.
@export var server_url := "http://127.0.0.1:7777":
	set(value):
		if value != server_url:
			server_url = value
			api.url = value
			# One server's token must not go to another.
			if is_inside_tree() or api.token:
				_restore_login()
## The player's languages as BCP 47 tags, best first, such as "de-AT,en". While playing, use
## [method set_language].
@export var language := "":
	set(value):
		language = value
		api.language = value
## Where the login is kept between runs, for each server. A guest who loses it loses its characters.
## If it is empty, nothing is kept.
@export var login_file := "user://overworld_login.cfg"

## Accounts, characters and assets.
var api := OverworldApi.new()
## The target, vitals, abilities and casts.
var combat := OverworldCombat.new(self)
## The inventory, shops, crafting and trade.
var items := OverworldItems.new(self)
## Dialogue, quests, hints, commands and windows.
var scripts := OverworldScripts.new(self)
## The party, the guild and friends.
var social := OverworldSocial.new(self)
## Links, teleports and rising.
var travel := OverworldTravel.new(self)

## The character can act only while it is [constant PLAYING].
var phase := OverworldClient.Phase.IDLE
## The place in line, from 1, while the server has no room. Otherwise 0.
var place := 0
## The id of the character that is played, or 0.
var character := 0
## The answer of [code]/api/world[/code], whose lists the protocol's indexes refer to. As always in
## Godot's JSON, its numbers are floats.
var world := {}
## Null until the first zone has been entered. It is kept while the client reconnects.
var zone: OverworldZone
## The server's tick, with a fraction, to compare with the ticks in events. It is 0 without a socket.
var tick: float:
	get:
		return _session.visit.clock.server_tick(_Clock.now_ms()) if _session.visit else 0.0
## The best recent round trip in seconds, which includes the wait for the server's next tick.
var latency: float:
	get:
		return zone._visit.clock.latency_ms / 1000.0 if zone else 0.0

var _session := _Session.new(api)
var _features: Array[_Feature] = [combat, items, scripts, social, travel]
var _requests := 0
var _replies: Dictionary[int, _Reply] = {}
var _entering: _Reply
var _leaving: _Reply
var _starting := false
# The token before the latest change.
var _last_token := ""


## The nearest client among a node and its ancestors, or null.
static func of(node: Node) -> OverworldClient:
	while node != null and node is not OverworldClient:
		node = node.get_parent()
	return node as OverworldClient


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_priority = -100
	add_child(api, false, Node.INTERNAL_MODE_FRONT)
	api.token_changed.connect(_save_login)
	_session.outdated.connect(_on_visit_ended)
	_session.world_fetched.connect(_on_world_fetched)
	_session.welcomed.connect(_on_welcomed)
	_session.frame_applied.connect(_on_frame_applied)
	_session.visit_ready.connect(_on_visit_ready)
	_session.link.lost.connect(_on_lost)


func _enter_tree() -> void:
	if api.token.is_empty():
		_restore_login()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_freed.emit()


func _process(_delta: float) -> void:
	var now := _Clock.now_ms()
	_session.update(now, zone.focus if zone else Vector2i.MAX)
	if phase == Phase.PLAYING:
		zone._update(now)
	for feature in _features:
		if phase == Phase.PLAYING:
			feature._update(zone)


## Uses the saved login, or makes a guest if there is none or it has ended. The result is that of
## [method OverworldApi.account].
func ensure_login() -> OverworldResult:
	var result := await api.account() if api.token else null
	if result and result.status != HTTPClient.RESPONSE_UNAUTHORIZED:
		return result
	var expired := api.token
	result = await api.request(HTTPClient.METHOD_POST, "/api/guest")
	if not result.ok:
		return result
	# Another window of the game may have saved a guest meanwhile. Replacing it would lose its characters.
	var saved := _SavedLogin.read(login_file, server_url)
	api.token = saved if saved and saved != expired else _Json.text(result.data, "token")
	return await api.account()


## Fills [member world] before a character plays, such as for choosing a class and a look.
func fetch_world() -> OverworldResult:
	return await _session.refresh_world()


## The quickest way in. After [method ensure_login], it plays the account's character of that name,
## which it creates if need be.
func play_as_guest(character_name: String, class_id := "") -> OverworldResult:
	if _starting:
		return OverworldResult._failure("busy", "A login is already under way.")
	_starting = true
	var found := await _find_or_create(character_name, class_id)
	_starting = false
	return await play(_Json.integer(found.data, "id")) if found.ok else found


## Enters the world as one of the characters of [method OverworldApi.account]. It succeeds once the
## phase is [constant PLAYING], and fails if the client ends first. A character that is being played
## is logged out.
func play(character_id: int) -> OverworldResult:
	var reply := _entering
	if reply and not reply.is_settled and character_id == character and _leaving == null:
		return await reply.settled
	if character_id != character and _session.visit:
		_session.leave()
	_settle_waits(OverworldResult._failure("cancelled", "Another character was chosen."))
	reply = _Reply.new()
	_entering = reply
	character = character_id
	_session.start(character_id)
	_interrupt(Phase.ENTERING)
	for feature in _features:
		feature._on_play()
	return await reply.settled


## Logs the character out, and succeeds once it has left. In a fight that takes a while: see
## [member OverworldCombat.logout_tick]. Freeing the client instead leaves the character standing
## in the world for two minutes.
func leave() -> OverworldResult:
	if phase == Phase.IDLE or phase == Phase.ENDED:
		return OverworldResult._success()
	if _leaving == null:
		_leaving = _Reply.new()
	var reply := _leaving
	_session.leave()
	return await reply.settled


## Takes back a [method leave] that waits for a fight to end.
func cancel_leave() -> void:
	if _leaving and combat.logout_tick:
		combat._cancel_logout()


## Sends a line of chat. [param to] is the name for a whisper. For each of [param links], which are
## the player's own stacks, the text must have one U+FFFC.
func say(text: String, channel := OverworldWire.Channel.LOCAL, to := "", links: Array[OverworldWire.StackMsg] = []) -> void:
	var message := _chat_line(text, channel)
	message.say.to = to
	for stack in links:
		message.say.links.append(OverworldItems._pick(stack, stack.count))
	send(message)


## Sends an action that follows the character's name, such as "waves".
func emote(text: String, channel := OverworldWire.Channel.LOCAL) -> void:
	var message := _chat_line(text, channel)
	message.say.emote = true
	send(message)


## Sends any request, and returns the number that a refusal of it carries. Without a socket it is
## refused as [code]disconnected[/code].
func send(message: OverworldWire.ClientMessageMsg) -> int:
	_requests += 1
	message.request = _requests
	var encoded := message.encode()
	if encoded.size() > _MAX_MESSAGE_BYTES:
		_refuse(OverworldResult._failure("too_large", "That is too long to send."))
	elif _session.visit == null:
		_refuse(OverworldResult._disconnected())
	else:
		_session.link.send(encoded)
	return _requests


## Changes [member language] while playing, and fetches [member world] in it. The map keeps its
## text until the next zone.
func set_language(tags: String) -> OverworldResult:
	language = tags
	return await _session.refresh_world()


## A name of a mob, a fixture or an entity, a title or a hit's label, in the player's language. Do
## not apply it to the name of a player or a corpse.
func translate(text: String) -> String:
	return _Json.object(world, "names").get(text, text)


## The hour of the game's day, from 0 up to 24. It is -1 in a world without day and night.
func hour() -> float:
	return scripts._hour()


# Sends a request whose answer repeats its number.
func _request(message: OverworldWire.ClientMessageMsg) -> OverworldResult:
	var reply := _Reply.new()
	_replies[send(message)] = reply
	return await reply.settled


# Refuses the latest request in place of the server.
func _refuse(why: OverworldResult) -> void:
	var refusal := OverworldWire.RefusalMsg.new()
	refusal.request = _requests
	refusal.code = why.code
	refusal.message = why.message
	_on_refusal.call_deferred(refusal)


func _answer(request: int, result: OverworldResult) -> void:
	if _replies.has(request):
		_replies[request].settle(result)
		_replies.erase(request)


func _arrive(departed: OverworldWire.DepartedMsg) -> void:
	_session.arrive(departed)
	_interrupt(Phase.ENTERING)


func _seconds_until(later_tick: int) -> float:
	var visit := _session.visit
	return maxf(0.0, later_tick - tick) * visit.clock.tick_ms / 1000.0 if visit else 0.0


func _chat_line(text: String, channel: OverworldWire.Channel) -> OverworldWire.ClientMessageMsg:
	var message := OverworldWire.ClientMessageMsg.new()
	message.say = OverworldWire.SayMsg.new()
	message.say.text = text
	message.say.channel = channel
	return message


func _find_or_create(character_name: String, class_id: String) -> OverworldResult:
	var result := await ensure_login()
	if not result.ok:
		return result
	for known: Dictionary in _Json.list(result.data, "characters"):
		if _Json.text(known, "name").nocasecmp_to(character_name) == 0:
			result.data = known
			return result
	return await api.create_character(character_name, class_id)


func _restore_login() -> void:
	api.token = _SavedLogin.read(login_file, server_url)


func _save_login() -> void:
	# The end of this login must not erase a newer one of another window.
	if api.token or _SavedLogin.read(login_file, server_url) == _last_token:
		_SavedLogin.write(login_file, server_url, api.token)
	_last_token = api.token


func _on_world_fetched(fetched: Dictionary) -> void:
	world = fetched
	world_changed.emit()


func _on_visit_ended() -> void:
	_interrupt(Phase.ENTERING if phase == Phase.PLAYING else phase)


func _on_welcomed() -> void:
	_set_place(0)
	_on_visit_ended()
	for feature in _features:
		feature._on_welcome()


func _on_frame_applied(frame: OverworldWire.FrameMsg, now: float) -> void:
	var visit := _session.visit
	if phase == Phase.PLAYING:
		zone._predictor.reconcile(visit.clock.input_tick(now))
		for body in visit.picture.disappeared:
			body_disappeared.emit(body)
		for body in visit.picture.appeared:
			body._show(visit.clock.view_tick(now), zone.projection, zone._turn)
			body_appeared.emit(body)
		for body in visit.picture.altered:
			body_changed.emit(body)
	for event in frame.events:
		if _session.visit == visit:
			_dispatch(event)
			event_received.emit(event)


func _dispatch(event: OverworldWire.EventMsg) -> void:
	match event.kind_case:
		OverworldWire.EventMsg.KindCase.COMBAT:
			combat._on_event(event.combat)
		OverworldWire.EventMsg.KindCase.ITEMS:
			items._on_event(event.items)
		OverworldWire.EventMsg.KindCase.SCRIPT:
			scripts._on_event(event.script_)
		OverworldWire.EventMsg.KindCase.SOCIAL:
			social._on_event(event.social)
		OverworldWire.EventMsg.KindCase.TRAVEL:
			travel._on_event(event.travel)
		OverworldWire.EventMsg.KindCase.REFUSAL:
			_on_refusal(event.refusal)
		OverworldWire.EventMsg.KindCase.CHAT:
			if event.chat.from not in social.ignored:
				chat_received.emit(event.chat)


func _on_refusal(refusal: OverworldWire.RefusalMsg) -> void:
	_answer(refusal.request, OverworldResult._refused(refusal))
	for feature in _features:
		feature._on_refusal(refusal)
	# This one says that an item request had taken effect before the socket was lost.
	if refusal.code != "repeated":
		refused.emit(refusal)


func _on_visit_ready() -> void:
	var visit := _session.visit
	if zone:
		for body: OverworldBody in zone.bodies.values():
			body.in_sight = false
			body_disappeared.emit(body)
	if _session.visit != visit:
		return
	zone = OverworldZone.new(visit)
	zone._predictor.move_planned.connect(_session.send_move)
	if visit.parts:
		visit.parts.map_changed.connect(_on_map_changed)
	zone._update(_Clock.now_ms())
	phase = Phase.PLAYING
	if _entering:
		_entering.settle(OverworldResult._success())
	for feature in _features:
		feature._on_zone_entered()
	zone_entered.emit(zone)
	for body: OverworldBody in zone.bodies.values():
		body_appeared.emit(body)
	phase_changed.emit(phase)


func _on_map_changed() -> void:
	map_changed.emit()


func _on_lost(code: int, reason: String, final: bool) -> void:
	_set_place(reason.to_int() if code == OverworldWire.CloseCode.QUEUED else 0)
	if not final:
		var is_waiting := place > 0 or (code == OverworldWire.CloseCode.REDIRECT and phase == Phase.ENTERING)
		_interrupt(Phase.ENTERING if is_waiting else Phase.RECONNECTING)
		return
	if _leaving:
		_leaving.settle(OverworldResult._success())
		code = OverworldWire.CloseCode.LEFT
	_settle_waits(OverworldResult._failure(str(OverworldWire.CloseCode.find_key(code)).to_lower(), reason))
	_interrupt(Phase.ENDED)
	ended.emit(code, reason)


func _on_logout_cancelled() -> void:
	_session.link.leaving = false
	if _leaving:
		_leaving.settle(OverworldResult._failure("cancelled", "The logout was cancelled."))
	_leaving = null


func _settle_waits(result: OverworldResult) -> void:
	for reply: _Reply in [_entering, _leaving]:
		if reply:
			reply.settle(result)
	_entering = null
	_leaving = null


# Ends what depended on the last Welcome.
func _interrupt(next: OverworldClient.Phase) -> void:
	var before := phase
	phase = next
	if before == Phase.PLAYING:
		zone._close()
	for request: int in _replies.keys():
		_answer(request, OverworldResult._disconnected())
	for feature in _features:
		feature._on_interrupted()
	if next != before:
		phase_changed.emit(next)


func _set_place(next: int) -> void:
	if next != place:
		place = next
		place_changed.emit(place)
