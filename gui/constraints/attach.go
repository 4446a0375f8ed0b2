package constraints

import (
	"context"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// dispute is a cell whose typed marks a definition would replace.
type dispute struct {
	tableau.Disagreement
	// document is as it would be with the definition.
	document project.Tableaux
	keep     bool
}

// Attach makes a change that defines some constraints. Where marks that were
// typed disagree with the counts, in any tableaux that share the constraints, it asks first.
func Attach(d *desk.Desk, document tableau.ID, change func(*tableau.Draft)) {
	attach(d, document, change, func() {})
}

// attach is [Attach], which calls done if there was nothing to ask.
func attach(d *desk.Desk, document tableau.ID, change func(*tableau.Draft), done func()) {
	p, history := d.Settle(), d.History
	own, _ := p.FindTableaux(document)
	d.Task("Counting…", func(context.Context) func() {
		next := catalogue.WithSet(p, document, own.Set.Edit(change))
		var disputes []dispute
		for i, t := range p.Tableaux {
			for _, cell := range t.Set.Disagreements(next.Tableaux[i].Set) {
				disputes = append(disputes, dispute{cell, next.Tableaux[i], cell.Fault != nil})
			}
		}
		return func() {
			switch {
			case d.History != history:
			case d.Settle() != p:
				d.Say("The project changed while the marks were counted, so nothing was defined. Ask again.")
			case disputes == nil:
				d.History.Do("Define constraint", next)
				done()
			default:
				review(d, next, disputes)
			}
		}
	})
}

func (c dispute) row() []styled.Text {
	set := c.document.Set
	in := set.Inputs[c.Input]
	form := in.Candidates[c.Candidate].Form
	counted, where := styled.Text("?"), styled.Text("cannot be counted")
	if c.Fault == nil {
		rule, _ := set.Compiled(c.Constraint)
		found, _ := set.Violations(rule, in.Form, form)
		counted, where = styled.Number(c.Counted, 0), notation.Loci(found, in.Form, form, rule.Faithfulness())
	}
	typed, verdict := styled.Number(c.Typed, 4), styled.Text("the count")
	if c.keep {
		verdict, counted = "mine", counted.With(styled.Strike)
	} else {
		typed = typed.With(styled.Strike)
	}
	return []styled.Text{styled.Input(in.Form), styled.Output(form), set.Name(c.Constraint), typed, counted, where, ui.Bold(verdict)}
}

func review(d *desk.Desk, next *project.Project, disputes []dispute) {
	columns := []report.Column{
		{Head: "Input"}, {Head: "Candidate"}, {Head: "Constraint"}, {Head: "You typed", Numeric: true},
		{Head: "Counted", Numeric: true}, {Head: "Where"}, {Head: "Use"},
	}
	table := ui.NewTable()
	show := func() { table.Set(columns, len(disputes), func(i int) []styled.Text { return disputes[i].row() }) }
	table.OnPressed = func(i int) {
		disputes[i].keep = !disputes[i].keep
		show()
	}
	table.Stretch = true
	show()
	n := len(disputes)
	title := styled.Count(n, "cell") + styled.Agree(n, " disagrees", " disagree") + " with the definition"
	advice := ui.Prose("Nothing has been replaced yet. Either a star was miscounted, or the definition is not what you meant. " +
		"Click a row to keep your own number there; its cell gets a folded corner.")
	dialog := ui.NewDialog(d.Canvas, title, 820, min(240+28*float32(n), 560), ui.Frame(ui.Column(0, advice, ui.Strut(10)), nil, nil, nil, table))
	apply := func(keepAll bool) {
		kept := map[tableau.ID][]dispute{}
		for _, c := range disputes {
			if c.keep || keepAll {
				kept[c.document.ID] = append(kept[c.document.ID], c)
			}
		}
		for id, cells := range kept {
			next = next.WithSet(id, cells[0].document.Set.Edit(func(draft *tableau.Draft) {
				for _, c := range cells {
					draft.SetMarks(c.Input, c.Candidate, c.Constraint, c.Typed, "")
				}
			}))
		}
		dialog.Close()
		d.History.Do("Define constraint", next)
	}
	cancel := dialog.Add(ui.NewButton("Cancel", dialog.Close))
	dialog.Add(ui.NewButton("Keep all of mine", func() { apply(true) }))
	dialog.Add(ui.NewPrimary("Replace as shown", func() { apply(false) }))
	dialog.Show(cancel)
}
