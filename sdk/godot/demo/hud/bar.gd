extends ProgressBar
## A bar with a line of text on it.

@export var colour := Color("c93a3a")

@onready var _label: Label = $Label


func _ready() -> void:
	var fill: StyleBoxFlat = get_theme_stylebox("fill").duplicate()
	fill.bg_color = colour
	add_theme_stylebox_override("fill", fill)


## Without a text it shows the two numbers.
func show_value(now: float, most: float, text := "") -> void:
	ratio = now / maxf(most, 1.0)
	_label.text = text if text else "%d / %d" % [now, most]
