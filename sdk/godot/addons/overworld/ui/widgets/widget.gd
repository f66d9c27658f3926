extends BoxContainer
## The base of the Control for one widget. It lasts while a redrawn window has a widget with the same key.

const _Form := preload("form.gd")
const _Kind := OverworldWire.WidgetKind

var form: _Form
var widget: OverworldWire.WidgetMsg


## Shows [member widget].
func refresh() -> void:
	pass


## The theme's type variation for a widget's style: "OverworldMuted" for "muted".
static func variation(style: String) -> StringName:
	return "Overworld" + style.capitalize() if style else ""


## Adds a label, which wraps.
func add_label() -> Label:
	var label := Label.new()
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(label)
	return label


## Sets a label's text, and hides it if there is none. A short text is kept on one line, even in a full row.
static func set_text(label: Label, text: String) -> void:
	label.text = text
	label.visible = text != ""
	var font := label.get_theme_font(&"font")
	var width := font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, label.get_theme_font_size(&"font_size")).x
	label.custom_minimum_size.x = minf(ceilf(width) + 1, 150)
