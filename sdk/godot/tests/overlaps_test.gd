extends "res://tests/support/case.gd"
# One call comes while another is under way, or after what it names has gone.


func test_a_second_play_of_the_same_character_joins_the_first() -> void:
	var client := new_client()
	must(await client.api.guest(), "log in")
	var id: int = (await client.api.create_character("Ana")).data["id"]
	var codes := []
	var enter := func() -> void: codes.append((await client.play(id)).code)
	enter.call()
	await client.world_changed
	await enter.call()
	equal(codes, ["", ""], "both results")


func test_playing_another_character_logs_the_first_out_and_forgets_it() -> void:
	var watcher := await join("Bo")
	var client := await join("Cy")
	must(await client.scripts.command("hint"), "ask for the hint")
	await until(func() -> bool: return client.scripts.hint and body_named(watcher, "Cy") != null, "Cy has a hint, and is seen")
	var hints := []
	client.scripts.hint_changed.connect(func() -> void: hints.append(client.scripts.hint))
	var id: int = (await client.api.create_character("Di")).data["id"]
	must(await client.play(id), "play another")
	equal(hints, [{}], "the news of the hint")
	await until(func() -> bool: return body_named(watcher, "Cy") == null, "Cy has left", 5.0)


func test_a_body_of_the_last_zone_names_nothing_in_this_one() -> void:
	var client := await join("Ed")
	var rat := body_named(client, "Rat")
	var odo := body_named(client, "Odo")
	var gate := body_named(client, "Gate")
	var yard := client.zone
	must(await client.scripts.command("cave"), "teleport")
	await until(func() -> bool: return client.zone != yard, "it is in the cave")
	client.combat.select(rat)
	equal(client.combat.target, null, "the target")
	refuses(await client.combat.use_door(gate), "cancelled", "the old door")
	refuses(await client.items.open(odo), "cancelled", "the old merchant")


func test_two_windows_that_start_together_keep_both_characters() -> void:
	var windows := [_remembering(""), _remembering("")] as Array[OverworldClient]
	windows[0].play_as_guest("Flo")
	must(await windows[1].play_as_guest("Gus"), "the second window plays")
	await until(func() -> bool: return windows[0].phase == OverworldClient.Phase.PLAYING, "the first plays too")
	must(await _remembering("").play_as_guest("Flo"), "play the first again")
	must(await _remembering("/").play_as_guest("Gus"), "play the second again, at an address that ends in a slash")


func test_a_stale_window_does_not_erase_a_newer_login() -> void:
	var stale := _remembering("")
	must(await stale.ensure_login(), "log in")
	var newer := _remembering("")
	must(await newer.api.guest(), "log in anew in another window")
	must(await stale.api.logout(), "log out")
	equal(_remembering("").api.token, newer.api.token, "the saved login")


func _remembering(suffix: String) -> OverworldClient:
	var client := OverworldClient.new()
	client.server_url = args["url"] + suffix
	add_child(client)
	return client
