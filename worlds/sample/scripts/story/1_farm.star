# Chapter one, levels 1 to 5: the town, the farm and the Salamander.

load("story/task.star", "deed", "task")

MAREN = "Warden Maren"
HOB = "Farmer Hob"
CRAFT = "Have Brenna make you something"

FARM = [
    task(
        "slimes",
        title = "Slime in the Furrows",
        text = "The farm, through the south-west gate, is overrun. Thin out the slimes.",
        giver = MAREN,
        kill = {"slime": 3},
        reward = {"coins": 20, "potion": 2},
        experience = 70,
        offer = "Something has driven the beasts out of the hills and onto our farm. Will you deal with the slimes?",
        remind = "The farm gate is to the south-west. Three slimes will do.",
        thanks = "Good. But slimes only flee from heat, and that worries me.",
    ),
    task(
        "pelts",
        title = "Proof Against Fire",
        text = "Wet hides keep off sparks. The farm's rats have dragged wolf pelts to their nests.",
        giver = MAREN,
        after = "slimes",
        kill = {"rat": 2},
        collect = {"wolf-pelt": 2},
        where = {"wolf-pelt": "farm/rat"},
        reward = {"coins": 30, "iron-key": 1},
        experience = 200,
        offer = "If it is fire that comes, I want hides for the roofs. The rats on the farm have stolen ours.",
        remind = "Two rats fewer, and two pelts more.",
        thanks = "Scorched already. So something is awake.",
    ),
    task(
        "hides",
        title = "Wet Work",
        text = "Soak the hides in the trough by the fountain, and take them to Pim.",
        giver = MAREN,
        hand_in = "pim-in-town",
        after = "pelts",
        deeds = [deed("Soak the hides in the trough", "Water trough", "The hides drink their fill. So do your boots.")],
        reward = {"coins": 30, "leather-armour": 1},
        experience = 60,
        offer = "Dry hides are only kindling. Soak them, and give them to Pim. He climbs the roofs anyway, so he may as well be useful.",
        remind = "The trough is by the fountain. Pim is never far from it.",
        thanks = "Ugh, they drip! Here, have this jerkin; I'll never grow into it. You know the bells have stopped? " +
                 "I'm the only one who noticed. Oh, and Farmer Hob is shouting for help again.",
    ),
    task(
        "hens",
        title = "Three Hens and the Wolves",
        text = "Hob's hens are loose, and there are wolves in the wood south of the fence.",
        giver = HOB,
        after = "hides",
        deeds = [
            deed("Catch Duchess", "Duchess", "Duchess allows herself to be carried."),
            deed("Catch Biscuit", "Biscuit", "Biscuit had not noticed that she was lost."),
            deed("Catch the Colonel", "The Colonel", "The Colonel surrenders, after drawing blood."),
        ],
        kill = {"wolf": 3},
        reward = {"coins": 70, "potion": 2},
        gear = ("militia", "feet"),
        experience = 190,
        offer = "Slimes, rats, rain, and now the hens are out with wolves about. I expect they're eaten. You could look, I suppose.",
        accept = "I will look.",
        remind = "Wolves in the south-west wood. Take them one at a time. Not that it'll help.",
        thanks = "All three alive. Well, now I'll have to feed them. Have these boots. They pinch.",
    ),
    task(
        "squatters",
        title = "Uninvited",
        text = "Bandits have camped in the farm's south-east corner. Find out what they are after.",
        giver = HOB,
        hand_in = MAREN,
        after = "hens",
        kill = {"bandit": 3},
        deeds = [deed(
            "Search the bandits' crate",
            "Bandits' crate",
            "Under Hob's turnips lies a note: \"Three bell tongues, as ordered. The red hoods pay on delivery. Don't ask why. Magpie.\"",
        )],
        reward = {"coins": 90},
        gear = ("militia", "body"),
        experience = 200,
        offer = "There's bandits camped on my bottom field, and they haven't even robbed me properly. It's insulting. See what they want.",
        remind = "South-east, by the tents. Whatever you find, take it to the Warden. I have enough bad news.",
        thanks = "Bell tongues. Then Pim was right, and I shall have to tell him so. Wear this. You are militia now.",
    ),
    task(
        "forge",
        title = "Something with an Edge",
        text = "Brenna the smith works north-west of the fountain. A dagger costs her one ore, and a better weapon not much more.",
        giver = MAREN,
        after = "squatters",
        deeds = [deed(CRAFT, "Brenna")],
        started = lambda p: p.give("iron-ore", 3),
        reward = {"coins": 100},
        gear = ("militia", "weapon"),
        experience = 180,
        offer = "I send nobody further who cannot keep themselves armed. Take this ore to Brenna and have something made. Anything.",
        remind = "Brenna is at the smithy. If you have lost the ore, Odo sells more.",
        thanks = "It will do. This will do better. Hilda sells the rest of the kit, when you have the coin.",
    ),
    task(
        "salamander",
        title = "What Burns Below",
        text = "The Salamander lies beyond the portal north of the square. Step out of the glowing circles.",
        giver = MAREN,
        after = "forge",
        kill = {"salamander": 1},
        reward = {"coins": 150, "helmet": 1},
        experience = 400,
        offer = "The heat comes from beyond the portal. It is the Salamander, which has slept as long as the bells have rung. " +
                "Take friends if you have them. Will you go?",
        remind = "The portal is north of the square. When the ground glows, be elsewhere.",
        thanks = "The ground is cooling. Emberfall owes you its roofs. But that was a hatchling, and hatchlings have mothers.",
    ),
]

on("craft", lambda p, item, count: p.advance("forge", CRAFT))
on("appear", lambda e: e.patrol([(e.x, e.y), (e.x + 30, e.y + 10), (e.x, e.y + 30), (e.x, e.y)]), "hen")
