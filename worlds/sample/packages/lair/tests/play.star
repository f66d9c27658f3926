load("@bosses/tactics.star", "attack", "collect", "fight", "hurry", "is_shut", "tile")

def enter_den(t, party):
    if is_shut(party, "Iron gate"):
        party[0].open("Iron gate")
    return hurry(t, party, tile(16, 16))

def clear_lair(t, party, tactic = attack):
    """Plays from the entrance to the looted hoard."""
    return enter_den(t, party) and fight(t, party, "salamander", tactic) and collect(t, party, "Salamander's hoard")
