extends "res://tests/support/case.gd"


func test_links_lead_there_and_back() -> void:
	var client := await join("Ana")
	var news: Array[String] = []
	client.body_disappeared.connect(func(body: OverworldBody) -> void: news.append("-" + body.name))
	client.zone_entered.connect(func(zone: OverworldZone) -> void: news.append(zone.name))
	client.body_appeared.connect(func(body: OverworldBody) -> void: news.append("+" + body.name))
	var phases := collect(client.phase_changed)
	var yard := client.zone
	must(await client.travel.use_link(yard.link_at(yard.to_picture(tile(0, 5)))), "walk into the link")
	equal(news.slice(-2), ["cave", "+Ana"], "the last news")
	check(news.has("-Ana") and news.has("-Elder"), "the old bodies disappeared")
	equal(phases, [OverworldClient.Phase.ENTERING, OverworldClient.Phase.PLAYING], "the phases")
	refuses(await yard.go_to(tile(1, 1)), "disconnected", "a walk in the old zone")

	var back := client.zone.link_at(client.zone.to_picture(tile(4, 1)))
	client.travel.use_link(back)
	must(await client.travel.use_link(back), "click the link twice")
	equal(client.zone.name, "yard", "the zone")


func test_a_teleport_is_followed_and_the_dead_rise_where_they_bound() -> void:
	var client := await join("Bo")
	refuses(await client.travel.rise(), "not_dead", "rising alive")
	must(await client.travel.bind(client.zone.object_of(body_named(client, "Inn"))), "bind")
	var bound := client.travel.bind_point.at.to_vector()
	await _teleport_to_the_cave(client)
	client.scripts.command("die")
	await until(func() -> bool: return client.travel.death != null and client.zone.player.dead, "the character is dead")
	must(await client.travel.rise(), "rise")
	equal([client.zone.name, client.zone._server_position(client.zone.player)], ["yard", bound], "the place")
	check(client.travel.death == null, "the death is over")

	await _teleport_to_the_cave(client)
	await until(func() -> bool: return client.items.corpses.places.size() == 1, "the corpse is listed")
	must(await client.items.recover(client.items.corpses.places[0]), "open the corpse")
	must(await client.items.take_all(client.zone.bodies[client.items.container.body]), "empty it")
	equal(client.items.coins(), 100, "the coins")


func test_a_logout_is_not_lost_in_a_change_of_zone() -> void:
	var client := await join("Cy")
	client.event_received.connect(func(event: OverworldWire.EventMsg) -> void:
		if event.travel and event.travel.ticket:
			client.leave())
	client.scripts.command("cave")
	await until(func() -> bool: return client.phase == OverworldClient.Phase.ENDED, "the client has ended")
	must(await client.play(client.character), "play again")
	equal(client.items.coins(), 100, "the coins")


func _teleport_to_the_cave(client: OverworldClient) -> void:
	client.scripts.command("cave")
	await until(func() -> bool: return client.zone.name == "cave", "the teleport is done")
