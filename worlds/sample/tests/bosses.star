# Each boss against characters of its level in plain gear, with no skills, pets or potions.

load("@barrow/play.star", "clear_barrow", "play_king")
load("@bosses/tactics.star", "attack", "fight", "hurry", "stand_and_attack", "tile")
load("@caldera/play.star", "clear_caldera", "queen_tactic")
load("@lair/play.star", "clear_lair", "enter_den")
load("@world_boss/play.star", "beat_roc", "play_roc")
load("lib/systems.star", "gear_set", "tier_at", "wear_best")

CLASSES = ["fighter", "archer", "caster"]
FOUR = CLASSES + ["archer"]

# For each boss: the level for it, where its fight starts, and what makes a tactic that beats it.
BOSSES = {
    "salamander": (5, "lair", "entrance", lambda: attack),
    "barrow-king": (12, "barrow", "throne-room", lambda: play_king),
    "storm-roc": (15, "wilds", "roc-nest", lambda: play_roc),
    "ember-queen": (19, "caldera", "queens-floor", queen_tactic),
}

def gather(t, classes, level, zone, place):
    party = [t.join(class_id, level, gear_set(class_id, tier_at(level)) if level >= 5 else None) for class_id in classes]
    for p in party:
        wear_best(p)
        p.go(zone, place)
    t.until(lambda: all([p.health == p.stat("health") for p in party]))
    return party

def face(t, boss, classes, level = None):
    own_level, zone, place, _ = BOSSES[boss]
    if boss == "storm-roc":
        t.set_date("2030-01-05 19:59")
        t.wait(hours = 0.02)
    party = gather(t, classes, level or own_level, zone, place)
    if boss == "salamander":
        enter_den(t, party)
    t.until(lambda: party[0].find(boss), 5)
    return party

def wins(t, boss, classes, level = None):
    """Everyone must live, and the fight must take between half a minute and four. Returns the party."""
    party = face(t, boss, classes, level)
    began = t.seconds
    fight(t, party, boss, BOSSES[boss][3]())
    print(t.seconds - began, [(p.health, p.stat("health")) for p in party], hurts(party[0]))
    t.equal([p.name for p in party if p.dead], [])
    t.equal(party[0].find(boss).dead, True)
    t.between(t.seconds - began, 30, 240)
    return party

def hurts(p):
    me, d = p.find(p).id, {}
    for h in p.hits:
        if h.body == me and h.damage > 0:
            k = h.label or h.ability or "dot"
            d[k] = d.get(k, 0) + h.damage
    return d

def loses(t, boss):
    party = face(t, boss, FOUR)
    began = t.seconds
    t.equal(fight(t, party, boss, stand_and_attack), False)
    print(t.seconds - began, party[0].find(boss).wounds, hurts(party[0]))

def test_the_salamander_beats_a_party_that_stands_still(t):
    loses(t, "salamander")

def test_a_party_beats_the_salamander(t):
    wins(t, "salamander", FOUR)

def test_a_fighter_beats_the_salamander(t):
    wins(t, "salamander", ["fighter"])

def test_an_archer_beats_the_salamander(t):
    wins(t, "salamander", ["archer"])

def test_a_caster_beats_the_salamander(t):
    wins(t, "salamander", ["caster"])

def test_the_barrow_king_beats_a_party_that_stands_still(t):
    loses(t, "barrow-king")

def test_a_party_beats_the_barrow_king(t):
    wins(t, "barrow-king", FOUR)

def test_a_fighter_beats_the_barrow_king(t):
    wins(t, "barrow-king", ["fighter"])

def test_an_archer_beats_the_barrow_king(t):
    wins(t, "barrow-king", ["archer"])

def test_a_caster_beats_the_barrow_king(t):
    wins(t, "barrow-king", ["caster"])

def test_the_storm_roc_beats_a_party_that_stands_still(t):
    loses(t, "storm-roc")

def test_a_party_beats_the_storm_roc(t):
    wins(t, "storm-roc", FOUR)

def test_a_fighter_beats_the_storm_roc(t):
    wins(t, "storm-roc", ["fighter"])

def test_an_archer_beats_the_storm_roc(t):
    wins(t, "storm-roc", ["archer"])

def test_a_caster_beats_the_storm_roc(t):
    wins(t, "storm-roc", ["caster"])

def test_the_ember_queen_beats_a_party_that_stands_still(t):
    loses(t, "ember-queen")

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

def clears(t, clear, class_id, level, zone):
    party = gather(t, [class_id], level, zone, "entrance")
    began = t.seconds
    t.equal(clear(t, party), True)
    print(t.seconds - began, hurts(party[0]))

def test_a_fighter_clears_the_barrow(t):
    clears(t, clear_barrow, "fighter", 12, "barrow")

def test_a_caster_clears_the_caldera(t):
    clears(t, clear_caldera, "caster", 19, "caldera")
