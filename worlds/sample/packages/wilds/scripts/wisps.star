# Wisps live in Lantern Meadow from dusk to dawn.

WISPS = 5
RETURN_SECONDS = 20

def kindle(a, most = WISPS):
    if a.night:
        for _ in range(min(most, WISPS - len(a.mobs))):
            a.spawn("wisp", a.x + a.random(-300, 300), a.y + a.random(-200, 200))

def put_out(a):
    for mob in a.mobs:
        a.show("smoke", x = mob.x, y = mob.y)
        mob.despawn()

on("night", kindle, "lantern-meadow")
on("day", put_out, "lantern-meadow")

# Each death brings back one. If each refilled the meadow, a crowd would breed wisps and timers faster and faster.
on("die", lambda a, mob: a.after(RETURN_SECONDS, kindle, 1), "lantern-meadow")
