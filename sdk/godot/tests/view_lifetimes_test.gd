extends "res://tests/support/screen_case.gd"
# Nodes come and go at awkward moments. Any error that Godot prints fails these too.


func test_a_page_that_opens_on_entering() -> void:
	var client := new_client()
	client.add_child(OverworldDialogue.new())
	var input := OverworldInput.new()
	client.add_child(input)
	client.world_changed.connect(input.use_ability.bind(0))
	# With no map yet, the page comes before the zone.
	client.world_changed.connect(client.api.set_process.bind(false))
	client.play_as_guest("Greeted")
	await until(func() -> bool: return client.scripts.dialogue != null, "the page has come")
	client.api.set_process(true)
	await until(func() -> bool: return client.phase == OverworldClient.Phase.PLAYING, "it plays")
	await until_text("Greetings.")


func test_the_nodes_are_freed_while_they_wait() -> void:
	var client := await join("Ana")
	for lifetime: int in [0, 1, 4]:
		var game := (load("res://demo/game.tscn") as PackedScene).instantiate()
		client.add_child(game)
		(game.get_node("Input") as OverworldInput).use(body_named(client, "Elder"))
		await frames(lifetime)
		game.queue_free()
	await until(func() -> bool: return client.scripts.dialogue != null, "the talk goes on without them")
	client.combat.target_unreachable.emit(client.zone.player)
	must(await client.scripts.command("cue"), "show an effect")
	var view := await add_view(client)
	check(view.node_of(client.zone.player) != null, "a new view shows the player")


func test_the_client_is_freed_before_the_nodes_that_use_it() -> void:
	var client := await join("Bo")
	var nodes: Array[Node] = [OverworldView.new(), OverworldView3D.new(), OverworldInput.new(), OverworldChat.new(), OverworldWindows.new()]
	for node in nodes:
		node.set("client", client)
		add_child(node)
	await frames()
	var items := client.items
	items.open(body_named(client, "Odo"))
	client.scripts.command("apple")
	client.api.account()
	client.leave()
	client.queue_free()
	await frames(4)
	await click_at(Vector2(300, 300))
	check(not nodes.any(func(node: Node) -> bool: return node.can_process()), "the nodes have stopped")


func test_art_that_is_kept_or_on_its_way_follows_a_reload() -> void:
	var client := await join("Ed")
	var art := OverworldArt.of(client)
	var old := await art.texture("art/bush.png")
	var late := []
	art.fetch("art/stump.png", func(texture: Texture2D) -> void: late.append(texture))
	client.world["content"] = "another"
	client.world_changed.emit()
	check(await art.texture("art/bush.png") != old, "the old texture is gone")
	await until(func() -> bool: return late.size() == 1, "the other has come")
	check(art._images.has("art/stump.png"), "it was fetched again")


func test_a_makers_scene_frees_itself() -> void:
	var client := await join("Cy")
	var scene := PackedScene.new()
	var root := Node2D.new()
	scene.pack(root)
	root.free()
	var view := await add_view(client, {"mob": scene, "plate": scene, "target": scene, "projectile": scene})
	var rat := body_named(client, "Rat")
	var freed: Array[RefCounted] = []
	view.spawned.connect(func(node: Node2D, subject: RefCounted) -> void:
		freed.append(subject)
		node.queue_free())
	view.node_of(rat).queue_free()
	client.combat.select(rat)
	var hits := collect(client.combat.hit)
	client.combat.use(client.combat.find_ability("spear"))
	await join("Di")
	await until(func() -> bool: return hits and body_named(client, "Di") in freed, "the spear has hit, and Di has come")
	await ticks(client, 5)
	equal(view.node_of(rat), null, "the rat's node")
	must(await client.scripts.command("meadow", "120"), "leave the zone")
	await until(func() -> bool: return client.zone.name == "meadow", "all have gone out of sight")
