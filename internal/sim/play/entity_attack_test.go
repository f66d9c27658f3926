package play_test

import "testing"

func TestANewEntityTakesAnOrderToAttackAsItAppears(t *testing.T) {
	s := openStage(t, `{ id = "hound", mob = "wolf" }`, `
on("appear", lambda e: e.attack([b for b in e.nearby(200) if b.foe][0]), "hound")
on("kill", lambda p, mob: p.notice("killed " + mob))
on("command", lambda p, text: p.create("hound"), "summon")`, mobAt("rat", 9, 5))
	ana := s.enter("ana", 7, 5)
	runCommand(ana, "summon")
	s.awaitLine(ana, "killed rat", 4*seconds)
}
