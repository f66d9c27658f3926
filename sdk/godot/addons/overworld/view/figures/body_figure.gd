extends OverworldFigure
## The built-in picture of a body: a player, a mob, an entity or a thing, with what it rides.

const _Kind := OverworldWire.BodyKind
const _FADE_IN_SECONDS := 0.25
const _FLASH_SECONDS := 0.2
const _FLASH := Color("ff5a4a")
## The rider's feet are at this fraction of the mount's height.
const _SEAT := 0.55

var body: OverworldBody
## The body's pose when it was last shown. The view calls refresh() when that changes.
var posed_facing := -1
var posed_moving := false

var _client: OverworldClient
## A thing has no facing, and its art includes its shadow.
var _is_thing := false
var _resting := "stand"
var _art := PackedStringArray(["unset"])
var _mount: OverworldFigure
var _mount_sheet := ""


func _ready() -> void:
	# The view advances all figures in one loop, which costs less than a call to each.
	set_process(false)


func _overworld_setup(client: OverworldClient, subject: OverworldBody) -> void:
	_client = client
	body = subject
	tile_size = _Json.number(client.zone.map, "tile_width")
	modulate.a = 0.0
	dressed.connect(_fade_in, CONNECT_ONE_SHOT)
	if body.kind == _Kind.DOOR:
		dressed.connect(_fit_doorway)
	_overworld_changed()


func _overworld_changed() -> void:
	if body.entity >= 0:
		_dress_entity()
	else:
		_dress(_sheet_keys())
	_ride("" if body.dead else _Json.text(_Json.entry(_client.world, "mobs", body.status.mount - 1), "sheet"))
	refresh()


func _overworld_animate(action: String, seconds: float) -> void:
	play(action, seconds)


func _overworld_hurt() -> void:
	self_modulate = _FLASH
	create_tween().tween_property(self, "self_modulate", Color.WHITE, _FLASH_SECONDS).set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_IN)


## Follows the body's facing and state.
func refresh() -> void:
	posed_facing = body.facing
	posed_moving = body.moving
	if _is_thing:
		animation = "open" if body.kind == _Kind.DOOR and not body.status.solid else _resting
		return
	facing = posed_facing
	animation = "die" if body.dead else "walk" if posed_moving and _mount == null else _resting
	if _mount != null:
		_mount.facing = posed_facing
		_mount.animation = "walk" if posed_moving else "stand"


## How far its head is above the body's position.
func height() -> float:
	return size.y + _lift


func _sheet_keys() -> PackedStringArray:
	var thing := ""
	match body.kind:
		_Kind.MOB:
			var sheet := _Json.text(_Json.entry(_client.world, "mobs", body.type), "sheet")
			if sheet:
				return [sheet]
		_Kind.DOOR:
			thing = "door"
		_Kind.CORPSE:
			thing = "corpse"
		_Kind.LOOT:
			thing = "loot"
		_Kind.FIXTURE:
			var role := _Json.text(_client.zone.object_of(body), "class")
			thing = role if role in ["chest", "bind"] else ""
	_is_thing = thing != ""
	_shadowed = not _is_thing
	if _is_thing:
		return [_Json.text(_Json.object(_wardrobe(), "things"), thing)]
	return _layer_keys(Array(body.look))


func _layer_keys(look: Array) -> PackedStringArray:
	var keys := PackedStringArray()
	var wardrobe := _wardrobe()
	for index: int in look:
		keys.append(_Json.text(_Json.entry(wardrobe, "layers", index), "image"))
	return keys


func _wardrobe() -> Dictionary:
	return _Json.object(_client.world, "wardrobe")


func _dress(keys: PackedStringArray) -> void:
	if keys != _art:
		_art = keys
		show_sheets(_client, keys)


func _dress_entity() -> void:
	var art := _Json.entry(_client.world, "entities", body.entity)
	if body.status.pose > 0:
		art = _Json.entry(art, "states", body.status.pose - 1)
	var still := _Json.text(art, "image")
	var sheet := _Json.text(art, "sheet")
	var look := _Json.list(art, "look")
	_resting = _Json.text(art, "animation") if _Json.text(art, "animation") else "stand"
	_is_thing = still != ""
	if sheet or look:
		_dress(PackedStringArray([sheet]) if sheet else _layer_keys(look))
	elif _art != PackedStringArray([still]):
		# With no image either, an entity shows only its name.
		_art = [still]
		_request += 1
		OverworldArt.of(_client)._fetch_still(still, _set_sheets.bind(_request, _is_thing))


func _ride(sheet: String) -> void:
	if sheet == _mount_sheet:
		return
	_mount_sheet = sheet
	if _mount != null:
		_mount.queue_free()
		_mount = null
	if sheet:
		_mount = OverworldFigure.new()
		_mount.tile_size = tile_size
		_mount.show_behind_parent = true
		_mount.dressed.connect(_take_seat)
		add_child(_mount)
		_mount.show_sheets(_client, [sheet])
	_take_seat()


func _take_seat() -> void:
	_lift = 0.0 if _mount == null else roundf(_mount.size.y * _SEAT)
	queue_redraw()


func _fade_in() -> void:
	create_tween().tween_property(self, "modulate:a", 1.0, _FADE_IN_SECONDS)


# Stretches a door to its doorway, and on an isometric map slants it along its wall.
func _fit_doorway() -> void:
	var zone := _client.zone
	var along := zone.projection.x
	if zone.isometric and not _stands_along_x(zone):
		along = -zone.projection.y
	var reach := float(maxi(body.extent.x, body.extent.y) if zone.isometric else body.extent.x)
	transform.x = along * 2.0 * reach / maxf(1.0, size.x)


# A square door goes by the tiles beside it.
func _stands_along_x(zone: OverworldZone) -> bool:
	if body.extent.x != body.extent.y:
		return body.extent.x > body.extent.y
	var tile := zone.tile_at(body.ground_position)
	return zone.is_blocked(tile + Vector2i.LEFT) and zone.is_blocked(tile + Vector2i.RIGHT)
