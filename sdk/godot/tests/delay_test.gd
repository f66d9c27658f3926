extends "res://tests/support/case.gd"
# The server is 150 ms away.


func test_only_a_push_corrects_the_prediction() -> void:
	var client := await join("Ana")
	var zone := client.zone
	check(client.latency >= 0.15, "the round trip is at least 150 ms")
	var start := zone.player.position
	zone.steer(Vector2.DOWN)
	await until(func() -> bool: return zone.player.position != start, "the body moves")
	equal(zone.to_picture(zone._server_position(zone.player)), start, "the server's position when the body first moves")

	for direction: Vector2 in [Vector2(1, 1), Vector2.LEFT, Vector2(1, -1), Vector2.UP, Vector2.RIGHT, Vector2.ZERO]:
		zone.steer(direction)
		await ticks(client, 9)
	must(await zone.go_to(tile(2, 5)), "walk round the pillar")
	var gate := body_named(client, "Gate")
	must(await client.combat.use_door(gate), "open the door")
	await until(func() -> bool: return not gate.status.solid, "the door is open")
	must(await client.scripts.command("haste"), "speed up")
	await until(func() -> bool: return zone._predictor.speed > zone._visit.picture.welcome.speed, "the speed has come")
	must(await zone.go_to(tile(8, 1)), "walk through the door")
	equal(zone.corrections, 0, "corrections")

	must(await client.scripts.command("push"), "be pushed")
	await until(func() -> bool: return zone._server_position(zone.player).x == tile(8, 1).x - 300 * 16, "the push is over")
	equal(zone.corrections, 1, "corrections after a push, whose news comes late once")
