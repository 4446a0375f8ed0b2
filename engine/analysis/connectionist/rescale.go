package connectionist

import (
	"math"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
)

// RescaleLabel names the command that calls [Rescaled].
const RescaleLabel = "Rescale the inputs"

// swamping reports whether some input is so large that it holds a unit fully on or off, where it has no slope to learn by.
func (s *Patterns) swamping() bool {
	const most = 5
	c := s.coding(inputsOf)
	return c.least < -most || c.most > most
}

// Rescaled returns the patterns with each input that goes beyond ±1 stretched to run from −1 to 1.
func Rescaled(d *document.Document, targets int) *document.Document {
	set, _ := ScanPatterns(d, targets, 0)
	t := d.Table(PatternsTable)
	rows := t.Rows()
	for _, row := range set.Rows {
		rows[row] = slices.Clone(rows[row])
	}
	for input := range set.Inputs {
		least, most := math.Inf(1), math.Inf(-1)
		for _, p := range set.List {
			least, most = min(least, p.Input.Dense[input]), max(most, p.Input.Dense[input])
		}
		if least >= -1 && most <= 1 {
			continue
		}
		for i, p := range set.List {
			x := 0.0
			if most > least {
				x = math.Round(2e4*(p.Input.Dense[input]-least)/(most-least)-1e4) / 1e4
			}
			rows[set.Rows[i]][set.First+input] = document.Exact(x)
		}
	}
	return d.WithTable(document.NewTable(t.Name, t.Columns, rows))
}

func rescaling(d *document.Document, targets int) analysis.Offer {
	return analysis.Offer{Label: RescaleLabel, Apply: func(p *project.Project) (*project.Project, tableau.ID) {
		return p.WithDocument(Rescaled(d, targets)), d.ID
	}}
}
