load("@bosses/tactics.star", "TILE", "act", "advance", "at", "collect", "fight", "hurry", "is_shut", "living", "play_until", "tile")

SPAWN = ["cinder-imp", "cinder-hound", "slag-golem"]
MIDDLE = tile(57, 39)
POOL_RADIUS = 60
COLUMNS = range(MIDDLE[0] - 8 * TILE + TILE // 2, MIDDLE[0] + 8 * TILE, TILE)

def _gap(p, southward):
    """The x of the gap in the nearest wall of fire that has yet to pass, or None. `southward` remembers the way of each flame."""
    coming = []
    for flame in p.bodies("wave-flame"):
        ahead = p.y - flame.y if southward.setdefault(flame.id, flame.y < p.y) else flame.y - p.y
        if ahead > -44:
            coming.append((ahead, flame.x))
    first = min(coming)[0] if coming else 0
    taken = [x for ahead, x in coming if ahead < first + 100]
    free = [x for x in COLUMNS if all([abs(x - other) > 20 for other in taken])]
    gaps = [x for x in free if x - TILE in free and x + TILE in free]
    return min(gaps, key = lambda x: abs(x - p.x)) if gaps and taken else None

def queen_tactic():
    southward = {}

    def play_queen(p, queen, party):
        effects, gap = p.find(p).effects, _gap(p, southward)
        pools = [(b.x, b.y, POOL_RADIUS) for b in p.bodies("fire-pool")]
        springs = [b for b in p.bodies("frost-spring") if b.pose == "flowing"]
        goal = None
        if gap:
            goal = (gap, p.y)
        elif "queens-brand" in effects:
            goal = _corner(party.index(p)) if len(party) > 1 else None
        elif springs:
            goal = MIDDLE if "carrying-frost" in effects else at(springs[0])
        act(p, queen, goal, pools)

    return play_queen

def _corner(number):
    return (MIDDLE[0] + (130, -130)[number % 2], MIDDLE[1] + (130, -130)[number // 2])

def _cross_lanes(t, party):
    for lane in range(4):
        x, y = tile(36, 44.5 - 3 * lane)

        def offset(alive):
            return [abs(b.x - x) for b in alive[0].bodies("caldera-boulder") if abs(b.y - y) < TILE][0]

        crossed = (hurry(t, party, (x, y + 72)) and
                   play_until(t, party, lambda alive: offset(alive) < 30) and
                   play_until(t, party, lambda alive: offset(alive) > 30) and
                   hurry(t, party, (x, y - 72)))
        if not crossed:
            return False
    return True

def _light_furnaces(t, party):
    if is_shut(party, "Furnace gate"):
        p = living(party)[0]
        for furnace in sorted(p.bodies("caldera-furnace"), key = at)[:3]:
            p.talk(furnace)
    return True

def reach_queen(t, party):
    def go(*points):
        return advance(t, party, SPAWN, *[tile(x, y) for x, y in points])

    return (go((13, 58), (11, 54), (12, 48), (19, 52), (32, 53), (40, 53), (36, 60), (36, 68)) and collect(t, party, "Cultists' cache") and
            go((36, 47)) and _cross_lanes(t, party) and
            go((36, 28), (31, 25), (41, 25), (36, 24)) and _light_furnaces(t, party) and
            go((36, 14)) and fight(t, party, "forgemaster") and
            go((36, 9), (70, 10), (70, 24), (70, 55), (58, 55), (57, 47)))

def clear_caldera(t, party):
    """Plays from the entrance to the looted hoard. After a death it can start again, in the same copy or another."""
    return (reach_queen(t, party) and fight(t, party, "ember-queen", queen_tactic()) and collect(t, party) and
            hurry(t, party, tile(57, 24)) and collect(t, party, "Queen's hoard"))
