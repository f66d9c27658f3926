# Each boss against characters of its level in plain gear, with no pets or potions. Only those who must lose get skills.

load("@barrow/play.star", "BELLS", "GUARDS", "clear_barrow", "play_king")
load("@bosses/tactics.star", "advance", "attack", "fight", "hurry", "play_until", "stand_and_attack", "tile")
load("@caldera/play.star", "clear_caldera", "queen_tactic")
load("@lair/play.star", "clear_lair", "enter_den")
load("@world_boss/play.star", "beat_roc", "play_roc")
load("lib/systems.star", "choose_skills", "gear_set", "tier_at", "wear_best")

CLASSES = ["fighter", "archer", "caster"]
FOUR = CLASSES + ["archer"]

# For each boss: the level for it, where its fight starts, and what makes a tactic that beats it.
BOSSES = {
    "salamander": (5, "lair", "entrance", lambda: attack),
    "barrow-king": (12, "barrow", "throne-room", lambda: play_king),
    "storm-roc": (15, "wilds", "roc-nest", lambda: play_roc),
    "ember-queen": (19, "caldera", "queens-floor", queen_tactic),
}

def gather(t, classes, level, zone, place, skilled = False):
    party = [t.join(class_id, level, gear_set(class_id, tier_at(level)) if level >= 5 else None) for class_id in classes]
    for p in party:
        wear_best(p)
        if skilled:
            choose_skills(p)
        p.go(zone, place)
    t.until(lambda: all([p.health == p.stat("health") for p in party]))
    return party

def face(t, boss, classes, level = None, skilled = False):
    own_level, zone, place, _ = BOSSES[boss]
    if boss == "storm-roc":
        t.set_date("2030-01-05 19:59")
        t.wait(hours = 0.02)
    party = gather(t, classes, level or own_level, zone, place, skilled)
    if boss == "salamander":
        enter_den(t, party)
    t.until(lambda: party[0].find(boss), 5)
    return party

def wins(t, boss, classes, level = None):
    """Everyone must live, and the fight must take between half a minute and four."""
    party = face(t, boss, classes, level)
    began = t.seconds
    fight(t, party, boss, BOSSES[boss][3]())
    t.equal([p.name for p in party if p.dead], [])
    t.equal(party[0].find(boss).dead, True)
    t.between(t.seconds - began, 30, 240)

def loses(t, boss, causes):
    """The party must die, and each of the causes, an ability or a label, must have hurt it."""
    party = face(t, boss, FOUR, skilled = True)
    t.equal(fight(t, party, boss, stand_and_attack), False)
    seen = {hit.label or hit.ability: True for hit in party[0].hits}
    t.equal([cause for cause in causes if cause not in seen], [])

def test_the_salamander_beats_a_party_that_stands_still(t):
    loses(t, "salamander", ["eruption", "firestorm", "lava-spout"])

def test_a_party_beats_the_salamander(t):
    wins(t, "salamander", FOUR)

def test_a_fighter_beats_the_salamander(t):
    wins(t, "salamander", ["fighter"])

def test_an_archer_beats_the_salamander(t):
    wins(t, "salamander", ["archer"])

def test_a_caster_beats_the_salamander(t):
    wins(t, "salamander", ["caster"])

def test_the_barrow_king_beats_a_party_that_stands_still(t):
    loses(t, "barrow-king", ["doom-blade", "knell", "darkness"])

def test_a_party_beats_the_barrow_king(t):
    wins(t, "barrow-king", FOUR)

def test_a_fighter_beats_the_barrow_king(t):
    wins(t, "barrow-king", ["fighter"])

def test_an_archer_beats_the_barrow_king(t):
    wins(t, "barrow-king", ["archer"])

def test_a_caster_beats_the_barrow_king(t):
    wins(t, "barrow-king", ["caster"])

def test_the_storm_roc_beats_a_party_that_stands_still(t):
    loses(t, "storm-roc", ["roc-lightning", "dive"])

def test_a_party_beats_the_storm_roc(t):
    wins(t, "storm-roc", FOUR)

def test_a_fighter_beats_the_storm_roc(t):
    wins(t, "storm-roc", ["fighter"])

def test_an_archer_beats_the_storm_roc(t):
    wins(t, "storm-roc", ["archer"])

def test_a_caster_beats_the_storm_roc(t):
    wins(t, "storm-roc", ["caster"])

def test_the_ember_queen_beats_a_party_that_stands_still(t):
    loses(t, "ember-queen", ["burning", "too close"])

def test_a_party_beats_the_ember_queen(t):
    wins(t, "ember-queen", FOUR)

def test_a_fighter_beats_the_ember_queen(t):
    wins(t, "ember-queen", ["fighter"])

def test_an_archer_beats_the_ember_queen(t):
    wins(t, "ember-queen", ["archer"])

def test_a_caster_beats_the_ember_queen(t):
    wins(t, "ember-queen", ["caster"])

def test_two_beginners_beat_the_salamander(t):
    wins(t, "salamander", ["fighter", "caster"], level = 1)

def is_rare_or_better(p, item):
    return [held.data["description"] for held in p.items(item) if not held.worn] in (["Rare."], ["Epic."])

def clears(t, clear, class_id, level, zone, drops):
    """`drops` are pieces that only its bosses leave, and always do."""
    party = gather(t, [class_id], level, zone, "entrance")
    began = t.seconds
    t.equal(clear(t, party), True)
    t.between(t.seconds - began, 7 * 60, 12 * 60)
    t.equal([item for item in drops if not is_rare_or_better(party[0], item)], [])
    party[0].travel("wilds")

def ignores(t, boss, condition):
    """A lone fighter plays the boss well until `condition(p)` holds, and then stands."""
    party = face(t, boss, ["fighter"])
    fight_until(t, party, boss, lambda: condition(party[0]))
    party[0].head_for(party[0].x, party[0].y)
    return party[0]

def labels(p):
    return [hit.label for hit in p.hits]

def test_souls_that_reach_the_king_heal_him(t):
    p = ignores(t, "barrow-king", lambda p: p.find("lost-soul"))
    wounds = p.find("barrow-king").wounds
    t.until(lambda: p.find("barrow-king").wounds < wounds - 0.05, 12)

def test_a_wave_burns_one_who_misses_the_gap(t):
    p = ignores(t, "ember-queen", lambda p: p.find("wave-flame"))
    t.until(lambda: "ablaze" in p.find(p).effects, 8)

def test_a_supernova_that_is_not_quenched_kills(t):
    p = ignores(t, "ember-queen", lambda p: p.find("queens-aegis"))
    t.until(lambda: p.dead, 26)
    t.until(lambda: "supernova" in labels(p), 1)

def test_the_gale_hurts_one_who_stays_outside_its_eye(t):
    p = ignores(t, "storm-roc", lambda p: p.find("storm-eye"))
    t.until(lambda: "gale" in labels(p), 6)

def test_a_fighter_clears_the_barrow(t):
    clears(t, clear_barrow, "fighter", 12, "barrow", ["silver-gloves", "silver-charm"])

def test_a_caster_clears_the_caldera(t):
    clears(t, clear_caldera, "caster", 19, "caldera", ["ember-gloves", "ember-charm"])

def fight_until(t, party, boss, condition):
    tactic = BOSSES[boss][3]()

    def turn(alive):
        for p in alive:
            tactic(p, p.find(boss), alive)
        return condition()

    t.equal(play_until(t, party, turn), True)

def is_reset(p, boss):
    seen = p.find(boss)
    return seen.wounds == 0 and seen.effects == {}

def test_a_salamander_that_is_left_starts_afresh(t):
    party = face(t, "salamander", ["archer"])
    p = party[0]
    fight_until(t, party, "salamander", lambda: p.find("lava-vent"))
    p.travel("town")
    t.wait(20)
    p.travel("lair")
    coins = p.count("coins")
    t.equal(clear_lair(t, party), True)
    t.between(p.count("coins") - coins, 90, 200)
    t.equal(len([line for line in p.heard if line.startswith("The floor is mine")]), 2)

def test_a_king_who_is_led_from_his_hall_gives_up(t):
    party = face(t, "barrow-king", ["archer"])
    p = party[0]
    fight_until(t, party, "barrow-king", lambda: p.find("barrow-king").wounds > 0.02)
    hurry(t, party, tile(56, 48))
    t.until(lambda: p.find("barrow-king") and is_reset(p, "barrow-king"), 20)

def test_a_wipe_lifts_the_kings_shroud(t):
    party = face(t, "barrow-king", ["archer"])
    p = party[0]
    fight_until(t, party, "barrow-king", lambda: p.find("kings-shroud"))
    t.until(lambda: p.find("Light me"), 1)
    t.equal(fight(t, party, "barrow-king", stand_and_attack), False)
    t.until(lambda: is_reset(p, "barrow-king"), 10)
    t.wait(1)
    t.equal(p.bodies("kings-shroud") + p.bodies("Light me"), [])

def test_a_logout_ends_the_queens_supernova(t):
    party = face(t, "ember-queen", ["caster"])
    p = party[0]
    fight_until(t, party, "ember-queen", lambda: p.find("frost-orb"))
    p.log_out()
    t.wait(2)
    p.log_in()
    t.equal(p.find("ember-queen").wounds, 0)
    t.equal(p.bodies("queens-aegis") + p.bodies("frost-orb") + p.bodies("Take frost"), [])
    fight(t, party, "ember-queen", queen_tactic())
    t.equal(p.find("ember-queen").dead, True)

def test_the_roc_is_announced_outlasts_a_restart_and_rewards_all_who_fought(t):
    t.set_date("2030-01-05 19:29")
    party = gather(t, ["archer", "caster"], 20, "wilds", "roc-nest")
    t.equal(party[0].find("storm-roc"), None)
    far = t.join()
    t.until(lambda: party[0].find("storm-roc"), 70)
    t.wait(1)
    t.equal(len([line for line in far.heard if "Storm Roc has landed" in line]), 1)
    t.restart()
    t.until(lambda: party[0].find("storm-roc"), 5)
    t.equal(len(party[0].bodies("storm-stone")), 4)
    t.equal(beat_roc(t, party), True)
    t.equal([(is_rare_or_better(p, "storm-charm"), p.find(p).title) for p in party], [(True, "Stormbreaker")] * 2)
    t.restart()
    t.wait(3)
    t.equal(party[0].find("storm-roc"), None)

def test_the_gate_of_hours_opens_only_to_the_right_order(t):
    p = gather(t, ["fighter"], 20, "barrow", "bell-room")[0]
    advance(t, [p], GUARDS, tile(31, 17), tile(39, 17))
    t.refused(lambda: p.open("Gate of Hours"), saying = "Four bells")
    p.talk("Dusk")
    p.talk("Noon")
    t.until(lambda: p.sees("barrow-risen") == 1, 2)
    t.equal([bell.pose for bell in p.bodies("barrow-bell")], [None] * 4)
    p.kill("barrow-risen")
    for hour in BELLS:
        t.equal(p.find("Gate of Hours").solid, True)
        p.talk(hour)
    t.until(lambda: not p.find("Gate of Hours").solid, 2)

def test_traps_hurt_one_who_stands_in_them(t):
    for zone, place, spot, label in [("barrow", "spikes", tile(13, 38.5), "spikes"), ("caldera", "boulders", tile(36, 44.5), "crushed")]:
        p = gather(t, ["fighter"], 20, zone, place)[0]
        p.head_for(*spot)
        t.until(lambda: label in labels(p), 8)
