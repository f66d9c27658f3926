extends "res://tests/support/case.gd"


func test_a_party_from_the_board_and_a_guild() -> void:
	var ana := await join("Ana")
	var bo := await join("Bo")
	refuses(await ana.social.invite("Nobody"), "offline", "inviting a stranger")
	must(await ana.social.go_to_tavern(), "Ana walks to the tavern")
	must(await ana.social.post("Rats"), "post")
	must(await bo.social.go_to_tavern(), "Bo walks to the tavern")
	must(await bo.social.read_board(), "read the board")
	must(await bo.social.join(bo.social.board[0]), "join")
	await until(func() -> bool: return bo.social.health.size() == 2, "the party's health has come")
	must(await ana.social.set_rank("Bo", OverworldWire.Rank.LEADER), "pass the lead")
	equal(ana.social.own_member().rank, OverworldWire.Rank.MEMBER, "Ana's rank")
	must(await ana.social.leave(), "leave")
	check(ana.social.party == null, "Ana is in no party")

	must(await ana.social.found_guild("Ratters"), "found a guild")
	must(await ana.social.invite("Bo", OverworldWire.Group.GUILD), "invite")
	await until(func() -> bool: return bo.social.invitations.size() == 1, "Bo is invited")
	must(await bo.social.accept(bo.social.invitations[0]), "accept")
	equal(bo.social.guild.name, "Ratters", "Bo's guild")

	must(await ana.social.relate("Bo", OverworldWire.Relation.FRIEND), "befriend")
	var changed := collect(ana.social.friend_online_changed)
	must(await bo.leave(), "Bo logs out")
	await until(func() -> bool: return changed.size() == 1, "Ana is told")
	equal([ana.social.friends[0].online, ana.social.guild.members[1].online], [false, false], "Bo in both lists")


func test_chat_has_links_and_leaves_out_the_ignored() -> void:
	var cy := await join("Cy")
	var di := await join("Di")
	var heard := collect(di.chat_received)
	cy.say("See \ufffc", OverworldWire.Channel.WHISPER, "Di", [cy.items.stack_of("apple")])
	await until(func() -> bool: return heard.size() == 1, "Di hears the whisper")
	equal([heard[0].text, heard[0].links[0].stack.count], ["See [Apple]", 10], "the link")

	must(await di.social.relate("Cy", OverworldWire.Relation.IGNORED), "ignore")
	var events := collect(di.event_received)
	cy.emote("waves")
	await until(func() -> bool: return events.any(func(event: OverworldWire.EventMsg) -> bool: return event.chat != null), "the line has come")
	equal(heard.size(), 1, "lines heard")

	var refusals := collect(cy.refused)
	cy.say("a".repeat(100_000))
	await until(func() -> bool: return refusals.size() == 1, "a huge line is refused")
	equal([refusals[0].code, cy.phase], ["too_large", OverworldClient.Phase.PLAYING], "the refusal")
