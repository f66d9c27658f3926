# Each new piece of gear rolls a rarity, which gives it a colour, a name and extra stats.

load("gear.star", "tier_of")

COMMON, FINE, RARE, EPIC = range(4)

# A chance, in percent, is that of the rarity or a better one. A piece has as many extra stats as its rarity's number.
RARITIES = {
    FINE: {"name": "Fine", "colour": "#7fd37f", "chance": 35},
    RARE: {"name": "Rare", "colour": "#6fb4ff", "chance": 12},
    EPIC: {"name": "Epic", "colour": "#d29bff", "chance": 3},
}

# The range is for each rank of the piece's tier, in tenths of a point.
TRAITS = [
    {"stat": "power", "low": 5, "high": 10, "before": "Keen", "after": "of the Wolf"},
    {"stat": "armour", "low": 10, "high": 20, "before": "Sturdy", "after": "of the Tortoise"},
    {"stat": "health", "low": 30, "high": 60, "before": "Hale", "after": "of the Bear"},
    {"stat": "mana", "low": 30, "high": 60, "before": "Wise", "after": "of the Owl"},
]

BOSSES = ["salamander", "barrow-captain", "barrow-king", "forgemaster", "ember-queen", "storm-roc"]

def rarity_of(made):
    if made.mob in BOSSES:
        return EPIC if made.random(1, 5) == 1 else RARE
    least, dice = FINE if made.source in ["chest", "craft"] else COMMON, made.random(1, 100)
    return max([least] + [rarity for rarity, row in RARITIES.items() if dice <= row["chance"]])

def roll(made):
    if not made.slot or made.source == "buy":
        return
    rarity = rarity_of(made)
    if rarity == COMMON:
        return
    rank, left, traits = tier_of(made.type)["rank"], list(TRAITS), []
    for _ in range(rarity):
        traits.append(left.pop(made.random(0, len(left) - 1)))
    words = [traits[0]["before"], made.name.lower()] + [trait["after"] for trait in traits[1:2]]
    maker = ", made for " + made.player if made.source == "craft" else ""
    made.data.update(
        name = " ".join(words),
        colour = RARITIES[rarity]["colour"],
        description = RARITIES[rarity]["name"] + maker + ".",
        stats = {trait["stat"]: (made.random(trait["low"], trait["high"]) * rank + 9) // 10 for trait in traits},
    )

on("make", roll)
