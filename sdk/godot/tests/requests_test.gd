extends "res://tests/support/case.gd"
# Makes the requests that no other test makes.


func test_leading_a_party_and_a_guild() -> void:
	var ana := await join("Ana")
	var bo := await join("Bo")
	equal([ana.social.may_invite(), ana.social.may_invite(OverworldWire.Group.GUILD)], [true, false], "who is in no group may invite")
	must(await ana.social.found_guild("Ratters"), "found a guild")
	must(await bo.social.decline(await _invite(ana, bo, OverworldWire.Group.GUILD)), "decline")
	equal([bo.social.guild, bo.social.invitations], [null, []], "after declining")
	for group: OverworldWire.Group in [OverworldWire.Group.GUILD, OverworldWire.Group.PARTY]:
		must(await bo.social.accept(await _invite(ana, bo, group)), "accept")
		equal([ana.social.may_invite(group), bo.social.may_invite(group)], [true, false], "who may invite")
		must(await ana.social.kick("Bo", group), "kick")
		await until(func() -> bool: return bo.social.own_member(group) == null, "Bo is out")
	must(await ana.social.leave(OverworldWire.Group.GUILD), "leave the guild")
	equal(ana.social.guild, null, "Ana's guild")

	must(await ana.zone.go_to(tile(0, 2)), "walk away from the tavern")
	check(not ana.social.is_at_tavern(), "the board is out of reach")
	must(await ana.social.go_to_tavern(), "walk to the tavern")
	check(ana.social.is_at_tavern(), "the board is in reach")
	must(await ana.social.post("Rats"), "post")
	must(await ana.social.unpost(), "unpost")
	must(await ana.social.read_board(), "read the board")
	equal(ana.social.board, [], "the board")


func test_an_offer_to_travel_is_declined_and_then_accepted() -> void:
	var guide := await join("Cy", "guide")
	var di := await join("Di")
	must(await di.social.accept(await _invite(guide, di, OverworldWire.Group.PARTY)), "join the party")
	guide.combat.use(guide.combat.find_ability("gather"))
	await until(func() -> bool: return di.travel.offer != null and guide.zone.name == "cave", "Di has an offer")
	di.travel.decline_offer()
	refuses(await di.travel.accept_offer(), "no_such_offer", "accepting what was declined")
	await until(func() -> bool: return guide.combat.cooldown(guide.combat.find_ability("gather")) == 0.0, "it is ready again")
	guide.combat.use(guide.combat.find_ability("gather"))
	await until(func() -> bool: return di.travel.offer != null, "Di has another", 5.0)
	di.travel.accept_offer()
	must(await di.travel.accept_offer(), "accept twice")
	equal(di.zone.name, "cave", "Di's zone")


func test_a_timed_effect_and_a_cast_that_is_given_up() -> void:
	var client := await join("Ed", "guide")
	var combat := client.combat
	var player := client.zone.player
	check(client.zone.is_friend(player) and not client.zone.is_friend(body_named(client, "Rat")), "only the player is a friend")
	combat.use(combat.find_ability("brace"))
	await until(func() -> bool: return combat.find_ability("brace") in combat.effects_on(player.id), "the effect is listed")
	combat.use(combat.find_ability("ponder"))
	await until(func() -> bool: return combat.cast_progress(player.id) > 0.0, "the cast is under way")
	var stops := collect(combat.cast_stopped)
	combat.stop()
	await until(func() -> bool: return stops.size() == 1 and combat.casts.is_empty(), "the cast has stopped")


func test_resting_looting_rights_and_a_message() -> void:
	var client := await join("Flo")
	var items := client.items
	must(await client.scripts.command("hurt"), "get hurt")
	await until(func() -> bool: return client.combat.vitals.health < 60, "the wound shows")
	must(await items.reach(body_named(client, "Inn")), "walk to the inn")
	must(await items.rest(body_named(client, "Inn")), "rest")
	await until(func() -> bool: return client.combat.vitals.health == 100, "the wound is healed", 2.0)

	await join("Gus")
	must(await items.allow_looting("Gus"), "allow looting")
	await until(func() -> bool: return "Gus" in items.corpses.allowed, "Gus may loot")
	must(await items.allow_looting("Gus", false), "take that back")
	await until(func() -> bool: return items.corpses.allowed.is_empty(), "nobody may loot")

	var answers := []
	client.scripts.message_received.connect(func(_name: String, data: Variant) -> void: answers.append(data))
	must(await client.scripts.send_message("ring", {"times": 2}), "send a message")
	# Godot reads every number of JSON as a float, and a maker may well send one back.
	must(await client.scripts.send_message("ring", {"times": answers[0]}), "send its answer back")
	equal(answers, [3.0, 4.0], "the answers")

	refuses(await items.drop(items.stack_of("apple"), 0), "bad_amount", "dropping none")
	must(await items.drop(items.stack_of("apple")), "drop all")
	equal(items.count("apple"), 0, "the apples")


func test_the_other_routes() -> void:
	var client := await join("Hal")
	await join("Ivy")
	must(await client.api.report("Hal", "Ivy", "Rude"), "report")
	equal((await client.api.provider()).data.get("name", ""), "", "the provider")
	check((await client.api.overview("yard")).data.has("layers"), "the overview has layers")
	equal((await client.api.admin_command("mute Ivy 10m")).status, 403, "a player's admin command")


func _invite(from: OverworldClient, to: OverworldClient, group: OverworldWire.Group) -> OverworldWire.InvitationMsg:
	must(await from.social.invite(to.zone.player.name, group), "invite")
	await until(func() -> bool: return to.social.invitations.size() == 1, "the invitation has come")
	return to.social.invitations[0]
