extends RichTextLabel
## Lists quests with their goals. It is both the tracker beside the game and the quest log.

const Guide := preload("guide.gd")
const GOLD := Color("f2c14e")
const PLAIN := Color("f3ead7")
const MUTED := Color("b9b3a8")

@export var guide: Guide
## The log has every quest with its text. The tracker has only the tracked one.
@export var is_log := false

@onready var _client := OverworldClient.of(self)


func _ready() -> void:
	_client.scripts.quests_changed.connect(_refresh)
	_client.world_changed.connect(_refresh)
	guide.tracked_changed.connect(_refresh)
	meta_clicked.connect(func(id: String) -> void: guide.chosen = id)
	_refresh()


func _refresh() -> void:
	clear()
	visible = is_log or not guide.tracked().is_empty()
	for quest in guide.quests(["ready", "active", "new", "done"]):
		if is_log or quest == guide.tracked():
			_add_quest(quest, guide.standing(quest))
	if get_total_character_count() == 0:
		_add_line("You have no quests.", MUTED)


func _add_quest(quest: Dictionary, standing: OverworldWire.QuestStandingMsg) -> void:
	var is_tracked := quest == guide.tracked()
	if get_total_character_count() > 0:
		newline()
	_add_line(str(quest["title"]) + (" (done)" if standing.status == "done" else ""), MUTED if standing.status == "done" else Color.WHITE)
	if standing.status == "done":
		return
	if is_log and not is_tracked:
		add_text("    ")
		push_meta(quest["id"])
		add_text("Track")
		pop()
	if is_log and standing.status != "new":
		_add_line(str(quest["text"]), MUTED)
	for i in standing.progress.size():
		var goal: Dictionary = quest["goals"][i]
		_add_line("%s  %d/%d" % [_describe(goal), standing.progress[i], goal["count"]], GOLD if is_tracked and i == guide.next_goal(quest) else PLAIN)
	if standing.status != "active" and guide.contact(quest):
		_add_line("Talk to %s" % _name_in("entities", guide.contact(quest)), GOLD if is_tracked else PLAIN)


func _describe(goal: Dictionary) -> String:
	var subject: String = goal["subject"]
	match goal["kind"]:
		"collect":
			return "Collect " + OverworldItemSlot.name_of(_client, subject)
		"kill":
			return "Defeat " + _name_in("mobs", subject)
	return subject


func _name_in(list: String, id: String) -> String:
	for known: Dictionary in _client.world.get(list, []):
		if known["id"] == id:
			return known["name"]
	return _client.translate(id)


# add_text() never reads BBCode, so a world's texts cannot restyle the list.
func _add_line(line: String, colour: Color) -> void:
	if get_total_character_count() > 0:
		newline()
	push_color(colour)
	add_text(line)
	pop()
