package studio

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
	"harmonium/gui/constraints"
	"harmonium/gui/ui"
)

// place is a candidate's position.
type place struct{ input, candidate int }

// uncounted finds the candidates whose forms could not be read.
func uncounted(set *tableau.Set) (places []place) {
	for i, in := range set.Inputs {
		for j, c := range in.Candidates {
			if set.Lacks(c) {
				places = append(places, place{i, j})
			}
		}
	}
	return places
}

// showFaults says why some computed cells are empty, and offers the cure.
func (in *inspector) showFaults(set *tableau.Set, places []place) {
	s := in.studio
	var objects []fyne.CanvasObject
	for k := range set.Constraints {
		if _, err := set.Compiled(k); err != nil {
			objects = append(objects, ui.Prose(ui.Bold("The definition of "+set.Name(k)+" has a mistake.")+"\n"+ui.Sentence(err)),
				ui.NewLink("Open the definition…", func() { s.define(k) }))
			break
		}
	}
	if places != nil {
		first := places[0]
		fault := set.Inputs[first.input].Candidates[first.candidate].Fault
		lead := ui.Bold(styled.Count(len(places), "candidate") + " cannot be counted.")
		buttons := ui.Flow(5, ui.NewButton("Show", func() { s.active.GoTo(first.input, first.candidate) }))
		why := ui.Sentence(fault)
		if unknown, ok := errors.AsType[*phonology.UnknownSymbol](fault); ok {
			why = styled.Sprintf("The symbol %s, in %s, is not in the feature table.", styled.Form(unknown.Symbol), styled.Form(unknown.Form))
			define := ui.NewPrimary(constraints.DefineLabel(unknown.Symbol), func() { constraints.DefineSymbol(s.desk, s.document, unknown.Symbol) })
			buttons.Objects = slices.Insert(buttons.Objects, 0, fyne.CanvasObject(define))
		}
		objects = append(objects, ui.Prose(lead+"\n"+why), buttons)
	}
	in.faults.Set(objects...)
}

// offered lists the columns typed by hand whose names are in the library.
func offered(set *tableau.Set) []int {
	return slices.DeleteFunc(set.ByHand(), func(k int) bool { _, ok := set.Offer(k); return !ok })
}

// showOffer offers the library's definitions for the columns that bear its names.
func (in *inspector) showOffer(set *tableau.Set) {
	columns := slices.DeleteFunc(offered(set), func(k int) bool { return in.declined[set.Constraints[k].ID] })
	// A lesson has its own next step.
	if len(columns) == 0 || len(in.studio.desk.History.Current().Steps) > 0 {
		in.offer.Set()
		return
	}
	n := len(columns)
	text := styled.List(set.Names(columns), "and", mostListed) + styled.Agree(n, " is", " are") + " in the library"
	if entry, _ := set.Offer(columns[0]); n == 1 {
		text += ": " + styled.Literal(entry.Prose)
	} else {
		text += ", so their stars can be counted for you."
	}
	in.offer.Set(ui.Prose(text), ui.Row(5,
		ui.NewButton(styled.Agree(n, "Count it for me", "Count them for me"), func() { in.studio.adopt(columns...) }),
		ui.NewAction("No thanks", func() {
			for _, k := range columns {
				in.declined[set.Constraints[k].ID] = true
			}
			in.showOffer(set)
			ui.Reflow(in.panel.Content)
		})))
}

// adopt gives columns the library's definitions for their names.
func (s *Studio) adopt(columns ...int) {
	constraints.Attach(s.desk, s.document, func(d *tableau.Draft) {
		for k := range d.Constraints {
			if entry, ok := d.Offer(k); ok && slices.Contains(columns, k) {
				d.Adopt(k, entry)
			}
		}
	})
}

// count makes the column at the cursor count itself, from the library if its name is there.
func (s *Studio) count() {
	if k := s.active.Constraint(); slices.Contains(offered(s.set()), k) {
		s.adopt(k)
	} else {
		s.define(max(k, 0))
	}
}

// define opens the constraint set on one of its constraints.
func (s *Studio) define(k int) {
	t, _ := s.desk.Settle().FindTableaux(s.document)
	s.desk.ShowConstraint(t.ConstraintSet, k)
}

func (s *Studio) addFromLibrary() { constraints.AddFromLibrary(s.desk, s.document, func(int) {}) }
