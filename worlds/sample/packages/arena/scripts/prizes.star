# What a win brings. Only the first few of a day pay, so two friends cannot trade wins for ever.

load("@leaderboard/scores.star", "add_score")

PAID_WINS = setting("paid_wins")
DUEL_POINTS = 5

GLADIATORS = {
    "gladiator-pell": {"name": tr("Recruit Pell"), "level": 3, "points": 1},
    "gladiator-marta": {"name": tr("Marta the Anvil"), "level": 7, "points": 2},
    "gladiator-brand": {"name": tr("Sir Brand"), "level": 11, "points": 3},
    "gladiator-ysolde": {"name": tr("Ysolde Stormborn"), "level": 15, "points": 4},
    "gladiator-korr": {"name": tr("Korr the Unbeaten"), "level": 20, "points": 5, "title": tr("Champion")},
}

def wins_today(p):
    day, wins = p.state.get("wins", [0, 0])
    return wins if day == p.date["days"] else 0

def is_worthy(p, gladiator):
    return GLADIATORS[gladiator]["level"] + setting("level_gap") >= p.level

def pay(p, gladiator):
    if gladiator and "title" in GLADIATORS[gladiator]:
        p.set_title(GLADIATORS[gladiator]["title"])
    if wins_today(p) >= PAID_WINS or gladiator and not is_worthy(p, gladiator):
        return
    p.state["wins"] = [p.date["days"], wins_today(p) + 1]
    add_score(p, setting("board"), GLADIATORS[gladiator]["points"] if gladiator else DUEL_POINTS)
    p.state["owed"] = p.state.get("owed", 0) + (1 if gladiator else 2)
    hand_over(p)

def hand_over(p):
    """Gives the laurels that are owed. If they do not fit, the captain keeps them."""
    owed = p.state.get("owed")
    if owed and p.fits("laurel", owed):
        p.give("laurel", p.state.pop("owed"))
    elif owed:
        p.notice("Your bag is full, so the captain keeps your laurels for you.")
