def test_the_knight_fights_the_shaman(t):
    p = t.join()
    t.equal(p.abilities, ["slash", "frost", "mend", "spear"])
    p.cast("spear", "slime")
    t.until(lambda: [hit for hit in p.hits if hit.ability == "spear"], seconds = 2)
    p.cast("frost", "shaman")
    t.until(lambda: [hit for hit in p.hits if hit.ability == "eruption"], seconds = 10)
    p.kill("shaman")
