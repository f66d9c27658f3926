# Pim walks from the Foresters' Camp to the Crossroads, and is ambushed three times.

load("story/attacks.star", "LOOK_SECONDS", "attackers_remain", "call_attackers", "owner_is_near", "tell_owner")
load("story/task.star", "deed")

PIM = "pim-on-the-road"
TILE = 48
CALL_EVERY = 10  # Looks between two calls to a guard who has strayed.

def leg(x, y, line, ambush = None, goal = None):
    return {"x": x * TILE, "y": y * TILE, "line": line, "ambush": ambush, "goal": goal}

# Pim says a leg's line as he sets out on it.
ROUTE = [
    leg(152, 72, "I know the way! I've seen a map."),
    leg(146, 78, "Did you know that a bell's tongue is really called a clapper?", "ambush-1", "Guard Pim as far as the river"),
    leg(144, 90, "I wasn't scared. That was a battle cry."),
    leg(142, 99, "The Queen's been asleep three hundred years. I'd be cross too."),
    leg(140, 108, "That bush has boots on.", "ambush-2", "Guard Pim beyond the ford"),
    leg(143, 119, "Do you think Master Anselm will like me?"),
    leg(146, 130, "Nobody would try it three times.", "ambush-3", "Guard Pim on the last mile"),
    leg(149, 142, "I'm going to stop saying things."),
    leg(156, 153, "There it is! Race you!", goal = "See Pim into the camp"),
]
ESCORT_DEEDS = [deed(stop["goal"], "wilds/" + (stop["ambush"] or "Bellkeeper Anselm")) for stop in ROUTE if stop["goal"]]

def set_out(p):
    p.create(PIM)

def walk_on(e, looks = 0):
    if not owner_is_near(e, 320):
        # The arrow leads to the next ambush, so a player who follows it can outrun him.
        if looks % CALL_EVERY == 1:
            tell_owner(e, "pim_waits", [e.x, e.y])
        return e.after(LOOK_SECONDS, walk_on, looks + 1)
    stop = ROUTE[e.memory.setdefault("leg", 0)]
    e.say(stop["line"])
    e.walk_to(stop["x"], stop["y"])

def reach(e):
    area = ROUTE[e.memory["leg"]]["ambush"]
    if not area:
        return finish_leg(e)
    e.say("Bandits! Help!")
    call_attackers(e, area, "cutthroat", [[e.x - 190, e.y + 60], [e.x + 190, e.y + 60], [e.x, e.y + 230]])
    e.after(LOOK_SECONDS, cower)

def cower(e):
    if attackers_remain(e, "cutthroat"):
        e.after(LOOK_SECONDS, cower)
    else:
        finish_leg(e)

def finish_leg(e):
    goal = ROUTE[e.memory["leg"]]["goal"]
    if goal:
        tell_owner(e, "escort_goal", goal)
    e.memory["leg"] += 1
    if e.memory["leg"] < len(ROUTE):
        walk_on(e)
    else:
        e.remove()

def call_back(p, at):
    east, south = at[0] - p.x, at[1] - p.y
    if abs(east) > abs(south):
        way = "east" if east > 0 else "west"
    else:
        way = "south" if south > 0 else "north"
    p.notice("Pim will not go on without you. He is waiting to the %s." % way)

def lose(p):
    if p.quest("escort") == "active":
        p.cancel_quest("escort")
        p.notice("Pim has run back to the Foresters' Camp. Ranger Wren will send him out again.")
        p.post(p.body, "story_moved")

def progress(p, goal):
    p.advance("escort", goal)
    p.post(p.body, "story_moved")

on("appear", lambda e: e.after(4, walk_on), PIM)  # Time to read what Wren says.
on("arrive", reach, PIM)
on("fall", lambda e: tell_owner(e, "pim_fled"), PIM)
on("post", progress, "escort_goal")
on("post", call_back, "pim_waits")
on("post", lose, "pim_fled")
on("enter", lose)  # What a player has created is gone once it has left the zone.
