extends "res://tests/support/screen_case.gd"
# Follows docs/godot.md in an empty project. "trees" are the page's drawings of scenes, and "scripts" its scripts.


func test_every_script_compiles() -> void:
	for file: String in args["scripts"]:
		check((load("res://" + file) as GDScript).can_instantiate(), file + " compiles")


func test_the_first_scene_walks() -> void:
	var client := await _run(0)
	var start := client.zone.player.position
	var figure: OverworldFigure = (client.get_node("OverworldView") as OverworldView).node_of(client.zone.player)
	await until(func() -> bool: return not figure._sheets.is_empty(), "the character shows")
	set_key(KEY_D, true)
	await until(func() -> bool: return figure.position.x > start.x + 10, "D walks east")
	set_key(KEY_D, false)
	await client.leave()


func test_the_second_scene_talks_and_chats() -> void:
	var client := await _run(1)
	await tap(KEY_ENTER)
	await type("hello")
	await tap(KEY_ENTER)
	await until_text(": hello")
	var talker: OverworldBody = client.zone.bodies.values().filter(client.scripts.can_talk)[0]
	(client.get_node("OverworldInput") as OverworldInput).use(talker)
	await until(func() -> bool: return client.scripts.dialogue != null and screen_text().contains(client.scripts.dialogue.text), "a page shows")
	await client.leave()


func _run(tree: int) -> OverworldClient:
	var main := _build(str(args["trees"][tree]))
	var client: OverworldClient = main.get_node("OverworldClient")
	client.server_url = args["url"]
	add_child(main)
	await (client.get_node("OverworldView") as OverworldView).zone_shown
	return client


# Each line is a node's class, indented by two spaces for each level, and then notes.
func _build(drawing: String) -> Node:
	var parents: Array[Node] = []
	for line in drawing.strip_edges().split("\n"):
		var words := line.split(" ", false)
		var node := _create(words[0])
		parents.resize((line.length() - line.lstrip(" ").length()) >> 1)
		if words[-1].ends_with(".gd"):
			node.set_script(load("res://" + words[-1]))
		if line.contains("Full Rect"):
			(node as Control).set_anchors_preset(Control.PRESET_FULL_RECT)
		if not parents.is_empty():
			parents[-1].add_child(node)
		parents.append(node)
	return parents[0]


func _create(type_name: String) -> Node:
	var node: Node = ClassDB.instantiate(type_name) if ClassDB.class_exists(type_name) else null
	for global in ProjectSettings.get_global_class_list():
		if global["class"] == type_name:
			node = (load(str(global["path"])) as GDScript).new()
	node.name = type_name
	return node
