# Chapter three, levels 9 to 13: the Mirefen, the Noon Bell and the King's Barrow.

load("story/escort.star", "ESCORT_DEEDS", "set_out")
load("story/puzzles.star", "CLUES", "RIDDLE_DEED", "STONES_DEED", "ask_riddle")
load("story/task.star", "deed", "task")

ANSELM = "Bellkeeper Anselm"
DOORKEEPER = "The Doorkeeper"

CROSSROADS = [
    task(
        "escort",
        title = "The Bellkeeper's Boy",
        text = "Walk with Pim down the south road to the Crossroads. Stay beside him, or he will stop and wait.",
        giver = "Ranger Wren",
        hand_in = ANSELM,
        after = "dawn-bell",
        deeds = ESCORT_DEEDS,
        started = set_out,
        reward = {"coins": 240, "pony-bridle": 1},
        experience = 300,
        offer = "Old Anselm at the Crossroads knows the bells, and he wants an apprentice. I want quiet. Walk Pim there. " +
                "What's left of Magpie's band is on that road.",
        accept = "Come on, Pim.",
        remind = "He's already started. South!",
        thanks = "A what? An apprentice! Speak up, I've rung bells for sixty years. Take my pony, for your trouble. " +
                 "She's deaf too, but she's quick.",
    ),
    task(
        "fen",
        title = "The Drowned Courier",
        text = "The cult's courier carried the Noon tongue into the Mirefen, east of the Crossroads, and did not come out.",
        giver = ANSELM,
        after = "escort",
        kill = {"mire-toad": 12},
        where = {"mire-toad": "wilds/mire"},
        deeds = [deed(
            "Search the courier's satchel",
            "Courier's satchel",
            "It is empty, and very slimy. A footprint as wide as a cartwheel leads south-east.",
        )],
        reward = {"coins": 260},
        gear = ("silver", "weapon"),
        experience = 300,
        offer = "A red hood ran into the fen with my Noon tongue. Then there was a splash. Even I heard it. Go and look, and mind the toads.",
        remind = "The roads? No, the TOADS. East.",
        thanks = "As wide as a cartwheel? Oh dear. Oh dear, dear. You had better have this.",
    ),
    task(
        "gullet",
        title = "The Toad That Tolls",
        text = "Old Gullet has swallowed the Noon tongue. The bell is in the ruin at the end of the east road.",
        giver = ANSELM,
        after = "fen",
        kill = {"old-gullet": 1},
        deeds = [deed(
            "Ring the Noon Bell",
            "The Noon Bell",
            "You wipe the tongue as well as you can. The note is round and golden, and the mist lifts off the fen.",
            too_soon = "The bell has no tongue. Old Gullet has two.",
        )],
        reward = {"coins": 280},
        gear = ("silver", "body"),
        experience = 350,
        offer = "That's Old Gullet. He ate my hat when I was a boy, and he's grown. When he rears up, get well away.",
        remind = "You'll know him. He clanks.",
        thanks = "Two bells! I felt it in my teeth. But bells are only the tune. The lullaby has words, and I never learned the last verse.",
    ),
    task(
        "stones",
        title = "The Choir Stones",
        text = "Wake the four stones on the Downs, west of the Crossroads, in the right order. " + CLUES,
        giver = ANSELM,
        after = "gullet",
        kill = {"wight": 10, "conductor": 1},
        where = {"wight": "wilds/downs"},
        deeds = [STONES_DEED],
        reward = {"coins": 300},
        gear = ("silver", "head"),
        experience = 350,
        offer = "King Aldric made the lullaby, and took its last verse to his grave. His Doorkeeper wakes only when the Choir Stones sing. " +
                "Clear off the wights and their Conductor, and wake the stones.",
        remind = CLUES,
        thanks = "Flat, was it? The hare was always flat. Never mind, it will have woken him.",
    ),
    task(
        "barrow-door",
        title = "Across the Downs",
        text = "The King's Barrow lies beyond the river, north of the end of the west road. The Doorkeeper will have questions.",
        giver = ANSELM,
        hand_in = DOORKEEPER,
        after = "stones",
        deeds = [RIDDLE_DEED],
        reward = {"coins": 200, "greater-potion": 3},
        experience = 200,
        offer = "Now go and be polite to the Doorkeeper. He has had three hundred years to think of riddles, and has thought of three.",
        remind = "West, over the river. Buy potions first!",
        thanks = "Correct. All of it. I had rather hoped that this would take longer.",
    ),
    task(
        "barrow-king",
        title = "The Last Verse",
        text = "King Aldric takes every visitor for a thief. Beat him, and he may listen.",
        giver = DOORKEEPER,
        after = "barrow-door",
        kill = {"barrow-captain": 1, "barrow-king": 1},
        reward = {"coins": 500},
        gear = ("silver", "trinket"),
        experience = 700,
        offer = "His Majesty has kept watch so long that he has forgotten what for. Somebody ought to relieve him. " +
                "I am not permitted to want that.",
        accept = "I will relieve him.",
        remind = "Bind at the stone before you go in. I say that to everyone. Nobody does.",
        thanks = "He gave you the verse, and lay down. I heard the lid. I find that I do not know what to do with my hands.",
    ),
    task(
        "cairns",
        title = "The King's Household",
        text = "Robbers are digging among the cairns north of the Barrow. Afterwards, take the last verse to Anselm.",
        giver = DOORKEEPER,
        hand_in = ANSELM,
        after = "barrow-king",
        kill = {"grave-robber": 11},
        deeds = [
            deed("Rebuild the minstrel's cairn", "The minstrel's cairn", "The top stone says: HE DID HIS BEST WITH THE TUNE."),
            deed("Rebuild the cook's cairn", "The cook's cairn", "The top stone says: SHE TOLD US IT WOULD NOT HOLD FOR EVER."),
            deed("Rebuild the very small cairn", "A very small cairn", "The top stone says: GOOD DOG."),
        ],
        reward = {"coins": 340, "grand-potion": 2},
        gear = ("silver", "shield"),
        experience = 500,
        offer = "Now that nobody fears him, there are men with spades among my friends. I may not leave the door. " +
                "This is not a riddle. It is a favour.",
        remind = "North. The small one matters most.",
        thanks = "\"Sleep, for nobody is left to be angry with.\" That's the verse? The poor man. Well. The Dusk tongue was melted down, " +
                 "so we need a new one. Find Yeva, down the south road.",
    ),
]

CROSSROADS_ASIDES = [
    task(
        "wisps",
        title = "Lights Out",
        text = "Wisps come to Lantern Meadow, north-east of the Crossroads, only at night.",
        giver = "pim-at-crossroads",
        after = "escort",
        collect = {"wisp-light": 8},
        where = {"wisp-light": "wilds/lantern-meadow"},
        reward = {"coins": 260},
        gear = ("silver", "feet"),
        experience = 200,
        offer = "Master Anselm won't have a flame near the bell ropes, so I'm learning in the dark. Wisps are cold, though! " +
                "Could you catch some? Any night will do.",
        remind = "Only after dusk! Do something else till then.",
        thanks = "I can read! Oh. I've had the book upside down for two days.",
    ),
    task(
        "moonleaf",
        title = "For the Ears",
        text = "Moonleaf grows round the Crossroads and in the fen. It yields more at night.",
        giver = "pim-at-crossroads",
        after = "escort",
        collect = {"moonleaf": 9},
        where = {"moonleaf": "wilds/moonleaf-patch"},
        reward = {"coins": 200, "greater-potion": 3},
        experience = 150,
        offer = "Moonleaf tea is good for the hearing. It's for him, but it's mostly for me. I'm losing my voice.",
        remind = "Silvery, with round leaves.",
        thanks = "He says it tastes of pond. But he said it quietly!",
    ),
]

# By day the meadow is empty, so say how long that will last. world.toml has these two numbers.
DUSK = 20
MINUTES_A_DAY = 20

def foretell_dusk(p):
    if p.quest("wisps") == "active" and not p.night:
        minutes = int((DUSK - p.hour) * MINUTES_A_DAY / 24) + 1
        p.notice(tr_n("The wisps will come at dusk, in {n} minute.", "The wisps will come at dusk, in {n} minutes.", minutes).format(n = minutes))

on("step_in", foretell_dusk, "meadow-edge")

# What a person says in place of a reminder, by quest.
CROSSROADS_SCENES = {(DOORKEEPER, "barrow-door"): ask_riddle}
