# The whistle and the bridle are bound, so they stay through a death. One that was destroyed is replaced.

TACK = ["fox-whistle", "pony-bridle"]

def bind(made):
    made.data["bound"] = True

def remember(p, used):
    p.state[used.type] = True

def talk(p):
    lost = [item for item in TACK if p.state.get(item) and not p.count(item)]
    for item in lost:
        p.give(item)
    if lost:
        p.say("Lost it, have you? Here is another.")
    elif p.count("pony-bridle"):
        p.say("She will carry you anywhere under the sky, but she throws you at the first blow.")
    else:
        p.say("My beasts are not for sale. They go to those who have done the town a service.")

for item in TACK:
    on("make", bind, item)
    on("use", remember, item)

on("talk", talk, setting("ostler"))
