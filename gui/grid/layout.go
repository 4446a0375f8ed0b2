package grid

import (
	"cmp"
	"slices"
	"sort"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

const (
	margin      = 24
	topMargin   = 3
	gap         = 8
	spareColumn = 24
	badgeHeight = 9
	rowHeight   = figure.RowHeight
	// remeasureBelow is the size up to which columns also shrink as you type.
	// Above it they only grow, so that an edit measures only what it changed.
	remeasureBelow = 300
)

// layout is where everything stands, in the drawing's units.
type layout struct {
	*figure.Grid
	// tops has the y of each input, then that of the place for a new one.
	tops []float64

	measured *tableau.Set
	options  measuring
	widest   widest
	size     int
	longest  int
}

// measuring is what widths depend on, apart from the set.
type measuring struct {
	language           int
	weighted, negative bool
}

type widest struct {
	input, form, overt, frequency float64
	// marks has the widest cell of each constraint, and most its largest number.
	marks, most []float64
}

func (l *layout) measure(set *tableau.Set, o tableaux.Options) {
	theory := set.Languages[o.Language].Theory
	now := measuring{o.Language, theory.Weighted(), o.Negative}
	var before []*tableau.Input
	if l.measured != nil && l.size >= remeasureBelow && now == l.options && len(l.widest.marks) == len(set.Constraints) {
		before = l.measured.Inputs
	} else {
		l.widest = widest{marks: make([]float64, len(set.Constraints)), most: make([]float64, len(set.Constraints))}
	}
	l.measured, l.options, l.size, l.longest = set, now, 0, 0
	for _, in := range set.Inputs {
		l.size, l.longest = l.size+len(in.Candidates), max(l.longest, len(in.Candidates))
	}
	inputs, before := changed(set.Inputs, before)
	m := measurer{&l.widest, set, o, theory, map[float64]float64{}, make([]uint64, len(set.Constraints))}
	for i, in := range inputs {
		l.widest.input = max(l.widest.input, figure.HeadingWidth(styled.Input(in.Form), in.Gloss))
		candidates := in.Candidates
		if i < len(before) {
			candidates, _ = changed(candidates, before[i].Candidates)
		}
		for _, c := range candidates {
			m.add(c)
		}
	}
}

// changed trims what two lists have in common at their ends.
func changed[T comparable](now, before []T) (_, _ []T) {
	for len(now) > 0 && len(before) > 0 && now[0] == before[0] {
		now, before = now[1:], before[1:]
	}
	for len(now) > 0 && len(before) > 0 && now[len(now)-1] == before[len(before)-1] {
		now, before = now[:len(now)-1], before[:len(before)-1]
	}
	return now, before
}

type measurer struct {
	*widest
	set     *tableau.Set
	options tableaux.Options
	theory  ot.Theory
	widths  map[float64]float64
	// seen has a bit for each small number that a column has been measured with.
	seen []uint64
}

func (m measurer) add(c *tableau.Candidate) {
	m.form = max(m.form, figure.SerifWidth(cmp.Or(c.Form, "candidate")))
	if c.Overt != "" {
		m.overt = max(m.overt, figure.SerifWidth(c.Overt))
	}
	if f := c.In(m.options.Language).Frequency; f != 0 {
		m.frequency = max(m.frequency, figure.SerifWidth(tableaux.FrequencyText(f)))
	}
	for k, marks := range c.Marks {
		// Nearly every cell holds a small whole number that its column has had before.
		var bit uint64
		if n := int(marks); float64(n) == marks && n >= 0 && n < 64 {
			bit = 1 << n
		}
		var shown styled.Text
		if len(c.Shown) > 0 {
			shown = c.Shown[m.set.Constraints[k].ID]
		}
		if shown == "" && (marks == 0 || m.seen[k]&bit != 0) {
			continue
		}
		width, known := m.widths[marks]
		if !known || shown != "" {
			width = figure.SerifWidth(m.options.MarksText(m.theory, marks, shown, true, 0))
		}
		if shown == "" {
			m.widths[marks], m.seen[k] = width, m.seen[k]|bit
		}
		m.marks[k], m.most[k] = max(m.marks[k], width), max(m.most[k], marks)
	}
}

func (l *layout) arrange(set *tableau.Set, o tableaux.Options, width float64) {
	columns := tableaux.Columns(set, o)
	content := figure.Content{Input: max(l.widest.input, 70), Form: max(l.widest.form, 20), Cells: make([]float64, len(columns))}
	content.Label = figure.SerifWidth(styled.Text(tableaux.Label(max(l.longest-1, 0)))) + 1
	if l.longest > 12 {
		content.Label += 7 // room for an m
	}
	lowest := 0.0
	for k, w := range set.Languages[o.Language].Weights {
		lowest -= max(w, -w) * l.widest.most[k]
	}
	for i, column := range columns {
		switch column.Role {
		case report.Violations:
			content.Cells[i] = l.widest.marks[column.Constraint]
			if o.View == tableaux.Combined {
				content.Cells[i] += figure.SerifWidth(" W")
			}
			if column.Head == "" {
				content.Cells[i] = max(content.Cells[i], 76)
			}
		case report.Overt:
			content.Cells[i] = l.widest.overt
		case report.Frequency:
			content.Cells[i] = l.widest.frequency
		case report.Harmony:
			content.Cells[i] = figure.SerifWidth(styled.Fixed(lowest, 2))
		case report.Probability:
			content.Cells[i] = figure.SerifWidth("<0.001")
		}
	}
	room := width - margin - spareColumn
	l.Grid = figure.NewGrid(ui.Style(), columns, content, room)
	// One long form must not push the constraints out of sight.
	if share := room * 0.36; (l.Width() > room || l.oneHead()) && l.Edges[0] > share {
		content.Input = max(min(content.Input, share-figure.CellPad), content.Input*figure.Squeezed)
		content.Form = max(min(content.Form, share-figure.HandWidth-content.Label), content.Form*figure.Squeezed)
		l.Grid = figure.NewGrid(ui.Style(), columns, content, room)
	}
	if set.Counts() && l.Stacked() {
		l.HeadHeight += badgeHeight
	}
	l.tops = slices.Grow(l.tops[:0], len(set.Inputs)+1)
	y := float64(topMargin)
	for i, in := range set.Inputs {
		l.tops = append(l.tops, y)
		y += l.headHeight(i) + float64(len(in.Candidates)+1)*rowHeight + gap
		if in.Note != "" {
			y += l.note(in).H + gap
		}
	}
	l.tops = append(l.tops, y)
}

// oneHead reports whether the names are so tall that they stand only once, at
// the top of the view, and not over every tableau.
func (l *layout) oneHead() bool { return l.HeadHeight > 2.5*rowHeight }

func (l *layout) headHeight(input int) float64 {
	if input > 0 && l.oneHead() {
		return rowHeight
	}
	return l.HeadHeight
}

// rowsTop returns the y of an input's first candidate.
func (l *layout) rowsTop(input int) float64 { return l.tops[input] + l.headHeight(input) }

func (l *layout) note(in *tableau.Input) scene.Scene {
	return l.Prose(styled.Literal(in.Note).With(styled.Serif), max(min(l.Width(), 720), 300), 15, l.Ink)
}

func (l *layout) width() float64  { return margin + l.Width() + spareColumn - 1 }
func (l *layout) height() float64 { return l.tops[len(l.tops)-1] + rowHeight + 2*gap }

// inputAt returns the input at a height, or the number of inputs below them all.
func (l *layout) inputAt(y float64) int {
	return max(sort.Search(len(l.tops), func(i int) bool { return l.tops[i] > y })-1, 0)
}

// columnAt returns the column at a distance from the tableaux' left side.
func (l *layout) columnAt(x float64) int {
	return sort.Search(len(l.Edges), func(i int) bool { return l.Edges[i] > x }) - 1
}

// frozen is the width on the left that stays put when the view scrolls
// sideways. Forms too long for that scroll with the rest.
func (l *layout) frozen(view scene.Rect) float64 {
	if width := margin + l.Edges[0] + 1; width < view.W*0.65 {
		return width
	}
	return 0
}

// bounds returns a cell's place in the drawing.
func (l *layout) bounds(c cell) scene.Rect {
	r := scene.Rect{X: margin, Y: l.tops[c.input], W: l.Edges[0], H: rowHeight}
	if c.column == len(l.Columns) {
		r.X, r.W = margin+l.Edges[c.column], spareColumn-2
	} else if c.column != formColumn {
		r.X, r.W = margin+l.Edges[c.column], l.Edges[c.column+1]-l.Edges[c.column]
	}
	switch {
	case c.input == len(l.tops)-1:
	case c.row >= 0:
		r.Y = l.rowsTop(c.input) + float64(c.row)*rowHeight
	case c.row == weightRow:
		r.Y, r.H = r.Y+l.HeadHeight-figure.WeightHeight-4, figure.WeightHeight+4
	case l.Weighted && c.column != formColumn:
		r.H = l.HeadHeight - figure.WeightHeight - 4
	case c.column == formColumn:
		r.H = l.headHeight(c.input)
	default:
		r.H = l.HeadHeight
	}
	return r
}

func corner(r scene.Rect) scene.Point { return scene.Point{X: r.X, Y: r.Y} }
