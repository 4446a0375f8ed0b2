package grid

import (
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// violations finds where the candidate of a cell violates its constraint, if that has a definition.
func (g *Grid) violations(f field) []constraint.Violation {
	if f.kind != marksField || f.spare(g.set) {
		return nil
	}
	rule, _ := g.set.Compiled(f.constraint)
	in := g.set.Inputs[f.input]
	if rule == nil || in.Candidates[f.candidate].Form == "" {
		return nil
	}
	found, _ := g.set.Violations(rule, in.Form, in.Candidates[f.candidate].Form)
	return found
}

func (g *Grid) loci(f field) styled.Text {
	in := g.set.Inputs[f.input]
	return notation.Loci(g.violations(f), in.Form, in.Candidates[f.candidate].Form, g.set.IsFaithfulness(f.constraint))
}

// places are the stretches of two forms that the cell at the cursor counts.
type places struct{ input, candidate []constraint.Span }

func (g *Grid) placesAtCursor() (p places) {
	if f := g.fieldAt(g.cursor); g.cursor == g.anchor {
		if p.input, p.candidate = notation.Spans(g.violations(f)); p.input != nil && !g.set.IsFaithfulness(f.constraint) {
			p.input = nil
		}
	}
	return p
}

// pointOut highlights stretches of a form among the items that draw it. They start shift bytes into it.
func (d *drawing) pointOut(items []scene.Item, form styled.Text, shift int, spans []constraint.Span) []scene.Item {
	moved := make([]constraint.Span, len(spans))
	for i, span := range spans {
		moved[i] = constraint.Span{Start: span.Start + shift, End: span.End + shift}
	}
	for _, item := range items {
		if label, ok := item.(scene.Label); ok && label.Text.String() == form.String() {
			return notation.Highlight(label, moved, d.layout.Alert)
		}
	}
	return nil
}

// overrides folds the corner of each cell in which a typed number stands for the count.
func (d *drawing) overrides(c *tableau.Candidate) []scene.Item {
	var items []scene.Item
	for column := d.from; column < d.to && c.Typed != nil; column++ {
		if k := d.constraintAt(column); k >= 0 && d.set.Overridden(c, k) {
			x := d.layout.Edges[column+1]
			items = append(items, scene.Path{Points: []scene.Point{{X: x - 11, Y: 1}, {X: x, Y: 1}, {X: x, Y: 12}}, Fill: d.layout.Alert})
		}
	}
	return items
}

// badge tags the head of a column that counts itself.
func (d *drawing) badge(column int) []scene.Item {
	l, k := &d.layout, d.constraintAt(column)
	if k < 0 || d.set.Constraints[k].Formal == "" || d.desk.Presenting {
		return nil
	}
	box := scene.Rect{X: l.Edges[column], Y: 1, W: l.Edges[column+1] - l.Edges[column] - 3, H: badgeHeight}
	return []scene.Item{l.Place("auto", box, figure.Right, 9, l.Accent)}
}

func (g *Grid) explainOverride(f field) styled.Text {
	in := g.set.Inputs[f.input]
	text := " has a typed number for " + g.set.Name(f.constraint)
	if marks, err := g.set.Count(f.constraint, in.Form, in.Candidates[f.candidate].Form); err == nil {
		text += ", whose definition counts " + styled.Number(marks, 0)
	}
	return text + ". Press Delete to go back to the count."
}

func (g *Grid) read(input, candidate int) *constraint.Form {
	in := g.set.Inputs[input]
	if !g.set.Counts() || in.Form == "" || in.Candidates[candidate].Form == "" {
		return nil
	}
	form, _ := g.set.Read(in.Form, in.Candidates[candidate].Form)
	return form
}

func (g *Grid) correspondence(f field) styled.Text {
	if form := g.read(f.input, f.candidate); form != nil {
		return " Correspondence: " + notation.Correspondence(form)
	}
	return ""
}

// WriteIndices gives each segment of the current candidate the number of its correspondent, to be corrected.
func (g *Grid) WriteIndices() {
	c := g.at()
	if !g.isCandidate(c) || g.read(c.input, c.row) == nil {
		g.desk.Say("Put the cursor on a candidate whose violations are counted for you first.")
		return
	}
	indexed := styled.Literal(g.read(c.input, c.row).Indexed())
	g.edit("Write indices", func(d *tableau.Draft) { d.Candidate(c.input, c.row).Form = indexed })
	g.desk.Say("Each index is the place of a segment in the input, and 0 marks an inserted one. Edit them to correct the correspondence.")
}

// offered returns the library's entry for the name of a column typed by hand.
func (g *Grid) offered(f field) (constraint.Entry, bool) {
	_, isExercise := g.desk.History.Current().FindExercise(g.document)
	if isExercise || f.kind != nameField || f.constraint >= len(g.set.Constraints) {
		return constraint.Entry{}, false
	}
	return g.set.Offer(f.constraint)
}

// Constraint returns the constraint in whose column the cursor is, or -1.
func (g *Grid) Constraint() int { return g.constraintAt(g.at().column) }

// Define opens the definition of the constraint at the cursor.
func (g *Grid) Define() { g.OnDefine(max(g.Constraint(), 0)) }

// GoTo puts the cursor on a candidate.
func (g *Grid) GoTo(input, candidate int) { g.GoToMarks(input, candidate, -1) }

// GoToMarks puts the cursor on a candidate's marks for constraint k or, if that is -1, on its form.
func (g *Grid) GoToMarks(input, candidate, k int) {
	g.desk.Settle()
	to := cell{input, candidate, formColumn}
	for column := range g.layout.Columns {
		if k >= 0 && g.constraintAt(column) == k {
			to.column = column
		}
	}
	g.moveTo(cell{input, headRow, formColumn}, false)
	g.moveTo(to, false)
	ui.Focus(g)
}

// Unreadable reports whether the tableau at the cursor has a form that cannot be counted.
func (g *Grid) Unreadable() bool {
	return !g.spareInput(g.cursor) && g.set.Undecided(g.set.Inputs[g.cursor.input])
}
