# How a hero gets about: by links, waystones and Waycall, and back to its corpse after a death. Positions are tiles.

load("lib/hero.star", "TILE", "attempt", "begin", "distance", "pick_up", "walk")
load("lib/systems.star", "buy_gear", "is_gear", "potion_for", "sell_spare", "wear_best")

# Each waystone of the Wilds, and the stone to bind at beside it.
STONES = {
    "Foresters' Camp": (161, 70, "Foresters' stone"),
    "The Crossroads": (163, 159, "Crossroads stone"),
    "The King's Barrow": (40, 127, "Barrow stone"),
    "Yeva's Foundry": (156, 208, "Foundry stone"),
    "Ashwatch": (208, 225, "Ashwatch stone"),
    "The Caldera": (281, 285, "Caldera stone"),
}
MERCHANTS = {"Foresters' Camp": "Pedlar Quill", "The Crossroads": "Mother Dill", "Yeva's Foundry": "Tinker Bram", "Ashwatch": "Sutler Moss"}

# For each zone but the town: the zone from which it is entered, and where its link is there.
WAYS_IN = {"farm": ("town", 15, 30), "lair": ("town", 27, 9), "wilds": ("town", 27, 35), "barrow": ("wilds", 36, 123), "caldera": ("wilds", 278, 281)}

WAYCALL_SECONDS = 185
HOP_TILES = 25  # What a waystone must save to be worth the stop.

def tiles_between(stone, x, y):
    return max(abs(STONES[stone][0] - x), abs(STONES[stone][1] - y))

def nearest_stone(hero, x, y):
    known = hero.setdefault("stones", [])
    return min(known, key = lambda stone: tiles_between(stone, x, y)) if known else None

def return_to_stone(hero):
    t, p = hero["t"], hero["p"]
    stone = nearest_stone(hero, p.x // TILE, p.y // TILE)
    if tiles_between(stone, p.x // TILE, p.y // TILE) > HOP_TILES and t.seconds >= hero.get("next_waycall", 0):
        hero["next_waycall"] = t.seconds + WAYCALL_SECONDS
        attempt(hero, lambda: p.cast("waycall"))
    stone = nearest_stone(hero, p.x // TILE, p.y // TILE)
    walk(hero, STONES[stone][0] * TILE, STONES[stone][1] * TILE, near = 3 * TILE)
    return stone

def hop(hero, stone):
    p = hero["p"]
    if not p.dead:
        p.talk("waystone")
        p.choose(stone)

def step_toward(hero, zone, x, y):
    """Changes zone once."""
    p = hero["p"]
    outside, link_x, link_y = WAYS_IN.get(zone, ("town", 0, 0))
    if p.zone == "wilds" and outside == "wilds":
        if go(hero, "wilds", link_x, link_y):
            p.travel(zone)
    elif p.zone == "wilds" and hero.get("stones"):
        return_to_stone(hero)
        hop(hero, "Emberfall")
    elif p.zone == "farm":
        if walk(hero, 23 * TILE, 8 * TILE):
            p.travel("town")
    elif p.zone != "town":
        p.travel(WAYS_IN[p.zone][0])
    elif outside == "wilds" or zone == "wilds":
        stone = nearest_stone(hero, *((x, y) if zone == "wilds" else (link_x, link_y)))
        if stone:
            hop(hero, stone)
        else:
            p.travel("wilds")
    else:
        p.travel(zone)

def go(hero, zone, x = None, y = None):
    """Goes to a zone, and to a tile of it, by the quickest way that it knows. Says whether it got there."""
    p = hero["p"]
    was = begin(hero, "walking")
    while p.zone != zone and not p.dead:
        step_toward(hero, zone, x, y)
        hero["health"] = p.health
    if x != None and not p.dead:
        if zone == "wilds" and hero.get("stones"):
            take_short_cut(hero, x, y)
        walk(hero, int(x * TILE), int(y * TILE), near = 2 * TILE)
    begin(hero, was)
    return not p.dead

def take_short_cut(hero, x, y):
    t, p = hero["t"], hero["p"]
    first, last = nearest_stone(hero, p.x // TILE, p.y // TILE), nearest_stone(hero, x, y)
    to_first = 0 if t.seconds >= hero.get("next_waycall", 0) else tiles_between(first, p.x // TILE, p.y // TILE)
    if to_first + HOP_TILES + tiles_between(last, x, y) < distance(p, x * TILE, y * TILE) / TILE and return_to_stone(hero) != last:
        hop(hero, last)

def settle_in(hero):
    """At a waystone, binds. If there is a merchant, it sells what it has outgrown and buys potions."""
    p = hero["p"]
    near = [stone for stone in STONES if p.zone == "wilds" and tiles_between(stone, p.x // TILE, p.y // TILE) < 12]
    for stone in near:
        if stone not in hero.setdefault("stones", []):
            hero["stones"].append(stone)
            p.talk("waystone")
        if hero.get("bound") != stone:
            hero["bound"] = stone
            p.bind(STONES[stone][2])
        if stone in MERCHANTS:
            trade(hero, MERCHANTS[stone])

def trade(hero, merchant):
    p = hero["p"]
    wear_best(p)
    for held in p.items():
        outgrown = is_gear(held.type) and not held.worn and not held.type.startswith(("storm", "ember") if p.level < 15 else "ember")
        if len(p.items()) > 30 and outgrown and not (held.type.startswith("silver") and p.level < 10):
            p.sell(merchant, held.type)
    potion, price = potion_for(p.level)
    wanted = min(6 - p.count(potion), p.count("coins") // (2 * price))
    if wanted > 0:
        p.buy(merchant, potion, wanted)

def shop_in_town(hero):
    p = hero["p"]
    if go(hero, "town"):
        sell_spare(p)
        buy_gear(p, keep = 15 * p.level)
        trade(hero, "Odo")

def recover(hero):
    """Rises, and fetches what the corpse holds. In a dungeon, it picks that up once the way is clear."""
    t, p = hero["t"], hero["p"]
    while p.dead:
        hero["deaths"] += 1
        if hero["deaths"] > 20:
            fail("it has died too often, last in %s at %d,%d" % (p.zone, p.x // TILE, p.y // TILE))
        zone, x, y = p.zone, p.x / TILE, p.y / TILE
        print("  died in %s at %d,%d" % (zone, x, y))
        p.rise()
        hero["health"] = p.health
        if zone in ("farm", "wilds") and go(hero, zone, x, y):
            pick_up(hero)
