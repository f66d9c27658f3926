package admin_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/service/account"
	"github.com/overworld-mmo/overworld/internal/service/admin"
	"github.com/overworld-mmo/overworld/internal/store"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/proto/wire"
)

const password = "a long walk home"

// rig is a running node, its database opened as the command line opens it, and an admin named boss.
type rig struct {
	*nodetest.Node
	tool *admin.Service
	boss string
	// header goes with each call.
	header http.Header
}

// with returns a rig whose calls have one more header.
func (r rig) with(name, value string) *rig {
	header := http.Header{name: {value}}
	maps.Copy(header, r.header)
	r.header = header
	return &r
}

func start(t *testing.T, options ...nodetest.Option) *rig {
	t.Helper()
	n := nodetest.Start(t, nodetest.Town(t), append(options, nodetest.Speed(2))...)
	return newRig(t, n, n.DataDir)
}

func newRig(t *testing.T, n *nodetest.Node, database string) *rig {
	t.Helper()
	db, err := store.OpenForTool(n.Ctx, database)
	n.Must(err)
	t.Cleanup(func() { n.Must(db.Close()) })
	r := &rig{Node: n, tool: &admin.Service{
		Store: db, Accounts: account.NewService(db, nil, account.DefaultLimits(), time.Now), Now: time.Now,
		World: func() (*content.World, error) { return nodetest.Town(t), nil },
	}}
	r.boss = r.register("boss").Token()
	r.local("promote boss")
	return r
}

func (r *rig) register(name string) *client.Account {
	r.T.Helper()
	account, err := r.Server.Register(r.Ctx, name, password)
	r.Must(err)
	return account
}

func (r *rig) playOn(account *client.Account, name string) *nodetest.Player {
	r.T.Helper()
	character, err := account.CreateCharacter(r.Ctx, client.Character{Name: name})
	r.Must(err)
	return r.Again(&nodetest.Player{Account: account, ID: character.ID})
}

func (r *rig) local(line string) string {
	r.T.Helper()
	reply, err := r.tool.Run(r.Ctx, admin.Admin{Name: "operator", Via: admin.ViaCommandLine}, line)
	r.Must(err)
	return reply
}

// call returns the status, and the code of a refusal. Any other answer goes into into.
func (r *rig) call(token, route string, body, into any) (status int, code string) {
	r.T.Helper()
	method, path, _ := strings.Cut(route, " ")
	sent, err := json.Marshal(body)
	r.Must(err)
	request, err := http.NewRequestWithContext(r.Ctx, method, r.URL+path, bytes.NewReader(sent))
	r.Must(err)
	maps.Copy(request.Header, r.header)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := r.Server.HTTP.Do(request)
	r.Must(err)
	defer response.Body.Close()
	var refusal struct{ Error string }
	if response.StatusCode != http.StatusOK {
		into = &refusal
	}
	if into != nil {
		r.Must(json.NewDecoder(response.Body).Decode(into))
	}
	return response.StatusCode, refusal.Error
}

// want checks a call's refusal, or with "" that there is none.
func (r *rig) want(code, token, route string, body, into any) {
	r.T.Helper()
	if _, got := r.call(token, route, body, into); got != code {
		r.T.Fatalf("%s %v: refusal %q, want %q", route, body, got, code)
	}
}

type fields map[string]string

const commands = "POST /api/admin/commands"

func (r *rig) run(line string) string {
	r.T.Helper()
	var answer struct{ Reply string }
	r.want("", r.boss, commands, fields{"line": line}, &answer)
	return answer.Reply
}

func (r *rig) refused(code, line string) {
	r.T.Helper()
	r.want(code, r.boss, commands, fields{"line": line}, nil)
}

func (r *rig) told(p *nodetest.Player, words string) {
	r.T.Helper()
	_, err := p.Await(r.Ctx, func(e *wire.Event) bool {
		return e.GetChat().GetChannel() == wire.Channel_CHANNEL_NOTICE && strings.Contains(e.GetChat().GetText(), words)
	})
	r.Must(err)
}

func (r *rig) wantKicked(err error, words string) {
	r.T.Helper()
	if client.CloseCode(err) != wire.CloseCode_CLOSE_CODE_KICKED || !strings.Contains(err.Error(), words) {
		r.T.Fatalf("got %v, want to be kicked with %q", err, words)
	}
}

func (r *rig) ends(p *nodetest.Player) error {
	_, err := p.Hear(r.Ctx, "nobody")
	return err
}

func (r *rig) wantCleanAudit() {
	r.T.Helper()
	audit, err := r.tool.Store.Audit(r.Ctx)
	if r.Must(err); audit.Discrepancies != 0 {
		r.T.Errorf("the audit found %+v", audit.Findings)
	}
}

func (r *rig) held(name, item string) int64 {
	r.T.Helper()
	var profile store.ProfileWithItems
	r.want("", r.boss, "GET /api/admin/players/"+name, nil, &profile)
	for _, h := range profile.Items {
		if h.Item == item {
			return h.Count
		}
	}
	return 0
}
