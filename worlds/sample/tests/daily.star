load("lib/systems.star", "fight_bout", "gather")

REEVE = "Reeve Oswin"

def finish_the_first_quests(t, p):
    for mob, id in [("slime", "slimes"), ("rat", "pelts")]:
        p.talk("Warden Maren")
        p.choose("I will")
        p.go("farm", "entrance")
        while p.quest(id) == "active":
            p.kill(mob)
        p.go("town")
        p.talk("Warden Maren")
    p.talk("Warden Maren")
    p.choose("I will")
    p.talk("Water trough")
    t.until(lambda: p.quest("hides") == "ready", seconds = 3)
    p.talk("Pim")

def test_the_round_pays_once_a_day(t):
    p = t.join("archer", level = 6)
    t.equal(p.quest("daily-round"), "locked")
    finish_the_first_quests(t, p)
    p.talk(REEVE)
    p.choose("I will")
    t.equal(fight_bout(t, p), True)
    p.talk("Brenna")
    gather(t, p, "ash-log", "ash-wood", 3)
    gather(t, p, "iron-vein", "iron-ore", p.count("iron-ore") + 3)
    t.equal(p.quest_needs("daily-round"), {"Slay monsters": 10})
    p.go("farm", "entrance")
    p.kill("slime", 10)
    p.go("town")

    coins, level = p.count("coins"), p.level
    p.talk(REEVE)
    p.talk(REEVE)
    t.equal([p.count("laurel"), p.count("coins"), p.quest("daily-round")], [6, coins + 20 * level, "done"])
    t.wait(days = 1)
    t.equal(p.quest("daily-round"), "new")
