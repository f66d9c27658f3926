def test_the_vein_grows_back(t):
    p = t.join()
    p.talk("vein")
    t.until(lambda: p.count("ore") == 1, seconds = 3)
    t.restart()
    t.until(lambda: p.find("vein") and p.find("vein").pose == "spent", seconds = 3)
    t.wait(hours = 1)
    t.equal(p.find("vein").pose, None)

def test_the_guard_and_the_pet(t):
    p = t.join()
    t.until(lambda: p.find("guard") and p.find("guard").x > 300, seconds = 5)
    p.talk("guard")
    t.equal(p.text, "Move along.")
    p.command("/pet")
    p.walk_to(800, 384)
    t.until(lambda: p.experience > 0, seconds = 60)
    p.command("/dismiss")
    t.until(lambda: not p.find("pet"), seconds = 2)
