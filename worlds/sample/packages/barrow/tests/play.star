load("@bosses/tactics.star", "act", "advance", "at", "collect", "fight", "gap_squared", "hurry", "is_shut", "living", "near", "play_until", "tile")

GUARDS = ["barrow-skeleton", "barrow-archer", "barrow-spider", "barrow-risen"]
BELLS = ["Dusk", "Midnight", "Dawn", "Noon"]

def _share(p, party, bodies):
    """The body for a player to see to: the nearest, of those to which no friend is nearer."""
    own = [b for b in bodies if all([gap_squared(at(p), at(b)) <= gap_squared(at(friend), at(b)) for friend in party])]
    return own[0] if own else None

def play_king(p, king, party):
    wards = p.bodies("hallowed-ground")
    soul = _share(p, party, p.bodies("lost-soul"))
    brazier = _share(p, party, [b for b in p.bodies("soul-brazier") if b.pose == "dark"])
    if wards:
        act(p, king, at(p) if near(at(p), at(wards[0]), 40) else at(wards[0]))
    elif brazier and near(at(p), at(brazier), 80):
        p.talk(brazier)
    elif brazier or soul:
        act(p, king, at(brazier or soul))
    else:
        act(p, king)

def _cross_spikes(t, party):
    for row in range(5):
        y = 38.5 - 3 * row

        def pose(alive):
            return [b.pose for b in alive[0].bodies("barrow-spikes") if b.y == tile(0, y)[1]][0]

        crossed = (hurry(t, party, tile(13, y + 1.5)) and
                   play_until(t, party, lambda alive: pose(alive) == "up") and
                   play_until(t, party, lambda alive: pose(alive) == None) and
                   hurry(t, party, tile(13, y - 1.5)))
        if not crossed:
            return False
    return True

def _ring_bells(t, party):
    if is_shut(party, "Gate of Hours"):
        p = living(party)[0]
        for bell in BELLS:
            p.talk(bell)
    return True

def reach_king(t, party):
    def go(*points):
        return advance(t, party, GUARDS, *[tile(x, y) for x, y in points])

    return (go((13, 49), (8, 46), (18, 44), (13, 40.5)) and _cross_spikes(t, party) and
            go((8, 21), (13, 7)) and collect(t, party, "Grave goods") and
            go((19, 20), (25, 19.5), (31, 17), (39, 17), (35, 19)) and _ring_bells(t, party) and
            go((35, 27.5)) and fight(t, party, "barrow-captain") and
            go((35, 34), (33, 48), (47, 48.5), (56, 41)))

def clear_barrow(t, party):
    """Plays from the entrance to the looted hoard. After a death it can start again, in the same copy or another."""
    return (reach_king(t, party) and fight(t, party, "barrow-king", play_king) and collect(t, party) and
            hurry(t, party, tile(56, 19)) and collect(t, party, "King's hoard"))
