class_name OverworldChat
extends VBoxContainer
## A log of chat, gains and losses, over a line to type in. Enter starts typing, and /help lists the commands.
##
## Nothing from the server is read as BBCode.

const _Json := preload("../view/json.gd")
const _FindClient := preload("../view/find_client.gd")
const _ItemText := preload("item_text.gd")
const _Channel := OverworldWire.Channel
const _MAX_LINES := 200
# The log may grow to this height even if the node was given less.
const _MIN_LOG_HEIGHT := 100.0
# The server takes 240 characters. The rest is for a command and a name.
const _MAX_TYPED := 280
const _GAIN := Color("c9e89a")
const _PROBLEM := Color("ff9484")
const _COLOURS: Dictionary[int, Color] = {
	_Channel.LOCAL: Color("f3ead7"), _Channel.GLOBAL: Color("ffc98a"), _Channel.WHISPER: Color("f0a8f0"),
	_Channel.PARTY: Color("9fd8ff"), _Channel.GUILD: Color("8df08d"), _Channel.NOTICE: Color("ffe08a"),
}
const _CHANNELS: Dictionary[String, int] = {"s": _Channel.LOCAL, "g": _Channel.GLOBAL, "p": _Channel.PARTY, "gu": _Channel.GUILD}
const _TAGS: Dictionary[int, String] = {_Channel.GLOBAL: "[Global] ", _Channel.PARTY: "[Party] ", _Channel.GUILD: "[Guild] "}

## Defaults to the nearest client among the ancestors.
@export var client: OverworldClient

## Commands of your own, by their names without the slash. Each is called with the rest of the line.
var commands: Dictionary[String, Callable] = {}

var _log := RichTextLabel.new()
var _line := LineEdit.new()


func _ready() -> void:
	client = _FindClient.of(self, client)
	if client == null:
		return
	mouse_filter = MOUSE_FILTER_IGNORE
	_log.theme_type_variation = &"OverworldChatLog"
	_log.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_log.scroll_following = true
	_log.resized.connect(_fit_log, CONNECT_DEFERRED)
	_log.hide()
	_line.max_length = _MAX_TYPED
	_line.placeholder_text = "Enter to chat, or /help"
	_line.focus_mode = FOCUS_CLICK
	_line.text_submitted.connect(_submit)
	_line.editing_toggled.connect(_on_editing_toggled)
	alignment = ALIGNMENT_END
	add_child(_log)
	add_child(_line)
	client.chat_received.connect(_show_chat)
	client.items.receipt_received.connect(_show_receipt)


# A button keeps a hidden focus after a click. Enter must not press it again, and so buy something twice.
func _input(event: InputEvent) -> void:
	if not is_visible_in_tree() or not event.is_action_pressed(&"ui_text_submit"):
		return
	var focused := get_viewport().gui_get_focus_owner()
	if focused == null or (focused is BaseButton and not focused.has_focus(true)):
		get_viewport().set_input_as_handled()
		_line.grab_focus()


## Adds a line of plain text to the log.
func add_line(text: String, colour := Color.WHITE) -> void:
	_begin_line(colour)
	_log.add_text(text)
	_log.pop_all()


## Sends a line as if the player had typed it.
func send(line: String) -> void:
	var words := _split(line.substr(1)) if line.begins_with("/") else PackedStringArray(["s", line])
	var command := words[0].to_lower()
	var scripted := _Json.list(_Json.object(client.world, "scripts"), "commands")
	if commands.has(command):
		commands[command].call(words[1])
	elif _CHANNELS.has(command):
		client.say(words[1], _CHANNELS[command] as OverworldWire.Channel)
	elif command == "w":
		client.say(_split(words[1])[1], _Channel.WHISPER, _split(words[1])[0])
	elif command in scripted:
		client.scripts.command(command, words[1])
	elif command == "help":
		add_line(tr("/s says nearby, /g to all, /p to your party, /gu to your guild, and /w NAME whispers."))
		if commands or scripted:
			add_line(tr("Also: %s") % ("/" + ", /".join(PackedStringArray(commands.keys() + scripted))))
	else:
		add_line(tr("There is no command /%s. Try /help.") % words[0], _PROBLEM)


# The first word and the rest. A name with spaces goes in double quotes.
static func _split(text: String) -> PackedStringArray:
	var found := RegEx.create_from_string('^\\s*(?:"([^"]*)"|(\\S*))\\s*(.*)').search(text)
	return [found.get_string(1) + found.get_string(2), found.get_string(3)]


func _submit(line: String) -> void:
	_line.clear()
	_line.release_focus()
	if line.strip_edges():
		send(line.strip_edges())


# Escape ends the editing, and the keys must then walk again.
func _on_editing_toggled(editing: bool) -> void:
	if not editing and _line.has_focus():
		_line.release_focus()


# The log is no taller than its lines, so that it covers little of the world.
func _fit_log() -> void:
	var room := size.y - _line.size.y - get_theme_constant(&"separation")
	var padding := _log.get_theme_stylebox(&"normal").get_minimum_size().y
	_log.custom_minimum_size.y = minf(_log.get_content_height() + padding, maxf(room, _MIN_LOG_HEIGHT))


func _begin_line(colour: Color) -> void:
	if _log.visible:
		_log.newline()
	_log.show()
	while _log.get_paragraph_count() > _MAX_LINES:
		_log.remove_paragraph(0)
	_log.push_color(colour)
	_fit_log.call_deferred()


func _show_chat(chat: OverworldWire.ChatMsg) -> void:
	_begin_line(_COLOURS[chat.channel] if _COLOURS.has(chat.channel) else Color.WHITE)
	if _TAGS.has(chat.channel):
		_log.add_text(tr(_TAGS[chat.channel]))
	if chat.from:
		_log.add_text(chat.from + (" > " + chat.to if chat.to else "") + (" " if chat.emote else ": "))
	var done := 0
	for link in chat.links:
		_log.add_text(chat.text.substr(done, link.start - done))
		_log.push_hint("\n".join(_ItemText.details(client, link.stack)))
		_log.add_text(chat.text.substr(link.start, link.length))
		_log.pop()
		done = link.start + link.length
	_log.add_text(chat.text.substr(done))
	_log.pop_all()


func _show_receipt(receipt: OverworldWire.ReceiptMsg) -> void:
	for direction: int in [-1, 1]:
		var names := PackedStringArray()
		for change in receipt.changes:
			if change.count * direction > 0:
				names.append(_ItemText.counted(_ItemText.name_of(client, change.item, change.instance), absi(change.count)))
		if names:
			add_line(tr("Gained: %s" if direction > 0 else "Parted with: %s") % ", ".join(names), _GAIN)
