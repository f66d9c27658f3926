package playtest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"github.com/overworld-mmo/overworld/internal/geom"
	"github.com/overworld-mmo/overworld/internal/sim/script"
	"github.com/overworld-mmo/overworld/internal/sim/space"
	"github.com/overworld-mmo/overworld/proto/wire"
)

var seenCueClass = script.Class[*wire.Cue]{Name: "SeenCue", Doc: "What a script's `show` played.", Members: []script.Member[*wire.Cue]{
	script.Field("effect: str", "The effect, or None.", func(c *wire.Cue) any { return textOrNone(c.Effect) }),
	script.Field("sound: str", "The sound, or None.", func(c *wire.Cue) any { return textOrNone(c.Sound) }),
	script.Field("x: int", "In pixels.", func(c *wire.Cue) any { return c.GetAt().GetX() / geom.Unit }),
	script.Field("y: int", "In pixels.", func(c *wire.Cue) any { return c.GetAt().GetY() / geom.Unit }),
}}

func (p *player) noteScript(event *wire.ScriptEvent) {
	switch e := event.Kind.(type) {
	case *wire.ScriptEvent_Handled:
		p.answers[e.Handled] = nil
	case *wire.ScriptEvent_Dialogue:
		if p.dialogue = e.Dialogue; e.Dialogue.GetId() != 0 {
			p.shop = nil
		}
	case *wire.ScriptEvent_Shop:
		p.shop = e.Shop
	case *wire.ScriptEvent_Window:
		p.noteWindow(e.Window)
	case *wire.ScriptEvent_Quests:
		p.quests = e.Quests
	case *wire.ScriptEvent_Message:
		p.messages[e.Message.Name] = e.Message.Data
	case *wire.ScriptEvent_Profile:
		p.profile = e.Profile
	case *wire.ScriptEvent_Cue:
		p.cues = append(p.cues, e.Cue)
	case *wire.ScriptEvent_Animate:
		if p.animations == nil {
			p.animations = map[uint32]string{}
		}
		p.animations[e.Animate.Body] = e.Animate.Name
	case *wire.ScriptEvent_Time:
		p.gameTime = timed[*wire.GameTime]{e.Time, p.picture.Tick}
	case *wire.ScriptEvent_LookAt:
		p.lookAt = timed[*wire.LookAt]{e.LookAt, p.picture.Tick}
	}
}

func (p *player) since(tick uint32) time.Duration {
	return time.Duration(p.now()-tick) * space.TickLength
}

func (p *player) camera() any {
	look := p.lookAt.event
	if p.since(p.lookAt.tick).Milliseconds() >= int64(look.GetDurationMs()) {
		return nil
	}
	return starlark.Tuple{starlark.MakeInt(int(look.GetAt().GetX() / geom.Unit)), starlark.MakeInt(int(look.GetAt().GetY() / geom.Unit))}
}

func (p *player) hour() any {
	if p.gameTime.event == nil {
		return 12.0
	}
	return math.Mod(float64(p.gameTime.event.Hour)+24*p.since(p.gameTime.tick).Seconds()/p.world.Time.DayLength.Seconds(), 24)
}

func (p *player) quest(id string) (any, error) {
	id = strings.ToLower(id)
	for _, entry := range p.quests.GetQuests() {
		if entry.Id == id {
			return entry.Status, nil
		}
	}
	if s := p.world.Scripts; s == nil || !slices.ContainsFunc(s.Quests, func(q *script.Quest) bool { return q.ID == id }) {
		return nil, fmt.Errorf("there is no quest %q", id)
	}
	return string(script.Locked), nil
}

func (p *player) askScript(request *wire.ScriptRequest) error {
	return p.ask(&wire.ClientMessage{Kind: &wire.ClientMessage_Script{Script: request}})
}

func (p *player) endHint() error {
	if p.profile.GetHint() == "" {
		return errors.New("no hint is shown")
	}
	return p.askScript(&wire.ScriptRequest{Kind: &wire.ScriptRequest_EndHint{EndHint: p.profile.GetHint()}})
}

func (p *player) talk(args script.Args) (any, error) {
	var target starlark.Value
	if err := args.Into(&target); err != nil {
		return nil, err
	}
	body, err := p.approach(target)
	if p.dialogue, p.shop = nil, nil; err != nil {
		return nil, err
	}
	return nil, p.askScript(&wire.ScriptRequest{Kind: &wire.ScriptRequest_Talk{Talk: body}})
}

func (p *player) choose(text string) (any, error) {
	i := slices.IndexFunc(p.dialogue.GetChoices(), func(choice string) bool { return strings.Contains(choice, text) })
	if i < 0 {
		return nil, fmt.Errorf("no answer to %q contains %q; they are %q", p.dialogue.GetText(), text, p.dialogue.GetChoices())
	}
	return nil, p.askScript(&wire.ScriptRequest{Kind: &wire.ScriptRequest_Choose{Choose: &wire.Choose{Dialogue: p.dialogue.Id, Choice: uint32(i)}}})
}

func (p *player) answer(args script.Args) (any, error) {
	var value starlark.Value
	if err := args.Into(&value); err != nil {
		return nil, err
	}
	if p.dialogue.GetQuestion() == nil {
		return nil, fmt.Errorf("the open page, %q, asks for no text or number", p.dialogue.GetText())
	}
	text, isText := starlark.AsString(value)
	if !isText {
		text = value.String()
	}
	return nil, p.askScript(&wire.ScriptRequest{Kind: &wire.ScriptRequest_Answer{Answer: &wire.Answer{Dialogue: p.dialogue.Id, Text: text}}})
}

func (p *player) wares() any {
	prices := new(starlark.Dict)
	for _, ware := range p.shop.GetWares() {
		put(prices, ware.Item, starlark.MakeUint(uint(ware.Price)))
	}
	return prices
}

func (p *player) purchase(pick *wire.Pick) error {
	if p.shop == nil {
		return errors.New("no script has opened a shop")
	}
	purchase := &wire.Purchase{Shop: p.shop.Id, Item: pick.Item, Count: uint32(min(max(pick.Count, 0), math.MaxUint32))}
	return p.askScript(&wire.ScriptRequest{Kind: &wire.ScriptRequest_Purchase{Purchase: purchase}})
}

func (p *player) command(line string) (any, error) {
	name, text, _ := strings.Cut(strings.TrimPrefix(line, "/"), " ")
	return nil, p.askScript(&wire.ScriptRequest{Kind: &wire.ScriptRequest_Command{Command: &wire.Command{Name: name, Text: text}}})
}

func (p *player) sendMessage(args script.Args) (any, error) {
	name, data := "", new(starlark.Dict)
	if err := args.Into(&name, &data); err != nil {
		return nil, err
	}
	text, err := starlark.Call(args.Thread, json.Module.Members["encode"], starlark.Tuple{data}, nil)
	if err != nil {
		return nil, err
	}
	message := &wire.WindowMessage{Name: name, Data: string(text.(starlark.String))}
	return nil, p.askScript(&wire.ScriptRequest{Kind: &wire.ScriptRequest_Message{Message: message}})
}

func (p *player) received(args script.Args) (any, error) {
	var name string
	if err := args.Into(&name); err != nil || p.messages[name] == "" {
		return nil, err
	}
	defer delete(p.messages, name)
	return starlark.Call(args.Thread, json.Module.Members["decode"], starlark.Tuple{starlark.String(p.messages[name])}, nil)
}
