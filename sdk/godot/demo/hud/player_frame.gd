extends PanelContainer
## The player's name, level, health, mana, experience and effects.

const Bar := preload("bar.gd")

@onready var _client := OverworldClient.of(self)
@onready var _name: Label = %Name
@onready var _level: Label = %Level
@onready var _health: Bar = %Health
@onready var _mana: Bar = %Mana
@onready var _experience: Bar = %Experience
@onready var _effects: Label = %Effects


func _refresh() -> void:
	if _client.phase != OverworldClient.Phase.PLAYING:
		return
	var vitals := _client.combat.vitals
	var progress := _client.combat.progress
	_name.text = _client.zone.player.name
	_level.text = "Level %d" % progress.level
	_health.show_value(vitals.health, vitals.max_health)
	_mana.show_value(vitals.mana, vitals.max_mana)
	_mana.visible = vitals.max_mana > 0
	_experience.show_value(progress.experience - progress.level_from, progress.level_until - progress.level_from, " ")
	var names := PackedStringArray()
	for ability in _client.combat.effects_on(_client.zone.player.id):
		names.append(str(_client.world["abilities"][ability]["name"]))
	for effect in _client.combat.named_effects_on(_client.zone.player.id):
		names.append(str(_client.world["effects"][effect.effect]["name"]))
	_effects.text = ", ".join(names)
	_effects.visible = not names.is_empty()
