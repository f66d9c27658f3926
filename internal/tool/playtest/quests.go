package playtest

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// questNeeds is empty for a quest that is not under way.
func (p *player) questNeeds(id string) (any, error) {
	if _, err := p.quest(id); err != nil {
		return nil, err
	}
	needs := new(starlark.Dict)
	quests, log := p.world.Scripts.Quests, p.quests.GetQuests()
	entry := slices.IndexFunc(log, func(e *wire.QuestStanding) bool { return strings.EqualFold(e.Id, id) })
	if entry < 0 {
		return needs, nil
	}
	goals := quests[slices.IndexFunc(quests, func(q *script.Quest) bool { return q.ID == log[entry].Id })].Goals
	for i, done := range log[entry].Progress {
		if left := goals[i].Count - int64(done); left > 0 {
			put(needs, goals[i].Subject, starlark.MakeInt64(left))
		}
	}
	return needs, nil
}
