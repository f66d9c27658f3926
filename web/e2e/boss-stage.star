# Commands that set the scene for screenshot-bosses.ts.

load("gear.star", "piece_for")

def prepare(p, text):
    level, tier = text.split()
    p.give_experience(50 * int(level) * (int(level) - 1))
    p.set_look([piece_for(p.class_id, tier, slot) for slot in ["weapon", "head", "body"]])

    # A picture takes long enough to miss a dodge.
    p.set_bonus("armour", 600)

def wound(p, text):
    mob, amount = text.split()
    for body in p.nearby(560):
        if body.type == mob:
            body.damage(int(amount))

on("command", prepare, "prepare")
on("command", wound, "wound")
on("command", lambda p, text: p.teleport(*text.split()), "visit")
on("command", lambda p, text: p.post("area:wilds/roc-nest", "stage_roc"), "roc")
on("post", lambda a: a.spawn("storm-roc"), "stage_roc")
