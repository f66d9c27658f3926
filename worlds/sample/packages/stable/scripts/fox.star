# The fox. p.state["fox"] says whether its owner wants it out, so it comes back by itself after a fall or a bout.

FOX = "pet-fox"
NO_PET_ZONES = setting("no_pet_zones")
RECOVERY_SECONDS = 30
TRAINING_SECONDS = 1800  # Well within the effect's duration.

def whistle(p):
    if p.zone in NO_PET_ZONES:
        p.refuse("Pets wait outside.")
    if p.due_in("fox"):
        p.refuse("Your fox is licking its wounds.")
    p.state["fox"] = not p.state.get("fox")
    if p.state["fox"]:
        p.post("character:%d" % p.id, "deed", {"kind": "pet", "what": FOX, "count": 1})
    call_or_dismiss(p)

def call_or_dismiss(p):
    wanted = p.state.get("fox") and p.zone not in NO_PET_ZONES and not p.due_in("fox")
    if wanted and FOX not in p.companions:
        p.create(FOX)
    elif not wanted and FOX in p.companions:
        p.dismiss(FOX)

def appear(e):
    e.walk_to(e.x + 44, e.y + 8)  # It starts under its owner's feet.
    e.after(0.5, heel)
    ask_for_training(e)

def heel(e):
    e.follow()

def ask_for_training(e):
    e.post("character:%d" % e.owner, "fox_appeared")
    e.after(TRAINING_SECONDS, ask_for_training)

def own_fox(p):
    """The fox's body, if it is in sight. The search is made once for each fox, as every blow asks."""
    fox = p.find(p.memory["fox"]) if "fox" in p.memory else None
    if fox and fox.type == FOX:
        return fox
    for body in p.nearby(560):
        if body.type == FOX and body.character == p.id and not body.dead:
            p.memory["fox"] = body.id
            return body
    return None

def train(p, *_):
    fox = own_fox(p) if FOX in p.companions else None
    if fox:
        fox.affect("fox-training", strength = p.level)

def point_out_foe(host, blow):
    if type(host) != "Player" or FOX not in host.companions or blow.periodic or not blow.other or not blow.other.foe:
        return

    # One order every few seconds is enough, however many foes a spell hits.
    if host.now >= host.memory.get("next_order", 0):
        host.memory["next_order"] = host.now + 2
        fox = own_fox(host)
        if fox:
            host.post(fox, "fox_sent", blow.other.id)

def attack(e, foe_id):
    foe = e.find(foe_id)
    if foe and foe.foe:
        e.attack(foe)

def mourn(p):
    p.notice("Your fox slinks away. It will be back soon.")
    p.timer("fox", RECOVERY_SECONDS, call_or_dismiss)

on("use", whistle, "fox-whistle")
on("enter", call_or_dismiss)
on("appear", appear, FOX)
on("post", lambda p: p.after(0.5, train), "fox_appeared")  # Its owner sees it a few ticks later.
on("level_up", train)
on("hit", point_out_foe)
on("post", attack, "fox_sent")
on("fall", lambda e: e.post("character:%d" % e.owner, "fox_fell"), FOX)
on("post", mourn, "fox_fell")
