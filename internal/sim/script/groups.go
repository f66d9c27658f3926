package script

// The events of a player's party and guild.
const (
	PartyChanged Event = "party"
	GuildChanged Event = "guild"
)

func init() {
	addEvents(
		eventInfo{PartyChanged, "p", "", true, "A player joins or leaves a party, or another player joins or leaves its party."},
		eventInfo{GuildChanged, "p", "", true, "A player joins or leaves a guild, or another player joins or leaves its guild."},
	)
	playerClass.add(
		Field("party: int", "The id of its party, or 0.", func(r *run) any { return r.Party }),
		Field("guild: str", "The name of its guild, or an empty text.", func(r *run) any { return r.Guild }),
	)
}
