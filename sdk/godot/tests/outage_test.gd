extends "res://tests/support/case.gd"


func test_a_reload_keeps_the_socket_and_replaces_the_world() -> void:
	var client := await _join_and_walk()
	var phases := collect(client.phase_changed)
	await _outlast(client, "reload")
	equal(client.world["name"], "After", "the world's name")
	check(not phases.has(OverworldClient.Phase.RECONNECTING), "it did not reconnect")
	await _plays_on(client)


# The client stops reading at each step of a journey in turn, and meanwhile the world is reloaded.
func test_a_reload_during_a_change_of_zone() -> void:
	var client := await join("Bo")
	for step: String in ["ticket", "departed", "bound"]:
		var from := client.zone.name
		var halt := func(event: OverworldWire.EventMsg) -> void:
			if event.travel and event.travel.get(step):
				client.set_process(false)
		client.event_received.connect(halt)
		var results: Array[OverworldResult] = []
		var link: Dictionary = client.zone.map["links"][0]
		(func() -> void: results.append(await client.travel.use_link(link))).call()
		await until(func() -> bool: return not client.is_processing(), "the journey has reached " + step)
		client.event_received.disconnect(halt)
		var before: String = client.world["name"]
		await ask("reload")
		client.set_process(true)
		await until(func() -> bool: return results and client.phase == OverworldClient.Phase.PLAYING and client.world["name"] != before, "it plays in the new world")
		equal(results[0].ok, client.zone.name != from, "whether the journey succeeded after " + step)
		await _plays_on(client)


func test_a_restart_is_outlasted_and_a_request_waits_for_it() -> void:
	var client := await _join_and_walk()
	var before := client.zone
	await ask("stop")
	await until(func() -> bool: return client.phase == OverworldClient.Phase.RECONNECTING, "the client has noticed")
	equal(client.zone, before, "the zone while reconnecting")
	client.items.drop(client.items.stack_of("apple"), 1)
	equal(client.items.pending, 1, "the requests that wait")
	await _outlast(client, "start")
	equal(client.zone._server_position(client.zone.player), tile(2, 2), "the position")
	await until(func() -> bool: return client.items.pending == 0 and client.items.count("apple") == 9, "the request is done")
	await _plays_on(client)


func test_a_lost_answer_is_not_applied_twice() -> void:
	var client := await join("Ana")
	var receipts := collect(client.items.receipt_received)
	var refusals := collect(client.refused)
	var phases := collect(client.phase_changed)
	await ask("lose-receipt")
	must(await client.items.drop(client.items.stack_of("apple"), 3), "drop")
	check(phases.has(OverworldClient.Phase.RECONNECTING), "the socket was lost")
	equal([client.items.count("apple"), receipts.size(), refusals.size()], [7, 1, 0], "apples, receipts and refusals")
	equal([receipts[0].changes[0].item, receipts[0].changes[0].count], ["apple", -3], "the receipt")


func test_a_lost_answer_leaves_no_trade_shop_or_window_half_open() -> void:
	var cy := await join("Cy")
	var bo := await join("Bo")
	must(await bo.scripts.open_window(str(bo.world["scripts"]["menus"][0]["id"])), "open a window")
	must(await bo.items.trade_with(body_named(bo, "Cy")), "invite")
	await until(func() -> bool: return cy.items.trade != null, "Cy is invited")
	must(await cy.items.trade_with(cy.zone.bodies[cy.items.trade.partner]), "accept")
	await ticks(bo, 2)
	await ask("lose-receipt")
	refuses(await bo.items.offer(bo.items.stack_of("apple")), "not_trading", "an offer that outlives its trade")
	equal([bo.items.trade, bo.scripts.windows.size(), bo.items.count("apple")], [null, 0, 10], "the trade, the windows and the apples")
	await until(func() -> bool: return cy.items.trade.state == OverworldWire.TradeState.CANCELLED, "Cy is told")

	await ask("lose-receipt")
	refuses(await bo.items.open(body_named(bo, "Odo")), "cancelled", "opening a shop that the outage has closed")
	must(await bo.items.open(body_named(bo, "Odo")), "open it again")
	equal(bo.items.container.id, "stall", "the shop")


# The client is given the address of the node that holds only the cave. It is redirected to the
# yard's node, travels back, and then that first node is killed.
func test_the_death_of_its_node() -> void:
	var client := await _join_and_walk()
	check(not client._session.link._url.contains(client.server_url.get_slice("/", 2)), "it was redirected")
	must(await client.travel.use_link(client.zone.link_at(client.zone.to_picture(tile(0, 5)))), "go to the cave")
	check(client._session.link._url.contains(client.server_url.get_slice("/", 2)), "it is on the node that will die")
	must(await client.items.drop(client.items.stack_of("apple"), 2), "drop")
	await _outlast(client, "kill")
	equal([client.zone.name, client.items.count("apple")], ["cave", 8], "the zone and the apples")
	await _plays_on(client)


func _join_and_walk() -> OverworldClient:
	var client := await join("Ana")
	must(await client.zone.go_to(tile(2, 2)), "walk")
	return client


func _outlast(client: OverworldClient, step: String) -> void:
	var entered := collect(client.zone_entered)
	await ask(step)
	await until(func() -> bool: return not entered.is_empty() and client.phase == OverworldClient.Phase.PLAYING, "it plays again", 60.0)


func _plays_on(client: OverworldClient) -> void:
	must(await client.zone.go_to(tile(2, 1)), "walk afterwards")
	var apples := client.items.count("apple")
	must(await client.items.drop(client.items.stack_of("apple"), 1), "drop afterwards")
	equal(client.items.count("apple"), apples - 1, "the apples")
