# Short-lived entities. Each removes itself, so a fight that ends leaves none behind.

load("geometry.star", "at", "distance")

# More warnings than this at once would cover the ground, however large the crowd.
MAX_STRIKES = 12

def _remove(e):
    e.remove()

def fleeting(kind):
    """Makes entities of a kind last for the `seconds` in their state."""
    on("appear", lambda e: e.after(e.state["seconds"], _remove), kind)

def striker(kind):
    """Sets up a kind for `strike_under`. Its mob has one ability with a cast and a radius, so the engine draws a warning round it."""
    fleeting(kind)
    on("appear", _take_aim, kind)

def _take_aim(e):
    e.set_name("")
    foe = e.find(e.state["foe"])
    if foe:
        e.attack(foe)

def strike_under(a, players, kind, apart = 0):
    """Puts a striker under each player, but none nearer to another than `apart`."""
    spots, first = [], a.random(0, max(len(players) - 1, 0))
    for player in players[first:] + players[:first]:
        if len(spots) < MAX_STRIKES and all([distance(at(player), spot) >= apart for spot in spots]):
            spots.append(at(player))
            a.create(kind, player.x, player.y, {"foe": player.id, "seconds": 2.6})
