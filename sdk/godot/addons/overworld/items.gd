class_name OverworldItems
extends "internal/feature.gd"
## The character's inventory, the open container and the trade, as [member OverworldClient.items].
##
## The properties change only when the server has stored the change. If the socket is lost before a
## request's answer, the request is sent again under the same key, so it takes effect at most once.
## Its [code]await[/code] then just takes longer.
## [br][br]A request that names a body needs it in reach. [method open] and [method reach] walk there.

## [member inventory] has changed.
signal inventory_changed
## [member container] has changed.
signal container_changed
## [member sales] has changed.
signal sales_changed
## [member trade] has changed.
signal trade_changed
## [member corpses] has changed.
signal corpses_changed
## [member gear] has changed.
signal gear_changed
## [member pending] has changed.
signal pending_changed
## What the character has gained and lost. If a receipt is lost with its socket, one is worked out
## from the inventory, with only [code]changes[/code] and [code]instances[/code].
signal receipt_received(receipt: OverworldWire.ReceiptMsg)

const _Clock := preload("internal/clock.gd")
const _InventoryDifference := preload("internal/inventory_difference.gd")
const _ItemQueue := preload("internal/item_queue.gd")
const _Json := preload("internal/json.gd")

## As an amount, the whole stack.
const ALL := 1 << 62

# The server reports changes to a container for a minute after each request to it.
const _REOPEN_MS := 45_000.0

## It is empty until the server has sent it, and is kept while the client reconnects.
var inventory := OverworldWire.InventoryMsg.new()
## What [method open] opened, until [method close], or until it is gone or out of reach. Otherwise null.
var container: OverworldWire.ContainerMsg
## What can be bought back at a merchant, newest first.
var sales: Array[OverworldWire.SaleMsg] = []
## The state of the last trade on this socket, or null.
var trade: OverworldWire.TradeMsg
## Where the character's belongings lie.
var corpses := OverworldWire.CorpsesMsg.new()
## The answer to the last [method inspect], or null.
var gear: OverworldWire.GearMsg
## How many requests wait for slow storage or for a new socket.
var pending := 0

var _queue: _ItemQueue
var _inventory_at_last_receipt: OverworldWire.InventoryMsg
# A request or a confirmed trade was under way when the socket was lost.
var _receipt_may_be_lost := false
var _unanswered_offer: OverworldWire.TradeOfferMsg
var _opened: OverworldBody
var _opened_at := 0.0


func _init(client: OverworldClient) -> void:
	super(client)
	_queue = _ItemQueue.new(client)
	_queue.changed.connect(_count_pending)


## How many coins are in the purse.
func coins() -> int:
	var purse := stack_at(OverworldWire.Slot.PURSE)
	return purse.count if purse else 0


## How many of an item the character has, worn ones included.
func count(item: String) -> int:
	var total := 0
	for stack in inventory.stacks:
		if stack.item == item:
			total += stack.count
	return total


## What is in a slot, or null. The bag's slots are [code]OverworldWire.Slot.BAG[/code] and up.
func stack_at(slot: int) -> OverworldWire.StackMsg:
	for stack in inventory.stacks:
		if stack.slot == slot:
			return stack
	return null


## The character's first stack of an item, or null.
func stack_of(item: String) -> OverworldWire.StackMsg:
	for stack in inventory.stacks:
		if stack.item == item:
			return stack
	return null


## Whether both sides have agreed to trade, and the trade has not ended.
func is_trading() -> bool:
	return trade != null and trade.state in [OverworldWire.TradeState.OPEN, OverworldWire.TradeState.COMMITTING]


## Whether the server has the player near enough to use a body.
func is_in_reach(body: OverworldBody) -> bool:
	return body.in_sight and _client.zone._distance_to(body) <= inventory.reach


## Walks to within reach of a body.
func reach(body: OverworldBody) -> OverworldResult:
	return await _client.zone.approach(body, inventory.reach)


## Walks to a body, and asks what it holds or offers. The answer is [member container].
func open(body: OverworldBody) -> OverworldResult:
	var walk := await reach(body)
	return await _ask_for_contents(body) if walk.ok else walk


## Walks to one of [member corpses] in this zone, which may be out of sight, and opens it.
func recover(place: OverworldWire.CorpsePlaceMsg) -> OverworldResult:
	var zone := _client.zone
	if zone == null:
		return OverworldResult._disconnected()
	var area := Rect2i(OverworldWire.vector(place.at), Vector2i.ONE)
	var walk := await zone._walk_to(zone._area_goal(area, inventory.reach, false)) if place.body else null
	if walk and not walk.ok:
		return walk
	if not zone.bodies.has(place.body):
		return OverworldResult._failure("gone", "The corpse is not here.")
	return await open(zone.bodies[place.body])


## Empties [member container]. The server is not told.
func close() -> void:
	_opened = null
	if container:
		container = null
		container_changed.emit()


## Takes all that fits from loot, a pile, a corpse or a chest.
func take_all(from: OverworldBody) -> OverworldResult:
	var request := _request_to(from)
	request.take_all = OverworldWire.TakeAllMsg.new()
	return await ask(request)


## Takes one of the stacks of [member container].
func take(from: OverworldBody, stack: OverworldWire.StackMsg, amount := ALL) -> OverworldResult:
	var request := _request_to(from)
	request.take = _pick(stack, amount)
	return await ask(request)


## Stores a stack. [method take] gets it back.
func deposit(warehouse: OverworldBody, stack: OverworldWire.StackMsg, amount := ALL) -> OverworldResult:
	var request := _request_to(warehouse)
	request.deposit = _pick(stack, amount)
	return await ask(request)


## Buys an item, by its id. For a shop that a script has opened, see [method OverworldScripts.buy].
func buy(merchant: OverworldBody, item: String, amount := 1) -> OverworldResult:
	var request := _request_to(merchant)
	request.buy = OverworldWire.PickMsg.new()
	request.buy.item = item
	request.buy.count = amount
	return await ask(request)


## The sale is added to [member sales].
func sell(merchant: OverworldBody, stack: OverworldWire.StackMsg, amount := ALL) -> OverworldResult:
	var request := _request_to(merchant)
	request.sell = _pick(stack, amount)
	return await ask(request)


## Undoes one of [member sales].
func buy_back(merchant: OverworldBody, sale: OverworldWire.SaleMsg) -> OverworldResult:
	var request := _request_to(merchant)
	request.buy_back = OverworldWire.BuyBackMsg.new()
	request.buy_back.sale = sale.id
	return await ask(request)


## Makes one of the world's [code]recipes[/code], by its id.
func craft(smith: OverworldBody, recipe: String) -> OverworldResult:
	var request := _request_to(smith)
	request.craft = OverworldWire.CraftMsg.new()
	request.craft.recipe = recipe
	return await ask(request)


## Restores health and mana, for the tavern's price.
func rest(tavern: OverworldBody) -> OverworldResult:
	var request := _request_to(tavern)
	request.rest = OverworldWire.RestMsg.new()
	return await ask(request)


## Eats, drinks or otherwise uses one of a stack.
func use(stack: OverworldWire.StackMsg) -> OverworldResult:
	var request := _request_to(null)
	request.use = _pick(stack, 1)
	return await ask(request)


## Leaves a pile on the ground, which anyone may take.
func drop(stack: OverworldWire.StackMsg, amount := ALL) -> OverworldResult:
	var request := _request_to(null)
	request.drop = _pick(stack, amount)
	return await ask(request)


## Moves a stack, or part of one, to another slot, where it merges or swaps.
func arrange(stack: OverworldWire.StackMsg, to_slot: int, amount := ALL) -> OverworldResult:
	var request := _request_to(null)
	request.arrange = OverworldWire.ArrangeMsg.new()
	request.arrange.from = _pick(stack, amount)
	request.arrange.to = to_slot
	return await ask(request)


## Wears a stack, in place of what is in that slot.
func equip(stack: OverworldWire.StackMsg) -> OverworldResult:
	var slot := _Json.integer(_Json.object(_Json.object(_client.world, "items"), stack.item), "slot_number")
	if slot == OverworldWire.Slot.ANY:
		return OverworldResult._failure("wrong_slot", "That cannot be worn.")
	return await arrange(stack, slot, 1)


## Moves a worn stack to the bag.
func unequip(stack: OverworldWire.StackMsg) -> OverworldResult:
	return await arrange(stack, OverworldWire.Slot.ANY)


## Asks what a player in sight wears. The answer is [member gear].
func inspect(player: OverworldBody) -> OverworldResult:
	var request := _request_to(player)
	request.inspect = OverworldWire.InspectMsg.new()
	return await ask(request)


## Lets another character loot all of this one's corpses, or takes that back.
func allow_looting(character_name: String, allowed := true) -> OverworldResult:
	var request := _request_to(null)
	request.allow = OverworldWire.AllowLootingMsg.new()
	request.allow.name = character_name
	request.allow.revoke = not allowed
	return await ask(request)


## Walks to a player and invites them to trade, or accepts their invitation.
func trade_with(player: OverworldBody) -> OverworldResult:
	var walk := await reach(player)
	var request := _request_to(player)
	request.trade_with = OverworldWire.TradeWithMsg.new()
	return await ask(request) if walk.ok else walk


## Adds an amount of a stack to this side's offer. A negative amount takes some back. Either
## withdraws both confirmations.
func offer(stack: OverworldWire.StackMsg, amount := ALL) -> OverworldResult:
	var request := _request_to(null)
	request.trade_offer = OverworldWire.TradeOfferMsg.new()
	var changed := _pick(stack, amount)
	for pick in _offered():
		if pick.slot == stack.slot:
			changed.count += pick.count
		else:
			request.trade_offer.picks.append(pick)
	var held := stack_at(stack.slot)
	changed.count = mini(changed.count, held.count if held else 0)
	if changed.count > 0:
		request.trade_offer.picks.append(changed)
	_unanswered_offer = request.trade_offer
	var result := await ask(request)
	if _unanswered_offer == request.trade_offer:
		_unanswered_offer = null
	return result


## Agrees to [member trade] as it is now. It is refused if the trade changes before the server reads it.
func confirm_trade() -> OverworldResult:
	var request := _request_to(null)
	request.trade_confirm = OverworldWire.TradeConfirmMsg.new()
	request.trade_confirm.revision = trade.revision if trade else 0
	return await ask(request)


## Also declines or withdraws an invitation.
func cancel_trade() -> OverworldResult:
	var request := _request_to(null)
	request.trade_cancel = OverworldWire.TradeCancelMsg.new()
	return await ask(request)


## Makes any item request. Its key is chosen here.
func ask(request: OverworldWire.ItemRequestMsg) -> OverworldResult:
	var reply := _queue.add(request)
	return await reply.settled


# An offer replaces the last one, so it must build on one that has no answer yet.
func _offered() -> Array[OverworldWire.PickMsg]:
	if _unanswered_offer:
		return _unanswered_offer.picks
	var picks: Array[OverworldWire.PickMsg] = []
	if trade:
		for stack in trade.mine:
			picks.append(_pick(stack, ALL))
	return picks


func _ask_for_contents(body: OverworldBody) -> OverworldResult:
	if _opened != body:
		close()
	_opened = body
	_opened_at = _Clock.now_ms()
	var request := _request_to(body)
	request.open = OverworldWire.OpenContainerMsg.new()
	var result := await ask(request)
	if not result.ok and _opened == body:
		close()
	# An outage, or a call of close(), has come before the answer.
	if result.ok and (container == null or container.body != body.id):
		return OverworldResult._failure("cancelled", "It was closed again.")
	return result


func _on_event(event: OverworldWire.ItemEventMsg) -> void:
	match event.kind_case:
		OverworldWire.ItemEventMsg.KindCase.INVENTORY:
			inventory = event.inventory
			if _inventory_at_last_receipt == null:
				_inventory_at_last_receipt = inventory
			inventory_changed.emit()
			if _receipt_may_be_lost:
				_replace_lost_receipt()
		OverworldWire.ItemEventMsg.KindCase.RECEIPT:
			_inventory_at_last_receipt = inventory
			_queue.on_receipt(event.receipt)
			receipt_received.emit(event.receipt)
		OverworldWire.ItemEventMsg.KindCase.PENDING:
			_queue.on_pending(event.pending)
		OverworldWire.ItemEventMsg.KindCase.CONTAINER:
			if _opened and _opened.id == event.container.body:
				container = event.container
				container_changed.emit()
		OverworldWire.ItemEventMsg.KindCase.SALES:
			sales = event.sales.sales
			sales_changed.emit()
		OverworldWire.ItemEventMsg.KindCase.TRADE:
			trade = event.trade
			trade_changed.emit()
		OverworldWire.ItemEventMsg.KindCase.CORPSES:
			corpses = event.corpses
			corpses_changed.emit()
		OverworldWire.ItemEventMsg.KindCase.GEAR:
			gear = event.gear
			gear_changed.emit()


func _on_play() -> void:
	_queue.fail_all()
	inventory = OverworldWire.InventoryMsg.new()
	corpses = OverworldWire.CorpsesMsg.new()
	sales = []
	_inventory_at_last_receipt = null
	_receipt_may_be_lost = false


func _on_zone_entered() -> void:
	_queue.send_all()


func _on_interrupted() -> void:
	if not _queue.is_empty() or (trade and trade.i_confirmed):
		_receipt_may_be_lost = true
	if not _receipt_may_be_lost:
		_inventory_at_last_receipt = null
	if _client.phase == OverworldClient.Phase.ENDED:
		_queue.fail_all()
	_queue.delay_all()
	close()
	if trade:
		trade = null
		trade_changed.emit()
	if gear:
		gear = null
		gear_changed.emit()


func _on_refusal(refusal: OverworldWire.RefusalMsg) -> void:
	if refusal.code == "repeated":
		_replace_lost_receipt()
	_queue.on_refusal(refusal)


func _update(zone: OverworldZone) -> void:
	if _opened == null:
		return
	if zone.player.dead or not is_in_reach(_opened):
		close()
	elif _Clock.now_ms() - _opened_at > _REOPEN_MS:
		_ask_for_contents(_opened)


func _replace_lost_receipt() -> void:
	var before := _inventory_at_last_receipt if _inventory_at_last_receipt else inventory
	var receipt := _InventoryDifference.receipt(before, inventory)
	_inventory_at_last_receipt = inventory
	_receipt_may_be_lost = false
	if receipt.changes or receipt.instances:
		receipt_received.emit(receipt)


func _count_pending() -> void:
	var delayed := _queue.count_delayed()
	if delayed != pending:
		pending = delayed
		pending_changed.emit()


static func _request_to(body: OverworldBody) -> OverworldWire.ItemRequestMsg:
	var request := OverworldWire.ItemRequestMsg.new()
	request.body = body.id if body else 0
	return request


# It names a unique item's instance, so the request is refused if another has taken its slot.
static func _pick(stack: OverworldWire.StackMsg, amount: int) -> OverworldWire.PickMsg:
	var pick := OverworldWire.PickMsg.new()
	pick.slot = stack.slot
	pick.item = stack.item
	pick.count = stack.count if amount == ALL else amount
	pick.instance = stack.instance.id if stack.instance else ""
	return pick
