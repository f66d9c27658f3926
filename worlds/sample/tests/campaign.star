# Each class plays the whole story from a new character, with only what the game gives it, and prints where the time went.

load("lib/hero.star", "begin", "new_hero")
load("lib/journey.star", "go", "recover", "settle_in", "shop_in_town")
load("lib/story.star", "GOALS", "is_night")
load("lib/systems.star", "SKILL_LEVELS", "choose_skills", "wear_best")

MAREN = ("Warden Maren", "town", 24, 26)
TOWN_PIM = ("pim-in-town", "town", 30, 22)
HOB = ("Farmer Hob", "farm", 26, 9)
WREN = ("Ranger Wren", "wilds", 157, 68)
ANSELM = ("Bellkeeper Anselm", "wilds", 159, 157)
PIM = ("pim-at-crossroads", "wilds", 158, 158)
DOORKEEPER = ("The Doorkeeper", "wilds", 38, 125)
YEVA = ("Founder Yeva", "wilds", 152, 206)
DUNN = ("Sergeant Dunn", "wilds", 204, 223)

# In the order of play: each quest, its giver, and who takes it back.
STORY = [
    ("slimes", MAREN, MAREN),
    ("pelts", MAREN, MAREN),
    ("hides", MAREN, TOWN_PIM),
    ("hens", HOB, HOB),
    ("squatters", HOB, MAREN),
    ("forge", MAREN, MAREN),
    ("salamander", MAREN, MAREN),
    ("ranger", MAREN, WREN),
    ("boars", WREN, WREN),
    ("snares", WREN, WREN),
    ("webs", WREN, WREN),
    ("town-day", WREN, MAREN),
    ("magpie", WREN, WREN),
    ("dawn-bell", WREN, WREN),
    ("escort", WREN, ANSELM),
    ("fen", ANSELM, ANSELM),
    ("moonleaf", PIM, PIM),
    ("gullet", ANSELM, ANSELM),
    ("stones", ANSELM, ANSELM),
    ("barrow-door", ANSELM, DOORKEEPER),
    ("barrow-king", DOORKEEPER, DOORKEEPER),
    ("cairns", DOORKEEPER, ANSELM),
    ("golems", YEVA, YEVA),
    ("timber", YEVA, YEVA),
    ("stormwings", YEVA, YEVA),
    ("raiders", YEVA, YEVA),
    ("casting", YEVA, YEVA),
    ("hounds", DUNN, DUNN),
    ("salve", DUNN, DUNN),
    ("pyres", DUNN, DUNN),
    ("herald", DUNN, DUNN),
    ("ember-queen", DUNN, DUNN),
    ("homecoming", DUNN, MAREN),
]

# This one is done between two others, as soon as enough of a night is left.
WISPS = ("wisps", PIM, PIM)

SHOPPING_LEVELS = [5, 10, 15]
MOST_TRIES = 40

def visit(hero, person):
    name, zone, x, y = person
    if not go(hero, zone, x, y):
        return False
    settle_in(hero)
    hero["p"].talk(name)
    return True

def take(hero, id, giver):
    p = hero["p"]
    title = p.quest_text(id).split("\n")[0]
    if visit(hero, giver):
        if title in p.choices:
            p.choose(title)
        p.choose(p.choices[0])

def grow(hero):
    """Does what a player does between two quests."""
    p = hero["p"]
    wear_best(p)
    if any([hero.get("level", 1) < level and level <= p.level for level in SKILL_LEVELS]):
        choose_skills(p)
    if any([hero.get("level", 1) < level and level <= p.level for level in SHOPPING_LEVELS]):
        shop_in_town(hero)
    hero["level"] = p.level
    if p.count("fox-whistle") and not hero.get("has_fox"):
        hero["has_fox"] = True
        p.use("fox-whistle")

def play(hero, id, giver, taker):
    t, p = hero["t"], hero["p"]
    fights = hero["fights"]
    for _ in range(MOST_TRIES):
        recover(hero)
        status = p.quest(id)
        if status == "done":
            print("%s min, level %d: %s, after %d fights" % (minutes(t.seconds), p.level, id, hero["fights"] - fights))
            return grow(hero)
        if status == "new":
            take(hero, id, giver)
        elif status == "ready":
            visit(hero, taker)
        elif id == "wisps" and not is_night(p):
            return None
        else:
            goal = p.quest_needs(id).keys()[0]
            GOALS[goal](hero, lambda: goal in p.quest_needs(id))
    fail("%s is still %s, and needs %s" % (id, p.quest(id), p.quest_needs(id)))

def minutes(seconds):
    return "%d.%d" % (seconds // 60, seconds % 60 // 6)

def campaign(t, class_id, merciful):
    hero = new_hero(t, t.join(class_id))
    hero["merciful"], p = merciful, hero["p"]
    for errand in STORY:
        if p.quest("wisps") not in ("locked", "done") and is_night(p, hours_left = 2):
            play(hero, *WISPS)
        play(hero, *errand)
    begin(hero, "other")
    print(", ".join(["%s %s min" % (doing, minutes(seconds)) for doing, seconds in hero["seconds"].items()]) + "; %d deaths" % hero["deaths"])

    t.equal([id for id, _, _ in STORY + [WISPS] if p.quest(id) != "done"], [])
    t.equal([p.level, p.find(p).title], [20, "Bellringer"])
    t.equal("He paid me in fake coin. Move over." in p.heard, merciful)
    t.between(t.seconds / 60, 90, 180)

def test_campaign_fighter(t):
    campaign(t, "fighter", merciful = True)

def test_campaign_archer(t):
    campaign(t, "archer", merciful = False)

def test_campaign_caster(t):
    campaign(t, "caster", merciful = True)
