extends Button
## One ability of the hotbar, with its cooldown.

## An index into the world's abilities.
var ability := 0

var _level := 0
var _cost := 0
var _cooldown := 0.0

@onready var _client := OverworldClient.of(self)
@onready var _shade: ProgressBar = %Shade


func _ready() -> void:
	var info: Dictionary = _client.world["abilities"][ability]
	_level = info["level"]
	_cost = info["cost"]
	_cooldown = info["cooldown_ms"] / 1000.0
	tooltip_text = "%s\n%s\nLevel %d, %d mana" % [info["name"], info["description"], _level, _cost]
	disabled = _client.combat.progress.level < _level
	text = "" if info["icon"] else str(info["name"]).left(4)
	OverworldArt.of(_client).fetch(str(info["icon"]), set_button_icon)


func _process(_delta: float) -> void:
	disabled = _client.combat.progress.level < _level
	self_modulate = Color(0.5, 0.55, 1.0) if _client.combat.vitals.mana < _cost else Color.WHITE
	_shade.ratio = _client.combat.cooldown(ability) / maxf(_cooldown, 0.1)
