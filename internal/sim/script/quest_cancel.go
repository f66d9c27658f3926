package script

func init() {
	playerClass.add(Member[*run]{"cancel_quest(id: str)", "Cancels an active quest. It becomes new again, and its progress is lost.", withQuest(cancelQuest)})
	lintArgument("cancel_quest", questKind)
}

func cancelQuest(_ *run, s QuestStatus, states map[string]*questState) (any, error) {
	if s.Status != Active && s.Status != Ready {
		return nil, nil
	}
	if doneAt := states[s.Quest.ID].DoneAt; doneAt != 0 { // It repeats, and the quests after it must stay unlocked.
		states[s.Quest.ID] = &questState{Done: true, DoneAt: doneAt}
	} else {
		delete(states, s.Quest.ID)
	}
	return nil, nil
}
