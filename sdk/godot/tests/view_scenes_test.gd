extends "res://tests/support/screen_case.gd"
# A maker's own scenes, in 2D and in 3D.

const _Spy := preload("support/spy_2d.gd")


func test_the_3d_example_plays() -> void:
	ProjectSettings.set_setting("overworld/server_url", args["url"])
	var example := (load("res://demo/three_d/example.tscn") as PackedScene).instantiate()
	add_child(example)
	var client: OverworldClient = example.get_node("Client")
	var view: OverworldView3D = client.get_node("View")
	var camera: Camera3D = example.get_node("Camera")
	await view.zone_shown
	var player := view.node_of(client.zone.player)
	equal(player.position, Vector3(5, 0, 5), "the start, in tiles")
	check((view.get_node("Map/Walls") as MultiMeshInstance3D).multimesh.visible_instance_count > 0, "the map has walls")
	set_key(KEY_D, true)
	await until(func() -> bool: return (-player.basis.z).dot(Vector3.RIGHT) > 0.99 and player.position.x > 5.2, "D walks and faces east")
	set_key(KEY_D, false)
	await until(func() -> bool: return not client.zone.player.moving, "it stops")
	await click_at(camera.unproject_position(Vector3(5, 0, 6)))
	await until(func() -> bool: return player.position.distance_to(Vector3(5, 0, 6)) < 0.4 and not client.zone.player.moving, "a click walks")
	await click_at(camera.unproject_position(view.node_of(body_named(client, "Elder")).position + Vector3.UP / 2))
	await until_text("[b]Well?[/b]")
	client.combat.use(client.combat.find_ability("quake"))
	await until(view.has_node.bind("Warning"), "a warning shows")
	equal((view.get_node("Warning") as Node3D).scale, Vector3.ONE, "the size of a warning one tile in radius")
	camera.rotation = Vector3(0, PI / 2, 0)
	check(view.steering(Vector2.UP).is_equal_approx(Vector2.LEFT), "up is west for a camera that looks west")
	await client.leave()


func test_scenes_replace_parts_by_kind_and_id() -> void:
	var scenes: Dictionary[String, PackedScene] = {"fixture/odo": null, "plate": null}
	for key: String in ["map/stage", "map", "mob/rat", "mob", "player", "fixture/smith", "entity/bush", "loot", "target", "warning", "projectile/spear", "hit", "cue/fire"]:
		scenes[key] = _scene_for(key)
	var client := await join("Dee")
	var view := await add_view(client, scenes)
	await until(func() -> bool: return _spy(view, "mob/rat") != null and _spy(view, "entity/bush") != null, "the rat and the bush show")
	var rat := body_named(client, "Rat")
	var shown_rat := _spy(view, "mob/rat")
	check(_spy(view, "map/stage").subject == client.zone and _spy(view, "map") == null and _spy(view, "mob") == null, "an id wins over its kind")
	check(shown_rat.subject == rat and shown_rat.position == rat.position and view.height_of(rat) == 70, "the rat's scene is set up and placed")
	equal(_spy(view, "fixture/smith").subject, body_named(client, "Bren"), "the scene for an object's class")
	equal(view.node_of(body_named(client, "Odo")), null, "a key with no scene")
	check(view.node_of(body_named(client, "Elder")) is OverworldFigure, "the rest is built in")

	client.combat.use_at(client.combat.find_ability("quake"), Vector2i(100, 240) * 16)
	await until(func() -> bool: return _spy(view, "warning") != null, "a warning shows")
	check((_spy(view, "warning").transform * Vector2(100, 0)).is_equal_approx(Vector2(148, 240)), "it is scaled to its circle")
	await until(func() -> bool: return _spy(view, "warning") == null, "it ends with the cast")
	client.combat.use_at(client.combat.find_ability("spear"), Vector2i(240, 600) * 16)
	await until(func() -> bool: return _spy(view, "projectile/spear") != null and _spy(view, "projectile/spear").position.y > 260, "the spear flies")
	check(is_equal_approx(_spy(view, "projectile/spear").rotation, PI / 2), "it points south")
	client.scripts.command("cue")
	await until(func() -> bool: return _spy(view, "cue/fire") != null, "a script's effect shows")

	await click_body(view, rat)
	await until(func() -> bool: return "hurt" in shown_rat.calls and "changed" in shown_rat.calls, "the rat's scene hears of the blow")
	check(_spy(view, "hit") != null and _spy(view, "target").subject == rat and "strike" in _spy(view, "player").calls, "the blow shows")
	await until(func() -> bool: return _spy(view, "loot") != null, "loot shows")
	client.travel.use_link(client.zone.link_at(Vector2(264, 408)))
	await view.zone_shown
	await frames()
	check(_spy(view, "map") != null and _spy(view, "map/stage") == null and _spy(view, "loot") == null, "a new zone replaces all")
	await client.leave()


func _scene_for(key: String) -> PackedScene:
	var root := _Spy.new()
	root.set_meta(&"key", key)
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _spy(view: OverworldView, key: String) -> _Spy:
	for child in view.get_children():
		if child.get_meta(&"key", "") == key:
			return child
	return null
