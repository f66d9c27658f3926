package geom

import (
	"bytes"
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite proto/vectors/movement.json")

// The SDKs' tests read the same file, so a change of behaviour in any of them
// fails until all agree.
func TestSharedVectorsAreCurrent(t *testing.T) {
	const path = "../../proto/vectors/movement.json"
	var worlds [][]byte
	for seed := range uint64(15) {
		worlds = append(worlds, marshal(t, vectorsOf(newClutter(t, seed))))
	}
	want := append(append([]byte("[\n"), bytes.Join(worlds, []byte(",\n"))...), "\n]\n"...)
	if *update {
		if err := os.WriteFile(path, want, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Errorf("%s is out of date: rerun with -update, and make web/sdk and sdk/godot agree", path)
	}
}

type object = map[string]any

func pair(v Vec) [2]int32 { return [2]int32{v.X, v.Y} }

func pairs(points ...Vec) [][2]int32 {
	all := [][2]int32{}
	for _, p := range points {
		all = append(all, pair(p))
	}
	return all
}

func vectorsOf(c clutter) object {
	var solids, walks, lines, routes []any
	for _, solid := range c.Solids {
		solids = append(solids, pairs(solid.Min, solid.Max))
	}
	for range 40 {
		walks = append(walks, walkVector(c))
	}
	for range 12 {
		from, to := c.point(), c.point()
		nearest, _ := c.NearestFree(from, c.radius)
		lines = append(lines, object{
			"from": pair(from), "to": pair(to), "sight": c.LineOfSight(from, to), "dir": DirOf(to.Sub(from)), "nearest": pair(nearest),
		})
		routes = append(routes, routeVector(c))
	}
	return object{"grid": c.Grid, "solids": solids, "radius": c.radius, "walks": walks, "lines": lines, "routes": routes}
}

// walkVector starts against a wall more often than not, and sometimes in a door.
func walkVector(c clutter) object {
	from, _ := Walls{Grid: c.Grid}.NearestFree(c.point(), c.radius)
	in, speed, at := c.intent(), 1+c.Int32N(16<<c.IntN(8)), from
	const ticks = 12
	for range ticks {
		at = Step(at, in, speed, c.radius, c.Walls)
	}
	vector := object{"from": pair(from), "speed": speed, "ticks": ticks, "end": pair(at)}
	if in.Kind == Walk {
		vector["dir"] = in.Dir
	} else {
		vector["goal"] = pair(in.Goal)
	}
	return vector
}

func routeVector(c clutter) object {
	trip, limit := Trip{c.Walls, c.freePoint(), c.freePoint(), c.radius, c.Int32N(2) * c.Int32N(side)}, 1+c.IntN(200)
	route := new(Pathfinder).Route(trip, limit)
	return object{
		"from": pair(trip.From), "to": pair(trip.To), "within": trip.Within, "limit": limit,
		"waypoints": pairs(route.Waypoints...), "expanded": route.Expanded,
		"outcome": [...]string{Found: "found", Unreachable: "unreachable", GaveUp: "gave-up"}[route.Outcome],
	}
}
