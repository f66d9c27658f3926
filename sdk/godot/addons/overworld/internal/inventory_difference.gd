# Works out a receipt that was lost with its socket.


# What was gained and lost between two inventories. Only `changes` and `instances` are set.
static func receipt(before: OverworldWire.InventoryMsg, after: OverworldWire.InventoryMsg) -> OverworldWire.ReceiptMsg:
	var counts: Dictionary[String, int] = {}
	for stack in before.stacks:
		counts[stack.item] = counts.get(stack.item, 0) - stack.count
	for stack in after.stacks:
		counts[stack.item] = counts.get(stack.item, 0) + stack.count
	var derived := OverworldWire.ReceiptMsg.new()
	for item in counts:
		if counts[item]:
			derived.changes.append(_change(item, counts[item], null))
	derived.instances.append_array(_instances_only_in(before, after, -1))
	derived.instances.append_array(_instances_only_in(after, before, 1))
	return derived


static func _instances_only_in(one: OverworldWire.InventoryMsg, other: OverworldWire.InventoryMsg, count: int) -> Array[OverworldWire.ItemChangeMsg]:
	var ids := PackedStringArray()
	for stack in other.stacks:
		if stack.instance:
			ids.append(stack.instance.id)
	var changes: Array[OverworldWire.ItemChangeMsg] = []
	for stack in one.stacks:
		if stack.instance and stack.instance.id not in ids:
			changes.append(_change(stack.item, count, stack.instance))
	return changes


static func _change(item: String, count: int, instance: OverworldWire.InstanceMsg) -> OverworldWire.ItemChangeMsg:
	var change := OverworldWire.ItemChangeMsg.new()
	change.item = item
	change.count = count
	change.instance = instance
	return change
