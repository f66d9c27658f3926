# The new tongue cools in its mould while three waves of raiders try to break it.

load("story/attacks.star", "LOOK_SECONDS", "attackers_remain", "call_attackers", "owner_is_near", "tell_owner")
load("story/task.star", "deed")

MOULD = "bell-mould"
RAIDER = "ash-raider"
BREATHER_SECONDS = 8

# Each wave's warning, and where its raiders appear, from the mould.
WAVES = [
    ("Raiders, from the east!", [(380, -60), (400, 0), (380, 60)]),
    ("More of them, from the west!", [(-380, -90), (-400, -30), (-400, 30), (-380, 90)]),
    ("The last of them, from both sides!", [(380, -40), (380, 40), (-380, -40), (-380, 40)]),
]
CASTING_DEED = deed("Light the furnace, and guard the mould", "wilds/furnace", count = len(WAVES))

def tend(p, furnace):
    if p.quest("casting") != "active" or p.state.get("waves", 0) == len(WAVES):
        p.say("The furnace is cold.")
    elif p.memory.get("casting"):
        p.say("The metal is poured. Keep them off it!")
    else:
        p.say("The metal is ready. Once it is poured, the glow will draw every raider on the moor.", choice("Pour it.", pour, furnace.x, furnace.y), choice("Not yet."))

def pour(p, x, y):
    p.memory["casting"] = True
    p.show("fire", "fire", x, y, public = True)

    # Waves that were beaten in an earlier try stay beaten.
    p.create(MOULD, x - 96, y, {"wave": p.state.get("waves", 0)})

def send_wave(e):
    warning, spots = WAVES[e.state["wave"]]
    tell_owner(e, "casting_news", warning)
    call_attackers(e, "casting", RAIDER, [[e.x + x, e.y + y] for x, y in spots])
    e.after(LOOK_SECONDS, watch)

def watch(e):
    if not owner_is_near(e):
        crack(e)
        return e.remove()
    if attackers_remain(e, RAIDER):
        return e.after(LOOK_SECONDS, watch)
    e.state["wave"] += 1
    tell_owner(e, "wave_beaten", e.state["wave"])
    if e.state["wave"] < len(WAVES):
        e.after(BREATHER_SECONDS, send_wave)
    else:
        e.remove()

def crack(e):
    tell_owner(e, "mould_cracked")

def beaten(p, waves):
    p.state["waves"] = waves
    p.advance("casting", CASTING_DEED["goal"])
    p.notice("The new tongue has set. Hang it in the bell." if waves == len(WAVES) else "The metal dulls a little. Catch your breath.")

def cracked(p):
    p.memory["casting"] = False
    p.notice("The mould has cracked. There is metal enough to pour again.")

on("talk", tend, "furnace")
on("appear", lambda e: e.after(3, send_wave), MOULD)
on("fall", crack, MOULD)
on("post", beaten, "wave_beaten")
on("post", cracked, "mould_cracked")
on("post", lambda p, text: p.notice(text), "casting_news")
