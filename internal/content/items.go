package content

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/overworld-mmo/overworld/internal/sim/rules"
)

// Economy is what can be held, and where it comes from and goes.
type Economy struct {
	ItemRules  ItemRules
	Items      rules.Catalog // Always has rules.Coins.
	LootTables map[string]*rules.LootTable
	Shops      map[string]*rules.Shop
	Recipes    []*rules.Recipe
	Fixtures   map[string][]Fixture // By the name of their map.
	Graveyard  Graveyard

	kits         []kit
	weaponLayers []string
}

// ItemRules is the table [items] of world.toml.
type ItemRules struct {
	BagSlots       int             `toml:"bag_slots"`
	WarehouseSlots int             `toml:"warehouse_slots"`
	Reach          Pixels          `toml:"reach"`
	OnDeath        rules.DeathRule `toml:"on_death"`
	CorpseDecay    Seconds         `toml:"corpse_decay"` // Then it moves to the graveyard.
	LootDecay      Seconds         `toml:"loot_decay"`   // Of loot and of dropped piles.
	GearChance     float64         `toml:"gear_chance"`  // In percent, that a mob drops each piece of its gear.
	BuyBack        int             `toml:"buy_back"`     // How many of a character's latest sales it can undo.
	// AllowWaste lets a player spend a consumable, or pay for a rest, that restores nothing.
	AllowWaste bool `toml:"allow_waste"`
	// StrandCorpses leaves a corpse in an instance that its owner can no longer enter.
	StrandCorpses bool `toml:"strand_corpses"`
	// RelockAfter is how long a chest with a key and no refill stays empty for whoever opened it.
	RelockAfter Seconds `toml:"relock_after"`
	// Slots names the places for equipment. Items are stored by position, and the first is the weapon's.
	Slots []string `toml:"slots"`
}

const (
	// maxSlots bounds the rows that one transaction reads, and the size of an event.
	maxSlots = 500
	// maxLines bounds a loot table, a shop, a kit and each side of a recipe, for the same reason.
	maxLines = 100
)

// Duration converts to wall time.
func (s Seconds) Duration() time.Duration { return time.Duration(s.milliseconds()) * time.Millisecond }

// kit is what new characters of a class, or of all classes, start with.
type kit struct {
	Class string           `toml:"class"`
	Items []rules.Quantity `toml:"items"`
}

// Kit returns what a new character of a class starts with.
func (e *Economy) Kit(class string) []rules.Quantity {
	var all []rules.Quantity
	for _, k := range e.kits {
		if k.Class == "" || strings.EqualFold(k.Class, class) {
			all = append(all, k.Items...)
		}
	}
	return all
}

// Dress returns the wardrobe layers of a humanoid who wears items over some
// clothes. A weapon among the clothes is left out: only a real one shows.
func (e *Economy) Dress(clothes, worn []string) []string {
	_, layers := e.Items.Outfit(worn)
	unarmed := slices.DeleteFunc(slices.Clone(clothes), func(layer string) bool { return slices.Contains(e.weaponLayers, layer) })
	return append(unarmed, layers...)
}

func loadEconomy(l *loader) {
	loadItemRules(l)
	loadItems(l)
	loadKits(l)
	loadLootTables(l)
	loadShops(l)
	loadRecipes(l)
	equipMobs(l)
	loadFixtures(l)
	findGraveyard(l)
}

func loadItemRules(l *loader) {
	r := &l.world.ItemRules
	*r = ItemRules{BagSlots: 24, WarehouseSlots: 96, Reach: 120, CorpseDecay: 30 * 60, LootDecay: 3 * 60, GearChance: 10, BuyBack: 12}
	r.RelockAfter = 30
	e := entry{l, l.readRules("items", r), []any{"items"}}
	if len(r.Slots) == 0 {
		r.Slots = slices.Clone(rules.WornSlotNames)
	}
	within(e, "slots", len(r.Slots), 1, int(rules.FirstBagSlot-rules.WeaponSlot))
	r.Slots = r.Slots[:min(len(r.Slots), maxSlots)] // Bounds the quadratic check for duplicates below.
	for i, name := range r.Slots {
		if r.Slots[i] = strings.ToLower(name); name == "" || slices.Index(r.Slots, r.Slots[i]) != i {
			e.errorf("slots", "the slot %q has no name, or is there twice", name)
		}
	}
	within(e, "bag_slots", r.BagSlots, 1, maxSlots)
	within(e, "warehouse_slots", r.WarehouseSlots, 1, maxSlots)
	within(e, "reach", r.Reach, 1, maxReach)
	within(e, "corpse_decay", r.CorpseDecay, 1, maxSeconds)
	within(e, "loot_decay", r.LootDecay, 1, maxSeconds)
	within(e, "buy_back", r.BuyBack, 0, maxLines)
	within(e, "relock_after", r.RelockAfter, 0, maxSeconds)
	within(e, "gear_chance", r.GearChance, 0, 100)
	oneOf(e, "on_death", &r.OnDeath, rules.DeathRules...)
}

// readList reads a data file whose tables are decoded into list, a field of
// data, and visits each. Those of the packages come after the world's, in list too.
func readList[T any](l *loader, name, table string, data any, list *[]T, visit func(entry, T)) {
	var own []entry
	name = "data/" + name + ".toml"
	if file := l.readData(name, data); file != nil {
		for i, definition := range *list {
			own = append(own, entry{l, file, []any{table, i}})
			visit(own[i], definition)
		}
	}
	if slices.Contains(packageDataFiles, name) {
		addFromPackages(l, name, table, data, list, own, visit)
	}
}

func loadItems(l *loader) {
	var data struct{ Item []*rules.Item }
	w := l.world
	w.Items = rules.Catalog{}
	var entries []entry
	readList(l, "items", "item", &data, &data.Item, func(e entry, it *rules.Item) {
		entries = append(entries, e)
		identify(e, &it.ID, &it.Name, w.Items, it)
		it.Stack = cmp.Or(it.Stack, 1)
		within(e, "stack", it.Stack, 1, rules.MaxCount)
		within(e, "value", it.Value, 0, rules.MaxCount)
		within(e, "level", it.Level, 0, maxLevel)
		within(e.in("restores"), "health", it.Restores.Health, 0, rules.MaxStat)
		within(e.in("restores"), "mana", it.Restores.Mana, 0, rules.MaxStat)
		e.in("stats").checkStats(it.Stats, -rules.MaxStat)
		e.checkOwnStats(it.OwnStats)
		e.checkEquipment(it)
		e.checkCooldown(it)
		for i := range it.Classes {
			e.findClass("classes", &it.Classes[i])
		}
		if it.Icon != "" {
			it.Icon = l.addImage(e.file, e.at("icon"), it.Icon)
		}
	})
	coins := cmp.Or(w.Items[rules.Coins], &rules.Item{Name: "Coins"})
	w.Items[rules.Coins] = &rules.Item{
		ID: rules.Coins, Name: coins.Name, Description: coins.Description, Icon: coins.Icon, Stack: rules.MaxCount,
	}
	for i, e := range entries { // A currency may be defined after what is priced in it.
		if it := data.Item[i]; it.Currency != "" && e.findItem("currency", &it.Currency) && it.Currency == it.ID {
			e.errorf("currency", "%s cannot be paid for with itself", it.ID)
		}
	}
}

func (e entry) checkCooldown(it *rules.Item) {
	within(e, "cooldown", Seconds(it.Cooldown), 0, maxSeconds)
	it.CooldownMS = Seconds(it.Cooldown).milliseconds()
	if it.CooldownGroup = strings.ToLower(it.CooldownGroup); it.CooldownGroup != "" && !definitionID.MatchString(it.CooldownGroup) {
		e.errorf("cooldown_group", "cooldown_group %q must be 1 to 64 letters, digits, dashes or underscores", it.CooldownGroup)
	}
	if it.Cooldown > 0 {
		it.CooldownGroup = cmp.Or(it.CooldownGroup, it.ID)
	}
}

func (e entry) checkEquipment(it *rules.Item) {
	if it.Slot == "" {
		if it.Layer != "" || it.Stats != (rules.Stats{}) || len(it.OwnStats) > 0 {
			e.errorf("id", "%s has stats or a layer, but no slot to be worn in", it.ID)
		}
		return
	}
	if it.WorldSlots = e.l.world.ItemRules.Slots; !e.file.isDefault { // A default item's slot may not exist in this world.
		e.l.assuming("items", func() { oneOf(e, "slot", &it.Slot, it.WorldSlots...) })
	}
	if it.Stack != 1 {
		e.errorf("stack", "equipment does not stack")
	}
	if it.Layer = strings.ToLower(it.Layer); it.Layer == "" {
		return
	}
	e.checkLayers("layer", it.Layer)
	if it.WornIn() == rules.WeaponSlot {
		e.l.world.weaponLayers = append(e.l.world.weaponLayers, it.Layer)
	}
}

func (e entry) findClass(key string, id *string) {
	if *id = strings.ToLower(*id); e.l.world.Class(*id) == nil {
		noSuch(e, key, "class", "data/classes.toml", *id, e.l.world.classes)
	}
}

// findItem lower-cases an item's id, and reports whether the catalog has it.
func (e entry) findItem(key string, id *string) bool {
	*id = strings.ToLower(*id)
	if e.l.world.Items[*id] == nil {
		noSuch(e, key, "item", "data/items.toml", *id, e.l.world.Items)
		return false
	}
	return true
}

// keepLines checks each line of a list, and drops those that check rejects.
func keepLines[T any](e entry, key string, lines *[]T, check func(entry, *T) bool) {
	if len(*lines) > maxLines {
		e.errorf(key, "%s has %d entries, and the limit is %d", key, len(*lines), maxLines)
	}
	kept := []T{}
	for i, line := range *lines {
		if check(e.in(key, i), &line) {
			kept = append(kept, line)
		}
	}
	*lines = kept
}

func checkQuantity(e entry, q *rules.Quantity) bool {
	q.Count = cmp.Or(q.Count, 1)
	within(e, "count", q.Count, 1, rules.MaxCount)
	return e.findItem("item", &q.Item)
}

func loadKits(l *loader) {
	// These bound a check that applies each kit, with all earlier ones, to the bag of each class.
	const maxKits, maxKitChecks = 1000, 100_000
	var data struct{ Kit []kit }
	w, kits := l.world, 0
	readList(l, "kits", "kit", &data, &data.Kit, func(e entry, k kit) {
		if k.Class != "" {
			e.findClass("class", &k.Class)
		}
		if kits++; kits > maxKits || kits*len(w.Classes) > maxKitChecks {
			l.flawOnce("too many kits", e.at("items")+": there are too many kits; this one and those after it are left out")
			return
		}
		keepLines(e, "items", &k.Items, checkQuantity)
		w.kits = append(w.kits, k)
		for _, class := range w.Classes {
			if k.Class != "" && k.Class != class.ID {
				continue
			}
			bag := w.NewBag("new", class.ID)
			if _, err := rules.Apply([]rules.Holdings{bag.Holdings}, bag.Kit(w.Kit(class.ID))); err != nil {
				l.assuming("items", func() {
					e.missingf("items", "what a new %s starts with does not fit in %d bag slots", class.ID, bag.Slots)
				})
				w.kits = w.kits[:len(w.kits)-1]
				return
			}
		}
	})
}

// NewBag returns the empty bag of a character at level 1.
func (e *Economy) NewBag(holder rules.Holder, class string) rules.Bag {
	return rules.Bag{
		Holdings: rules.Holdings{Holder: holder, Slots: e.ItemRules.BagSlots},
		Items:    e.Items, Owner: rules.Wearer{Class: class, Level: 1},
	}
}

func describeEconomy(w *World, into map[string]any) {
	type described struct {
		*rules.Item
		SlotNumber rules.Slot `json:"slot_number,omitempty"`
	}
	items := make(map[string]described, len(w.Items))
	for id, it := range w.Items {
		items[id] = described{it, it.WornIn()}
	}
	into["items"], into["shops"], into["recipes"] = items, w.Shops, append([]*rules.Recipe{}, w.Recipes...)
	into["on_death"], into["slots"] = w.ItemRules.OnDeath, w.ItemRules.Slots
}
