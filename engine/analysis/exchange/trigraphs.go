package exchange

import (
	"slices"
	"strings"

	"harmonium/engine/formats/praat"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Tables converted from Praat often keep its trigraphs, such as \a' for á. A
// table's text is literal, so turning them into IPA is left to the user.

func spelled(form styled.Text) styled.Text {
	if !form.IsPlain() || !strings.Contains(string(form), `\`) {
		return form
	}
	return praat.Text(form.String())
}

// HasTrigraphs reports whether [SpellTrigraphs] would change anything.
func HasTrigraphs(set *tableau.Set) bool {
	return slices.ContainsFunc(set.Inputs, func(in *tableau.Input) bool {
		return spelled(in.Form) != in.Form || slices.ContainsFunc(in.Candidates, func(c *tableau.Candidate) bool { return spelled(c.Form) != c.Form })
	})
}

// SpellTrigraphs turns Praat's trigraphs in the forms into the letters that they stand for.
func SpellTrigraphs(d *tableau.Draft) {
	for i, in := range d.Inputs {
		d.Input(i).Form = spelled(in.Form)
		for j, c := range in.Candidates {
			d.Candidate(i, j).Form, d.Candidate(i, j).Overt = spelled(c.Form), spelled(c.Overt)
		}
	}
}
