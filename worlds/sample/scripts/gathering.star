# Veins, herbs and fallen trees. Each gives a few times, looks spent, and grows back.

load("deeds.star", "report")

USES = 3
REGROW_SECONDS = 40

NODES = {
    "iron-vein": {"item": "iron-ore", "level": 1},
    "mint-patch": {"item": "mint", "level": 1},
    "ash-log": {"item": "ash-wood", "level": 1},
    "silver-vein": {"item": "silver-ore", "level": 6},
    "moonleaf-patch": {"item": "moonleaf", "level": 6, "at_night": 2},
    "storm-vein": {"item": "storm-ore", "level": 11},
    "ironwood-log": {"item": "ironwood", "level": 11},
    "ember-vein": {"item": "ember-ore", "level": 13},
    "firebloom-patch": {"item": "firebloom", "level": 13},
}

def yield_of(host, node):
    return node.get("at_night", 1) if host.night else 1

def check_for(node):
    def check(p):
        if p.level < node["level"]:
            p.refuse(tr("You need level {level} to gather this.").format(level = node["level"]))
        if not p.fits(node["item"], yield_of(p, node)):
            p.refuse("Your bag is full.")

    return check

# A node has no hold on the player's bag, so it posts, and the player takes the yield in a call of its own.
def give_up_yield(e, body):
    node = NODES[e.kind]
    e.post(body, "gathered", {"item": node["item"], "count": yield_of(e, node)})
    e.memory["used"] = e.memory.get("used", 0) + 1
    if e.memory["used"] == USES:
        e.set_pose("spent")
        e.after(REGROW_SECONDS, regrow)

def regrow(e):
    e.memory["used"] = 0
    e.set_pose(None)

def take_yield(p, found):
    p.give(found["item"], found["count"])
    report(p, "gather", found["item"], found["count"])

for kind, node in NODES.items():
    on("before_interact", check_for(node), kind)
    on("interact", give_up_yield, kind)

on("post", take_yield, "gathered")
