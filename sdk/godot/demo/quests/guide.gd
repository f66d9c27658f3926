extends Node
## Works out where the player should go next: to its corpse, or to the next step of the tracked quest.

signal tracked_changed

## The quest that the player has chosen in the log. Without one, the first under way is tracked.
var chosen := "":
	set(id):
		chosen = id
		tracked_changed.emit()
## A point of the ground, or Vector2.INF.
var goal := Vector2.INF

@onready var _client := OverworldClient.of(self)


## The world's quests that have one of some statuses, in the order of those.
func quests(statuses: PackedStringArray) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for status in statuses:
		for quest: Dictionary in _client.world["scripts"]["quests"]:
			if standing(quest) != null and standing(quest).status == status and (status != "new" or quest["giver"]):
				found.append(quest)
	return found


func standing(quest: Dictionary) -> OverworldWire.QuestStandingMsg:
	return _client.scripts.quest(str(quest["id"]))


func tracked() -> Dictionary:
	var open := quests(["ready", "active", "new"])
	for quest in open:
		if quest["id"] == chosen:
			return quest
	return open[0] if open else {}


## The index of a quest's first goal that is not met, or -1.
func next_goal(quest: Dictionary) -> int:
	var progress := standing(quest).progress
	for i in progress.size():
		if progress[i] < quest["goals"][i]["count"]:
			return i
	return -1


## Who offers a quest, or takes it once it is ready: a fixture's name or an entity's id.
func contact(quest: Dictionary) -> String:
	return quest["hand_in"] if standing(quest).status == "ready" and quest.get("hand_in") else quest["giver"]


func _on_timeout() -> void:
	goal = Vector2.INF
	if _client.phase != OverworldClient.Phase.PLAYING:
		return
	var corpses := _client.items.corpses.places
	if corpses and not chosen:
		goal = Vector2(OverworldWire.vector(corpses[0].at)) if corpses[0].zone == _client.zone.name else _way_to([corpses[0].zone])
	elif tracked():
		goal = _way_to(_locations(tracked()))


# Each location is "zone", "name" or "zone/name".
func _locations(quest: Dictionary) -> PackedStringArray:
	if next_goal(quest) < 0:
		var places: Dictionary = quest.get("where", {})
		return places.get(contact(quest).to_lower(), [contact(quest).to_lower()])
	var next: Dictionary = quest["goals"][next_goal(quest)]
	var drops: Dictionary = _client.world["guide"]["drops"]
	return next.get("where", drops.get(next["subject"], [next["subject"]]))


# A breadth-first search of the zones. It gives the place itself if that is here, and otherwise the link towards it.
func _way_to(locations: PackedStringArray) -> Vector2:
	var zones: Dictionary = _client.world["guide"]["zones"]
	var first_steps := {_client.zone.name: ""}
	var queue: Array[String] = [_client.zone.name]
	for zone in queue:
		var known: Dictionary = zones[zone]
		var names := PackedStringArray()
		for location in locations:
			var named := location.trim_prefix(zone + "/")
			if named in known["givers"] or named in known["mobs"] or named in known.get("names", []):
				names.append(named)
		if names or zone in locations:
			return _nearest(names, str(first_steps[zone]))
		for exit: String in known["exits"]:
			if zones.has(exit) and not first_steps.has(exit):
				first_steps[exit] = first_steps[zone] if first_steps[zone] else exit
				queue.append(exit)
	return Vector2.INF


func _nearest(names: PackedStringArray, next_zone: String) -> Vector2:
	var points: Array[Vector2] = []
	for link: Dictionary in _client.zone.map["links"]:
		if link["target"] == next_zone:
			points.append(middle_of(link))
	for body: OverworldBody in _client.zone.bodies.values():
		if not next_zone and not body.dead and _id_of(body) in names:
			points.append(body.ground_position)
	if points.is_empty():
		for object: Dictionary in _client.zone.map["objects"]:
			var props: Dictionary = object["props"] if object["props"] else {}
			if str(object["name"]).to_lower() in names or props.get("mob", props.get("kind", "")) in names:
				points.append(middle_of(object))
	var from := _client.zone.player.ground_position
	points.sort_custom(func(a: Vector2, b: Vector2) -> bool: return a.distance_to(from) < b.distance_to(from))
	return points[0] if points else Vector2.INF


func _id_of(body: OverworldBody) -> String:
	if body.entity >= 0:
		return _client.world["entities"][body.entity]["id"]
	if body.kind == OverworldWire.BodyKind.MOB:
		return _client.world["mobs"][body.type]["id"]
	return body.name.to_lower() if body.kind == OverworldWire.BodyKind.FIXTURE else ""


## The middle of a map's link or object, on the ground.
static func middle_of(thing: Dictionary) -> Vector2:
	var bounds: Dictionary = thing["bounds"]
	var x: float = bounds["min"]["x"] + bounds["max"]["x"]
	var y: float = bounds["min"]["y"] + bounds["max"]["y"]
	return Vector2(x, y) / 2
