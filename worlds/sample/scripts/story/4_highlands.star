# Chapter four, levels 13 to 17: a new tongue for the Dusk Bell.

load("story/casting.star", "CASTING_DEED")
load("story/task.star", "deed", "task")

YEVA = "Founder Yeva"
LOOK = "Climb to the overlook"

HIGHLANDS = [
    task(
        "golems",
        title = "Metal That Walks",
        text = "The golems in the Old Quarry, west of the foundry, are veined with bell metal. Storm ore lies among them.",
        giver = YEVA,
        after = "cairns",
        kill = {"foreman": 1},
        collect = {"bell-metal": 10, "storm-ore": 6},
        where = {"bell-metal": "wilds/quarry", "storm-ore": "wilds/storm-vein"},
        reward = {"coins": 380},
        gear = ("storm", "weapon"),
        experience = 600,
        offer = "A tongue for the Dusk Bell. Can do. Need metal. Metal's in the quarry. Walking about, these days. Got a foreman, even.",
        remind = "Foot goes up, you go back. Simple.",
        thanks = "Good weight. Made you this from the offcuts. Grow into it.",
    ),
    task(
        "timber",
        title = "A Hot Enough Fire",
        text = "Ironwood lies on both sides of the south road, where the crag wolves hunt.",
        giver = YEVA,
        after = "golems",
        kill = {"crag-wolf": 11, "whitemane": 1},
        collect = {"ironwood": 6},
        where = {"crag-wolf": "wilds/crags", "ironwood": "wilds/ironwood-log"},
        reward = {"coins": 400, "grand-potion": 2},
        gear = ("storm", "body"),
        experience = 550,
        offer = "Need ironwood. Sent a lad for it. Whitemane's pack sent back the axe.",
        remind = "Hurt wolf bites harder. Finish it quick.",
        thanks = "Dry, too. Lad turned up, by the way. Up a tree. Staying there.",
    ),
    task(
        "stormwings",
        title = "A Spark from the Sky",
        text = "Stormwings fly along the south-west road. Beyond them, two columns mark a place from which to see where they come from.",
        giver = YEVA,
        after = "timber",
        kill = {"matriarch": 1},
        collect = {"storm-feather": 11},
        where = {"storm-feather": "wilds/roosts"},
        deeds = [deed(LOOK, "wilds/overlook")],
        reward = {"coins": 420},
        gear = ("storm", "head"),
        experience = 550,
        offer = "Can't light it with fire. Fire's hers. Tells her things. Lightning, then. Get feathers. Their mother will object. And see what's got those birds so jumpy.",
        remind = "South-west. Don't stand where it crackles.",
        thanks = "Nest that size is the Storm Roc. Lands every half hour. Not our problem. Bring friends, if you make it yours.",
    ),
    task(
        "raiders",
        title = "Tools of the Trade",
        text = "The cult's hired raiders have robbed the foundry. They camp on the moor, east of the end of the south road.",
        giver = YEVA,
        after = "stormwings",
        kill = {"moor-raider": 11},
        deeds = [
            deed("Take back the bell rope", "Crate of rope", "Sixty feet of bell rope, and somebody's washing."),
            deed("Take back Yeva's tools", "Crate of tools", "Tongs, ladles and a hammer. Each is stamped: NOT YOURS."),
        ],
        reward = {"coins": 430},
        gear = ("storm", "feet"),
        experience = 550,
        offer = "Raiders came while you were out. Took the rope. Took my tongs. My mother's tongs.",
        accept = "Say no more.",
        remind = "Hammer goes up, step aside. Bring the tongs.",
        thanks = "Not a scratch. Good. Something in my eye. Soot.",
    ),
    task(
        "casting",
        title = "The Dusk Bell",
        text = "Yeva has built a furnace under the Dusk Bell, at the end of the south road. Raiders will go for the mould.",
        giver = YEVA,
        after = "raiders",
        deeds = [CASTING_DEED, deed(
            "Ring the Dusk Bell",
            "The Dusk Bell",
            "Dusk sounds, and Noon and Dawn answer. You sing the last verse. For a moment all is still. " +
            "Then, in the south-east, someone laughs.",
            too_soon = "The bell has no tongue yet.",
        )],
        reward = {"coins": 450, "grand-potion": 2},
        gear = ("storm", "legs"),
        experience = 600,
        offer = "Furnace is built, under the bell. You pour. It cools. They'll try to break it. You don't let them.",
        remind = "Hit them first. Then they hit you, not the mould.",
        thanks = "Bell's perfect. Not the bell's fault. Lullaby's no good to someone already up. Go to Dunn, at Ashwatch. South-east.",
    ),
]

def look_out(p, overlook):
    if p.quest("stormwings") == "active":
        p.advance("stormwings", LOOK)
        p.look_at(overlook["view_x"], overlook["view_y"], 3)
        p.notice("Below you lies a nest as wide as the town square.")

on("step_in", look_out, "overlook")
