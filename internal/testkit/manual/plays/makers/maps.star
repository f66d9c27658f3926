def test_the_links_lead_there_and_back(t):
    p = t.join()
    p.travel("cave")
    t.equal([p.zone, p.x, p.y], ["cave", 144, 384])
    p.travel("village")
    p.go("fields")
    t.equal(len(p.bodies("Elder")) > 0, True)
