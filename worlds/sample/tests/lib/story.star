# What a hero does for each goal of the story. Positions are tiles, in the Wilds unless they say otherwise.

load("@barrow/play.star", "clear_barrow")
load("@caldera/play.star", "clear_caldera")
load("@lair/play.star", "clear_lair")
load("lib/hero.star", "BEAT", "TILE", "begin", "fight", "fight_back", "hunt", "in_time", "living", "pick_up", "use", "walk")
load("lib/journey.star", "go")
load("lib/systems.star", "fight_bout", "refine")

def chase(mob, grounds, zone = "wilds"):
    def do(hero, needed):
        if go(hero, zone, *grounds[0]):
            hunt(hero, mob, grounds, needed)

    return do

def handle(name, x, y, zone = "wilds", seconds = 3.2):
    def do(hero, needed):
        if go(hero, zone, x, y):
            use(hero, name, x, y, seconds)

    return do

def gather(kind, nodes):
    def do(hero, needed):
        p = hero["p"]
        for x, y in nodes:
            while needed() and go(hero, "wilds", x, y) and p.find(kind).pose != "spent":
                use(hero, kind, x, y, 2.2)

    return do

def delve(zone, clear):
    def do(hero, needed):
        if go(hero, zone):
            was = begin(hero, "dungeons")
            clear(hero["t"], [hero["p"]])
            begin(hero, was)

    return do

def craft(hero, needed):
    if go(hero, "town"):
        hero["p"].craft("Brenna", "dagger")

def judge_magpie(hero, needed):
    p = hero["p"]
    if go(hero, "wilds", 130, 34):
        p.talk("magpie-beaten")
        p.choose("cloud" if hero["merciful"] else "coming with me")

def storm_fort(mob, grounds):
    def do(hero, needed):
        p = hero["p"]
        if go(hero, "wilds", 128, 40):
            if p.find("Camp gate").solid:
                p.open("Camp gate")
            hunt(hero, mob, grounds, needed)

    return do

def in_town(action):
    def do(hero, needed):
        if go(hero, "town"):
            action(hero["t"], hero["p"])

    return do

def browse(name):
    def look(t, p):
        p.talk(name)
        p.close_window()

    return in_town(look)

def guard(hero, quest, ward, attacker):
    """Keeps near an entity of its own, and fights its attackers, for as long as it lasts."""
    t, p = hero["t"], hero["p"]
    began = t.seconds
    t.wait(1)
    while not p.dead and p.quest(quest) == "active" and p.find(ward) and in_time(hero, began, quest):
        foes = living(p, attacker)
        if foes:
            fight(hero, foes[0])
            if len(foes) == 1:
                pick_up(hero)
        elif not fight_back(hero):
            walk(hero, p.find(ward).x, p.find(ward).y, near = 2 * TILE)
        t.wait(BEAT)

def escort(hero, needed):
    p = hero["p"]
    guard(hero, "escort", "pim-on-the-road", "cutthroat")
    if needed() and not p.dead:
        go(hero, "wilds", 156, 153)

def cast_tongue(hero, needed):
    p = hero["p"]
    if go(hero, "wilds", 152, 272):
        if not p.find("bell-mould"):
            p.talk("furnace")
            p.choose("Pour it")
        guard(hero, "casting", "bell-mould", "ash-raider")

def wake_stones(hero, needed):
    t, p = hero["t"], hero["p"]
    if go(hero, "wilds", 106, 136):
        for order in [["owl", "lark", "hare", "fox"], ["lark", "owl", "hare", "fox"]]:  # The first guess is wrong.
            t.equal(needed(), True)
            for beast in order:
                p.talk(beast + "-stone")

def answer_riddles(hero, needed):
    t, p = hero["t"], hero["p"]
    if go(hero, "wilds", 38, 125):
        p.talk("The Doorkeeper")
        p.answer("A jug")
        t.equal("You have rung two of them" in p.text, True)
        for answer in ["A bell", "an EMBER", "9"]:
            p.answer(answer)
        t.until(lambda: p.quest("barrow-door") == "done", seconds = 2)

def catch_wisps(hero, needed):
    if go(hero, "wilds", 178, 122):
        hunt(hero, "wisp", [(174, 120), (182, 124)], lambda: needed() and is_night(hero["p"]))

def is_night(p, hours_left = 0):
    return p.hour >= 20 or p.hour < 5 - hours_left

BOARS = chase("boar", [(190, 60), (196, 34)])
BARROW = delve("barrow", clear_barrow)
CALDERA = delve("caldera", clear_caldera)

# By the goal's mob, item or text. Each is called with the hero, and a function that says whether the goal is still open.
GOALS = {
    "slime": chase("slime", [(16, 15)], "farm"),
    "rat": chase("rat", [(30, 15)], "farm"),
    "wolf-pelt": chase("rat", [(30, 15)], "farm"),
    "Soak the hides in the trough": handle("Water trough", 23.5, 22.5, "town", 2.2),
    "wolf": chase("wolf", [(14, 28), (9, 31)], "farm"),
    "Catch Duchess": handle("Duchess", 10, 15, "farm", 0),
    "Catch Biscuit": handle("Biscuit", 36, 16, "farm", 0),
    "Catch the Colonel": handle("The Colonel", 24, 28, "farm", 0),
    "bandit": chase("bandit", [(28, 28), (35, 33)], "farm"),
    "Search the bandits' crate": handle("Bandits' crate", 37, 30, "farm", 2.2),
    "Have Brenna make you something": craft,
    "salamander": delve("lair", clear_lair),
    "boar": BOARS,
    "raw-meat": BOARS,
    "old-tusker": chase("old-tusker", [(208, 29)]),
    "poacher": chase("poacher", [(236, 38), (243, 62)]),
    "Spring the snare by the road": handle("Snare by the road", 229, 42),
    "Spring the snare by the lake": handle("Snare by the lake", 240, 68),
    "Free the fox": handle("Snare with a fox", 266, 58),
    "wood-spider": chase("wood-spider", [(112, 68), (92, 68)]),
    "weaver": chase("weaver", [(80, 71)]),
    "Cut open the still cocoon": handle("Still cocoon", 116, 73),
    "Cut open the lumpy cocoon": handle("Lumpy cocoon", 100, 62),
    "Cut open the talking cocoon": handle("Talking cocoon", 85, 72),
    "cutthroat": storm_fort("cutthroat", [(118, 46), (108, 30)]),
    "magpie": storm_fort("magpie", [(128, 35)]),
    "Decide what becomes of Magpie": judge_magpie,
    "acolyte": chase("acolyte", [(68, 50), (46, 42), (52, 60)]),
    "brother-cinder": chase("brother-cinder", [(42, 57)]),
    "Ring the Dawn Bell": handle("The Dawn Bell", 50, 55.5),
    "Refine a piece of gear at the anvil": in_town(lambda t, p: refine(p)),
    "Fight a bout for Captain Rusk": in_town(fight_bout),
    "Talk to Auctioneer Vell": browse("Auctioneer Vell"),
    "Guard Pim as far as the river": escort,
    "Guard Pim beyond the ford": escort,
    "Guard Pim on the last mile": escort,
    "See Pim into the camp": escort,
    "mire-toad": chase("mire-toad", [(200, 152), (222, 156)]),
    "Search the courier's satchel": handle("Courier's satchel", 233, 162),
    "old-gullet": chase("old-gullet", [(246, 171)]),
    "Ring the Noon Bell": handle("The Noon Bell", 270, 155.5),
    "wisp-light": catch_wisps,
    "moonleaf": gather("moonleaf-patch", [(172, 140), (168, 128), (190, 132), (186, 116)]),
    "wight": chase("wight", [(118, 124), (92, 140)]),
    "conductor": chase("conductor", [(118, 141)]),
    "Wake the stones in order": wake_stones,
    "Answer the Doorkeeper's riddles": answer_riddles,
    "barrow-captain": BARROW,
    "barrow-king": BARROW,
    "grave-robber": chase("grave-robber", [(24, 102), (50, 96)]),
    "Rebuild the minstrel's cairn": handle("The minstrel's cairn", 12, 92),
    "Rebuild the cook's cairn": handle("The cook's cairn", 38, 88),
    "Rebuild the very small cairn": handle("A very small cairn", 60, 108),
    "foreman": chase("foreman", [(106, 190)]),
    "bell-metal": chase("crag-golem", [(118, 200), (100, 208)]),
    "storm-ore": gather("storm-vein", [(110, 194), (128, 192), (126, 210)]),
    "crag-wolf": chase("crag-wolf", [(132, 236), (174, 236)]),
    "whitemane": chase("whitemane", [(118, 240)]),
    "ironwood": gather("ironwood-log", [(140, 228), (126, 242), (168, 246)]),
    "matriarch": chase("matriarch", [(80, 256)]),
    "storm-feather": chase("stormwing", [(88, 240), (70, 232)]),
    "Climb to the overlook": lambda hero, needed: go(hero, "wilds", 52, 230) and walk(hero, 52 * TILE, 230 * TILE),
    "moor-raider": chase("moor-raider", [(182, 262), (180, 284)]),
    "Take back the bell rope": handle("Crate of rope", 177, 284, seconds = 2.2),
    "Take back Yeva's tools": handle("Crate of tools", 187, 284, seconds = 2.2),
    "Light the furnace, and guard the mould": cast_tongue,
    "Ring the Dusk Bell": handle("The Dusk Bell", 150, 265.5),
    "ash-hound": chase("ash-hound", [(238, 228), (228, 252)]),
    "kennelmaster": chase("kennelmaster", [(250, 218)]),
    "firebloom": gather("firebloom-patch", [(218, 272), (216, 256), (200, 252)]),
    "magma-slime": chase("magma-slime", [(210, 264), (224, 280)]),
    "cultist": chase("cultist", [(252, 240), (276, 250), (248, 270)]),
    "Put out the north pyre": handle("North pyre", 258, 234),
    "Put out the east pyre": handle("East pyre", 284, 252),
    "Put out the south pyre": handle("South pyre", 244, 277),
    "herald": chase("herald", [(272, 220)]),
    "forgemaster": CALDERA,
    "ember-queen": CALDERA,
    "Look at the house for sale": browse("home-door"),
}
