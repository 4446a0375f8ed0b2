package constraints

import (
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// library is the dialog that searches the standard constraints.
type library struct {
	*ui.Dialog
	desk     *desk.Desk
	document tableau.ID
	// verb labels the main button.
	verb styled.Text

	found                           []constraint.Entry
	search                          *notation.Field
	family                          *ui.Choice
	table                           *ui.Table
	name, prose, notation, sentence *ui.Text
	nothing                         *ui.Text
	trial                           *trial
	detail, body                    *fyne.Container
	take                            *ui.Button
}

// AddFromLibrary offers the standard constraints, and tells added of each that
// some tableaux gain. A column of that name that is typed by hand is defined instead.
func AddFromLibrary(d *desk.Desk, document tableau.ID, added func(k int)) {
	openLibrary(d, document, "Add", "Done", func(l *library, entry constraint.Entry) {
		set := d.Set(document)
		k := slices.IndexFunc(set.ByHand(), func(k int) bool { offer, _ := set.Offer(k); return offer.Name == entry.Name })
		if k >= 0 {
			k = set.ByHand()[k]
			l.Close()
			Attach(d, document, func(draft *tableau.Draft) { draft.Adopt(k, entry) })
			added(k)
			return
		}
		if k = set.Unused(); k < 0 && len(set.Constraints) == tableau.MaxConstraints {
			return
		}
		add := func(draft *tableau.Draft) {
			if k < 0 {
				k = draft.AddConstraint(tableau.NewConstraint(""))
			}
			draft.Adopt(k, entry)
		}
		done := func() {
			added(k)
			l.list()
			l.describe()
		}
		if d.CountsSlowly() {
			attach(d, document, add, done)
		} else {
			d.Edit(document, "Add from the library", add)
			done()
		}
		l.search.Compose((*notation.Buffer).SelectAll)
	})
}

func openLibrary(d *desk.Desk, document tableau.ID, verb, leave styled.Text, take func(*library, constraint.Entry)) {
	d.Settle()
	l := &library{
		desk: d, document: document, verb: verb, table: ui.NewTable(), search: notation.Prompted("Search: coda, voice, stress, deletion…"),
		name: ui.Prose("").Sized(19), prose: ui.Prose(""), sentence: ui.Hint(""), notation: ui.Prose("").Sized(16),
		nothing: ui.Hint("No constraint has those words. Try fewer, or build your own from menus in the constraint editor."),
	}
	l.search.List, l.search.OnChanged = l.table, func(styled.Text) { l.find() }
	l.family = ui.NewChoice(append([]string{"All families"}, constraint.Families()...), 0, func(int) { l.find() })
	l.trial = newTrial(func() { ui.Reflow(l.body) }, nil)
	l.detail = ui.Column(6, l.name, l.prose, ui.Strut(4), ui.Caption("Notation"), l.notation, l.sentence, ui.Strut(4), ui.Caption("Example: type your own to try it"), l.trial.Container)
	l.table.Stretch, l.table.OnChosen = true, func(int) { l.describe() }
	l.body = ui.Frame(ui.Column(0, ui.Frame(nil, nil, nil, ui.Row(0, ui.Wide(8, ui.Strut(0)), l.family.Button), l.search), ui.Strut(10)),
		nil, nil, ui.Wide(390, ui.Pad(0, 12, ui.Column(0, l.detail, l.nothing))), l.table)
	l.Dialog = ui.NewDialog(d.Canvas, "The constraint library", 920, 600, l.body)
	l.Add(ui.NewButton(leave, l.Close))
	l.take = l.Add(ui.NewPrimary("", func() {
		if l.take.Visible() {
			take(l, l.found[l.table.Chosen])
		}
	}))
	l.search.OnSubmitted = l.take.OnTap
	l.find()
	l.Show(l.search)
}

func (l *library) find() {
	l.found = slices.DeleteFunc(slices.Clone(constraint.Search(l.search.Text().String())), func(e constraint.Entry) bool {
		return l.family.Chosen > 0 && e.Family != constraint.Families()[l.family.Chosen-1]
	})
	l.list()
	l.table.Choose(0)
	l.describe()
}

func (l *library) inUse(e constraint.Entry) bool {
	return slices.ContainsFunc(l.desk.Set(l.document).Constraints, func(c tableau.Constraint) bool { return c.Formal == e.Notation || c.Formal == e.Name })
}

func (l *library) list() {
	l.table.Set([]report.Column{{Head: "Constraint"}, {Head: "Family"}, {Head: "In use"}}, len(l.found), func(i int) []styled.Text {
		row := []styled.Text{styled.Name(styled.Literal(l.found[i].Name)), styled.Literal(l.found[i].Family)}
		if l.inUse(l.found[i]) {
			row = append(row, "✓")
		}
		return row
	})
}

func (l *library) describe() {
	some := l.table.Chosen >= 0
	ui.Show(l.nothing, !some)
	ui.Show(l.detail, some)
	if ui.Show(l.take, some && (l.verb != "Add" || !l.inUse(l.found[l.table.Chosen]))); some {
		e := l.found[l.table.Chosen]
		l.name.SetText(styled.Name(styled.Literal(e.Name)))
		l.prose.SetText(styled.Literal(e.Prose))
		l.notation.SetText(styled.Form(e.Notation))
		builtIn := &tableau.Set{Constraints: []tableau.Constraint{{Formal: e.Notation}}}
		rule, _ := builtIn.Compiled(0)
		l.sentence.SetText(styled.Literal(rule.Sentence()))
		l.trial.own = false
		l.trial.try(builtIn, rule, styled.Literal(e.Input), styled.Literal(e.Output))
		l.take.Label.SetText(l.verb + " " + l.name.Text)
	}
	l.Complain(nil) // which lays the dialog out again
}
