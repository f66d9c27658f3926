package playtest_test

import "testing"

const hintCommands = `
on("command", lambda p, text: p.show_hint(text), "show")
on("command", lambda p, text: p.end_hint(text), "end")
`

func TestAHintShowsOnceForEachCharacter(t *testing.T) {
	pass(t, hintCommands+`
hint("first", "One.")
hint("second", "Two.")
hint("known", "Three.")
on("enter", lambda p: p.show_hint("second"))`, `p = t.join()
t.equal(p.hint, "second")
p.command("/show first")
t.equal(p.hint, "first")
p.log_out()
p.log_in()
t.equal(p.hint, "first")
p.end_hint()
t.equal(p.hint, "second")
p.command("/end second")
p.command("/end known")
p.command("/show known")
p.command("/show first")
p.log_out()
p.log_in()
t.equal(p.hint, None)
t.equal(t.join().hint, "second")`)
}

func TestAHintEndsWhenThePlayerDoesWhatItTeaches(t *testing.T) {
	pass(t, hintCommands+`
for deed in ["walk", "ability", "kill", "use", "equip"]:
    hint(deed, "Do it.", until = deed)
on("use", lambda p: None, "key")
on("command", lambda p, text: p.give(text), "give")`, `p = t.join()
def teach(id):
    p.command("/show " + id)
    t.equal(p.hint, id)
def ends():
    t.wait(1)
    t.equal(p.hint, None)
p.walk_to(p.x, p.y + 150)
teach("walk")
p.walk_to(p.x, p.y + 20)
t.wait(1)
t.equal(p.hint, "walk")
p.walk_to(p.x, p.y + 100)
ends()
teach("ability")
p.kill("rat")
t.equal(p.hint, "ability")
p.cast("pray")
ends()
teach("kill")
p.kill("rat")
ends()
p.command("/give key")
p.command("/give charm")
teach("use")
p.use("key")
ends()
teach("equip")
p.equip("charm")
ends()`)
}
