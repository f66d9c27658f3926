class_name OverworldSocial
extends "internal/feature.gd"
## The party, the guild, friends and the taverns' board, as [member OverworldClient.social].
##
## When a request succeeds, the properties already show its result.

## [member party] has changed.
signal party_changed
## [member guild] has changed.
signal guild_changed
## [member health] has changed.
signal health_changed
## [member invitations] has changed.
signal invitations_changed
## [member board] has changed.
signal board_changed
## [member friends] or [member ignored] has changed.
signal contacts_changed
## A friend has logged in or out.
signal friend_online_changed(friend: OverworldWire.FriendMsg)

const _Clock := preload("internal/clock.gd")
const _Geometry := preload("internal/geometry.gd")
const _Goal := preload("internal/goal.gd")
const _Json := preload("internal/json.gd")

## Null while the character is in none.
var party: OverworldWire.RosterMsg
## Null while the character is in none.
var guild: OverworldWire.RosterMsg
## The health of the party's members, by character.
var health: Dictionary[int, OverworldWire.MemberHealthMsg] = {}
## Those that wait for [method accept] or [method decline]. An ignored player's are left out.
var invitations: Array[OverworldWire.InvitationMsg] = []
## The listed parties, as of the last [method read_board].
var board: Array[OverworldWire.RosterMsg] = []
## Those whom [method relate] has made friends, online or not.
var friends: Array[OverworldWire.FriendMsg] = []
## The names of those whose chat and invitations are left out.
var ignored := PackedStringArray()

var _invitations_came_at := 0.0


## Inviting from outside a party starts one.
func invite(character_name: String, group := OverworldWire.Group.PARTY) -> OverworldResult:
	var message := _message(group)
	message.social.invite = character_name
	return await _client._request(message)


## Joins the party or the guild of one of [member invitations].
func accept(invitation: OverworldWire.InvitationMsg) -> OverworldResult:
	var message := _message(invitation.group)
	message.social.accept = invitation.id
	_drop(invitation)
	return await _client._request(message)


## Turns down one of [member invitations].
func decline(invitation: OverworldWire.InvitationMsg) -> OverworldResult:
	var message := _message(invitation.group)
	message.social.decline = invitation.id
	_drop(invitation)
	return await _client._request(message)


## Leaves the party or the guild.
func leave(group := OverworldWire.Group.PARTY) -> OverworldResult:
	var message := _message(group)
	message.social.leave = OverworldWire.LeaveGroupMsg.new()
	return await _client._request(message)


## Removes a member from the party or the guild.
func kick(character_name: String, group := OverworldWire.Group.PARTY) -> OverworldResult:
	var message := _message(group)
	message.social.kick = character_name
	return await _client._request(message)


## Giving the rank [code]LEADER[/code] passes the lead.
func set_rank(character_name: String, rank: OverworldWire.Rank, group := OverworldWire.Group.PARTY) -> OverworldResult:
	var message := _message(group)
	message.social.set_rank = OverworldWire.SetRankMsg.new()
	message.social.set_rank.name = character_name
	message.social.set_rank.rank = rank
	return await _client._request(message)


## The character's own entry in the party or the guild, with its rank, or null.
func own_member(group := OverworldWire.Group.PARTY) -> OverworldWire.MemberMsg:
	return _member(party if group == OverworldWire.Group.PARTY else guild, _client.character)


## Whether the character may [method invite] others.
func may_invite(group := OverworldWire.Group.PARTY) -> bool:
	var member := own_member(group)
	return member.rank > OverworldWire.Rank.MEMBER if member else group == OverworldWire.Group.PARTY


## Starts a guild that the character leads.
func found_guild(guild_name: String) -> OverworldResult:
	var message := _message()
	message.social.found_guild = guild_name
	return await _client._request(message)


## Befriends, ignores or forgets a character, online or not.
func relate(character_name: String, relation: OverworldWire.Relation) -> OverworldResult:
	var message := _message()
	message.social.contacts = OverworldWire.RelateMsg.new()
	message.social.contacts.name = character_name
	message.social.contacts.relation = relation
	return await _client._request(message)


## Whether the board can be used from where the character stands.
func is_at_tavern() -> bool:
	var goal := _tavern_goal() if _client.zone else null
	return goal != null and _client.zone._walker.reaches(goal)


## Walks to the zone's nearest tavern, where the board can be used.
func go_to_tavern() -> OverworldResult:
	if _client.zone == null:
		return OverworldResult._disconnected()
	var goal := _tavern_goal()
	return await _client.zone._walk_to(goal) if goal else OverworldResult._failure("unreachable", "There is no tavern here.")


## Fills [member board]. See [method is_at_tavern].
func read_board() -> OverworldResult:
	var message := _message()
	message.social.read_board = OverworldWire.ReadBoardMsg.new()
	return await _client._request(message)


## Lists the party on the board, for anyone to join.
func post(note: String) -> OverworldResult:
	var message := _message()
	message.social.post = note
	return await _client._request(message)


## Takes the party off the board.
func unpost() -> OverworldResult:
	var message := _message()
	message.social.unpost = OverworldWire.UnpostMsg.new()
	return await _client._request(message)


## Joins a party of [member board].
func join(listed: OverworldWire.RosterMsg) -> OverworldResult:
	var message := _message()
	message.social.join_listed = listed.id
	return await _client._request(message)


func _on_event(event: OverworldWire.SocialEventMsg) -> void:
	match event.kind_case:
		OverworldWire.SocialEventMsg.KindCase.DONE:
			_client._answer(event.done.request, OverworldResult._success())
		OverworldWire.SocialEventMsg.KindCase.PARTY:
			party = event.party if event.party.id else null
			health.clear()
			party_changed.emit()
		OverworldWire.SocialEventMsg.KindCase.GUILD:
			guild = event.guild if event.guild.id else null
			guild_changed.emit()
		OverworldWire.SocialEventMsg.KindCase.HEALTH:
			health[event.health.character] = event.health
			health_changed.emit()
		OverworldWire.SocialEventMsg.KindCase.MOVED:
			_on_moved(event.moved)
		OverworldWire.SocialEventMsg.KindCase.INVITATIONS:
			_invitations_came_at = _Clock.now_ms()
			invitations = event.invitations.pending.filter(_is_wanted)
			invitations_changed.emit()
		OverworldWire.SocialEventMsg.KindCase.BOARD:
			board = event.board.parties
			board_changed.emit()
		OverworldWire.SocialEventMsg.KindCase.CONTACTS:
			friends = event.contacts.friends
			ignored = event.contacts.ignored
			contacts_changed.emit()


func _on_moved(moved: OverworldWire.MemberMovedMsg) -> void:
	if _move_member(party, moved):
		party_changed.emit()
	if _move_member(guild, moved):
		guild_changed.emit()
	for friend in friends:
		if friend.character == moved.character:
			var was_online := friend.online
			friend.online = moved.online
			friend.zone = moved.zone
			contacts_changed.emit()
			if friend.online != was_online:
				friend_online_changed.emit(friend)


func _on_play() -> void:
	var was_known := party or guild or invitations or board or friends or ignored
	party = null
	guild = null
	health = {}
	invitations = []
	board = []
	friends = []
	ignored = []
	if was_known:
		for changed: Signal in [party_changed, guild_changed, health_changed, invitations_changed, board_changed, contacts_changed]:
			changed.emit()


func _on_welcome() -> void:
	# An empty name only reads the lists, which the server does not send unasked.
	var message := _message()
	message.social.contacts = OverworldWire.RelateMsg.new()
	_client.send(message)


func _update(_zone: OverworldZone) -> void:
	for invitation in invitations:
		if not _is_wanted(invitation):
			_drop(invitation)


# Null in a zone without one.
func _tavern_goal() -> _Goal:
	var zone := _client.zone
	var at := zone._server_position(zone.player)
	var reach := _Json.number(_client.world, "board_range") * OverworldZone.UNITS_PER_PIXEL
	var nearest: _Goal
	var least := INF
	for object: Dictionary in _Json.list(zone.map, "objects"):
		var away := at.distance_to(_Geometry.nearest_in(_Json.bounds(object), at))
		if _Json.text(object, "class") == "tavern" and away < least:
			nearest = zone._area_goal(_Json.bounds(object), reach, false)
			least = away
	return nearest


func _is_wanted(invitation: OverworldWire.InvitationMsg) -> bool:
	return invitation.from not in ignored and _Clock.now_ms() < _invitations_came_at + invitation.expires_in_ms


func _drop(invitation: OverworldWire.InvitationMsg) -> void:
	invitations = invitations.filter(func(other: OverworldWire.InvitationMsg) -> bool: return other != invitation)
	invitations_changed.emit()


static func _move_member(roster: OverworldWire.RosterMsg, moved: OverworldWire.MemberMovedMsg) -> bool:
	var member := _member(roster, moved.character)
	if member:
		member.online = moved.online
		member.zone = moved.zone
	return member != null


static func _member(roster: OverworldWire.RosterMsg, character: int) -> OverworldWire.MemberMsg:
	if roster:
		for member in roster.members:
			if member.character == character:
				return member
	return null


static func _message(group := OverworldWire.Group.PARTY) -> OverworldWire.ClientMessageMsg:
	var message := OverworldWire.ClientMessageMsg.new()
	message.social = OverworldWire.SocialRequestMsg.new()
	message.social.group = group
	return message
