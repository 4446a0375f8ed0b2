package tableaux

import (
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Definitions returns a table of the constraints that have a definition, if any has.
func Definitions(set *tableau.Set) []report.Block {
	t := report.Table{Caption: "Constraints", Columns: make([]report.Column, 2)}
	for k := range set.Constraints {
		if text := set.Meaning(k); text != "" {
			t.Rows = append(t.Rows, []styled.Text{set.Name(k), styled.Literal(text)})
		}
	}
	if t.Rows == nil {
		return nil
	}
	return []report.Block{t}
}
