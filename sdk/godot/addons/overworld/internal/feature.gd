extends RefCounted
# The base of the client's parts, such as its items and its combat. The client calls these methods.

var _client: OverworldClient


func _init(client: OverworldClient) -> void:
	_client = client


# The client starts to play a character, which may be another one.
func _on_play() -> void:
	pass


# The server is about to send all state again.
func _on_welcome() -> void:
	pass


# The client's zone is a new one, and the phase is PLAYING.
func _on_zone_entered() -> void:
	pass


# The socket is gone, or the server has started it afresh.
func _on_interrupted() -> void:
	pass


func _on_refusal(_refusal: OverworldWire.RefusalMsg) -> void:
	pass


# Called each frame while the phase is PLAYING.
func _update(_zone: OverworldZone) -> void:
	pass
