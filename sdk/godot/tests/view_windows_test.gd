extends "res://tests/support/screen_case.gd"
# Scripts' windows, dialogue and chat.

var _client: OverworldClient
var _windows: OverworldWindows
var _sent: Array[Variant] = []


func test_every_widget_shows_and_answers() -> void:
	await _open("Ana")
	for text: String in ["[i]All[/i]", "Chosen: a r", "3 / 4", "[b]Five[/b]", "Line 1", "1 / 3"]:
		check(screen_text().contains(text), text + " shows as it is")
	await until(func() -> bool: return (shown("TextureRect")[0] as TextureRect).texture != null, "the image has come")
	check(_button("Never") == null and _button("Apple ×5") != null, "a button is disabled, and an item shows")
	var tabs: TabBar = shown("TabBar")[0]
	await click_at(tabs.global_position + tabs.get_tab_rect(1).get_center())
	await until_text("Chosen: b r")
	var menu: OptionButton = shown("OptionButton")[0]
	menu.get_popup().index_pressed.emit(1)
	await until_text("Chosen: b g")
	await press(" › ")
	await press("Apple ×10")
	await until(func() -> bool: return _button("Apple ×10").theme_type_variation == "OverworldSelectedButton", "the grid's cell is chosen")
	check(screen_text().contains("Line 2") and not screen_text().contains("Line 1"), "the list keeps its page")

	var pay := _button("Pay")
	pay.pressed.emit()
	pay.pressed.emit()
	await until(func() -> bool: return _client.items.coins() < 100, "a press pays")
	await press("Burn")
	await until_text("Really?")
	await tap(KEY_ESCAPE)
	await press("Burn")
	await tap(KEY_TAB)
	await tap(KEY_ENTER)
	await until(func() -> bool: return _client.items.coins() < 99, "a confirmed press pays")
	await _client.scripts.command("apple")
	equal(_client.items.coins(), 98, "the coins after a double press, a cancelled one and a confirmed one")
	await tap(KEY_ESCAPE)
	check(_client.scripts.windows.is_empty() and not screen_text().contains("Chosen"), "Escape closes the window")


func test_a_redraw_keeps_the_focus_the_caret_and_what_was_typed() -> void:
	await _open("Bo")
	var note: LineEdit = shown("LineEdit", _windows)[0]
	var letter: TextEdit = shown("TextEdit")[0]
	await click(letter)
	await type("abcdefghijklmnopqrstuvwxyz")
	await click(note)
	await type("rde")
	await tap(KEY_LEFT)
	await tap(KEY_LEFT)
	_client.scripts.command("apple")
	await until_text("Apples: 11")
	await type("u")
	check(note.has_focus() and note.text == "rude", "typing goes on where it was, after a widget was added above")
	equal(_client.zone.player.position, Vector2(240, 240), "the place of a player who has only typed")
	await tap(KEY_ENTER)
	await until_text("Be polite.")
	equal(note.text, "rude", "the text after a refusal")
	await type("x")
	await press("Send")
	await until(func() -> bool: return not _sent.is_empty(), "the script has the form")
	equal(_sent, [{"note": "ruxde", "letter": "abcdefghijklmnopqrst", "count": 1.0}], "the form")


func test_dialogue_and_chat_are_plain_text() -> void:
	await _open("Cy")
	await tap(KEY_K)
	_windows.add_child(OverworldDialogue.new())
	var chat := OverworldChat.new()
	chat.size = Vector2(400, 200)
	_windows.add_child(chat)
	await tap(KEY_ENTER)
	await type("[b]hi[/b]")
	await tap(KEY_ENTER)
	await until_text("Cy: [b]hi[/b]")
	for i in 300:
		chat.add_line("Line %d" % i)
	await frames()
	check(not screen_text().contains("Cy: ") and screen_text().contains("Line 299") and chat.size.y == 200, "the log is bounded")
	_client.scripts.talk(body_named(_client, "Elder"))
	await until_text("[b]Well?[/b]")
	await press("Count")
	await until_text("How many?")
	await type("3")
	while _client.items.count("apple") == 10:
		await tap(KEY_ENTER) # The first presses come too soon after the click, like a double click's second.
	equal(_client.items.count("apple"), 13, "the apples")


func _open(character_name: String) -> void:
	_client = await join(character_name)
	_client.scripts.message_received.connect(func(_name: String, data: Variant) -> void: _sent.append(data))
	_windows = OverworldWindows.new()
	_windows.theme = load("res://addons/overworld/ui/theme.tres")
	_windows.set_anchors_preset(Control.PRESET_FULL_RECT)
	_windows.add_child(OverworldMenus.new())
	_client.add_child(OverworldInput.new())
	_client.add_child(_windows)
	await frames()
	await tap(KEY_K)
	await until_text("Chosen")
	await frames(4)
