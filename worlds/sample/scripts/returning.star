# A stored game may have characters who logged out in the Wilds when their foes were weak. Each is brought to the town, once.
# A migration cannot find them, as one who never took a quest has no state. So each character is marked at its first login elsewhere.

SHELTER = "wardens-shelter"
RETRY_SECONDS = 6  # A teleport lapses after five, and a browser that is loading the map can miss it.

def arrive(p):
    if p.state.get("settled"):
        return
    if p.zone == "wilds":
        p.state["fetched"] = True
        return fetch(p)
    p.state["settled"] = True
    if p.state.pop("fetched", False):
        p.body.cure(SHELTER)
        p.notice("The Wilds have grown dangerous while you were away, so the wardens have brought you to the town.")

def fetch(p):
    p.body.affect(SHELTER)
    p.teleport("town", "square")
    p.after(RETRY_SECONDS, fetch)

on("enter", arrive)
