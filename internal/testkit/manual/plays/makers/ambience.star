def test_others_hear_the_horn(t):
    ana, bo = t.join(), t.join()
    ana.command("/horn")
    t.until(lambda: [cue.sound for cue in bo.cues] == ["horn"], seconds = 1)
