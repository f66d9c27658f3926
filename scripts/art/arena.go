package main

// gladiators is what each of the arena's fighters wears, from the bottom layer up.
var gladiators = map[string][]string{
	"pell":   {"skin-light", "trousers", "tunic-brown", "hair-short-red", "plain-shield", "sword"},
	"marta":  {"skin-tan", "militia-leggings", "militia-boots", "militia-mail", "hair-long-black", "militia-shield", "hammer"},
	"brand":  {"skin-dark", "silver-leggings", "silver-boots", "chain-mail", "hair-short-black", "silver-shield", "silver-sword"},
	"ysolde": {"skin-light", "storm-leggings", "storm-boots", "storm-mail", "hair-long-blond", "storm-helm", "storm-shield", "storm-sword"},
	"korr":   {"skin-tan", "ember-leggings", "ember-boots", "ember-mail", "ember-helm", "ember-shield", "ember-sword"},
}

// arenaPackage is the sample's arena. Its fighters have whole sheets, because a mob that holds a weapon may drop it.
func arenaPackage(layers map[string]canvas) world {
	sheets := map[string]canvas{}
	for id, outfit := range gladiators {
		sheets[id] = layers[outfit[0]].blank()
		for _, layer := range outfit {
			sheets[id].draw(layers[layer])
		}
	}
	return world{
		"worlds/sample/packages/arena", []*tilemap{sandsMap()}, []*tileset{keepTileset(), keepPropTileset()},
		map[string]map[string]canvas{"creatures": sheets},
	}
}

// sandsMap is a walled ring, small enough that its one spawn sees every fighter.
func sandsMap() *tilemap {
	m := newTilemap("arena", 33, 25, "grass")
	m.light, m.weather, m.silent = rgb(0xffffff), "none", true
	floor := disc(16, 12, 7.6, 5.6)
	m.paint(roadGround, disc(16.5, 12.5, 13, 10).rough(1, 3))
	m.paint(pavedGround, disc(16.5, 12.2, 10.4, 8.6))
	m.paint(inlayGround, disc(16.5, 12.5, 6, 4))

	wall := disc(16, 11.6, 9.4, 7.8).without(floor)
	m.eachCell(func(x, y int) {
		u, v := float64(x), float64(y)
		if !floor(u, v) {
			m.block(x, y, 1, 1)
		}
		switch {
		case wall(u, v) && wall(u, v+1):
			m.lay(x, y, "wall-top")
		case wall(u, v):
			m.lay(x, y, "wall-face")
		case !disc(16, 12, 14, 11)(u, v) && chance(x, y) < 0.3:
			m.stand("bush", x, y)
		}
	})
	m.stand("brazier", 11, 8, 21, 8, 11, 16, 21, 16)
	m.stand("tent-red", 4, 10, 4, 13, 5, 16)
	m.stand("tent-blue", 28, 10, 28, 13, 27, 16)
	m.stand("crate", 6, 7, 26, 7, 13, 21, 19, 21)

	m.point("place", "red", 14, 12.5)
	m.point("place", "blue", 19, 12.5)
	m.area("start", "Start", 13, 12, 1, 1)
	m.area("spawn", "arena-ring", 16, 12, 1, 1, property{"mob", "gladiator-pell"}, property{"count", 0})
	return m
}
