# The way to the Queen: the boulders, the furnaces and Forgemaster Vulk.

load("@bosses/fight.star", "advise", "boss", "heroes", "lock", "phase", "play", "tell_zone")
load("@bosses/hazards.star", "strike_under", "striker")

BOULDER_DAMAGE = 200

def crush(e, body):
    if body.kind == "player":
        body.damage(BOULDER_DAMAGE, label = "crushed")
        body.push(body.x, body.y - 1, 70)  # South, the way that it came.
        e.show("burst", "hit")

on("appear", lambda e: e.patrol(e.path), "caldera-boulder")
on("touch", crush, "caldera-boulder")

# Working a furnace turns it and its neighbours on or off. With four in a row, every pattern can be solved.
FIRST_LIT = [True, False, True, False]
PLAQUE = "The gate lifts when all four furnaces burn. They share their flues: work one, and its neighbours change with it."

def lit_furnaces(a):
    return a.memory.setdefault("lit", list(FIRST_LIT))

def work_furnace(a, number):
    lit = lit_furnaces(a)
    if all(lit):
        return
    for i in range(max(number - 1, 0), min(number + 2, len(lit))):
        lit[i] = not lit[i]
    show_furnaces(a)
    if all(lit):
        a.set_door("Furnace gate", True)
        tell_zone(a, "Steam hisses, and the furnace gate lifts.")

def show_furnaces(a):
    a.post("entity:caldera-furnace", "furnaces_lit", lit_furnaces(a))

def use_furnace(e, body):
    e.show("smoke", "fire")
    e.post("area:caldera-furnaces", "furnace_worked", e.properties["number"])

on("talk", lambda p: p.say(PLAQUE), "caldera-plaque")
on("appear", lambda e: e.post("area:caldera-furnaces", "furnace_appeared"), "caldera-furnace")
on("interact", use_furnace, "caldera-furnace")
on("post", show_furnaces, "furnace_appeared")
on("post", work_furnace, "furnace_worked")
on("post", lambda e, lit: e.set_pose("lit" if lit[e.properties["number"]] else None), "furnaces_lit")
lock("Furnace gate", "Steam lifts this gate. All four furnaces must burn.")

def shake_slag(a, mob):
    mob.body.animate("strike")
    strike_under(a, heroes(a, mob), "falling-slag")
    return 2.5

def slam(a, mob):
    if heroes(a, mob, 90):
        mob.cast("slag-slam")
    return 6

def stoke(a, mob):
    advise(a, mob, "Slag rains down. Keep moving!", "Hold still on my anvil!")
    return shake_slag(a, mob)

def next_move(a):
    play(a, FORGEMASTER)

FORGEMASTER = boss(
    "forgemaster",
    lambda player: 4400,
    [phase(1, [shake_slag, slam]), phase(0.5, [shake_slag, shake_slag, slam], opening = stoke)],
    next_move,
    greeting = "More scrap for the Queen's forge.",
    last_words = "She fears... the springs.",
    gate = "Queen's gate",
)

striker("falling-slag")
lock("Queen's gate", "Forgemaster Vulk holds its chain.")
