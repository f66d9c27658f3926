# How play-throughs walk through a dungeon and fight a boss. They use only what a client sees, and decide five times a second.
# Points are pairs (x, y), and circles are (x, y, radius). A function that plays returns False if the whole party has died.

TILE = 48
TICKS_TO_DECIDE = 4

# How far outside a circle a player keeps.
MARGIN = 14

# A mob this near has noticed the player.
NOTICED = 200

_QUARTER = [(100, 0), (92, 38), (71, 71), (38, 92)]
_PERCENTS = _QUARTER + [(-y, x) for x, y in _QUARTER] + [(-x, -y) for x, y in _QUARTER] + [(y, -x) for x, y in _QUARTER]

def tile(x, y):
    return (int(x * TILE), int(y * TILE))

def at(body):
    return (body.x, body.y)

def gap_squared(a, b):
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])

def near(a, b, distance):
    return gap_squared(a, b) <= distance * distance

def living(party):
    return [p for p in party if not p.dead]

def play_until(t, party, turn, seconds = 300):
    """Calls `turn(living)` until it returns True."""
    ticks = [0]

    def done():
        ticks[0] += 1
        return ticks[0] % TICKS_TO_DECIDE == 0 and (not living(party) or turn(living(party)))

    t.until(done, seconds)
    return bool(living(party))

def _safe_ring(p, radius, circles):
    ring = [(p.x + x * radius // 100, p.y + y * radius // 100) for x, y in _PERCENTS]
    return [spot for spot in ring if not any([near(spot, circle, circle[2] + MARGIN) for circle in circles])]

def _head_for_best(p, spots, goal, furthest = False):
    for spot in sorted(spots, key = lambda spot: gap_squared(spot, goal), reverse = furthest):
        if p.head_for(*spot):
            return True
    return False

def act(p, foe, goal = None, circles = []):
    """One decision: leave any circle, else go to the goal, else attack the foe."""
    circles = [c for c in p.warnings + circles if near(at(p), c, c[2] + 300)]
    under = [c for c in circles if near(at(p), c, c[2] + MARGIN // 2)]
    if under:
        _escape(p, under[0], goal or at(foe), circles)
    elif goal and not near(at(p), goal, 16):
        _approach(p, goal, circles)
    elif foe and not p.strike(foe) and not goal:
        _approach(p, at(foe), circles)

def _escape(p, circle, goal, circles):
    if _head_for_best(p, _safe_ring(p, 30, circles), goal):
        return

    # From deeper in, it runs straight out. Choosing by the goal could turn it round at each decision.
    for radius in (60, 100, 140, 190, 250):
        if _head_for_best(p, _safe_ring(p, radius, circles), circle, furthest = True):
            return

def _approach(p, goal, circles):
    close = [c for c in circles if near(at(p), c, c[2] + 60)]
    if close:
        _head_for_best(p, _safe_ring(p, 44, close) + [at(p)], goal)
    else:
        p.head_for(*goal)

def attack(p, foe, party):
    act(p, foe)

def stand_and_attack(p, foe, party):
    """Ignores every mechanic. It walks only to get in range."""
    if not p.strike(foe):
        p.head_for(foe.x, foe.y)

def fight(t, party, boss, tactic = attack):
    """Fights the boss, if it is in sight, with `tactic(p, foe, party)` for each decision."""

    def turn(alive):
        foe = alive[0].find(boss)
        if not foe or foe.dead:
            return True
        for p in alive:
            tactic(p, foe, alive)
        return False

    return play_until(t, party, turn, 600)

def _attacker(party, kinds):
    for p in party:
        for body in p.bodies():
            if not near(at(p), at(body), NOTICED):
                break
            if body.type in kinds and not body.dead:
                return body
    return None

def _rested(p):
    return p.health >= 0.9 * p.stat("health") and p.mana >= 0.5 * p.stat("mana")

def advance(t, party, kinds, *points):
    """Walks from point to point. It fights the mobs of these kinds that it meets, rests after each fight, and loots at each point."""
    for point in points:
        def turn(alive):
            foe = _attacker(alive, kinds)
            ready = all([_rested(p) for p in alive])
            for p in alive:
                if foe:
                    act(p, foe)
                else:
                    p.head_for(*(point if ready else at(p)))
            return ready and not foe and all([near(at(p), point, 24) for p in alive])

        if not play_until(t, party, turn):
            return False
        collect(t, party)
    return True

def hurry(t, party, point):
    """Walks to a point, whatever happens on the way."""
    return play_until(t, party, lambda alive: all([p.head_for(*point) and near(at(p), point, 12) for p in alive]), 60)

def collect(t, party, chest = None):
    """Takes the loot in sight, and a chest's. A full bag or an empty chest is no failure."""
    for p in living(party):
        if any([body.kind == "loot" for body in p.bodies()]):
            p.loot()
        if chest:
            t.together(lambda: p.loot(chest))
    return True

def is_shut(party, gate):
    return living(party)[0].find(gate).solid
