extends RefCounted
# The item requests that have no answer yet. Each keeps its idempotency key, so sending it again on
# a new socket cannot apply it twice.

signal changed

const _Reply := preload("reply.gd")

# The server refuses more than this as busy, so no more are queued during an outage either.
const _MAX_QUEUED := 16


class _Entry:
	var message := OverworldWire.ClientMessageMsg.new()
	var reply := _Reply.new()
	# Storage is slow, or the socket that carried it is gone.
	var delayed := false


var _client: OverworldClient
var _entries: Array[_Entry] = []
# Not the global generator, which a game may seed alike in each run.
var _keys := RandomNumberGenerator.new()


func _init(client: OverworldClient) -> void:
	_client = client


func is_empty() -> bool:
	return _entries.is_empty()


func count_delayed() -> int:
	return _entries.filter(func(entry: _Entry) -> bool: return entry.delayed).size()


func add(request: OverworldWire.ItemRequestMsg) -> _Reply:
	var entry := _Entry.new()
	if _client.phase == OverworldClient.Phase.IDLE or _client.phase == OverworldClient.Phase.ENDED:
		entry.reply.settle(OverworldResult._disconnected())
	elif _entries.size() >= _MAX_QUEUED:
		entry.reply.settle(OverworldResult._failure("busy", "Too many requests are waiting."))
	else:
		# A copy, since the caller may change its own or pass it again.
		entry.message.items = OverworldWire.ItemRequestMsg.decode(request.encode())
		entry.message.items.key = maxi(1, (_keys.randi() << 31) ^ _keys.randi())
		entry.delayed = _client.phase != OverworldClient.Phase.PLAYING
		_entries.append(entry)
		if not entry.delayed:
			_client.send(entry.message)
		changed.emit()
	return entry.reply


func send_all() -> void:
	for entry in _entries:
		_client.send(entry.message)


func delay_all() -> void:
	for entry in _entries:
		entry.delayed = true
	changed.emit()


func fail_all() -> void:
	while _entries:
		_finish(_entries[0], OverworldResult._disconnected())


func on_pending(pending: OverworldWire.PendingMsg) -> void:
	for entry in _entries:
		if entry.message.items.key == pending.key:
			entry.delayed = true
	changed.emit()


func on_receipt(receipt: OverworldWire.ReceiptMsg) -> void:
	for entry in _entries:
		if entry.message.items.key == receipt.key:
			_finish(entry, OverworldResult._success())
			return


func on_refusal(refusal: OverworldWire.RefusalMsg) -> void:
	for entry in _entries:
		if entry.message.request == refusal.request:
			_finish(entry, OverworldResult._success() if refusal.code == "repeated" else OverworldResult._refused(refusal))
			return


func _finish(entry: _Entry, result: OverworldResult) -> void:
	_entries.erase(entry)
	entry.reply.settle(result)
	changed.emit()
