package script

// The events of a character's life and belongings.
const (
	LevelUp Event = "level_up"
	Death   Event = "death"
	Logout  Event = "logout"
	Equip   Event = "equip"
	Unequip Event = "unequip"
	PickUp  Event = "pick_up"
	Buy     Event = "buy"
	Sell    Event = "sell"
	Craft   Event = "craft"
	StepIn  Event = "step_in"
	StepOut Event = "step_out"
	Reset   Event = "reset"
)

// TriggerKind is the kind of a trigger area's name.
const TriggerKind Kind = "trigger"

func init() {
	addEvents(
		eventInfo{LevelUp, "p, level", "", true, "A player reaches a level. Each level gained raises it once."},
		eventInfo{Death, "p", "", true, "A player dies."},
		eventInfo{Logout, "p", "", true, "A player logs out, or has been disconnected for too long. A change of zone or a restart is no logout."},
		eventInfo{Equip, "p, item", ItemKind, true, "A player puts an item on."},
		eventInfo{Unequip, "p, item", ItemKind, true, "A player takes an item off, or loses it by dying."},
		eventInfo{PickUp, "p, item, count", ItemKind, true, "A player takes items from loot, a pile or a chest."},
		eventInfo{Buy, "p, item, count", ItemKind, true, "A player has bought items."},
		eventInfo{Sell, "p, item, count", ItemKind, true, "A player has sold items."},
		eventInfo{Craft, "p, item, count", ItemKind, true, "A player has crafted items."},
		eventInfo{StepIn, "p[, trigger]", TriggerKind, true,
			"A player walks into a trigger area, or arrives in one. `trigger` is a dict of its `name`, `x`, `y` and custom properties."},
		eventInfo{StepOut, "p[, trigger]", TriggerKind, true, "A player walks out of a trigger area."},
		eventInfo{Reset, "a, mob", AreaKind, false, "A mob has given up a fight."},
	)
}
