def test_the_ogre_shuts_the_gate_and_calls_for_help(t):
    p = t.join("caster", level = 3, items = {"horseshoe": 1})
    p.walk_to(930, 540)
    p.cast("spark", "ogre")
    t.until(lambda: p.find("Gate").solid, seconds = 2)
    t.refused(lambda: p.open("Gate"), saying = "will not move")
    p.kill("ogre")
    t.until(lambda: not p.find("Gate").solid, seconds = 2)
    t.equal(len([line for line in p.heard if "To me!" in line]), 1)
    labels = [hit.label for hit in p.hits]
    t.equal(["arc" in labels, "critical" in labels], [True, True])

def test_a_brawl_with_poison(t):
    ana, bo = t.join("archer", level = 10), t.join()
    ana.command("/brawl red")
    bo.command("/brawl blue")
    for _ in range(2):
        ana.cast("shoot", bo)
        t.wait(1)
    t.equal(ana.find(bo).effects["poison"], 2)
    for _ in range(10):
        if "You are beaten." not in bo.heard:
            ana.cast("shoot", bo)
            t.wait(1)
    t.equal(["You are beaten." in bo.heard, bo.dead], [True, False])
