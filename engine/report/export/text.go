package export

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// textWidth is where prose wraps, and the most that one long cell widens its column.
const textWidth = 88

// Text returns a report as plain text, for a terminal.
func Text(r report.Report) string {
	var w textWriter
	if r.Title != "" && bare(r) {
		w.prose(title, styled.Literal(r.Title))
	}
	walk(document(r), &w)
	return strings.TrimSuffix(w.String(), "\n")
}

func writeText(r report.Report, o Options) ([]byte, error) {
	if o.Fragment && bare(r) {
		r.Title = ""
	}
	return []byte(Text(r)), nil
}

// textWriter ends each block with a blank line.
type textWriter struct{ strings.Builder }

func (w *textWriter) prose(as role, text styled.Text) {
	w.WriteString(folded(text))
	if as <= heading {
		rule := [...]string{title: "=", chapter: "=", heading: "-"}[as]
		w.WriteString(strings.Repeat(rule, min(displayWidth(plain(text)), textWidth)) + "\n")
	}
	if as != caption {
		w.WriteByte('\n')
	}
}

func (w *textWriter) table(t report.Table) { w.WriteString(textTable(t) + "\n") }

func (w *textWriter) figure(f report.Figure) { w.WriteString(described(f) + "\n") }

// described stands in for a figure where there are no pictures.
func described(f report.Figure) string {
	const mostCells = 240
	switch f := f.(type) {
	case report.Graph:
		return textGraph(f)
	case report.Plot:
		if n := len(f.Categories); n > 0 && n*len(f.Series) <= mostCells {
			return textTable(byCategory(f))
		}
		return textTable(plotSummary(f))
	case report.Tree:
		return folded(bracketed(f.Root))
	}
	t := numbers(f, func(v float64) styled.Text { return styled.Number(v, 3) })
	if len(t.Rows) == 0 || len(t.Rows)*len(t.Columns) > mostCells {
		return "(A figure. Export it as a picture, or as CSV for its numbers.)\n"
	}
	return textTable(t)
}

func (w *textWriter) tableau(t report.Tableau) {
	w.WriteString(folded(t.Caption) + textTableau(t) + folded(styled.Literal(t.Note)) + "\n")
}

// plain spells out the styles that carry meaning: t_i, x^2, and a stroke through each struck letter.
func plain(t styled.Text) string {
	if t.IsPlain() {
		return printable(string(t))
	}
	var b strings.Builder
	var before styled.Style
	for run := range t.Runs() {
		if opens := run.Style &^ before; opens&styled.Subscript != 0 {
			b.WriteByte('_')
		} else if opens&styled.Superscript != 0 {
			b.WriteByte('^')
		}
		before = run.Style
		for _, r := range printable(run.Text) {
			b.WriteRune(r)
			if run.Style&styled.Strike != 0 && !unicode.IsMark(r) {
				b.WriteRune('\u0336')
			}
		}
	}
	return b.String()
}

// displayWidth counts a terminal’s columns. Only what lies beyond ASCII needs the slow rules.
func displayWidth(s string) (width int) {
	for at := 0; at < len(s); {
		end := at
		for end < len(s) && s[end] >= utf8.RuneSelf {
			end++
		}
		if end > at {
			width, at = width+uniseg.StringWidth(s[at:end]), end
		} else {
			width, at = width+1, at+1
		}
	}
	return width
}

func folded(t styled.Text) string {
	if t == "" {
		return ""
	}
	var b strings.Builder
	for _, line := range lines(t) {
		used := 0
		for word := range strings.SplitSeq(plain(line), " ") {
			width := displayWidth(word)
			if used > 0 && used+1+width > textWidth {
				b.WriteByte('\n')
				used = 0
			} else if used > 0 {
				b.WriteByte(' ')
				used++
			}
			b.WriteString(word)
			used += width
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// textColumn is a column of aligned text. Its share of the padding on the left is 0, ½ or 1.
type textColumn struct {
	before, crossing string
	share            float64
}

// aligned sets rows in columns, with a rule after the first heads of them.
func aligned(columns []textColumn, rows [][]string, heads int) string {
	widths, own := make([]int, len(columns)), make([]int, 0, len(rows)*len(columns))
	for _, row := range rows {
		for i, cell := range row {
			own = append(own, displayWidth(cell))
			widths[i] = max(widths[i], min(own[len(own)-1], textWidth))
		}
	}
	var b strings.Builder
	var line []byte
	spaces := strings.Repeat(" ", textWidth)
	for r, row := range rows {
		line = line[:0]
		for i, cell := range row {
			spare := max(widths[i]-own[i], 0)
			left := int(float64(spare) * columns[i].share)
			line = append(append(append(append(line, columns[i].before...), spaces[:left]...), cell...), spaces[:spare-left]...)
		}
		own = own[len(row):]
		b.Write(append(bytes.TrimRight(line, " "), '\n'))
		if r == heads-1 {
			for i, width := range widths {
				b.WriteString(columns[i].crossing + strings.Repeat("─", width))
			}
			b.WriteByte('\n')
		}
	}
	return b.String()
}

func plainRows(t report.Table) (all [][]string, heads int) {
	head, rows := grid(t)
	if head != nil {
		rows, heads = slices.Insert(rows, 0, head), 1
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = plain(cell)
		}
		all = append(all, cells)
	}
	return all, heads
}

func textTable(t report.Table) string {
	columns := make([]textColumn, len(t.Columns))
	for i, column := range t.Columns {
		if i > 0 {
			columns[i].before, columns[i].crossing = "  ", "  "
		}
		if column.Numeric {
			columns[i].share = 1
		}
	}
	rows, heads := plainRows(t)
	return aligned(columns, rows, heads)
}

// tableauTable is a tableau without its lines and shading. Its weights are its first row.
func tableauTable(t report.Tableau) report.Table {
	table := report.Table{Columns: []report.Column{{}, {Head: t.Input + gloss(t)}}}
	weights := []styled.Text{"", ""}
	for _, column := range t.Columns {
		table.Columns, weights = append(table.Columns, report.Column{Head: column.Head}), append(weights, column.Weight)
	}
	if weighted(t) {
		table.Rows = append(table.Rows, weights)
	}
	for _, row := range t.Rows {
		cells := append(make([]styled.Text, 0, len(table.Columns)), styled.Text(row.Hand.Symbol()), styled.Text(row.Label)+" "+row.Form)
		for _, cell := range row.Cells {
			cells = append(cells, cell.Text)
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

func textTableau(t report.Tableau) string {
	columns := []textColumn{{}, {before: " ", crossing: "─"}}
	for i := range t.Columns {
		rule := [...]textColumn{report.Solid: {" │ ", "─┼─", 0.5}, report.Dashed: {" ┆ ", "─┼─", 0.5}, report.Double: {" ║ ", "─╫─", 0.5}}
		columns = append(columns, rule[leftRule(t, i)])
	}
	rows, heads := plainRows(tableauTable(t))
	if weighted(t) {
		heads++
	}
	return aligned(columns, rows, heads)
}

// textGraph lists what stands directly below each node.
func textGraph(g report.Graph) string {
	below, linked := make([][]string, len(g.Nodes)), make([]bool, len(g.Nodes))
	for _, e := range g.Edges {
		name := plain(g.Nodes[e.To])
		if remark := edgeRemark(e); remark != "" {
			name += " (" + remark + ")"
		}
		below[e.From] = append(below[e.From], name)
		linked[e.From], linked[e.To] = true, true
	}
	sign := " ≫ "
	if g.Arrows {
		sign = " ⇒ "
	}
	var rows [][]string
	var loose []styled.Text
	for i, node := range g.Nodes {
		if below[i] != nil {
			rows = append(rows, []string{plain(node), strings.Join(below[i], ", ")})
		} else if !linked[i] {
			loose = append(loose, node)
		}
	}
	out := aligned([]textColumn{{before: "  "}, {before: sign}}, rows, 0)
	if loose != nil {
		out += folded("Unconnected: " + styled.Join(loose, ", "))
	}
	return out
}

func edgeRemark(e report.Edge) string {
	var remarks []string
	if e.Dashed {
		remarks = append(remarks, "fixed in advance")
	}
	if e.Alert {
		remarks = append(remarks, "broken by the ranking")
	}
	return strings.Join(remarks, ", ")
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// byCategory has a row for each category of a plot, and a column for each series.
func byCategory(p report.Plot) report.Table {
	t := report.Table{Columns: []report.Column{{Head: styled.Literal(p.XLabel)}}}
	for _, name := range p.Categories {
		t.Rows = append(t.Rows, append([]styled.Text{name}, make([]styled.Text, len(p.Series))...))
	}
	for k, s := range p.Series {
		t.Columns = append(t.Columns, report.Column{Head: cmp.Or(s.Name, styled.Literal(p.YLabel)), Numeric: true})
		for i, x := range s.X[:min(len(s.X), len(s.Y))] {
			if x >= 0 && x < float64(len(t.Rows)) {
				t.Rows[int(x)][k+1] = styled.Fixed(s.Y[i], 3)
			}
		}
	}
	return t
}

// plotSummary stands in for a plot where there are no pictures: each series' size and range.
func plotSummary(p report.Plot) report.Table {
	title := "Plot"
	if p.YLabel != "" {
		title += " of " + p.YLabel
	}
	if p.XLabel != "" {
		title += " against " + p.XLabel
	}
	t := report.Table{Columns: []report.Column{{Head: styled.Literal(title)}}}
	for _, head := range []styled.Text{"Points", "First", "Last", "Lowest", "Highest"} {
		t.Columns = append(t.Columns, report.Column{Head: head, Numeric: true})
	}
	for _, s := range p.Series {
		y := slices.DeleteFunc(slices.Clone(s.Y), func(v float64) bool { return !finite(v) })
		row := []styled.Text{s.Name, styled.Integer(len(y))}
		if len(y) > 0 {
			for _, v := range []float64{y[0], y[len(y)-1], slices.Min(y), slices.Max(y)} {
				row = append(row, styled.Fixed(v, 3))
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
