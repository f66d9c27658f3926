# What the keepers say as their windows open, and a chat command.

GREETINGS = {
    "Brenna": ["Bring me ore, and I will make it worth carrying.", "The anvil beside me refines what you wear."],
    "Garrick": ["A bed, or just the fire?", "Bind here, and you will wake to breakfast."],
    "Odo": ["I buy anything that has stopped moving.", "Keys! The farm is full of locked chests."],
    "Sable": ["Mint grows by my door. Moonleaf gives twice as much at night.", "Eat before a fight, not after."],
    "Tamsin": ["What you leave with me, no grave can take.", "All your characters share one shelf."],
}

def greeter(lines):
    def greet(p):
        p.say(lines[p.random(0, len(lines) - 1)])

    return greet

for keeper, lines in GREETINGS.items():
    on("talk", greeter(lines), keeper)

def roll(p, text):
    sides = int(text) if text and not text.strip("0123456789") and len(text) < 7 else 100
    p.notice("You roll %d of %d." % (p.random(min(1, sides), sides), sides))

on("command", roll, "roll")
