extends "res://tests/support/case.gd"


func test_a_closed_door_bars_the_way_until_it_is_opened() -> void:
	var client := await join("Ana")
	var zone := client.zone
	refuses(await zone.go_to(tile(7, 1)), "unreachable", "a walk through the closed door")
	var gate := body_named(client, "Gate")
	equal(zone.object_of(gate)["class"], "door", "the gate's object")
	must(await client.combat.use_door(gate), "open the door")
	await until(func() -> bool: return not gate.status.solid, "the door is open")
	must(await zone.go_to(tile(7, 2)), "walk through")
	await until(func() -> bool: return zone.player.position == Vector2(360, 120), "the body is drawn there")
	refuses(await zone.go_to(tile(11, 5)), "unreachable", "a walk into the closed cell")


func test_a_click_on_a_wall_leads_next_to_it() -> void:
	var zone := (await join("Bo")).zone
	check(zone.is_blocked(zone.tile_at(tile(2, 4))), "the pillar is solid")
	must(await zone.go_to(tile(2, 4)), "walk to the pillar")
	equal(zone._server_position(zone.player).distance_to(tile(2, 4)), 24 * 16 + zone.player.radius, "the gap")


func test_steering_cancels_a_walk_but_no_input_does_not() -> void:
	var client := await join("Cy")
	var zone := client.zone
	zone.steer.call_deferred(Vector2.ZERO)
	must(await zone.go_to(tile(2, 1)), "a walk with no input")
	zone.steer.call_deferred(Vector2(-1, 0.1))
	refuses(await zone.go_to(tile(3, 3)), "cancelled", "a walk that input takes over")
	await until(func() -> bool: return zone.player.ground_position.x == zone.player.radius, "the body is at the west edge")
	equal(zone.player.facing, 4, "the facing")


func test_another_body_moves_smoothly_to_where_it_is() -> void:
	var walker := await join("Di")
	var watcher := await join("Ed")
	var seen := body_named(watcher, "Di")
	walker.zone.go_to(tile(0, 3))
	var places: Dictionary[Vector2, bool] = {}
	await until(func() -> bool:
		places[seen.ground_position] = seen.moving
		return seen.ground_position == Vector2(tile(0, 3)) and not seen.moving, "the other has arrived")
	check(places.keys().any(func(at: Vector2) -> bool: return at != at.round()), "it was drawn between ticks")
	check(places.values().has(true), "it was drawn walking")
	var gone := collect(watcher.body_disappeared)
	must(await walker.leave(), "log out")
	await until(func() -> bool: return gone.has(seen), "the other has disappeared")
	check(not seen.in_sight, "it is out of sight")


func test_a_freed_client_leaves_no_objects() -> void:
	var counts: Array[float] = []
	for attempt: String in ["Fay", "Gus"]:
		await _play_and_free(attempt)
		await get_tree().process_frame
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	equal(counts[1], counts[0], "the objects after a second client")


func _play_and_free(character_name: String) -> void:
	var client := await join(character_name)
	must(await client.items.open(body_named(client, "Odo")), "open the shop")
	await get_tree().process_frame
	client.free()
