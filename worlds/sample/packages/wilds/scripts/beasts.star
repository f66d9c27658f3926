# What the creatures of the Wilds do beyond their abilities. A mob's phase starts at 0 in each fight.

def knock_back(a, blow):
    if blow.other and a.body:
        blow.other.push(a.body.x, a.body.y, 90)

def reel_in(a, blow):
    if blow.other and a.body:
        blow.other.dash(a.body.x, a.body.y)

def drain(a, blow):
    if a.body:
        a.body.heal(blow.damage * 4)

on("hit", knock_back, "boar-gore")
on("hit", knock_back, "tusker-charge")
on("hit", knock_back, "matriarch-gust")
on("hit", reel_in, "toad-tongue")
on("hit", drain, "wight-drain")

def first_below(mob, percent, phase = 0):
    """Whether the mob has just fallen below a share of its health. If so, its next phase begins."""
    if mob.phase != phase or mob.health * 100 >= mob.max_health * percent:
        return False
    mob.set_phase(phase + 1)
    return True

def pray(a, mob):
    if first_below(mob, 35):
        mob.say("Mother of embers, keep me warm!")
        mob.heal(mob.max_health // 6)
        a.show("heal", x = mob.x, y = mob.y)

def bristle(a, mob):
    if first_below(mob, 35) and mob.body:
        mob.body.affect("cornered")

def blink(a, mob):
    if (first_below(mob, 66) or first_below(mob, 33, phase = 1)) and mob.body:
        a.show("ice", x = mob.x, y = mob.y)
        mob.body.jump_to(mob.x + a.random(-160, 160), mob.y + a.random(-120, 120))

def split(a, mob):
    if mob.id == "magma-slime" and len(a.mobs) < 12:
        a.spawn("magma-drop", mob.x - 24, mob.y)
        a.spawn("magma-drop", mob.x + 24, mob.y)

on("hurt", pray, "acolyte")
on("hurt", pray, "cultist")
on("hurt", pray, "brother-cinder")
on("hurt", bristle, "crag-wolf")
on("hurt", blink, "lantern-meadow")
on("die", split, "magma-slime")
