extends "res://tests/support/case.gd"
# Ana plays the sample game with Bo, who is a Go bot.

# How far outside a warning the player stands, in units.
const _MARGIN := 24 * OverworldZone.UNITS_PER_PIXEL

var _client: OverworldClient
var _boss_home: Vector2
var _dodges := 0


func test_the_round_trip() -> void:
	_client = await join("Ana", "archer")
	await _meet()
	await _enter_the_lair()
	await _beat_the_boss()
	await _loot()
	ask("go-home")
	must(await _client.travel.use_link(_link_to("town")), "return")
	await until(func() -> bool: return body_named(_client, "Bo") != null, "Bo is back too")
	await _buy_from_the_market()


func _meet() -> void:
	var heard := collect(_client.chat_received)
	await until(func() -> bool: return body_named(_client, "Bo") != null, "Ana sees Bo")
	_client.say("To the lair?")
	await ask("answer", "To the lair?")
	await until(func() -> bool: return heard.any(func(chat: OverworldWire.ChatMsg) -> bool: return chat.from == "Bo"), "Ana hears Bo")
	must(await _client.social.invite("Bo"), "invite")
	await ask("accept")
	await until(func() -> bool: return _client.social.party.members.size() == 2, "the party has formed")


func _enter_the_lair() -> void:
	ask("enter-lair")
	must(await _client.travel.use_link(_link_to("lair")), "take the portal")
	await until(func() -> bool: return body_named(_client, "Bo") != null, "Bo is in the same lair")
	var gate := body_named(_client, "Iron gate")
	must(await _client.combat.use_door(gate), "open the gate")
	await until(func() -> bool: return not gate.status.solid, "the gate is open")
	ask("fight")
	must(await _client.zone.go_to(Vector2i(gate.ground_position) + Vector2i.UP * tile(0, 2).y), "pass the gate")


func _beat_the_boss() -> void:
	var boss := _nearest(OverworldWire.BodyKind.MOB)
	_boss_home = boss.ground_position
	must(await _client.zone.approach(boss, 6 * _MARGIN), "walk up to the boss")
	await until(func() -> bool:
		_fight(boss)
		return boss.dead or _client.zone.player.dead, "the fight is over", 120.0)
	check(boss.dead and not _client.zone.player.dead, "Ana has outlived the boss")
	check(_dodges > 0, "Ana had to dodge")
	await until(func() -> bool: return _client.combat.progress.experience > 0, "the experience has come")


func _fight(boss: OverworldBody) -> void:
	var zone := _client.zone
	var at := zone.player.ground_position
	if zone.is_walking() and _client.combat.target == null:
		return
	if _is_in_danger(at, 0.0):
		_client.combat.select(null)
		zone.go_to(_refuge(at))
		_dodges += 1
	elif _client.combat.target == null or _client.combat.casts.is_empty():
		_client.combat.attack(boss)


func _is_in_danger(at: Vector2, margin: float) -> bool:
	for cast: OverworldWire.CastBeganMsg in _client.combat.casts.values():
		if cast.area and at.distance_to(cast.area.centre.to_vector()) <= cast.area.radius + margin:
			return true
	return false


# Near the boss's home, because a boss that is drawn far from it gives up and heals.
func _refuge(from: Vector2) -> Vector2i:
	var best := from
	var least := INF
	for distance in range(_MARGIN, 12 * _MARGIN, _MARGIN):
		for direction in 8:
			var spot := from + Vector2.from_angle(direction * TAU / 8) * distance
			var cost := distance + spot.distance_to(_boss_home) / 2
			if cost < least and not _is_in_danger(spot, _MARGIN) and not _client.zone.is_blocked(_client.zone.tile_at(spot)):
				best = spot
				least = cost
	return best


func _loot() -> void:
	await until(func() -> bool: return _nearest(OverworldWire.BodyKind.LOOT) != null, "the loot has dropped")
	var heap := _nearest(OverworldWire.BodyKind.LOOT)
	must(await _client.items.open(heap), "open the loot")
	var item := _client.items.container.stacks[0].item
	var before := _client.items.count(item)
	must(await _client.items.take_all(heap), "take the loot")
	check(_client.items.count(item) > before, "Ana has the loot")


func _buy_from_the_market() -> void:
	var windows := OverworldWindows.new()
	windows.size = Vector2(1280, 720)
	_client.add_child(windows)
	var bread := _client.items.count("bread")
	var coins := _client.items.coins()
	must(await _client.scripts.command("market"), "open the market")
	await until(func() -> bool: return not _client.scripts.windows.is_empty(), "the market shows")
	for button: Button in windows.find_children("*", "Button", true, false):
		if button.text == "Buy now":
			button.pressed.emit()
	var question: ConfirmationDialog = windows.find_children("*", "ConfirmationDialog", true, false)[0]
	check(question.visible, "the window asks first")
	question.get_ok_button().pressed.emit()
	await until(func() -> bool: return _client.items.count("bread") == bread + 5, "Ana has Bo's bread")
	equal(_client.items.coins(), coins - 9, "Ana's coins")


func _link_to(zone_name: String) -> Dictionary:
	var links: Array = _client.zone.map["links"]
	return links[links.find_custom(func(link: Dictionary) -> bool: return link["target"] == zone_name)]


func _nearest(kind: OverworldWire.BodyKind) -> OverworldBody:
	var zone := _client.zone
	var nearest: OverworldBody = null
	for body: OverworldBody in zone.bodies.values():
		if body.kind == kind and (nearest == null or zone._distance_to(body) < zone._distance_to(nearest)):
			nearest = body
	return nearest
