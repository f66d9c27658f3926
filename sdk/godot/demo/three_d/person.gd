extends Node3D
## A capsule with a name. The view calls the methods whose names start with _overworld.

var _body: OverworldBody

@onready var _shape: Node3D = $Shape
@onready var _name: Label3D = $Name


func _overworld_setup(client: OverworldClient, body: OverworldBody) -> void:
	_body = body
	_name.text = body.name
	var paint := StandardMaterial3D.new()
	paint.albedo_color = Color.GOLD if body == client.zone.player else Color.INDIAN_RED if client.zone.is_foe(body) else Color.STEEL_BLUE
	($Shape/Capsule as MeshInstance3D).material_override = paint
	_overworld_changed()


func _overworld_changed() -> void:
	_shape.rotation.x = PI / 2 if _body.dead else 0.0
	_name.visible = not _body.dead


func _overworld_animate(animation: String, _seconds: float) -> void:
	if animation == "strike":
		create_tween().tween_property(_shape, "position:z", 0.0, 0.25).from(-0.4)


func _overworld_hurt() -> void:
	create_tween().tween_property(_shape, "scale", Vector3.ONE, 0.2).from(Vector3(1.25, 0.75, 1.25))
