extends OverworldPanel
## What the character wears and carries. A click on a stack lists what can be done with it.

const Slots := preload("slots.gd")
const Hotbar := preload("../hud/hotbar.gd")

@export var hotbar: Hotbar

var _actions: Array[Callable] = []

@onready var _client := OverworldClient.of(self)
@onready var _items := _client.items
@onready var _gear: Slots = %Gear
@onready var _carried: Slots = %Carried
@onready var _menu: PopupMenu = %Menu


func _ready() -> void:
	_items.inventory_changed.connect(_refresh)
	_client.world_changed.connect(_refresh)
	_client.combat.vitals_changed.connect(_show_totals)


func _refresh() -> void:
	var names: Array = _client.world["slots"]
	var last := OverworldWire.Slot.BAG + _items.inventory.bag_slots - 1
	for stack in _items.inventory.stacks:
		last = maxi(last, stack.slot)
	_gear.show_stacks(_stacks_in(OverworldWire.Slot.WEAPON, OverworldWire.Slot.WEAPON + names.size()))
	_carried.show_stacks(_stacks_in(OverworldWire.Slot.BAG, last + 1))
	for slot: OverworldItemSlot in _gear.get_children():
		if slot.stack == null and slot.visible:
			slot.tooltip_text = str(names[slot.get_index()]).capitalize()
	_show_totals()


func _show_totals() -> void:
	var vitals := _client.combat.vitals
	(%Stats as Label).text = "Power %d    Armour %d" % [vitals.power, vitals.armour]
	(%Coins as Label).text = "%d coins" % _items.coins()


func _stacks_in(first: int, end: int) -> Array[OverworldWire.StackMsg]:
	var stacks: Array[OverworldWire.StackMsg] = []
	stacks.assign(range(first, end).map(_items.stack_at))
	return stacks


func _on_chosen(stack: OverworldWire.StackMsg) -> void:
	var all: Dictionary = _client.world["items"]
	var info: Dictionary = all.get(stack.item, {})
	_menu.clear()
	_actions.clear()
	_add_giving(stack, info)
	if stack.slot < OverworldWire.Slot.BAG:
		_add_action("Unequip", _items.unequip.bind(stack))
	elif info.get("slot_number"):
		_add_action("Equip", _items.equip.bind(stack))
	elif info.get("restores") or stack.item in _client.world["scripts"]["usable"]:
		_add_action("Use", _items.use.bind(stack))
		_add_action("Take off the hotbar" if stack.item in hotbar.items() else "Put on the hotbar", hotbar.toggle_item.bind(stack.item))
	_add_action("Drop", _items.drop.bind(stack))
	_menu.popup(Rect2i(get_global_mouse_position(), Vector2i.ZERO))


# The actions for whoever the player is dealing with.
func _add_giving(stack: OverworldWire.StackMsg, info: Dictionary) -> void:
	if _items.trade != null and _items.trade.state == OverworldWire.TradeState.OPEN:
		_add_action("Offer", _items.offer.bind(stack))
	if _items.container == null:
		return
	var keeper: OverworldBody = _client.zone.bodies.get(_items.container.body)
	if _items.container.kind == OverworldWire.ContainerKind.WAREHOUSE:
		_add_action("Store", _items.deposit.bind(keeper, stack))
	elif _items.container.kind == OverworldWire.ContainerKind.MERCHANT and info.get("value"):
		_add_action("Sell one for %d" % info["value"], _items.sell.bind(keeper, stack, 1))
		if stack.count > 1:
			_add_action("Sell all for %d" % (info["value"] * stack.count), _items.sell.bind(keeper, stack))


func _add_action(text: String, action: Callable) -> void:
	_menu.add_item(text)
	_actions.append(action)


func _on_menu_index_pressed(index: int) -> void:
	_actions[index].call()


func _on_gear_dropped(stack: OverworldWire.StackMsg, _index: int) -> void:
	_items.equip(stack)


func _on_carried_dropped(stack: OverworldWire.StackMsg, index: int) -> void:
	if stack.slot != OverworldWire.Slot.BAG + index:
		_items.arrange(stack, OverworldWire.Slot.BAG + index)
