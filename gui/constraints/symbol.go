package constraints

import (
	"errors"
	"fmt"
	"strings"

	"harmonium/engine/document/featuretable"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// DefineLabel names the offer to define a symbol.
func DefineLabel(symbol string) styled.Text {
	return "Define " + styled.Form(symbol) + "…"
}

// withOwnFeatures returns the features document of some tableaux. If they go
// by the built-in table, the project is given a copy of it.
func withOwnFeatures(p *project.Project, document tableau.ID) (*project.Project, tableau.ID) {
	t, _ := p.FindTableaux(document)
	if c, _ := p.FindConstraintSet(t.ConstraintSet); c.Features != 0 {
		return p, c.Features
	}
	p, id := p.AddDocuments(featuretable.Document("Features", phonology.IPA()))
	return p.WithFeatures(t.ConstraintSet, id), id
}

// DefineSymbol asks what an unknown symbol is like, and adds it to the tableaux' feature table.
func DefineSymbol(d *desk.Desk, document tableau.ID, symbol string) {
	d.Settle()
	table, name := d.Set(document).Table(), styled.Form(symbol)
	model, changes, result := notation.Prompted("such as t, or V for any vowel"), notation.Prompted("optional, such as +long, 0voice"), ui.Hint("")
	segment := func() (phonology.Segment, error) {
		text := strings.TrimSpace(model.Text().String())
		like, ok := table.Lookup(text)
		if text == "" {
			return like, errors.New("type a segment that it is like")
		} else if !ok {
			return like, fmt.Errorf("the feature table has no segment “%s” either; type one that it has", text)
		}
		class, err := table.ParseClass(changes.Text().String())
		like = like.With(class)
		like.Symbol = symbol
		return like, err
	}
	dialog := ui.NewDialog(d.Canvas, "Define the symbol "+name, 560, 290, ui.Column(8,
		ui.Prose("It gets a row in the project’s feature table, where you can change it later."),
		ui.Beside("It is like", 90, model), ui.Beside("Except for", 90, changes), result))
	model.OnChanged = func(styled.Text) {
		if s, err := segment(); err == nil {
			result.SetText(styled.Literal(table.Format(table.Positive(s))) + ", and otherwise minus or unspecified.")
		} else {
			result.SetText(ui.Sentence(err))
		}
		dialog.Complain(nil)
	}
	changes.OnChanged = model.OnChanged
	model.OnSubmitted = dialog.Accept("Define", func() error {
		s, err := segment()
		if err == nil {
			p, id := withOwnFeatures(d.Settle(), document)
			features := p.FindDocument(id)
			cells := features.Table(featuretable.Sheet)
			d.History.Do("Define symbol", d.Counted(p.WithDocumentAlone(features.WithTable(cells.Append(featuretable.Row(table, s, cells.Columns))))))
		}
		return err
	}).OnTap
	changes.OnSubmitted = model.OnSubmitted
	dialog.Show(model)
}
