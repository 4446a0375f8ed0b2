package figure

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

var light = Style{Palette: scene.Light}

// itemsOf returns the items of one type, in the scene's coordinates.
func itemsOf[T scene.Item](items []scene.Item) (found []T) {
	for _, item := range scene.Placed(items, 1, scene.Point{}) {
		if item, ok := item.(T); ok {
			found = append(found, item)
		}
	}
	return found
}

// inkOf is the box of a label's capitals and descenders.
func inkOf(l scene.Label) scene.Rect {
	width := typeset.Width(l.Text, l.Size)
	if l.Upright {
		return scene.Rect{X: l.At.X - 0.7*l.Size, Y: l.At.Y - width, W: 0.9 * l.Size, H: width}
	}
	return scene.Rect{X: l.At.X, Y: l.At.Y - 0.7*l.Size, W: width, H: 0.9 * l.Size}
}

// legible fails if a label leaves the scene, or covers another.
func legible(t rapid.TB, s scene.Scene) {
	t.Helper()
	labels := itemsOf[scene.Label](s.Items)
	for i, label := range labels {
		a := inkOf(label)
		if !(a.X >= -0.5 && a.Y >= -0.5 && a.X+a.W <= s.W+0.5 && a.Y+a.H <= s.H+0.5) {
			t.Fatalf("%q at %v leaves the scene of %v by %v", label.Text.String(), a, s.W, s.H)
		}
		for _, other := range labels[:i] {
			if b := inkOf(other); a.W > 0 && b.W > 0 && a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H {
				t.Fatalf("%q covers %q", label.Text.String(), other.Text.String())
			}
		}
	}
}

func graphOf(names string, ends ...int) report.Graph {
	var g report.Graph
	for name := range strings.SplitSeq(names, ",") {
		g.Nodes = append(g.Nodes, styled.Name(styled.Text(name)))
	}
	for i := 0; i < len(ends); i += 2 {
		g.Edges = append(g.Edges, report.Edge{From: ends[i], To: ends[i+1]})
	}
	return g
}

func TestGraphsAreLegible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var g report.Graph
		for _, length := range rapid.SliceOfN(rapid.IntRange(1, 16), 2, 30).Draw(t, "names") {
			g.Nodes = append(g.Nodes, styled.Text(strings.Repeat("n", length)))
		}
		order := rapid.Permutation(indices(len(g.Nodes))).Draw(t, "order")
		for range rapid.IntRange(0, 40).Draw(t, "edges") {
			from := rapid.IntRange(0, len(order)-2).Draw(t, "from")
			g.Edges = append(g.Edges, report.Edge{From: order[from], To: order[rapid.IntRange(from+1, len(order)-1).Draw(t, "to")]})
		}
		f := Graph(g, light, rapid.SampledFrom([]float64{270, 760}).Draw(t, "room"))
		legible(t, f.Scene)
		names := itemsOf[scene.Label](f.Items)
		for i, route := range f.routes {
			from, to := inkOf(names[g.Edges[i].From]), inkOf(names[g.Edges[i].To])
			start, end := route[0], route[len(route)-1]
			if !from.Contains(scene.Point{X: start.X, Y: start.Y - 12}) && from.W > nodeGap || !to.Contains(scene.Point{X: end.X, Y: end.Y + 12}) && to.W > nodeGap || start.Y >= end.Y {
				t.Fatalf("edge %d runs from %v to %v, and not down from %v to %v", i, start, end, from, to)
			}
			for j := 1; j < len(route); j++ {
				for step := 0.0; step <= 1; step += 0.05 {
					for _, name := range names {
						if p := between(route[j-1], route[j], step); inkOf(name).Contains(p) {
							t.Fatalf("edge %d runs through a name at %v", i, p)
						}
					}
				}
			}
		}
	})
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func TestAWideLevelFitsTheSidePanel(t *testing.T) {
	g := graphOf("Onset,*Complex-Onset,Ident(place),Max-stem,*Coda,Contiguity,Align-Left,Dep,Max,Linearity,Idle", 0, 7, 1, 7, 2, 7, 3, 7, 4, 7, 5, 7, 6, 7, 7, 8, 7, 9)
	f := Graph(g, light, 270)
	if legible(t, f.Scene); f.W > 270 || f.H > 320 {
		t.Errorf("the diagram is %v by %v", f.W, f.H)
	}
	names := itemsOf[scene.Label](f.Items)
	if rule := itemsOf[scene.Box](f.Items)[0]; names[10].At.Y < rule.Y || names[9].At.Y > rule.Y {
		t.Error("the unconnected name is not alone beneath the rule")
	}
}

func TestATreeHasNoCrossings(t *testing.T) {
	g := graphOf("a,b,c,d,e,f,g,h,i", 0, 4, 1, 3, 2, 4, 0, 5, 3, 8, 4, 6, 1, 5, 5, 7)
	part, names := components(g)[0], make([]name, len(g.Nodes))
	for i := range names {
		names[i].W, names[i].H = 20, 20
	}
	if part.arrange(names, 760); part.crossings() > 0 {
		t.Errorf("%d crossings", part.crossings())
	}
}

func TestPickingAnEdge(t *testing.T) {
	f := Graph(graphOf("Max,Dep,*Coda,Ident", 0, 3, 1, 3, 2, 3), light, 270)
	for i, route := range f.routes {
		if got := f.EdgeAt(between(route[0], route[1], 0.3)); got != i {
			t.Errorf("a click on edge %d picks %d", i, got)
		}
	}
	if got := f.EdgeAt(scene.Point{Y: f.H}); got != -1 {
		t.Errorf("a click in a corner picks %d", got)
	}
	paths := itemsOf[scene.Path](f.Highlight(1).Items)
	if top := paths[len(paths)-1]; top.Stroke != light.Accent || top.Points[0] != f.routes[1][0] || len(f.Highlight(-1).Items) != len(f.Items) {
		t.Errorf("the highlight is %+v", top)
	}
}

func TestACycleDoesNotStopTheDrawing(t *testing.T) {
	f := Graph(graphOf("a,b,c", 0, 1, 1, 2, 2, 0, 1, 1), light, 270)
	if legible(t, f.Scene); len(itemsOf[scene.Path](f.Items)) != 2 {
		t.Errorf("%d edges are drawn, want the two that run down", len(itemsOf[scene.Path](f.Items)))
	}
}

func BenchmarkGraph(b *testing.B) {
	large := report.Graph{Nodes: make([]styled.Text, 80)}
	for i := range large.Nodes {
		large.Nodes[i] = "Constraint" + styled.Integer(i)
		for _, step := range []int{1 + i*7%13, 14 + i*5%11} {
			if i+step < len(large.Nodes) {
				large.Edges = append(large.Edges, report.Edge{From: i, To: i + step})
			}
		}
	}
	small := graphOf("Onset,*Complex-Onset,Ident(place),Max-stem,*Coda,Contiguity,Align-Left,Dep,Max,Linearity", 0, 7, 1, 7, 2, 7, 3, 7, 4, 7, 5, 7, 6, 7, 7, 8, 7, 9)
	for name, g := range map[string]report.Graph{"small": small, "large": large} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Graph(g, light, 270)
			}
		})
	}
}
