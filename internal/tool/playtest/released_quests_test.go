package playtest

import "testing"

// test_before leaves one character in each state of the released sample's quests. test_after has each go on in today's.
const releasedQuests = `
MAREN = "Warden Maren"

def take(p):
    p.talk(MAREN)
    p.choose("I will")

def hunt(p, zone, mob, quest):
    p.go(zone, "entrance")
    if zone == "lair":
        p.open("Iron gate")
    while p.quest(quest) == "active":
        p.kill(mob)
    p.go("town")

STEPS = [
    take, lambda p: hunt(p, "farm", "slime", "slimes"), lambda p: p.talk(MAREN),
    take, lambda p: hunt(p, "farm", "rat", "pelts"), lambda p: p.talk(MAREN),
    take, lambda p: hunt(p, "lair", "salamander", "salamander"), lambda p: p.talk(MAREN),
]

def test_before(cast):
    t = cast[0]
    for steps in range(len(STEPS) + 1):
        p = t.join(level = 20)
        for step in STEPS[:steps]:
            step(p)
        p.log_out()
        t.wait(600 if steps == 8 else 0)  # For the Salamander to return.

# The statuses of slimes, pelts, hides, salamander and ranger, and then what the Warden says.
WANTED = [
    ("new locked locked locked locked", "Will you deal with the slimes?"),
    ("active locked locked locked locked", "Three slimes will do"),
    ("ready locked locked locked locked", "slimes only flee from heat"),
    ("done new locked locked locked", "I want hides"),
    ("done active locked locked locked", "Two rats fewer"),
    ("done ready locked locked locked", "Scorched already"),
    ("done done new locked locked", "Soak them"),
    ("done done new active locked", "Soak them"),
    ("done done new ready locked", "The ground is cooling"),
    ("done done new done new", "more than one thing"),
]

def test_after(cast):
    t, players = cast[0], cast[2:]
    t.equal(len(players), len(WANTED))
    for p, (statuses, words) in zip(players, WANTED):
        p.log_in()
        t.equal(" ".join([p.quest(id) for id in ["slimes", "pelts", "hides", "salamander", "ranger"]]), statuses)
        p.talk(MAREN)
        t.equal([statuses, words in p.text], [statuses, True])

    # The veteran goes ahead to the Wilds, and can still come back for what was added before the Salamander.
    p.choose("Into the Wilds")
    p.choose("I will")
    p.go("wilds", "foresters-camp")
    p.talk("Ranger Wren")
    t.equal(p.quest("boars"), "new")
    p.go("town")
    take(p)
    p.talk("Water trough")
    t.until(lambda: p.quest("hides") == "ready", seconds = 3)
    p.talk("Pim")
    t.equal(p.quest("hens"), "new")
`

func TestTheReleasedSamplesQuestsGoOnInTodays(t *testing.T) {
	t.Parallel()
	playInTurn(t, releasedQuests, releasedSample(t), todaysSample(t))
}
