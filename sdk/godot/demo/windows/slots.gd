extends GridContainer
## A grid of item slots.

signal chosen(stack: OverworldWire.StackMsg)
## A stack was dragged onto the slot with an index.
signal dropped(stack: OverworldWire.StackMsg, index: int)

## Whether stacks can be dragged from it and onto it.
@export var draggable := false

@onready var _client := OverworldClient.of(self)


## Null is an empty slot. Further empty ones are added up to [param at_least].
func show_stacks(stacks: Array[OverworldWire.StackMsg], at_least := 0) -> void:
	var count := maxi(stacks.size(), at_least)
	while get_child_count() < count:
		_add_slot()
	for slot: OverworldItemSlot in get_children():
		slot.visible = slot.get_index() < count
		slot.show_stack(_client, stacks[slot.get_index()] if slot.get_index() < stacks.size() else null)


func _add_slot() -> void:
	var slot := OverworldItemSlot.new()
	slot.focus_mode = FOCUS_NONE
	slot.pressed.connect(_on_pressed.bind(slot))
	if draggable:
		slot.set_drag_forwarding(_drag.bind(slot), _can_drop, _drop.bind(slot))
	add_child(slot)


func _on_pressed(slot: OverworldItemSlot) -> void:
	if slot.stack != null:
		chosen.emit(slot.stack)


func _drag(_at: Vector2, slot: OverworldItemSlot) -> OverworldWire.StackMsg:
	if slot.stack != null:
		var preview := OverworldItemSlot.new()
		preview.show_stack(_client, slot.stack)
		set_drag_preview(preview)
	return slot.stack


func _can_drop(_at: Vector2, data: Variant) -> bool:
	return data is OverworldWire.StackMsg


func _drop(_at: Vector2, stack: OverworldWire.StackMsg, slot: OverworldItemSlot) -> void:
	dropped.emit(stack, slot.get_index())
