# The tiers of gear, and what a piece's id says about it. data/items.toml has the pieces themselves.

# `rank` multiplies what rolls and refinements add. `price` is the armourer's for a piece of weight 1.
TIERS = {
    "plain": {"name": tr("Plain"), "level": 1, "rank": 1, "ore": "iron-ore", "price": 10},
    "militia": {"name": tr("Militia"), "level": 5, "rank": 2, "ore": "iron-ore", "price": 40},
    "silver": {"name": tr("Silver"), "level": 10, "rank": 3, "ore": "silver-ore", "price": 120},
    "storm": {"name": tr("Storm"), "level": 15, "rank": 4, "ore": "storm-ore", "price": 260},
    "ember": {"name": tr("Ember"), "level": 20, "rank": 5, "ore": "ember-ore"},
}

SHARED_PIECES = {"legs": "leggings", "feet": "boots", "hands": "gloves", "trinket": "charm"}

PIECES = {
    "fighter": {"weapon": "sword", "head": "helm", "body": "mail", "shield": "shield"} | SHARED_PIECES,
    "archer": {"weapon": "bow", "head": "hood", "body": "jerkin", "shield": "quiver"} | SHARED_PIECES,
    "caster": {"weapon": "staff", "head": "hat", "body": "robe", "shield": "tome"} | SHARED_PIECES,
}

# The first tier's weapons, hats and coats have ids of their own.
FIRST_PIECES = {
    "fighter": {"weapon": "iron-sword", "head": "helmet", "body": "leather-armour"},
    "archer": {"weapon": "long-bow", "head": "hood", "body": "leather-armour"},
    "caster": {"weapon": "fire-staff", "head": "wizard-hat", "body": "robe"},
}

def piece_for(class_id, tier, slot):
    """The id of the item that a class wears in a slot."""
    if tier == "plain" and slot in FIRST_PIECES[class_id]:
        return FIRST_PIECES[class_id][slot]
    return tier + "-" + PIECES[class_id][slot]

def tier_of(item_id):
    return TIERS.get(item_id.split("-")[0], TIERS["plain"])
