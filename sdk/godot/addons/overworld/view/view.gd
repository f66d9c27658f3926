class_name OverworldView
extends Node2D
## Draws the player's zone in 2D with the server's own art, and follows the player with a camera.
##
## Its coordinates are the pixels of the map's picture, as in [member OverworldBody.position]. It sorts its children
## by y. Any part can be replaced through [member scenes].

## A zone's map is ready to be seen.
signal zone_shown(zone: OverworldZone)
## A node has been made for something, from [member scenes] or built in. Add children here to decorate it.
signal spawned(node: Node2D, subject: RefCounted)

const _Json := preload("json.gd")
const _Depth := preload("depth.gd")
const _FindClient := preload("find_client.gd")
const _Picking := preload("picking.gd")
const _Spawner := preload("spawner.gd")
const _Camera := preload("camera.gd")
const _Plates := preload("plates/plates.gd")
const _Terrain := preload("map/terrain.gd")
const _BodyFigure := preload("figures/body_figure.gd")
const _BUILT_IN: Dictionary[String, GDScript] = {
	"map": _Terrain,
	"ambience": preload("effects/ambience.gd"),
	"body": _BodyFigure,
	"plate": preload("plates/plate.gd"),
	"target": preload("effects/target.gd"),
	"warning": preload("effects/warning.gd"),
	"projectile": preload("effects/projectile.gd"),
	"ability": preload("effects/ability.gd"),
	"hit": preload("effects/hit.gd"),
	"cue": preload("effects/cue.gd"),
}
# A warning's scene is scaled so that a circle with this radius covers its area.
const _WARNING_RADIUS := 100.0
# A projectile flies this many tiles over the ground.
const _FLIGHT_HEIGHT := 0.4

## Defaults to the nearest client among the ancestors.
@export var client: OverworldClient
## Scenes that replace built-in parts, by a kind such as "mob", or a kind and an id such as "mob/slime". Each has a
## [Node2D] as its root. A key with no scene hides that part. The Godot page of Overworld's manual lists the keys.
@export var scenes: Dictionary[String, PackedScene] = {}
## Turn this off to use a [Camera2D] of your own.
@export var use_camera := true
## The zoom of the built-in camera. Zero fits the range of sight to the screen.
@export_range(0.0, 8.0, 0.25) var zoom := 0.0

var _spawner: _Spawner
var _camera: _Camera
var _plates: _Plates
var _figures: Array[_BodyFigure] = []
# The bodies that have a scene of the maker's.
var _replaced: Dictionary[OverworldBody, Node2D] = {}


func _init() -> void:
	y_sort_enabled = true


func _ready() -> void:
	client = _FindClient.of(self, client)
	if client == null:
		return
	_camera = _Camera.new(client)
	_camera.enabled = use_camera
	add_child(_camera, false, INTERNAL_MODE_FRONT)
	_spawner = _Spawner.new(client, scenes, _BUILT_IN, "Node2D")
	_spawner.made.connect(_place)
	_spawner.spawned.connect(_announce)
	_spawner.body_removed.connect(_forget)
	_plates = _Plates.new(client, _spawner, height_of)
	add_child(_plates, false, INTERNAL_MODE_FRONT)
	add_child(_spawner, false, INTERNAL_MODE_FRONT)


func _process(delta: float) -> void:
	var zone := client.zone
	if zone == null:
		return
	_camera.enabled = use_camera
	if use_camera:
		_camera.wanted_zoom = zoom
		_camera.follow(delta)
	var pixel := Vector2.ONE / (get_viewport_transform() * global_transform).get_scale().abs()
	var now := Time.get_ticks_msec()
	# This loop runs for each body in each frame, so it calls nothing unless the picture changes.
	for figure in _figures:
		var body := figure.body
		figure.position = body.position.snapped(pixel)
		if body.facing != figure.posed_facing or body.moving != figure.posed_moving:
			figure.refresh()
		if now >= figure._due:
			figure._advance(now)
	for body in _replaced:
		_replaced[body].position = body.position
	for projectile in _spawner.projectiles:
		var shot: Node2D = _spawner.projectiles[projectile]
		shot.position = zone.to_picture(client.combat.projectile_position(projectile)) + Vector2.UP * _FLIGHT_HEIGHT * _tile_size()
	if _spawner.target != null and client.combat.target != null:
		(_spawner.target as Node2D).position = client.combat.target.position.snapped(pixel)
	_plates.follow(delta, pixel, _text_scale())


## The node that shows a body, or null. A built-in one is an [OverworldFigure].
func node_of(body: OverworldBody) -> Node2D:
	return _spawner.bodies.get(body)


## How far a body's head is above its position. A scene of yours gives that in a property [code]height[/code], and
## is otherwise one tile high.
func height_of(body: OverworldBody) -> float:
	var node := node_of(body)
	if node is _BodyFigure:
		return (node as _BodyFigure).height()
	return node.get(&"height") if node != null and &"height" in node else _tile_size()


## The point of the ground, in units, under a point of the viewport.
func ground_at(screen: Vector2) -> Vector2i:
	return client.zone.to_ground(make_canvas_position_local(screen))


## The body that a click on a point of the viewport means, or null. The living come before the dead, and then the
## nearest to the point.
func body_at(screen: Vector2) -> OverworldBody:
	var at := make_canvas_position_local(screen)
	var found: OverworldBody
	var nearest := INF
	for body in _spawner.bodies:
		var from := at - body.position
		if absf(from.x) > 512.0 or not _Picking.is_clickable(body, client.zone):
			continue
		var height := height_of(body)
		var foot := client.zone.projection * Rect2(-body.extent, 2 * body.extent)
		var across := maxf(foot.size.x / 2, 0.35 * height)
		if absf(from.x) <= across and from.y >= -height and from.y <= foot.size.y / 2:
			var away := from.distance_to(Vector2(0, -height / 2)) + (1000.0 if body.dead else 0.0)
			if away < nearest:
				nearest = away
				found = body
	return found


## The direction to give [method OverworldZone.steer] for a direction on the screen.
func steering(screen: Vector2) -> Vector2:
	return screen.rotated(-get_global_transform_with_canvas().get_rotation())


func _tile_size() -> float:
	return _Json.number(client.zone.map, "tile_width")


# Keeps text the same size at any zoom.
func _text_scale() -> Vector2:
	return Vector2.ONE / get_global_transform_with_canvas().get_scale().abs()


func _place(node: Node2D, kind: String, subject: RefCounted, ground: Vector2) -> void:
	var zone := client.zone
	if subject is not OverworldZone:
		node.position = zone.to_picture(ground)
	match kind:
		"map":
			if node is _Terrain:
				(node as _Terrain).loaded.connect(zone_shown.emit.bind(zone), CONNECT_DEFERRED)
			else:
				zone_shown.emit.call_deferred(zone)
		"body":
			if node is _BodyFigure:
				_figures.append(node)
			else:
				_replaced[subject as OverworldBody] = node
		"warning":
			var radius := (subject as OverworldWire.CastBeganMsg).area.radius / _WARNING_RADIUS
			node.transform = Transform2D(zone.projection.x * radius, zone.projection.y * radius, node.position)
			node.z_index += _Depth.MARKS
		"target":
			node.z_index += _Depth.MARKS
		"projectile":
			node.rotation = zone.projection.basis_xform(OverworldWire.vector((subject as OverworldWire.ProjectileMsg).step)).angle()
			node.z_index += _Depth.AIR
		"ability", "cue":
			node.z_index += _Depth.AIR
		"hit":
			node.position.y -= height_of(zone.bodies[(subject as OverworldWire.HitMsg).body])
			node.scale = _text_scale()
			node.z_index += _Depth.PLATES
	if kind == "plate":
		_plates.add_child(node)
	else:
		add_child(node)


func _announce(node: Node2D, subject: RefCounted) -> void:
	spawned.emit(node, subject)


func _forget(body: OverworldBody, node: Node) -> void:
	if node is _BodyFigure:
		_figures.erase(node)
	_replaced.erase(body)
