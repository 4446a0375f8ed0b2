package export

import (
	"fmt"
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/styled"
)

// wordTable is a table being written, with the widths that it has on the screen.
type wordTable struct {
	*wordWriter
	widths []int
	scale  float64
	// keep holds the current row on one page with the next.
	keep bool
}

// wordCell is a cell. Its borders are XML, in the order top, left, bottom, right.
type wordCell struct {
	column, span                   int
	borders, fill, layout, justify string
	runs                           string
}

func border(side, line string) string {
	return `<w:` + side + ` w:val="` + line + `" w:sz="4" w:space="0" w:color="auto"/>`
}

// startTable opens a table of columns with some edges, shrunk to fit the paper.
func (w *wordWriter) startTable(edges []float64, pad float64, borders string) *wordTable {
	t, total, columns := &wordTable{wordWriter: w, scale: shrink(edges[len(edges)-1])}, 0, ""
	for i := 1; i < len(edges); i++ {
		width := twips((edges[i] - edges[i-1]) * t.scale)
		t.widths, total, columns = append(t.widths, width), total+width, columns+fmt.Sprintf(`<w:gridCol w:w="%d"/>`, width)
	}
	w.printf(`<w:tbl><w:tblPr><w:tblW w:w="%d" w:type="dxa"/><w:tblBorders>%s</w:tblBorders><w:tblLayout w:type="fixed"/>`+
		`<w:tblCellMar><w:left w:w="%d" w:type="dxa"/><w:right w:w="%[3]d" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>%s</w:tblGrid>`,
		total, borders, twips(pad*t.scale), columns)
	return t
}

// row writes a row. A head is repeated on each page.
func (t *wordTable) row(height float64, head bool, cells []wordCell) {
	t.printf(`<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="%d" w:hRule="atLeast"/>`, twips(height*t.scale))
	if head {
		t.printf("<w:tblHeader/>")
	}
	t.printf("</w:trPr>")
	for _, c := range cells {
		width, properties := t.widths[c.column], ""
		if c.span == 2 {
			width, properties = width+t.widths[c.column+1], `<w:gridSpan w:val="2"/>`
		}
		if c.borders != "" {
			properties += "<w:tcBorders>" + c.borders + "</w:tcBorders>"
		}
		if c.fill != "" {
			properties += `<w:shd w:val="clear" w:color="auto" w:fill="` + c.fill + `"/>`
		}
		// The paragraph's mark has the size of the text, so an empty cell is no taller than a full one.
		text := `<w:jc w:val="` + c.justify + `"/>` + look{size: figure.ProseSize * t.scale}.properties(0, "")
		if head || t.keep {
			text = "<w:keepNext/>" + text
		}
		t.printf(`<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/>%s%s</w:tcPr>%s</w:tc>`, width, properties, c.layout, wordParagraph("Cell", text, c.runs))
	}
	t.printf("</w:tr>")
}

// end closes the table with a paragraph, without which Word would join it to the next.
func (t *wordTable) end(note string) {
	t.printf("</w:tbl>%s", wordParagraph("Note", "", note))
}

func verticalAlign(where string) string { return `<w:vAlign w:val="` + where + `"/>` }

func (w *wordWriter) table(data report.Table) {
	faint := `<w:insideH w:val="single" w:sz="4" w:space="0" w:color="` + hex(w.style.Shade) + `"/>`
	t := w.startTable(figure.WrappedTableGrid(data, w.style, paperRoom).Edges, 6, border("top", "single")+border("bottom", "single")+faint)
	row := func(texts []styled.Text, head bool) {
		cells := make([]wordCell, len(texts))
		for i, text := range texts {
			cells[i] = wordCell{column: i, justify: "left", runs: w.runs(text, look{size: (figure.ProseSize + 0.25) * t.scale, bold: head})}
			if data.Columns[i].Numeric {
				cells[i].justify = "right"
			}
			if head {
				cells[i].borders, cells[i].layout = border("bottom", "single"), verticalAlign("bottom")
			}
		}
		t.row(figure.TableRowHeight-4, head, cells)
	}
	heads, rows := grid(data)
	if heads != nil || rows == nil {
		row(append(heads, make([]styled.Text, len(data.Columns)-len(heads))...), true)
	}
	for i, cells := range rows {
		t.keep = len(rows) <= figure.ShortTable && i < len(rows)-1
		row(cells, false)
	}
	t.end("")
}

func (w *wordWriter) tableau(data report.Tableau) {
	if data.Caption != "" {
		w.body.WriteString(wordParagraph("Caption", "", w.runs(data.Caption, look{})))
	}
	g := figure.TableauGrid(data, w.style, paperRoom)
	t := w.startTable(slices.Concat([]float64{0, figure.HandWidth}, g.Edges), 2,
		border("top", "single")+border("left", "single")+border("bottom", "single")+border("right", "single")+border("insideH", "single"))
	text := func(s styled.Text, size float64, color string) string {
		return w.runs(s, look{size: size * t.scale, color: color})
	}
	middle := verticalAlign("center")
	// cell draws column i's line on both of the cells that it parts, so that it survives editing.
	cell := func(i int, foot, runs string) wordCell {
		c := wordCell{column: i + 2, borders: foot, layout: middle, justify: "center", runs: runs}
		line := [...]string{report.Solid: "single", report.Dashed: "dashSmallGap", report.Double: "double"}
		if i >= 0 {
			c.borders = border("left", line[leftRule(data, i)]) + c.borders
		} else {
			c.justify = "left"
		}
		if i+1 < len(data.Columns) {
			c.borders += border("right", line[leftRule(data, i+1)])
		}
		return c
	}
	corner := func(foot, runs string) []wordCell {
		c := cell(-1, foot, runs)
		c.column, c.span = 0, 2
		return []wordCell{c}
	}
	double := border("bottom", "double")
	foot, height := double, g.HeadHeight
	if g.Weighted {
		foot, height = `<w:bottom w:val="nil"/>`, height-figure.WeightHeight
	}
	size, upright := g.HeadStyle()
	heads := corner(foot, text("\u00a0"+data.Input, figure.FormSize, "")+text(gloss(data), 15, hex(g.Muted)))
	weights := corner(double, "")
	for i, column := range data.Columns {
		head := cell(i, foot, text(styled.Join(g.Head(i), "\n"), size, ""))
		if upright {
			head.layout, head.justify = `<w:textDirection w:val="btLr"/>`+middle, "left"
			head.runs = text("\u00a0"+styled.Join(g.Head(i), "\n\u00a0"), size, "")
		}
		heads, weights = append(heads, head), append(weights, cell(i, double, text(column.Weight, 15, hex(g.Accent))))
	}
	for i := range weights {
		weights[i].borders = `<w:top w:val="nil"/>` + weights[i].borders
	}
	if upright {
		height *= 1.1 // Word's small capitals are larger than the font's own
	}
	if t.row(height, true, heads); g.Weighted {
		t.row(figure.WeightHeight, true, weights)
	}
	for n, row := range data.Rows {
		ink := ""
		if row.Hand.Alert() {
			ink = hex(g.Alert)
		}
		cells := []wordCell{
			{layout: middle, justify: "center", runs: text(styled.Text(row.Hand.Symbol()), figure.FormSize, ink)},
			cell(-1, "", text(styled.Text(row.Label)+" "+row.Form, figure.FormSize, "")),
		}
		for i, content := range row.Cells {
			if cells = append(cells, cell(i, "", text(content.Text, figure.FormSize, ""))); content.Shaded {
				cells[i+2].fill = hex(g.Shade)
			}
		}
		t.keep = len(data.Rows) <= figure.ShortTable && (n < len(data.Rows)-1 || data.Note != "")
		t.row(figure.RowHeight-4, false, cells)
	}
	t.end(w.runs(styled.Literal(data.Note), look{}))
}
