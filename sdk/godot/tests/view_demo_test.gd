extends "res://tests/support/screen_case.gd"
# Plays the demo with the keys and the mouse.

var _client: OverworldClient
var _view: OverworldView


func test_the_whole_game() -> void:
	await _start("Ana")
	await until_text("Press B for the bag.")
	await press("Got it")
	await _quest_and_fight()
	await _shop_and_craft()
	await _warehouse()
	await _party_and_trade()
	await click_picture(_view, Vector2(264, 408))
	await until(func() -> bool: return _client.zone.name == "cave", "a click on a link travels")
	await until_arrived(_client)
	await tap(KEY_ENTER)
	await type("/die")
	await tap(KEY_ENTER)
	await until_text("You have died.")
	await press("Rise in stage")
	await until(func() -> bool: return _client.zone.name == "stage", "it rises at the start")
	await until_arrived(_client)
	check(not screen_text().contains("Press B"), "the hint stays dismissed")
	await _log_out("Ana")
	await press("Ana, hero")
	await until_arrived(_client)
	await until_text("Level 1")
	check(not screen_text().contains("Quest done"), "old news is not told again")
	await _log_out("Ana")


func test_a_bare_map() -> void:
	await _start("Ana")
	for key: Key in [KEY_B, KEY_J, KEY_M, KEY_1, KEY_E, KEY_TAB]:
		await tap(key)
	await until_text("You have no quests.")
	await _close_panels()
	await click_picture(_view, Vector2(120, 120))
	await until(func() -> bool: return _client.zone.player.position.x > 100, "a click walks")
	await _log_out("Ana")


func test_the_sample() -> void:
	await _start("Ana")
	var start := _client.zone.player.position
	set_key(KEY_W, true)
	await until(func() -> bool: return _client.zone.player.position != start, "W walks")
	set_key(KEY_W, false)
	await until_text("Talk to Warden Maren")
	await until(func() -> bool: return (_client.find_child("Music", true, false) as AudioStreamPlayer).playing, "there is music")
	for key: Key in [KEY_B, KEY_J, KEY_M]:
		await tap(key)
	for menu: Dictionary in _client.world["scripts"]["menus"]:
		must(await _client.scripts.open_window(str(menu["id"])), "open a menu")
		await frames()
	await _log_out("Ana")


func test_a_reload_and_a_restart() -> void:
	await _start("Bo")
	await tap(KEY_K)
	await until_text("Chosen")
	var before := _client.zone
	await ask("reload")
	await until(func() -> bool: return _client.zone != before, "the world is reloaded")
	await until_arrived(_client)
	check(not screen_text().contains("Chosen"), "a reload closes scripts' windows")
	await click_body(_view, await _seen("Kay"))
	await until_text("Warehouse")
	await ask("stop")
	await until_text("The connection is lost")
	check(not screen_text().contains("Warehouse"), "an outage closes the warehouse")
	await _close_panels()
	await ask("start")
	await until_arrived(_client)
	await click_body(_view, await _seen("Elder"))
	await until_text("Well?")
	await _log_out("Bo")


func _start(character_name: String) -> void:
	_client = await start_demo(character_name)
	_view = _client.find_child("View", true, false)


func _log_out(character_name: String) -> void:
	await press("Log out")
	await until(func() -> bool: return shown("Button").any(func(button: Button) -> bool: return button.text.begins_with(character_name + ", ")), "the lobby lists it")
	# Godot would report a request that is still under way as a leak.
	await until(func() -> bool: return OverworldArt.of(_client)._fetching.is_empty(), "all images have come")


func _seen(body_name: String) -> OverworldBody:
	await until(func() -> bool: return body_named(_client, body_name) != null, body_name + " is in sight")
	return body_named(_client, body_name)


func _quest_and_fight() -> void:
	await click_body(_view, await _seen("Elder"))
	await press("Work")
	await until_text("[b]Rats[/b]\nDefeat Rat  0/1")
	await tap(KEY_1)
	var is_loot := func(body: OverworldBody) -> bool: return body.kind == OverworldWire.BodyKind.LOOT
	await until(func() -> bool: return _client.zone.bodies.values().any(is_loot), "the hotbar's first key beats the rat")
	await tap(KEY_E)
	await press("Take all")
	await until_text("Gained: Coins ×3")
	await click_body(_view, await _seen("Elder"))
	await until_text("Quest done: [b]Rats[/b]")


func _shop_and_craft() -> void:
	await click_body(_view, await _seen("Odo"))
	await press("Buy")
	await until_text("105 coins")
	await click_again()
	await tap(KEY_ENTER)
	check(get_viewport().gui_get_focus_owner() is LineEdit, "Enter after a click chats, and does not buy again")
	await tap(KEY_ESCAPE)
	await _choose(OverworldWire.Slot.BAG + 1, "Equip")
	await until(func() -> bool: return _client.items.stack_at(OverworldWire.Slot.WEAPON) != null, "the stick is worn")
	await _choose(OverworldWire.Slot.BAG, "Sell one for 1")
	await until_text("106 coins")
	await _choose(OverworldWire.Slot.BAG, "Put on the hotbar")
	await _client.scripts.command("hurt")
	await tap(KEY_4)
	await until(func() -> bool: return _client.items.count("apple") == 8, "the hotbar's fourth key eats an apple")
	await _close_panels()
	await click_body(_view, await _seen("Bren"))
	await press("Craft")
	await until_text("Gained: Pie")
	await _close_panels()


func _warehouse() -> void:
	await click_body(_view, await _seen("Kay"))
	await until_text("0 of ")
	await _choose(OverworldWire.Slot.BAG, "Store")
	await until_text("1 of ")
	await _choose(_client.items.stack_of("pie").slot, "Store")
	await until_text("2 of ")
	await press("Apple ×6")
	await until_text("1 of ")
	await click_again()
	await _close_panels()
	refuses(await _client.items.cancel_trade(), "not_trading", "a later request, which is answered after any other")
	equal([_client.items.count("apple"), _client.items.count("pie")], [6, 0], "what a double click has taken")


func _party_and_trade() -> void:
	var other := new_client()
	other.server_url = _client.server_url
	must(await other.play_as_guest("Cy"), "a second player enters")
	must(await other.social.invite("Ana"), "it invites")
	await press("Join")
	await until_text("Party")
	await click_body(_view, await _seen("Cy"))
	await press("Trade")
	await until(func() -> bool: return other.items.trade != null, "it is asked to trade")
	must(await other.items.trade_with(body_named(other, "Ana")), "it accepts")
	await until_text("Trade with Cy")
	await _choose(OverworldWire.Slot.BAG, "Offer")
	await until(func() -> bool: return other.items.trade.theirs.size() == 1, "the apples are on offer")
	must(await other.items.confirm_trade(), "it agrees")
	await press("Agree")
	await until(func() -> bool: return other.items.count("apple") == 16, "it has the apples")
	await _close_panels()
	await other.leave()


# Clicks a slot of the bag, and then an entry of its menu.
func _choose(slot: int, action: String) -> void:
	var bag := _client.find_child("Bag", true, false)
	await click(bag.get_node("%Carried").get_child(slot - OverworldWire.Slot.BAG) as Control)
	var menu: PopupMenu = bag.get_node("%Menu")
	var index := range(menu.item_count).map(menu.get_item_text).find(action)
	if check(menu.visible and index >= 0, "the menu has " + action):
		menu.set_focused_item(index)
		await tap(KEY_ENTER)


func _close_panels() -> void:
	for i in 3:
		await tap(KEY_ESCAPE)
	check(not shown("Container").any(func(control: Control) -> bool: return control is OverworldPanel), "Escape closes the panels")
