extends PanelContainer
## Asks about whatever waits for the player: rising, a teleport, a trade or an invitation.

var _accept: Callable
var _decline: Callable

@onready var _client := OverworldClient.of(self)
@onready var _text: Label = %Text
@onready var _yes: Button = %Yes
@onready var _no: Button = %No


func _ready() -> void:
	_client.travel.death_changed.connect(_refresh)
	_client.travel.offer_changed.connect(_refresh)
	_client.items.trade_changed.connect(_refresh)
	_client.social.invitations_changed.connect(_refresh)
	hide()


func _refresh() -> void:
	var travel := _client.travel
	var trade := _client.items.trade
	if travel.death != null:
		_ask("You have died.", "Rise in " + _title_of(travel.death.zone), travel.rise)
	elif travel.offer != null:
		_ask("%s offers to take you to %s." % [travel.offer.from, _title_of(travel.offer.zone)], "Go", travel.accept_offer, travel.decline_offer)
	elif trade != null and trade.state == OverworldWire.TradeState.INVITED and _client.zone.bodies.has(trade.partner):
		var partner := _client.zone.bodies[trade.partner]
		_ask("%s wants to trade." % partner.name, "Trade", _client.items.trade_with.bind(partner), _client.items.cancel_trade)
	elif not _client.social.invitations.is_empty():
		var invitation := _client.social.invitations[0]
		var text := "%s invites you to %s." % [invitation.from, invitation.name if invitation.name else "a party"]
		_ask(text, "Join", _client.social.accept.bind(invitation), _client.social.decline.bind(invitation))
	else:
		hide()


func _ask(text: String, yes: String, accept: Callable, decline := Callable()) -> void:
	_text.text = text
	_yes.text = yes
	_no.visible = decline.is_valid()
	_accept = accept
	_decline = decline
	show()


func _title_of(zone: String) -> String:
	var zones: Dictionary = _client.world["zones"]
	return zones[zone]["title"] if zones.has(zone) else zone


func _on_yes_pressed() -> void:
	_accept.call()


func _on_no_pressed() -> void:
	_decline.call()
