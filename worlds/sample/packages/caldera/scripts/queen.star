# The Ember Queen: find the gap in her waves, take her brand away from others, and carry frost to her before her supernova.

load("@bosses/fight.star", "advise", "boss", "channel", "expose", "fighter", "heroes", "lock", "phase", "play", "to_middle")
load("@bosses/geometry.star", "at", "distance")

QUEEN = "ember-queen"

# A wave is a row of flames across her floor, which is 16 tiles wide and 14 deep.
COLUMNS = 16
TILE = 48
WAVE_REACH = 320
WAVE_WARNING = 1.5

# A wave starts this far from the nearest player, so that it is on the screen from the start.
WAVE_LEAD = 260

def wave(a, mob):
    advise(a, mob, "Find the gap in the wall of fire!", "My fire leaves but one gap.")
    channel(mob, WAVE_WARNING)
    start_wave(a, mob)
    return 9

def two_waves(a, mob):
    advise(a, mob, "Two walls of fire. Find each gap!", "One gap you found. Now find two!")
    channel(mob, WAVE_WARNING)
    a.after(3, send_wave, *start_wave(a, mob))
    return 12

def start_wave(a, mob):
    """Sends a wave from the side with more room. Returns where it starts and ends, and the gap's column."""
    players = heroes(a, mob) or [mob]
    north, south = min([p.y for p in players]), max([p.y for p in players])
    if north + south > 2 * a.y:
        start, end = max(north - WAVE_LEAD, a.y - WAVE_REACH), a.y + WAVE_REACH
    else:
        start, end = min(south + WAVE_LEAD, a.y + WAVE_REACH), a.y - WAVE_REACH
    player = players[a.random(0, len(players) - 1)]
    return start, end, send_wave(a, start, end, (player.x - a.x) // TILE + COLUMNS // 2)

def send_wave(a, start, end, column):
    # The gap is three flames wide. It is a few steps from the column, and so on a phone's screen.
    gaps = [gap for gap in range(1, COLUMNS - 1) if abs(gap - column) in (3, 4)] or [COLUMNS // 2]
    gap = gaps[a.random(0, len(gaps) - 1)]
    if fighter(a, QUEEN):
        for i in range(COLUMNS):
            if abs(i - gap) > 1:
                x = a.x + (i - COLUMNS // 2) * TILE + TILE // 2
                a.create("wave-flame", x, start, {"to": end})
    return gap

def roll(e):
    e.memory["rolling"] = True
    e.walk_to(e.x, e.state["to"])

def ignite(e, body):
    if body.kind == "player" and e.memory.get("rolling"):
        body.affect("ablaze")
        e.show("fire", "fire", body.x, body.y)

BRAND_SECONDS = 3
BRAND_RADIUS = 110
BRAND_DAMAGE = 150
POOL_RADIUS = 60
POOL_DAMAGE = 50
POOL_SECONDS = 16

def brand(a, mob):
    alone = len(heroes(a, mob)) < 2
    advice = "Fire will pool under you. Step out of it!" if alone else "Spread out! Then leave your pool of fire."
    advise(a, mob, advice, "My brand burns your friends, then your floor.")
    for player in heroes(a, mob):
        player.affect("queens-brand", BRAND_SECONDS)
    smoulder(a, BRAND_SECONDS)
    return BRAND_SECONDS + 5

def smoulder(a, seconds):
    mob = fighter(a, QUEEN)
    players = heroes(a, mob) if mob else []
    for player in players:
        a.show("fire" if seconds else "burst", None if seconds else "fire", player.x, player.y)
        if seconds == 0:
            a.create("fire-pool", player.x, player.y - 2)  # Drawn behind the player.
            for other in players:
                if other.id != player.id and distance(at(other), at(player)) < BRAND_RADIUS:
                    other.damage(BRAND_DAMAGE, label = "too close")
    if players and seconds:
        a.after(0.5, smoulder, seconds - 0.5)

def burn(e, seconds):
    if seconds <= 0:
        return e.remove()
    e.set_pose("burning")
    for player in heroes(e, e, POOL_RADIUS):
        player.damage(POOL_DAMAGE, label = "burning")
    e.after(0.5, burn, seconds - 0.5)

NOVA_SECONDS = 24
NOVA_DAMAGE = 9000
SPRING_REACH = 70
DOUSE_REACH = 110

def supernova(a, mob):
    advise(a, mob, "Carry frost from a spring to the Queen!", "No spring's frost will reach me in time!")
    to_middle(a, mob)
    channel(mob, NOVA_SECONDS + 1, "queens-aegis")
    a.create("queens-aegis", a.x, a.y + 4)
    a.post("entity:frost-spring", "springs_flow", True)
    a.post("entity:fire-pool", "queen_dismisses")
    a.memory.update(heat = 1 + 2 * len(heroes(a, mob)), carriers = [])
    a.after(0.25, swell, NOVA_SECONDS)

    # A move still sees the phase that is ending, so this is her second supernova.
    if mob.phase == 1:
        start_wave(a, mob)

def swell(a, seconds):
    mob = fighter(a, QUEEN)
    if not mob:
        return
    springs = [at(b) for b in a.nearby(560) if b.type == "frost-spring"]
    for player in heroes(a, mob):
        carry(a, player, springs)
    if a.memory["heat"] <= 0:
        advise(a, mob, "She is quenched. Strike now!", "Cold! You dare?")
        expose(a, mob, 6)
    elif seconds <= 0:
        mob.say("Too slow.")
        for player in heroes(a, mob):
            a.show("burst", "fire", player.x, player.y)
            player.damage(NOVA_DAMAGE, label = "supernova")
    else:
        if seconds in (16, 8):
            advise(a, mob, "Supernova in %d seconds! Frost needed: %d" % (seconds, a.memory["heat"]))
        return a.after(0.25, swell, seconds - 0.25)
    mob.body.cure("queens-aegis")
    calm(a)
    a.after(7, next_move)

def carry(a, player, springs):
    carriers = a.memory["carriers"]
    if player.id not in carriers:
        if any([distance(at(player), spring) < SPRING_REACH for spring in springs]):
            carriers.append(player.id)
            a.create("frost-orb", player.x, player.y, {"carrier": player.id})
            a.show("ice", "item", player.x, player.y)
    elif distance(at(player), at(a)) < DOUSE_REACH:
        carriers.remove(player.id)
        a.memory["heat"] -= 1
        a.post("entity:frost-orb", "frost_spent", player.id)
        a.show("ice", "frost", a.x, a.y + 20)
        if a.memory["heat"] > 0:
            a.post(player, "boss_advice", {"text": "Again! Frost needed: %d" % a.memory["heat"], "in_chat": False})
    else:
        player.affect("carrying-frost")

def follow_carrier(e):
    carrier = e.find(e.state["carrier"])
    if carrier:
        e.follow(carrier)

def spend_frost(e, carrier):
    if e.state["carrier"] == carrier:
        e.remove()

def set_spring(e, flowing):
    e.set_pose("flowing" if flowing else None)
    e.set_name("Take frost" if flowing else "")

def calm(a):
    a.post("entity:frost-spring", "springs_flow", False)
    a.post("entity:frost-orb", "queen_dismisses")
    a.post("entity:queens-aegis", "queen_dismisses")

def tidy(a):
    calm(a)
    a.post("entity:fire-pool", "queen_dismisses")
    a.post("entity:wave-flame", "queen_dismisses")

def next_move(a):
    play(a, EMBER_QUEEN)

EMBER_QUEEN = boss(
    QUEEN,
    lambda player: 9000,
    [
        phase(1, [wave, brand]),
        phase(0.7, [brand, wave], opening = supernova),
        phase(0.35, [two_waves, brand], opening = supernova),
    ],
    next_move,
    greeting = "Have you come to sing to me, as to an infant?",
    last_words = "I am not... even... tired.",
    gate = "Vault gate",
    tidy = tidy,
)

on("appear", lambda e: e.after(WAVE_WARNING, roll), "wave-flame")
on("touch", ignite, "wave-flame")
on("arrive", lambda e: e.remove(), "wave-flame")
on("appear", lambda e: e.after(1.5, burn, POOL_SECONDS), "fire-pool")
on("appear", follow_carrier, "frost-orb")
on("post", spend_frost, "frost_spent")
on("post", set_spring, "springs_flow")
on("post", lambda e: e.remove(), "queen_dismisses")
lock("Vault gate", "It is too hot to touch while the Queen lives.")
