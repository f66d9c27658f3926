extends Node
## Keeps one node for each thing that a view shows, in 2D or 3D. It chooses the scene, and the view places it.

## The view must add the node to the tree, at a point of the ground in units.
signal made(node: Node, kind: String, subject: RefCounted, ground: Vector2)
## The node is in the tree and set up.
signal spawned(node: Node, subject: RefCounted)
signal body_added(body: OverworldBody)
signal body_removed(body: OverworldBody, node: Node)

const _Json := preload("json.gd")
const _Kind := OverworldWire.BodyKind
const _KINDS: PackedStringArray = [
	"map", "ambience", "body", "player", "mob", "entity", "door", "fixture", "corpse", "loot",
	"plate", "target", "warning", "projectile", "ability", "hit", "cue",
]
## A brief effect that has not freed itself by now is freed.
const _EFFECT_SECONDS := 3.0
## While this many brief effects show, further ones are left out.
const _MAX_EFFECTS := 64

var bodies: Dictionary[OverworldBody, Node] = {}
var projectiles: Dictionary[OverworldWire.ProjectileMsg, Node] = {}
var map: Node
## The mark under the selected body, or null.
var target: Node

var _client: OverworldClient
var _scenes: Dictionary[String, PackedScene]
var _built_in: Dictionary[String, GDScript]
var _root_class: String
var _ambience: Node
var _warnings: Dictionary[OverworldWire.CastBeganMsg, Node] = {}
## The seconds that each brief effect has left, by its instance id.
var _effects: Dictionary[int, float] = {}
## Fixtures whose map object is in a part that has not come yet.
var _waiting: Array[OverworldBody] = []


## [param root_class] is what the root of each scene must be.
func _init(client: OverworldClient, scenes: Dictionary[String, PackedScene], built_in: Dictionary[String, GDScript], root_class: String) -> void:
	_client = client
	_scenes = scenes
	_built_in = built_in
	_root_class = root_class
	for key in scenes:
		if key.get_slice("/", 0) not in _KINDS or key != key.to_lower():
			push_warning('Overworld: the scene "%s" is never used. A key is in lower case, and starts with one of: %s.' % [key, ", ".join(_KINDS)])


func _ready() -> void:
	_client.zone_entered.connect(_enter)
	_client.map_changed.connect(_add_waiting)
	_client.body_appeared.connect(_add_body)
	_client.body_disappeared.connect(_remove_body)
	_client.body_changed.connect(func(body: OverworldBody) -> void: tell(bodies.get(body), &"_overworld_changed"))
	var combat := _client.combat
	combat.target_changed.connect(_mark_target)
	combat.cast_began.connect(_begin_cast)
	combat.cast_stopped.connect(func(stopped: OverworldWire.CastStoppedMsg) -> void: _animate(stopped.body, "stand"))
	combat.ability_used.connect(_show_ability)
	combat.hit.connect(_show_hit)
	combat.projectile_launched.connect(_launch)
	combat.projectile_landed.connect(_land)
	_client.scripts.cue_played.connect(_show_cue)
	_client.scripts.animation_played.connect(
		func(played: OverworldWire.AnimateMsg) -> void: _animate(played.body, played.name, played.duration_ms / 1000.0)
	)
	if _client.zone != null:
		_enter(_client.zone)
		for body: OverworldBody in _client.zone.bodies.values():
			_add_body(body)


func _process(delta: float) -> void:
	for cast: OverworldWire.CastBeganMsg in _warnings.keys():
		if _client.combat.casts.get(cast.body) != cast:
			_take(_warnings, cast)
	for projectile: OverworldWire.ProjectileMsg in projectiles.keys():
		if not _client.combat.projectiles.has(projectile):
			_take(projectiles, projectile)
	for id: int in _effects.keys():
		_effects[id] -= delta
		if _effects[id] <= 0.0 or not is_instance_id_valid(id):
			_effects.erase(id)
			_discard(instance_from_id(id))


## Calls a method of a scene's root, if it has one.
static func tell(node: Variant, method: StringName, arguments := []) -> void:
	if is_instance_valid(node):
		var root: Node = node
		if root.has_method(method):
			root.callv(method, arguments)


## A maker's scene may free itself, such as after its last animation.
static func when_freed(node: Node, forget: Callable) -> void:
	node.tree_exiting.connect(_forget_if_freed.bind(node, forget))


static func _forget_if_freed(node: Node, forget: Callable) -> void:
	if node.is_queued_for_deletion() and forget.is_valid():
		forget.call()


## Makes the node for the first of some keys that has a scene, or else the built-in one. It may return null.
func spawn(kind: String, keys: PackedStringArray, subject: RefCounted, ground := Vector2.ZERO) -> Node:
	var node := _instantiate(kind, keys)
	if node != null:
		made.emit(node, kind, subject, ground)
		tell(node, &"_overworld_setup", [_client, subject])
		spawned.emit(node, subject)
	return node


func _instantiate(kind: String, keys: PackedStringArray) -> Node:
	for key in keys + PackedStringArray([kind]):
		if not _scenes.has(key):
			continue
		# A key with no scene hides the thing.
		var node := _scenes[key].instantiate() if _scenes[key] != null else null
		if node == null or node.is_class(_root_class):
			return node
		push_error('Overworld: the root of the scene "%s" is a %s, and this view needs a %s.' % [key, node.get_class(), _root_class])
		node.free()
	return _built_in[kind].new() if _built_in.has(kind) else null


static func _discard(node: Variant) -> void:
	if is_instance_valid(node):
		var root: Node = node
		root.queue_free()


static func _take(from: Dictionary, key: RefCounted) -> void:
	_discard(from.get(key))
	from.erase(key)


func _enter(zone: OverworldZone) -> void:
	_discard(map)
	_discard(_ambience)
	for id in _effects:
		_effects[id] = 0.0
	map = spawn("map", ["map/" + zone.name.to_lower()], zone)
	_ambience = spawn("ambience", ["ambience/" + zone.name.to_lower()], zone)


func _add_body(body: OverworldBody) -> void:
	if bodies.has(body):
		return
	if body.kind == _Kind.FIXTURE and body.entity < 0 and _client.zone.map.has("parts") and _client.zone.object_of(body).is_empty():
		_waiting.append(body)
		return
	var node := spawn("body", _keys_of(body), body, body.ground_position)
	if node != null:
		bodies[body] = node
		when_freed(node, _remove_body.bind(body))
		body_added.emit(body)


func _add_waiting() -> void:
	var waited := _waiting
	_waiting = []
	for body in waited:
		_add_body(body)


func _remove_body(body: OverworldBody) -> void:
	_waiting.erase(body)
	if bodies.has(body):
		body_removed.emit(body, bodies[body])
		_take(bodies, body)


func _keys_of(body: OverworldBody) -> PackedStringArray:
	if body.entity >= 0:
		return ["entity/" + _id_in("entities", body.entity), "entity"]
	match body.kind:
		_Kind.PLAYER:
			return ["player/" + _id_in("classes", body.status.class_ - 1 if body.status.class_ > 0 else body.type), "player"]
		_Kind.MOB:
			return ["mob/" + _id_in("mobs", body.type), "mob"]
		_Kind.FIXTURE:
			return ["fixture/" + body.name.to_lower(), "fixture/" + _Json.text(_client.zone.object_of(body), "class"), "fixture"]
		_Kind.DOOR:
			return ["door"]
		_Kind.CORPSE:
			return ["corpse"]
		_Kind.LOOT:
			return ["loot"]
	return []


func _id_in(list: String, index: int) -> String:
	return _Json.text(_Json.entry(_client.world, list, index), "id").to_lower()


func _body(id: int) -> OverworldBody:
	return _client.zone.bodies.get(id)


func _animate(id: int, animation: String, seconds := 0.0) -> void:
	tell(bodies.get(_body(id)), &"_overworld_animate", [animation, seconds])


func _mark_target() -> void:
	_discard(target)
	var body := _client.combat.target
	target = null if body == null else spawn("target", [], body, body.ground_position)


func _begin_cast(cast: OverworldWire.CastBeganMsg) -> void:
	_animate(cast.body, "cast", _Json.number(_Json.entry(_client.world, "abilities", cast.ability), "cast_ms") / 1000)
	if cast.area != null:
		_warnings[cast] = spawn("warning", ["warning/" + _id_in("abilities", cast.ability)], cast, OverworldWire.vector(cast.area.centre))


func _launch(projectile: OverworldWire.ProjectileMsg) -> void:
	var node := spawn("projectile", ["projectile/" + _id_in("abilities", projectile.ability)], projectile, OverworldWire.vector(projectile.from))
	if node != null:
		projectiles[projectile] = node
		when_freed(node, _take.bind(projectiles, projectile))


# An ability with a projectile shows where that lands.
func _land(projectile: OverworldWire.ProjectileMsg, at: Vector2) -> void:
	var landed := OverworldWire.AbilityUsedMsg.new()
	landed.body = projectile.body
	landed.ability = projectile.ability
	_add_effect("ability", _id_in("abilities", landed.ability), landed, at)


func _show_ability(used: OverworldWire.AbilityUsedMsg) -> void:
	_animate(used.body, "strike")
	var struck := _body(used.target) if _body(used.target) != null else _body(used.body)
	if struck != null and _Json.object(_Json.entry(_client.world, "abilities", used.ability), "projectile").is_empty():
		var at := Vector2(OverworldWire.vector(used.area.centre)) if used.area != null else Vector2(struck.ground_position)
		_add_effect("ability", _id_in("abilities", used.ability), used, at)


func _show_hit(hit: OverworldWire.HitMsg) -> void:
	if hit.health < 0:
		tell(bodies.get(_body(hit.body)), &"_overworld_hurt")
	if _body(hit.body) != null:
		_add_effect("hit", "" if hit.without_ability else _id_in("abilities", hit.ability), hit, _body(hit.body).ground_position)


func _show_cue(cue: OverworldWire.CueMsg) -> void:
	if cue.effect != "" and cue.at != null:
		_add_effect("cue", cue.effect, cue, OverworldWire.vector(cue.at))


func _add_effect(kind: String, id: String, subject: RefCounted, ground: Vector2) -> void:
	var node := spawn(kind, [kind + "/" + id], subject, ground) if _effects.size() < _MAX_EFFECTS else null
	if node != null:
		_effects[node.get_instance_id()] = _EFFECT_SECONDS
