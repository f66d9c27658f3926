# The world host pairs players of about the same level. The queue is in its memory, so a restart empties it.

def join_queue(p, form):
    p.state.update(queued = True, came_from = [p.zone, p.x, p.y])
    p.post("world", "arena_queued", {"id": p.id, "level": p.level})

def leave_queue(p, form = None):
    if p.state.get("queued"):
        p.state["queued"] = False
        p.post("world", "arena_unqueued", p.id)

def remove(w, id):
    w.memory["queue"] = [entry for entry in w.memory.get("queue", []) if entry["id"] != id]

def add(w, entry):
    remove(w, entry["id"])
    rivals = [other["id"] for other in w.memory["queue"] if abs(other["level"] - entry["level"]) <= setting("level_gap")]
    if not rivals:
        w.memory["queue"].append(entry)
        return
    remove(w, rivals[0])

    # One who misses the invitation must not be shown as still waiting.
    for id in (rivals[0], entry["id"]):
        w.post("character:%d" % id, "arena_paired")
    w.open_instance("arena", {rivals[0]: "red", entry["id"]: "blue"}, {"id": w.new_id(), "fighters": [rivals[0], entry["id"]]})

def paired(p):
    p.state["queued"] = False
    p.refresh()

on("post", paired, "arena_paired")
on("post", add, "arena_queued")
on("post", remove, "arena_unqueued")
on("enter", lambda p: leave_queue(p))
on("logout", lambda p: leave_queue(p))
