# The systems tell the quests what a player has done by a post, so that neither has to load the other.
# A quest listens with on("post", handler, "deed"). The packages `arena` and `stable` send the same post.

def report(p, kind, what = None, count = 1):
    p.post("character:%d" % p.id, "deed", {"kind": kind, "what": what, "count": count})
