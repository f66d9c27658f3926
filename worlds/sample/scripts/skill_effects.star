# What some skills do beyond their keys in data/abilities.toml.

ARC_REACH = 170
ARC_LEAPS = 2
ARM_LENGTH = 40  # A charge stops this short of its target's centre.

def charge(p, aim):
    dx, dy = aim.x - p.x, aim.y - p.y
    longest = max(abs(dx), abs(dy))
    if longest > ARM_LENGTH:
        p.body.dash(aim.x - dx * ARM_LENGTH / longest, aim.y - dy * ARM_LENGTH / longest)

def tumble(p, aim):
    p.body.dash(aim.x, aim.y)

def blink(p, aim):
    p.show("sparkle", public = True)
    p.body.jump_to(aim.x, aim.y)

# A blow that a script deals names no ability, so it does not come back to these handlers.
def execute(p, blow):
    if blow.other and not blow.killed and blow.other.wounds > 2 / 3:
        blow.other.damage(p.stat("power") * 1.8, label = "execute")

def arc(p, blow):
    if not blow.other:
        return
    foes = [body for body in p.nearby(ARC_REACH, blow.other.x, blow.other.y) if body.foe and body.id != blow.other.id]
    for foe in foes[:ARC_LEAPS]:
        foe.damage(p.stat("power"), label = "arc")
        p.show("sparkle", x = foe.x, y = foe.y, public = True)

def siphon(p, blow):
    p.body.heal(blow.damage / 2)

on("ability", charge, "charge")
on("ability", tumble, "tumble")
on("ability", blink, "blink")
on("hit", execute, "execute")
on("hit", arc, "arc")
on("hit", siphon, "siphon")
