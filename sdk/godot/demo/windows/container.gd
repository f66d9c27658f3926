extends OverworldPanel
## Loot, a corpse, a chest, the warehouse or a tavern.

## The player will want to move things out of the bag.
signal bag_wanted

const Slots := preload("slots.gd")
const TITLES: Dictionary[int, String] = {
	OverworldWire.ContainerKind.LOOT: "Loot",
	OverworldWire.ContainerKind.PILE: "On the ground",
	OverworldWire.ContainerKind.CORPSE: "Corpse",
	OverworldWire.ContainerKind.CHEST: "Chest",
	OverworldWire.ContainerKind.WAREHOUSE: "Warehouse",
	OverworldWire.ContainerKind.TAVERN: "Tavern",
}

var _body: OverworldBody

@onready var _client := OverworldClient.of(self)
@onready var _slots: Slots = %Slots
@onready var _note: Label = %Note
@onready var _take_all: Button = %TakeAll
@onready var _rest: Button = %Rest


func _ready() -> void:
	_client.items.container_changed.connect(_refresh)
	closed.connect(_client.items.close)


func _refresh() -> void:
	var container := _client.items.container
	if container == null or not TITLES.has(container.kind):
		hide()
		return
	var is_warehouse := container.kind == OverworldWire.ContainerKind.WAREHOUSE
	var is_tavern := container.kind == OverworldWire.ContainerKind.TAVERN
	_body = _client.zone.bodies.get(container.body)
	title = TITLES[container.kind]
	_slots.show_stacks(container.stacks, 12 if is_warehouse else 0)
	_note.text = _note_for(container)
	_note.visible = _note.text != ""
	_take_all.visible = not (is_warehouse or is_tavern or container.empty)
	_rest.text = "Rest for %d coins" % container.price
	(%Tavern as Control).visible = is_tavern
	if is_warehouse and not visible:
		bag_wanted.emit()
	open()
	if _take_all.visible:
		_take_all.grab_focus()


func _note_for(container: OverworldWire.ContainerMsg) -> String:
	if container.kind == OverworldWire.ContainerKind.WAREHOUSE:
		return "%d of %d places are taken. Click a stack to take it." % [container.stacks.size(), container.slots]
	if container.empty:
		return "It is empty."
	return "It opens with: " + OverworldItemSlot.name_of(_client, container.id) if container.id else ""


func _on_chosen(stack: OverworldWire.StackMsg) -> void:
	_client.items.take(_body, stack)


func _on_take_all_pressed() -> void:
	_client.items.take_all(_body)


func _on_rest_pressed() -> void:
	_client.items.rest(_body)


func _on_bind_pressed() -> void:
	_client.travel.bind(_client.zone.object_of(_body))
