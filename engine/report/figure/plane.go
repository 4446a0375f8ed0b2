package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// PlaneFigure is a drawn plane, with the geometry that an editor needs.
type PlaneFigure struct {
	Drawing
	Frame scene.Rect

	x, y  span
	style Style
	taken claims
}

// Plane draws a plane in a box; see [Draw].
func Plane(p report.Plane, s Style, w, h float64) *PlaneFigure {
	f := &PlaneFigure{style: s, x: span{p.Left, p.Right}, y: span{p.Bottom, p.Top}}
	unseen := func(d report.Dot) bool { return !(math.Abs(d.X)+math.Abs(d.Y) < 1e150) }
	p.Dots, p.Path = slices.DeleteFunc(slices.Clone(p.Dots), unseen), slices.DeleteFunc(slices.Clone(p.Path), unseen)
	fitted := f.x == span{} && f.y == span{}
	if fitted {
		f.x, f.y = noSpan(), noSpan()
		for _, d := range slices.Concat(p.Dots, p.Path) {
			f.x.include(d.X, d.X)
			f.y.include(d.Y, d.Y)
		}
		f.x, f.y = f.x.opened().widened(0.12), f.y.opened().widened(0.08)
	}
	f.x, f.y = f.x.opened(), f.y.opened()
	if h == 0 {
		w = min(w, 640)
		h = min(w*0.8, 440)
	}
	const left, below = 50, 38
	key := 0.0
	if len(p.Groups) > 0 {
		key = widestOf(p.Groups, heatText, w/4) + 26
	}
	f.Frame = scene.Rect{X: left, Y: 4, W: max(w-left-key-6, 40), H: max(h-below-4, 40)}
	if !fitted {
		f.Frame.W = min(f.Frame.W, f.Frame.H*1.15)
	}
	f.W, f.H = left+f.Frame.W+key+6, h
	f.shade(p.Shade)
	f.axes(p.XLabel, p.YLabel)
	for _, b := range p.Lines {
		f.boundary(b)
	}
	f.dots(p)
	if p.Action != nil {
		f.Ground = func(at scene.Point) report.Action {
			if !f.Frame.Contains(at) {
				return report.Action{}
			}
			return p.Action(f.Place(at))
		}
	}
	return f
}

func (s span) widened(share float64) span {
	by := (s.hi - s.lo) * share
	return span{s.lo - by, s.hi + by}
}

// Point returns where a place in the plane is drawn.
func (f *PlaneFigure) Point(x, y float64) scene.Point {
	return scene.Point{X: f.Frame.X + (x-f.x.lo)/(f.x.hi-f.x.lo)*f.Frame.W, Y: f.Frame.Y + (f.y.hi-y)/(f.y.hi-f.y.lo)*f.Frame.H}
}

// Place is the inverse of [PlaneFigure.Point].
func (f *PlaneFigure) Place(p scene.Point) (x, y float64) {
	return f.x.lo + (p.X-f.Frame.X)/f.Frame.W*(f.x.hi-f.x.lo), f.y.hi - (p.Y-f.Frame.Y)/f.Frame.H*(f.y.hi-f.y.lo)
}

func (f *PlaneFigure) shade(grid [][]float64) {
	for r, row := range grid {
		w, h := f.Frame.W/float64(len(row)), f.Frame.H/float64(len(grid))
		for c, v := range row {
			box := scene.Rect{X: f.Frame.X + float64(c)*w, Y: f.Frame.Y + f.Frame.H - float64(r+1)*h, W: w + 0.05, H: h + 0.05} // or rounding leaves seams
			f.Add(scene.Box{Rect: box, Color: mix(f.style.Paper, f.style.signed(v), min(math.Abs(v), 1)*0.5)})
		}
	}
	f.Add(scene.Outline(f.Frame, f.style.Faint, 1)...)
}

func (f *PlaneFigure) axes(xLabel, yLabel string) {
	s, r := f.style, f.Frame
	ticks := func(along span, most float64) []plot.Tick {
		var axis plot.Axis
		linearAxis(&axis, along, max(most, 3), false)
		return axis.Tick.Marker.Ticks(0, 0)
	}
	for _, t := range ticks(f.x, r.W/70) {
		f.Add(s.Place(styled.Text(t.Label), scene.Rect{X: f.Point(t.Value, 0).X, Y: r.Y + r.H + 10}, Centre, heatText, s.Muted))
	}
	for _, t := range ticks(f.y, r.H/60) {
		f.Add(s.Place(styled.Text(t.Label), scene.Rect{X: r.X - 5, Y: f.Point(0, t.Value).Y}, Right, heatText, s.Muted))
	}
	side := Shortened(styled.Literal(yLabel), plotText, r.H+20)
	f.Add(s.Place(styled.Literal(xLabel), scene.Rect{X: r.X, Y: r.Y + r.H + 27, W: r.W}, Centre, plotText, s.Muted),
		scene.Label{At: scene.Point{X: 13, Y: r.Y + (r.H+typeset.Width(side, plotText))/2}, Text: side, Size: plotText, Color: s.Muted, Upright: true, Anchor: 0.5})
}

// boundary draws the part of a line that lies in the frame.
func (f *PlaneFigure) boundary(b report.Boundary) {
	var ends []scene.Point
	for _, x := range []float64{f.x.lo, f.x.hi} {
		if y := -(b.A*x + b.C) / b.B; y >= f.y.lo && y <= f.y.hi {
			ends = append(ends, f.Point(x, y))
		}
	}
	for _, y := range []float64{f.y.lo, f.y.hi} {
		if x := -(b.B*y + b.C) / b.A; x > f.x.lo && x < f.x.hi {
			ends = append(ends, f.Point(x, y))
		}
	}
	if len(ends) >= 2 {
		f.Add(segment(ends[0], ends[1], f.style.Ink, 1.6))
	}
}

func (f *PlaneFigure) dots(p report.Plane) {
	s, marks := f.style, chart{Style: f.style}
	radius := min(max(26/math.Sqrt(float64(len(p.Dots))), 2.5), 7.5)
	for i, name := range p.Groups {
		if at := (scene.Point{X: f.Frame.X + f.Frame.W + 14, Y: f.Frame.Y + 9 + float64(i)*plotLeading}); at.Y < f.H {
			f.Add(marks.mark(i, at, marks.ink(i)), s.Place(Shortened(name, heatText, f.W-at.X-9), scene.Rect{X: at.X + 9, Y: at.Y}, Left, heatText, s.Ink))
		}
	}
	covered := map[[3]int]bool{}
	for _, d := range p.Dots {
		at, group := f.Point(d.X, d.Y), max(d.Group, 0)
		spot := [3]int{int(at.X / 2), int(at.Y / 2), group}
		if covered[spot] && !d.Marked || !around(f.Point((f.x.lo+f.x.hi)/2, (f.y.lo+f.y.hi)/2), f.Frame.W+2, f.Frame.H+2).Contains(at) {
			continue
		}
		if covered[spot] = true; d.Marked {
			f.Add(scene.Path{Points: disc(at, radius+5), Fill: s.Series[4]})
		}
		if len(p.Groups) > 0 {
			f.Add(marks.mark(group, at, marks.ink(group)))
		} else {
			f.Add(scene.Path{Points: disc(at, radius), Fill: mix(s.Paper, s.Ink, float64(group)), Stroke: s.Ink, Width: 1.2})
		}
		f.spot(at, at, radius+3, d.Action)
	}
	for i, d := range p.Path {
		at := f.Point(d.X, d.Y)
		if f.Add(scene.Path{Points: disc(at, 2), Fill: s.Accent}); i > 0 {
			from := f.Point(p.Path[i-1].X, p.Path[i-1].Y)
			f.Add(segment(from, at, s.Accent, 1.4), arrowhead(from, towards(at, from, 3), 9, s.Accent))
		}
		f.spot(at, at, 7, d.Action)
	}
	for _, d := range p.Path {
		f.label(d.Label.With(styled.Bold), f.Point(d.X, d.Y), 5, true)
	}
	for _, d := range p.Dots[:min(len(p.Dots), 600)] {
		f.label(d.Label, f.Point(d.X, d.Y), radius, false)
	}
}

// label takes the first free place round a point. A backed one hides the lines behind it.
func (f *PlaneFigure) label(text styled.Text, at scene.Point, radius float64, backed bool) {
	if text.String() == "" {
		return
	}
	w := typeset.Estimate(text, heatText)
	for _, by := range []scene.Point{{X: radius + 3 + w/2}, {X: -radius - 3 - w/2}, {Y: -radius - 7}, {Y: radius + 7}, {Y: -radius - 19}, {Y: radius + 19}} {
		box := around(scene.Point{X: at.X + by.X, Y: at.Y + by.Y}, w, 12)
		if f.Frame.Contains(scene.Point{X: box.X, Y: box.Y}) && f.Frame.Contains(scene.Point{X: box.X + w, Y: box.Y + 12}) && f.taken.take(box) {
			if backed {
				f.Add(scene.Box{Rect: box, Color: f.style.Paper})
			}
			f.Add(f.style.Place(text, box, Centre, heatText, f.style.Ink))
			return
		}
	}
}
