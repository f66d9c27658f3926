# The reeve's round: a little of everything, once a day. Its coins and experience grow with the level.

REEVE = "Reeve Oswin"
QUEST = "daily-round"
HUNT, GATHER, BOUT = "Slay monsters", "Gather ore, herbs or wood", "Win a bout in the arena"

quest(
    QUEST,
    title = "The Day's Round",
    text = "Keep the roads clear, the stores full and your arm in practice. The round is new each midnight.",
    giver = REEVE,
    after = "hides",
    goals = {HUNT: 10, GATHER: 6, BOUT: 1},
    where = {HUNT: ["farm", "wilds"], GATHER: ["iron-vein", "mint-patch", "ash-log"], BOUT: ["arena", "Captain Rusk"]},
    reward = {"laurel": 5},
    repeat = "daily",
)

def talk(p):
    status = p.quest(QUEST)
    if status == "locked":
        p.say("I have work every day, but Warden Maren needs you first.")
    elif status == "new":
        p.say("Ten monsters, six armfuls for the stores, and one bout won at Captain Rusk's. Will you take today's round?", choice("I will.", accept), choice("Not today."))
    elif status == "active":
        p.say("Any monsters will do, and any ore, herb or wood. Captain Rusk is on the east road.")
    elif status == "ready":
        p.complete_quest(QUEST)
        p.give("coins", 20 * p.level)
        p.give_experience(20 * p.level)
        p.say("A good day's work. Captain Rusk trades for those laurels.")
    else:
        p.say("That is all for today. There will be more after midnight.")

def accept(p):
    p.start_quest(QUEST)

def count_kill(p, mob_id):
    if p.zone != "arena":
        p.advance(QUEST, HUNT)

def count_deed(p, deed):
    if deed["kind"] == "gather":
        p.advance(QUEST, GATHER, deed["count"])
    elif deed["kind"] == "arena" and deed["what"] == "won":
        p.advance(QUEST, BOUT)

on("talk", talk, REEVE)
on("kill", count_kill)
on("post", count_deed, "deed")
