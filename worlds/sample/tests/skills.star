load("lib/systems.star", "BUILDS", "SKILL_LEVELS", "choose_skills", "start_bout")

OTHER_BUILDS = {
    "fighter": ["Charge", "Toughness", "War cry", "Shockwave", "Stamina", "Last stand"],
    "archer": ["Tumble", "Hardiness", "Thorn net", "Aimed shot", "Evasion", "Arrow storm"],
    "caster": ["Ward", "Vigour", "Blink", "Renewal", "Deep well", "Meteor"],
}
KORR = "Korr the Unbeaten"

def choose(p, skills):
    p.menu("Skills")
    for level, skill in zip(SKILL_LEVELS, skills):
        p.press("%d!" % level)
        p.press("Choose " + skill)

def test_a_choice_shuts_out_the_other_and_waits_for_its_level(t):
    p = t.join(level = 6)
    known = p.abilities
    p.menu("Skills")
    t.together(lambda: p.press("Choose Rend"), lambda: p.press("Choose Charge"))
    t.equal([p.abilities, [label for label in p.window.buttons if "Choose" in label]], [known + ["rend"], []])
    p.press("7")
    t.equal([label for label in p.window.buttons if "Choose" in label], [])
    t.restart()
    t.equal(p.abilities, known + ["rend"])

def test_undoing_costs_coins_and_takes_back_everything(t):
    p = t.join(level = 20, items = {"coins": 150})
    sheet = lambda: [p.abilities, p.stat("power"), p.stat("armour")]
    known, power, armour = sheet()
    choose_skills(p)
    t.equal([len(p.abilities), p.stat("power"), p.stat("armour")], [len(known) + 4, power + 5, armour + 30])
    p.menu("Skills")
    p.press("Undo all")
    t.equal([sheet(), p.count("coins")], [[known, power, armour], 0])
    choose(p, OTHER_BUILDS["fighter"])
    t.equal("charge" in p.abilities, True)

# What each skill is used on, and what then shows that it has worked.
ON_SELF = ["second-wind", "war-cry", "last-stand", "field-dressing", "deadeye", "ward", "renewal"]
AROUND = ["shockwave", "whirlwind", "frost-nova"]
MOVES = ["tumble", "blink"]

def try_skills(t, class_id, build):
    p = t.join(class_id, level = 20)
    known = p.abilities
    choose(p, build)
    start_bout(t, p, KORR)
    for id in [id for id in p.abilities if id not in known]:
        x, hits = p.x, len(p.hits)
        if id in ON_SELF:
            p.cast(id)
            t.until(lambda: id in p.find(p).effects, seconds = 1)
        elif id in MOVES:
            p.cast(id, x = p.x + (100 if p.x < 792 else -100), y = p.y)
            t.until(lambda: abs(p.x - x) > 150, seconds = 1)
        else:
            t.until(lambda: id not in AROUND or abs(p.find(KORR).x - p.x) < 130, seconds = 5)
            p.cast(id, None if id in AROUND else KORR)
            t.until(lambda: [hit for hit in p.hits[hits:] if hit.ability == id and hit.damage > 0], seconds = 2)
        if id == "charge":
            t.until(lambda: abs(p.x - p.find(KORR).x) < 60 and p.x > x + 50, seconds = 1)
    p.go("town")

def test_arc_leaps_siphon_heals_and_execute_finishes(t):
    caster = t.join("caster", level = 20, items = {"ember-robe": 1})
    choose_skills(caster)
    caster.go("farm", "entrance")
    caster.kill("slime")
    caster.cast("arc", "slime")
    t.until(lambda: [hit for hit in caster.hits if hit.label == "arc"], seconds = 1)
    caster.equip("ember-robe")  # It raises the maximum, which leaves room to heal.
    caster.cast("siphon", "slime")
    t.until(lambda: [hit for hit in caster.hits if hit.damage < 0], seconds = 1)

    fighter = t.join(level = 20)
    choose_skills(fighter)
    start_bout(t, fighter, "Marta the Anvil")
    finishers = lambda: len([hit for hit in fighter.hits if hit.label == "execute"])
    fighter.cast("execute", "Marta the Anvil")
    t.wait(10)
    while fighter.find("Marta the Anvil").wounds < 0.7:
        fighter.cast("slash", "Marta the Anvil")
        t.wait(1)
    t.equal(finishers(), 0)
    fighter.cast("execute", "Marta the Anvil")
    t.until(finishers, seconds = 1)

def test_every_skill_works_in_a_fight(t):
    for class_id in BUILDS:
        try_skills(t, class_id, BUILDS[class_id])
        try_skills(t, class_id, OTHER_BUILDS[class_id])
