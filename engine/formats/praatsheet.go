package formats

import (
	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/formats/praat"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// isPraatSpreadsheet recognises what Praat's "Save as headerless spreadsheet file" makes of a grammar.
func isPraatSpreadsheet(sheet *table.Sheet) bool {
	return sheet.Cell(0, 0) == "CONSTRAINTS" && sheet.Cell(1, 0) == "rankings" && sheet.Cell(2, 0) == "disharmonies"
}

func readPraatSpreadsheet(sheet *table.Sheet) (*Reading, error) {
	const firstConstraint, firstInput = 2, 3
	n := max(sheet.Width(0)-firstConstraint, 0)
	if err := assemble.CheckSize(sheet.Rows()-firstInput, n); err != nil {
		return nil, sheet.Errorf(-1, -1, "%v", err)
	}
	numbers := func(row int, into []float64, parse func(string) (float64, error)) (err error) {
		if sheet.Width(row) > firstConstraint+n {
			return sheet.Errorf(row, sheet.Width(row)-1, "this column names no constraint; clear the cell")
		}
		for k := 0; k < n && err == nil; k++ {
			into[k], err = numberAt(sheet, row, firstConstraint+k, parse)
		}
		return err
	}
	constraints, values := make([]tableau.Constraint, n), make([]float64, n)
	for k := range constraints {
		constraints[k] = tableau.NewConstraint(praat.Text(sheet.Cell(0, firstConstraint+k)))
	}
	err := numbers(1, values, tableau.ParseNumber)
	b, started := assemble.New(constraints), false
	for row := firstInput; row < sheet.Rows() && err == nil; row++ {
		switch kind, form := sheet.Cell(row, 0), praat.Text(sheet.Cell(row, 1)); {
		case sheet.Width(row) == 0:
		case kind == "INPUT":
			b.Input(form)
			started = true
		case started && (kind == "winner" || kind == "co-winner" || kind == "loser"):
			c := b.Candidate(form)
			c.Attested[0].Winner = kind != "loser"
			err = numbers(row, c.Marks, tableau.ParseMarks)
		default:
			err = sheet.Errorf(row, 0, "“%s” is out of place; a tableau starts with INPUT, and its rows with winner or loser", kind)
		}
	}
	if err != nil {
		return nil, err
	}
	set := b.Set()
	return &Reading{Set: set, Format: "Praat spreadsheet", Notes: praat.SetValues(&set.Languages[0].Grammar, "OptimalityTheory", values)}, nil
}
