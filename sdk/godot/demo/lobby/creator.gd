extends Control
## Asks for a new character's name, class and looks, and shows it.

signal submitted(character_name: String, class_id: String, appearance: PackedStringArray)
signal cancelled

## One menu for each slot of the wardrobe that players choose. Each item's metadata is a layer's id.
var _menus: Array[OptionButton] = []

@onready var _client := OverworldClient.of(self)
@onready var _name: LineEdit = %CharacterName
@onready var _class: OptionButton = %Class
@onready var _about: Label = %About
@onready var _looks: Container = %Looks
@onready var _figure: OverworldFigure = %Figure


func start() -> void:
	_class.clear()
	for known: Dictionary in _client.world["classes"]:
		_class.add_item(str(known["name"]))
	for old in _looks.get_children():
		old.queue_free()
	_menus.clear()
	var wardrobe: Dictionary = _client.world["wardrobe"]
	for slot: Dictionary in wardrobe["slots"]:
		if slot["chosen"]:
			_add_menu(str(slot["id"]), wardrobe)
	_name.clear()
	_name.grab_focus()
	_show_choices()


func _add_menu(slot: String, wardrobe: Dictionary) -> void:
	var menu := OptionButton.new()
	for layer: Dictionary in wardrobe["layers"]:
		if layer["slot"] == slot:
			menu.add_item("%s: %s" % [slot.capitalize(), str(layer["id"]).trim_prefix(slot + "-").capitalize()])
			menu.set_item_metadata(-1, layer["id"])
	menu.select(randi_range(0, menu.item_count - 1))
	menu.item_selected.connect(_show_choices.unbind(1))
	_menus.append(menu)
	_looks.add_child(menu)


func _appearance() -> PackedStringArray:
	return _menus.map(func(menu: OptionButton) -> String: return menu.get_selected_metadata())


func _show_choices() -> void:
	var chosen: Dictionary = _client.world["classes"][_class.selected]
	var outfit: PackedStringArray = chosen["outfit"] if chosen["outfit"] else []
	_about.text = chosen["description"]
	_figure.wear(_client, _appearance() + outfit)


func _on_turn_timeout() -> void:
	_figure.facing += 2


func _on_create_pressed() -> void:
	submitted.emit(_name.text, _client.world["classes"][_class.selected]["id"], _appearance())


func _on_back_pressed() -> void:
	cancelled.emit()
