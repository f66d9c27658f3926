def test_the_ghost_comes_at_night(t):
    p = t.join()
    for _ in range(4):
        t.wait(hours = 0.13)
        t.equal(p.sees("ghost"), 0 if 6 <= p.hour and p.hour < 20 else 1)

def test_the_kettle_and_the_weekend(t):
    t.set_date("2030-01-05 12:00")
    p = t.join()
    p.kill("slime")
    t.equal(p.experience, 20)
    p.command("/brew")
    t.refused(lambda: p.command("/brew"), saying = "in use")
    before = p.count("potion")
    t.wait(hours = 4.1)
    t.equal(p.count("potion"), before + 3)
