# The Barrow King: get into the light before his knell, stop the souls that heal him, and relight the braziers to break his shroud.

load("@bosses/fight.star", "advise", "boss", "channel", "expose", "fighter", "heroes", "lock", "phase", "play", "to_middle")
load("@bosses/geometry.star", "DIRECTIONS", "at", "distance", "moved")
load("@bosses/hazards.star", "fleeting")

KING = "barrow-king"

# The floor is clear this far from the middle of his hall.
CLEAR_RADIUS = 290

KNELL_SECONDS = 5
KNELL_DAMAGE = 380
WARD_RADIUS = 72

# A ward appears this far from a player, which is still on a phone's screen.
WARD_DISTANCE = 200

def knell(a, mob):
    advise(a, mob, "Get into the circle of light!", "My knell tolls for all who stand outside the light.")
    channel(mob, KNELL_SECONDS)
    wards = []
    for player in heroes(a, mob):
        if all([distance(at(player), ward) > WARD_DISTANCE + 50 for ward in wards]):
            x, y = ward_near(a, player)
            wards.append((x, y))
            a.create("hallowed-ground", x, y, {"seconds": KNELL_SECONDS + 0.4})
    a.after(KNELL_SECONDS, toll, wards)
    return KNELL_SECONDS + 7

def ward_near(a, player):
    spots = [moved(at(player), direction, WARD_DISTANCE) for direction in DIRECTIONS]
    spots = [spot for spot in spots if distance(spot, at(a)) < CLEAR_RADIUS - 40 and distance(spot, at(a)) > WARD_RADIUS] or [at(a)]
    return spots[a.random(0, len(spots) - 1)]

def toll(a, wards):
    mob = fighter(a, KING)
    if not mob:
        return
    a.show("ice", "frost", mob.x, mob.y)
    for player in heroes(a, mob):
        if all([distance(at(player), ward) > WARD_RADIUS for ward in wards]):
            player.damage(KNELL_DAMAGE, label = "knell")
            a.show("ice", x = player.x, y = player.y)

SOUL_SECONDS = 9
SOUL_HEALS = 0.06

def call_souls(a, mob):
    advise(a, mob, "Walk into the souls before they reach him!", "Mend me, souls. Let none cross your path!")
    to_middle(a, mob)
    channel(mob, SOUL_SECONDS)
    count, turn = 2 + len(heroes(a, mob)), a.random(0, 15)
    for i in range(count):
        direction = DIRECTIONS[(turn + i * 16 // count) % 16]
        x, y = moved(at(a), direction, CLEAR_RADIUS)
        a.create("lost-soul", x, y, {"goal": moved(at(a), direction, 70)})
    return SOUL_SECONDS + 5

def free_soul(e, body):
    if body.kind == "player":
        e.show("sparkle", "heal")
        e.remove()

def reach_king(e):
    e.post("area:" + KING, "soul_taken")
    e.remove()

def take_soul(a):
    mob = fighter(a, KING)
    if mob:
        mob.body.heal(mob.max_health * SOUL_HEALS)
        a.show("heal", "aura", mob.x, mob.y)

BRAZIERS = 4

def shroud(a, mob):
    advise(a, mob, "Light the dark braziers to break his shroud!", "No blade finds me while a brazier is dark.")
    count, first = min(1 + len(heroes(a, mob)) + mob.phase, BRAZIERS), a.random(0, BRAZIERS - 1)
    a.memory["dark"] = count
    a.post("entity:soul-brazier", "braziers_dark", [(first + i) % BRAZIERS for i in range(count)])
    to_middle(a, mob)
    mob.body.affect("kings-shroud")
    a.create("kings-shroud", a.x, a.y + 4)
    a.after(1, darken, 1)

def darken(a, seconds):
    mob = fighter(a, KING)
    if not mob:
        return
    if a.memory["dark"] <= 0:
        relight(a)
        mob.body.cure("kings-shroud")
        expose(a, mob, 6)
        advise(a, mob, "He is exposed. Strike now!", "The light! It burns!")
        a.after(8, next_move)
        return

    # The dark bites harder the longer it lasts, so that it cannot be waited out.
    if seconds % 2 == 0:
        for player in heroes(a, mob):
            player.damage(seconds, label = "darkness")
    if seconds % 10 == 0:
        advise(a, mob, "Braziers still dark: %d" % a.memory["dark"])
    a.after(1, darken, seconds + 1)

def set_brazier(e, dark):
    is_dark = e.properties["number"] in dark
    e.set_pose("dark" if is_dark else None)
    e.set_name("Light me" if is_dark else "")

def light_brazier(e, body):
    set_brazier(e, [])
    e.show("sparkle", "fire")
    e.post("area:" + KING, "brazier_lit")

def count_brazier(a):
    a.memory["dark"] -= 1

def relight(a):
    a.post("entity:soul-brazier", "braziers_dark", [])
    a.post("entity:kings-shroud", "king_dismisses")

def tidy(a):
    relight(a)
    a.post("entity:lost-soul", "king_dismisses")

def next_move(a):
    play(a, BARROW_KING)

BARROW_KING = boss(
    KING,
    lambda player: 5000,
    [
        phase(1, [knell]),
        phase(0.75, [call_souls, knell], opening = shroud),
        phase(0.35, [knell, call_souls], opening = shroud),
    ],
    next_move,
    greeting = "Three hundred years I have kept this watch, thief.",
    last_words = "No thief, then. Take the last verse, and sing her back to sleep.",
    gate = "Treasury gate",
    tidy = tidy,
)

fleeting("hallowed-ground")
on("appear", lambda e: e.walk_to(*e.state["goal"]), "lost-soul")
on("touch", free_soul, "lost-soul")
on("arrive", reach_king, "lost-soul")
on("post", take_soul, "soul_taken")
on("post", set_brazier, "braziers_dark")
on("interact", light_brazier, "soul-brazier")
on("post", count_brazier, "brazier_lit")
on("post", lambda e: e.remove(), "king_dismisses")
lock("Treasury gate", "The King's will holds it shut.")
