def hears(p, text):
    return len([line for line in p.heard if text in line]) > 0

def test_each_script(t):
    p = t.join(level = 2, items = {"clover": 2})
    p.use("clover")
    t.refused(lambda: p.drop("clover"), saying = "bad luck")
    p.command("/roll")
    p.command("/purse")
    t.equal([hears(p, text) for text in ["You roll a", "35 coins", "visit number"]], [True] * 3)
    p.command("/firework")
    t.until(lambda: p.cues[-1].effect == "burst", seconds = 4)
    p.kill("slime", 20)
    t.until(lambda: p.find(p).title == "the Patient" and "mend" in p.abilities, seconds = 1)
