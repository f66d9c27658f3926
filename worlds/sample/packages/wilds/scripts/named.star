# The named foes. If one gives up a fight, its helpers leave.

load("beasts.star", "first_below")

def greeter(id, line):
    def greet(a, mob):
        if mob.id == id:
            mob.say(line)

    return greet

def magpie_hurt(a, mob):
    if mob.id == "magpie" and first_below(mob, 50):
        mob.say("Lads! Earn your supper!")
        a.spawn("magpie-hand", mob.x - 72, mob.y + 48)
        a.spawn("magpie-hand", mob.x + 24, mob.y + 72)

def magpie_beaten(a, mob):
    if mob.id == "magpie":
        for other in a.mobs:
            other.despawn()

def gullet_hurt(a, mob):
    if first_below(mob, 60) or first_below(mob, 25, phase = 1):
        mob.say("BONNNG.")
        mob.cast("gullet-flop")

def herald_hurt(a, mob):
    if mob.id == "herald" and (first_below(mob, 66) or first_below(mob, 33, phase = 1)):
        mob.say("Rise, little coals!")
        a.spawn("magma-drop", mob.x - 96, mob.y)
        a.spawn("magma-drop", mob.x + 96, mob.y)

on("engage", greeter("magpie", "If it shines, it's mine. Do you shine?"), "magpie")
on("hurt", magpie_hurt, "magpie")
on("die", magpie_beaten, "magpie")
on("hurt", gullet_hurt, "old-gullet")
on("engage", greeter("herald", "Hush. She is nearly awake."), "herald")
on("hurt", herald_hurt, "herald")
