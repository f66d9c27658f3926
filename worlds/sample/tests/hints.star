load("@bosses/tactics.star", "fight")
load("@lair/play.star", "enter_den")

def shows(t, p, hint):
    t.until(lambda: p.hint == hint, seconds = 3)

def test_the_hints_follow_the_first_quests(t):
    p = t.join("archer")
    shows(t, p, "walk")
    p.walk_to(p.x, p.y + 120)
    shows(t, p, "talk")
    p.talk("Warden Maren")
    p.choose("I will")
    shows(t, p, "death")
    p.travel("farm")
    shows(t, p, "fight")
    p.kill("slime", 3)
    shows(t, p, "ability")
    p.end_hint()
    shows(t, p, "potions")
    p.end_hint()
    p.travel("town")
    p.talk("Warden Maren")
    t.equal(p.hint, None)

    p.choose("What now?")
    p.choose("I will")
    p.travel("farm")
    while p.quest("pelts") == "active":
        p.kill("rat")
    p.travel("town")
    p.talk("Warden Maren")
    p.choose("What now?")
    p.choose("I will")
    p.talk("Water trough")
    t.until(lambda: p.quest("hides") == "ready", seconds = 3)
    p.talk("Pim")
    shows(t, p, "wear")
    p.equip("leather-armour")
    shows(t, p, "log")

def test_the_lair_explains_its_gate_and_then_its_hoard(t):
    p = t.join(level = 4, items = {"iron-key": 1})
    shows(t, p, "skills")
    p.travel("lair")
    shows(t, p, "lair")
    enter_den(t, [p])
    p.strike(p.find("salamander"))
    t.until(lambda: p.hint == "skills", seconds = 10)
    fight(t, [p], "salamander")
    shows(t, p, "hoard")
    p.loot("Salamander's hoard")
    t.until(lambda: p.hint != "hoard", seconds = 3)

def test_one_who_runs_past_the_warden_is_warned_too(t):
    p = t.join()
    p.travel("farm")
    shows(t, p, "death")
    p.end_hint()
    shows(t, p, "fight")

def test_the_hint_about_a_corpse_lasts_until_it_is_emptied(t):
    p = t.join("caster")
    p.travel("farm")
    t.until(lambda: p.dead or not p.head_for(36 * 48, 33 * 48))  # The bandits' camp.
    x, y = p.x, p.y
    p.rise()
    shows(t, p, "corpse")
    p.travel("farm")
    t.until(lambda: p.head_for(x, y) and any([body.kind == "corpse" for body in p.bodies()]))
    t.equal(p.hint, "corpse")
    p.loot()
    t.until(lambda: p.hint != "corpse", seconds = 3)

def test_one_who_wins_half_dead_is_told_to_rest(t):
    p = t.join("caster", level = 4)
    p.end_hint()
    p.travel("farm")
    t.until(lambda: p.health < 0.45 * p.stat("health") or not p.head_for(14 * 48, 28 * 48))  # The wolves' wood.
    p.kill("wolf")
    shows(t, p, "rest")
