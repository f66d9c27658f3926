extends RefCounted
# Carries out the player's abilities: walks into range, acts, and repeats the basic attack.

signal unreachable(target: OverworldBody)

const _Geometry := preload("geometry.gd")
const _Goal := preload("goal.gd")
const _Json := preload("json.gd")

# An ability that is ready within this many seconds is queued. Otherwise it is sent now, and the
# server refuses it.
const _QUEUE_SECONDS := 0.5
const _ANSWER_TIMEOUT_TICKS := 40
const _RETRY_DELAY_TICKS := 10
# These refusals do not stop the basic attack.
const _TEMPORARY: Array[String] = ["cooldown", "busy", "moving", "stunned", "interrupted", "out_of_range", "no_line_of_sight"]


class _Action:
	var ability: int
	# Its entry in the world's abilities.
	var info: Dictionary
	# The player itself for an aimed ability, which needs no walk into range.
	var target: OverworldBody
	var aim := _Geometry.NOWHERE

	func is_aimed() -> bool:
		return _Json.text(info, "target") in ["point", "direction"]


var _client: OverworldClient
# What the player asked for. It goes before the basic attack.
var _requested: _Action
var _attack: _Action
# The attack follows its target. Steering ends that, so that the player can dodge and flee.
var _chasing := false
var _approaching := false
var _wait_until := 0.0
var _sent: _Action
var _sent_request := 0


func _init(client: OverworldClient) -> void:
	_client = client


func use(ability: int, aim: Vector2i) -> void:
	var zone := _client.zone
	var combat := _client.combat
	var action := _action(ability, null)
	if action.info.is_empty():
		push_error("Overworld: the world has no ability with the index %d." % ability)
		return
	action.target = _target_for(action.info)
	if action.is_aimed():
		action.aim = zone._server_position(combat.target) if aim == _Geometry.NOWHERE and combat.target else aim
	if action.target and combat.cooldown(ability) <= _QUEUE_SECONDS:
		_requested = action
	elif action.target == null or action.is_aimed() or ability != _basic_attack():
		_send(action)
	if action.target and _Json.text(action.info, "target") == "enemy":
		attack(action.target)


func attack(target: OverworldBody) -> void:
	_attack = _action(_basic_attack(), target) if _basic_attack() >= 0 else null
	_chasing = true


func stop() -> void:
	_requested = null
	_attack = null
	if _approaching:
		_client.zone.stop()


func reset() -> void:
	_requested = null
	_attack = null
	_sent = null
	_wait_until = 0.0


func on_answered() -> void:
	_wait_until = 0.0


func on_refusal(refusal: OverworldWire.RefusalMsg) -> void:
	if refusal.request == _sent_request:
		_wait_until = _client.tick + _RETRY_DELAY_TICKS
		if _sent == _attack and refusal.code not in _TEMPORARY:
			_attack = null


func update(zone: OverworldZone) -> void:
	if _requested and _is_lost(_requested):
		_requested = null
	# The end of a match makes a foe harmless.
	if _attack and (_is_lost(_attack) or not _may_attack(_attack.target)):
		_attack = null
	var action := _requested if _requested else _attack
	if action == null or _approaching:
		return
	if zone.is_walking():
		_chasing = false
	if _client.tick >= _wait_until and not _client.combat.casts.has(zone.player.id):
		_approach_or_use(zone, action)


func _approach_or_use(zone: OverworldZone, action: _Action) -> void:
	var reach := _Json.number(action.info, "range") * _Geometry.UNITS_PER_PIXEL + zone.player.radius + action.target.radius
	var goal := zone._body_goal(action.target, INF if action.target == zone.player else reach)
	goal.needs_sight = goal.needs_sight and action.target != zone.player and not _Json.flag(action.info, "through_walls")
	var steady := _Json.number(action.info, "cast_ms") == 0.0 or (zone._predictor.is_settled() and not zone.is_walking())
	if not steady or not zone._walker.reaches(goal):
		if action == _requested or _chasing:
			_approach(zone, action, goal)
	elif _client.combat.cooldown(action.ability) == 0.0:
		if action.aim != _Geometry.NOWHERE:
			zone._predictor.face(action.aim)
		elif action.target != zone.player:
			zone._predictor.face(zone._server_position(action.target))
		_sent = action
		_sent_request = _send(action)
		_wait_until = _client.tick + _ANSWER_TIMEOUT_TICKS
		_requested = null


func _approach(zone: OverworldZone, action: _Action, goal: _Goal) -> void:
	var chase := _attack
	_approaching = true
	var walk := await zone._walk_to(goal)
	_approaching = false
	if walk.ok:
		return
	if _requested == action:
		_requested = null
	# An attack that was ordered since then starts a chase of its own.
	if _attack == chase or walk.code == "unreachable":
		_chasing = false
	if walk.code == "unreachable":
		unreachable.emit(action.target)


func _send(action: _Action) -> int:
	var message := OverworldCombat._message()
	message.combat.use = OverworldWire.UseAbilityMsg.new()
	message.combat.use.ability = action.ability
	if action.target and not (action.is_aimed() and action.target == _client.zone.player):
		message.combat.use.target = action.target.id
	if action.aim != _Geometry.NOWHERE:
		message.combat.use.aim = OverworldWire.PointMsg.from_vector(action.aim)
	return _client.send(message)


func _action(ability: int, target: OverworldBody) -> _Action:
	var action := _Action.new()
	action.ability = ability
	action.info = _Json.entry(_client.world, "abilities", ability)
	action.target = target
	return action


func _basic_attack() -> int:
	var abilities := _client.combat.abilities()
	return abilities[0] if abilities else -1


func _target_for(info: Dictionary) -> OverworldBody:
	var target := _client.combat.target
	if _Json.text(info, "target") == "enemy":
		return target if target and _may_attack(target) else null
	var helps_target := _Json.text(info, "target") == "ally" and target != null and _client.zone.is_friend(target)
	return target if helps_target else _client.zone.player


func _may_attack(target: OverworldBody) -> bool:
	var zone := _client.zone
	if target.dead or target == zone.player:
		return false
	var is_arena := _Json.flag(_Json.object(_Json.object(_client.world, "zones"), zone.name), "pvp")
	return zone.is_foe(target) or (is_arena and target.kind == OverworldWire.BodyKind.PLAYER)


func _is_lost(action: _Action) -> bool:
	return _client.zone.player.dead or action.target.dead or not action.target.in_sight
