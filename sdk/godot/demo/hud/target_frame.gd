extends PanelContainer
## The selected body's name and health, and what can be done with another player.

const Bar := preload("bar.gd")

@onready var _client := OverworldClient.of(self)
@onready var _name: Label = %Name
@onready var _level: Label = %Level
@onready var _health: Bar = %Health
@onready var _actions: Control = %Actions


func _ready() -> void:
	_client.combat.target_changed.connect(_refresh)
	_client.body_changed.connect(_on_body_changed)
	_refresh()


func _refresh() -> void:
	var body := _client.combat.target
	visible = body != null and not body.dead
	if not visible:
		return
	var is_player := body.kind == OverworldWire.BodyKind.PLAYER
	var health := 100.0 - body.status.wounds / 10.0
	_name.text = body.name if is_player else _client.translate(body.status.name if body.entity >= 0 else body.name)
	_level.text = "Level %d" % body.status.level if body.status.level > 0 else ""
	_health.show_value(health, 100, "%d%%" % ceilf(health))
	_health.visible = is_player or body.kind == OverworldWire.BodyKind.MOB
	_actions.visible = is_player


func _on_body_changed(body: OverworldBody) -> void:
	if body == _client.combat.target:
		_refresh()


func _on_invite_pressed() -> void:
	_client.social.invite(_client.combat.target.name)


func _on_trade_pressed() -> void:
	_client.items.trade_with(_client.combat.target)
