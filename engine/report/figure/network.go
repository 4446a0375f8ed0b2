package figure

import (
	"cmp"
	"math"
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
)

// Measures of a network.
const (
	largestUnit = 23
	networkText = 13
	// mostLinks bounds the drawing of a dense network, of which the heaviest links are shown.
	mostLinks = 2500
)

// NetworkFigure is a drawn network, with the geometry that an editor needs.
type NetworkFigure struct {
	Drawing
	// Frame is where the places from 0 to 1 lie.
	Frame  scene.Rect
	Radius float64

	network report.Network
	style   Style
	taken   claims
}

// Network draws a network in a box; see [Draw].
func Network(n report.Network, style Style, w, h float64) *NetworkFigure {
	if h == 0 {
		w = min(w, widestPlot)
		h = min(w*cmp.Or(n.Aspect, 0.5), 560)
	}
	f := &NetworkFigure{Drawing: Drawing{Scene: scene.Scene{W: w, H: h}}, network: n, style: style, Radius: largestUnit}
	for range 2 { // smaller units need less margin, which leaves them more room
		f.frame()
		f.Radius = f.radius()
	}
	for i, u := range n.Units {
		if u.Shape != report.Unseen && len(n.Units) < 400 {
			f.taken = append(f.taken, around(f.Centre(i), 1.8*f.Radius, 1.8*f.Radius))
		}
	}
	shown := f.links()
	for i := range n.Units {
		f.unit(i)
	}
	for _, l := range shown {
		f.label(l)
	}
	for _, t := range n.Tags {
		at, align := f.place(t.X, t.Y), Centre
		if t.X <= 0 {
			at.X, align = at.X-f.Radius-6, Right
		}
		f.Add(style.Place(t.Text, scene.Rect{X: at.X, Y: at.Y}, align, networkText, style.Muted))
	}
	return f
}

// frame leaves room for the units, names and tags at the edges.
func (f *NetworkFigure) frame() {
	edge := f.Radius + 7
	left, right := edge, edge
	for _, t := range f.network.Tags {
		if t.X <= 0 {
			left = max(left, edge+typeset.Estimate(t.Text, networkText))
		}
	}
	for _, u := range f.network.Units {
		if room := edge + typeset.Estimate(u.Name, networkText) + 2; u.X < 0.5 {
			left = max(left, room-u.X*f.W/2)
		} else {
			right = max(right, room-(1-u.X)*f.W/2)
		}
	}
	left, right = min(left, f.W/3), min(right, f.W/3)
	f.Frame = scene.Rect{X: left, Y: edge, W: f.W - left - right, H: max(f.H-2*edge, 1)}
	if aspect := f.network.Aspect; aspect > 0 {
		w := min(f.Frame.W, f.Frame.H/aspect)
		f.Frame = around(f.place(0.5, 0.5), w, w*aspect)
	}
}

// radius is the largest at which no two units touch.
func (f *NetworkFigure) radius() float64 {
	var centres []scene.Point
	for i, u := range f.network.Units {
		if u.Shape != report.Unseen {
			centres = append(centres, f.Centre(i))
		}
	}
	slices.SortFunc(centres, func(a, b scene.Point) int { return cmp.Compare(a.X, b.X) })
	least := min(largestUnit/0.42, f.H/4.4)
	for i, a := range centres {
		for _, b := range centres[i+1:] {
			if b.X-a.X >= least {
				break
			}
			least = min(least, max(a.Distance(b), 4))
		}
	}
	if f.network.Airy {
		return least * 0.31
	}
	return least * 0.42
}

func (f *NetworkFigure) place(x, y float64) scene.Point {
	return scene.Point{X: f.Frame.X + x*f.Frame.W, Y: f.Frame.Y + y*f.Frame.H}
}

// Centre returns where a unit is drawn.
func (f *NetworkFigure) Centre(unit int) scene.Point {
	return f.place(f.network.Units[unit].X, f.network.Units[unit].Y)
}

// Place is the inverse of [NetworkFigure.Centre], kept between 0 and 1.
func (f *NetworkFigure) Place(p scene.Point) (x, y float64) {
	return min(max((p.X-f.Frame.X)/f.Frame.W, 0), 1), min(max((p.Y-f.Frame.Y)/f.Frame.H, 0), 1)
}

// UnitAt returns the unit under a point, or -1.
func (f *NetworkFigure) UnitAt(p scene.Point) int {
	for i, u := range slices.Backward(f.network.Units) {
		if u.Shape != report.Unseen && p.Distance(f.Centre(i)) <= f.Radius+2 {
			return i
		}
	}
	return -1
}

const linkReach = 7

// LinkAt returns the link nearest a point, or -1 if none is near.
func (f *NetworkFigure) LinkAt(p scene.Point) int {
	nearest, least := -1, float64(linkReach)
	for i, l := range f.network.Links {
		if d := p.DistanceToSegment(f.Centre(l.From), f.Centre(l.To)); d < least {
			nearest, least = i, d
		}
	}
	return nearest
}

// links draws the links, the heaviest on top, and returns those that it drew.
func (f *NetworkFigure) links() []report.Link {
	s, shown := f.style, slices.Clone(f.network.Links)
	size := func(l report.Link) float64 {
		if l.Marked {
			return math.Inf(1)
		}
		return math.Abs(l.Weight)
	}
	slices.SortStableFunc(shown, func(a, b report.Link) int { return cmp.Compare(size(a), size(b)) })
	shown = shown[max(len(shown)-mostLinks, 0):]
	heaviest := 1e-9
	for _, l := range shown {
		heaviest = max(heaviest, math.Abs(l.Weight))
	}
	heaviest, thickest := cmp.Or(f.network.Heaviest, heaviest), min(max(f.Radius/4, 1.3), 5)
	for _, l := range shown {
		a, b, share := f.Centre(l.From), f.Centre(l.To), min(math.Abs(l.Weight)/heaviest, 1)
		line := segment(a, b, s.signed(l.Weight), 0.8+(thickest-0.8)*share)
		switch {
		case l.Cut || !(share > 0):
			line = segment(a, b, mix(s.Paper, s.Muted, 0.6), 1, 1.5, 3.5)
		case l.Plain:
			line.Stroke = mix(s.Faint, s.Ink, share)
		case l.Weight < 0:
			line.Dashes = []float64{4 + line.Width, 3 + line.Width/3}
		}
		if len(shown) > 60 && !l.Marked && !l.Plain {
			line.Stroke.A = uint8(30 + 170*share)
		}
		if l.Marked {
			f.Add(segment(a, b, mix(s.Paper, s.Series[4], 0.55), line.Width+7))
		}
		if f.network.Arrows && !l.Cut && len(shown) <= 60 {
			tip := towards(b, a, f.Radius+1)
			line.Points[1] = towards(tip, a, 6)
			f.Add(arrowhead(a, tip, 8+line.Width*1.2, line.Stroke))
		}
		f.Add(line)
		f.spot(a, b, linkReach-1, l.Action)
	}
	return shown
}

// label puts a link's label at the first free place along it.
func (f *NetworkFigure) label(l report.Link) {
	if l.Label == "" {
		return
	}
	a, b, w := f.Centre(l.From), f.Centre(l.To), typeset.Width(l.Label, networkText)+5
	shares := []float64{0.5, 0.36, 0.64, 0.27, 0.73}
	if f.crossed(l) {
		shares = []float64{0.3, 0.7, 0.22, 0.78, 0.4}
	}
	for _, share := range shares {
		at := towards(a, b, a.Distance(b)*share)
		if box := around(at, w, 15); f.taken.take(box) {
			f.Add(scene.Box{Rect: box, Color: f.style.Paper}, f.style.Place(l.Label, box, Centre, networkText, f.style.Ink))
			f.spot(scene.Point{X: box.X + 6, Y: at.Y}, scene.Point{X: box.X + w - 6, Y: at.Y}, 9, l.Action)
			return
		}
	}
}

// crossed reports whether another link passes the middle of this one.
func (f *NetworkFigure) crossed(l report.Link) bool {
	a, b := f.Centre(l.From), f.Centre(l.To)
	middle := towards(a, b, a.Distance(b)/2)
	return len(f.network.Links) > 200 || slices.ContainsFunc(f.network.Links, func(o report.Link) bool {
		return (o.From != l.From || o.To != l.To) && middle.DistanceToSegment(f.Centre(o.From), f.Centre(o.To)) < 10
	})
}

func (f *NetworkFigure) unit(i int) {
	u, s, at, r := f.network.Units[i], f.style, f.Centre(i), f.Radius
	if u.Shape == report.Unseen {
		return
	}
	outline := func(radius float64) []scene.Point {
		if u.Shape == report.Square {
			return roundedBox(around(at, 1.8*radius, 1.8*radius), radius/5)
		}
		return disc(at, radius)
	}
	fill, ink := mix(s.Paper, s.Ink, u.Activation*0.92), s.Ink
	if u.Activation < 0 {
		fill = mix(s.Paper, s.signed(-1), -u.Activation*0.6)
	} else if u.Activation > 0.55 {
		ink = s.Paper
	}
	if u.Marked {
		f.Add(scene.Path{Points: outline(r + min(r/2+1, 6)), Fill: mix(s.Paper, s.Series[4], 0.7)})
	}
	if u.Clamped {
		f.Add(scene.Path{Points: outline(r + min(r/3, 4)), Fill: s.Paper, Stroke: s.Accent, Width: min(r/5, 2)})
	}
	f.Add(scene.Path{Points: outline(r), Fill: fill, Stroke: mix(s.Muted, s.Ink, r/16), Width: min(r/8+0.2, 1.4)})
	size := min(networkText, networkText*1.7*r/max(typeset.Width(u.Text, networkText), 1), r*1.4)
	switch arm := r * 0.7; {
	case u.Cut:
		f.Add(segment(scene.Point{X: at.X - arm, Y: at.Y - arm}, scene.Point{X: at.X + arm, Y: at.Y + arm}, s.Alert, 2),
			segment(scene.Point{X: at.X - arm, Y: at.Y + arm}, scene.Point{X: at.X + arm, Y: at.Y - arm}, s.Alert, 2))
	case u.Text != "" && size >= 7.5:
		f.Add(s.Place(u.Text, scene.Rect{X: at.X, Y: at.Y}, Centre, math.Floor(size*2)/2, ink))
	}
	f.name(u, at)
	f.spot(at, at, r+2, u.Action)
}

// name goes on the unit's outer side or, failing that, wherever it fits: clear of the links, if it can be.
func (f *NetworkFigure) name(u report.Unit, at scene.Point) {
	if u.Name == "" {
		return
	}
	w := typeset.Width(u.Name, networkText)
	across, down := f.Radius+6+w/2, f.Radius+11
	if u.Marked {
		across += 4 // clear of its ring
	}
	if u.X < 0.5 {
		across = -across
	}
	sides := []scene.Point{{X: across}, {X: -across}, {Y: down}, {Y: -down}}
	open := slices.DeleteFunc(slices.Clone(sides), func(by scene.Point) bool {
		return len(f.network.Links) > 200 || slices.ContainsFunc(f.network.Links, func(l report.Link) bool {
			return scene.Point{X: at.X + by.X, Y: at.Y + by.Y}.DistanceToSegment(f.Centre(l.From), f.Centre(l.To)) < 8
		})
	})
	for _, by := range append(open, sides...) {
		box := around(scene.Point{X: at.X + by.X, Y: at.Y + by.Y}, w, 14)
		if box.X >= -4 && box.Y >= -4 && box.X+w <= f.W+4 && box.Y+14 <= f.H+4 && f.taken.take(box) {
			f.Add(scene.Box{Rect: box, Color: f.style.Paper}, f.style.Place(u.Name, box, Centre, networkText, f.style.Muted))
			return
		}
	}
}
