# Chapter two, levels 6 to 9: the Greenwood, Captain Magpie and the Dawn Bell.

load("story/task.star", "deed", "give_gear", "task")

WREN = "Ranger Wren"
JUDGE = "Decide what becomes of Magpie"
REFINE = "Refine a piece of gear at the anvil"
BOUT = "Fight a bout for Captain Rusk"
MARKET = "Talk to Auctioneer Vell"
BOUNTY = 300

def wren_on_magpie(p):
    if p.state.get("magpie") == "spared":
        return "She got away? From you? Mm. Well, I have a tongue and no prisoner to feed, so I shan't look into it."
    return "She has already stolen the padlock off her own cell. But we have the tongue, and that's what counts."

GREENWOOD = [
    task(
        "ranger",
        title = "Into the Wilds",
        text = "Take Magpie's note through the south gate, and down the road to the Foresters' Camp.",
        giver = "Warden Maren",
        hand_in = WREN,
        after = "salamander",
        reward = {"coins": 100, "greater-potion": 2},
        experience = 80,
        started = lambda p: p.learn("waycall"),
        offer = "Three bells in the Wilds keep the Ember Queen asleep, and somebody has had them silenced. Take this to Ranger Wren. " +
                "I will teach you the wardens' call, which brings you back to a waystone.",
        remind = "South gate, then keep to the road. Touch every waystone you pass.",
        thanks = "Magpie. Of course. She'd steal the smell off a goat. Bind at our stone, and touch the waystone: " +
                 "it'll take you to town and back.",
    ),
    task(
        "boars",
        title = "Camp Rations",
        text = "The boars east of the camp leave you alone until you strike. Their chief, Old Tusker, roots about north of the east road.",
        giver = WREN,
        after = "ranger",
        kill = {"boar": 10, "old-tusker": 1},
        collect = {"raw-meat": 3},
        where = {"boar": "wilds/wallows", "raw-meat": "wilds/wallows"},
        reward = {"coins": 140, "stew": 2},
        gear = ("militia", "legs"),
        experience = 130,
        offer = "Nobody storms a fort on an empty stomach, and the boars ate our stores. I call it fair if we eat the boars. Old Tusker led the raid, so he's Sunday.",
        accept = "Fair enough.",
        remind = "East of here. Don't fight one with your back to another.",
        thanks = "You can hunt. Good. I was afraid Maren had sent me a hero.",
    ),
    task(
        "snares",
        title = "Wire and Teeth",
        text = "Magpie's poachers work the far end of the east road. Their arrows fly straight, so step aside.",
        giver = WREN,
        after = "boars",
        kill = {"poacher": 10},
        deeds = [
            deed("Spring the snare by the road", "Snare by the road", "It bites your stick in two."),
            deed("Spring the snare by the lake", "Snare by the lake", "It snaps shut on nothing."),
            deed("Free the fox", "Snare with a fox", "The fox licks its paw, looks you over, and follows at a distance."),
        ],
        reward = {"coins": 160, "fox-whistle": 1},
        experience = 200,
        offer = "Magpie feeds her band from snares. Spring them, thin out the poachers, and the fort goes hungry.",
        remind = "Follow the east road nearly to its end.",
        thanks = "You know there's a fox behind you? It seems to have decided. Take my whistle, and it'll come when you call.",
    ),
    task(
        "webs",
        title = "Spider Hollow",
        text = "Someone is calling for help in Spider Hollow, west of the camp.",
        giver = WREN,
        after = "snares",
        kill = {"wood-spider": 10, "weaver": 1},
        where = {"wood-spider": "wilds/hollow"},
        deeds = [
            deed("Cut open the still cocoon", "Still cocoon", "A deer. It was, at least."),
            deed("Cut open the lumpy cocoon", "Lumpy cocoon", "A sack of turnips, marked HOB."),
            deed(
                "Cut open the talking cocoon",
                "Talking cocoon",
                "Pim falls out. \"I was following you! To help! I saw the fort, and Magpie's still got a tongue! I'll wait at the camp!\"",
            ),
        ],
        reward = {"coins": 180},
        gear = ("militia", "head"),
        experience = 200,
        offer = "Something in Spider Hollow has been shouting since morning. Mostly facts about bells. Is it one of yours?",
        accept = "I am afraid so.",
        remind = "West. If a web slows you, stand and fight. And if the big one throws a net, don't be under it.",
        thanks = "He's here, he's eaten, and he hasn't stopped talking. Is it too late to put him back?",
    ),
    task(
        "magpie",
        title = "Everything That Shines",
        text = "Captain Magpie holds the fort north-west of the camp. Its gate is on the south side.",
        giver = WREN,
        after = "webs",
        kill = {"cutthroat": 10, "magpie": 1},
        where = {"cutthroat": "wilds/outworks"},
        deeds = [deed(JUDGE, "magpie-beaten")],
        reward = {"coins": 200},
        experience = 250,
        offer = "The fort's hungry and the boy's counted its guards. Get the tongue from Magpie. There's a price on her, if you care for that.",
        remind = "She throws flash powder. Watch your feet.",
        thanks = wren_on_magpie,
    ),
    task(
        "dawn-bell",
        title = "The Dawn Bell",
        text = "The Dawn Bell hangs in the ruin at the end of the west road. Magpie's buyers are waiting there.",
        giver = WREN,
        after = "magpie",
        kill = {"acolyte": 10, "brother-cinder": 1},
        deeds = [deed(
            "Ring the Dawn Bell",
            "The Dawn Bell",
            "One clear note rolls over the Greenwood. Far to the south, the ground turns over in its sleep.",
            too_soon = "Brother Cinder and his flock would only take it down again. Deal with them first.",
        )],
        reward = {"coins": 220},
        gear = ("silver", "hands"),
        experience = 250,
        offer = "Hang that tongue where it belongs. My scouts say there are people in red hoods at the bell, sitting round a fire. In this weather.",
        remind = "The west road, to its end.",
        thanks = "I heard it from here. Every bird in the wood shut up to listen. That's one of three.",
    ),
]

GREENWOOD_ASIDES = [
    task(
        "town-day",
        title = "A Day Off",
        text = "The camp's waystone leads to Emberfall. The first refinement always works, for one iron ore and a few coins.",
        giver = WREN,
        hand_in = "Warden Maren",
        after = "webs",
        deeds = [deed(REFINE, "town/anvil"), deed(BOUT, ["arena", "Captain Rusk"]), deed(MARKET, "Auctioneer Vell")],
        started = lambda p: p.give("iron-ore", 2),
        reward = {"coins": 200},
        experience = 150,
        offer = "Someone should tell Maren that the boy's alive. Take the day while you're at it: get that gear refined, " +
                "hit somebody who's paid for it, see what Vell is selling.",
        remind = "Anvil, arena, market, Warden. He says to tell her he was brave.",
        thanks = "In a cocoon. I see. Thank you. I had searched every roof in Emberfall twice.",
    ),
]

# The choice. Sparing Magpie costs the bounty, and gains an ally against the Herald.

def parley(p):
    p.say(
        "All right! Here's the Dawn tongue. The other two went south, to the red hoods. I thought it was scrap, I swear. " +
        "Now: Wren pays %d for me. Or you look at that cloud a while, and I owe you one." % BOUNTY,
        choice("What an interesting cloud.", spare),
        choice("You are coming with me.", arrest),
    )

def decide(p, fate):
    if p.quest("magpie") != "active" or p.state.get("magpie") != "beaten":
        p.refuse("That is settled.")
    p.state["magpie"] = fate
    p.advance("magpie", JUDGE)
    p.reveal("magpie-beaten", False)

def spare(p):
    decide(p, "spared")
    p.say("When you look down, she is gone. So is one of your buttons.")

def arrest(p):
    decide(p, "jailed")
    p.give("coins", BOUNTY)
    give_gear(p, "militia", "trinket")
    p.say("Two foresters lead her off, and count out the bounty. She leaves you her lucky charm. \"It's clearly broken.\"")

def disarm(p, mob_id):
    if p.quest("magpie") == "active" and "magpie" not in p.state:
        p.state["magpie"] = "beaten"
        p.reveal("magpie-beaten")
        p.notice("Magpie rolls clear, and puts up her hands.")

def note_deed(p, done):
    goal = {"refine": REFINE, "arena": BOUT}.get(done["kind"])
    if goal:
        p.advance("town-day", goal)

on("kill", disarm, "magpie")
on("talk", parley, "magpie-beaten")
on("post", note_deed, "deed")
on("talk", lambda p: p.advance("town-day", MARKET), "Auctioneer Vell")
