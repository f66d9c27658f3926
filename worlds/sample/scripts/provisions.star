# Strong potions, which share a wait so that a bag of them cannot win a fight, and meals.

WAIT = "potion-wait"

POTIONS = {
    "greater-potion": {"health": 180},
    "grand-potion": {"health": 360},
    "greater-mana-potion": {"mana": 140},
}

MEALS = ["stew", "pie", "feast"]  # Each has an effect with the same id.

def drink(p, potion):
    restores = POTIONS[potion.type]
    if p.stacks(WAIT):
        p.refuse("It is too soon for another strong potion.")
    if all([getattr(p, stat) >= p.stat(stat) for stat in restores]):
        p.refuse("You do not need that now.")
    p.take(potion, 1)
    p.heal(**restores)
    p.body.affect(WAIT)
    p.show("heal", "heal")

def eat(p, meal):
    # The wait stops a double press from eating two.
    if p.now < p.memory.get("full_until", 0):
        p.refuse("You have only just eaten.")
    p.memory["full_until"] = p.now + 10
    p.take(meal, 1)
    for other in MEALS:
        if other != meal.type:
            p.body.cure(other)
    p.body.affect(meal.type)

for potion in POTIONS:
    on("use", drink, potion)

for meal in MEALS:
    on("use", eat, meal)
