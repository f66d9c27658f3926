# A prop is an entity whose use is a goal of a quest. Each player uses it for themselves, so nobody waits for another.

load("story/chapters.star", "TASKS")

# By kind: what a player is told who has no quest for it, and whether it has the pose "used".
PROPS = {
    "trough": ("The water is cold, and tastes of horse.", False),
    "hen": ("The hen has other plans.", False),
    "plunder": ("Nothing in it is worth carrying.", False),
    "snare": ("Better not put a hand in that.", True),
    "cocoon": ("It is sticky. You leave it alone.", True),
    "satchel": ("It is empty, and very slimy.", False),
    "cairn": ("The stones are old, and somebody has kept them tidy.", False),
    "bell": ("The bell is not yours to ring just now.", True),
    "pyre": ("It is too hot to meddle with for no reason.", True),
}
USED_SECONDS = 20

# By the prop's name.
DEEDS = {deed["at"]: (task["id"], deed) for task in TASKS for deed in task["deeds"] if deed["told"]}

def use(e, body):
    e.post(body, "prop_used", {"kind": e.kind, "name": e.name, "body": e.body.id})

def used(p, prop):
    id, deed = DEEDS[prop["name"]]
    if p.quest(id) != "active":
        return p.say(PROPS[prop["kind"]][0])
    p.advance(id, deed["goal"])
    if deed["too_soon"] and p.quest(id) != "ready":
        p.refuse(deed["too_soon"])  # This undoes the advance.
    p.say(deed["told"])
    p.show("sparkle", "level" if prop["kind"] == "bell" else "item")
    body = p.find(prop["body"])
    if body and PROPS[prop["kind"]][1]:
        p.post(body, "prop_changed")

def change(e):
    if not e.pose:
        e.set_pose("used")
        e.after(USED_SECONDS, restore)

def restore(e):
    e.set_pose(None)

for kind in PROPS:
    on("interact", use, kind)

on("post", used, "prop_used")
on("post", change, "prop_changed")
