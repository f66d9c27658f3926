extends "res://tests/support/case.gd"


func test_a_logout_waits_for_the_fight_and_can_be_cancelled() -> void:
	var client := await join("Cy")
	var hits := collect(client.combat.hit)
	client.combat.use_at(client.combat.find_ability("spear"), Vector2i(body_named(client, "Rat").ground_position))
	await until(func() -> bool: return not hits.is_empty(), "the fight has begun")
	client.combat.logout_changed.connect(client.cancel_leave)
	refuses(await client.leave(), "cancelled", "the first logout")
	client.combat.logout_changed.disconnect(client.cancel_leave)
	must(await client.leave(), "the second logout")
	equal(client.phase, OverworldClient.Phase.ENDED, "the phase")


func test_an_aimed_cast_then_a_chase_to_the_death() -> void:
	var client := await join("Ana")
	var combat := client.combat
	var rat := body_named(client, "Rat")
	check(client.zone.is_foe(rat) and not client.zone.is_foe(body_named(client, "Elder")), "only the rat is a foe")
	equal(client.zone.body_at(rat.position + Vector2(5, 5)), rat, "the body at a click")
	var casts := collect(combat.cast_began)
	var landed := collect(combat.projectile_landed)
	var hits := collect(combat.hit)
	var refusals := collect(client.refused)

	var spear := combat.find_ability("spear")
	equal(combat.abilities(), PackedInt64Array([combat.find_ability("poke"), spear]), "the abilities")
	combat.use_at(spear, Vector2i(rat.ground_position))
	await until(func() -> bool: return not landed.is_empty() and not hits.is_empty(), "the spear has hit")
	equal([casts.size(), hits[0].body, combat.projectiles.size(), combat.casts.size()], [1, rat.id, 0, 0], "the cast's news")
	check(combat.cooldown(spear) > 1.0 and combat.cooldown(spear) <= 5.0, "the cooldown is in seconds")
	combat.use(spear)
	await until(func() -> bool: return not refusals.is_empty(), "the second spear is refused")
	equal(refusals[0].code, "cooldown", "the refusal")

	combat.attack(rat)
	equal(combat.target, rat, "the target")
	await until(func() -> bool: return rat.dead and combat.progress.experience == 5, "the rat has given experience")


func test_a_named_effect_is_listed() -> void:
	var client := await join("Bo")
	must(await client.scripts.command("dizzy"), "become dizzy")
	await until(func() -> bool: return client.combat.named_effects_on(client.zone.player.id).size() == 1, "the effect is listed")
	equal(client.combat.vitals.max_health, 100, "the vitals")
