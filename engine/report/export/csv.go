package export

import (
	"cmp"
	"errors"
	"math"
	"slices"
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

func (w *csvWriter) graph(g report.Graph) {
	t := report.Table{Columns: []report.Column{{Head: "from"}, {Head: "to"}, {Head: "remark"}}}
	linked := make([]bool, len(g.Nodes))
	for _, e := range g.Edges {
		t.Rows = append(t.Rows, []styled.Text{g.Nodes[e.From], g.Nodes[e.To], styled.Text(edgeRemark(e))})
		linked[e.From], linked[e.To] = true, true
	}
	for i, node := range g.Nodes {
		if !linked[i] {
			t.Rows = append(t.Rows, []styled.Text{node, "", "unconnected"})
		}
	}
	w.table(t)
}

// plot has a row for each point, unthinned and unrounded.
func (w *csvWriter) plot(p report.Plot) {
	t := report.Table{Columns: []report.Column{{Head: "series"}, {Head: styled.Literal(cmp.Or(p.XLabel, "x"))}, {Head: styled.Literal(cmp.Or(p.YLabel, "y"))}}}
	if slices.ContainsFunc(p.Series, func(s report.Series) bool { return len(s.Spread) > 0 }) {
		t.Columns = append(t.Columns, report.Column{Head: "spread"})
	}
	exact := func(values []float64, i int) styled.Text {
		if i >= len(values) || !finite(values[i]) {
			return ""
		}
		if size := math.Abs(values[i]); size >= 1 && size < 1e15 {
			return styled.Text(strconv.FormatFloat(values[i], 'f', -1, 64))
		}
		return styled.Text(strconv.FormatFloat(values[i], 'g', -1, 64))
	}
	for _, s := range p.Series {
		for i, x := range s.X {
			row := []styled.Text{s.Name, exact(s.X, i), exact(s.Y, i), exact(s.Spread, i)}
			if x >= 0 && x < float64(len(p.Categories)) && x == math.Trunc(x) {
				row[1] = p.Categories[int(x)]
			}
			t.Rows = append(t.Rows, row)
		}
	}
	w.table(t)
}
