def test_the_scores(t):
    p = t.join()
    p.kill("slime", 2)
    p.command("/hunters")
    t.equal(p.heard[-1], "Tester1: 2")

def test_one_of_two_buyers_gets_the_potion(t):
    seller, ana, bo = t.join(items = {"potion": 1}), t.join(), t.join()
    seller.menu("Bazaar")
    seller.press("Sell a potion", price = 7)
    ana.menu("Bazaar")
    bo.menu("Bazaar")
    codes = t.together(lambda: ana.press("Buy"), lambda: bo.press("Buy"))
    t.equal([len([code for code in codes if code]), ana.count("potion") + bo.count("potion")], [1, 1])
    seller.press("Collect")
    t.equal(seller.count("coins"), 17)
