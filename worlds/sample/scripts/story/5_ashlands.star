# Chapter five, levels 17 to 20: the cult, its Herald and the Ember Queen.

load("story/task.star", "deed", "task")

DUNN = "Sergeant Dunn"
HOUSE = "Look at the house for sale"
ALLY = "magpie-ally"

def dunn_on_herald(p):
    if p.state.get("magpie") == "spared":
        return "The lookout says that you had help from a wanted criminal. I have told him he needs spectacles. Has anyone seen my spoon?"
    return "Alone, too! I shall put that in the report, with two lines under it."

def farewell(p):
    p.set_title("Bellringer")
    magpie = "Somebody has stolen the weathervane, and left a button." if p.state.get("magpie") == "spared" else "Magpie sends her regards from the cells, on my notepaper."
    return ("So it is over. Pim rings the bells now, only because people like them. %s Take the house, %s, " +
            "and stay. The Reeve always has work, and somebody should see to that roc.") % (magpie, p.name)

ASHLANDS = [
    task(
        "hounds",
        title = "Holding the Line",
        text = "Ash hounds prowl east and south-east of Ashwatch. The man who breeds them lives beyond the eastern pack.",
        giver = DUNN,
        after = "casting",
        kill = {"ash-hound": 11, "kennelmaster": 1},
        where = {"ash-hound": "wilds/kennels"},
        reward = {"coins": 480},
        gear = ("storm", "shield"),
        experience = 550,
        offer = "Reinforcements! Just the one? Splendid, that doubles us. Now, the dogs are on fire. Have a word with them, would you, and with their owner?",
        remind = "Don't pat them.",
        thanks = "Lovely. First quiet cup of tea in a month, and it boiled by itself.",
    ),
    task(
        "salve",
        title = "Burn Salve",
        text = "Firebloom grows south of Ashwatch, among the magma slimes.",
        giver = DUNN,
        after = "hounds",
        kill = {"magma-slime": 10},
        collect = {"firebloom": 6},
        where = {"magma-slime": "wilds/flows", "firebloom": "wilds/firebloom-patch"},
        reward = {"coins": 480, "grand-potion": 3, "feast": 2},
        experience = 500,
        offer = "You'll want salve before you go further in. Moss makes it from firebloom, which grows where the mud is. The mud is also on fire.",
        remind = "South. It comes apart when you kill it. Bit of a nuisance.",
        thanks = "Smells dreadful, works a treat. My eyebrows may yet return.",
    ),
    task(
        "pyres",
        title = "Three Pyres",
        text = "The cult feeds the Queen from three pyres round the ruin at the end of the road.",
        giver = DUNN,
        after = "salve",
        kill = {"cultist": 12},
        deeds = [
            deed("Put out the north pyre", "North pyre", "It dies with a sigh that is not quite a fire's."),
            deed("Put out the east pyre", "East pyre", "The ground shivers, like a sleeper whose blanket is pulled."),
            deed("Put out the south pyre", "South pyre", "A voice in the smoke says, very distinctly, \"Who did that?\""),
        ],
        reward = {"coins": 500, "grand-potion": 2},
        gear = ("storm", "trinket"),
        experience = 600,
        offer = "She's awake, but she hasn't had breakfast. The hoods are sending it down through three pyres. I thought we might be rude.",
        accept = "Let us be rude.",
        remind = "North, east and south of the ruin. Their fire flies straight, so don't stand still for it.",
        thanks = "Oh, she didn't like that. Neither did the chap in the tall hat.",
    ),
    task(
        "herald",
        title = "The Herald of Ash",
        text = "The man who bought the bells' silence preaches from a dais, far to the east of Ashwatch.",
        giver = DUNN,
        after = "pyres",
        kill = {"herald": 1},
        reward = {"coins": 550, "grand-potion": 3},
        gear = ("storm", "hands"),
        experience = 500,
        offer = "The Herald. Started all this because he felt the cold, apparently. If you go down to her, he'll come in behind you. So, him first.",
        remind = "Due east. Big ring round him, run out. Small ring round you, also run out.",
        thanks = dunn_on_herald,
    ),
    task(
        "ember-queen",
        title = "No More Lullabies",
        text = "The Ember Queen waits in the Caldera, in the far south-east.",
        giver = DUNN,
        after = "herald",
        kill = {"forgemaster": 1, "ember-queen": 1},
        reward = {"coins": 800},
        gear = ("ember", "weapon"),
        experience = 700,
        offer = "That leaves the lady herself. I'd come, but somebody has to write down what happened. Joking apart: do come back.",
        accept = "I will come back.",
        remind = "There's a stone to bind at by the door. Take every potion that Moss will sell you.",
        thanks = "It's snowing. No, it's ash, but it's cold ash. Well done. Oh, well done.",
    ),
    task(
        "homecoming",
        title = "Emberfall",
        text = "Go back to Emberfall, and tell Warden Maren that it is over.",
        giver = DUNN,
        hand_in = "Warden Maren",
        after = "ember-queen",
        deeds = [deed(HOUSE, "town/home-door")],
        reward = {"coins": 1000},
        gear = ("ember", "trinket"),
        experience = 600,
        offer = "My report is forty pages. You'd better just tell the Warden. She writes that there's a house going, by the way. Twice.",
        remind = "The waystone's quickest.",
        thanks = farewell,
    ),
]

# A Magpie who was spared pays her debt, once the Herald fights.

def repay(p):
    if p.state.get("magpie") == "spared" and p.quest("herald") == "active" and not p.memory.get("repaid"):
        p.memory["repaid"] = True
        p.create(ALLY)

def join_in(e):
    heralds = [body for body in e.nearby(560) if body.type == "herald" and not body.dead]
    if not heralds:
        e.say("We're even. Don't count your buttons.")
        return e.after(3, slip_away)
    if not e.memory.get("greeted"):
        e.memory["greeted"] = True
        e.say("He paid me in fake coin. Move over.")
    e.attack(heralds[0])
    e.after(2, join_in)

def slip_away(e):
    e.show("smoke")
    e.remove()

def alert(a, mob):
    if mob.id == "herald":
        for body in a.nearby(560):
            if body.kind == "player":
                a.post(body, "herald_fights")

on("talk", lambda p: p.advance("homecoming", HOUSE), "home-door")
on("engage", alert, "herald")
on("post", repay, "herald_fights")
on("appear", join_in, ALLY)
