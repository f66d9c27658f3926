def test_a_poke_and_the_invasion(t):
    t.set_date("2030-01-05 19:59")
    ana, bo = t.join(), t.join()
    ana.command("/poke Tester2")
    t.until(lambda: "Tester1 pokes you." in bo.heard, seconds = 1)
    t.until(lambda: ana.sees("slime") == 14, seconds = 70)

def test_the_arena(t):
    ana, bo = t.join(), t.join()
    ana.command("/queue")
    bo.command("/queue")
    t.until(lambda: ana.zone == "arena" and bo.zone == "arena", seconds = 5)
    t.equal([ana.instance, ana.x, bo.x], [bo.instance, 120, 1032])

def test_the_hall(t):
    ana, bo = t.join(), t.join()
    ana.found_guild("Owls")
    ana.invite(bo, "guild")
    for p in [ana, bo]:
        p.command("/hall")
        t.until(lambda: p.zone == "hall", seconds = 5)
    t.equal(ana.instance, bo.instance)
    ana.command("/back")
    t.until(lambda: ana.zone == "village", seconds = 5)
