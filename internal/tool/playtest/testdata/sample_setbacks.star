# Played by TestTheSamplesQuestsSurviveSetbacks. Every quest of the sample is new here.

load("@barrow/play.star", "play_king")
load("@bosses/tactics.star", "fight")
load("@lair/play.star", "clear_lair")
load("lib/hero.star", "TILE", "new_hero", "walk")
load("lib/story.star", "GOALS")
load("lib/systems.star", "gear_set", "wear_best")

def veteran(t, place, items = {}):
    hero = new_hero(t, t.join("fighter", level = 20, items = gear_set("fighter", "ember") | items))
    wear_best(hero["p"])
    hero["p"].go("wilds", place)
    return hero, hero["p"]

def take(p, giver, id):
    p.talk(giver)
    p.choose(p.quest_text(id).split("\n")[0])
    p.choose(p.choices[0])

def achieve(hero, id, goal):
    GOALS[goal](hero, lambda: goal in hero["p"].quest_needs(id))

def test_pim_goes_back_after_a_logout_and_can_be_led_again(t):
    hero, p = veteran(t, "foresters-camp")
    take(p, "Ranger Wren", "escort")
    p.log_out()
    p.log_in()
    t.equal([p.quest("escort"), p.find("pim-on-the-road")], ["new", None])
    take(p, "Ranger Wren", "escort")
    achieve(hero, "escort", "See Pim into the camp")
    t.until(lambda: p.quest("escort") == "ready" and p.find("pim-at-crossroads"), seconds = 5)

def test_pim_waits_for_his_guard_and_flees_if_left_to_the_bandits(t):
    _, p = veteran(t, "foresters-camp")
    take(p, "Ranger Wren", "escort")
    p.walk_to(p.x + 9 * TILE, p.y)
    t.wait(20)
    t.equal([line for line in p.heard if "map" in line], [])
    p.walk_to(151 * TILE, 71 * TILE)
    t.until(lambda: any(["clapper" in line for line in p.heard]), seconds = 20)
    t.until(lambda: p.quest("escort") == "new", seconds = 120)

def test_pim_calls_back_a_guard_who_has_run_ahead(t):
    _, p = veteran(t, "foresters-camp")
    take(p, "Ranger Wren", "escort")
    p.walk_to(146 * TILE, 78 * TILE)
    t.until(lambda: p.heard[-1].endswith("He is waiting to the east."), seconds = 20)

def test_pim_goes_back_after_a_teleport_or_a_crash(t):
    _, p = veteran(t, "crossroads-camp")
    p.talk("waystone")
    p.go("wilds", "foresters-camp")
    take(p, "Ranger Wren", "escort")
    t.restart(crash = True)
    t.equal([p.quest("escort"), p.find("pim-on-the-road")], ["new", None])
    take(p, "Ranger Wren", "escort")
    p.talk("waystone")
    p.choose("The Crossroads")
    t.until(lambda: p.quest("escort") == "new", seconds = 2)

def test_two_players_lead_their_pims_at_once(t):
    (first, ana), (second, bo) = veteran(t, "foresters-camp"), veteran(t, "foresters-camp")
    take(ana, "Ranger Wren", "escort")
    take(bo, "Ranger Wren", "escort")
    t.together(lambda: achieve(first, "escort", "See Pim into the camp"), lambda: achieve(second, "escort", "See Pim into the camp"))
    t.until(lambda: [ana.quest("escort"), bo.quest("escort")] == ["ready", "ready"], seconds = 15)

def test_one_who_comes_too_late_for_a_boss_is_told_what_to_do(t):
    _, p = veteran(t, "entrance")
    told = lambda: len([line for line in p.heard if "has already fallen" in line])
    p.go("town")
    p.travel("lair")
    clear_lair(t, [p])
    p.travel("town")
    take(p, "Warden Maren", "salamander")
    p.travel("lair")
    t.until(told, seconds = 2)
    p.travel("town")
    t.wait(310)
    p.travel("lair")
    clear_lair(t, [p])
    t.equal([p.quest("salamander"), told()], ["ready", 1])

def test_a_boss_who_lives_or_has_been_counted_is_not_missed(t):
    _, p = veteran(t, "barrow-door")
    take(p, "The Doorkeeper", "barrow-king")
    p.go("barrow", "throne-room")
    fight(t, [p], "barrow-king", play_king)
    p.go("barrow", "entrance")
    t.wait(2)
    t.equal([p.quest_needs("barrow-king"), [line for line in p.heard if "has already fallen" in line]], [{"barrow-captain": 1}, []])

def test_the_mould_cracks_if_left_alone_and_can_be_poured_again(t):
    hero, p = veteran(t, "foundry")
    take(p, "Founder Yeva", "casting")
    walk(hero, 152 * TILE, 272 * TILE)
    p.talk("The Dusk Bell")
    t.wait(4)
    t.equal(len(p.quest_needs("casting")), 2)
    p.talk("furnace")
    p.choose("Pour it")
    p.talk("furnace")
    t.equal(p.choices, [])
    p.walk_to(150 * TILE, 276 * TILE)
    t.until(lambda: any(["cracked" in line for line in p.heard]), seconds = 120)
    t.wait(3)
    for goal in p.quest_needs("casting"):
        achieve(hero, "casting", goal)
    t.equal(p.quest("casting"), "ready")

def test_magpies_bounty_is_paid_once(t):
    hero, p = veteran(t, "foresters-camp")
    take(p, "Ranger Wren", "magpie")
    achieve(hero, "magpie", "magpie")
    coins = p.count("coins")
    p.talk("magpie-beaten")
    p.choose("coming with me")
    t.equal(p.count("coins"), coins + 300)
    t.wait(60)
    p.kill("magpie")
    t.equal(p.find("magpie-beaten"), None)

def test_a_full_bag_keeps_a_quest_ready_and_its_gear_unclaimed(t):
    p = t.join(level = 5)
    take(p, "Warden Maren", "forge")
    p.craft("Brenna", "dagger")
    p.buy("Odo", "bread", 1)
    hoarder = t.join(level = 5, items = {"cap": 36 - len([held for held in p.items() if not held.worn and held.type != "coins"])})
    p.trade(hoarder, take = {"cap": hoarder.count("cap")})
    t.equal(t.refused(lambda: p.talk("Warden Maren")), "no_room")
    p.drop("cap")
    p.talk("Warden Maren")
    t.equal([p.quest("forge"), p.count("militia-sword")], ["done", 1])

def test_wisps_come_only_at_night(t):
    hero, p = veteran(t, "crossroads-camp")
    walk(hero, 178 * TILE, 122 * TILE)
    for date, hour, fewest, most in [("00:10", 12, 0, 0), ("00:18", 21, 3, 5), ("00:25", 6, 0, 0)]:
        t.set_date("2001-01-01 " + date)
        t.wait(2)
        t.equal(int(p.hour), hour)
        t.between(p.sees("wisp"), fewest, most)

def test_each_dead_wisp_brings_back_only_one(t):
    t.set_date("2001-01-01 00:17")
    hero, p = veteran(t, "crossroads-camp")
    walk(hero, 178 * TILE, 122 * TILE)
    p.kill("wisp")
    back_at = t.seconds + 21
    t.wait(4)
    p.kill("wisp")
    p.walk_to(178 * TILE, 122 * TILE)
    t.wait(back_at - t.seconds)
    t.equal(p.sees("wisp"), 4)

def test_waystones_lead_only_where_one_has_been(t):
    p = t.join(level = 6)
    take(p, "Warden Maren", "ranger")
    t.refused(lambda: p.cast("waycall"), saying = "in the Wilds")
    p.talk("waystone")
    t.equal(p.choices, [])
    p.go("wilds", "foresters-camp")
    p.talk("waystone")
    t.equal(p.choices, ["Emberfall", "Stay here."])
    p.go("wilds", "entrance")
    p.cast("waycall")
    t.between(p.y / TILE, 69, 73)
