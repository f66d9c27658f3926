extends "res://tests/support/case.gd"


func test_a_reload_keeps_the_socket_and_replaces_the_world() -> void:
	var client := await _join_and_walk()
	var phases := collect(client.phase_changed)
	await _outlast(client, "reload")
	equal(client.world["name"], "After", "the world's name")
	check(not phases.has(OverworldClient.Phase.RECONNECTING), "it did not reconnect")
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
