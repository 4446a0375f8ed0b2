package grid

import (
	"slices"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// editing is a cell being typed. Each keystroke shows as a preview of the
// project, so the tableaux, the side panel and the recovery journal all follow.
type editing struct {
	field  field
	buffer *notation.Buffer
	// base is the set before the edit, with the field made if it was spare.
	base  *tableau.Set
	spare bool
	// from is where the cursor stood before.
	from cell
	// quick is set if typing replaced a number, which any arrow then commits.
	quick   bool
	problem error
}

// begin opens the cell at the cursor, with its text or with none. It reports whether the cell takes typing.
func (g *Grid) begin(keep bool) bool {
	if g.editing != nil {
		return true
	}
	if _, ok := g.desk.Settle().FindTableaux(g.document); !ok {
		return false // the keyboard stayed here when the tableaux went
	}
	f := g.fieldAt(g.cursor)
	if f.kind == computed || f.constraint == len(g.set.Constraints) && !g.roomFor(0, 1) {
		return false
	}
	var text styled.Text
	if keep {
		text = f.text(g.set)
	}
	e := &editing{field: f, buffer: notation.NewBuffer(text), base: g.set, spare: f.spare(g.set), from: g.cursor, quick: !keep && f.kind.numeric()}
	if e.spare {
		e.base = g.set.Edit(f.create)
	}
	g.anchor, g.editing = g.cursor, e
	g.desk.Pending = func() {
		if !g.commit() {
			g.cancel()
			g.desk.Say(ui.Sentence(e.problem) + " The cell is as it was.")
		}
	}
	return true
}

// negative reports whether violations are on show as negative numbers.
func (g *Grid) negative() bool { return g.Options.Negative && g.grammar().Theory.Weighted() }

// Compose implements notation.Target.
func (g *Grid) Compose(change func(*notation.Buffer)) {
	if !g.begin(true) {
		return
	}
	ui.Focus(g)
	e := g.editing
	change(e.buffer)
	set := e.base
	if e.problem = nil; e.buffer.Text() != e.field.text(e.base) {
		set = e.base.Edit(func(d *tableau.Draft) { e.problem = e.field.put(d, e.buffer.Text(), g.negative()) })
	}
	if e.problem != nil {
		set = e.base
	}
	if set == e.base && !e.spare {
		g.desk.History.Preview(nil)
	} else {
		g.desk.History.Preview(g.desk.With(g.document, set))
	}
	if e.field.constraint >= 0 {
		// The column may be new, or have moved as the tableau grew.
		g.cursor.column = slices.IndexFunc(g.layout.Columns, func(c report.TableauColumn) bool {
			return c.Role == report.Violations && c.Constraint == e.field.constraint
		})
		g.anchor = g.cursor
	}
	g.reveal(g.cursor)
	g.explain()
	g.port.Redraw()
}

// commit ends the typing as one undo step. If the text does not fit the cell,
// it says why, keeps the cell open and reports false.
func (g *Grid) commit() bool {
	e, history := g.editing, g.desk.History
	switch {
	case e == nil:
	case e.problem != nil:
		g.explain()
		return false
	case history.Current() == history.Committed() || e.spare && e.buffer.Text() == "":
		g.cancel()
	default:
		g.editing, g.desk.Pending = nil, nil
		history.Do("Type "+e.field.kind.noun(), history.Current())
	}
	return true
}

func (g *Grid) cancel() {
	g.cursor, g.anchor = g.editing.from, g.editing.from
	g.editing, g.desk.Pending = nil, nil
	g.desk.History.Preview(nil)
	g.Update()
}

// ToggleStyle implements notation.Target. Outside an open cell it styles the whole of each selected one.
func (g *Grid) ToggleStyle(style styled.Style) {
	if current := g.fieldAt(g.cursor).text(g.set); g.editing != nil || current == "" && g.cursor == g.anchor {
		g.Compose(func(b *notation.Buffer) { b.Toggle(style) })
		return
	}
	g.rewrite("Change style", func(f field, text styled.Text) styled.Text {
		if f.kind.numeric() {
			return text
		}
		b := notation.NewBuffer(text)
		b.SelectAll()
		b.Toggle(style)
		return b.Text()
	})
}

// rewrite changes the text of every selected cell, as one undo step.
func (g *Grid) rewrite(label string, change func(field, styled.Text) styled.Text) {
	var problem error
	touched := false
	first, last := g.block()
	// Names and weights belong to all the tableaux, so a block that reaches into the candidates leaves them alone.
	spareNames := first.row < 0 && (last.row >= 0 || last.input > first.input)
	set := g.set.Edit(func(d *tableau.Draft) {
		for c := range g.selectedRows() {
			for ; c.column <= last.column && problem == nil; c.column++ {
				f := g.fieldAt(c)
				if spareNames && (f.kind == nameField || f.kind == weightField) {
					continue
				}
				if old := f.text(g.set); f.kind != computed && !f.spare(g.set) && change(f, old) != old {
					problem, touched = f.put(d, change(f, old), g.negative()), true
				}
			}
		}
	})
	if problem != nil {
		ui.Tell(g.desk.Canvas, "Nothing was changed", ui.Sentence(problem))
	} else if touched {
		g.do(label, set)
	}
}

func (g *Grid) do(label string, set *tableau.Set) {
	g.desk.History.Do(label, g.desk.With(g.document, set))
}

// roomFor reports whether the set can grow by so much, and says so if not.
func (g *Grid) roomFor(candidates, constraints int) bool {
	candidates, constraints = candidates+g.layout.size, constraints+len(g.set.Constraints)
	fits := candidates <= tableau.MaxCandidates && constraints <= tableau.MaxConstraints && candidates*constraints <= tableau.MaxCells
	if !fits {
		ui.Tell(g.desk.Canvas, "That is too much for one set of tableaux", styled.Sprintf("The limits are %s, %s and %s.",
			styled.Count(tableau.MaxCandidates, "candidate"), styled.Count(tableau.MaxConstraints, "constraint"), styled.Count(tableau.MaxCells, "cell")))
	}
	return fits
}
