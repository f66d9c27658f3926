class_name OverworldView3D
extends Node3D
## Shows the player's zone in 3D, with scenes of your own. It has no art and no camera.
##
## The ground is the plane y = 0. East is +x, south is +z, and one tile is one metre. A body's scene is turned so
## that its -z is where the body faces.

## A zone's map has been added.
signal zone_shown(zone: OverworldZone)
## A node has been made for something.
signal spawned(node: Node3D, subject: RefCounted)

const _Json := preload("json.gd")
const _FindClient := preload("find_client.gd")
const _Picking := preload("picking.gd")
const _Spawner := preload("spawner.gd")
# Bodies turn most of the way in this time.
const _TURN_SECONDS := 0.06
# A click means a body if it passes this near to its middle, in metres, or within the body's radius.
const _CLICK_SLACK := 0.55
# A click above the horizon means the ground this many metres away.
const _HORIZON := 30.0

## Defaults to the nearest client among the ancestors.
@export var client: OverworldClient
## The scene for each kind, such as "mob", or kind and id, such as "mob/slime". Each has a [Node3D] as its root.
## What has no scene is not shown. The Godot page of Overworld's manual lists the keys.
@export var scenes: Dictionary[String, PackedScene] = {}

var _spawner: _Spawner
var _units_per_metre := 1.0


func _ready() -> void:
	client = _FindClient.of(self, client)
	if client == null:
		return
	client.zone_entered.connect(_measure)
	if client.zone != null:
		_measure(client.zone)
	_spawner = _Spawner.new(client, scenes, {}, "Node3D")
	_spawner.made.connect(_place)
	_spawner.spawned.connect(spawned.emit)
	add_child(_spawner, false, INTERNAL_MODE_FRONT)


func _process(delta: float) -> void:
	var turn := 1.0 - exp(-delta / _TURN_SECONDS)
	for body in _spawner.bodies:
		var node: Node3D = _spawner.bodies[body]
		node.position = to_space(body.ground_position)
		if body.kind != OverworldWire.BodyKind.DOOR:
			node.rotation.y = lerp_angle(node.rotation.y, _yaw(body.ground_facing * PI / 4), turn)
	for projectile in _spawner.projectiles:
		(_spawner.projectiles[projectile] as Node3D).position = to_space(client.combat.projectile_position(projectile))
	if _spawner.target != null and client.combat.target != null:
		(_spawner.target as Node3D).position = to_space(client.combat.target.ground_position)


## From units on the ground to this node's space.
func to_space(ground: Vector2) -> Vector3:
	return Vector3(ground.x, 0, ground.y) / _units_per_metre


## The node that shows a body, or null.
func node_of(body: OverworldBody) -> Node3D:
	return _spawner.bodies.get(body)


## The point of the ground, in units, under a point of the viewport.
func ground_at(screen: Vector2) -> Vector2i:
	var ray := _ray_through(screen)
	var met: Variant = Plane.PLANE_XZ.intersects_ray(ray[0], ray[1])
	var at: Vector3 = met if met != null else ray[0] + ray[1] * _HORIZON
	return Vector2i(Vector2(at.x, at.z) * _units_per_metre)


## The body that a click on a point of the viewport means, or null.
func body_at(screen: Vector2) -> OverworldBody:
	var ray := _ray_through(screen)
	var found: OverworldBody
	var nearest := INF
	for body in _spawner.bodies:
		var middle := to_space(body.ground_position) + Vector3.UP * _CLICK_SLACK
		var away := (middle - ray[0]).cross(ray[1]).length()
		if away < minf(nearest, maxf(_CLICK_SLACK, body.radius / _units_per_metre)) and _Picking.is_clickable(body, client.zone):
			nearest = away
			found = body
	return found


## The direction to give [method OverworldZone.steer] for a direction on the screen. Up is away from the camera.
func steering(screen: Vector2) -> Vector2:
	var camera := get_viewport().get_camera_3d()
	var right := global_basis.inverse() * camera.global_basis.x if camera != null else Vector3.RIGHT
	return screen.rotated(Vector2(right.x, right.z).angle() + (PI / 4 if client.zone.isometric else 0.0))


# The ray's origin and direction, in this node's space.
func _ray_through(screen: Vector2) -> PackedVector3Array:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return [to_space(client.zone.player.ground_position) + Vector3.UP, Vector3.DOWN]
	return [to_local(camera.project_ray_origin(screen)), (global_basis.inverse() * camera.project_ray_normal(screen)).normalized()]


# From an angle on the ground, clockwise from east.
static func _yaw(angle: float) -> float:
	return -angle - PI / 2


func _measure(zone: OverworldZone) -> void:
	_units_per_metre = OverworldZone.UNITS_PER_PIXEL * _Json.number(zone.map, "tile_width")


func _place(node: Node3D, kind: String, subject: RefCounted, ground: Vector2) -> void:
	node.position = to_space(ground)
	match kind:
		"map":
			zone_shown.emit.call_deferred(client.zone)
		"warning":
			var radius := (subject as OverworldWire.CastBeganMsg).area.radius / _units_per_metre
			node.scale *= Vector3(radius, 1, radius)
		"projectile":
			node.rotation.y = _yaw(Vector2(OverworldWire.vector((subject as OverworldWire.ProjectileMsg).step)).angle())
	add_child(node)
