extends OverworldPanel
## A trade with another player. Stacks are offered from the bag, and a click takes one back.

signal bag_wanted
signal noticed(text: String)

const Slots := preload("slots.gd")

var _offered_coins := 0
var _their_offer := PackedByteArray()

@onready var _client := OverworldClient.of(self)
@onready var _items := _client.items
@onready var _coins: SpinBox = %Coins
@onready var _confirm: Button = %Confirm
## Runs after the partner's offer changes, so that a click meant for the old offer cannot accept the new one.
@onready var _pause: Timer = %Pause


func _ready() -> void:
	_items.trade_changed.connect(_on_trade_changed)
	closed.connect(_items.cancel_trade)


func _on_trade_changed() -> void:
	var trade := _items.trade
	if trade != null and trade.problem:
		noticed.emit(trade.problem)
	elif trade != null and trade.state == OverworldWire.TradeState.WAITING:
		noticed.emit("You have asked to trade.")
	if not _items.is_trading():
		hide()
		return
	if not visible:
		_offered_coins = 0
		_coins.set_value_no_signal(0)
		_coins.max_value = _items.coins()
		_items.close()
		bag_wanted.emit()
		open()
	var theirs := PackedByteArray()
	for stack in trade.theirs:
		theirs.append_array(stack.encode())
	if theirs != _their_offer:
		_their_offer = theirs
		_pause.start()
	_refresh()


func _refresh() -> void:
	var trade := _items.trade
	if not visible:
		return
	title = "Trade with " + trade.partner_name
	(%Mine as Slots).show_stacks(trade.mine, 6)
	(%Theirs as Slots).show_stacks(trade.theirs, 6)
	(%TheirState as Label).text = "They give" + (", and have agreed" if trade.they_confirmed else "")
	_confirm.text = "Waiting for them" if trade.i_confirmed else "Agree"
	_confirm.disabled = trade.i_confirmed or not _pause.is_stopped()


func _on_mine_chosen(stack: OverworldWire.StackMsg) -> void:
	if stack.slot == OverworldWire.Slot.PURSE:
		_coins.value = 0
	else:
		_items.offer(stack, -stack.count)


func _on_coins_value_changed(count: float) -> void:
	_items.offer(_items.stack_at(OverworldWire.Slot.PURSE), roundi(count) - _offered_coins)
	_offered_coins = roundi(count)


func _on_confirm_pressed() -> void:
	_items.confirm_trade()
