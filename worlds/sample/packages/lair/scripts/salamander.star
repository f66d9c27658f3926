# The first boss teaches one thing: leave the circles. One mistake costs little, but the burns add up.
# Its hoard needs no script: see the chest's properties in the map.

load("@bosses/fight.star", "advise", "boss", "heroes", "phase", "play")
load("@bosses/hazards.star", "strike_under", "striker")

# It goes easier on those who come early, so the fight takes about a minute at any level up to its own.
# For levels 1 to 5: its health for each player, and the strength of its burns. Level 5 brings better gear.
HEALTH = [850, 950, 1100, 1250, 2400]
BURN = [1, 1.5, 2, 2.5, 5]

FIRESTORM_RADIUS = 200

# Circles that touched would leave a beginner no clear way out.
VENTS_APART = 180

def for_level(numbers, player):
    return numbers[min(player.level, len(numbers)) - 1]

def scorch(host, blow):
    if blow.other and not blow.periodic:
        blow.other.affect("scorched", strength = for_level(BURN, blow.other))

def erupt(a, mob):
    mob.cast("eruption")
    return 4

def teach(a, mob):
    advise(a, mob, "Step out of the red circle!")
    return erupt(a, mob)

def firestorm(a, mob):
    if not heroes(a, mob, FIRESTORM_RADIUS - 40):
        return erupt(a, mob)
    advise(a, mob, "Run from the Salamander!", "Too close, little ones. Run, or roast!")
    mob.cast("firestorm")
    return 5.5

def vents(a, mob):
    strike_under(a, heroes(a, mob), "lava-vent", VENTS_APART)
    return 2.5

def crack_floor(a, mob):
    advise(a, mob, "Vents open under everyone. Keep moving!", "The floor is mine too! Stand still, if you dare.")
    return vents(a, mob)

def rage(a, mob):
    advise(a, mob, "The vents now come in threes. Keep moving!", "Up, my embers! Chase them down!")
    return vents(a, mob)

def next_move(a):
    play(a, SALAMANDER)

SALAMANDER = boss(
    "salamander",
    lambda player: for_level(HEALTH, player),
    [
        phase(1, [teach, erupt, firestorm, erupt]),
        phase(0.7, [erupt, vents, firestorm, vents], opening = crack_floor),
        phase(0.35, [vents, vents, firestorm, erupt, vents], opening = rage),
    ],
    next_move,
    greeting = "Who lets in the cold?",
    last_words = "So cold... Mother will hear of this.",
)

striker("lava-vent")
on("hit", scorch, "eruption")
on("hit", scorch, "firestorm")
on("hit", scorch, "lava-spout")
