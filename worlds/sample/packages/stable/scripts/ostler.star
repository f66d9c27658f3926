# The whistle and the bridle are bound, so they stay through a death and cannot be passed on.

def bind(made):
    made.data["bound"] = True

# An admin's grant is not made, so it binds when it is first used.
def bind_on_use(p, used):
    used.data["bound"] = True

def talk(p):
    if p.count("pony-bridle"):
        p.say("She will carry you anywhere under the sky, but she throws you at the first blow.")
    else:
        p.say("My beasts are not for sale. They go to those who have done the town a service.")

for item in ["fox-whistle", "pony-bridle"]:
    on("make", bind, item)
    on("use", bind_on_use, item)

on("talk", talk, setting("ostler"))
