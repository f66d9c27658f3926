# The pair of skills that each class is offered at each level. An ability's numbers are in data/abilities.toml.

LEVELS = [4, 7, 10, 14, 17, 20]

def ability(id, name, text):
    return {"id": id, "name": name, "text": text, "icon": ui.image("art/skills/%s.png" % id)}

def passive(id, name, text, stat, amount):
    return {"id": id, "name": name, "text": text, "icon": ui.image("art/skills/more-%s.png" % stat), "bonus": {stat: amount}}

SKILLS = {
    "fighter": [
        (
            ability("charge", tr("Charge"), tr("Rushes at a foe, and stuns it for a second.")),
            ability("rend", tr("Rend"), tr("Makes a foe bleed for eight seconds.")),
        ),
        (
            passive("toughness", tr("Toughness"), tr("You always have 50 more health."), "health", 50),
            passive("ferocity", tr("Ferocity"), tr("You always have 5 more power."), "power", 5),
        ),
        (
            ability("second-wind", tr("Second wind"), tr("Heals you, and goes on healing for five seconds.")),
            ability("war-cry", tr("War cry"), tr("You and the friends around you have 16 more power for twelve seconds.")),
        ),
        (
            ability("shockwave", tr("Shockwave"), tr("Hits every foe around you, and stuns them for two seconds.")),
            ability("execute", tr("Execute"), tr("A heavy blow, doubled against a foe with under a third of its health.")),
        ),
        (
            passive("iron-skin", tr("Iron skin"), tr("You always have 30 more armour."), "armour", 30),
            passive("stamina", tr("Stamina"), tr("You always have 70 more mana."), "mana", 70),
        ),
        (
            ability("last-stand", tr("Last stand"), tr("For eight seconds you take half the damage, and heal.")),
            ability("whirlwind", tr("Whirlwind"), tr("A great blow to every foe around you.")),
        ),
    ],
    "archer": [
        (
            ability("piercing-shot", tr("Piercing shot"), tr("Flies where you aim, through up to five foes.")),
            ability("tumble", tr("Tumble"), tr("Rolls you quickly the way that you aim.")),
        ),
        (
            passive("hardiness", tr("Hardiness"), tr("You always have 45 more health."), "health", 45),
            passive("steady-hand", tr("Steady hand"), tr("You always have 5 more power."), "power", 5),
        ),
        (
            ability("field-dressing", tr("Field dressing"), tr("Heals you for six seconds.")),
            ability("thorn-net", tr("Thorn net"), tr("Hurts a foe and all near it, and slows them for six seconds.")),
        ),
        (
            ability("aimed-shot", tr("Aimed shot"), tr("Stand still for a moment, and hit very hard.")),
            ability("fire-arrow", tr("Fire arrow"), tr("Sets a foe and all near it alight for four seconds.")),
        ),
        (
            passive("evasion", tr("Evasion"), tr("You always have 25 more armour."), "armour", 25),
            passive("deep-quiver", tr("Deep quiver"), tr("You always have 80 more mana."), "mana", 80),
        ),
        (
            ability("arrow-storm", tr("Arrow storm"), tr("Rains arrows on a wide circle around a foe.")),
            ability("deadeye", tr("Deadeye"), tr("You have 60 more power for ten seconds.")),
        ),
    ],
    "caster": [
        (
            ability("arc", tr("Arc"), tr("Lightning strikes a foe, and leaps to two more.")),
            ability("ward", tr("Ward"), tr("You or a friend have 100 more armour for eight seconds.")),
        ),
        (
            passive("vigour", tr("Vigour"), tr("You always have 45 more health."), "health", 45),
            passive("focus", tr("Focus"), tr("You always have 5 more power."), "power", 5),
        ),
        (
            ability("blink", tr("Blink"), tr("Carries you in a flash the way that you aim.")),
            ability("frost-nova", tr("Frost nova"), tr("Hurts every foe around you, and holds them for three seconds.")),
        ),
        (
            ability("ignite", tr("Ignite"), tr("Burns a foe for eight seconds.")),
            ability("renewal", tr("Renewal"), tr("Heals you and the friends around you for six seconds.")),
        ),
        (
            passive("stone-skin", tr("Stone skin"), tr("You always have 25 more armour."), "armour", 25),
            passive("deep-well", tr("Deep well"), tr("You always have 180 more mana."), "mana", 180),
        ),
        (
            ability("meteor", tr("Meteor"), tr("After a long cast, crushes a foe and all near it.")),
            ability("siphon", tr("Siphon"), tr("Drains a foe, and heals you by half of the damage.")),
        ),
    ],
}
