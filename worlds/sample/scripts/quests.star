# How the story's people offer their tasks and take them back. The tasks are in story/, a chapter to a file.

load("story/3_crossroads.star", "CROSSROADS_SCENES")
load("story/chapters.star", "TASKS")
load("story/task.star", "give_gear")

# What each says with nothing to offer: before the Ember Queen has fallen, and after.
SMALL_TALK = {
    "Warden Maren": ("The town stands. See that you do.", "Rest. You have earned it."),
    "Farmer Hob": ("It'll rain tomorrow as well.", "No more fire, they say. So it'll be frost."),
    "pim-in-town": ("You can see the Wilds from the tavern roof. Don't tell the Warden.", "I only came back for my things."),
    "Ranger Wren": ("Keep to the road, unless you mean not to.", "The birds are back. Noisy things. I missed them."),
    "pim-in-camp": ("I've still got web in my ears.", "I'm just visiting the spiders."),
    "pim-at-crossroads": ("I'm allowed to hold the rope now. Not to pull it.", "I'm in charge of all three bells! I have a hat coming."),
    "Bellkeeper Anselm": ("Eh?", "They tell me it's very peaceful now. I wouldn't know."),
    "The Doorkeeper": ("The King is not receiving.", "I am thinking of a fourth riddle. Come back in a century."),
    "Founder Yeva": ("Busy.", "Still busy. Good work, though."),
    "Sergeant Dunn": ("All quiet, apart from the volcano.", "I have had to light a fire to make tea. Marvellous."),
}

BY_ID = {task["id"]: task for task in TASKS}
DEALINGS = {who: [task for task in TASKS if who in (task["giver"], task["hand_in"])] for who in SMALL_TALK}

def tasks_of(p, who, role, *statuses):
    return [task for task in DEALINGS[who] if task[role] == who and p.quest(task["id"]) in statuses]

def converse(p, who):
    ready = tasks_of(p, who, "hand_in", "ready")
    if ready:
        return hand_in(p, who, ready[0])
    for task in tasks_of(p, who, "hand_in", "active"):
        if (who, task["id"]) in CROSSROADS_SCENES:
            return CROSSROADS_SCENES[who, task["id"]](p)
    new = tasks_of(p, who, "giver", "new")
    if len(new) > 1:
        return p.say("There is more than one thing to do.", *[choice(task["title"], offer, task["id"]) for task in new])
    if new:
        return offer(p, new[0]["id"])
    taken = tasks_of(p, who, "giver", "active", "ready")
    p.say(taken[0]["remind"] if taken else SMALL_TALK[who][1 if p.quest("ember-queen") == "done" else 0])

def offer(p, id):
    task = BY_ID[id]
    p.say(task["offer"], choice(task["accept"], accept, id), choice("Not now."))

def accept(p, id):
    task = BY_ID[id]
    p.start_quest(id)
    if task["started"]:
        task["started"](p)
    place_pim(p)
    say_and_go_on(p, task["giver"], task["remind"], "Anything else?")

def hand_in(p, who, task):
    p.complete_quest(task["id"])
    if task["gear"]:
        give_gear(p, *task["gear"])
    place_pim(p)
    thanks = task["thanks"]
    say_and_go_on(p, who, thanks if type(thanks) == "string" else thanks(p), "What now?")

def say_and_go_on(p, who, text, question):
    if tasks_of(p, who, "giver", "new") or tasks_of(p, who, "hand_in", "ready"):
        p.say(text, choice(question, converse, who))
    else:
        p.say(text)

def place_pim(p):
    """Shows Pim where the story has him. One who beat the Salamander before there was a Pim still finds him in the town."""
    escort = p.quest("escort")
    p.reveal("pim-in-town", p.quest("ranger") != "done" or p.quest("hides") != "done")
    p.reveal("pim-in-camp", p.quest("webs") in ("ready", "done") and escort in ("locked", "new"))
    p.reveal("pim-at-crossroads", escort in ("ready", "done"))

def speaker(who):
    return lambda p: converse(p, who)

for who in SMALL_TALK:
    on("talk", speaker(who), who)

on("enter", place_pim)
on("post", place_pim, "story_moved")
on("post", converse, "resume_talk")
