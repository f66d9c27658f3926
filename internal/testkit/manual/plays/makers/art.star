def test_a_command_plays_an_animation(t):
    p = t.join()
    p.command("/meditate")
    t.until(lambda: p.find(p).animation == "cast", seconds = 1)
