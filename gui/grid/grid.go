// Package grid is the tableau editor: it looks like a journal's tableaux and
// edits like a spreadsheet.
package grid

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// Grid shows one language of one tableaux document.
type Grid struct {
	widget.BaseWidget
	notation.ShiftKey
	// Language and Options say what to show; call Update after changing them.
	Language tableau.ID
	Options  tableaux.Options
	// OnFocus and OnScroll may be nil.
	OnFocus, OnScroll func()
	// OnDefine is asked to open a constraint's definition.
	OnDefine func(constraint int)

	desk     *desk.Desk
	document tableau.ID
	port     *ui.Viewport
	set      *tableau.Set
	layout   layout
	sheets   map[int]*tableaux.Sheet
	samples  samples

	// The selection is the block between anchor and cursor.
	cursor, anchor cell
	// tabStart is the column where a run of Tabs began, to which Enter returns.
	tabStart *int
	editing  *editing
	focused  bool
	evidence []ot.Pair
	copied   copied
	sought   styled.Text

	hover    hit
	drag     *drag
	modifier fyne.KeyModifier
	lastTap  time.Time
}

// New returns an editor of a document.
func New(d *desk.Desk, document tableau.ID) *Grid {
	g := &Grid{desk: d, document: document, cursor: cell{0, headRow, formColumn}}
	g.anchor = g.cursor
	g.port = ui.NewSceneViewport(g.draw)
	g.port.Drags = g
	g.port.OnResize = func() {
		if g.set != nil {
			g.arrange()
		}
	}
	g.port.OnScroll = func() {
		if g.OnScroll != nil {
			g.OnScroll()
		}
	}
	g.ExtendBaseWidget(g)
	return g
}

// CreateRenderer implements fyne.Widget.
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(g.port.Container)
}

// Update follows the project. Its cost hardly depends on the number of
// candidates: it measures those that changed, and evaluates those in sight.
func (g *Grid) Update() {
	document, ok := g.desk.History.Current().FindTableaux(g.document)
	if !ok {
		return
	}
	old := g.set
	g.set, g.Options.Language = document.Set, document.Language(g.Language)
	g.Language = g.set.Languages[g.Options.Language].ID
	prefs := ui.Preferences()
	g.Options.Negative, g.Options.Abbreviate = prefs.Is(ui.NegativeMarks), prefs.Is(ui.Abbreviations)
	g.samples.follow(g.grammar())
	if old != nil && !slices.Equal(old.Inputs, g.set.Inputs) {
		g.evidence = nil
	}
	g.layout.measure(g.set, g.Options)
	g.arrange()
	g.cursor, g.anchor = g.clamp(g.cursor), g.clamp(g.anchor)
	g.explain()
}

// GoToChange puts the cursor on the first row that differs from an earlier
// state, so that what was undone is seen.
func (g *Grid) GoToChange(before *tableau.Set) {
	if len(before.Constraints) != len(g.set.Constraints) || len(before.Languages) != len(g.set.Languages) {
		return // that changes every row
	}
	c := cell{firstDifference(g.set.Inputs, before.Inputs), headRow, formColumn}
	if c.input < min(len(g.set.Inputs), len(before.Inputs)) && g.set.Inputs[c.input].ID == before.Inputs[c.input].ID {
		now, then := g.set.Inputs[c.input].Candidates, before.Inputs[c.input].Candidates
		if j := firstDifference(now, then); j < max(len(now), len(then)) {
			c.row = j
		}
		for column := range g.layout.Columns {
			at := cell{c.input, c.row, column}
			if f := g.fieldAt(at); c.row >= 0 && c.row < min(len(now), len(then)) && now[c.row].ID == then[c.row].ID && f.text(g.set) != f.text(before) {
				c = at
				break
			}
		}
	}
	if c.input < max(len(g.set.Inputs), len(before.Inputs)) {
		g.moveTo(c, false)
	}
}

func firstDifference[T comparable](a, b []T) int {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return i
}

func (g *Grid) arrange() {
	g.port.SetZoom(g.desk.Zoom)
	width := g.port.View().W
	g.Options.ResultsFirst = false
	if g.layout.arrange(g.set, g.Options, width); g.layout.width() > width && g.grammar().Theory != ot.OT {
		g.Options.ResultsFirst = true
		g.layout.arrange(g.set, g.Options, width)
	}
	g.sheets = map[int]*tableaux.Sheet{}
	g.port.SetExtent(g.layout.width(), g.layout.height())
}

func (g *Grid) grammar() ot.Grammar { return g.set.Languages[g.Options.Language].Grammar }

func (g *Grid) sheet(input int) *tableaux.Sheet {
	if g.sheets[input] == nil {
		options := g.Options
		options.Sample = func(ot.Tableau, ot.Grammar) []float64 { return g.samples.known[g.set.Inputs[input]] }
		g.sheets[input] = tableaux.NewSheet(g.set, input, options)
	}
	return g.sheets[input]
}

// samples holds the probabilities of a noisy theory, which take too long to
// simulate between two keystrokes.
type samples struct {
	grammar ot.Grammar
	known   map[*tableau.Input][]float64
	asked   []*tableau.Input
	work    ui.Latest
}

func (s *samples) follow(g ot.Grammar) {
	old := s.grammar
	if g.Theory != old.Theory || g.Noise != old.Noise || !slices.Equal(g.Weights, old.Weights) || !slices.Equal(g.Values, old.Values) {
		s.work.Stop()
		s.grammar, s.known, s.asked = g, map[*tableau.Input][]float64{}, nil
	}
}

// sample simulates, in the background, those of the inputs that are still unknown.
func (g *Grid) sample(inputs []*tableau.Input) {
	s := &g.samples
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(in *tableau.Input) bool { return s.known[in] != nil || len(in.Candidates) == 0 })
	if !s.grammar.Theory.Noisy() || len(inputs) == 0 || slices.Equal(inputs, s.asked) {
		return
	}
	s.asked = inputs
	grammar := s.grammar
	s.work.Run(g.desk.Background, func(ctx context.Context) {
		found := make([][]float64, len(inputs))
		for i := 0; i < len(inputs) && ctx.Err() == nil; i++ {
			found[i] = tableaux.Sample(inputs[i].Data(0), grammar)
		}
		g.desk.Deliver(ctx, func() {
			for i, in := range inputs {
				s.known[in] = found[i]
			}
			clear(g.sheets)
			g.port.Redraw()
		})
	})
}

// Highlight marks winner–loser pairs, and scrolls to the first.
func (g *Grid) Highlight(pairs []ot.Pair, scroll bool) {
	g.evidence = slices.DeleteFunc(slices.Clone(pairs), func(p ot.Pair) bool {
		return p.Tableau >= len(g.set.Inputs) || max(p.Winner, p.Loser) >= len(g.set.Inputs[p.Tableau].Candidates)
	})
	if scroll && len(g.evidence) > 0 {
		first := g.evidence[0]
		g.reveal(cell{first.Tableau, headRow, formColumn})
		g.reveal(cell{first.Tableau, first.Winner, formColumn})
		candidates, deciding := g.set.Inputs[first.Tableau].Candidates, formColumn
		for column := len(g.layout.Columns) - 1; column >= 0; column-- {
			if k := g.constraintAt(column); k >= 0 && candidates[first.Winner].Marks[k] != candidates[first.Loser].Marks[k] {
				deciding = column
			}
		}
		g.reveal(cell{first.Tableau, first.Loser, deciding})
	}
	g.port.Redraw()
}

// Highlighted returns the pairs that are marked.
func (g *Grid) Highlighted() []ot.Pair { return g.evidence }

// Follow scrolls to the tableau that another grid has at its top.
func (g *Grid) Follow(other *Grid) {
	view, theirs := g.port.View(), other.port.View().Y
	i := other.layout.inputAt(theirs)
	if i < len(g.layout.tops) {
		view.Y = g.layout.tops[i] + theirs - other.layout.tops[i]
		g.port.ScrollTo(corner(view))
	}
}

// FocusGained implements fyne.Focusable.
func (g *Grid) FocusGained() {
	g.focused = true
	if g.OnFocus != nil {
		g.OnFocus()
	}
	g.explain()
	g.port.Redraw()
}

// FocusLost implements fyne.Focusable. Text that is being typed stays open, so
// that a trip to the palette or to another program does not interrupt it.
func (g *Grid) FocusLost() {
	g.focused, g.Shift = false, false
	g.port.Redraw()
}
