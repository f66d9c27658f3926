package playtest

import "testing"

const stalledFighters = `
def open_bouts(p):
    p.talk("Captain Rusk")
    p.choose("I want a bout")

def test_it(cast):
    t, stall = cast
    ana, bo = t.join(level = 5), t.join(level = 5)
    stall(bo, True)
    for p in (bo, ana):
        open_bouts(p)
        p.press("Duel")
        p.press("Join the queue")
    t.until(lambda: ana.zone == "arena", seconds = 2)
    t.until(lambda: "Join the queue" in bo.window.buttons, seconds = 2)

    stall(ana, True)
    t.until(lambda: "The bout ends without a winner." in ana.heard, seconds = 20)
    t.wait(12)
    t.equal(ana.zone, "arena")
    stall(ana, False)
    t.until(lambda: ana.zone == "town", seconds = 7)
`

func TestAMissedTeleportLeavesNobodyInTheSamplesArenaOrItsQueue(t *testing.T) {
	t.Parallel()
	playInTurn(t, stalledFighters, todaysSample(t))
}
