class_name OverworldInput
extends Node
## Turns keys, a stick and clicks into walking, fighting, talking and opening.
##
## It reads the actions overworld_left, overworld_right, overworld_up, overworld_down, overworld_interact and
## overworld_next_foe. Those that the project's Input Map lacks get WASD, the arrows and the left stick, E and Tab.

## The player has clicked on the ground, at a point in units, and starts to walk there.
signal ground_clicked(ground: Vector2i)
## The player has reached an entity, and using it takes some seconds.
signal use_began(body: OverworldBody, seconds: float)
## There is no way to what the player clicked.
signal unreachable

const _Json := preload("json.gd")
const _FindClient := preload("find_client.gd")
const _Kind := OverworldWire.BodyKind
const _KEYS: Dictionary[StringName, Array] = {
	&"overworld_left": [KEY_A, KEY_LEFT],
	&"overworld_right": [KEY_D, KEY_RIGHT],
	&"overworld_up": [KEY_W, KEY_UP],
	&"overworld_down": [KEY_S, KEY_DOWN],
	&"overworld_interact": [KEY_E],
	&"overworld_next_foe": [KEY_TAB],
}
const _STICK: Dictionary[StringName, Vector2i] = {
	&"overworld_left": Vector2i(JOY_AXIS_LEFT_X, -1),
	&"overworld_right": Vector2i(JOY_AXIS_LEFT_X, 1),
	&"overworld_up": Vector2i(JOY_AXIS_LEFT_Y, -1),
	&"overworld_down": Vector2i(JOY_AXIS_LEFT_Y, 1),
}
const _STICK_DEAD_ZONE := 0.4
# These are in units. The range of overworld_interact:
const _INTERACT_RANGE := 200 * OverworldZone.UNITS_PER_PIXEL
# While the button is held the walk follows the pointer, once that has moved this far.
const _DRAG_DISTANCE := 32 * OverworldZone.UNITS_PER_PIXEL
# A link may be a mere point, so a click this far beside it counts.
const _LINK_SLACK := 16 * OverworldZone.UNITS_PER_PIXEL
# The classes of map objects that hold or sell items.
const _CONTAINERS: PackedStringArray = ["chest", "merchant", "smith", "warehouse", "tavern"]

## Defaults to the nearest client among the ancestors.
@export var client: OverworldClient
## An [OverworldView], an [OverworldView3D], or a node of yours with their ground_at(), body_at() and steering().
## Defaults to the first such sibling. Without one, only the keys work.
@export var view: Node

var _dragging := false
var _goal := Vector2i.ZERO
# The entity that is being used. Asking again would start its time again.
var _using: OverworldBody


func _ready() -> void:
	client = _FindClient.of(self, client)
	if client == null:
		return
	client.combat.target_unreachable.connect(unreachable.emit.unbind(1))
	for sibling in get_parent().get_children():
		if view == null and sibling.has_method(&"ground_at"):
			view = sibling
	for action in _KEYS:
		if not InputMap.has_action(action):
			_add_action(action)


func _exit_tree() -> void:
	Input.set_default_cursor_shape()


func _process(_delta: float) -> void:
	if client.zone == null:
		return
	var focused := get_viewport().gui_get_focus_owner()
	var stick := Input.get_vector(&"overworld_left", &"overworld_right", &"overworld_up", &"overworld_down")
	if focused is LineEdit or focused is TextEdit or get_window().get_last_exclusive_window() != get_window():
		stick = Vector2.ZERO
	if view != null and stick != Vector2.ZERO:
		stick = view.call(&"steering", stick)
	client.zone.steer(stick)


func _unhandled_input(event: InputEvent) -> void:
	if client.phase != OverworldClient.Phase.PLAYING:
		return
	if event.is_action_pressed(&"overworld_interact"):
		var things := _nearest(_is_usable, _INTERACT_RANGE)
		if not things.is_empty():
			use(things[0])
	elif event.is_action_pressed(&"overworld_next_foe"):
		select_next_foe()
	elif event is InputEventMouseButton and view != null:
		_on_button(event as InputEventMouseButton)
	elif event is InputEventMouseMotion and view != null:
		_on_motion(event as InputEventMouseMotion)


## Does what a click on a body means: attacks a foe, or walks up and talks, opens, uses or binds. It selects anyone else.
func use(body: OverworldBody) -> void:
	var object := client.zone.object_of(body) if body.kind == _Kind.FIXTURE else {}
	var role := _Json.text(object, "class")
	if _is_foe(body):
		client.combat.attack(body)
	elif body.kind == _Kind.DOOR:
		_report(await client.combat.use_door(body))
	elif body.entity >= 0 and body.status.usable:
		await _use_entity(body)
	elif body.kind == _Kind.LOOT or body.kind == _Kind.CORPSE or role in _CONTAINERS:
		# A merchant or the like may have something to say too.
		if _report(await client.items.open(body)) and client.scripts.can_talk(body):
			_report(await client.scripts.talk(body))
	elif role == "bind":
		_report(await client.travel.bind(object))
	elif client.scripts.can_talk(body):
		_report(await client.scripts.talk(body))
	else:
		client.combat.select(body)


## Uses an ability, by its index in the world's. One that is aimed goes to the pointer, or to the target while
## the pointer is on a Control. One for a foe selects the nearest, if none is selected.
func use_ability(ability: int) -> void:
	if client.phase != OverworldClient.Phase.PLAYING:
		return
	var aim := _Json.text(_Json.entry(client.world, "abilities", ability), "target")
	if aim in ["point", "direction"] and view != null and get_viewport().gui_get_hovered_control() == null:
		client.combat.use_at(ability, _ground_at(get_viewport().get_mouse_position()))
		return
	if aim == "enemy" and (client.combat.target == null or not _is_foe(client.combat.target)):
		select_next_foe()
	client.combat.use(ability)


## Selects the nearest foe, or the next one after that which is selected. It passes over foes without a
## name, of which scripts make hazards.
func select_next_foe() -> void:
	if client.phase != OverworldClient.Phase.PLAYING:
		return
	var foes := _nearest(func(body: OverworldBody) -> bool: return _is_foe(body) and body.name != "", INF)
	if not foes.is_empty():
		client.combat.select(foes[(foes.find(client.combat.target) + 1) % foes.size()])


func _add_action(action: StringName) -> void:
	InputMap.add_action(action, _STICK_DEAD_ZONE)
	for code: Key in _KEYS[action]:
		var key := InputEventKey.new()
		key.physical_keycode = code
		InputMap.action_add_event(action, key)
	if _STICK.has(action):
		var motion := InputEventJoypadMotion.new()
		motion.axis = _STICK[action].x as JoyAxis
		motion.axis_value = _STICK[action].y
		InputMap.action_add_event(action, motion)


func _on_button(event: InputEventMouseButton) -> void:
	if event.button_index != MOUSE_BUTTON_LEFT:
		return
	_dragging = false
	if not event.pressed:
		return
	get_viewport().gui_release_focus()
	Input.set_default_cursor_shape()
	var body := _body_at(event.position)
	if body != null:
		if not event.double_click:
			use(body)
		return
	var ground := _ground_at(event.position)
	var link := _link_at(ground)
	ground_clicked.emit(ground)
	if link.is_empty():
		_drag_to(ground)
	else:
		_report(await client.travel.use_link(link))


func _on_motion(event: InputEventMouseMotion) -> void:
	_dragging = _dragging and event.button_mask & MOUSE_BUTTON_MASK_LEFT != 0
	if _dragging and _goal.distance_to(_ground_at(event.position)) > _DRAG_DISTANCE:
		_drag_to(_ground_at(event.position))
	var shape := Input.CURSOR_ARROW if _dragging or _body_at(event.position) == null else Input.CURSOR_POINTING_HAND
	if shape != Input.get_current_cursor_shape():
		Input.set_default_cursor_shape(shape)


func _drag_to(ground: Vector2i) -> void:
	_dragging = true
	_goal = ground
	await client.zone.go_to(ground)


func _use_entity(body: OverworldBody) -> void:
	if body == _using or not _report(await client.items.reach(body)):
		return
	var seconds := _Json.number(_Json.entry(client.world, "entities", body.entity), "use_time_ms") / 1000
	if seconds > 0.0:
		use_began.emit(body, seconds)
	_using = body
	await client.scripts.talk(body)
	if _using == body:
		_using = null


# OverworldZone.link_at() includes the link's whole range, in which a click may well mean to walk past it.
func _link_at(ground: Vector2i) -> Dictionary:
	for link: Dictionary in _Json.list(client.zone.map, "links"):
		if _Json.bounds(link).grow(_LINK_SLACK).has_point(ground):
			return link
	return {}


func _ground_at(screen: Vector2) -> Vector2i:
	return view.call(&"ground_at", screen)


func _body_at(screen: Vector2) -> OverworldBody:
	return view.call(&"body_at", screen)


# The client's own signal `refused` tells of what the server refuses.
func _report(result: OverworldResult) -> bool:
	if result.code == "unreachable":
		unreachable.emit()
	return result.ok


func _is_foe(body: OverworldBody) -> bool:
	return not body.dead and client.zone.is_foe(body)


func _is_usable(body: OverworldBody) -> bool:
	return body.status.usable if body.entity >= 0 else body.kind != _Kind.PLAYER and body.kind != _Kind.MOB


# The bodies that pass a test, nearest first.
func _nearest(wanted: Callable, within: float) -> Array[OverworldBody]:
	var from := client.zone.player.ground_position
	var found: Array[OverworldBody] = []
	for body: OverworldBody in client.zone.bodies.values():
		if body.ground_position.distance_to(from) <= within and wanted.call(body):
			found.append(body)
	found.sort_custom(
		func(a: OverworldBody, b: OverworldBody) -> bool: return a.ground_position.distance_to(from) < b.ground_position.distance_to(from)
	)
	return found
