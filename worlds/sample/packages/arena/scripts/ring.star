# The ring's spawn referees a bout. It alone decides who has won, so two who fall together cannot both win.

COUNTDOWN_SECONDS = 4
ARRIVAL_SECONDS = 15  # How long the first fighter waits for the second.
LONGEST_SECONDS = 120

def present(a):
    return [body.character for body in a.nearby(560) if body.kind == "player"]

def fighter_arrived(a, bout):
    if a.memory.get("stage") == "over":
        a.post("zone", "arena_ended", None)
    elif "stage" not in a.memory:
        a.memory.update(stage = "waiting", bout = bout, until = a.now + ARRIVAL_SECONDS)
        a.after(0.5, watch)

def watch(a):
    stage, here = a.memory["stage"], present(a)
    complete = len(here) == len(a.memory["bout"]["fighters"])
    if stage == "over":
        return
    if stage == "waiting" and complete:
        a.memory.update(stage = "countdown", until = a.now + COUNTDOWN_SECONDS)
        a.post("zone", "arena_countdown")
    elif stage == "fighting" and not complete:
        end(a, here[0] if here else 0)
    elif a.now >= a.memory["until"] and stage == "countdown" and complete:
        begin(a)
    elif a.now >= a.memory["until"]:
        end(a, None)
    a.after(0.5, watch)

def begin(a):
    a.memory.update(stage = "fighting", until = a.now + LONGEST_SECONDS)
    a.post("zone", "arena_began")
    gladiator = a.memory["bout"].get("gladiator")
    if gladiator:
        a.spawn(gladiator, a.x + 144, a.y)

def end(a, winner):
    """`winner` is a character's id, 0 for the gladiator, or None for a draw."""
    a.memory["stage"] = "over"
    for mob in a.mobs:
        mob.despawn()
    a.post("zone", "arena_ended", winner)

def fighter_beaten(a, loser):
    if a.memory.get("stage") == "fighting":
        others = [id for id in a.memory["bout"]["fighters"] if id != loser]
        end(a, others[0] if others else 0)

def gladiator_beaten(a, mob):
    if a.memory["stage"] == "fighting":
        end(a, a.memory["bout"]["fighters"][0])

on("post", fighter_arrived, "arena_arrived")
on("post", fighter_beaten, "arena_beaten")
on("engage", lambda a, mob: mob.say("Guard yourself!"), "arena-ring")
on("die", gladiator_beaten, "arena-ring")
