# The stock packages put their windows in the menu. This opens each from something in the town as well.

load("@housing/window.star", homes = "view")
load("@leaderboard/window.star", rankings = "view")
load("@mail/window.star", "mailbox")
load("@market/window.star", "market")
load("@stall/window.star", "own_stall")

on("talk", lambda p: p.open(mailbox), "mailbox")
on("talk", lambda p: p.open(market), "Auctioneer Vell")
on("talk", lambda p: p.open(own_stall), "stall-sign")
on("talk", lambda p: p.open(homes), "home-door")
on("talk", lambda p: p.open(rankings), "ranking-board")
