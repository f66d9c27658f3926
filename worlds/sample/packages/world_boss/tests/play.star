load("@bosses/tactics.star", "act", "at", "collect", "fight", "near")

def play_roc(p, roc, party):
    eyes = p.bodies("storm-eye")
    path = [(b.x, b.y, 60) for b in p.bodies("roc-shadow")]
    goal = None
    if eyes:
        goal = at(p) if near(at(p), at(eyes[0]), 90) else at(eyes[0])
    elif "roc-prey" in p.find(p).effects:
        stone = p.bodies("storm-stone")[0]
        goal = (stone.x + (stone.x - roc.x) // 4, stone.y + (stone.y - roc.y) // 4)
    elif path:
        goal = at(p)
    act(p, roc, goal, path)

def beat_roc(t, party):
    """Plays from the place roc-nest to the loot. The roc must have landed."""
    return fight(t, party, "storm-roc", play_roc) and collect(t, party)
