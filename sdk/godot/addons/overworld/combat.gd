class_name OverworldCombat
extends "internal/feature.gd"
## The target, abilities, doors, and the fights in sight, as [member OverworldClient.combat].
##
## An ability is named by its index in the world's [code]abilities[/code]. A refusal of one comes as
## [signal OverworldClient.refused]. The signals that name bodies come only while the phase is
## [code]PLAYING[/code].

## [member target] has changed.
signal target_changed
## [member vitals] has changed.
signal vitals_changed
## [member progress] has changed.
signal progress_changed
## [member profile] has changed.
signal profile_changed
## [member logout_tick] has changed.
signal logout_changed
## If it has an [code]area[/code], draw that on the ground as a warning.
signal cast_began(cast: OverworldWire.CastBeganMsg)
## A cast has ended without taking effect.
signal cast_stopped(stop: OverworldWire.CastStoppedMsg)
## An ability has taken effect, with or without a cast.
signal ability_used(use: OverworldWire.AbilityUsedMsg)
## A body has lost or regained health.
signal hit(blow: OverworldWire.HitMsg)
## It is now one of [member projectiles].
signal projectile_launched(projectile: OverworldWire.ProjectileMsg)
## It has hit a body or a wall, or has gone its range. [param at] is on the ground.
signal projectile_landed(projectile: OverworldWire.ProjectileMsg, at: Vector2)
## The player found no way into range of a body.
signal target_unreachable(body: OverworldBody)

const _Attacker := preload("internal/attacker.gd")
const _Json := preload("internal/json.gd")


class _Effects:
	# By ability, the tick at which its timed effect ends.
	var timed: Dictionary[int, int] = {}
	var named: Dictionary[int, OverworldWire.AffectedMsg] = {}


## The body that [method select] chose, while it is in sight. Otherwise null.
var target: OverworldBody
## The character's health, mana, power and armour. They are zero until the server has sent them.
var vitals := OverworldWire.VitalsMsg.new()
## The character's level and experience. They are zero until the server has sent them.
var progress := OverworldWire.ProgressMsg.new()
## The class, abilities and bonuses that scripts have given. It is null in a world without scripts.
var profile: OverworldWire.ProfileMsg
## The casts in progress, by body.
var casts: Dictionary[int, OverworldWire.CastBeganMsg] = {}
## Those in the air. Draw each at [method projectile_position].
var projectiles: Array[OverworldWire.ProjectileMsg] = []
## While [method OverworldClient.leave] waits for a fight, the tick by which it is done. Otherwise 0.
var logout_tick := 0

var _attacker: _Attacker
var _ready_at: Dictionary[int, int] = {}
# By body, the tick at which the client learned of its cast.
var _cast_since: Dictionary[int, float] = {}
var _effects: Dictionary[int, _Effects] = {}


func _init(client: OverworldClient) -> void:
	super(client)
	_attacker = _Attacker.new(client)
	_attacker.unreachable.connect(target_unreachable.emit)
	client.body_changed.connect(_forget_if_out)
	client.body_disappeared.connect(_forget_if_out)


## The abilities that the character knows. The first is its basic attack.
func abilities() -> PackedInt64Array:
	if profile:
		return profile.abilities
	var class_index := _client.zone.player.type if _client.zone else -1
	return PackedInt64Array(_Json.list(_Json.entry(_client.world, "classes", class_index), "abilities"))


## The index of the ability with an id, or -1.
func find_ability(id: String) -> int:
	return _Json.list(_client.world, "abilities").find_custom(func(info: Dictionary) -> bool: return info["id"] == id)


## The seconds until an ability is ready.
func cooldown(ability: int) -> float:
	return _client._seconds_until(_ready_at[ability]) if _ready_at.has(ability) else 0.0


## Makes a body the target. Null drops it.
func select(body: OverworldBody) -> void:
	if body == target or (body and not body.in_sight):
		return
	stop()
	var message := _message()
	message.combat.select = OverworldWire.SelectTargetMsg.new()
	message.combat.select.body = body.id if body else 0
	_client.send(message)
	_set_target(body)


## Selects a foe, walks into range, and repeats the basic attack until one of the two dies. If the
## player walks elsewhere, the attack goes on only while the foe is in range.
func attack(body: OverworldBody) -> void:
	if _is_playing() and body.in_sight:
		select(body)
		_attacker.attack(body)


## Uses an ability on the target, after walking into range. If the target does not suit an ability
## for allies, it is used on the player. An attack also starts the basic attack.
func use(ability: int) -> void:
	use_at(ability, Vector2i.MAX)


## Uses an ability whose [code]target[/code] is "point" or "direction", aimed at a point of the ground.
func use_at(ability: int, ground: Vector2i) -> void:
	if _is_playing():
		_attacker.use(ability, ground)


## Gives up attacking, and any cast in progress.
func stop() -> void:
	_attacker.stop()
	if _is_playing() and casts.has(_client.zone.player.id):
		var message := _message()
		message.combat.cancel = OverworldWire.CancelCastMsg.new()
		_client.send(message)


## Walks to a door, and asks to open it if it is closed, or else to close it. The result is the
## walk's. The door's [code]status.solid[/code] changes when the server has done it.
func use_door(door: OverworldBody) -> OverworldResult:
	if not door.in_sight:
		return OverworldResult._failure("cancelled", "The door is out of sight.")
	var zone := _client.zone
	var message := _message()
	message.combat.door = OverworldWire.UseDoorMsg.new()
	message.combat.door.body = door.id
	message.combat.door.open = door.status.solid
	var reach := _Json.number(_client.world, "door_range") * OverworldZone.UNITS_PER_PIXEL
	var walk := await zone._walk_to(zone._area_goal(door._bounds_after(zone._visit.picture.tick), reach, false))
	if walk.ok:
		_client.send(message)
	return walk


## How far a body's cast has got, from 0 to 1. It is 0 without one.
func cast_progress(body_id: int) -> float:
	if not casts.has(body_id):
		return 0.0
	var since := _cast_since[body_id]
	return clampf((_client.tick - since) / maxf(casts[body_id].ends_at - since, 1.0), 0.0, 1.0)


## The abilities whose timed effects are on a body.
func effects_on(body_id: int) -> PackedInt64Array:
	var found := PackedInt64Array()
	if _effects.has(body_id):
		var timed := _effects[body_id].timed
		for ability in timed:
			if timed[ability] > _client.tick:
				found.append(ability)
	return found


## The named effects that are on a body. Each has an index into the world's [code]effects[/code].
func named_effects_on(body_id: int) -> Array[OverworldWire.AffectedMsg]:
	var found: Array[OverworldWire.AffectedMsg] = []
	if _effects.has(body_id):
		for effect: OverworldWire.AffectedMsg in _effects[body_id].named.values():
			if effect.until > _client.tick:
				found.append(effect)
	return found


## Where a projectile is on the ground. It lands as its hits arrive.
func projectile_position(projectile: OverworldWire.ProjectileMsg) -> Vector2:
	var ticks := clampf(_client.tick, projectile.starts_at, projectile.ends_at) - projectile.starts_at
	return Vector2(OverworldWire.vector(projectile.from)) + OverworldWire.vector(projectile.step) * ticks


func _on_event(event: OverworldWire.CombatEventMsg) -> void:
	match event.kind_case:
		OverworldWire.CombatEventMsg.KindCase.HIT:
			_announce(hit, event.hit)
		OverworldWire.CombatEventMsg.KindCase.USED:
			casts.erase(event.used.body)
			_note_answer(event.used.body)
			_announce(ability_used, event.used)
		OverworldWire.CombatEventMsg.KindCase.CAST_BEGAN:
			casts[event.cast_began.body] = event.cast_began
			_cast_since[event.cast_began.body] = _client.tick
			_note_answer(event.cast_began.body)
			_announce(cast_began, event.cast_began)
		OverworldWire.CombatEventMsg.KindCase.CAST_STOPPED:
			casts.erase(event.cast_stopped.body)
			_announce(cast_stopped, event.cast_stopped)
		OverworldWire.CombatEventMsg.KindCase.EFFECT:
			_effects_of(event.effect.body).timed[event.effect.ability] = event.effect.until
		OverworldWire.CombatEventMsg.KindCase.AFFECTED:
			_effects_of(event.affected.body).named[event.affected.effect] = event.affected
		OverworldWire.CombatEventMsg.KindCase.PROJECTILE:
			if _is_playing():
				projectiles.append(event.projectile)
				projectile_launched.emit(event.projectile)
		OverworldWire.CombatEventMsg.KindCase.PROJECTILE_STOPPED:
			_on_projectile_stopped(event.projectile_stopped)
		_:
			_on_own_event(event)


func _on_own_event(event: OverworldWire.CombatEventMsg) -> void:
	if event.vitals:
		vitals = event.vitals
		vitals_changed.emit()
	elif event.cooldown:
		_ready_at[event.cooldown.ability] = event.cooldown.ready_at
	elif event.progress:
		progress = event.progress
		progress_changed.emit()
	elif event.revived:
		_client.travel._set_death(null)
	elif event.logout_delayed:
		logout_tick = event.logout_delayed.until
		if logout_tick == 0:
			_client._on_logout_cancelled()
		logout_changed.emit()


func _on_projectile_stopped(stopped: OverworldWire.ProjectileStoppedMsg) -> void:
	for projectile in projectiles:
		if projectile.body == stopped.body and projectile.ability == stopped.ability and projectile.starts_at == stopped.starts_at:
			_land(projectile, OverworldWire.vector(stopped.at))
			return


func _on_play() -> void:
	vitals = OverworldWire.VitalsMsg.new()
	progress = OverworldWire.ProgressMsg.new()


func _on_welcome() -> void:
	profile = null
	_ready_at.clear()


func _on_interrupted() -> void:
	_attacker.reset()
	_set_target(null)
	if logout_tick:
		logout_tick = 0
		logout_changed.emit()
	casts.clear()
	_cast_since.clear()
	_effects.clear()
	projectiles.clear()


func _on_refusal(refusal: OverworldWire.RefusalMsg) -> void:
	_attacker.on_refusal(refusal)


func _update(zone: OverworldZone) -> void:
	_attacker.update(zone)
	if projectiles:
		var now := _client.tick
		for projectile: OverworldWire.ProjectileMsg in projectiles.duplicate():
			if now >= projectile.ends_at:
				_land(projectile, projectile_position(projectile))


func _cancel_logout() -> void:
	var message := _message()
	message.combat.cancel_logout = OverworldWire.CancelLogoutMsg.new()
	_client.send(message)


func _forget_if_out(body: OverworldBody) -> void:
	# The bodies of the last zone disappear after the next zone's casts have come.
	if _is_playing() and (body.dead or not body.in_sight):
		casts.erase(body.id)
		_cast_since.erase(body.id)
		_effects.erase(body.id)
	if body == target and not body.in_sight:
		_set_target(null)


func _note_answer(body_id: int) -> void:
	if _is_playing() and body_id == _client.zone.player.id:
		_attacker.on_answered()


func _announce(news: Signal, message: RefCounted) -> void:
	if _is_playing():
		news.emit(message)


func _land(projectile: OverworldWire.ProjectileMsg, at: Vector2) -> void:
	projectiles.erase(projectile)
	projectile_landed.emit(projectile, at)


func _effects_of(body_id: int) -> _Effects:
	if not _effects.has(body_id):
		_effects[body_id] = _Effects.new()
	return _effects[body_id]


func _set_target(body: OverworldBody) -> void:
	if body != target:
		target = body
		target_changed.emit()


func _set_profile(latest: OverworldWire.ProfileMsg) -> void:
	profile = latest
	profile_changed.emit()


func _is_playing() -> bool:
	return _client.phase == OverworldClient.Phase.PLAYING


static func _message() -> OverworldWire.ClientMessageMsg:
	var message := OverworldWire.ClientMessageMsg.new()
	message.combat = OverworldWire.CombatRequestMsg.new()
	return message
