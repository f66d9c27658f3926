load("lib/systems.star", "PIECES", "buy_gear", "gather", "gear_set", "refine", "restock", "sell_spare", "wear_best")

def worn(p, slot):
    return [held for held in p.items(p.gear[slot]) if held.worn][0]

def test_each_class_can_fill_every_slot_at_the_armourer(t):
    for class_id in PIECES:
        p = t.join(class_id, level = 10, items = {"coins": 1210})
        buy_gear(p)
        t.equal(sorted(p.gear.values()), sorted(gear_set(class_id, "silver")))
        t.equal(p.count("coins"), 0)
        t.equal([layer for layer in p.find(p).look if layer.endswith("-boots")], ["silver-boots"])

def test_the_armourer_sells_dearer_than_the_merchant_buys(t):
    p = t.join(items = {"coins": 10000})
    prices = {}
    for tier in ["Plain", "Militia", "Silver", "Storm"]:
        p.talk("Hilda")
        p.choose(tier)
        prices.update(p.wares)
        for id in p.wares:
            p.purchase(id)
    t.equal(len(prices), 29)
    for id, price in prices.items():
        coins = p.count("coins")
        p.sell("Odo", id)
        t.between(p.count("coins") - coins, 1, price // 2)

def test_crafted_gear_is_fine_or_better_and_its_rolls_count(t):
    p = t.join(level = 5, items = {"iron-ore": 40, "mint": 40, "coins": 500})
    for _ in range(20):
        p.craft("Brenna", "militia-charm")
    charms = p.items("militia-charm")
    stats_by_rarity = {charm.data["description"]: len(charm.data["stats"]) for charm in charms}
    t.equal(stats_by_rarity["Fine, made for Tester1."], 1)
    t.equal(stats_by_rarity["Rare, made for Tester1."], 2)
    t.equal(len({charm.data["colour"]: True for charm in charms}), len(stats_by_rarity))

    before = {stat: p.stat(stat) for stat in ["health", "mana", "power", "armour"]}
    p.equip("militia-charm")
    for stat, value in before.items():
        t.equal(p.stat(stat), value + {"health": 10, "power": 2}.get(stat, 0) + worn(p, "trinket").data["stats"].get(stat, 0))

def test_spare_gear_is_sold_for_potions(t):
    p = t.join(level = 6, items = {"militia-sword": 1, "militia-bow": 1, "silver-sword": 1})
    sell_spare(p)
    restock(p)
    t.equal([p.gear["weapon"], p.count("sword"), p.count("militia-bow"), p.count("silver-sword")], ["militia-sword", 0, 0, 1])
    t.equal(p.count("greater-potion"), 3)

def test_refining_goes_to_five_and_never_breaks_the_piece(t):
    p = t.join(items = {"iron-ore": 150, "coins": 1000})
    power, failures = p.stat("power"), 0
    p.talk("anvil")
    while "no finer" not in p.window.text:
        ore, step = p.count("iron-ore"), worn(p, "weapon").data.get("refined", 0) if worn(p, "weapon").id else 0
        p.press("Refine to +%d" % (step + 1))
        t.equal(p.count("iron-ore"), ore - step - 1)
        failed = "did not take" in p.window.text
        failures += 1 if failed else 0
        t.equal(worn(p, "weapon").data["refined"], step if failed else step + 1)
    t.equal([worn(p, "weapon").name, p.stat("power")], ["Sword +5", power + 5])
    t.between(failures, 1, 30)

def test_a_whetstone_is_certain_and_a_poor_player_cannot_refine(t):
    p = t.join(level = 10, items = {"silver-boots": 1, "silver-ore": 15, "whetstone": 4, "coins": 625})
    wear_best(p)
    t.equal(refine(p, "feet"), True)
    p.talk("anvil")
    p.press("Silver boots")
    for _ in range(4):
        p.press("Use a whetstone")
    t.equal([worn(p, "feet").name, p.count("silver-ore"), p.count("coins"), p.count("whetstone")], ["Silver boots +5", 0, 0, 0])
    t.equal(refine(p, "weapon"), False)

def test_a_double_press_refines_once(t):
    p = t.join()
    p.talk("anvil")
    t.together(lambda: p.press("Refine to +1"), lambda: p.press("Refine to +1"))
    t.equal([worn(p, "weapon").name, p.count("iron-ore")], ["Sword +1", 2])

def test_gathering_spends_a_node_until_it_grows_back(t):
    p = t.join()
    p.talk("Sable")
    gather(t, p, "mint-patch", "mint", 3)
    t.equal(p.find("mint-patch").pose, "spent")
    t.refused(lambda: p.talk("mint-patch"))
    gather(t, p, "mint-patch", "mint", 4)
    p.craft("Sable", "mint-potion")
    t.equal([p.count("mint"), p.count("potion")], [2, 4])

def test_a_full_bag_leaves_the_node_alone(t):
    p = t.join(items = {"dagger": 33})
    t.refused(lambda: p.talk("ash-log"), saying = "full")
    p.drop("dagger")
    gather(t, p, "ash-log", "ash-wood", 3)

def test_a_better_node_needs_a_level(t):
    p = t.join(level = 5)
    p.go("wilds", "entrance")
    t.refused(lambda: p.talk("silver-vein"), saying = "level 6")

def test_meals_replace_each_other(t):
    p = t.join(level = 6, items = {"stew": 2, "pie": 1})
    health, power = p.stat("health"), p.stat("power")
    p.use("stew")
    t.equal(t.refused(lambda: p.use("stew")), "cooldown")
    t.wait(10)
    t.equal([p.stat("health"), p.count("stew")], [health + 40, 1])
    p.use("pie")
    t.wait(0.5)
    t.equal([p.stat("health"), p.stat("power")], [health, power + 5])

def test_strong_potions_share_a_wait_that_outlasts_a_logout(t):
    p = t.join(level = 15, items = {"greater-potion": 3, "grand-potion": 1, "storm-mail": 1, "storm-leggings": 1})
    t.equal(t.refused(lambda: p.use("greater-potion")), "not_needed")
    p.equip("storm-mail")  # It raises the maximum, and restores nothing.
    t.together(lambda: p.use("greater-potion"), lambda: p.use("greater-potion"))
    t.equal([p.health, p.count("greater-potion")], [p.stat("health"), 2])
    p.log_out()
    p.log_in()
    p.equip("storm-leggings")
    t.equal(t.refused(lambda: p.use("grand-potion")), "cooldown")

def test_a_beginner_cannot_drink_a_strong_potion(t):
    p = t.join(level = 5, items = {"grand-potion": 1, "militia-mail": 1})
    p.equip("militia-mail")
    t.refused(lambda: p.use("grand-potion"), saying = "level")
