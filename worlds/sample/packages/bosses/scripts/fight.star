# Runs a boss's fight as a list of phases, each with moves that it repeats. See README.md.
# The engine cancels a lost fight's timers, so a wipe, a leash or a logout ends every move.

load("geometry.star", "at", "distance")

SIGHT = 560

# A call can take 256 actions, and a move takes up to three for each player. Those further off are spared.
MAX_HEROES = 64

# What the effect boss-roused adds at a strength of 1, and its greatest strength.
ROUSED_HEALTH = 5000
MAX_STRENGTH = 100

def phase(below, moves, opening = None):
    """A part of a fight. It begins with the move `opening`, once the boss has less than the share `below` of its health."""
    return {"below": below, "moves": moves, "opening": opening}

def boss(id, health_for, phases, next_move, greeting = None, last_words = None, gate = None, tidy = None):
    """Registers a boss's handlers, and returns what `play` takes.

    `health_for(body)` is the health that it has for each player. `next_move(a)` must be a top-level function
    that calls `play`. Its death opens the doors named `gate`. `tidy(a)` runs when a fight ends either way.
    """
    rules = {"id": id, "health_for": health_for, "phases": phases, "next_move": next_move}

    def engage(a, mob):
        if mob.id == id:
            a.memory.update(move = 0, own_health = mob.max_health)
            _grow(a, mob, health_for)
            if greeting:
                mob.say(greeting)
            a.after(3, next_move)

    def reset(a, mob):
        if mob.id == id and tidy:
            tidy(a)

    def die(a, mob):
        if mob.id != id:
            return
        reset(a, mob)
        for helper in a.mobs:
            helper.despawn()
        if last_words:
            mob.say(last_words)
        for player in heroes(a, mob):
            a.post(player, "boss_advice", {"text": "Victory!", "in_chat": False})
        if gate:
            a.set_door(gate, True)

    on("engage", engage, id)
    on("reset", reset, id)
    on("die", die, id)
    return rules

def play(a, rules):
    """Makes the next move. A move is `move(a, mob)`, and returns the seconds until the next, or None if it sets that timer itself."""
    mob = fighter(a, rules["id"])
    if not mob:
        return
    phases = rules["phases"]
    if mob.phase + 1 < len(phases) and mob.health < phases[mob.phase + 1]["below"] * mob.max_health:
        mob.set_phase(mob.phase + 1)
        a.memory["move"] = 0
        move = phases[mob.phase + 1]["opening"]
    else:
        moves = phases[mob.phase]["moves"]
        move = moves[a.memory["move"] % len(moves)]
        a.memory["move"] += 1
    _grow(a, mob, rules["health_for"])
    seconds = move(a, mob)
    if seconds != None:
        a.after(seconds, rules["next_move"])

def _grow(a, mob, health_for):
    wanted = 0
    for player in heroes(a, mob):
        wanted += health_for(player)

    # It never shrinks, or a player's death would hurt the boss.
    if wanted > mob.max_health:
        mob.body.affect("boss-roused", strength = min((wanted - a.memory["own_health"]) / ROUSED_HEALTH, MAX_STRENGTH))

def fighter(a, id):
    """The area's mob of that kind if it is fighting, and else None. Timers outlast a boss's death, so each asks first."""
    for mob in a.mobs:
        if mob.id == id and mob.fighting:
            return mob
    return None

def heroes(host, around, radius = SIGHT):
    """The living players near a mob or an entity, nearest first."""
    return [b for b in host.nearby(radius, around.x, around.y) if b.kind == "player" and not b.dead][:MAX_HEROES]

def advise(a, mob, advice, line = None):
    """Tells the players what to do. Their chat gets the boss's line, or the advice if it has none."""
    if line:
        mob.say(line)
    for player in heroes(a, mob):
        a.post(player, "boss_advice", {"text": advice, "in_chat": not line})

def tell_zone(host, news):
    host.post("zone", "boss_advice", {"text": news, "in_chat": True})

def _show_advice(p, advice):
    p.send("boss_advice", advice["text"])
    if advice["in_chat"]:
        p.notice(advice["text"])

on("post", _show_advice, "boss_advice")

def channel(mob, seconds, effect = "boss-busy"):
    mob.body.affect(effect, seconds)
    mob.body.animate("cast", seconds)

def to_middle(a, mob):
    if distance(at(mob), at(a)) < SIGHT - 20:
        a.show("smoke", "travel", mob.x, mob.y)
        mob.body.jump_to(a.x, a.y)

def expose(a, mob, seconds):
    mob.body.affect("boss-exposed", seconds)
    mob.body.animate("stand")
    a.show("burst", "level", mob.x, mob.y)

def lock(gate, why):
    """Keeps players from moving the doors of a name."""
    on("door", lambda p, open: p.refuse(why if open else "The gate is stuck open."), gate)
