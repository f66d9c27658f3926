extends RefCounted
## Describes items in words.

const _Json := preload("../view/json.gd")


## An item's entry in /api/world. It is empty if the world no longer has the item.
static func info_of(client: OverworldClient, item: String) -> Dictionary:
	return _Json.object(_Json.object(client.world, "items"), item)


static func name_of(client: OverworldClient, item: String, instance: OverworldWire.InstanceMsg = null) -> String:
	return instance.name if instance != null and instance.name else info_of(client, item).get("name", item)


static func counted(name: String, count: int) -> String:
	return name if count == 1 else "%s ×%d" % [name, count]


## The lines of a tooltip, after the name. Stats are compared with those of what the player wears in that slot.
static func details(client: OverworldClient, stack: OverworldWire.StackMsg) -> PackedStringArray:
	var info := info_of(client, stack.item)
	var slot := _Json.integer(info, "slot_number")
	var lines := PackedStringArray()
	if slot > 0:
		lines.append(str(_Json.list(client.world, "slots")[slot - OverworldWire.Slot.WEAPON]).capitalize())
	lines.append_array(_stat_lines(client, stack, client.items.stack_at(slot) if slot > 0 else null))
	for stat: String in ["health", "mana"]:
		if _Json.integer(_Json.object(info, "restores"), stat) > 0:
			lines.append(client.tr("Restores %d %s") % [_Json.integer(_Json.object(info, "restores"), stat), client.tr(stat)])
	if _Json.integer(info, "level") > 1:
		lines.append(client.tr("Needs level %d") % _Json.integer(info, "level"))
	for known: Dictionary in _Json.list(client.world, "classes"):
		if known["id"] in _Json.list(info, "classes"):
			lines.append(client.tr("For: %s") % known["name"])
	lines.append(_Json.text(info, "description"))
	if stack.instance != null:
		lines.append(stack.instance.description)
		lines.append(client.tr("Bound") if stack.instance.bound else "")
		lines.append(client.tr("Broken") if stack.instance.broken else "")
	if _Json.integer(info, "value") > 0:
		lines.append(client.tr("Sells for %d %s") % [_Json.integer(info, "value"), name_of(client, str(info.get("currency", "coins")))])
	return PackedStringArray(Array(lines).filter(func(line: String) -> bool: return line != ""))


static func _stat_lines(client: OverworldClient, stack: OverworldWire.StackMsg, worn: OverworldWire.StackMsg) -> PackedStringArray:
	var own := _stats(client, stack)
	var other := own if worn == null else _stats(client, worn)
	var lines := PackedStringArray()
	for stat: String in own.merged(other):
		var value: int = own.get(stat, 0)
		var change: int = value - other.get(stat, 0)
		if value != 0 or change != 0:
			lines.append("%s %+d" % [client.tr(stat.capitalize()), value] + (client.tr(" (%+d if worn)") % change if change else ""))
	return lines


static func _stats(client: OverworldClient, stack: OverworldWire.StackMsg) -> Dictionary[String, int]:
	var info := info_of(client, stack.item)
	var sums: Dictionary[String, int] = {}
	if stack.instance != null and stack.instance.broken:
		return sums
	var added: Dictionary = stack.instance.stats if stack.instance != null else {}
	for stats: Dictionary in [_Json.object(info, "stats"), _Json.object(info, "own_stats"), added]:
		for stat: String in stats:
			sums[stat] = sums.get(stat, 0) + _Json.integer(stats, stat)
	return sums
