# Every task of the story. A person with several to offer lists them in this order.

load("story/1_farm.star", "FARM")
load("story/2_greenwood.star", "GREENWOOD", "GREENWOOD_ASIDES")
load("story/3_crossroads.star", "CROSSROADS", "CROSSROADS_ASIDES")
load("story/4_highlands.star", "HIGHLANDS")
load("story/5_ashlands.star", "ASHLANDS")

TASKS = FARM + GREENWOOD + CROSSROADS + HIGHLANDS + ASHLANDS + GREENWOOD_ASIDES + CROSSROADS_ASIDES
