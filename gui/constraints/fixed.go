package constraints

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

func (e *Editor) fillFixed() {
	const most = 60
	objects := []fyne.CanvasObject{ui.Hint("Every ranking, learning and typology method keeps to these.")}
	for i, f := range e.shown.Fixed[:min(len(e.shown.Fixed), most)] {
		remove := ui.NewAction("Remove", func() {
			e.desk.Edit(e.Document, "Remove fixed ranking", func(d *tableau.Draft) { d.Fixed = slices.Delete(slices.Clone(d.Fixed), i, i+1) })
		})
		objects = append(objects, ui.Frame(nil, nil, nil, remove, ui.Prose(e.shown.Name(f.Higher)+" ≫ "+e.shown.Name(f.Lower))))
	}
	if more := len(e.shown.Fixed) - most; more > 0 {
		objects = append(objects, ui.Hint("… and "+styled.Integer(more)+" more."))
	}
	e.fixed.Set(append(objects, ui.Row(0, ui.NewButton("Add a fixed ranking…", e.askFixed)))...)
	ui.Reflow(e.side.Content)
}

func (e *Editor) askFixed() {
	e.desk.Settle()
	set := e.set()
	if len(set.Constraints) < 2 {
		ui.Tell(e.desk.Canvas, "There is nothing to rank", "Add at least two constraints first.")
		return
	}
	names := make([]string, len(set.Constraints))
	for k, c := range set.Constraints {
		names[k] = c.Name.String()
	}
	higher, lower := ui.NewChoice(names, e.table.Chosen, nil), ui.NewChoice(names, (e.table.Chosen+1)%len(names), nil)
	d := ui.NewDialog(e.desk.Canvas, "Fix a ranking in advance", 440, 0, ui.Column(8, higher.Button, ui.Label("always outranks"), lower.Button))
	d.Accept("Add", func() error {
		f := ot.Domination{Higher: higher.Chosen, Lower: lower.Chosen}
		switch {
		case f.Higher == f.Lower:
			return fmt.Errorf("%s cannot outrank itself; choose two constraints", names[f.Higher])
		case set.FixedAbove(f.Lower, f.Higher):
			return fmt.Errorf("%s is already fixed above %s; remove that first", names[f.Lower], names[f.Higher])
		case !slices.Contains(set.Fixed, f):
			e.desk.Edit(e.Document, "Add fixed ranking", func(d *tableau.Draft) { d.Fixed = append(slices.Clone(d.Fixed), f) })
		}
		return nil
	})
	d.Show(higher.Button)
}
