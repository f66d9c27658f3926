extends HFlowContainer
## A button for each ability that the character knows, and then for the items that the player has put there. The keys
## 1 to 0 press the first ten.

const ABILITY := preload("ability_button.tscn")
const KEY := preload("key.tscn")
const AbilityButton := preload("ability_button.gd")
const FILE := "user://hotbar.cfg"

@export var input: OverworldInput

var _saved := ConfigFile.new()

@onready var _client := OverworldClient.of(self)


func _ready() -> void:
	_saved.load(FILE)
	_client.zone_entered.connect(_refresh.unbind(1))
	_client.combat.profile_changed.connect(_refresh)
	_client.items.inventory_changed.connect(_refresh)


func _unhandled_key_input(event: InputEvent) -> void:
	var slot := [KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0].find((event as InputEventKey).physical_keycode)
	if event.is_pressed() and not event.is_echo() and slot >= 0 and slot < get_child_count():
		(get_child(slot) as Button).pressed.emit()


func items() -> Array:
	return _saved.get_value(_client.server_url, str(_client.character), [])


## Puts an item on the hotbar, or takes it off.
func toggle_item(item: String) -> void:
	var others := items().filter(func(other: String) -> bool: return other != item)
	_saved.set_value(_client.server_url, str(_client.character), others if item in items() else others + [item])
	_saved.save(FILE)
	_refresh()


func _refresh() -> void:
	# While a zone loads, the profile may be newer than the world that its indexes refer to.
	if _client.phase != OverworldClient.Phase.PLAYING:
		return
	for old in get_children():
		remove_child(old)
		old.queue_free()
	for ability in _client.combat.abilities():
		var button: AbilityButton = ABILITY.instantiate()
		button.ability = ability
		_add(button, input.use_ability.bind(ability))
	for item: String in items():
		var stack := _client.items.stack_of(item)
		if stack != null:
			var slot := OverworldItemSlot.new()
			slot.show_item(_client, item, _client.items.count(item))
			_add(slot, _client.items.use.bind(stack))


func _add(button: Button, action: Callable) -> void:
	var key: Label = KEY.instantiate()
	key.text = str((get_child_count() + 1) % 10) if get_child_count() < 10 else ""
	button.custom_minimum_size = Vector2(50, 50)
	button.focus_mode = FOCUS_NONE
	button.pressed.connect(action)
	button.add_child(key)
	add_child(button)
