# The captain's window.

load("@leaderboard/scores.star", "standing")
load("prizes.star", "GLADIATORS", "PAID_WINS", "hand_over", "is_worthy", "wins_today")
load("queue.star", "join_queue", "leave_queue")

LEAST_LEVEL = setting("least_level")

def challenge(p, form, gladiator):
    if p.now < p.memory.get("leaving_until", 0):
        return
    p.memory["leaving_until"] = p.now + 5
    leave_queue(p)
    p.state["came_from"] = [p.zone, p.x, p.y]
    p.open_instance("arena", {p.id: "red"}, {"id": p.new_id(), "fighters": [p.id], "gladiator": gladiator})

def gladiator_tab(p):
    return ui.list([
        ui.row(
            tr("{name}, level {level}").format(name = tr(row["name"]), level = row["level"]),
            None if is_worthy(p, id) else ui.text(tr("No prize"), "muted"),
            ui.button(tr("Fight"), challenge, id),
        )
        for id, row in GLADIATORS.items()
    ])

def duel_tab(p):
    if p.state.get("queued"):
        return [tr("You are waiting for a rival. Stay in the town."), ui.row(ui.button(tr("Leave the queue"), leave_queue))]
    return [
        tr("Fight the next player who is within {gap} levels of you. A win pays double.").format(gap = setting("level_gap")),
        ui.row(ui.button(tr("Join the queue"), join_queue, style = "primary")),
    ]

def view(p, form):
    own = standing(p, setting("board"))
    tabs = ui.tabs("tab", {"gladiators": tr("Gladiators"), "duel": tr("Duel")})
    return ui.window(
        tr("Arena"),
        tabs,
        gladiator_tab(p) if form["tab"] == "gladiators" else duel_tab(p),
        ui.progress(wins_today(p), PAID_WINS, tr("Prizes today: {wins} of {most}").format(wins = wins_today(p), most = PAID_WINS)),
        tr("Your rank: {rank}. Your points: {score}.").format(**own) if own else ui.text(tr("Win a bout to be ranked."), "muted"),
    )

def show_bouts(p):
    p.open(view)

def show_prizes(p):
    p.open_shop({ware["item"]: ware["price"] for ware in setting("wares") if ware.get("class", p.class_id) == p.class_id}, "laurel")

def talk(p):
    hand_over(p)
    if p.level < LEAST_LEVEL:
        return p.say(tr("The arena is for level {level} and up. Come back when you have seen a fight or two.").format(level = LEAST_LEVEL))
    p.say("Nobody dies in my arena, and winners get laurels.", choice("I want a bout.", show_bouts), choice("What do laurels buy?", show_prizes))

on("talk", talk, setting("captain"))
