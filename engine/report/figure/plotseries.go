package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
)

// chart is the plot.Plotter of a report's series.
type chart struct {
	Style
	Series     []report.Series
	Categories []styled.Text
	diagonal   bool
	logX       bool
	// reach is what the y axis must cover, besides the data.
	reach  span
	canvas *sceneCanvas
	// labelled lines have their names at their ends.
	labelled bool
	// ends has each series' last point, and frame the area of the data, once they are drawn.
	ends  map[int]scene.Point
	frame scene.Rect
}

func newChart(p report.Plot, style Style, canvas *sceneCanvas) *chart {
	return &chart{
		Style: style, Series: p.Series, Categories: p.Categories, diagonal: p.Diagonal, reach: span{p.Bottom, p.Top},
		logX: p.LogX && len(p.Categories) == 0, canvas: canvas, ends: map[int]scene.Point{},
	}
}

// datum is a point with the ends of its spread.
type datum struct{ x, y, low, high float64 }

// data yields the points of a series that can be drawn.
func (c *chart) data(s report.Series) func(func(datum) bool) {
	drawable := func(v float64) bool { return math.Abs(v) < 1e150 }
	return func(yield func(datum) bool) {
		for i := range min(len(s.X), len(s.Y)) {
			x, y, spread := s.X[i], s.Y[i], 0.0
			if i < len(s.Spread) && drawable(s.Spread[i]) {
				spread = math.Abs(s.Spread[i])
			}
			if drawable(x) && drawable(y) && (!c.logX || x > 1e-100) && !yield(datum{x, y, y - spread, y + spread}) {
				return
			}
		}
	}
}

func (c *chart) ranges() (x, y span) {
	x, y = noSpan(), noSpan()
	for _, s := range c.Series {
		for d := range c.data(s) {
			x.include(d.x, d.x)
			y.include(d.low, d.high)
		}
	}
	if c.count(report.Bars) > 0 && x.lo <= x.hi {
		y.include(0, 0)
		if half := c.barStep() / 2; !c.logX {
			x.include(x.lo-half, x.hi+half)
		}
	}
	if c.reach != (span{}) {
		y.include(c.reach.lo, c.reach.hi)
	}
	if c.diagonal && !c.logX {
		x.include(y.lo, y.hi)
		y = x
	}
	return x.opened(), y.opened()
}

func (c *chart) count(kind report.SeriesKind) (n int) {
	for _, s := range c.Series {
		if s.Kind == kind {
			n++
		}
	}
	return n
}

// barStep is the least distance between two bars of a series.
func (c *chart) barStep() float64 {
	step := math.Inf(1)
	for _, s := range c.Series {
		for i := 1; s.Kind == report.Bars && i < len(s.X); i++ {
			if gap := math.Abs(s.X[i] - s.X[i-1]); gap > 0 && gap < 1e150 {
				step = min(step, gap)
			}
		}
	}
	if math.IsInf(step, 1) || len(c.Categories) > 0 {
		return 1
	}
	return step
}

func (c *chart) ink(series int) color.NRGBA { return c.Palette.Series[series%len(c.Palette.Series)] }

// line is how a series' line looks. Seven colours, four dashes and five
// marks come round together only after 140 series.
func (c *chart) line(series int) draw.LineStyle {
	dashes := [][]vg.Length{nil, {7, 3}, {2, 2.5}, {9, 3, 2, 3}}
	style := draw.LineStyle{Color: c.ink(series), Width: 2, Dashes: dashes[series%len(dashes)]}
	if c.labelled {
		style.Dashes = dashes[series/len(c.Palette.Series)%len(dashes)]
	}
	if len(c.Series) > 8 {
		style.Width = 1.4
	}
	return style
}

// marked reports whether a line carries marks: at each of a few points, or here and there in a crowd of lines.
func (c *chart) marked(series int) bool { return len(c.Series[series].X) <= 16 || len(c.Series) > 28 }

// mark draws a disc, triangle, square, inverted triangle or diamond.
func (c *chart) mark(series int, at scene.Point, ink color.NRGBA) scene.Path {
	shape := []struct{ corners, turn, radius float64 }{{12, 0, 3.4}, {3, 0, 4.6}, {4, 0.5, 4.2}, {3, 0.5, 4.6}, {4, 0, 4.4}}[series%5]
	path := scene.Path{Fill: ink}
	for i := 0.0; i < shape.corners; i++ {
		sin, cos := math.Sincos(2 * math.Pi * (i + shape.turn) / shape.corners)
		path.Points = append(path.Points, scene.Point{X: at.X + shape.radius*sin, Y: at.Y - shape.radius*cos})
	}
	return path
}

// GlyphBoxes keeps the marks at the edges of the data inside the picture.
func (c *chart) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	box := vg.Rectangle{Min: vg.Point{X: -4, Y: -4}, Max: vg.Point{X: 4, Y: 4}}
	return []plot.GlyphBox{{Rectangle: box}, {X: 1, Y: 1, Rectangle: box}}
}

// Plot draws the grid and the series.
func (c *chart) Plot(area draw.Canvas, g *plot.Plot) {
	toX, toY := g.Transforms(&area)
	corner := c.canvas.point(vg.Point{X: area.Min.X, Y: area.Max.Y})
	c.frame = scene.Rect{X: corner.X, Y: corner.Y, W: float64(area.Size().X), H: float64(area.Size().Y)}
	for _, tick := range g.Y.Tick.Marker.Ticks(g.Y.Min, g.Y.Max) {
		area.StrokeLine2(draw.LineStyle{Color: c.Faint, Width: 1}, area.Min.X, toY(tick.Value), area.Max.X, toY(tick.Value))
	}
	if lo, hi := max(g.X.Min, g.Y.Min), min(g.X.Max, g.Y.Max); c.diagonal && !c.logX && lo < hi {
		area.StrokeLine2(draw.LineStyle{Color: c.Muted, Width: 1, Dashes: []vg.Length{4, 4}}, toX(lo), toY(lo), toX(hi), toY(hi))
	}
	bars, groups := 0, float64(c.count(report.Bars))
	width := min(c.frame.W*c.barStep()/(g.X.Max-g.X.Min)*0.78/groups, 56)
	var placed []datum
	for i, s := range c.Series {
		placed = placed[:0]
		for d := range c.data(s) {
			if d.x >= g.X.Min && d.x <= g.X.Max {
				placed = append(placed, datum{float64(toX(d.x)), float64(toY(d.y)), float64(toY(d.low)), float64(toY(d.high))})
			}
		}
		if len(placed) == 0 {
			continue
		}
		c.ends[i] = c.canvas.point(placed[len(placed)-1].point())
		switch s.Kind {
		case report.Line:
			c.drawLine(area, i, thinned(placed))
		case report.Points:
			c.drawPoints(area, i, placed)
		case report.Bars:
			c.drawBars(area, i, placed, (float64(bars)-(groups-1)/2)*width, width, float64(toY(0)))
			bars++
		}
	}
}

func (d datum) point() vg.Point { return vg.Point{X: vg.Length(d.x), Y: vg.Length(d.y)} }

// thinned keeps the ends of a line, and its highest and lowest point in each strip two pixels wide.
func thinned(line []datum) []datum {
	out := []datum{line[0]}
	for start, end := 1, 1; start < len(line)-1; start = end {
		low, high := start, start
		for ; end < len(line)-1 && math.Abs(line[end].x-line[start].x) < 2; end++ {
			if line[end].y < line[low].y {
				low = end
			} else if line[end].y > line[high].y {
				high = end
			}
		}
		out = append(out, line[min(low, high)])
		if line[high].y-line[low].y > 0.75 {
			out = append(out, line[max(low, high)])
		}
	}
	if len(line) > 1 {
		out = append(out, line[len(line)-1])
	}
	return out
}

func (c *chart) drawLine(area draw.Canvas, series int, line []datum) {
	if len(line) == 1 {
		c.drawPoints(area, series, line)
		return
	}
	points := make([]vg.Point, len(line))
	for i, d := range line {
		points[i] = d.point()
	}
	if slices.ContainsFunc(line, func(d datum) bool { return d.high > d.low }) {
		band, tint := slices.Concat(points, points), c.ink(series)
		for i, d := range line {
			band[i].Y, band[len(band)-1-i] = vg.Length(d.high), vg.Point{X: points[i].X, Y: vg.Length(d.low)}
		}
		tint.A = 0x30
		area.FillPolygon(tint, band)
	}
	area.StrokeLines(c.line(series), points)
	every := 1
	if len(points) > 16 {
		every = len(points) / 3
	}
	for i := series * 7 % every; c.marked(series) && i < len(points); i += every {
		c.canvas.scene.Add(c.mark(series, c.canvas.point(points[i]), c.ink(series)))
	}
}

func (c *chart) drawPoints(area draw.Canvas, series int, points []datum) {
	ink := c.ink(series)
	if len(points) > 30 {
		ink.A = 0xa0
	}
	// A mark that another all but hides is left out.
	cell, taken := min(1+float64(len(points))/2000, 4), map[[2]int]bool{}
	for _, d := range points {
		if spot := [2]int{int(d.x / cell), int(d.y / cell)}; !taken[spot] {
			taken[spot] = true
			whisker(area, d, ink)
			c.canvas.scene.Add(c.mark(series, c.canvas.point(d.point()), ink))
		}
	}
}

func (c *chart) drawBars(area draw.Canvas, series int, bars []datum, shift, width, zero float64) {
	width = max(width-1, width*0.8)
	for _, d := range bars {
		d.x += shift
		corner := c.canvas.point(datum{x: d.x - width/2, y: max(d.y, zero)}.point())
		c.canvas.scene.Add(scene.Box{Rect: scene.Rect{X: corner.X, Y: corner.Y, W: width, H: math.Abs(d.y - zero)}, Color: c.ink(series)})
		whisker(area, d, c.Ink)
	}
}

func whisker(area draw.Canvas, d datum, ink color.NRGBA) {
	if x, low, high := vg.Length(d.x), vg.Length(d.low), vg.Length(d.high); high > low {
		style := draw.LineStyle{Color: ink, Width: 1}
		area.StrokeLine2(style, x, low, x, high)
		area.StrokeLine2(style, x-3, low, x+3, low)
		area.StrokeLine2(style, x-3, high, x+3, high)
	}
}
