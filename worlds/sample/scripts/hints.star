# What a new player is taught, and when. Of the hints that are open, the one defined first is on the screen.

load("gear.star", "TIERS")
load("skill_table.star", "LEVELS")
load("skills.star", "chosen_skills")

# A character above this level has found the basics out, with hints or without.
BEGINNER = 3

# The foes of the Greenwood, up to this level, are the first that can wear a careless player down.
LEARNER = 9

BEYOND_THE_GATES = ["farm", "lair", "wilds"]

hint(
    "walk",
    "Walk with {W} {A} {S} {D}, or click where you want to go.",
    touch = "Walk with the stick, or tap where you want to go.",
    until = "walk",
)
hint(
    "corpse",
    "Your bag and coins lie where you fell. Go back and click your corpse to recover them. The map ({M}) shows it.",
    touch = "Your bag and coins lie where you fell. Go back and tap your corpse to recover them. The map shows it.",
    until = "recover",
)
hint("death", "Take care outside the town. If you fall there, your bag and coins stay on your corpse until you go back for them.")
hint(
    "lair",
    "Click the gate to open it. When the ground under you glows, step out of the circle!",
    touch = "Tap the gate to open it. When the ground under you glows, step out of the circle!",
    until = "kill",
)
hint("hoard", "The Salamander's hoard is yours now. An iron key opens the chest.", until = "pick_up")
hint("rest", "You are badly hurt. Wounds heal by themselves between fights, so wait before you take on the next foe.")
hint(
    "bind",
    "Click the camp's blue stone. If you fall, you then rise here, and not in the town.",
    touch = "Tap the camp's blue stone. If you fall, you then rise here, and not in the town.",
    until = "kill",
)
hint("supplies", "The foes here hit hard. Put your greater potions on the hotbar, and buy more from the pedlar.", until = "buy")
hint("fox", "Use the whistle in your bag to call the fox. It fights beside you.", until = "use")
hint(
    "fight",
    "Click a foe to attack it. You keep striking until it falls.",
    touch = "Tap a foe to attack it. You keep striking until it falls.",
    until = "kill",
)
hint(
    "loot",
    "Foes leave sacks of loot behind. Click a sack, or press {E} beside it, to take what is in it.",
    touch = "Foes leave sacks of loot behind. Tap a sack to take what is in it.",
    until = "pick_up",
)
hint(
    "talk",
    "A gold ! marks someone with a quest. Follow the arrow, and click them to talk.",
    touch = "A gold ! marks someone with a quest. Follow the arrow, and tap them to talk.",
    until = "talk",
)
hint(
    "skills",
    "You can choose your first skill. Press {T} to open Skills.",
    touch = "You can choose your first skill. Tap More…, then Skills.",
)
hint(
    "wear",
    "You have armour in your bag. Press {B}, click the armour and choose Equip.",
    touch = "You have armour in your bag. Open the Bag, tap the armour and choose Equip.",
    until = "equip",
)
hint(
    "militia",
    "You can now wear militia gear, and the Salamander hits hard. Press {B}, and equip all that you have of it.",
    touch = "You can now wear militia gear, and the Salamander hits hard. Open the Bag, and equip all that you have of it.",
    until = "equip",
)
hint(
    "ability",
    "Press {2} in a fight to use your second ability. It hits harder, and costs mana.",
    touch = "In a fight, tap the second icon of the hotbar. That ability hits harder, and costs mana.",
    until = "ability",
)
hint(
    "potions",
    "Potions heal you in a fight. Open the bag with {B}, click one, choose \"Put on the hotbar\", and then an empty slot.",
    touch = "Potions heal you in a fight. Open the Bag, tap one, choose \"Put on the hotbar\", and then an empty slot.",
    until = "use",
)
hint(
    "log",
    "The arrow leads to the gold line of your quest. {J} opens the log, where you can track another, and {M} the map.",
    touch = "The arrow leads to the gold line of your quest. In Quests you can track another, and the Map shows the way.",
)

def enter(p):
    if p.zone != "lair" and p.quest("salamander") in ("ready", "done"):
        p.end_hint("hoard")
    if p.zone == "lair" and p.quest("salamander") != "done":
        p.show_hint("lair")
    if p.level >= LEVELS[0] and not chosen_skills(p):
        p.show_hint("skills")
    if p.level > BEGINNER:
        return
    has_met_warden = p.quest("slimes") != "new"
    if p.zone == "town" and not has_met_warden:
        p.show_hint("walk")
        p.show_hint("talk")
    elif p.zone in BEYOND_THE_GATES:
        p.show_hint("fight")

        # One who comes from the Warden has had the warning on the screen all the way to the gate.
        if has_met_warden:
            p.end_hint("death")
        else:
            p.show_hint("death")

def warn(p):
    if p.level <= BEGINNER:
        p.show_hint("death")

def kill(p, mob):
    if mob == "salamander":
        p.show_hint("hoard")
    elif p.level <= LEARNER and p.health < p.stat("health") / 2:
        p.show_hint("rest")
    if p.level <= BEGINNER:
        p.show_hint("loot")
        p.show_hint("ability")

def pick_up(p, item, count):
    if p.level <= BEGINNER:
        p.show_hint("potions")

def reward_armour(p):
    # This file loads before quests.star, so the quest has not been handed in yet.
    if p.quest("hides") == "ready":
        p.show_hint("wear")
        p.show_hint("log")

def prepare_for_the_wilds(p):
    if p.level <= LEARNER:
        p.show_hint("bind")
    if p.quest("ranger") == "ready":
        p.show_hint("supplies")
    if p.quest("snares") == "ready":
        p.show_hint("fox")

def fall(p):
    p.show_hint("corpse")
    if p.zone == "lair":
        p.end_hint("lair")

def leave_it_to_the_boss(p):
    # Its advice says the same, and on a phone the hint would cover the fight.
    if p.zone == "lair":
        p.end_hint("lair")

def level_up(p, level):
    if level == LEVELS[0]:
        p.show_hint("skills")
    if level == TIERS["militia"]["level"] and p.quest("salamander") != "done":
        p.show_hint("militia")

def deed(p, done):
    if done["kind"] == "skill":
        p.end_hint("skills")

on("enter", enter)
on("talk", warn, "Warden Maren")
on("kill", kill)
on("pick_up", pick_up)
on("talk", reward_armour, "pim-in-town")
on("talk", prepare_for_the_wilds, "Ranger Wren")
on("level_up", level_up)
on("post", deed, "deed")
on("death", fall)
on("post", leave_it_to_the_boss, "boss_advice")
