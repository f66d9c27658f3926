# A player who has touched a waystone can travel to it from any other, or from anywhere in the Wilds with Waycall.

TOWN = "Emberfall"
TILE = 48

# By what follows "Waystone: " on its plate: its place, and for Waycall its tile in the Wilds.
STONES = {
    "Foresters' Camp": ("foresters-camp", 161, 70),
    "The Crossroads": ("crossroads-camp", 163, 159),
    "The King's Barrow": ("barrow-door", 40, 127),
    "Yeva's Foundry": ("foundry", 156, 208),
    "Ashwatch": ("ashwatch", 208, 225),
    "The Caldera": ("caldera-rim", 281, 285),
}

def place_of(plate):
    return plate.partition(": ")[2] or TOWN

def known(p):
    return [name for name in STONES if name in p.state.get("waystones", [])]

def attune(p, name):
    if name in STONES and name not in known(p):
        p.state["waystones"] = known(p) + [name]
        p.show("sparkle", "aura")
        p.notice("You can now travel to this waystone: %s." % name)

def consult(p, stone):
    here = place_of(stone.name)
    attune(p, here)
    ways = [choice(name, travel, name) for name in [TOWN] + known(p) if name != here]
    if ways:
        p.say("The stone is warm under your hand. Where to?", *(ways + [choice("Stay here.")]))
    else:
        p.say("The stone hums. It can take you to any other that you have touched, in the Wilds.")

def travel(p, name):
    if name == TOWN:
        p.teleport("town", "square")
    else:
        p.teleport("wilds", STONES[name][0])

def check_waycall(p):
    if p.zone != "wilds" or not known(p):
        p.refuse("Waycall works in the Wilds, once you have touched a waystone there.")

def distance(p, name):
    _, x, y = STONES[name]
    return (x * TILE - p.x) * (x * TILE - p.x) + (y * TILE - p.y) * (y * TILE - p.y)

def waycall(p):
    travel(p, min(known(p), key = lambda name: distance(p, name)))

def greet(e, body):
    if body.kind == "player":
        e.post(body, "waystone_near", place_of(e.name))

on("talk", consult, "waystone")
on("touch", greet, "waystone")
on("post", attune, "waystone_near")
on("before_ability", check_waycall, "waycall")
on("ability", waycall, "waycall")
