package export

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"harmonium/engine/formats/table"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// writeCSV gives one table of numbers as it is, and several under their captions with blank rows between.
func writeCSV(r report.Report, o Options) ([]byte, error) {
	var w csvWriter
	if walk(r.Blocks, &w); w.tables == nil {
		return nil, errors.New("this result has no table, tableau, plot or diagram, so it has no numbers for CSV: export it as text or HTML")
	}
	var out []byte
	if !o.Fragment {
		out = []byte("\ufeff") // or Excel garbles the IPA
	}
	dialect := table.Dialect{Separator: ',', ForSpreadsheet: true}
	for i, t := range w.tables {
		if i > 0 {
			out = append(out, '\n')
		}
		if len(w.tables) > 1 && t.Caption != "" {
			out = dialect.AppendRow(out, []string{plain(t.Caption)})
		}
		rows, heads := plainRows(t)
		for n, row := range rows {
			for k := range row {
				if n >= heads && t.Columns[k].Numeric {
					row[k] = forSpreadsheet(row[k])
				}
			}
			out = dialect.AppendRow(out, row)
		}
	}
	return out, nil
}

// forSpreadsheet takes the typography out of a number.
func forSpreadsheet(cell string) string {
	for _, group := range strings.Split(cell, ",")[1:] {
		if len(group)-len(strings.TrimLeft(group, "0123456789")) != 3 {
			return cell // a user's 1,5 is not 15
		}
	}
	digits := strings.ReplaceAll(strings.ReplaceAll(cell, ",", ""), "−", "-")
	if _, err := strconv.ParseFloat(strings.TrimSuffix(digits, "%"), 64); err == nil {
		return digits
	}
	return cell
}

type csvWriter struct {
	tables []report.Table
	// name is the last heading or caption, if no table has used it.
	name styled.Text
}

func (w *csvWriter) prose(as role, text styled.Text) {
	if as <= heading || as == caption {
		w.name = text
	}
}

func (w *csvWriter) table(t report.Table) {
	t.Caption, w.name = cmp.Or(t.Caption, w.name), ""
	w.tables = append(w.tables, t)
}

func (w *csvWriter) tableau(t report.Tableau) {
	cells := tableauTable(t)
	cells.Caption = t.Caption
	for i, column := range t.Columns {
		cells.Columns[i+2].Numeric = column.Role != report.Overt
	}
	w.table(cells)
}

func (w *csvWriter) figure(f report.Figure) { w.table(numbers(f, exact)) }
