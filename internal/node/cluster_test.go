package node_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/client"
	"github.com/overworld-mmo/overworld/internal/content"
	"github.com/overworld-mmo/overworld/internal/node"
	"github.com/overworld-mmo/overworld/internal/sim/play"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/internal/testkit/storetest"
	"github.com/overworld-mmo/overworld/proto/wire"
	"github.com/overworld-mmo/overworld/worlds"
)

// trio is the test world on three nodes: one for the town, one for the hut, and one for the rest.
type trio struct {
	*nodetest.Cluster
	world           *content.World
	town, hut, rest *nodetest.Node
}

func openWorld(t *testing.T) *content.World {
	t.Helper()
	world, err := content.Open(writeWorld(t), worlds.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func startTrio(t *testing.T, cluster *nodetest.Cluster) *trio {
	t.Helper()
	c := &trio{Cluster: cluster, world: openWorld(t)}
	c.rest, c.town, c.hut = c.join(), c.join(nodetest.Pin("town")), c.join(nodetest.Pin("hut"))
	c.town.AwaitZone("town")
	c.hut.AwaitZone("hut")
	for _, n := range []*nodetest.Node{c.rest, c.town, c.hut} {
		n.AwaitNodes(3)
	}
	return c
}

func newTrio(t *testing.T) *trio {
	t.Helper()
	t.Parallel()
	return startTrio(t, nodetest.NewCluster(t))
}

func (c *trio) join(options ...nodetest.Option) *nodetest.Node {
	return c.Join(c.world, append(options, nodetest.Speed(2))...)
}

// apart brings one player into the town and another into the hut.
func (c *trio) apart() (ana, bo *nodetest.Player) {
	ana, bo = c.town.Play("Ana"), c.hut.PlayAs(client.Character{Name: "Bo", Zone: "hut"})
	c.whisper(ana, "Bo")
	c.whisper(bo, "Ana")
	return ana, bo
}

// whisper tries until the speaker's node has heard of the listener, and reaches it.
func (c *trio) whisper(p *nodetest.Player, to string) {
	c.town.Eventually(to+" can be reached", func() bool { return p.Whisper(c.town.Ctx, to, "psst") == nil })
}

func formParty(s *nodetest.Site, leader, member *nodetest.Player) {
	s.T.Helper()
	s.Must(leader.Party().Invite(s.Ctx, member.Self().Name))
	invitation, err := member.Party().Invitation(s.Ctx)
	s.Must(err)
	s.Must(member.Party().Accept(s.Ctx, invitation.GetId()))
	s.Must(leader.Until(s.Ctx, func() bool { return len(leader.Party().Roster().GetMembers()) == 2 }))
}

func hears(s *nodetest.Site, p *nodetest.Player, text string) {
	s.T.Helper()
	s.Must(errorOf(p.Await(s.Ctx, func(e *wire.Event) bool { return e.GetChat().GetText() == text })))
}

// replaced waits until a player has a socket in place of the one that was welcomed so.
func replaced(s *nodetest.Site, p *nodetest.Player, old *wire.Welcome) {
	s.T.Helper()
	s.Must(p.Until(s.Ctx, func() bool { return p.Welcome() != old }))
	s.Must(p.Ping(s.Ctx))
}

// freeze holds a node's ticks back until thaw is called.
func freeze(n *nodetest.Node) (thaw func()) {
	frozen, thawed := make(chan struct{}), make(chan struct{})
	go n.Between(func(*play.Sim) {
		close(frozen)
		select {
		case <-thawed:
		case <-n.Ctx.Done():
		}
	})
	<-frozen
	return func() { close(thawed) }
}

func TestSessionsFollowTheirZoneAcrossNodes(t *testing.T) {
	c := newTrio(t)
	s := c.rest.Site
	ana := s.Play("Ana")
	wantBodies(c.town.Site, 1)
	s.Must(ana.UseLink(s.Ctx, toHut))
	wantBodies(c.hut.Site, 1)
	wantBodies(c.town.Site, 0)

	body := ana.Self().ID
	again := s.Again(ana)
	wantClosed(t, ending(s, ana), wire.CloseCode_CLOSE_CODE_TAKEN_OVER, "")
	again.Close()
	if resumed := s.Again(ana); resumed.Self().ID != body {
		t.Errorf("body %d resumed as %d", body, resumed.Self().ID)
	}
}

func TestPartyReachesOneCopyFromTwoNodes(t *testing.T) {
	c := newTrio(t)
	s := c.town.Site
	ana, bo := c.apart()
	formParty(s, ana, bo)
	s.Must(ana.UseLink(s.Ctx, toCave))
	s.Must(bo.UseLink(s.Ctx, toTown))
	s.Must(bo.UseLink(s.Ctx, toCave))
	s.Must(bo.Until(s.Ctx, func() bool { _, seen := bo.Sees("Ana"); return seen }))
	wantBodies(c.rest.Site, 2)

	cy, di := s.Play("Cy"), s.Play("Di")
	s.Must(cy.UseLink(s.Ctx, toCloset))
	wantRefused(t, di.UseLink(s.Ctx, toCloset), "zone_full")
}

func TestEverythingSocialSpansNodes(t *testing.T) {
	c := newTrio(t)
	s := c.town.Site
	ana, bo := c.apart()
	hears(s, bo, "psst")
	formParty(s, ana, bo)
	s.Must(bo.FoundGuild(s.Ctx, "Far Flung"))
	s.Must(bo.Guild().Invite(s.Ctx, "Ana"))
	invitation, err := ana.Guild().Invitation(s.Ctx)
	s.Must(err)
	s.Must(ana.Guild().Accept(s.Ctx, invitation.GetId()))
	for _, channel := range []wire.Channel{wire.Channel_CHANNEL_GLOBAL, wire.Channel_CHANNEL_PARTY, wire.Channel_CHANNEL_GUILD} {
		s.Must(ana.SayOn(s.Ctx, channel, channel.String()))
		hears(s, bo, channel.String())
	}
	s.Must(errorOf(ana.Await(s.Ctx, func(e *wire.Event) bool { return e.GetSocial().GetHealth().GetCharacter() == bo.ID })))

	cast(c.hut.Site, bo, gather, 0)
	offer, err := ana.AwaitOffer(s.Ctx)
	s.Must(err)
	s.Must(ana.Teleport(s.Ctx, offer))
	wantIn(s, ana, "hut")

	s.Must(ana.UseLink(s.Ctx, toTown))
	s.Must(bo.Leave(s.Ctx))
	s.Must(errorOf(ana.Await(s.Ctx, func(e *wire.Event) bool {
		moved := e.GetSocial().GetMoved()
		return moved.GetCharacter() == bo.ID && !moved.GetOnline()
	})))
}

func TestDrainKeepsPlaceAndCooldowns(t *testing.T) {
	c := newTrio(t)
	s := c.town.Site
	ana := s.Play("Ana")
	s.Must(ana.WalkTo(s.Ctx, tile(4, 2)))
	cast(s, ana, meditate, 0)
	isCooldown := func(e *wire.Event) bool { return e.GetCombat().GetCooldown() != nil }
	before, err := ana.Await(s.Ctx, isCooldown)
	s.Must(err)
	welcome := ana.Welcome()

	s.Must(c.town.Stop())
	replaced(s, ana, welcome)
	wantAt(s, ana, tile(4, 2))
	after, err := ana.Await(s.Ctx, isCooldown)
	s.Must(err)
	if after.String() != before.String() {
		t.Errorf("the cooldown was %v, and is %v", before, after)
	}
	s.Must(ana.Until(s.Ctx, func() bool { return ana.Vitals().GetArmour() == 7 }))
	c.rest.AwaitNodes(2)
}

func TestFrozenNodeIsReplacedAndJoinsAnew(t *testing.T) {
	c := newTrio(t)
	s := c.town.Site
	ana, bo := s.Play("Ana"), s.Play("Bo")
	s.Must(ana.UseLink(s.Ctx, toCave))
	s.Must(bo.UseLink(s.Ctx, toCave))
	die(s, bo)
	s.Must(bo.Rise(s.Ctx))
	welcome, life := ana.Welcome(), c.rest.Status().Node

	thaw := freeze(c.rest)
	s.Must(ana.Until(s.Ctx, func() bool { return ana.Welcome() != welcome && ana.Zone() == "town" }))
	s.Must(bo.Until(s.Ctx, func() bool { places := bo.Corpses().GetPlaces(); return len(places) == 1 && places[0].GetBuried() }))
	thaw()
	c.town.AwaitNodes(3)
	c.rest.AwaitZone("pit")
	if c.rest.Status().Node == life {
		t.Errorf("the node is still number %d", life)
	}
	s.Must(ana.UseLink(s.Ctx, toPit))
	wantBodies(c.rest.Site, 1)
}

func TestTradeAndCorpseOutlastTheirRegionsNode(t *testing.T) {
	t.Parallel()
	c := &trio{Cluster: nodetest.NewCluster(t), world: openWorld(t)}
	c.rest = c.join()
	s := c.rest.Site
	ana := s.Play("Ana")
	welcome := ana.Welcome()
	c.town = c.join(nodetest.Pin("town", "pit"))
	c.town.AwaitZone("town")
	c.town.AwaitZone("pit")
	bo := c.town.Play("Bo")
	wantBodies(c.town.Site, 1)
	give(s, ana, bo, "Bo", client.Some(20, client.Coins))
	s.Must(ana.Until(s.Ctx, func() bool { return ana.Holds(client.Coins) == bo.Holds(client.Coins)-40 }))
	if ana.Welcome() != welcome {
		t.Error("a player had to reconnect as its region moved")
	}

	s.Must(ana.UseLink(s.Ctx, toPit))
	die(s, ana)
	s.Must(ana.Rise(s.Ctx))
	defer freeze(c.town)()
	s.AwaitNodes(1)
	s.Must(ana.Ping(s.Ctx))
	s.Must(ana.UseLink(s.Ctx, toPit))
	anasCorpse(s, ana)
	cleanAudit(s)
}

func TestLocalPlayOutlastsTheBusAndTheDatabase(t *testing.T) {
	t.Parallel()
	postgres, database := storetest.OwnPostgres(t)
	c := startTrio(t, nodetest.ClusterOn(t, database))
	s := c.town.Site
	ana, bo := c.apart()
	welcome := ana.Welcome()

	c.NATS.Stop()
	s.Must(ana.SayOn(s.Ctx, wire.Channel_CHANNEL_GLOBAL, "anyone?"))
	s.Eventually("the other nodes are out of reach", func() bool {
		return !slices.ContainsFunc(s.Status().Nodes, func(n node.NodeStatus) bool { return n.Reachable && n.Address != s.URL })
	})
	s.Must(ana.WalkTo(s.Ctx, tile(3, 1)))
	wantRefused(t, ana.Party().Invite(s.Ctx, "Bo"), "unavailable")
	s.Must(c.NATS.Start())
	hears(s, bo, "anyone?")

	postgres.Stop(t)
	s.Must(ana.WalkTo(s.Ctx, tile(5, 1)))
	wantRefused(t, ana.UseLink(s.Ctx, toHut), "unavailable")
	postgres.Start(t)
	s.Eventually("a ticket is issued", func() bool { return errorOf(ana.Ask(s.Ctx, byLink, toHut)) == nil })
	if ana.Welcome() != welcome {
		t.Error("the player had to reconnect")
	}
	s.Eventually("the trip is made", func() bool { return ana.UseLink(s.Ctx, toHut) == nil })
}

func TestRolesDivideTheWork(t *testing.T) {
	t.Parallel()
	c, world := nodetest.NewCluster(t), openWorld(t)
	as := func(role node.Role) nodetest.Option { return func(c *node.Config) { c.Cluster.Role = role } }
	accounts, zones := c.Join(world, as(node.RoleWorld)), c.Join(world, as(node.RoleZone))
	wantRefused(t, errorOf(zones.Server.Guest(zones.Ctx)), "not_here")
	zones.AwaitZone("town")
	accounts.AwaitNodes(2)
	ana := accounts.Play("Ana")
	wantBodies(zones.Site, 1)
	accounts.Must(accounts.Stop())
	zones.Must(ana.UseLink(zones.Ctx, toHut))
}

func TestNodeWithAnotherWorldOrSettingIsToldWhy(t *testing.T) {
	t.Parallel()
	c := nodetest.NewCluster(t)
	first := c.Join(openWorld(t))
	c.Join(openWorld(t)) // The same world, from another folder.
	for why, change := range map[string]nodetest.Option{
		"world":           func(c *node.Config) { c.World = nodetest.Town(t) },
		"region-chunks 9": func(c *node.Config) { c.Settings.RegionChunks = 9 },
	} {
		config := node.DefaultConfig()
		config.World = openWorld(t)
		c.Member(change)(&config)
		if _, err := node.New(first.Ctx, config); !strings.Contains(fmt.Sprint(err), why) {
			t.Errorf("another %s: %v", why, err)
		}
	}
}

func TestStatusOfAServerThatRunsAlone(t *testing.T) {
	n := start(t)
	n.Play("Ana")
	want := []node.RegionStatus{{Zone: "town", Width: 12 * tilePx, Height: 6 * tilePx}}
	if nodes := n.Status().Nodes; len(nodes) != 1 || nodes[0].Players != 1 || !slices.Equal(nodes[0].Regions, want) {
		t.Errorf("got %+v", nodes)
	}
}
