package main

// stablePackage is the art of the sample's pet and mount.
func stablePackage() world {
	icons := iconSet{}
	icons.stamp("fox-whistle", `.......ddc.. ......d...c. ......c...b. 4444433.cb.. 3333#3332... 2222333322.. ...3333221.. ...3322211.. ....22111...`, autumn, plaster)
	icons.stamp("pony-bridle", `...443332... ..43....22.. .43......21. .3dccccccb1. .32......21. .32......21. ..32....21.. ..3dccccb1.. .ED2....1DC. .D.C....D.B. .CB......BB.`,
		wood, red, gold)
	pony := claySheet(figureSize, 5, modelPony)
	sideOn := newCanvas(figureSize, figureSize*3/4+4)
	sideOn.draw(pony.at(0, int(west)*figureSize))
	return world{folder: "worlds/sample/packages/stable", pictures: map[string]map[string]canvas{
		"icons":     icons,
		"creatures": {"fox": claySheet(figureSize, 3, modelFox), "pony": pony},
		"entities":  {"pony": sideOn},
	}}
}

func modelFox(m *clay, g gait) {
	fourLegs(m, g, spot{3, 1.6, 4}, 2.2, 0.9, basalt)
	chest := spot{2.5, 0, 6 + g.bob/2 + g.rear*1.5}
	head := chest.plus(3.5, 0, 3+g.rear*2)
	m.limb(spot{-3, 0, 5.5 + g.bob/2}, chest, 2.6, 3, autumn)
	m.sphere(chest.plus(2, 0, -0.5), 2.1, plaster)
	m.sphere(head, 3.2, autumn)
	m.limb(head.plus(1.5, 0, -1.2), head.plus(4.6, 0, -1.2), 1.8, 0.9, plaster)
	m.sphere(head.plus(5.2, 0, -0.8), 0.8, flat(ink))
	for _, side := range bothSides {
		m.limb(head.plus(-0.5, side*2, 2), head.plus(-0.5, side*3, 6), 1.6, 0.6, autumn)
		m.sphere(head.plus(2.2, side*1.7, 1.2), 0.75, flat(ink))
	}
	brush := spot{-9, 2 * wave(g.phase+0.25), 8}
	m.limb(spot{-5, 0, 6}, brush, 1.2, 2.8, autumn)
	m.limb(brush.plus(-1.5, 0, 1), brush.plus(-3.5, 0, 3), 2.1, 0.8, plaster)
}

func modelPony(m *clay, g gait) {
	fourLegs(m, g, spot{6.5, 4, 8}, 4, 1.6, tan)
	back := 11 + g.bob/2
	for _, side := range bothSides { // Broad, so that it shows on both sides of its rider.
		m.limb(spot{-6, side * 1.5, back}, spot{6, side * 1.5, back}, 5, 5, tan)
		m.limb(spot{-1.5, side * 2, back + 0.4}, spot{1, side * 2, back + 0.4}, 5.3, 5.3, red)
	}
	poll := spot{12, 0, back + 7}
	m.limb(spot{7, 0, back + 1}, poll, 3.8, 2.8, tan)
	m.limb(poll, poll.plus(5, 0, -3), 3, 2.1, tan)
	m.sphere(poll.plus(5.6, 0, -3.4), 1.9, plaster)
	m.limb(poll.plus(2, 0, 1.6), poll.plus(5, 0, -1.6), 1, 1, flat(white)) // The blaze.
	m.limb(spot{5, 0, back + 5}, poll.plus(-0.5, 0, 2.6), 1.6, 1.6, loam)
	for _, side := range bothSides {
		m.limb(poll.plus(-0.5, side*2, 2), poll.plus(-0.5, side*3.4, 5), 1.1, 0.6, loam)
		m.sphere(poll.plus(2, side*2.3, 0.6), 0.8, flat(ink))
	}
	m.limb(spot{-11, 0, back + 2}, spot{-14, 1.5 * wave(g.phase+0.25), 5}, 1.4, 2, loam)
}
