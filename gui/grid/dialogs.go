package grid

import (
	"errors"
	"strings"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// Describe asks for the current input's gloss, note and weight.
func (g *Grid) Describe() {
	i := min(g.at().input, len(g.set.Inputs)-1)
	if i < 0 {
		return
	}
	in := g.set.Inputs[i]
	gloss, note, weight := notation.NewField(styled.Literal(in.Gloss)), notation.NewField(styled.Literal(in.Note)), ui.NewEntry(numberText(in.Weight).String())
	d := ui.NewDialog(g.desk.Canvas, "About "+styled.Input(in.Form), 760, 0, ui.Column(10,
		ui.Labelled("Gloss", gloss), ui.Labelled("Note", note),
		ui.Labelled("Weight", weight), ui.Hint("The weight multiplies this input’s frequencies. It is normally 1.")))
	ok := d.Accept("OK", func() error {
		w, err := tableau.ParseNumber(weight.Text)
		if err != nil || w < 0 {
			return errors.New("the weight must be a number, 0 or more")
		}
		g.desk.Edit(g.document, "Describe input", func(d *tableau.Draft) {
			in := d.Input(i)
			in.Gloss, in.Note, in.Weight = strings.TrimSpace(gloss.Text().String()), strings.TrimSpace(note.Text().String()), w
		})
		return nil
	})
	gloss.OnSubmitted, note.OnSubmitted, weight.OnSubmitted = ok.OnTap, ok.OnTap, func(string) { ok.OnTap() }
	d.Show(gloss)
}

// Find asks for text, and goes to the next input, gloss or candidate that holds it.
func (g *Grid) Find() {
	g.desk.Settle()
	field := notation.NewField(g.sought)
	field.Compose((*notation.Buffer).SelectAll)
	d := ui.NewDialog(g.desk.Canvas, "Find an input, a gloss or a candidate", 420, 0, field)
	field.OnSubmitted = d.Accept("Find", func() error {
		if g.sought = field.Text(); !g.findNext() {
			return errors.New("no input, gloss or candidate holds that")
		}
		return nil
	}).OnTap
	d.Show(field)
}

// FindNext repeats the last search.
func (g *Grid) FindNext() {
	if g.desk.Settle(); g.sought == "" || !g.findNext() {
		g.Find()
	}
}

func (g *Grid) findNext() bool {
	sought, c := g.sought.String(), g.cursor
	c.column = formColumn
	for range g.layout.size + 2*len(g.set.Inputs) + 1 {
		if g.spareInput(c) {
			c = cell{0, headRow, formColumn}
		} else {
			c = g.step(c, true)
		}
		if !g.spareRow(c) && (strings.Contains(g.fieldAt(c).text(g.set).String(), sought) || c.row == headRow && strings.Contains(g.set.Inputs[c.input].Gloss, sought)) {
			g.moveTo(cell{c.input, c.row + 4, formColumn}, false)
			g.moveTo(c, false)
			return true
		}
	}
	return false
}
