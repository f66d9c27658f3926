# A task is a quest with the words that go with it. The chapters list theirs, and quests.star plays them.

load("gear.star", "piece_for")

def task(id, giver, offer, remind, thanks, accept = "I will.", deeds = [], gear = None, started = None, where = {}, **details):
    """Defines a quest.

    offer, remind and thanks are what is said when it is new, under way and handed in. thanks may be a function of the player.
    deeds are its custom goals, in order. gear is a (tier, slot) for a reward that fits the class. started(p) runs as it is taken.
    The other arguments are those of quest().
    """
    places = dict(where)
    places.update({d["goal"]: d["at"] for d in deeds})
    quest(id, giver = giver, goals = {d["goal"]: d["count"] for d in deeds}, where = places, **details)
    return {
        "id": id,
        "title": details["title"],
        "giver": giver,
        "hand_in": details.get("hand_in", giver),
        "offer": offer,
        "accept": accept,
        "remind": remind,
        "thanks": thanks,
        "deeds": deeds,
        "gear": gear,
        "started": started,
    }

def deed(goal, at, told = None, too_soon = None, count = 1):
    """A custom goal, at the place to which the arrow leads.

    With told, using the prop named `at` does it, and the player reads that text. With too_soon, it must be the last thing left to do.
    """
    return {"goal": goal, "at": at, "told": told, "too_soon": too_soon, "count": count}

def under_way(p, id):
    return p.quest(id) in ("active", "ready")

def give_gear(p, tier, slot):
    p.give(piece_for(p.class_id, tier, slot))
