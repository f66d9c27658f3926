# A dungeon's bosses stay dead while its copy is open. One who comes too late for a kill that a quest needs is told what to do.

load("story/task.star", "under_way")

# By the mob's id: its zone, its quest and its name.
BOSSES = {
    "salamander": ("lair", "salamander", "The Salamander"),
    "barrow-captain": ("barrow", "barrow-king", "Sir Corvin"),
    "barrow-king": ("barrow", "barrow-king", "The Barrow King"),
    "forgemaster": ("caldera", "ember-queen", "Forgemaster Vulk"),
    "ember-queen": ("caldera", "ember-queen", "The Ember Queen"),
}

# A script cannot read a quest's kills, so it keeps its own list.
def note_kill(p, boss):
    if under_way(p, BOSSES[boss][1]) and boss not in p.state.get("bosses", []):
        p.state["bosses"] = p.state.get("bosses", []) + [boss]

def look_for_bosses(p):
    for boss, (zone, id, _) in BOSSES.items():
        if p.zone == zone and p.quest(id) == "active" and boss not in p.state.get("bosses", []):
            p.post("area:" + boss, "boss_sought", {"boss": boss, "by": p.id})

def answer(a, search):
    if not any([mob.id == search["boss"] for mob in a.mobs]):
        a.post("character:%d" % search["by"], "boss_missed", search["boss"])

def explain(p, boss):
    p.notice("%s has already fallen here. For another fight, everyone must leave, and stay out for several minutes." % BOSSES[boss][2])

for boss in BOSSES:
    on("kill", note_kill, boss)

on("enter", look_for_bosses)
on("post", answer, "boss_sought")
on("post", explain, "boss_missed")
