# Warden Maren's three quests. docs/makers/scripting.md explains everything that is used here.

WARDEN = "Warden Maren"

quest(
    "slimes",
    title = "Slime in the Furrows",
    text = "The farm, through the south-west gate, is overrun. Thin out the slimes.",
    giver = WARDEN,
    kill = {"slime": 3},
    reward = {"coins": 20, "potion": 2},
    experience = 70,
)

quest(
    "pelts",
    title = "Proof Against Fire",
    text = "Wet hides keep off sparks. The farm's rats have dragged wolf pelts to their nests.",
    giver = WARDEN,
    after = "slimes",
    kill = {"rat": 2},
    collect = {"wolf-pelt": 2},
    reward = {"coins": 30, "iron-key": 1},
    experience = 200,
)

quest(
    "salamander",
    title = "What Burns Below",
    text = "The Salamander lies beyond the portal north of the square. Step out of the glowing circles.",
    giver = WARDEN,
    after = "pelts",
    kill = {"salamander": 1},
    reward = {"coins": 150, "helmet": 1},
    experience = 400,
)

# For each quest: the offer, the reminder and the thanks.
LINES = {
    "slimes": (
        "Something has driven the beasts out of the hills and onto our farm. Will you deal with the slimes?",
        "The farm gate is to the south-west. Three slimes will do.",
        "Good. But slimes only flee from heat, and that worries me.",
    ),
    "pelts": (
        "If it is fire that comes, I want hides for the roofs. The rats on the farm have stolen ours.",
        "Two rats fewer, and two pelts more. Wolves have them too, if you dare.",
        "Scorched already. So it is awake.",
    ),
    "salamander": (
        "It is the Salamander, beyond the portal. Take friends if you have them. Will you go?",
        "The portal is north of the square.",
        "The ground is cooling. Emberfall owes you its roofs.",
    ),
}

def warden(p):
    for id, (offer, reminder, thanks) in LINES.items():
        status = p.quest(id)
        if status == "new":
            return p.say(offer, choice("I will.", accept, id), choice("Not now."))
        if status == "active":
            return p.say(reminder)
        if status == "ready":
            p.complete_quest(id)
            return p.say(thanks, choice("What now?", warden))
    p.say("Rest, %s. You have earned it." % p.name)

def accept(p, id):
    p.start_quest(id)
    p.say(LINES[id][1])

on("talk", warden, WARDEN)
