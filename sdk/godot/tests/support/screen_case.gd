extends "case.gd"
# The base of tests that use a scene as a player does: through the keys and the mouse.

const _SCREEN := Vector2i(1280, 720)

var _clicked_at: Vector2


func _enter_tree() -> void:
	get_window().size = _SCREEN


func frames(count := 2) -> void:
	for i in count:
		await get_tree().process_frame


func set_key(code: Key, pressed: bool, unicode := 0) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.unicode = unicode
	event.pressed = pressed
	Input.parse_input_event(event)


func tap(code: Key, unicode := 0) -> void:
	set_key(code, true, unicode)
	set_key(code, false)
	await frames()


func type(text: String) -> void:
	for letter in text:
		set_key(OS.find_keycode_from_string(letter.to_upper()), true, ord(letter))
		set_key(OS.find_keycode_from_string(letter.to_upper()), false)
	await frames()


func click_at(screen: Vector2, is_second := false) -> void:
	_clicked_at = screen
	var motion := InputEventMouseMotion.new()
	motion.position = screen
	get_viewport().push_input(motion, true)
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.position = screen
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.double_click = pressed and is_second
		get_viewport().push_input(event, true)
	await frames()


# Makes the last click into a double click.
func click_again() -> void:
	await click_at(_clicked_at, true)


func click(control: Control) -> void:
	var scroll := control.get_parent()
	while scroll != null and scroll is not ScrollContainer:
		scroll = scroll.get_parent()
	await frames(3)
	if scroll != null:
		(scroll as ScrollContainer).ensure_control_visible(control)
		await frames()
	await click_at(control.get_global_rect().get_center())


# Waits until a button or an item's slot with a text shows and is enabled, and clicks it.
func press(text: String) -> void:
	if await until(func() -> bool: return _button(text) != null, 'there is a button "%s"' % text):
		await frames(3)
		await click(_button(text))


# Clicks a body once the camera has come to rest.
func click_body(view: OverworldView, body: OverworldBody) -> void:
	await click_picture(view, body.position + Vector2(0, -8))


func click_picture(view: OverworldView, picture: Vector2) -> void:
	var before := view.get_global_transform_with_canvas()
	await frames()
	while before != view.get_global_transform_with_canvas():
		before = view.get_global_transform_with_canvas()
		await frames()
	await click_at(before * picture)


# The Controls of a class that show, in the order of the tree.
func shown(type_name: String, below: Node = self) -> Array[Control]:
	var found: Array[Control] = []
	for child in below.get_children(true):
		if child.is_class(type_name) and (child as Control).is_visible_in_tree():
			found.append(child)
		if child is not Window or (child as Window).visible:
			found.append_array(shown(type_name, child))
	return found


# All the text of the labels that show.
func screen_text() -> String:
	var text := ""
	for label: Label in shown("Label"):
		text += label.text + "\n"
	for label: RichTextLabel in shown("RichTextLabel"):
		text += label.get_parsed_text() + "\n"
	return text


func until_text(text: String) -> void:
	await until(func() -> bool: return screen_text().contains(text), '"%s" shows' % text)


# Adds a view and an input to a client, and waits for the map.
func add_view(client: OverworldClient, scenes: Dictionary[String, PackedScene] = {}) -> OverworldView:
	var view := OverworldView.new()
	view.scenes = scenes
	client.add_child(view)
	client.add_child(OverworldInput.new())
	await view.zone_shown
	await frames()
	return view


# Starts the demo, plays as a new guest, and returns its client.
func start_demo(character_name: String) -> OverworldClient:
	if args.has("url"):
		ProjectSettings.set_setting("overworld/server_url", args["url"])
	var main := (load("res://demo/main.tscn") as PackedScene).instantiate()
	add_child(main)
	await press("Play as a guest")
	await until(func() -> bool: return _button("Enter the world") != null, "a character can be made")
	await type(character_name)
	await tap(KEY_ENTER)
	var client: OverworldClient = main.get_node("Client")
	await until_arrived(client)
	return client


func until_arrived(client: OverworldClient) -> void:
	await until(func() -> bool: return client.phase == OverworldClient.Phase.PLAYING, "the demo plays")
	await until(func() -> bool: return not (client.find_child("Curtain", true, false) as Control).visible, "the zone shows")


func _button(text: String) -> Button:
	for button: Button in shown("Button"):
		if text in [button.text, button.accessibility_name] and not button.disabled:
			return button
	return null
