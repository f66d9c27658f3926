extends "res://tests/support/case.gd"


func test_a_map_in_parts_follows_the_player() -> void:
	var client := await join("Ana", "", "plain")
	var zone := client.zone
	check(zone.map.has("parts"), "the map comes in parts")
	check(not zone.is_blocked(Vector2i(65, 65)), "a near part has come")
	check(zone.is_blocked(Vector2i(300, 300)), "a far part counts as solid")
	check(not _has_object(zone, "at-301-301"), "a far object is absent")

	var changes: Array[int] = [0]
	client.map_changed.connect(func() -> void: changes[0] += 1)
	zone.focus = tile(300, 300)
	await until(func() -> bool: return _has_object(zone, "at-301-301"), "the part at the focus has come")
	zone.focus = Vector2i.MAX
	await until(func() -> bool: return not _has_object(zone, "at-301-301"), "it has been dropped")
	check(not zone.is_blocked(Vector2i(300, 300)), "its collision is kept")
	check(changes[0] != 0, "the changes were announced")

	client.scripts.command("far")
	await until(func() -> bool: return client.zone.player.position.x > 9000 and client.phase == OverworldClient.Phase.PLAYING, "the teleport is done")
	must(await client.zone.go_to(tile(194, 193)), "walk over the corner of four parts")


func test_an_isometric_map_is_projected() -> void:
	var client := await join("Ana")
	var zone := client.zone
	check(zone.isometric, "the map is isometric")
	equal(zone.picture_rect(), Rect2(0, 0, 640, 320), "the picture")
	check(zone.player.position.distance_to(Vector2(320, 176)) < 0.1, "the start is where Tiled draws it")
	zone.steer(Vector2.UP)
	await until(func() -> bool: return zone.player.position.y < 150, "the body has gone up")
	equal([zone.player.facing, zone.player.ground_facing], [6, 5], "the facing on the screen and on the ground")
	check(absf(zone.player.position.x - 320) < 0.1, "it went straight up")
	must(await zone.go_to(zone.to_ground(Vector2(400, 160))), "walk to a click")
	await until(func() -> bool: return zone.player.position.distance_to(Vector2(400, 160)) < 0.2, "it is drawn at the click")

	var packed: String = zone.map["layers"][0]["blocks"][0]["cells"]
	var cells := OverworldZone.unpack_cells(packed)
	equal([cells.count(1), cells[0], cells[1], cells[OverworldZone.BLOCK_SIDE]], [99, 0, 1, 1], "the cells")


func _has_object(zone: OverworldZone, object_name: String) -> bool:
	var objects: Array = zone.map["objects"]
	return objects.any(func(object: Dictionary) -> bool: return object["name"] == object_name)
