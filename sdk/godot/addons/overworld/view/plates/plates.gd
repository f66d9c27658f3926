extends Node2D
## Keeps a plate over each body, and chooses the names that have room. Only plates that show cost time in a frame.

const _Json := preload("../json.gd")
const _Depth := preload("../depth.gd")
const _Lettering := preload("../lettering.gd")
const _Spawner := preload("../spawner.gd")
const _Plate := preload("plate.gd")
## More would hide the crowd that they name.
const _MAX_NAMES := 40
const _MAX_BUBBLES := 8
const _BUBBLE_MS := 5000
## Names and plates are chosen in turn, so that no frame pays for both.
const _CHOOSE_SECONDS := 0.1
## A name that shows counts as this many pixels nearer, so that names do not flicker.
const _SHOWN_BONUS := 120.0

var _client: OverworldClient
var _spawner: _Spawner
var _height_of: Callable
var _entries: Dictionary[OverworldBody, _Entry] = {}
var _shown: Array[_Entry] = []
## When each bubble ends, in ms, oldest first.
var _speaking: Dictionary[_Entry, int] = {}
var _casting: Array[_Entry] = []
## The quest mark of each giver, by its name in lower case.
var _marks: Dictionary[String, String] = {}
var _until_choice := 0.0
var _names_are_next := true


class _Entry:
	var body: OverworldBody
	var node: Node2D
	## The node, if it is the built-in one.
	var plate: _Plate
	var head: Vector2
	## The name that a quest gives it as its giver.
	var giver: String


func _init(client: OverworldClient, spawner: _Spawner, height_of: Callable) -> void:
	_client = client
	_spawner = spawner
	_height_of = height_of
	z_index = _Depth.PLATES
	material = _Lettering.UNLIT
	texture_filter = TEXTURE_FILTER_LINEAR
	spawner.body_added.connect(_add)
	spawner.body_removed.connect(_remove)
	client.body_changed.connect(_update)
	client.chat_received.connect(_speak)
	client.world_changed.connect(_update_all)
	client.scripts.quests_changed.connect(_read_quests)
	_read_quests()


## [param pixel] is the size of a pixel of the screen, and [param text_scale] undoes the camera's zoom.
func follow(delta: float, pixel: Vector2, text_scale: Vector2) -> void:
	_until_choice -= delta
	if _until_choice <= 0.0:
		_until_choice = _CHOOSE_SECONDS
		if _names_are_next:
			_choose_names(text_scale)
		else:
			_end_speeches(Time.get_ticks_msec())
			_choose_plates(pixel, text_scale)
		_names_are_next = not _names_are_next
	for entry in _shown:
		entry.node.position = entry.body.position.snapped(pixel) + entry.head
	# A plate is also drawn once after its cast, without the bar.
	for entry in _casting:
		entry.plate.queue_redraw()
	_casting.clear()
	for id in _client.combat.casts:
		var entry := _built_in(id)
		if entry != null:
			_casting.append(entry)


func _built_in(id: int) -> _Entry:
	var body: OverworldBody = _client.zone.bodies.get(id)
	var entry: _Entry = _entries.get(body) if body != null else null
	return entry if entry != null and entry.plate != null else null


func _add(body: OverworldBody) -> void:
	var entry := _Entry.new()
	entry.body = body
	entry.node = _spawner.spawn("plate", [], body, body.ground_position)
	if entry.node == null:
		return
	entry.node.hide()
	entry.plate = entry.node as _Plate
	if body.entity >= 0:
		entry.giver = _Json.text(_Json.entry(_client.world, "entities", body.entity), "id").to_lower()
	elif body.kind == OverworldWire.BodyKind.FIXTURE:
		entry.giver = body.name.to_lower()
	_entries[body] = entry
	_Spawner.when_freed(entry.node, _remove.bind(body, null))


func _remove(body: OverworldBody, _node: Node) -> void:
	var entry: _Entry = _entries.get(body)
	if entry != null:
		_entries.erase(body)
		_shown.erase(entry)
		_speaking.erase(entry)
		_casting.erase(entry)
		entry.node.hide()
		entry.node.queue_free()


func _update(body: OverworldBody) -> void:
	if _entries.has(body):
		_Spawner.tell(_entries[body].node, &"_overworld_changed")


func _update_all() -> void:
	for body in _entries:
		_update(body)


func _speak(chat: OverworldWire.ChatMsg) -> void:
	var entry := _built_in(chat.body) if chat.body != 0 and not chat.emote else null
	if entry != null:
		_speaking.erase(entry)
		_speaking[entry] = Time.get_ticks_msec() + _BUBBLE_MS
		entry.plate.speech = chat.text


func _end_speeches(now: int) -> void:
	for entry: _Entry in _speaking.keys():
		if now >= _speaking[entry] or _speaking.size() > _MAX_BUBBLES:
			_speaking.erase(entry)
			entry.plate.speech = ""


func _read_quests() -> void:
	var statuses: Dictionary[String, String] = {}
	for standing in _client.scripts.quests:
		statuses[standing.id] = standing.status
	_marks.clear()
	for quest: Dictionary in _Json.list(_Json.object(_client.world, "scripts"), "quests"):
		var status: String = statuses.get(quest["id"], "")
		var giver := _Json.text(quest, "hand_in" if status == "ready" and _Json.text(quest, "hand_in") else "giver").to_lower()
		if status == "ready" or (status == "new" and not _marks.has(giver)):
			_marks[giver] = "?" if status == "ready" else "!"


# No two names overlap. The player's own and its target's come first, then those of other bodies than players, and
# within each of those the nearest.
func _choose_names(text_scale: Vector2) -> void:
	var player := _client.zone.player
	var target := _client.combat.target
	var candidates: Array[_Entry] = []
	var queue := PackedInt64Array()
	for entry: _Entry in _entries.values():
		if entry.plate != null and entry.plate.name_width > 0.0:
			var body := entry.body
			var rank := 0 if body == player or body == target else 2 if body.kind == OverworldWire.BodyKind.PLAYER else 1
			var away := body.position.distance_to(player.position) + (0.0 if entry.plate.named else _SHOWN_BONUS)
			queue.append(rank << 48 | int(away) << 24 | candidates.size())
			candidates.append(entry)
	queue.sort()
	var taken: Array[Rect2] = []
	for key in queue:
		var entry := candidates[key & 0xffffff]
		var has_room := taken.size() < _MAX_NAMES
		if has_room:
			var size := Vector2(entry.plate.name_width, _Plate.NAME_SIZE) * text_scale
			var area := Rect2(entry.body.position + entry.head - size / 2, size)
			for other in taken:
				if other.intersects(area):
					has_room = false
					break
			if has_room:
				taken.append(area)
		if has_room != entry.plate.named:
			entry.plate.named = has_room


func _choose_plates(pixel: Vector2, text_scale: Vector2) -> void:
	_shown.clear()
	for entry: _Entry in _entries.values():
		var plate := entry.plate
		if plate != null and entry.giver:
			plate.mark = _marks.get(entry.giver, "")
		var shows := plate == null or plate.named or plate.is_hurt or plate.mark != "" or plate.speech != ""
		entry.node.visible = shows or _casting.has(entry)
		if entry.node.visible or entry.head == Vector2.ZERO:
			var height: float = _height_of.call(entry.body)
			entry.head = Vector2(0, -height).snapped(pixel)
			entry.node.scale = text_scale
			_shown.append(entry)
