# A player's side of a bout. It is in a match that is not lethal from its arrival until it leaves.

load("prizes.star", "pay")

RING = "area:arena-ring"
LEAVE_SECONDS = 4
RETRY_SECONDS = 6  # A teleport lapses after five. No link leads out, so one whose connection had stalled needs another.

def stand_down(p):
    p.set_team("resting", match = "arena", lethal = False)
    p.heal(p.stat("health"), p.stat("mana"))

def arrive(p):
    # The bout's number is stored, so one who logs out and in again is not healed and cannot go on.
    if not p.instance or p.state.get("bout") == p.instance["id"]:
        p.set_team("resting", match = "arena", lethal = False)
        p.post(RING, "arena_beaten", p.id)
        return leave(p)
    p.state["bout"] = p.instance["id"]
    stand_down(p)
    p.post(RING, "arena_arrived", p.instance)

def begin(p):
    p.set_team("fighter %d" % p.id, match = "arena", lethal = False)
    p.notice("Fight!")
    p.show("burst", "warning")

def defeat(p):
    if p.zone == "arena":
        p.post(RING, "arena_beaten", p.id)

def finish(p, winner):
    if p.memory.get("finished"):
        return
    p.memory["finished"] = True
    stand_down(p)
    p.after(LEAVE_SECONDS, leave)
    if winner == None:
        return p.notice("The bout ends without a winner.")
    p.notice("You have won the bout!" if winner == p.id else "You have lost the bout.")
    p.post("character:%d" % p.id, "deed", {"kind": "arena", "what": "won" if winner == p.id else "lost", "count": 1})
    if winner == p.id:
        p.show("sparkle", "level")
        pay(p, p.instance.get("gladiator"))

def leave(p):
    zone, x, y = p.state.get("came_from", [None, 0, 0])
    if zone:
        p.teleport(zone, x = x, y = y)
        p.after(RETRY_SECONDS, leave)

on("enter", arrive, "arena")
on("post", lambda p: p.notice("Get ready. Nobody dies here, and nothing is lost."), "arena_countdown")
on("post", begin, "arena_began")
on("defeat", defeat)
on("post", finish, "arena_ended")
