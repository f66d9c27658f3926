# The Salamander's fight. A mob's phase starts at 0 in each fight, and if it gives up
# its helpers leave. Its hoard needs no script: see the chest's properties in the map.

def engage(a, mob):
    if mob.id == "salamander":
        mob.say("Who lets in the cold?")

def hurt(a, mob):
    if mob.id != "salamander":
        return
    if mob.phase == 0 and mob.health * 2 < mob.max_health:
        mob.set_phase(1)
        mob.say("The floor is mine too!")
        mob.cast("eruption")
    elif mob.phase == 1 and mob.health * 5 < mob.max_health:
        mob.set_phase(2)
        mob.say("Up, my embers!")
        if len(a.mobs) == 1:
            a.spawn("slime", mob.x - 96, mob.y)
            a.spawn("slime", mob.x + 96, mob.y)

def die(a, mob):
    if mob.id == "salamander":
        for other in a.mobs:
            other.despawn()

on("engage", engage, "salamander")
on("hurt", hurt, "salamander")
on("die", die, "salamander")
