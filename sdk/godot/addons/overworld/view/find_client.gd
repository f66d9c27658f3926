extends RefCounted
## Finds the client of a node that has an exported one.


## Returns [param chosen], or else the nearest client among the node's ancestors. Without one it says so, stops the
## node, and returns null. The node also stops when its client is freed.
static func of(node: Node, chosen: OverworldClient) -> OverworldClient:
	var client := chosen if chosen != null else OverworldClient.of(node)
	if client == null:
		push_error("Overworld: %s has no client. Put it below an OverworldClient, or set its Client property." % node.get_path())
		node.process_mode = Node.PROCESS_MODE_DISABLED
	else:
		client._freed.connect(node.set_process_mode.bind(Node.PROCESS_MODE_DISABLED))
	return client
