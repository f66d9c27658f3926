extends Node
## Shows the lobby until a character is chosen, and then the game until the client ends.

const GAME := preload("game.tscn")
const Lobby := preload("lobby/lobby.gd")

var _game: Node

@onready var _client: OverworldClient = %Client
@onready var _lobby: Lobby = %Lobby


func _ready() -> void:
	# Project Settings > Overworld, with Advanced Settings on.
	_client.server_url = ProjectSettings.get_setting("overworld/server_url")
	_client.language = OS.get_locale_language()
	_client.ended.connect(_on_ended)
	_lobby.character_chosen.connect(_play)
	_lobby.open()


func _notification(what: int) -> void:
	# Otherwise the character would stand in the world for two minutes, in case the player comes back.
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		_client.leave()


func _play(character: int) -> void:
	_lobby.hide()
	# This comes first, so that the new interface sees nothing of the last character.
	_client.play(character)
	_game = GAME.instantiate()
	_client.add_child(_game)


func _on_ended(code: int, reason: String) -> void:
	_game.queue_free()
	match code:
		OverworldWire.CloseCode.LEFT:
			_lobby.open()
		OverworldWire.CloseCode.TAKEN_OVER:
			_lobby.open("This character is now being played somewhere else.")
		_:
			_lobby.open("The server has ended the game: " + reason)
