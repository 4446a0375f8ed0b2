package results

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// usable returns the grammars in sight that still fit the tableaux.
func (v *View) usable() []analysis.Found {
	result, now := v.shown(), v.desk.Set(v.saved.Document)
	if result == nil || now == nil || v.set == nil || !slices.EqualFunc(now.Constraints, v.set.Constraints, func(a, b tableau.Constraint) bool { return a.ID == b.ID }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(result.Grammars), func(f analysis.Found) bool { return f.Winners != nil && !sameRows(now, v.set) })
}

// offer fills the bar that puts what was found to use.
func (v *View) offer() {
	found, buttons := v.usable(), v.offerButtons()
	// A button that is being pressed must outlive the next snapshot.
	offered := fmt.Sprint(len(found))
	for _, offer := range v.offers() {
		offered += offer.Label
	}
	if offered == v.offered && len(found) == 0 {
		return
	}
	if v.offered = offered; len(found) > 0 {
		buttons = append(v.grammarButtons(found), buttons...)
	}
	if ui.Fill(v.grammars); buttons != nil {
		ui.Fill(v.grammars, ui.Rule(), ui.Pad(6, ui.Margin, ui.Flow(8, buttons...)))
	}
	ui.Reflow(v.centre)
}

func (v *View) grammarButtons(found []analysis.Found) []fyne.CanvasObject {
	names := make([]string, len(found))
	for i, f := range found {
		names[i] = f.Name
	}
	which := ui.NewChoice(names, 0, nil)
	ui.Show(which.Button, len(found) > 1)
	label := styled.Text("This grammar:")
	if len(found) == 1 && found[0].Winners != nil {
		label = styled.Literal(found[0].Name) + ":"
	}
	use := func(label string, keep bool) func() {
		return func() {
			// The bar stays up while a quick analysis runs again.
			if found := v.usable(); which.Chosen < len(found) {
				v.use(label, found[which.Chosen], keep)
			}
		}
	}
	return []fyne.CanvasObject{ui.Label(label).In(ui.Muted), which.Button,
		ui.NewPrimary("Apply to the tableaux", use("Apply grammar", false)), ui.NewButton("Keep as a new language", use("Keep grammar", true))}
}

func sameRows(a, b *tableau.Set) bool {
	return slices.EqualFunc(a.Inputs, b.Inputs, func(a, b *tableau.Input) bool {
		return a == b || slices.EqualFunc(a.Candidates, b.Candidates, func(a, b *tableau.Candidate) bool { return a.ID == b.ID })
	})
}

func (v *View) use(label string, found analysis.Found, keep bool) {
	document, _ := v.desk.Settle().FindTableaux(v.saved.Document)
	language := document.Language(v.saved.Language)
	// Leave first, or the change would start this analysis again.
	v.desk.Show(document.ID)
	v.desk.Edit(document.ID, label, func(d *tableau.Draft) {
		if keep {
			language = found.Keep(d, language)
		} else {
			d.Apply(language, found.Grammar)
		}
	})
	v.desk.ShowLanguage(document.ID, v.desk.Set(document.ID).Languages[language].ID)
}
