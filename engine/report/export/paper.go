package export

import (
	"slices"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
)

// Paper is A4. A pixel is two thirds of a point on it, which sets forms in 12 points.
const (
	paperWidth, paperHeight, paperMargin = 595.28, 841.89, 56.7

	pointsPerPixel = 2.0 / 3
	paperRoom      = 722
	paperDepth     = 1080
	// leastScale keeps a table legible; one that needs less is continued beneath.
	leastScale = 0.7
)

// shrink is the scale at which something fits the width of the paper.
func shrink(width float64) float64 { return min(1, paperRoom/width) }

// forPaper splits each tableau or table that is far too wide into several with some of its columns.
func forPaper(blocks []report.Block, style figure.Style) []report.Block {
	var out []report.Block
	for _, block := range report.Flat(blocks) {
		switch b := block.(type) {
		case report.Tableau:
			out = append(out, divided(len(b.Columns), func(from, to int) (report.Block, float64) {
				part := tableauColumns(b, from, to)
				return part, figure.TableauGrid(part, style, paperRoom).Width()
			})...)
		case report.Table:
			out = append(out, divided(len(b.Columns)-1, func(from, to int) (report.Block, float64) {
				part := tableColumns(b, from, to)
				return part, figure.WrappedTableGrid(part, style, paperRoom).Width()
			})...)
		default:
			out = append(out, block)
		}
	}
	return out
}

// divided cuts columns into the fewest even parts that each fit.
func divided(columns int, part func(from, to int) (report.Block, float64)) []report.Block {
	for n := 1; ; n += 1 + n/8 {
		n = max(min(n, columns), 1)
		var parts []report.Block
		for i := range n {
			block, width := part(columns*i/n, columns*(i+1)/n)
			if shrink(width) < leastScale && n < columns {
				break
			}
			parts = append(parts, block)
		}
		if len(parts) == n {
			return parts
		}
	}
}

const continued styled.Text = "(continued)"

func tableauColumns(t report.Tableau, from, to int) report.Tableau {
	if from > 0 {
		t.Caption = continued
	}
	if to < len(t.Columns) {
		t.Note = ""
	}
	t.Columns, t.Rows = t.Columns[from:to], slices.Clone(t.Rows)
	for i := range t.Rows {
		t.Rows[i].Cells = t.Rows[i].Cells[from:to]
	}
	return t
}

// tableColumns keeps the first column, which names the rows, and a range of the others.
func tableColumns(t report.Table, from, to int) report.Table {
	if to-from == len(t.Columns)-1 {
		return t
	}
	part := report.Table{Caption: t.Caption, Columns: slices.Concat(t.Columns[:1], t.Columns[from+1:to+1])}
	if from > 0 {
		part.Caption = continued
	}
	_, rows := grid(t)
	for _, row := range rows {
		part.Rows = append(part.Rows, slices.Concat(row[:1], row[from+1:to+1]))
	}
	return part
}

// pictures serves the writers that show figures as they are drawn.
type pictures struct {
	style figure.Style
	// show is given a drawing and a description of it.
	show func(scene.Scene, string)
}

func (p pictures) figure(f report.Figure) {
	description := f.Title().String()
	switch f := f.(type) {
	case report.Graph:
		description = "Diagram. " + textGraph(f)
	case report.Plot:
		description = plotSummary(f).Columns[0].Head.String()
	case report.Tree:
		description = "Tree. " + plain(bracketed(f.Root))
	}
	p.show(padded(figure.Draw(f, p.style, paperRoom-2*picturePad, 0).Scene), description)
}

// paperScale is the scale at which a drawing fits a sheet, under its caption.
func paperScale(s scene.Scene) float64 { return min(shrink(s.W), paperDepth*0.88/s.H) }
