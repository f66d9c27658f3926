# When the Storm Roc comes, and what beating it pays.

load("@bosses/geometry.star", "DIRECTIONS", "at", "moved")

STONE_DISTANCE = 230

# The world's state remembers the roc, so that it is still there after a restart.
def summon(w):
    news = "is still at" if w.state.get("roc_here") else "has landed at"
    w.state["roc_here"] = True
    w.announce("The Storm Roc %s its nest in the Wilds. All of level 15 and up, to arms!" % news)
    w.post("area:wilds/roc-nest", "roc_lands")

def land(a):
    if a.world.get("roc_here") and not a.mobs:
        a.spawn("storm-roc")
        a.show("burst", "warning")

def start(a):
    for direction in DIRECTIONS[2::4]:
        a.create("storm-stone", *moved(at(a), direction, STONE_DISTANCE))
    land(a)

def die(a, mob):
    a.world["roc_here"] = False
    a.post("world", "roc_beaten")

def reward(p, mob_id):
    p.give_experience(setting("experience"))
    if not p.title:
        p.set_title("Stormbreaker")

schedule("storm-roc", setting("schedule"), missed = "run")
on("schedule", summon, "storm-roc")
on("post", land, "roc_lands")
on("start", start, "storm-roc")
on("die", die, "storm-roc")
on("post", lambda w: w.announce("The Storm Roc has been driven from the Wilds."), "roc_beaten")
on("kill", reward, "storm-roc")
