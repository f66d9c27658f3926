extends RichTextLabel
## Lists quests with their goals. It is both the tracker beside the game and the quest log.

## The log also has each quest's text, and those that are on offer or done.
@export var is_log := false

@onready var _client := OverworldClient.of(self)


func _ready() -> void:
	_client.scripts.quests_changed.connect(_refresh)


func _refresh() -> void:
	clear()
	var listed := 0
	for status: String in ["ready", "active", "new", "done"] if is_log else ["ready", "active"]:
		for quest: Dictionary in _client.world["scripts"]["quests"]:
			var standing := _client.scripts.quest(str(quest["id"]))
			if standing != null and standing.status == status and (is_log or listed < 4):
				_add_quest(quest, standing)
				listed += 1
	visible = is_log or listed > 0
	if listed == 0:
		_add_line("You have no quests.", Color.GRAY)


func _add_quest(quest: Dictionary, standing: OverworldWire.QuestStandingMsg) -> void:
	if is_log and get_total_character_count() > 0:
		newline()
	_add_line(str(quest["title"]), Color.GRAY if standing.status == "done" else Color("f2c14e"))
	if standing.status == "new" and quest["giver"]:
		_add_line("Talk to %s." % _client.translate(str(quest["giver"])), Color("b9b3a8"))
	if standing.status not in ["active", "ready"]:
		return
	if is_log:
		_add_line(str(quest["text"]), Color("b9b3a8"))
	for i in standing.progress.size():
		var goal: Dictionary = quest["goals"][i]
		var where := " (%s)" % goal["where"] if goal.get("where") and standing.progress[i] < goal["count"] else ""
		_add_line("%s  %d/%d%s" % [_describe(goal), standing.progress[i], goal["count"], where], Color("f3ead7"))
	var taker: String = quest["hand_in"] if quest.get("hand_in") else quest["giver"]
	if standing.status == "ready" and taker:
		_add_line("Go to %s." % _client.translate(taker), Color("8df08d"))


func _describe(goal: Dictionary) -> String:
	var subject: String = goal["subject"]
	if goal["kind"] == "collect":
		return "Collect " + OverworldItemSlot.name_of(_client, subject)
	for mob: Dictionary in _client.world["mobs"]:
		if goal["kind"] == "kill" and mob["id"] == subject:
			return "Defeat %s" % mob["name"]
	return subject


# add_text() never reads BBCode, so a world's texts cannot restyle the list.
func _add_line(line: String, colour: Color) -> void:
	if get_total_character_count() > 0:
		newline()
	push_color(colour)
	add_text(line)
	pop()
