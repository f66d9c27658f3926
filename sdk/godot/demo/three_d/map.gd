extends Node3D
## A floor, and a box on each solid tile near the player.

## In tiles.
const REACH := 24

var _zone: OverworldZone
var _middle := Vector2i.MAX

@onready var _walls: MultiMeshInstance3D = $Walls


func _overworld_setup(client: OverworldClient, zone: OverworldZone) -> void:
	_zone = zone
	client.map_changed.connect(_build)
	_build()


func _process(_delta: float) -> void:
	if _zone.tile_at(_zone.player.ground_position).distance_to(_middle) > 4:
		_build()


func _build() -> void:
	_middle = _zone.tile_at(_zone.player.ground_position)
	var boxes := _walls.multimesh
	var count := 0
	boxes.instance_count = 4 * REACH * REACH
	for y in range(_middle.y - REACH, _middle.y + REACH):
		for x in range(_middle.x - REACH, _middle.x + REACH):
			if _zone.is_blocked(Vector2i(x, y)):
				boxes.set_instance_transform(count, Transform3D(Basis.IDENTITY, Vector3(x + 0.5, 0.4, y + 0.5)))
				count += 1
	boxes.visible_instance_count = count
	($Floor as Node3D).position = Vector3(_middle.x, 0, _middle.y)
