# The named foes. If one gives up a fight, its helpers leave.

load("beasts.star", "first_below")

GREETINGS = {
    "magpie": "If it shines, it's mine. Do you shine?",
    "brother-cinder": "Come closer, friend. You look cold.",
    "conductor": "From the top, please. And this time, scream in tune.",
    "foreman": "BREAK. IS. OVER.",
    "kennelmaster": "Don't worry. They're only playing.",
    "herald": "Hush. She is nearly awake.",
}

# At each of these percents of its health, it says a line, and calls two helpers or uses an ability.
TURNS = {
    "magpie": {"at": [50], "line": "Lads! Earn your supper!", "helper": "magpie-hand"},
    "weaver": {"at": [66, 33], "line": "Ssssupper, children.", "helper": "spiderling"},
    "old-gullet": {"at": [60, 25], "line": "BONNNG.", "ability": "gullet-flop"},
    "conductor": {"at": [50], "line": "Louder!", "ability": "conductor-wail"},
    "whitemane": {"at": [50], "line": "Awoooo!", "helper": "crag-pup"},
    "kennelmaster": {"at": [66, 33], "line": "Fetch!", "helper": "ash-pup"},
    "herald": {"at": [66, 33], "line": "Rise, little coals!", "helper": "magma-drop"},
}

def greet(a, mob):
    if mob.id in GREETINGS:
        mob.say(GREETINGS[mob.id])

def hurt(a, mob):
    turn = TURNS.get(mob.id)
    if not turn or mob.phase == len(turn["at"]) or not first_below(mob, turn["at"][mob.phase], mob.phase):
        return
    mob.say(turn["line"])
    if "ability" in turn:
        mob.cast(turn["ability"])
    else:
        a.spawn(turn["helper"], mob.x - 72, mob.y + 48)
        a.spawn(turn["helper"], mob.x + 72, mob.y + 48)

def scatter(a, mob):
    if mob.id in TURNS:
        for helper in a.mobs:
            helper.despawn()

for greeter in GREETINGS:
    on("engage", greet, greeter)

for id in TURNS:
    on("hurt", hurt, id)
    on("die", scatter, id)
