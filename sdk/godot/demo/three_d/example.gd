extends Node3D
## The same game in 3D, from boxes and capsules. Open example.tscn, press F6, and look at the View's Scenes.

const CAMERA_OFFSET := Vector3(0, 9, 8)

@onready var _client: OverworldClient = %Client
@onready var _view: OverworldView3D = %View
@onready var _camera: Camera3D = %Camera


func _ready() -> void:
	_client.server_url = ProjectSettings.get_setting("overworld/server_url")
	var result := await _client.play_as_guest(_guest_name())
	if not result.ok:
		push_error(result.message)


func _process(_delta: float) -> void:
	if _client.zone != null:
		var player := _view.to_space(_client.zone.player.ground_position)
		_camera.look_at_from_position(player + CAMERA_OFFSET, player)


# Names are unique on a server, so each computer has its own.
func _guest_name() -> String:
	var letters := "Guest"
	for byte in OS.get_user_data_dir().path_join(OS.get_unique_id()).md5_buffer().slice(0, 6):
		letters += char(ord("a") + byte % 26)
	return letters
