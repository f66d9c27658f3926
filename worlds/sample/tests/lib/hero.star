# A hero is a Tester that looks after itself: it fights back, steps out of marked ground, drinks and rests.
# Each function returns early if it dies, and journey.star then raises it.

load("@bosses/tactics.star", "act")
load("lib/systems.star", "drink")

TILE = 48
BEAT = 0.25  # Seconds between two looks, which is about a player's reaction time.
PATIENCE = 600  # Seconds that one errand may take.

def new_hero(t, p):
    return {
        "t": t,
        "p": p,
        "health": p.health,
        "next_drink": 0,
        "fights": 0,
        "deaths": 0,
        "doing": "other",
        "since": t.seconds,
        "seconds": {"walking": 0, "fighting": 0, "resting": 0, "dungeons": 0, "other": 0},
    }

def begin(hero, doing):
    """Counts the time from now under another heading, and returns the last."""
    was, now = hero["doing"], hero["t"].seconds
    hero["seconds"][was] += now - hero["since"]
    hero["doing"], hero["since"] = doing, now
    return was

def distance(p, x, y):
    across, down = abs(p.x - x), abs(p.y - y)
    return max(across, down) + min(across, down) * 0.4

def attempt(hero, action):
    """Whether the action went through."""
    return hero["t"].together(action) == [None]

def in_time(hero, began, what):
    if hero["t"].seconds - began > PATIENCE:
        p = hero["p"]
        fail("stuck on %s, in %s at %d,%d" % (what, p.zone, p.x // TILE, p.y // TILE))
    return True

def living(p, kind = None):
    return [body for body in p.bodies(kind) if body.kind == "mob" and not body.dead]

def health_share(p):
    return p.health / p.stat("health")

def attacker(hero):
    """The nearest mob that has struck it lately, if it has lost health since the last look."""
    p = hero["p"]
    hurt, hero["health"] = p.health < hero["health"], p.health
    if not hurt or p.dead:
        return None
    me = p.find(p).id
    sources = [hit.source for hit in p.hits[-30:] if hit.body == me]
    foes = [foe for foe in living(p) if foe.id in sources]
    return foes[0] if foes else None

def fight(hero, foe):
    t, p = hero["t"], hero["p"]
    was, began = begin(hero, "fighting"), t.seconds
    while foe and not foe.dead and not p.dead and in_time(hero, began, foe.name):
        if health_share(p) < 0.4 and t.seconds >= hero["next_drink"]:
            hero["next_drink"] = t.seconds + 4
            drink(t, p)
        if not foe.wounds:
            foe = attacker(hero) or foe
        act(p, foe)
        t.wait(BEAT)
        foe = p.find(foe)
    hero["fights"] += 1
    begin(hero, was)

def fight_back(hero):
    """Fights whatever is attacking it, and says whether anything was."""
    foe = attacker(hero)
    if foe:
        fight(hero, foe)
    return foe != None

def any_way(p, x, y):
    """Heads for a point, or beside it if something stands there."""
    for across, down in [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, -1)]:
        if p.head_for(x + 40 * across, y + 40 * down):
            return True
    return False

def walk(hero, x, y, near = 60):
    """Walks to a point of its zone, on the pony if that is far, and says whether it got there."""
    t, p = hero["t"], hero["p"]
    was, began, next_mount = begin(hero, "walking"), t.seconds, 0
    while not p.dead and distance(p, x, y) > near and in_time(hero, began, "the way to %d,%d" % (x // TILE, y // TILE)):
        if fight_back(hero):
            pick_up(hero)
        elif t.seconds >= next_mount and distance(p, x, y) > 16 * TILE:
            next_mount = t.seconds + 6
            if p.count("pony-bridle") and not p.find(p).mount:
                attempt(hero, lambda: p.use("pony-bridle"))
        elif not any_way(p, x, y):
            break
        t.wait(BEAT)
    p.head_for(p.x, p.y)
    begin(hero, was)
    return not p.dead

def pick_up(hero):
    """Beats whatever else has joined in, loots, and rests if another fight would be rash."""
    t, p = hero["t"], hero["p"]
    was = begin(hero, "other")
    for heap in [body for body in p.bodies() if body.kind == "loot"]:
        began = t.seconds
        while not p.dead and distance(p, heap.x, heap.y) > 50 and t.seconds - began < 30 and p.head_for(heap.x, heap.y):
            t.wait(BEAT)
            fight_back(hero)
    if not p.dead:
        p.loot()
    begin(hero, "resting")
    if health_share(p) < 0.6:
        while not p.dead and health_share(p) < 0.8:
            t.wait(BEAT)
            fight_back(hero)
    begin(hero, was)

def hunt(hero, mob, grounds, wanted):
    """Fights mobs of a kind while wanted() is true. When it sees none, it walks on to the next of the grounds, which are tiles."""
    t, p = hero["t"], hero["p"]
    began, visits = t.seconds, 0
    while not p.dead and wanted() and in_time(hero, began, "the hunt for " + mob):
        foes = living(p, mob)
        if fight_back(hero):
            pick_up(hero)
        elif foes:
            fight(hero, foes[0])
            pick_up(hero)
        else:
            x, y = grounds[visits % len(grounds)]
            visits += 1
            walk(hero, x * TILE, y * TILE, near = 3 * TILE)
        t.wait(BEAT)

def use(hero, name, x, y, seconds = 3):
    """Uses an entity near a tile, and stands while that takes."""
    t, p = hero["t"], hero["p"]
    if walk(hero, int(x * TILE), int(y * TILE), near = 90):
        while fight_back(hero):
            pick_up(hero)
        if not p.dead and attempt(hero, lambda: p.talk(name)):
            t.wait(seconds)
