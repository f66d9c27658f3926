load("lib/systems.star", "start_bout")

def speed_of(t, p):
    began = t.seconds
    p.walk_to(p.x + 200, p.y)
    return 200 / (t.seconds - began)

def test_a_ride_is_fast_goes_through_gates_and_ends_indoors(t):
    p = t.join(level = 8, items = {"pony-bridle": 1})
    p.walk_to(1100, 1200)
    walking = speed_of(t, p)
    p.use("pony-bridle")
    t.between(speed_of(t, p) / walking, 1.3, 1.7)
    p.travel("farm")
    t.equal(p.find(p).mount, "pony")
    p.travel("town")
    p.travel("lair")
    t.until(lambda: p.find(p).mount == None, seconds = 2)
    t.refused(lambda: p.use("pony-bridle"), saying = "no room")
    p.travel("town")
    p.walk_to(1100, 1200)
    t.between(speed_of(t, p) / walking, 0.9, 1.1)

def test_a_blow_ends_the_ride(t):
    p = t.join(level = 8, items = {"pony-bridle": 1})
    p.use("pony-bridle")
    p.go("farm", "entrance")
    p.kill("slime")
    t.equal(p.find(p).mount, None)
    t.refused(lambda: p.use("pony-bridle"), saying = "fight")
    t.wait(5)
    p.use("pony-bridle")

def test_the_fox_follows_and_bites_by_its_owners_level(t):
    p = t.join(level = 10, items = {"fox-whistle": 1})
    p.use("fox-whistle")
    p.travel("farm")
    t.wait(1)
    p.cast("taunt", "slime")
    bites = lambda: [hit.damage for hit in p.hits if hit.ability == "fox-nip"]
    t.until(bites, seconds = 10)
    t.between(bites()[0], 9, 13)
    p.use("fox-whistle")
    t.until(lambda: not p.find("Fox"), seconds = 3)

def test_the_fox_and_the_pony_wait_outside_the_arena(t):
    p = t.join(level = 20, items = {"fox-whistle": 1, "pony-bridle": 1})
    p.use("fox-whistle")
    p.use("pony-bridle")
    start_bout(t, p, "Recruit Pell")
    t.equal([p.find("Fox"), p.find(p).mount], [None, None])
    t.refused(lambda: p.use("fox-whistle"), saying = "outside")
    p.go("town")
    t.until(lambda: p.find("Fox"), seconds = 3)

def test_the_fox_and_its_whistle_outlast_a_death(t):
    p = t.join(items = {"fox-whistle": 1})
    p.use("fox-whistle")
    p.travel("lair")
    p.open("Iron gate")
    p.cast("slash", "salamander")
    t.until(lambda: p.dead, seconds = 120)
    p.rise()
    t.until(lambda: p.find("Fox") and not p.find("Fox").dead, seconds = 35)
    t.equal([len(p.bodies("Fox")), p.count("fox-whistle")], [1, 1])

def test_a_fallen_fox_comes_back(t):
    p = t.join(items = {"fox-whistle": 1})
    p.use("fox-whistle")
    p.go("lair", "entrance")
    p.open("Iron gate")
    p.cast("slash", "salamander")
    p.walk_to(768, 1150)
    t.until(lambda: "Your fox slinks away. It will be back soon." in p.heard, seconds = 120)
    p.go("town")
    t.refused(lambda: p.use("fox-whistle"), saying = "wounds")
    t.until(lambda: p.find("Fox"), seconds = 31)

def test_a_double_press_does_not_undo_itself(t):
    p = t.join(items = {"pony-bridle": 1})
    t.together(lambda: p.use("pony-bridle"), lambda: p.use("pony-bridle"))
    t.wait(0.5)
    t.equal(p.find(p).mount, "pony")

def test_a_bridle_that_has_been_used_cannot_be_passed_on(t):
    p = t.join(items = {"pony-bridle": 1})
    p.use("pony-bridle")
    t.equal(t.refused(lambda: p.drop("pony-bridle")), "bound")
