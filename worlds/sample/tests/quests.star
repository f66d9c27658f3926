# Run with: overworld test worlds/sample

def test_the_first_three_quests_are_short(t):
    p = t.join()
    t.equal(p.quest("pelts"), "locked")
    p.talk("Warden Maren")
    p.choose("I will")
    p.travel("farm")
    p.kill("slime", 3)
    p.travel("town")
    coins = p.count("coins")
    p.talk("Warden Maren")
    t.equal(p.count("coins"), coins + 20)

    p.choose("What now?")
    p.choose("I will")
    p.travel("farm")
    while p.quest("pelts") == "active":
        p.kill("rat")
    p.travel("town")
    pelts = p.count("wolf-pelt")
    p.talk("Warden Maren")
    t.equal(p.count("wolf-pelt"), pelts - 2)

    p.choose("What now?")
    p.choose("I will")
    p.talk("Water trough")
    t.until(lambda: p.quest("hides") == "ready", seconds = 3)
    p.talk("Pim")
    t.equal([p.quest("hides"), p.quest("hens"), p.level], ["done", "new", 3])
    t.between(t.seconds, 0, 150)

def test_keepers_greet_and_dice_roll(t):
    p = t.join()
    p.talk("Odo")
    t.equal(p.text != "", True)
    p.command("/roll 1")
    t.equal(p.heard, ["You roll 1 of 1."])
    p.command("/roll ٣")  # A digit that int() cannot read.
    t.equal(p.heard[-1].endswith(" of 100."), True)
