def test_a_german_player(t):
    p = t.join(language = "de")
    p.talk("Elder")
    t.equal(p.choices, ["Gern.", "Jetzt nicht."])
    p.command("/purse")
    t.equal(p.heard[-1], "Du hast 10 Münzen.")
    p.menu("Rank")
    t.equal("Novice" in p.window.text, True)
