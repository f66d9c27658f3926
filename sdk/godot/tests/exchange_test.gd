extends "res://tests/support/case.gd"
# Plays the client's side of a recording of proto/vectors/exchanges.

const _Json := preload("res://addons/overworld/internal/json.gd")

var _client: OverworldClient
var _chat: Array[String] = []
var _dropped := 0


func test_a_recorded_exchange() -> void:
	_client = new_client()
	_client.chat_received.connect(func(chat: OverworldWire.ChatMsg) -> void: _chat.append(chat.from + ": " + chat.text))
	var next: Variant = await ask("next")
	while next != null:
		var step: Dictionary = next
		if step.has("act"):
			_act(_Json.object(step, "act"))
		elif not await until(func() -> bool: return _picture() == step["expect"], "the picture is %s" % step["expect"]):
			print("It is ", _picture())
			return
		next = await ask("next")


func _act(act: Dictionary) -> void:
	match act["do"]:
		"enter":
			_client.api.token = act["token"]
			_client.play(_Json.integer(act, "character"))
		"say":
			_client.say(_Json.text(act, "text"))
		"drop":
			var stack := _client.items.stack_at(_Json.integer(act, "slot"))
			must(await _client.items.drop(stack, _Json.integer(act, "count")), "drop")
			_dropped += 1


func _picture() -> Dictionary:
	if _client.phase != OverworldClient.Phase.PLAYING:
		return {}
	var zone := _client.zone
	var ids := zone.bodies.keys()
	ids.sort()
	var bodies := []
	for id: int in ids:
		var body := zone.bodies[id]
		var at := zone._server_position(body)
		bodies.append({"body": id, "name": body.name, "x": at.x, "y": at.y, "facing": body._latest_facing(), "solid": body.status.solid})
	var items := {}
	for stack in _client.items.inventory.stacks:
		items[stack.item] = _client.items.count(stack.item)
	return as_json({"zone": zone.name, "tick": zone._visit.picture.tick, "bodies": bodies, "items": items, "chat": _chat, "dropped": _dropped})
