# Hilda shows a player only the gear of its own class, one tier at a time.

load("gear.star", "SHARED_PIECES", "TIERS", "piece_for")

# A piece costs its tier's price times this, in tenths. That is well over what a merchant pays for it.
WEIGHTS = {"weapon": 25, "body": 20, "head": 12, "shield": 10, "legs": 10, "feet": 8, "hands": 8, "trinket": 12}

def show(p, tier):
    # Odo and Brenna have the first weapons, hats and coats.
    slots = ["shield"] + SHARED_PIECES.keys() if tier == "plain" else WEIGHTS.keys()
    p.open_shop({piece_for(p.class_id, tier, slot): TIERS[tier]["price"] * WEIGHTS[slot] // 10 for slot in slots})

def talk(p):
    p.say("Now and then a piece of mine turns out fine. What Brenna makes from your own ore always does.", *[
        choice(tr("{tier} gear, from level {level}").format(tier = tr(tier["name"]), level = tier["level"]), show, id)
        for id, tier in TIERS.items()
        if "price" in tier
    ])

on("talk", talk, "Hilda")
