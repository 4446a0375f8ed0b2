package formats

import (
	"slices"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
)

// aPrioriRows returns, after any title, the rows of a table with a blank corner
// whose rows and columns have mostly the same labels.
func aPrioriRows(sheet *table.Sheet) []int {
	rows := listRows(sheet)
	top := slices.IndexFunc(rows, func(row int) bool { return sheet.Cell(row, 0) == "" })
	if top < 0 || sheet.Cell(rows[top], 1) == "" {
		return nil
	}
	rows = rows[top:]
	labels, shared := map[string]bool{}, 0
	for column := 1; column < sheet.Width(rows[0]); column++ {
		labels[sheet.Cell(rows[0], column)] = true
	}
	for _, row := range rows[1:] {
		if label := sheet.Cell(row, 0); label != "" && labels[label] {
			shared++
		}
	}
	if shared == 0 || 2*shared < len(rows)-1 {
		return nil
	}
	return rows
}

func isAPriori(sheet *table.Sheet) bool { return aPrioriRows(sheet) != nil }

// withAPriori reads OTSoft's table, in which a filled cell puts its row's constraint above its column's.
func withAPriori(set *tableau.Set, sheet *table.Sheet) (*tableau.Set, error) {
	rows := aPrioriRows(sheet)
	var heads []place
	for column := 1; column < sheet.Width(rows[0]); column++ {
		heads = append(heads, place{rows[0], column})
	}
	higher, err := matchConstraints(set, sheet, firstCells(rows[1:]))
	if err != nil {
		return nil, err
	}
	lower, err := matchConstraints(set, sheet, heads)
	if err != nil {
		return nil, err
	}
	var fixed []ot.Domination
	for i, row := range rows[1:] {
		for column := 1; column < sheet.Width(row); column++ {
			switch cell := sheet.Cell(row, column); {
			case cell == "":
			case column > len(lower):
				return nil, sheet.Errorf(row, column, "“%s” is in a column that names no constraint; clear the cell", cell)
			case cell == "0":
				return nil, sheet.Errorf(row, column, "0 means a ranking to some programs and none to others; write 1, or leave the cell blank")
			default:
				fixed = append(fixed, ot.Domination{Higher: higher[i], Lower: lower[column-1]})
			}
		}
	}
	set = set.Edit(func(d *tableau.Draft) { d.Fixed = fixed })
	if err := assemble.CheckFixed(set); err != nil {
		return nil, sheet.Errorf(-1, -1, "%v", err)
	}
	return set, nil
}

// aPriori returns the fixed rankings as OTSoft's square table.
func (e *export) aPriori() [][]string {
	_, labels := e.names()
	rows := [][]string{append([]string{""}, labels...)}
	for _, label := range labels {
		rows = append(rows, append([]string{label}, make([]string, len(labels))...))
	}
	for _, f := range e.Fixed {
		rows[f.Higher+1][f.Lower+1] = "1"
	}
	return rows
}
