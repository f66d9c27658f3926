# The smithy's anvil takes a piece of gear from +1 to +5. A failure costs the ore and the coins, never the piece.

load("deeds.star", "report")
load("gear.star", "tier_of")

CHANCES = [100, 90, 70, 50, 35]  # In percent, of reaching +1, +2 and so on.
STONE = "whetstone"

# What one step adds in a slot, in halves of a point for each rank of the tier. Other slots gain health.
GAINS = {"weapon": ("power", 1), "head": ("armour", 1), "body": ("armour", 1), "shield": ("armour", 1)}
STAT_NAMES = {"power": tr("power"), "armour": tr("armour"), "health": tr("health")}

def steps_of(piece):
    return piece.data.get("refined", 0)

def next_step(piece):
    tier, step = tier_of(piece.type), steps_of(piece) + 1
    stat, halves = GAINS.get(piece.slot, ("health", 3))
    return {
        "number": step,
        "chance": CHANCES[step - 1],
        "cost": {tier["ore"]: step, "coins": 5 * step * tier["rank"] * tier["rank"]},
        "stat": stat,
        "gain": (halves * tier["rank"] + 1) // 2,
    }

def refine(p, form, ref, number, certain):
    piece = p.item(ref)
    if not piece or not piece.slot or steps_of(piece) + 1 != number:
        p.refuse("That piece is no longer here.")
    step = next_step(piece)
    for item, count in step["cost"].items():
        p.take(item, count)
    if certain:
        p.take(STONE)
    form["failed"] = not certain and p.random(1, 100) > step["chance"]
    if form["failed"]:
        p.show("smoke", "refusal")
        return
    name = piece.data.setdefault("unrefined_name", piece.source_name)
    stats = piece.data.setdefault("stats", {})
    stats[step["stat"]] = stats.get(step["stat"], 0) + step["gain"]
    piece.data.update(refined = number, name = "%s +%d" % (name, number))
    p.show("sparkle", "level")
    report(p, "refine", piece.type)

def offer(p, piece):
    if steps_of(piece) == len(CHANCES):
        return ui.text(tr("It can be no finer."), "good")
    step = next_step(piece)
    lacking = [item for item, count in step["cost"].items() if p.count(item) < count]
    return [
        tr("Adds {gain} {stat}. Chance: {chance}%.").format(gain = step["gain"], stat = tr(STAT_NAMES[step["stat"]]), chance = step["chance"]),
        ui.row([
            ui.item(item, count = count, text = tr("You have {count}").format(count = p.count(item)), style = "bad" if item in lacking else None)
            for item, count in step["cost"].items()
        ]),
        ui.row(
            ui.button(tr("Refine to +{step}").format(step = step["number"]), refine, piece.ref, step["number"], False, style = "primary", enabled = not lacking),
            ui.button(tr("Use a whetstone"), refine, piece.ref, step["number"], True, enabled = not lacking) if p.count(STONE) and step["chance"] < 100 else None,
        ),
    ]

# The form keeps a slot, not an item's ref, because the ref changes when a plain piece is first refined.
def view(p, form):
    worn = {slot: p.worn(slot) for slot in p.gear}
    if not worn:
        return ui.window(tr("Anvil"), tr("Put on the gear that you want to refine."))
    if form.get("slot") not in worn:
        form["slot"] = "weapon" if "weapon" in worn else worn.keys()[0]
    piece = worn[form["slot"]]
    return ui.window(
        tr("Anvil"),
        ui.text(tr("Choose a piece that you wear. A failure costs the ore and the coins, never the piece."), "muted"),
        ui.row([ui.item(item, set = {"slot": slot, "failed": False}, style = "selected" if slot == form["slot"] else None) for slot, item in worn.items()]),
        ui.text(piece.name, "heading"),
        ui.progress(steps_of(piece), len(CHANCES), "+%d" % steps_of(piece)),
        offer(p, piece),
        ui.text(tr("The metal did not take it. Try again."), "bad") if form.get("failed") else None,
    )

on("talk", lambda p: p.open(view), "anvil")
