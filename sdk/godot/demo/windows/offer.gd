extends HBoxContainer
## One row of a shop: an item, what it costs, and a button.

var _action: Callable

@onready var _client := OverworldClient.of(self)
@onready var _price: Label = %Price


## [param costs] has a count for each item's id.
func show_offer(item: String, count: int, costs: Dictionary, verb: String, action: Callable) -> void:
	var parts := PackedStringArray()
	var affordable := true
	for cost: String in costs:
		parts.append("%d %s" % [costs[cost], OverworldItemSlot.name_of(_client, cost)])
		affordable = affordable and _client.items.count(cost) >= costs[cost]
	(%Slot as OverworldItemSlot).show_item(_client, item, count)
	(%Name as Label).text = OverworldItemSlot.name_of(_client, item)
	(%Act as Button).text = verb
	_price.text = ", ".join(parts)
	_price.theme_type_variation = "OverworldMuted" if affordable else "OverworldBad"
	_action = action


func _on_act_pressed() -> void:
	_action.call()
