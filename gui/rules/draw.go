package rules

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"harmonium/engine/grammar"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

const (
	textSize  = 15
	rowHeight = 26
	top       = 8
	gutter    = 48
	hanging   = 28 // the indent of a line's later rows
)

// row is a line, or as much of one as fits the width.
type row struct{ line, from, to int }

func (r row) left() float64 {
	if r.from > 0 {
		return gutter + 10 + hanging
	}
	return gutter + 10
}

type wrapping struct {
	width float64
	rows  []row
	// breaks remembers where each line breaks, so that an edit measures only its own.
	breaks map[string][]int
	widths map[rune]float64
}

func (w *wrapping) wrap(lines []string, width float64) {
	if width != w.width || len(w.breaks) > len(lines)+100 || w.breaks == nil {
		w.width, w.breaks, w.widths = width, map[string][]int{}, map[rune]float64{}
	}
	w.rows = w.rows[:0]
	for i, line := range lines {
		breaks, known := w.breaks[line]
		if !known {
			breaks = w.breaksOf(line)
			w.breaks[line] = breaks
		}
		from := 0
		for _, to := range breaks {
			w.rows, from = append(w.rows, row{i, from, to}), to
		}
	}
}

// breaksOf gives the end of each row of a line: after a space where it can.
func (w *wrapping) breaksOf(line string) (ends []int) {
	start, space, used, usedAtSpace := 0, 0, 0.0, 0.0
	for at, r := range line {
		step, known := w.widths[r]
		if !known {
			step = typeset.Estimate(shown(string(r)), textSize)
			w.widths[r] = step
		}
		if used+step > w.width && at > start && r != ' ' && !unicode.IsMark(r) {
			if space <= start {
				space, usedAtSpace = at, used
			}
			ends, start, used = append(ends, space), space, used-usedAtSpace+hanging
		}
		if used += step; r == ' ' {
			space, usedAtSpace = at+1, used
		}
	}
	return append(ends, len(line))
}

func (w *wrapping) rowOf(s spot) int {
	return sort.Search(len(w.rows), func(i int) bool { return spot{w.rows[i].line, w.rows[i].from}.compare(s) > 0 }) - 1
}

func shown(text string) styled.Text { return styled.Literal(strings.ReplaceAll(text, "\t", " ")) }

func (a *area) arrange() {
	a.wrapping.wrap(a.lines, max(a.port.View().W-gutter-28, 160))
	a.port.SetExtent(1, float64(len(a.wrapping.rows))*rowHeight+2*top)
}

func (a *area) xOf(r row, at int) float64 {
	return r.left() + typeset.Width(shown(a.lines[r.line][r.from:min(max(at, r.from), r.to)]), textSize)
}

// spotIn gives the spot of a row that is nearest to x.
func (a *area) spotIn(index int, x float64) spot {
	switch {
	case index < 0:
		return spot{}
	case index >= len(a.wrapping.rows):
		return a.end()
	}
	r := a.wrapping.rows[index]
	places := gaps(a.lines[r.line][r.from:r.to])
	if r.to < len(a.lines[r.line]) {
		places = places[:len(places)-1] // the last belongs to the next row
	}
	away := func(at int) float64 { return math.Abs(a.xOf(r, r.from+at) - x) }
	return spot{r.line, r.from + slices.MinFunc(places, func(p, q int) int { return int(math.Copysign(1, away(p)-away(q))) })}
}

// problemsOn gives the problems of a line, which are in the order of the text.
func (a *area) problemsOn(line int) []grammar.Problem {
	first := func(line int) int {
		return sort.Search(len(a.problems), func(i int) bool { return a.problems[i].Line > line })
	}
	return a.problems[first(line):first(line+1)]
}

func (a *area) draw(view scene.Rect) []scene.Item {
	style, rows := ui.Style(), a.wrapping.rows
	items := []scene.Item{scene.Box{Rect: scene.Rect{W: gutter, H: view.H + 3}, Color: ui.Color(ui.Bar)}}
	from, to := a.span()
	for i := max(int((view.Y-top)/rowHeight), 0); i < len(rows) && float64(i)*rowHeight < view.Y+view.H; i++ {
		r := rows[i]
		line, box := a.lines[r.line], scene.Rect{X: r.left(), Y: top + float64(i)*rowHeight - view.Y, W: view.W, H: rowHeight}
		if from != to && from.compare(spot{r.line, r.to}) <= 0 && to.compare(spot{r.line, r.from}) > 0 {
			left, right := r.left(), a.xOf(r, r.to)+4
			if from.line == r.line {
				left = a.xOf(r, from.at)
			}
			if to.line == r.line {
				right = a.xOf(r, to.at)
			}
			items = append(items, scene.Box{Rect: scene.Rect{X: left, Y: box.Y, W: right - left, H: rowHeight}, Color: ui.Tint(style.Accent, 0x48)})
		}
		ink := style.Ink
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			ink = style.Muted
		}
		items = append(items, style.Place(shown(line[r.from:r.to]), box, figure.Left, textSize, ink))
		items = append(items, a.drawProblems(r, box)...)
		if r.from == 0 {
			items = append(items, style.Place(styled.Sprintf("%d", r.line+1), scene.Rect{Y: box.Y, W: gutter - 6, H: rowHeight}, figure.Right, 12, style.Muted))
		}
		if a.focused && i == a.wrapping.rowOf(a.caret) {
			items = append(items, scene.Box{Rect: scene.Rect{X: a.xOf(r, a.caret.at), Y: box.Y + 2, W: 1.4, H: rowHeight - 4}, Color: style.Ink})
		}
	}
	if len(a.lines) == 1 && a.lines[0] == "" {
		items = append(items, style.Place("Type a rule, such as S -> NP VP", scene.Rect{X: gutter + 14, Y: top, W: view.W, H: rowHeight}, figure.Left, textSize, style.Muted))
	}
	return items
}

// sign tells a mistake from a warning without colour.
func sign(p grammar.Problem) styled.Text {
	if p.Fatal {
		return "✗"
	}
	return "⚠"
}

// drawProblems puts a wavy line under a mistake, a dashed one under a warning, and a sign in the gutter.
func (a *area) drawProblems(r row, box scene.Rect) (items []scene.Item) {
	style, problems := ui.Style(), a.problemsOn(r.line)
	if len(problems) > 0 && r.from == 0 {
		worst := problems[max(slices.IndexFunc(problems, func(p grammar.Problem) bool { return p.Fatal }), 0)]
		items = append(items, style.Place(sign(worst), scene.Rect{X: 5, Y: box.Y, W: 16, H: rowHeight}, figure.Left, 13, style.Alert))
	}
	if len(problems) == 0 {
		return nil
	}
	first, last := a.column(spot{r.line, r.from}), a.column(spot{r.line, r.to})
	for _, p := range problems {
		if p.Column >= last || p.Column+p.Length <= first {
			continue
		}
		from, to := a.find(p.Place)
		left, right, y := a.xOf(r, from.at), a.xOf(r, to.at), box.Y+rowHeight-3
		line := scene.Path{Stroke: style.Alert, Width: 1.5, Points: []scene.Point{{X: left, Y: y}, {X: right, Y: y}}, Dashes: []float64{3, 2}}
		if p.Fatal {
			line.Points, line.Dashes = nil, nil
			for x, up := left, 1.3; x <= right+1; x, up = x+2.5, -up {
				line.Points = append(line.Points, scene.Point{X: x, Y: y + up})
			}
		}
		items = append(items, line)
	}
	return items
}
