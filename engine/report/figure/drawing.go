package figure

import (
	"image/color"
	"math"
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
)

// Drawing is a figure with the parts of it that answer the pointer.
type Drawing struct {
	scene.Scene
	// Spots lie one over another, the last on top.
	Spots []Spot
	// Ground, if set, answers where there is no spot.
	Ground func(scene.Point) report.Action
}

// Spot is whatever lies within Reach of the line from A to B.
type Spot struct {
	A, B   scene.Point
	Reach  float64
	Action report.Action
}

func (d *Drawing) spot(a, b scene.Point, reach float64, action report.Action) {
	if action != (report.Action{}) {
		d.Spots = append(d.Spots, Spot{a, b, reach, action})
	}
}

// ActionAt returns what answers the pointer at a place.
func (d Drawing) ActionAt(p scene.Point) report.Action {
	for _, s := range slices.Backward(d.Spots) {
		if p.DistanceToSegment(s.A, s.B) <= s.Reach {
			return s.Action
		}
	}
	if d.Ground != nil {
		return d.Ground(p)
	}
	return report.Action{}
}

// include adds another drawing, scaled and then moved.
func (d *Drawing) include(part Drawing, scale float64, at scene.Point) {
	if scale == 1 {
		d.Add(scene.Group{Offset: at, Items: part.Items})
	} else {
		d.Add(scene.Placed(part.Items, scale, at)...)
	}
	move := func(p scene.Point) scene.Point { return scene.Point{X: at.X + p.X*scale, Y: at.Y + p.Y*scale} }
	for _, s := range part.Spots {
		d.spot(move(s.A), move(s.B), s.Reach*scale, s.Action)
	}
	if before := (Drawing{Ground: d.Ground}); part.Ground != nil {
		d.Ground = func(p scene.Point) report.Action {
			if inner := (scene.Point{X: (p.X - at.X) / scale, Y: (p.Y - at.Y) / scale}); (scene.Rect{W: part.W, H: part.H}).Contains(inner) {
				return part.Ground(inner)
			}
			return before.ActionAt(p)
		}
	}
}

// Draw draws a figure, without its caption, in a box. At a height of 0 it takes
// what suits it. Trees and graphs keep the size of their text, whatever the box.
func Draw(f report.Figure, style Style, w, h float64) Drawing {
	switch f := f.(type) {
	case report.Plot:
		if h == 0 {
			if w = min(w, widestPlot); f.Diagonal {
				w = min(w, 480)
			}
			h = PlotHeight(f, style, w)
		}
		return Drawing{Scene: Plot(f, style, w, h)}
	case report.Graph:
		return Drawing{Scene: Graph(f, style, w).Scene}
	case report.Network:
		return Network(f, style, w, h).Drawing
	case report.HeatMap:
		return heatMap(f, style, w, h)
	case report.Plane:
		return Plane(f, style, w, h).Drawing
	case report.Tree:
		if f.Root != nil && f.Dendrogram {
			return Drawing{Scene: dendrogram(f.Root, style, w)}
		} else if f.Root != nil {
			return Drawing{Scene: tree(f.Root, style)}
		}
	}
	return Drawing{}
}

// mix returns the colour that lies some share of the way from a to b.
func mix(a, b color.NRGBA, share float64) color.NRGBA {
	if share = min(share, 1); !(share > 0) {
		return a
	}
	part := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share + 0.5) }
	return color.NRGBA{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 0xff}
}

// signed is blue for a positive value and orange for a negative one.
func (s Style) signed(value float64) color.NRGBA {
	if value < 0 {
		return s.Series[1]
	}
	return s.Accent
}

// disc returns the corners of a circle.
func disc(centre scene.Point, radius float64) []scene.Point {
	points := make([]scene.Point, int(min(8+radius*1.5, 48)))
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = scene.Point{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
	}
	return points
}

// roundedBox returns the corners of a rectangle with round corners.
func roundedBox(r scene.Rect, radius float64) []scene.Point {
	const steps = 4
	var points []scene.Point
	for quarter, corner := range []scene.Point{{X: r.X + r.W - radius, Y: r.Y + r.H - radius}, {X: r.X + radius, Y: r.Y + r.H - radius}, {X: r.X + radius, Y: r.Y + radius}, {X: r.X + r.W - radius, Y: r.Y + radius}} {
		for i := range steps + 1 {
			sin, cos := math.Sincos(math.Pi / 2 * (float64(quarter) + float64(i)/steps))
			points = append(points, scene.Point{X: corner.X + radius*cos, Y: corner.Y + radius*sin})
		}
	}
	return points
}

func segment(a, b scene.Point, ink color.NRGBA, width float64, dashes ...float64) scene.Path {
	return scene.Path{Points: []scene.Point{a, b}, Stroke: ink, Width: width, Dashes: dashes}
}

func arrowhead(from, tip scene.Point, size float64, ink color.NRGBA) scene.Path {
	base := towards(tip, from, size)
	dx, dy := (tip.Y-base.Y)*0.42, (base.X-tip.X)*0.42
	return scene.Path{Points: []scene.Point{tip, {X: base.X + dx, Y: base.Y + dy}, {X: base.X - dx, Y: base.Y - dy}}, Fill: ink}
}

// claims are the places that labels have taken.
type claims []scene.Rect

// take claims a place, unless that overlaps another.
func (c *claims) take(r scene.Rect) bool {
	for _, o := range *c {
		if r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H {
			return false
		}
	}
	*c = append(*c, r)
	return true
}

func around(centre scene.Point, w, h float64) scene.Rect {
	return scene.Rect{X: centre.X - w/2, Y: centre.Y - h/2, W: w, H: h}
}
