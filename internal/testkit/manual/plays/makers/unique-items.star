def test_a_sword_is_rolled_and_sharpened(t):
    p = t.join()
    t.refused(lambda: p.command("/sharpen"), saying = "no weapon")
    p.command("/sword")
    t.equal(p.items("sword")[0].name, "Keen Sword")
    p.equip("sword")
    before = p.stat("power")
    p.command("/sharpen")
    t.equal([p.stat("power"), p.count("coins")], [before + 1, 5])
