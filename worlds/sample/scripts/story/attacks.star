# What the escort and the casting share: an entity of the player's calls up attackers, and waits until they are beaten.

SIGHT = 520
LOOK_SECONDS = 2

def call_attackers(e, area, mob, spots):
    e.post("area:" + area, "attack", {"mob": mob, "spots": spots, "at": [e.x, e.y]})

def attack(a, order):
    # Those left from another player's try count, so that they never pile up.
    for x, y in order["spots"][len(a.mobs):]:
        a.show("smoke", x = x, y = y)
        a.spawn(order["mob"], x, y)
    a.after(1, advance, order["at"])

def advance(a, at):
    for mob in a.mobs:
        if not mob.fighting:
            mob.walk_to(at[0], at[1])

def attackers_remain(e, mob):
    return any([body.type == mob and not body.dead for body in e.nearby(SIGHT)])

def owner_is_near(e, distance = SIGHT):
    return any([body.kind == "player" and body.character == e.owner and not body.dead for body in e.nearby(distance)])

def tell_owner(e, name, data = None):
    e.post("character:%d" % e.owner, name, data)

on("post", attack, "attack")
