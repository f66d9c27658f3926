# The Storm Roc: its feathers turn most blows, so bait its dive into a stone. Scatter from its lightning, and run in under its gale.

load("@bosses/fight.star", "advise", "boss", "channel", "expose", "fighter", "heroes", "phase", "play", "to_middle")
load("@bosses/geometry.star", "at", "distance", "heading", "moved", "off_line")
load("@bosses/hazards.star", "fleeting", "strike_under", "striker")

ROC = "storm-roc"

HUNT_SECONDS = 5
PATH_SECONDS = 1.5
DIVE_LENGTH = 400
PATH_RADIUS = 54
DIVE_DAMAGE = 380
GROUNDED_SECONDS = 9

def fury(a):
    """Each dive in a row that meets no stone makes the storm worse, so the fight cannot be won by endurance."""
    return 1 + 0.75 * a.memory["misses"]

def hunt(a, mob):
    players = heroes(a, mob)
    if not players:
        return 3
    prey = players[a.random(0, len(players) - 1)]
    to_middle(a, mob)
    channel(mob, HUNT_SECONDS + PATH_SECONDS + 1)
    prey.affect("roc-prey", HUNT_SECONDS)
    for player in players:
        text = "It hunts you! Get behind a standing stone." if player.id == prey.id else "It hunts %s. Keep out of its path!" % prey.name
        a.post(player, "boss_advice", {"text": text, "in_chat": True})
    a.after(HUNT_SECONDS, take_aim, prey.id)

def take_aim(a, prey_id):
    if not fighter(a, ROC):
        return
    goal = at(a.find(prey_id) or a)
    direction, length, crashes = heading(at(a), goal), DIVE_LENGTH, False
    for stone in a.nearby(DIVE_LENGTH):
        if stone.type == "storm-stone" and off_line(at(stone), at(a), direction, DIVE_LENGTH) < 70 and distance(at(a), goal) > distance(at(a), at(stone)):
            length, crashes = distance(at(a), at(stone)) - 70, True
    path = [moved(at(a), direction, along) for along in range(int(length), 0, -70)]
    for x, y in path:
        a.create("roc-shadow", x, y, {"seconds": PATH_SECONDS + 0.3})
    a.show(sound = "warning")
    a.after(PATH_SECONDS, dive, path, crashes)

def dive(a, path, crashes):
    mob = fighter(a, ROC)
    if not mob:
        return
    mob.body.cure("boss-busy")
    mob.body.animate("walk")
    mob.body.dash(*path[0])
    for player in heroes(a, mob):
        if any([distance(at(player), spot) < PATH_RADIUS for spot in path]):
            player.damage(DIVE_DAMAGE * fury(a), label = "dive")
    if crashes:
        a.after(0.3, crash)
    else:
        advise(a, mob, "The storm grows. Bait the next dive into a stone!")
    a.memory["misses"] = 0 if crashes else a.memory["misses"] + 1
    a.after(GROUNDED_SECONDS + 1 if crashes else 4, next_move)

def crash(a):
    mob = fighter(a, ROC)
    if mob:
        expose(a, mob, GROUNDED_SECONDS)
        advise(a, mob, "The roc hits the stone. Strike now!")

def lightning(a, mob):
    # Bolts overlap, so a huddle takes several. But it does not take one for each player in it.
    strike_under(a, heroes(a, mob), "roc-lightning", apart = 50)
    return 3

def thunder(a, mob):
    advise(a, mob, "Lightning seeks each of you. Scatter!")
    return lightning(a, mob)

GALE_SECONDS = 5
GALE_DAMAGE = 380
EYE_RADIUS = 120

def gale(a, mob):
    advise(a, mob, "A gale! Run back into the eye of the storm.")
    to_middle(a, mob)
    channel(mob, GALE_SECONDS)
    a.create("storm-eye", a.x, a.y - 4, {"seconds": GALE_SECONDS + 0.3})
    for player in heroes(a, a, 280):
        player.push(a.x, a.y - 1, 290 - distance(at(player), at(a)))
    a.after(GALE_SECONDS, break_storm)
    return GALE_SECONDS + 2

def break_storm(a):
    if not fighter(a, ROC):
        return
    a.show("burst", "frost")
    for player in heroes(a, a):
        if distance(at(player), at(a)) > EYE_RADIUS:
            player.damage(GALE_DAMAGE * fury(a), label = "gale")

def next_move(a):
    play(a, STORM_ROC)

STORM_ROC = boss(
    ROC,
    lambda player: 6000,
    [
        phase(1, [thunder, lightning, hunt]),
        phase(0.7, [thunder, lightning, hunt, gale], opening = gale),
        phase(0.3, [lightning, lightning, gale, hunt, thunder], opening = thunder),
    ],
    next_move,
)

on("engage", lambda a, mob: a.memory.update(misses = 0), ROC)
striker("roc-lightning")
fleeting("roc-shadow")
fleeting("storm-eye")
