package desk

import (
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// filled returns a project's document with any bundled data in place, or nil.
func filled(p *project.Project, id tableau.ID) *document.Document {
	d := p.FindDocument(id)
	if d != nil {
		if whole, err := catalogue.Library(p).Unbundle(d); err == nil {
			return whole
		}
	}
	return d
}

// Document returns a document as it is shown, edits in progress and bundled data included.
func (d *Desk) Document(id tableau.ID) *document.Document { return filled(d.History.Current(), id) }

// WithDocument returns the project, without any edit in progress, with a document changed.
func (d *Desk) WithDocument(id tableau.ID, change func(*document.Document) *document.Document) *project.Project {
	p := d.History.Committed()
	if before := filled(p, id); before != nil {
		if after := change(before); after != before {
			if after.Bundled != "" { // only an option has changed, so the data stay with the program
				after = &document.Document{ID: after.ID, Name: after.Name, Kind: after.Kind, Bundled: after.Bundled, Options: after.Options}
			}
			return d.Counted(p.WithDocumentAlone(after))
		}
	}
	return p
}

// EditDocument changes a document, as one undo step.
func (d *Desk) EditDocument(id tableau.ID, label string, change func(*document.Document) *document.Document) {
	d.Settle()
	d.History.Do(label, d.WithDocument(id, change))
}

// Offer takes up an offer, as one undo step, and shows what came of it.
func (d *Desk) Offer(offer analysis.Offer) {
	p, show := offer.Apply(d.Settle())
	if d.History.Do(offer.Label, p); show != 0 {
		d.Show(show)
	}
}

// Chooser returns a button that drops down choices which may change, and what shows a value on it.
func (d *Desk) Chooser(choices func() []analysis.Choice, take func(string)) (button *ui.Button, show func(string)) {
	var value string
	button = ui.NewMenuButton("", func() (items []*fyne.MenuItem) {
		for _, c := range choices() {
			items = append(items, ui.Checked(c.Label, c.Value == value, func() { take(c.Value) }))
		}
		return items
	})
	return button, func(now string) {
		all, label := choices(), now+" (missing)"
		if at := slices.IndexFunc(all, func(c analysis.Choice) bool { return c.Value == now }); at >= 0 || now == "" {
			label = all[max(at, 0)].Label
		}
		value = now
		button.Label.SetText(ui.Abridged(styled.Literal(label), ui.CardRoom-50) + " ▾")
	}
}
