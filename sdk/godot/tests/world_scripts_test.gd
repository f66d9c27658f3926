extends "res://tests/support/case.gd"


func test_dialogue_a_shop_and_a_quest() -> void:
	var client := await join("Ana")
	var scripts := client.scripts
	var elder := body_named(client, "Elder")
	check(scripts.can_talk(elder) and not scripts.can_talk(body_named(client, "Odo")), "only the elder talks")
	must(await scripts.talk(elder), "talk")
	must(await scripts.choose(1), "choose to count")
	refuses(await scripts.answer("10"), "bad_answer", "an answer out of range")
	must(await scripts.answer("3"), "answer")
	must(await scripts.talk(elder), "talk")
	must(await scripts.choose(2), "choose the shop")
	must(await scripts.buy("apple", 2), "buy")
	equal([client.items.count("apple"), client.items.coins()], [15, 94], "apples and coins")
	must(await scripts.talk(elder), "talk")
	check(scripts.shop == null, "the page has closed the shop")
	must(await scripts.choose(0), "take the quest")
	equal(scripts.quest("rats").status, "active", "the quest")

	must(await scripts.talk(elder), "talk")
	client.combat.attack(body_named(client, "Rat"))
	await until(func() -> bool: return scripts.quest("rats").status == "ready", "the quest is ready")
	check(scripts.dialogue == null, "walking away has closed the page")


func test_a_window_a_hint_and_the_hour() -> void:
	var client := await join("Bo")
	var scripts := client.scripts
	var id: String = client.world["scripts"]["menus"][0]["id"]
	var messages := []
	scripts.message_received.connect(func(message_name: String, data: Variant) -> void: messages.append([message_name, data]))
	must(await scripts.open_window(id), "open the window")
	must(await scripts.press(id, scripts.windows[id].widgets[1].action, {"note": "Grüße"}), "press")
	equal(messages, [["noted", {"note": "Grüße"}]], "the script's message")
	scripts.press(id, scripts.windows[id].widgets[1].action, {"note": "A redraw follows"})
	scripts.close_window(id)

	must(await scripts.command("hint"), "ask for the hint")
	check(scripts.windows.is_empty(), "the redraw has not reopened the window")
	await until(func() -> bool: return scripts.hint.get("text") == "Press {B} for the bag.", "the hint shows")
	must(await scripts.end_hint(), "dismiss it")
	await until(func() -> bool: return scripts.hint.is_empty(), "the hint is gone")
	var hour := client.hour()
	await until(func() -> bool: return hour >= 0.0 and client.hour() != hour, "the day runs on")


func test_another_language() -> void:
	var client := await join("Cy")
	must(await client.set_language("de-AT,en"), "change the language")
	equal([client.world["items"]["apple"]["name"], client.translate("Rat")], ["Apfel", "Ratte"], "the world's texts")
	must(await client.scripts.talk(body_named(client, "Elder")), "talk")
	equal(client.scripts.dialogue.text, "Nun?", "the page")
