package figure

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Measures of a graph.
const (
	nodeSize    = 15
	nodeLeading = 20
	nodeGap     = 14
	laneGap     = 7
	partGap     = 26
	clickReach  = 7
	// A longName is set on two lines if it has a space.
	longName = 230
)

// GraphFigure is a drawn graph whose edges can be picked.
type GraphFigure struct {
	scene.Scene
	graph  report.Graph
	style  Style
	routes [][]scene.Point
}

// name is a node's text and its place.
type name struct {
	lines []styled.Text
	scene.Rect
}

// Graph draws g in layers, without its caption. The figure is as wide as it
// needs to be: wide levels are staggered to fit room, which only a very dense
// graph exceeds. Nodes without edges stand beneath a rule.
func Graph(g report.Graph, style Style, room float64) GraphFigure {
	f := GraphFigure{graph: g, style: style, routes: make([][]scene.Point, len(g.Edges))}
	names := make([]name, len(g.Nodes))
	for i, text := range g.Nodes {
		n := &names[i]
		text = style.Text(text).With(styled.Serif)
		width := max(room-2*nodeGap, 60)
		if whole := typeset.Estimate(text, nodeSize); whole > longName {
			width = min(width, max(whole*0.62, longestWord(text, nodeSize)+1))
		}
		n.lines = typeset.Wrap(text, nodeSize, width)
		for _, line := range n.lines {
			n.W, n.H = max(n.W, typeset.Width(line, nodeSize), nodeGap), n.H+nodeLeading
		}
	}
	var connected, loose []*layering
	for _, part := range components(g) {
		if part.arrange(names, room); len(part.edges) > 0 {
			connected = append(connected, part)
		} else {
			loose = append(loose, part)
		}
	}
	slices.SortStableFunc(connected, func(a, b *layering) int { return cmp.Compare(len(b.rows), len(a.rows)) })
	above, below := shelves(connected, room, partGap), shelves(loose, room, nodeGap)
	for _, s := range slices.Concat(above, below) {
		f.W = math.Ceil(max(f.W, s.w))
	}
	f.stack(above, names, partGap)
	if above != nil && below != nil {
		f.Add(scene.Box{Rect: scene.Rect{Y: f.H + 10, W: f.W, H: 1}, Color: style.Faint})
		f.H += 19
	}
	f.stack(below, names, 2)
	for _, alert := range []bool{false, true} {
		for i, edge := range g.Edges {
			if edge.Alert == alert {
				f.Add(f.edge(i, f.ink(edge), 0)...)
			}
		}
	}
	for _, n := range names {
		for i, line := range n.lines {
			box := scene.Rect{X: n.X, Y: n.Y + float64(i*nodeLeading), W: n.W, H: nodeLeading}
			f.Add(style.Place(line, box, Centre, nodeSize, style.Ink))
		}
	}
	return f
}

// shelf is a row of components.
type shelf struct {
	parts     []*layering
	w, h, gap float64
}

func shelves(parts []*layering, room, gap float64) []shelf {
	var all []shelf
	for _, part := range parts {
		if all == nil || all[len(all)-1].w+gap+part.w > room {
			all = append(all, shelf{w: -gap, gap: gap})
		}
		s := &all[len(all)-1]
		s.parts, s.w, s.h = append(s.parts, part), s.w+gap+part.w, max(s.h, part.h)
	}
	return all
}

func (f *GraphFigure) stack(shelves []shelf, names []name, gap float64) {
	for i, s := range shelves {
		if i > 0 {
			f.H += gap
		}
		at := scene.Point{X: (f.W - s.w) / 2, Y: f.H}
		for _, part := range s.parts {
			part.route(at, names, f.routes)
			at.X += part.w + s.gap
		}
		f.H += s.h
	}
}

func (f GraphFigure) ink(edge report.Edge) color.NRGBA {
	if edge.Alert {
		return f.style.Alert
	}
	ink := f.style.Ink
	if len(f.routes) > 60 {
		ink.A = 0x90 // so that the names stand out from a thicket
	}
	return ink
}

func (f GraphFigure) edge(i int, ink color.NRGBA, extra float64) []scene.Item {
	edge, points := f.graph.Edges[i], f.routes[i]
	if points == nil {
		return nil
	}
	path := scene.Path{Points: points, Stroke: ink, Width: 1 + extra}
	if edge.Alert {
		path.Width = 2.4 + extra/2
	}
	if edge.Dashed {
		path.Dashes = []float64{5, 4}
	}
	if !f.graph.Arrows {
		return []scene.Item{path}
	}
	last := len(points) - 1
	tip, length := points[last], 6+path.Width
	base := towards(tip, points[last-1], length)
	side := scene.Point{X: (tip.Y - base.Y) * 0.4, Y: (base.X - tip.X) * 0.4}
	head := []scene.Point{tip, {X: base.X + side.X, Y: base.Y + side.Y}, {X: base.X - side.X, Y: base.Y - side.Y}}
	path.Points = append(points[:last:last], base)
	return []scene.Item{path, scene.Path{Points: head, Fill: ink}}
}

// Highlight returns the drawing with one edge picked out, or with none for -1.
func (f GraphFigure) Highlight(edge int) scene.Scene {
	out := f.Scene
	if edge < 0 || edge >= len(f.routes) {
		return out
	}
	ink := f.style.Accent
	if f.graph.Edges[edge].Alert {
		ink = f.style.Alert
	}
	halo := f.style.Accent
	halo.A = 0x38
	out.Items = slices.Concat(out.Items, []scene.Item{scene.Path{Points: f.routes[edge], Stroke: halo, Width: 9}}, f.edge(edge, ink, 1.4))
	return out
}

// EdgeAt returns the edge that passes nearest to p, or -1 if none is near.
func (f GraphFigure) EdgeAt(p scene.Point) int {
	best, nearest := -1, float64(clickReach)
	for i, points := range f.routes {
		for j := 1; j < len(points); j++ {
			if d := p.DistanceToSegment(points[j-1], points[j]); d < nearest {
				best, nearest = i, d
			}
		}
	}
	return best
}

// towards returns the point at a distance from a in the direction of b.
func towards(a, b scene.Point, distance float64) scene.Point {
	return between(a, b, distance/max(a.Distance(b), 1e-9))
}

func between(a, b scene.Point, t float64) scene.Point {
	return scene.Point{X: a.X + (b.X-a.X)*t, Y: a.Y + (b.Y-a.Y)*t}
}
