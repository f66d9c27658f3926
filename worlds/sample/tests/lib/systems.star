# What a player does with gear, skills, crafts and the arena. Those that visit a keeper expect to be in the town.

load("@bosses/tactics.star", "attack", "fight")

TIER_LEVELS = {"plain": 1, "militia": 5, "silver": 10, "storm": 15, "ember": 20}

SHARED_PIECES = {"legs": "leggings", "hands": "gloves", "trinket": "charm", "feet": "boots"}
PIECES = {
    "fighter": {"weapon": "sword", "body": "mail", "head": "helm", "shield": "shield"} | SHARED_PIECES,
    "archer": {"weapon": "bow", "body": "jerkin", "head": "hood", "shield": "quiver"} | SHARED_PIECES,
    "caster": {"weapon": "staff", "body": "robe", "head": "hat", "shield": "tome"} | SHARED_PIECES,
}

# The first tier's pieces with ids of their own, from the worst to the best, and the levels that some need.
FIRST_PIECES = {
    "fighter": {"weapon": ["dagger", "sword", "iron-sword", "hammer"], "head": ["cap", "hood", "helmet"], "body": ["robe", "leather-armour", "chain-mail"]},
    "archer": {"weapon": ["dagger", "bow", "long-bow"], "head": ["cap", "hood", "helmet"], "body": ["robe", "leather-armour"]},
    "caster": {"weapon": ["dagger", "staff", "fire-staff"], "head": ["cap", "hood", "wizard-hat"], "body": ["robe", "leather-armour"]},
}
FIRST_LEVELS = {"hammer": 3, "chain-mail": 2}

SKILL_LEVELS = [4, 7, 10, 14, 17, 20]

# A build for one who fights alone: damage, and one way to heal.
BUILDS = {
    "fighter": ["Rend", "Ferocity", "Second wind", "Execute", "Iron skin", "Whirlwind"],
    "archer": ["Piercing shot", "Steady hand", "Field dressing", "Fire arrow", "Deep quiver", "Deadeye"],
    "caster": ["Arc", "Focus", "Frost nova", "Ignite", "Stone skin", "Siphon"],
}

def class_of(p):
    return {"slash": "fighter", "shoot": "archer", "spark": "caster"}[p.abilities[0]]

def tier_at(level):
    return [tier for tier, least in TIER_LEVELS.items() if least <= level][-1]

def gear_set(class_id, tier):
    """The eight pieces of a tier above the first, as `items` for t.join."""
    return {tier + "-" + piece: 1 for piece in PIECES[class_id].values()}

def ladder(p, slot):
    """The ids that p can wear in a slot now, from the worst to the best."""
    class_id = class_of(p)
    first = FIRST_PIECES[class_id].get(slot, ["plain-" + PIECES[class_id][slot]])
    later = [tier + "-" + PIECES[class_id][slot] for tier, level in TIER_LEVELS.items() if 1 < level and level <= p.level]
    return [id for id in first if FIRST_LEVELS.get(id, 1) <= p.level] + later

def wear_best(p):
    for slot in PIECES[class_of(p)]:
        owned = [id for id in ladder(p, slot) if p.count(id) or p.gear.get(slot) == id]
        if owned and p.gear.get(slot) != owned[-1]:
            p.equip(owned[-1])

def buy_gear(p, keep = 0):
    """Buys what Hilda has that is better than what it wears, the weapon first, as far as the coins above `keep` go."""
    wear_best(p)
    tier = tier_at(min(p.level, 15))
    p.talk("Hilda")
    p.choose(tier.title() + " gear")
    for slot, piece in PIECES[class_of(p)].items():
        id, better = tier + "-" + piece, ladder(p, slot)
        if id in p.wares and p.gear.get(slot) not in better[better.index(id):] and p.count("coins") - keep >= p.wares[id]:
            p.purchase(id)
    wear_best(p)

def is_gear(id):
    first = [id for slots in FIRST_PIECES.values() for ids in slots.values() for id in ids]
    return id in first or id.split("-")[-1] in [piece for pieces in PIECES.values() for piece in pieces.values()]

def sell_spare(p):
    """Sells Odo the gear in the bag, but for pieces of its class that it will grow into."""
    wear_best(p)
    later = [id for tier, level in TIER_LEVELS.items() if level > p.level for id in gear_set(class_of(p), tier)]
    for held in p.items():
        if not held.worn and is_gear(held.type) and held.type not in later:
            p.sell("Odo", held.type)

def potion_for(level):
    """The id and price of the best healing potion."""
    return ("grand-potion", 50) if level >= 13 else ("greater-potion", 24) if level >= 6 else ("potion", 8)

def restock(p, count = 5):
    id, price = potion_for(p.level)
    wanted = min(count - p.count(id), p.count("coins") // price)
    if wanted > 0:
        p.buy("Odo", id, wanted)

def drink(t, p):
    """Drinks the best healing potion that it has and may, and says whether it did."""
    for id in ["grand-potion", "greater-potion", "potion"]:
        if p.count(id) and t.together(lambda: p.use(id)) == [None]:
            return True
    return False

def choose_skills(p):
    p.menu("Skills")
    for level, skill in zip(SKILL_LEVELS, BUILDS[class_of(p)]):
        p.press(str(level))
        if "Choose " + skill in p.window.buttons:
            p.press("Choose " + skill)
    p.close_window()

def gather(t, p, kind, item, count):
    """Gathers until it has `count` of the item, from the nearest nodes in sight. It waits if all are spent."""
    fresh = lambda: [node for node in p.bodies(kind) if node.pose != "spent"]
    while p.count(item) < count:
        t.until(fresh, seconds = 45)
        before = p.count(item)
        p.talk(fresh()[0])
        t.until(lambda: p.count(item) > before, seconds = 5)
        t.wait(0.2)

def refine(p, slot = "weapon"):
    """Tries once to refine what it wears in a slot, if it has the ore and the coins. Says whether it tried."""
    p.talk("anvil")
    p.press([held.name for held in p.items(p.gear[slot]) if held.worn][0])
    able = any([label.startswith("Refine to") for label in p.window.buttons])
    if able:
        p.press("Refine to")
    p.close_window()
    return able

GLADIATORS = {3: "Recruit Pell", 7: "Marta the Anvil", 11: "Sir Brand", 15: "Ysolde Stormborn", 20: "Korr the Unbeaten"}

def start_bout(t, p, gladiator):
    p.talk("Captain Rusk")
    p.choose("I want a bout")
    p.press("Fight", beside = gladiator)
    t.until(lambda: p.zone == "arena" and p.find(gladiator), seconds = 20)

def fight_bout(t, p, gladiator = None, tactic = attack):
    """Fights a gladiator, by default the best at or below its level, and comes back. Says whether it won."""
    gladiator = gladiator or [name for level, name in GLADIATORS.items() if level <= p.level][-1]
    heard = len(p.heard)
    start_bout(t, p, gladiator)
    fight(t, [p], gladiator, tactic)
    t.until(lambda: p.zone == "town", seconds = 10)
    return "You have won the bout!" in p.heard[heard:]
