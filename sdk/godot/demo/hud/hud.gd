extends Control
## Joins the parts of the interface: the chat's commands, the windows' keys, and Escape.

@onready var _client := OverworldClient.of(self)
@onready var _chat: OverworldChat = %Chat


func _ready() -> void:
	add_child(OverworldClickGuard.new())
	_chat.commands["me"] = _client.emote
	_chat.commands["invite"] = _client.social.invite
	_chat.commands["kick"] = _client.social.kick
	_chat.commands["leave"] = _client.social.leave.unbind(1)
	_chat.commands["gfound"] = _client.social.found_guild
	_chat.commands["ginvite"] = _client.social.invite.bind(OverworldWire.Group.GUILD)
	_chat.commands["gleave"] = _client.social.leave.bind(OverworldWire.Group.GUILD).unbind(1)
	_chat.commands["ignore"] = _client.social.relate.bind(OverworldWire.Relation.IGNORED)
	_chat.commands["unignore"] = _client.social.relate.bind(OverworldWire.Relation.STRANGER)
	_client.combat.progress_changed.connect(_on_progress_changed)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		_client.combat.select(null)


func _on_progress_changed() -> void:
	if _client.combat.progress.gained > 0:
		_chat.add_line("Gained: %d experience" % _client.combat.progress.gained, Color("d9b0ff"))


func _on_log_out_pressed() -> void:
	if _client.combat.logout_tick > 0:
		_client.cancel_leave()
	else:
		_client.leave()
