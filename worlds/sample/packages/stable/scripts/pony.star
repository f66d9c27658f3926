# The pony. Its look and speed are stored with the character, so a ride goes on through a gate and a logout.

RIDING_ZONES = setting("riding_zones")
CALM_SECONDS = 5  # After a blow, so that the pony is no way out of a fight.

def use_bridle(p):
    if p.mount:
        return dismount(p)
    if p.zone not in RIDING_ZONES:
        p.refuse("There is no room to ride here.")
    if p.now < p.memory.get("calm_at", 0):
        p.refuse("The pony will not come to a fight.")
    p.set_look(mount = "pony")
    p.set_bonus("speed", setting("riding_speed"))
    p.show("smoke", public = True)
    p.post("character:%d" % p.id, "deed", {"kind": "ride", "what": "pony", "count": 1})

def dismount(p):
    if p.mount:
        p.set_look()
        p.set_bonus("speed", 0)

def arrive(p):
    if p.zone not in RIDING_ZONES:
        dismount(p)

# Mobs and entities give and take blows too.
def startle(host, blow):
    if type(host) == "Player":
        host.memory["calm_at"] = host.now + CALM_SECONDS
        dismount(host)

on("use", use_bridle, "pony-bridle")
on("enter", arrive)
on("death", dismount)
on("hit", startle)
on("struck", startle)
