extends "res://tests/support/screen_case.gd"
# The built-in 2D view and the input.

const _Ambience := preload("res://addons/overworld/view/effects/ambience.gd")
const _Piece := preload("res://addons/overworld/view/map/piece.gd")
const _Plate := preload("res://addons/overworld/view/plates/plate.gd")


func test_keys_and_clicks_walk_and_the_figure_follows() -> void:
	var client := await join("Ana")
	var view := await add_view(client)
	var player := client.zone.player
	var figure: OverworldFigure = view.node_of(player)
	await until(func() -> bool: return figure._sheets.size() > 1, "the figure has its layers")
	var standing := figure._frames[0]
	set_key(KEY_W, true)
	await until(func() -> bool: return player.position.y < 225, "W walks north")
	equal([figure.animation, figure.facing], ["walk", 6], "the figure's pose")
	check(figure._frames[0] != standing, "it shows another frame")
	set_key(KEY_W, false)
	await click_picture(view, Vector2(240, 280))
	await until(func() -> bool: return player.position.distance_to(Vector2(240, 280)) < 2 and not player.moving, "a click walks")
	await frames()
	check(figure.position.distance_to(player.position) < 1 and figure.animation == "stand", "the figure stands there")

	client.scripts.command("ride", "on")
	await until(func() -> bool: return view.height_of(player) > figure.size.y, "the rider is raised")
	client.scripts.command("die")
	await until(func() -> bool: return figure.animation == "die" and view.height_of(player) == figure.size.y, "it falls off")
	await client.leave()


func test_doors_entities_and_plates_follow_their_status() -> void:
	var client := await join("Bo")
	var view := await add_view(client)
	await until(func() -> bool: return body_named(client, "Bush") != null and body_named(client, "Rat") != null, "all are in sight")
	var bush: OverworldFigure = view.node_of(body_named(client, "Bush"))
	await until(func() -> bool: return not bush._sheets.is_empty(), "the bush has its image")
	await click_body(view, body_named(client, "Bush"))
	await until(func() -> bool: return bush._sheets[0].textures[0].get_height() == 9, "using it changes its image")

	var door: OverworldBody = client.zone.bodies.values().filter(func(body: OverworldBody) -> bool: return body.object == 6)[0]
	var leaf: OverworldFigure = view.node_of(door)
	check(is_equal_approx(leaf.size.x * leaf.scale.x, 96), "the door fills its doorway")
	await click_body(view, door)
	await until(func() -> bool: return leaf.animation == "open", "a click opens the door")
	equal(view.body_at(view.get_global_transform_with_canvas() * door.position), null, "what a click in the doorway means")

	var plates := _all(view, _Plate)
	check(plates.any(func(plate: _Plate) -> bool: return plate.mark == "!" and plate._name == "Elder" and plate.visible), "the giver has a mark")
	await click_body(view, body_named(client, "Rat"))
	await until(func() -> bool: return plates.any(func(plate: _Plate) -> bool: return plate.is_hurt and plate.visible), "a health bar shows")


func test_the_map_animates_sorts_and_follows_the_camera_through_parts() -> void:
	var client := await join("Cy")
	var view := await add_view(client)
	equal((_all(view, _Ambience)[0] as CanvasModulate).color, Color("8080c0"), "the zone's light")
	var sorted := _all(view, _Piece).filter(func(piece: _Piece) -> bool: return (piece.get_parent() as Node2D).y_sort_enabled)
	check(sorted.size() > 0 and sorted.all(func(piece: _Piece) -> bool: return piece.position.y == 7 * 48), "trees sort by their feet")
	var ground: _Piece = _all(view, _Piece)[0]
	await ground.draw
	await ground.draw
	client.scripts.command("look")
	await until(func() -> bool: return get_viewport().get_camera_2d().position.x > 700, "a script moves the camera")

	client.scripts.command("meadow", "9000")
	await view.zone_shown
	check(client.zone.map.has("parts"), "the meadow comes in parts")
	var camera := Camera2D.new()
	view.use_camera = false
	add_child(camera)
	camera.make_current()
	for at: Vector2 in [Vector2(9000, 9000), Vector2(2000, 5000)]:
		camera.position = at
		client.zone.focus = client.zone.to_ground(at)
		await until(func() -> bool: return _all(view, _Piece).any(_is_near.bind(at)), "there is ground at %s" % at)
		check(_all(view, _Piece).size() < 150, "only what is near the screen exists")
	await client.leave()


func test_night_darkens_no_channel_below_the_zones_light() -> void:
	var time := {"dawn": 6.0, "dusk": 20.0, "night_light": "#408080"}
	equal(_Ambience.light_at(Color.WHITE, time, 13), Color.WHITE, "noon")
	check(_Ambience.light_at(Color.WHITE, time, 20).is_equal_approx(Color.WHITE.lerp(Color("408080"), 0.5)), "dusk is halfway")
	check(_Ambience.light_at(Color("ff2080"), time, 1).is_equal_approx(Color("402080")), "a cave at night")
	equal(_Ambience.light_at(Color.RED, time, -1), Color.RED, "a world without days")


func _is_near(piece: _Piece, at: Vector2) -> bool:
	return Rect2(piece.position + piece.first, Vector2(16 * 48, 48)).has_point(at)


func _all(below: Node, script: GDScript) -> Array[Node]:
	var found: Array[Node] = []
	for child in below.get_children(true):
		if child.get_script() == script and not child.is_queued_for_deletion():
			found.append(child)
		found.append_array(_all(child, script))
	return found
