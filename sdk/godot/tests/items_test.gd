extends "res://tests/support/case.gd"


func test_buying_wearing_selling_and_buying_back() -> void:
	var client := await join("Ana")
	var items := client.items
	var receipts := collect(items.receipt_received)
	var odo := body_named(client, "Odo")
	must(await items.open(odo), "open the shop")
	equal(items.container.id, "stall", "the shop")
	refuses(await items.buy(odo, "apple", 99), "cannot_afford", "too many apples")
	must(await items.buy(odo, "stick"), "buy a stick")
	equal([items.coins(), receipts[-1].reason], [95, "buy"], "after buying")
	must(await items.equip(items.stack_of("stick")), "wear it")
	must(await items.unequip(items.stack_at(OverworldWire.Slot.WEAPON)), "take it off")
	refuses(await items.equip(items.stack_of("apple")), "wrong_slot", "wearing an apple")
	must(await items.sell(odo, items.stack_of("apple"), 4), "sell apples")
	equal([items.coins(), items.count("apple")], [99, 6], "after selling")
	must(await items.buy_back(odo, items.sales[0]), "buy them back")
	must(await items.arrange(items.stack_of("apple"), OverworldWire.Slot.BAG + 5, 3), "split them")
	equal([items.count("apple"), items.stack_at(OverworldWire.Slot.BAG + 5).count], [10, 3], "after splitting")
	must(await client.zone.go_to(tile(0, 0)), "walk away")
	check(items.container == null, "the shop has closed")


func test_a_trade_whose_offers_add_up() -> void:
	var bo := await join("Bo")
	var cy := await join("Cy")
	await until(func() -> bool: return body_named(bo, "Cy") != null, "Bo sees Cy")
	must(await bo.items.inspect(body_named(bo, "Cy")), "inspect")
	equal(bo.items.gear.body, cy.zone.player.id, "whose gear")
	must(await bo.items.trade_with(body_named(bo, "Cy")), "invite")
	await until(func() -> bool: return cy.items.trade != null, "Cy is invited")
	must(await cy.items.trade_with(cy.zone.bodies[cy.items.trade.partner]), "accept")
	await until(func() -> bool: return bo.items.trade.state == OverworldWire.TradeState.OPEN, "the trade is open")
	bo.items.offer(bo.items.stack_of("apple"), 5)
	bo.items.offer(bo.items.stack_of("coins"), 20)
	must(await bo.items.offer(bo.items.stack_of("apple"), -1), "offer three times at once")
	await until(func() -> bool: return cy.items.trade.revision == bo.items.trade.revision, "Cy sees the offer")
	must(await bo.items.confirm_trade(), "Bo confirms")
	must(await cy.items.confirm_trade(), "Cy confirms")
	await until(func() -> bool: return cy.items.count("apple") == 14 and cy.items.coins() == 120, "Cy has the goods")


func test_requests_fail_at_once_without_a_character() -> void:
	var client := new_client()
	refuses(await client.items.cancel_trade(), "disconnected", "an item request")
	refuses(await client.social.invite("Ana"), "disconnected", "an invitation")
	refuses(await client.travel.rise(), "disconnected", "a journey")
	var refusals := collect(client.refused)
	client.say("Anyone?")
	await until(func() -> bool: return refusals.size() == 1 and refusals[0].code == "disconnected", "the line is refused")
	must(await client.leave(), "leaving")
