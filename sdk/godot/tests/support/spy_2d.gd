extends Node2D
# The root of a maker's scene, which notes what the view tells it.

var height := 70.0
var subject: RefCounted
var calls := PackedStringArray()


func _overworld_setup(_client: OverworldClient, given: RefCounted) -> void:
	subject = given


func _overworld_changed() -> void:
	calls.append("changed")


func _overworld_animate(animation: String, _seconds: float) -> void:
	calls.append(animation)


func _overworld_hurt() -> void:
	calls.append("hurt")
