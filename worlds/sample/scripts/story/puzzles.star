# The Choir Stones and the Doorkeeper's riddles. Each player solves them alone.

load("story/task.star", "deed")

CLUES = "The owl is neither first nor last. The lark sings before the owl. The fox comes straight after the hare."
ORDER = ["lark-stone", "owl-stone", "hare-stone", "fox-stone"]
STONES_DEED = deed("Wake the stones in order", "wilds/The Choir Stones")

def wake(p, stone):
    if p.quest("stones") != "active":
        return p.say("The stone is cold, and says nothing.")
    if stone.type in p.memory.get("stones", []):
        return p.notice("That stone is humming already.")
    woken = p.memory.get("stones", []) + [stone.type]
    p.show("sparkle", "aura", stone.x, stone.y)
    p.memory["stones"] = woken if len(woken) < len(ORDER) else []
    if len(woken) < len(ORDER):
        p.notice("The %s hums. (%d of %d)" % (stone.name.lower(), len(woken), len(ORDER)))
    elif woken == ORDER:
        p.advance("stones", STONES_DEED["goal"])
        p.show("burst", "level")
        p.say("The four notes lock together. Far to the west, somebody coughs up a great deal of dust.")
    else:
        p.show("smoke", "refusal")
        p.say("The chord curdles, and the stones fall silent. Words are cut in the paving: " + CLUES)

for kind in ORDER:
    on("talk", wake, kind)

# Each has its question, the words that count as an answer, and a hint for a wrong one.
RIDDLES = [
    ("I have a lip and a tongue, and speak only when I am struck. What am I?", ["bell"], "You have rung two of them."),
    ("I am what the fire leaves when it goes to bed. Breathe on me, and it gets up. What am I?", ["ember", "coal", "cinder"], "Your town is named for it."),
    (
        "Dawn rings once. Noon rings twice as often. Dusk rings twice as often as both together. How many strokes has a day?",
        ["9", "nine"],
        "One, and two, and six.",
    ),
]
RIDDLE_DEED = deed("Answer the Doorkeeper's riddles", "The Doorkeeper", count = len(RIDDLES))

def ask_riddle(p, opening = "Halt. Three riddles. It is the rule."):
    p.ask(opening + " " + RIDDLES[p.state.get("riddles", 0)][0], judge)

def judge(p, answer):
    solved = p.state.get("riddles", 0)
    _, answers, hint = RIDDLES[solved]
    if not any([word in answer.lower() for word in answers]):
        return ask_riddle(p, "No. I am not supposed to say this, but: " + hint + " Again.")
    p.state["riddles"] = solved + 1
    p.advance("barrow-door", RIDDLE_DEED["goal"])
    if solved + 1 < len(RIDDLES):
        ask_riddle(p, "Hm. Yes. Next.")
    else:
        p.post(p.body, "resume_talk", "The Doorkeeper")
