package main

import "image"

// A gearTier is the materials and shapes that one set of the sample's gear shares.
type gearTier struct {
	id                          string
	metal, cloth, leather, trim ramp
	blade, staffHead, bow       string
	crest                       string // It stands on the helm.
}

var (
	sterling   = newRamp(0x4a5878, 0x8fa3c4, 0xc4d4ea, 0xe6f0fc, 0xffffff)
	stormSteel = newRamp(0x1a1f4a, 0x2f3f8c, 0x4a6ad0, 0x7fa8f4, 0xd0f0ff)
	emberSteel = newRamp(0x1c1018, 0x3a2028, 0x5c3034, 0x8c4438, 0xe0783c)
)

var gearTiers = []gearTier{
	{
		"militia", steel, blue, earth, wood,
		`..4.. .443. .432. .432. .432. .432. .432. .432. ddccb ..B.. ..B.. ..c..`,
		`.ddc. d.E.b dEDCb .ccb.`, shortBow, `.`,
	},
	{
		"silver", sterling, green, fur, jelly,
		`..4.. ..4.. .443. .432. .432. .432. .432. .432. .432. e432c .dcb. ..B.. ..B.. ..d..`,
		`.ddc. d...c d.E.. dEDC. .dcb.`, longBow, `.43. .32.`,
	},
	{
		"storm", stormSteel, slate, blue, gold,
		`...4. ..44. .443. .432. ..432 .4432 4432. .432. .432. .432. edDcb c.B.b ..B.. ..d..`,
		`...E. ..ED. .EED. ..ED. dED.b .ccb.`, longBow, `4..........3 43........32 43........32 .32......21. ..2......1..`,
	},
	{
		"ember", emberSteel, red, autumn, fire,
		`..e.. .e4d. e3d2c d3d2c d3d2c d3c2c d3c2c d3c2c .3c2. e3c2c ddccb ..B.. ..B.. ..d..`,
		`..E.. d.E.c dEEDc dDECb cCDCb .cbb.`, longBow, `4...4..3...2 43..43.32.22 .3343333222.`,
	},
}

const (
	shieldArt   = `dddccb d3432b d3d22b c3221b c2211b .c21b. ..bb..`
	shieldIcon  = `eddddddddccb d3333332222b d3433dc2221b d333ddcc221b d33ddedcc21b d333dccb221b c3333cb2211b .c33322221b. .c33222211b. ..c222111b.. ...ccbbbb... .....bb.....`
	quiverIcon  = `..D..D..D. .DC.DC.DC. ..c..c.c.. .ddddccbb. .33333221. .34332221. .3433ccb1. .33dcb221. .ccb32221. .33322211. .33222111. ..ccbbbb..`
	tomeIcon    = `.333333332. 23443333322 2343dd33322 233deec3322 233decb3322 2333cb33322 23333333222 22222222221 1EEEEEEDDD. 1DDDDDDCCC. .111111111.`
	legsIcon    = `ccccddcccb 3333322221 3333222221 3332..3221 3332..3221 dccb..dccb 3322..3211 3322..3211 4433..4332`
	bootsIcon   = `..ddccb..... ..cccbb..... ..33221..... ..33221..... ..33221..... ..332221.... ..3332ddc... ..333333221. ..333322221. ..000.00000.`
	glovesIcon  = `...3.3.2.. ..43.3.2.2 ..43333222 ..43333222 3.43333221 3343332221 .333322221 ..3322221. ..dddccbb. ..cccbbbb.`
	charmIcon   = `..332222.. .3......2. 3........1 3........1 .3......1. ..2....1.. ...3221... ..3eddc1.. ..3d*cb1.. ..2dcbb1.. ...2cb1... ....11....`
	plainTierID = "plain"
)

func (t gearTier) weapons() map[string]weapon {
	sword := weapon{t.blade, image.Pt(2, stampHeight(t.blade)-3), []ramp{t.metal, t.trim, t.cloth}, blade}
	staff := weapon{t.staffHead + shaft, image.Pt(2, stampHeight(t.staffHead)+8), []ramp{wood, t.metal, t.trim}, pole}
	arch := weapon{t.bow, image.Pt(4, stampHeight(t.bow)/2-1), []ramp{t.metal, plaster, t.trim}, bow}
	return map[string]weapon{"sword": sword, "staff": staff, "bow": arch}
}

func (t gearTier) clothes() map[string]clothing {
	return map[string]clothing{
		"mail":   {clothes["chain-mail"].art, []ramp{t.metal, t.cloth, t.trim}, t.metal, 0.6},
		"jerkin": {clothes["leather-armour"].art, []ramp{t.leather, t.trim, t.metal}, t.cloth, 0.5},
		"robe":   {clothes["robe"].art, []ramp{t.cloth, t.trim}, t.cloth, 0.6},
	}
}

func (t gearTier) hats() map[string]headwear {
	dyed := func(id string, ramps ...ramp) headwear { return headwear{hats[id].top, hats[id].art, ramps} }
	return map[string]headwear{
		"helm": dyed("helmet", t.metal, t.cloth), "hood": dyed("hood", t.leather), "hat": dyed("wizard-hat", t.cloth, t.trim),
	}
}

// allGearTiers adds the plain pieces that fill the slots of a first-level character.
func allGearTiers() []gearTier {
	return append([]gearTier{{id: plainTierID, metal: stone, cloth: wood, leather: loam, trim: stone}}, gearTiers...)
}

// gearLayers is the wardrobe layer of each piece that shows, by its item's id.
func gearLayers() map[string]garment {
	layers := map[string]garment{}
	for _, t := range allGearTiers() {
		layers[t.id+"-leggings"] = func(d *doll) { d.legs(t.cloth, wood) }
		layers[t.id+"-boots"] = t.dressFeet
		layers[t.id+"-gloves"] = t.dressHands
		layers[t.id+"-shield"] = t.carryShield
	}
	for _, t := range gearTiers {
		for id, w := range t.weapons() {
			layers[t.id+"-"+id] = w.dress
		}
		for id, c := range t.clothes() {
			layers[t.id+"-"+id] = c.dress
		}
		for id, h := range t.hats() {
			layers[t.id+"-"+id] = h.dress
		}
		layers[t.id+"-helm"] = func(d *doll) {
			t.hats()["helm"].dress(d)
			d.wear(headDepth, -25, views{t.crest, t.crest, t.crest}, t.trim)
		}
	}
	return layers
}

func (t gearTier) dressFeet(d *doll) {
	for leg := 1; leg >= 0; leg-- {
		foot := d.feet[leg]
		d.part(legDepth, func(c canvas) {
			c.stamp(foot.X, foot.Y-1, "ddc 332 221", t.leather, t.metal)
			if d.view == east {
				c.set(foot.X+3, foot.Y+1, t.leather[2])
			}
		})
	}
}

func (t gearTier) dressHands(d *doll) {
	for arm, hand := range d.hands {
		d.upper(d.armDepth(arm), func(c canvas) { c.stamp(hand.X, hand.Y, "33 22", t.leather) })
	}
}

func (t gearTier) carryShield(d *doll) {
	hand := d.hands[1]
	left := hand.X + map[view]int{south: -1, east: 2, north: -3}[d.view]
	d.upper(d.armDepth(1), func(c canvas) { c.stamp(left, hand.Y-3, shieldArt, t.cloth, t.metal) })
}

func addGearIcons(all iconSet) {
	for _, t := range allGearTiers() {
		all.stamp(t.id+"-shield", shieldIcon, t.cloth, t.metal)
		all.stamp(t.id+"-quiver", quiverIcon, t.leather, t.metal, t.cloth)
		all.stamp(t.id+"-tome", tomeIcon, t.cloth, t.trim, plaster)
		all.stamp(t.id+"-leggings", legsIcon, t.cloth, t.trim)
		all.stamp(t.id+"-boots", bootsIcon, t.leather, t.metal)
		all.stamp(t.id+"-gloves", glovesIcon, t.leather, t.metal)
		all.stamp(t.id+"-charm", charmIcon, t.metal, t.trim)
	}
	for _, t := range gearTiers {
		for id, w := range t.weapons() {
			all.add(t.id+"-"+id, func(c canvas) { drawWeaponIcon(c, w) })
		}
		for id, worn := range t.clothes() {
			all.add(t.id+"-"+id, func(c canvas) { drawClothingIcon(c, worn) })
		}
		for id, hat := range t.hats() {
			all.stamp(t.id+"-"+id, hat.art.front, hat.ramps...)
		}
	}
}
