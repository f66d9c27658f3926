class_name OverworldTravel
extends "internal/feature.gd"
## Changes of zone by links, teleports and death, as [member OverworldClient.travel].
##
## A link that triggers by proximity is followed without a call. The methods that travel succeed
## once the character plays in the new zone.

## [member offer] has changed.
signal offer_changed
## [member death] has changed.
signal death_changed
## [member bind_point] has changed.
signal bind_point_changed

const _Clock := preload("internal/clock.gd")
const _Json := preload("internal/json.gd")
const _Reply := preload("internal/reply.gd")

const _BIND_REACH := 96 * OverworldZone.UNITS_PER_PIXEL

## A teleport that waits for [method accept_offer] or [method decline_offer], or null.
var offer: OverworldWire.OfferMsg
## Set while the character is dead and can [method rise].
var death: OverworldWire.DiedMsg
## Where the character returns after death.
var bind_point: OverworldWire.BoundMsg

var _offer_lapses_at := 0.0
# The journey under way, and its latest request.
var _journey: _Reply
var _journey_request := 0
var _has_departed := false


## Walks to an entry of the map's [code]links[/code], and goes through it.
func use_link(link: Dictionary) -> OverworldResult:
	var zone := _client.zone
	if zone == null:
		return OverworldResult._disconnected()
	var reach := _Json.number(link, "range") if _Json.flag(link, "click") else 0.0
	var walk := await zone._walk_to(zone._area_goal(_Json.bounds(link), reach, false))
	# A link that triggers by proximity starts the journey before the walk ends.
	if walk.ok or _journey:
		return await _ask(OverworldWire.TravelReason.LINK, _Json.integer(link, "id"))
	return walk


## Walks to an entry of the map's [code]objects[/code] whose class is "bind" or "tavern", and makes
## that the bind point.
func bind(object: Dictionary) -> OverworldResult:
	var zone := _client.zone
	if zone == null:
		return OverworldResult._disconnected()
	var walk := await zone._walk_to(zone._area_goal(_Json.bounds(object), _BIND_REACH, true))
	if not walk.ok:
		return walk
	var message := _message()
	message.travel.bind = OverworldWire.BindMsg.new()
	message.travel.bind.object = _Json.integer(object, "id")
	return await _client._request(message)


## Goes where [member offer] leads.
func accept_offer() -> OverworldResult:
	var id := offer.id if offer else 0
	decline_offer()
	return await _ask(OverworldWire.TravelReason.TELEPORT, id)


## Empties [member offer]. The server is not told, and lets it lapse.
func decline_offer() -> void:
	_set_offer(null)


## Returns a dead character to its bind point.
func rise() -> OverworldResult:
	return await _ask(OverworldWire.TravelReason.DEATH, 0)


func _ask(reason: OverworldWire.TravelReason, id: int) -> OverworldResult:
	if _journey == null:
		if _client._session.visit == null:
			return OverworldResult._disconnected()
		var message := _message()
		message.travel.ask = OverworldWire.AskMsg.new()
		message.travel.ask.reason = reason
		message.travel.ask.id = id
		_journey = _Reply.new()
		_journey_request = _client.send(message)
	var journey := _journey
	return await journey.settled


func _on_event(event: OverworldWire.TravelEventMsg) -> void:
	match event.kind_case:
		OverworldWire.TravelEventMsg.KindCase.LINK_REACHED:
			_ask(OverworldWire.TravelReason.LINK, event.link_reached.link)
		OverworldWire.TravelEventMsg.KindCase.TICKET:
			_depart(event.ticket)
		OverworldWire.TravelEventMsg.KindCase.DEPARTED:
			_has_departed = true
			_client._arrive(event.departed)
		OverworldWire.TravelEventMsg.KindCase.OFFER:
			_offer_lapses_at = _Clock.now_ms() + event.offer.expires_in_ms
			_set_offer(null if event.offer.own else event.offer)
			if event.offer.own:
				_ask(OverworldWire.TravelReason.TELEPORT, event.offer.id)
		OverworldWire.TravelEventMsg.KindCase.DIED:
			_set_death(event.died)
		OverworldWire.TravelEventMsg.KindCase.BOUND:
			bind_point = event.bound
			_client._answer(event.bound.request, OverworldResult._success())
			bind_point_changed.emit()
		OverworldWire.TravelEventMsg.KindCase.NODES:
			if event.nodes.addresses:
				_client.api._nodes = event.nodes.addresses


func _depart(ticket: OverworldWire.TicketMsg) -> void:
	if _client.zone:
		_client.zone.stop()
	var message := _message()
	message.travel.depart = OverworldWire.DepartMsg.new()
	message.travel.depart.token = ticket.token
	_journey_request = _client.send(message)


func _on_play() -> void:
	_end_journey(OverworldResult._disconnected())
	bind_point = null


func _on_welcome() -> void:
	_set_offer(null)
	_set_death(null)


func _on_zone_entered() -> void:
	if _has_departed:
		_end_journey(OverworldResult._success())


func _on_interrupted() -> void:
	if not _has_departed or _client.phase == OverworldClient.Phase.ENDED:
		_end_journey(OverworldResult._disconnected())


func _on_refusal(refusal: OverworldWire.RefusalMsg) -> void:
	if refusal.request == _journey_request:
		_end_journey(OverworldResult._refused(refusal))


func _update(_zone: OverworldZone) -> void:
	if offer and _Clock.now_ms() > _offer_lapses_at:
		decline_offer()


func _end_journey(result: OverworldResult) -> void:
	if _journey:
		_journey.settle(result)
	_journey = null
	_has_departed = false


func _set_offer(next: OverworldWire.OfferMsg) -> void:
	if next != offer:
		offer = next
		offer_changed.emit()


func _set_death(next: OverworldWire.DiedMsg) -> void:
	if next != death:
		death = next
		death_changed.emit()


static func _message() -> OverworldWire.ClientMessageMsg:
	var message := OverworldWire.ClientMessageMsg.new()
	message.travel = OverworldWire.TravelRequestMsg.new()
	return message
