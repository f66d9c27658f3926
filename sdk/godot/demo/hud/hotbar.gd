extends HFlowContainer
## A button for each ability that the character knows. The keys 1 to 0 press the first ten.

const BUTTON := preload("ability_button.tscn")
const AbilityButton := preload("ability_button.gd")

@export var input: OverworldInput

@onready var _client := OverworldClient.of(self)


func _ready() -> void:
	_client.zone_entered.connect(_refresh.unbind(1))
	_client.combat.profile_changed.connect(_refresh)


func _unhandled_key_input(event: InputEvent) -> void:
	var slot := [KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0].find((event as InputEventKey).physical_keycode)
	if event.is_pressed() and not event.is_echo() and slot >= 0 and slot < get_child_count():
		input.use_ability((get_child(slot) as AbilityButton).ability)


func _refresh() -> void:
	for old in get_children():
		remove_child(old)
		old.queue_free()
	for ability in _client.combat.abilities():
		var button: AbilityButton = BUTTON.instantiate()
		button.ability = ability
		button.pressed.connect(input.use_ability.bind(ability))
		add_child(button)
