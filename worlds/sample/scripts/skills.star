# At six levels a character chooses one skill of two. The window Skills offers them, and undoes them for coins.

load("deeds.star", "report")
load("skill_table.star", "LEVELS", "SKILLS")

RESET_COINS_PER_LEVEL = 10

def chosen_skills(p):
    """The ids of the skills that the character has chosen."""
    return p.state.get("skills", [])

def pair_at(p, level):
    return SKILLS[p.class_id][LEVELS.index(level)]

def chosen_at(p, level):
    return [skill for skill in pair_at(p, level) if skill["id"] in chosen_skills(p)]

def open_levels(p):
    return [level for level in LEVELS if level <= p.level and not chosen_at(p, level)]

def add_bonuses(p, skills, sign):
    for skill in skills:
        for stat, amount in skill.get("bonus", {}).items():
            p.set_bonus(stat, p.bonus(stat) + sign * amount)

def choose(p, form, level, side):
    if level not in open_levels(p):
        p.refuse("You cannot choose that now.")
    skill = pair_at(p, level)[side]
    p.state["skills"] = chosen_skills(p) + [skill["id"]]
    if "bonus" not in skill:
        p.learn(skill["id"])
    add_bonuses(p, [skill], 1)
    p.show("sparkle", "level")
    report(p, "skill", skill["id"])

def reset(p, form):
    skills = [skill for level in LEVELS for skill in chosen_at(p, level)]
    if not skills or p.zone != "town":
        p.refuse("You cannot choose again now.")
    p.take("coins", RESET_COINS_PER_LEVEL * p.level)
    for skill in skills:
        if "bonus" not in skill:
            p.forget(skill["id"])
    add_bonuses(p, skills, -1)
    p.state["skills"] = []
    form["level"] = str(LEVELS[0])

def card(p, level, side):
    skill = pair_at(p, level)[side]
    if skill["id"] in chosen_skills(p):
        action = ui.text(tr("Chosen"), "good")
    else:
        action = ui.button(tr("Choose {skill}").format(skill = tr(skill["name"])), choose, level, side, style = "primary", enabled = level in open_levels(p))
    return ui.column(ui.row(skill["icon"], ui.text(tr(skill["name"]), "heading")), tr(skill["text"]), ui.row(action))

def reset_row(p):
    if not chosen_skills(p):
        return None
    if p.zone != "town":
        return ui.text(tr("In the town you can undo your choices, for coins."), "muted")
    price = RESET_COINS_PER_LEVEL * p.level
    label = tr("Undo all for {coins} coins").format(coins = price)
    return ui.row(ui.button(label, reset, confirm = tr("Forget every skill that you have chosen?"), enabled = p.count("coins") >= price))

def view(p, form):
    waiting = open_levels(p)
    form.setdefault("level", str(waiting[0] if waiting else LEVELS[0]))
    tabs = ui.tabs("level", {str(level): str(level) + ("!" if level in waiting else "") for level in LEVELS})
    level = int(form["level"])
    if level in waiting:
        status = tr("Level {level}: choose one of the two.")
    elif level > p.level:
        status = tr("At level {level} you will choose one of these two.")
    else:
        status = tr("Your choice at level {level}.")
    return ui.window(tr("Skills"), tabs, ui.text(status.format(level = level), "muted"), ui.list([card(p, level, 0), card(p, level, 1)]), reset_row(p))

def announce(p, level):
    if level in LEVELS:
        p.notice(tr("Level {level} brings a choice of two skills. Open Skills to choose.").format(level = level))
    p.refresh(view)

menu("Skills", view, key = "T")
on("level_up", announce)
