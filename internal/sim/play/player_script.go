package play

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/refusal"
	"github.com/overworld-mmo/overworld/internal/sim/rules"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/proto/wire"
)

// A playerScript runs a player's script calls, as tasks.
type playerScript struct {
	scriptRunner
	// ShownQuests is the encoded quest log that the client has.
	ShownQuests []byte
	// QuestsChangeAt is the next midnight in Unix milliseconds, or zero if no quest repeats.
	QuestsChangeAt int64
}

func (s *playerScript) enter(t playerTurn) {
	if t.World().Scripts != nil {
		s.Key = fmt.Sprintf("%s:%d", script.CharacterScope, t.ID)
		if t.Belongings.Script.Key == s.Key {
			s.keep(t.Belongings.Script)
			t.Profile.Profile, t.Belongings.Script = script.ProfileOf(t.Belongings.Script), rules.Row{}
		}
		t.Events.add(t, script.Call{Event: script.Enter, Subject: strings.ToLower(t.Map().Name)})
	}
}

func (s *playerScript) welcome(t playerTurn) {
	s.ShownQuests = nil
	s.showQuests(t)
}

func (s *playerScript) decide(t playerTurn) {
	if t.World().Scripts == nil {
		return
	}
	if running := t.Tasks.current(); running != nil && running.Job != nil {
		s.work(t, running)
	}
	if s.QuestsChangeAt != 0 && t.dueByClock(s.QuestsChangeAt) {
		s.showQuests(t)
	}
	for t.Session.Leaving == 0 { // Or a chain of timers would keep the player in its zone for good.
		call, due := s.popDueTimer(t.Tx)
		if !due {
			return
		}
		t.Events.add(t, call)
	}
}

var errNoScript = &refusal.Error{Code: "no_script", Message: "Nothing happens."}

func (s *playerScript) request(t playerTurn, request uint32, msg *wire.ScriptRequest) *refusal.Error {
	if view := msg.GetCloseWindow(); view != "" {
		t.Windows.close(t, view)
		t.show(handledEvent(request))
		return nil
	} else if t.Tasks.isFull() {
		return rules.ErrItemsBusy.Refusal()
	} else if t.Combat.isDead() && !t.Dialogue.isForTheDead(msg) {
		return rules.ErrWhileDead.Refusal()
	}
	var call script.Call
	var speaker space.BodyID
	switch kind := msg.GetKind().(type) {
	case *wire.ScriptRequest_Choose:
		return t.Dialogue.choose(t, request, kind.Choose)
	case *wire.ScriptRequest_Answer:
		return t.Dialogue.answer(t, request, kind.Answer)
	case *wire.ScriptRequest_Purchase:
		return t.Dialogue.purchase(t, request, kind.Purchase)
	case *wire.ScriptRequest_Press:
		return t.Windows.requestPress(t, request, kind.Press)
	case *wire.ScriptRequest_OpenWindow:
		return t.Windows.requestOpen(t, request, kind.OpenWindow)
	case *wire.ScriptRequest_Talk:
		speaker = space.BodyID(kind.Talk)
		if body, err := t.inReach(speaker); err != nil {
			return refusalOf(err).Refusal()
		} else if body.Entity != 0 {
			return t.Using.request(t, request, body)
		}
		if fixture := fixtureOf(t.Tx, speaker); fixture != nil {
			call = script.Call{Event: script.Talk, Subject: strings.ToLower(fixture.Name)}
		}
	case *wire.ScriptRequest_Command:
		if text := PlainLine(kind.Command.GetText()); utf8.RuneCountInString(text) <= MaxChatLength {
			call = script.Call{Event: script.Command, Subject: strings.ToLower(kind.Command.GetName()), Args: script.Arguments(text)}
		}
	case *wire.ScriptRequest_Message:
		var err error
		if call, err = t.World().Scripts.CheckMessage(strings.ToLower(kind.Message.GetName()), kind.Message.GetData()); err != nil {
			return refusal.New("bad_message", "The window's message is refused: %v.", err)
		}
	}
	if !t.World().Scripts.Handles(call.Event, call.Subject) {
		return errNoScript
	}
	s.queue(t, request, speaker, call)
	return nil
}

// queue adds a call that the client has asked for.
func (*playerScript) queue(t playerTurn, request uint32, speaker space.BodyID, call script.Call) {
	number := t.Events.nextNumber()
	t.Tasks.Waiting = append(t.Tasks.Waiting, task{
		ID: callID(t.Player, number), Number: number, Request: request, Job: &job{Call: call}, Speaker: speaker,
	})
	t.Events.RetryAt = 0 // If storage is back, earlier events should go first.
}

// startUse turns a request to use an item into a call of its script.
func (s *playerScript) startUse(t playerTurn, k *task, pick rules.Stack) error {
	if err := t.Belongings.Holdings.Check(pick); err != nil {
		return err
	}
	used := script.ItemRef(t.Belongings.Holdings, pick)
	if err := t.World().Items[pick.Item].Allows(t.Inventory.wearer(t)); err != nil {
		return err
	}
	k.Job = &job{Call: script.Call{Event: script.Use, Subject: pick.Item, Item: used}}
	s.work(t, k)
	return nil
}

func (s *playerScript) work(t playerTurn, k *task) {
	if s.advance(t.Tx, k.Job, playerHost(t)) {
		s.finish(t, nil)
	}
}

// committed takes the store's answer to the running task's job.
func (s *playerScript) committed(t playerTurn, k *task, m *Committed) {
	ended := s.takeOutcome(k.Job, m)
	if len(m.Outcome.Holdings) > 0 {
		t.Inventory.update(t, m.Outcome.Holdings[0])
	}
	if row := rules.FindRow(m.Outcome.Rows, s.Key); row != nil {
		t.Profile.update(t, script.ProfileOf(*row))
	}
	if m.Outcome.Earlier && m.Outcome.Refusal == "" && k.Event == nil { // A client has repeated a use.
		s.end(k.Job, rules.ErrRepeated.Refusal())
	}
	if ended {
		s.finish(t, &m.Transaction)
	}
}

// finish ends the running task, whose job has ended. done is its transaction, if it had one.
func (s *playerScript) finish(t playerTurn, done *rules.Transaction) {
	k := t.Tasks.pop(t)
	result := &k.Job.Result
	t.Progress.scriptEnded(t, result.Experience, done)
	if why := result.Refusal; why != nil {
		switch {
		case k.Request != 0:
			t.refuse(k.Request, why)
		case k.Event != nil && t.Events.requeue(t, &k, why):
			return
		default:
			t.notify(why.Message)
		}
		t.Windows.callEnded(t, &k.Job.Call, 0, true)
		return
	}
	if result.Class != "" {
		t.Profile.changeClass(t, result.Class)
	}
	if use := k.Message.Msg.GetUse(); use != nil {
		t.Combat.ItemCooldowns.start(t, t.World().Items[use.GetItem()])
	}
	if k.Job.Call.Event == script.Purchase {
		raiseForGains(t, script.Buy, done)
	}
	s.showQuests(t)
	for i := range result.Actions {
		s.act(t, &result.Actions[i], k.Speaker)
	}
	if key := k.Message.Msg.GetKey(); key != 0 {
		t.Inventory.rememberDone(t, k.ID)
		t.Inventory.showReceipt(t, &wire.Receipt{Request: k.Request, Key: key}, done)
		return
	}
	if len(result.Moves) > 0 && len(rules.Changes(t.Belongings.Holdings.Holder, result.Moves)) > 0 {
		t.Inventory.showReceipt(t, &wire.Receipt{}, done)
	}
	if !t.Windows.callEnded(t, &k.Job.Call, k.Request, false) && k.Request != 0 {
		t.show(handledEvent(k.Request))
	}
}

func handledEvent(request uint32) *wire.Event {
	return scriptEvent(&wire.ScriptEvent{Kind: &wire.ScriptEvent_Handled{Handled: request}})
}

func (s *playerScript) act(t playerTurn, a *script.Action, speaker space.BodyID) {
	switch a.Verb {
	case script.Say:
		t.Dialogue.showPage(t, a, speaker)
	case script.Shop:
		t.Dialogue.openShop(t, a.Wares, speaker)
	case script.OpenWindow, script.CloseWindow, script.RedrawWindow, script.ShowWindow, script.SaveForm:
		t.Windows.act(t, a, speaker)
	case script.LookAt:
		t.show(lookAtEvent(a))
	case script.Notice:
		t.notify(a.Text)
	case script.Send:
		t.show(scriptEvent(&wire.ScriptEvent{Kind: &wire.ScriptEvent_Message{Message: &wire.WindowMessage{Name: a.Name, Data: a.Text}}}))
	case script.Heal:
		t.Combat.restore(t, a.Amount, a.Mana)
	case script.Cast:
		self := t.Anchor.Body
		(&impact{Body: self, Source: self, Ability: t.World().AbilityNamed(a.Name).Index, Power: t.Combat.Stats.Power}).toPlayer(t)
	case script.Teleport:
		t.Travel.teleport(t, a.Name, a.Text)
	case script.TeleportToPoint:
		t.Travel.teleportToPoint(t, a.Name, unitsOf(a.X, a.Y))
	case script.Alert:
		signalAreas(t.Tx, a.Name, a.Text)
	default:
		s.actForAnyHost(t.Tx, playerHost(t), a)
	}
}

// showQuests sends the quest log, if it has changed.
func (s *playerScript) showQuests(t playerTurn) {
	row := rules.FindRow(s.Rows, s.Key)
	if row == nil || len(t.World().Scripts.Quests) == 0 {
		return
	}
	if t.World().Scripts.HasRepeatingQuests() {
		s.QuestsChangeAt = t.World().Time.Midnight(t.Time(), 1).UnixMilli()
		t.dueByClock(s.QuestsChangeAt)
	}
	log := &wire.QuestLog{}
	for _, status := range t.World().Scripts.Log(*row, &t.Belongings.Holdings, t.Time()) {
		line := &wire.QuestStanding{Id: status.Quest.ID, Status: string(status.Status)}
		for _, n := range status.Progress {
			line.Progress = append(line.Progress, uint32(n))
		}
		log.Quests = append(log.Quests, line)
	}
	event := space.EncodeEvent(scriptEvent(&wire.ScriptEvent{Kind: &wire.ScriptEvent_Quests{Quests: log}}))
	if !bytes.Equal(event, s.ShownQuests) {
		s.ShownQuests = event
		t.showEncoded(event)
	}
}

func scriptEvent(event *wire.ScriptEvent) *wire.Event {
	return &wire.Event{Kind: &wire.Event_Script{Script: event}}
}

// playerHost is a player as a scriptHost.
type playerHost playerTurn

func (h playerHost) agent() agentID { return agentID(playerTurn(h).address()) }

func (h playerHost) scene(j *job) (script.Scene, string) {
	t, c, levels := playerTurn(h), &h.Combat, h.World().CombatRules.Levels()
	return script.Scene{X: t.Pos.X / geom.Unit, Y: t.Pos.Y / geom.Unit, Timers: t.Events.dueTimers(), Form: t.Windows.formFor(&j.Call), Player: &script.Player{
		ID: t.ID, AccountKey: script.AccountScope + ":" + strconv.FormatInt(t.Belongings.Account, 10),
		Experience: int64(t.Progress.Earned), LevelStart: levels.Needs(levels.At(int64(t.Progress.Earned))),
		Language: cmp.Or(t.Language, t.World().Languages.Tags[0]), Catalog: t.World().Languages.Catalog(t.Language),
		Name: t.Name, Class: t.class().ID, Level: c.Level, Health: c.Health, Mana: c.Mana,
		X: t.Pos.X / geom.Unit, Y: t.Pos.Y / geom.Unit, Bag: t.Belongings.Holdings, Stat: c.statSheet().reader(t.Tx),
	}}, t.Name
}

func (h playerHost) transaction(result *script.Result) (rules.Transaction, error) {
	t := playerTurn(h)
	change := t.Inventory.newTransaction(t)
	change.ID, change.Class = t.Tasks.current().ID, result.Class
	t.Progress.addTo(&change, result.Experience)
	inBag := func(m rules.Move) bool {
		return m.From.Holder == change.Holders[0].Holder || m.To.Holder == change.Holders[0].Holder
	}
	if t.Trade.locksBag() && slices.ContainsFunc(result.Moves, inBag) {
		return change, rules.ErrTrading
	}
	return change, nil
}
