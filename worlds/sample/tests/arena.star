load("@bosses/tactics.star", "play_until", "stand_and_attack")
load("lib/systems.star", "BUILDS", "choose_skills", "fight_bout", "gear_set", "start_bout", "wear_best")

def queue(p):
    p.talk("Captain Rusk")
    p.choose("I want a bout")
    p.press("Duel")
    p.press("Join the queue")

def start_duel(t, *fighters):
    for p in fighters:
        queue(p)
    t.until(lambda: all(["Fight!" in p.heard for p in fighters]), seconds = 15)

def champion(t, class_id):
    p = t.join(class_id, level = 20, items = gear_set(class_id, "ember"))
    wear_best(p)
    choose_skills(p)
    return p

def test_every_class_beats_the_last_gladiator_by_dodging(t):
    for class_id in BUILDS:
        p = champion(t, class_id)
        t.equal(fight_bout(t, p), True)
        t.equal([p.find(p).title, p.count("laurel")], ["Champion", 1])

def test_one_who_stands_still_loses_the_bout_and_nothing_else(t):
    p = champion(t, "archer")
    held = [(item.type, item.count) for item in p.items()]
    t.equal(fight_bout(t, p, tactic = stand_and_attack), False)
    t.equal([p.dead, p.health, [(item.type, item.count) for item in p.items()]], [False, p.stat("health"), held])

def test_five_wins_a_day_pay_and_rank(t):
    p = t.join(level = 7, items = gear_set("fighter", "militia"))
    wear_best(p)
    for _ in range(6):
        t.equal(fight_bout(t, p, "Recruit Pell"), True)
    t.equal(p.count("laurel"), 5)
    t.wait(days = 1)
    fight_bout(t, p, "Recruit Pell")
    p.talk("ranking-board")
    t.equal("Your rank: 1. Your score: 6." in p.window.text, True)
    p.talk("Captain Rusk")
    p.choose("laurels")
    p.purchase("whetstone")
    t.equal([p.count("laurel"), "ember-helm" in p.wares, "ember-hat" in p.wares], [3, True, False])

def test_a_much_weaker_gladiator_pays_nothing(t):
    p = t.join(level = 20)
    t.equal([fight_bout(t, p, "Recruit Pell"), p.count("laurel")], [True, 0])

def test_the_captain_keeps_laurels_that_do_not_fit(t):
    p = t.join(level = 7, items = {"dagger": 33})
    t.equal([fight_bout(t, p, "Recruit Pell"), p.count("laurel")], [True, 0])
    p.drop("dagger")
    p.talk("Captain Rusk")
    t.equal(p.count("laurel"), 1)

def test_the_queue_pairs_near_levels_and_nobody_dies(t):
    veteran, ana, bo = t.join(level = 20), t.join("archer", level = 6), t.join(level = 5)
    queue(veteran)
    ana.invite(bo)
    start_duel(t, ana, bo)
    while "You have won the bout!" not in ana.heard:
        ana.strike(bo)
        t.wait(0.5)
    t.until(lambda: ana.zone == "town" and bo.zone == "town", seconds = 10)
    t.equal([veteran.zone, ana.count("laurel"), bo.count("laurel"), bo.dead, bo.count("coins")], ["town", 2, 0, False, 50])

def test_one_who_logs_out_forfeits(t):
    ana, bo = t.join(level = 5), t.join(level = 5)
    start_duel(t, ana, bo)
    bo.log_out()
    t.until(lambda: ana.zone == "town", seconds = 10)
    bo.log_in()
    t.until(lambda: bo.zone == "town", seconds = 10)
    t.equal([ana.count("laurel"), bo.count("laurel")], [2, 0])

def test_leaving_the_town_leaves_the_queue(t):
    ana, bo = t.join(level = 5), t.join(level = 5)
    queue(ana)
    ana.travel("farm")
    queue(bo)
    t.wait(2)
    t.equal([ana.zone, bo.zone], ["farm", "town"])

def test_a_crash_in_a_bout_puts_the_fighter_back_in_the_town(t):
    p = t.join(level = 5)
    start_bout(t, p, "Recruit Pell")
    t.restart(crash = True)
    t.until(lambda: p.zone == "town", seconds = 10)
    t.equal(fight_bout(t, p), True)
