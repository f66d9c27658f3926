extends VBoxContainer
## Short lines that fade: refusals, the server's notices, a new zone, a new level, and news of quests.

const NOTICE := preload("notice.tscn")
const MOST := 3
const GOOD := Color("ffe08a")
const BAD := Color("ff9484")
const QUEST_NEWS := {"active": "Quest begun: %s", "ready": "Ready to hand in: %s", "done": "Quest done: %s"}

var _level := 0
var _statuses: Dictionary[String, String] = {}

@onready var _client := OverworldClient.of(self)


func _ready() -> void:
	_client.refused.connect(func(refusal: OverworldWire.RefusalMsg) -> void: add(refusal.message, BAD))
	_client.zone_entered.connect(func(zone: OverworldZone) -> void: add(str(zone.map["title"])))
	_client.combat.progress_changed.connect(_on_progress_changed)
	_client.combat.logout_changed.connect(_on_logout_changed)
	_client.scripts.quests_changed.connect(_on_quests_changed)
	_client.chat_received.connect(_on_chat_received)
	_client.event_received.connect(_on_event)


func add(text: String, colour := GOOD) -> void:
	for old: Label in get_children():
		if old.text == text or get_child_count() >= MOST:
			old.free()
	var notice: Label = NOTICE.instantiate()
	notice.text = text
	notice.modulate = colour
	add_child(notice)
	notice.create_tween().tween_property(notice, "modulate:a", 0.0, 0.5).set_delay(2.5).finished.connect(notice.queue_free)


func _on_progress_changed() -> void:
	var progress := _client.combat.progress
	if progress.gained > 0 and progress.level > _level:
		add("You are now level %d!" % progress.level)
	_level = progress.level


func _on_logout_changed() -> void:
	if _client.combat.logout_tick > 0:
		add("You will log out after the fight. Press Log out again to stay.")


func _on_quests_changed() -> void:
	for quest: Dictionary in _client.world["scripts"]["quests"]:
		var id: String = quest["id"]
		var standing := _client.scripts.quest(id)
		var status := standing.status if standing != null else "locked"
		if _statuses.get(id, status) != status and QUEST_NEWS.has(status):
			add(str(QUEST_NEWS[status]) % quest["title"])
		_statuses[id] = status


func _on_chat_received(chat: OverworldWire.ChatMsg) -> void:
	if chat.channel == OverworldWire.Channel.NOTICE:
		add(chat.text)


func _on_event(event: OverworldWire.EventMsg) -> void:
	if event.travel != null and event.travel.bound != null and event.travel.bound.request != 0:
		add("You will rise here after a death.")


func _on_unreachable() -> void:
	add("There is no way there.", BAD)
