package figure

import (
	"cmp"
	"math"
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// Measures of a legend.
const (
	endLeading  = 15
	endMargin   = 56
	leaderWidth = 22
	sampleWidth = 34
)

// legend names the series, outside the area of the data: at the lines' ends if
// there is room, or else in columns beneath.
type legend struct {
	// right and below are the room that it takes.
	right, below float64
	atEnds       bool
	series       []int
	columns      int
	columnWidth  float64
	// more is the number of series for which there is no room.
	more int
}

// named returns the series that a legend lists. A lone series needs no name.
func (c *chart) named() (series []int) {
	for i, s := range c.Series {
		if s.Name != "" && len(c.Series) > 1 {
			series = append(series, i)
		}
	}
	return series
}

func (c *chart) allLines() bool { return c.count(report.Line) == len(c.Series) }

func (c *chart) widestName() (width float64) {
	for _, i := range c.named() {
		width = max(width, typeset.Width(c.Text(c.Series[i].Name), plotText))
	}
	return width
}

func (c *chart) legend(w, h float64) legend {
	series, right := c.named(), c.widestName()+leaderWidth
	c.labelled = series != nil && c.allLines() && right <= w*0.36 && float64(len(series))*endLeading+endMargin <= h
	if c.labelled {
		return legend{right: right, atEnds: true, series: series}
	}
	return c.legendBelow(w, max(h*0.35, h-220))
}

func (c *chart) legendBelow(w, tallest float64) legend {
	l := legend{series: c.named(), columnWidth: min(c.widestName()+sampleWidth+14, w)}
	if l.series == nil {
		return l
	}
	l.columns = min(int(w/l.columnWidth), len(l.series))
	rows := math.Ceil(float64(len(l.series)) / float64(l.columns))
	if fit := max(math.Floor((tallest-8)/plotLeading), 1); fit < rows {
		shown := int(fit)*l.columns - 1
		l.series, l.more, rows = l.series[:shown], len(l.series)-shown, fit
	}
	l.below = rows*plotLeading + 8
	return l
}

func (l legend) draw(c *chart, out *scene.Scene) {
	if l.atEnds {
		l.drawAtEnds(c, out)
		return
	}
	cell := func(n int) scene.Rect {
		left := (out.W - float64(l.columns)*l.columnWidth) / 2
		return scene.Rect{X: left + float64(n%l.columns)*l.columnWidth, Y: out.H - l.below + 8 + float64(n/l.columns*plotLeading), H: plotLeading}
	}
	for n, i := range l.series {
		box := cell(n)
		middle := scene.Point{X: box.X + sampleWidth/2 - 3, Y: box.Y + box.H/2}
		kind := c.Series[i].Kind
		if kind == report.Line {
			out.Add(c.sample(i, scene.Point{X: box.X, Y: middle.Y}, scene.Point{X: box.X + sampleWidth - 6, Y: middle.Y}))
		} else {
			middle.X += 8
		}
		if kind == report.Bars {
			out.Add(scene.Box{Rect: scene.Rect{X: middle.X - 5, Y: middle.Y - 5, W: 11, H: 11}, Color: c.ink(i)})
		} else if kind == report.Points || c.marked(i) {
			out.Add(c.mark(i, middle, c.ink(i)))
		}
		box.X += sampleWidth
		out.Add(c.Place(Shortened(c.Text(c.Series[i].Name), plotText, l.columnWidth-sampleWidth), box, Left, plotText, c.Ink))
	}
	if l.more > 0 {
		out.Add(c.Place("and "+styled.Integer(l.more)+" more", cell(len(l.series)), Left, plotText, c.Muted))
	}
}

func (c *chart) sample(series int, points ...scene.Point) scene.Path {
	style := c.line(series)
	path := scene.Path{Points: points, Stroke: c.ink(series), Width: float64(style.Width)}
	for _, length := range style.Dashes {
		path.Dashes = append(path.Dashes, float64(length))
	}
	return path
}

// drawAtEnds sets each name as near to its line's last height as the other names allow.
func (l legend) drawAtEnds(c *chart, out *scene.Scene) {
	series := slices.DeleteFunc(l.series, func(i int) bool { _, drawn := c.ends[i]; return !drawn })
	if len(series) == 0 {
		return
	}
	slices.SortStableFunc(series, func(a, b int) int { return cmp.Compare(c.ends[a].Y, c.ends[b].Y) })
	wishes := make([]wish, len(series))
	for n, i := range series {
		wishes[n] = wish{at: c.ends[i].Y, weight: 1, gap: endLeading}
	}
	right := c.frame.X + c.frame.W
	for n, y := range spaced(wishes, endLeading/2, c.frame.Y+c.frame.H+4) {
		i := series[n]
		leader := c.sample(i, scene.Point{X: right + 4, Y: c.ends[i].Y}, scene.Point{X: right + 13, Y: y}, scene.Point{X: right + leaderWidth - 3, Y: y})
		leader.Width, leader.Dashes = 1, nil
		out.Add(leader, c.Place(c.Series[i].Name, scene.Rect{X: right + leaderWidth, Y: y}, Left, plotText, c.Ink))
	}
}
