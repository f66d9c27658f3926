extends PanelContainer
## The other members of the party, with their health.

const BAR := preload("bar.tscn")
const Bar := preload("bar.gd")

@onready var _client := OverworldClient.of(self)
@onready var _members: Container = %Members


func _ready() -> void:
	_client.social.party_changed.connect(_refresh)
	_client.social.health_changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	visible = _client.social.party != null
	for old in _members.get_children():
		old.free()
	if not visible:
		return
	for member in _client.social.party.members:
		if member.character == _client.character:
			continue
		var health: OverworldWire.MemberHealthMsg = _client.social.health.get(member.character, OverworldWire.MemberHealthMsg.new())
		var bar: Bar = BAR.instantiate()
		bar.colour = Color("3f9a4a")
		_members.add_child(bar)
		bar.show_value(health.health if member.online else 0, health.max_health, member.name if member.online else member.name + " (offline)")


func _on_leave_pressed() -> void:
	_client.social.leave()
