package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Measures of a plot.
const (
	plotText    = 13
	plotLeading = 17
	// Below this size there is no room for axes.
	leastPlotW, leastPlotH = 160, 110
)

// Plot draws p in a box, without its caption. Points that are not finite are left out.
func Plot(p report.Plot, style Style, w, h float64) scene.Scene {
	out := scene.Scene{W: max(w, leastPlotW), H: max(h, leastPlotH)}
	canvas := &sceneCanvas{scene: &out}
	c := newChart(p, style, canvas)
	key := c.legend(out.W, out.H)
	area := draw.Crop(draw.NewCanvas(canvas, vg.Length(out.W), vg.Length(out.H)), 0, -vg.Length(key.right+6), vg.Length(key.below), -4)

	g := plot.New()
	g.BackgroundColor = nil
	for axis, label := range map[*plot.Axis]string{&g.X: p.XLabel, &g.Y: p.YLabel} {
		axis.Label.Text, axis.Label.Padding, axis.Padding = string(styled.Literal(label)), 4, 5
		axis.Width, axis.Tick.Length = 0, 0
		for _, text := range []*draw.TextStyle{&axis.Label.TextStyle, &axis.Tick.Label} {
			text.Handler, text.Color, text.Font.Size = lettering{canvas}, style.Muted, plotText
		}
	}
	x, y := c.ranges()
	size := area.Size()
	linearAxis(&g.Y, y, float64(size.Y-40)/44, true)
	switch across := float64(size.X) - 60; {
	case len(p.Categories) > 0:
		c.categoryAxis(&g.X, across, float64(size.Y))
	case p.LogX:
		logAxis(&g.X, x, across/64)
	default:
		linearAxis(&g.X, x, across/max(64, typeset.Estimate(tickLabel(x.hi, (x.hi-x.lo)/10), plotText)+24), p.Diagonal)
		if x.hi-x.lo >= 1 && !p.Diagonal && !slices.ContainsFunc(p.Series, func(s report.Series) bool { return slices.ContainsFunc(s.X, fractional) }) {
			// There is no half of a pass or a sweep.
			g.X.Tick.Marker = plot.ConstantTicks(slices.DeleteFunc(g.X.Tick.Marker.Ticks(x.lo, x.hi), func(t plot.Tick) bool { return fractional(t.Value) }))
		}
	}
	g.Add(c)
	g.Draw(area)
	key.draw(c, &out)
	return out
}

func fractional(x float64) bool { return math.Abs(x-math.Round(x)) > 1e-9 }

// PlotHeight is the height at which a plot of some width looks its best and has its whole legend.
func PlotHeight(p report.Plot, style Style, w float64) float64 {
	h := math.Round(min(max(w*0.5, 220), 380))
	if p.Diagonal {
		h = min(w-30, 420)
	}
	c := newChart(p, style, nil)
	if n := float64(len(c.named())); c.allLines() && n <= 30 {
		h = max(h, n*endLeading+endMargin)
	}
	if key := c.legend(w, h); !key.atEnds {
		h += c.legendBelow(w, math.Inf(1)).below
	}
	return h
}

// span is a range of values.
type span struct{ lo, hi float64 }

func noSpan() span { return span{math.Inf(1), math.Inf(-1)} }

func (s *span) include(lo, hi float64) { s.lo, s.hi = min(s.lo, lo), max(s.hi, hi) }

// opened gives an empty or constant range some width.
func (s span) opened() span {
	switch size := max(math.Abs(s.lo), math.Abs(s.hi)); {
	case s.lo > s.hi || size < 1e-100:
		return span{0, 1}
	case s.hi-s.lo <= size*1e-9:
		return span{s.lo - size/10, s.hi + size/10}
	}
	return s
}

// linearAxis marks at most so many multiples of 1, 2 or 5 times a power of ten.
// With outwards, the axis runs on to the next mark.
func linearAxis(axis *plot.Axis, s span, most float64, outwards bool) {
	least := (s.hi - s.lo) / min(max(most, 2), 10)
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= least*0.999 {
			step *= factor
			break
		}
	}
	const slack = 1e-6
	first, last := math.Ceil(s.lo/step-slack), math.Floor(s.hi/step+slack)
	if outwards {
		first, last = math.Floor(s.lo/step+slack), math.Ceil(s.hi/step-slack)
	}
	var ticks plot.ConstantTicks
	for n := first; n <= last; n++ {
		ticks = append(ticks, plot.Tick{Value: n * step, Label: string(tickLabel(n*step, step))})
	}
	axis.Min, axis.Max, axis.Tick.Marker = min(s.lo, first*step), max(s.hi, last*step), ticks
}

func tickLabel(value, step float64) styled.Text {
	switch size := math.Abs(value); {
	case size >= 1e10 || size > 0 && size < 1e-5:
		digits := max(int(math.Log10(size/step)), 0) + 2
		return styled.Text(strings.ReplaceAll(strconv.FormatFloat(value, 'g', digits, 64), "-", "−"))
	case step >= 1 && value >= 0:
		return styled.Integer(int(math.Round(value)))
	case step >= 1:
		return "−" + styled.Integer(int(math.Round(size)))
	}
	return styled.Number(value, int(math.Ceil(-math.Log10(step))))
}

func logAxis(axis *plot.Axis, s span, most float64) {
	if s.lo <= 0 {
		s = span{1, 10}
	}
	axis.Scale = plot.LogScale{}
	decades := math.Log10(s.hi) - math.Log10(s.lo)
	if decades < 1 {
		linearAxis(axis, s, most/2, false)
		axis.Min = s.lo
		return
	}
	factors := []float64{1}
	if decades*3 <= most {
		factors = []float64{1, 2, 5}
	}
	var ticks plot.ConstantTicks
	for power := math.Floor(math.Log10(s.lo)); power <= math.Log10(s.hi)+1e-9; power += math.Ceil(decades / max(most, 1)) {
		for _, factor := range factors {
			if value := factor * math.Pow(10, power); value >= s.lo*0.999999 && value <= s.hi*1.000001 {
				ticks = append(ticks, plot.Tick{Value: min(max(value, s.lo), s.hi), Label: string(tickLabel(value, value))})
			}
		}
	}
	axis.Min, axis.Max, axis.Tick.Marker = s.lo, s.hi, ticks
}

// categoryAxis names the places of the x axis: level if the names fit, or else
// upright, and only some of them if there are too many even for that.
func (c *chart) categoryAxis(axis *plot.Axis, width, height float64) {
	each := width / float64(len(c.Categories))
	upright := slices.ContainsFunc(c.Categories, func(name styled.Text) bool {
		name = c.Text(name)
		return longestWord(name, plotText) > each-6 || len(typeset.Wrap(name, plotText, each-6)) > 2
	})
	var ticks plot.ConstantTicks
	for i := 0; i < len(c.Categories); i += int(math.Ceil(plotText / each)) {
		label := Shortened(c.Text(c.Categories[i]), plotText, height*0.4)
		if !upright {
			label = styled.Join(typeset.Wrap(c.Text(c.Categories[i]), plotText, each-6), "\n")
		}
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: string(label)})
	}
	if text := &axis.Tick.Label; upright {
		text.Rotation, text.XAlign, text.YAlign = math.Pi/2, draw.XRight, draw.YCenter
	}
	axis.Tick.Label.Color = c.Ink
	axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(c.Categories))-0.5, ticks
}
