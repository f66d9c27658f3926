package script

import (
	"slices"
	"strings"
)

// WorldHostKey is the key of the world host's own row, which has its timers and its schedules.
// It is not the world's state, so that players who change that do not hold them up.
const WorldHostKey = "world_host"

// worldMembers are those of any host that need no zone.
var worldMembers = []string{"world", "now", "random", "after", "time", "date", "hour", "night", "timer", "cancel", "due_in", "post", "open_instance",
	"memory", "holder", "new_id", "character"}

var worldClass = Class[*run]{
	Name: "World",
	Doc: "The host that runs once in a cluster, usually named `w`. It is in no zone, so of the members that other hosts share it has only `" +
		strings.Join(worldMembers, "`, `") + "`.",
	Members: []Member[*run]{
		{"state: dict", "The same as `p.world`.", func(r *run, _ Args) (any, error) { return r.state(WorldScope) }},
		{"announce(text: str)", "Shows a line in the chat of everyone online.", withText(func(r *run, text string) error {
			if err := inRange("the length of the text", int64(len(text)), 1, maxTextBytes); err != nil {
				return err
			}
			return r.sendLetter(Letter{To: Audience{Kind: ToEveryone}, Notice: valid(text)})
		})},
	},
}

// Files are initialised in order of name, so the others have added their members by now.
func init() {
	addHost(&worldClass, "w", func(s *Scene) bool { return s.IsWorld })
	worldClass.shared = &Class[*run]{}
	for _, name := range worldMembers {
		worldClass.shared.add(anyHost.Members[slices.IndexFunc(anyHost.Members, func(m Member[*run]) bool { return m.name() == name })])
	}
}

// WorldWakesItself reports whether the world host may have work that no post brings: a schedule or a stored timer.
func (p *Program) WorldWakesItself() bool {
	return p != nil && (len(p.schedules) > 0 || p.usesTimers && len(p.Subjects(Post)) > 0)
}
