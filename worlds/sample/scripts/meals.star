# A meal gives the effect that has its id, in place of the last meal's.

MEALS = ["stew", "pie", "feast"]

def eat(p, meal):
    p.take(meal, 1)
    for other in MEALS:
        if other != meal.type:
            p.body.cure(other)
    p.body.affect(meal.type)

for id in MEALS:
    on("use", eat, id)
