# The way to the King: the spikes, the bells and Sir Corvin.

load("@bosses/fight.star", "advise", "boss", "heroes", "lock", "phase", "play", "tell_zone")

# A row of spikes is four tiles wide and one deep. It goes through these poses, for so many seconds each.
SPIKE_POSES = [(None, 1.7), ("rising", 0.5), ("up", 0.4), ("up", 0.4)]
SPIKE_CYCLE = 3
SPIKE_DAMAGE = 70

def set_spikes(e):
    # Rows start as a player comes near, so they keep time by the zone's clock.
    e.after((e.properties["row"] * 0.75 - e.now) % SPIKE_CYCLE + 0.05, move_spikes, 0)

def move_spikes(e, step):
    pose, seconds = SPIKE_POSES[step]
    e.set_pose(pose)
    if pose == "up":
        for player in heroes(e, e, 120):
            if abs(player.y - e.y) <= 26:
                player.damage(SPIKE_DAMAGE, label = "spikes")
    e.after(seconds, move_spikes, (step + 1) % len(SPIKE_POSES))

on("appear", set_spikes, "barrow-spikes")

BELLS = ["Dusk", "Midnight", "Dawn", "Noon"]
RIDDLE = ("We bore him here as the sun went down, and kept watch through the dead of night. " +
          "We sealed his door at first light, and were home when shadows were shortest. Ring the hours as we kept them.")

def ring(e, body):
    e.set_pose("rung")
    e.show("sparkle", "coins")
    e.post("area:barrow-bells", "barrow_bell_rung", e.name)

def count_bells(a, bell):
    rung = a.memory.get("rung", []) + [bell]
    if rung != BELLS[:len(rung)]:
        rung = []
        a.post("entity:barrow-bell", "barrow_bells_wrong")
        tell_zone(a, "The wrong hour. The bells fall silent, and a guard stirs.")
        if not a.mobs:
            a.spawn("barrow-risen")
    elif rung == BELLS:
        a.set_door("Gate of Hours", True)
        tell_zone(a, "The Gate of Hours grinds open.")
    a.memory["rung"] = rung

on("talk", lambda p: p.say(RIDDLE), "barrow-tablet")
on("interact", ring, "barrow-bell")
on("post", count_bells, "barrow_bell_rung")
on("post", lambda e: e.set_pose(None), "barrow_bells_wrong")
lock("Gate of Hours", "Four bells are carved on the gate. The tablet may say more.")

def whirl(a, mob):
    if heroes(a, mob, 110):
        advise(a, mob, "Back away from Sir Corvin!", "Stand back, or be reaped!")
        mob.cast("captains-whirl")
    return 8

def call_guard(a, mob):
    mob.say("Guard! To your post!")
    a.spawn("barrow-risen", mob.x + 96, mob.y)
    return 4

def next_move(a):
    play(a, CAPTAIN)

CAPTAIN = boss(
    "barrow-captain",
    lambda player: 2800,
    [phase(1, [whirl]), phase(0.6, [whirl], opening = call_guard)],
    next_move,
    greeting = "None pass to the King while I stand.",
    last_words = "Relieved at last. Keep to the light in there.",
    gate = "Captain's gate",
)

lock("Captain's gate", "It will not open while Sir Corvin keeps his watch.")
