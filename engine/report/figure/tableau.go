package figure

import (
	"math"
	"strings"

	"harmonium/engine/report"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// TableauGrid sizes the columns of one tableau.
func TableauGrid(t report.Tableau, style Style, room float64) *Grid {
	content := Content{Input: HeadingWidth(t.Input, t.Gloss), Cells: make([]float64, len(t.Columns))}
	for _, row := range t.Rows {
		content.Label = max(content.Label, SerifWidth(styled.Text(row.Label)))
		content.Form = max(content.Form, SerifWidth(row.Form))
		for i, cell := range row.Cells {
			content.Cells[i] = max(content.Cells[i], SerifWidth(cell.Text))
		}
	}
	return NewGrid(style, t.Columns, content, room)
}

func (p *Page) tableau(t report.Tableau) {
	g := TableauGrid(t, p.style, p.width)
	words := min(max(g.Width(), 320), p.width)
	p.prose(t.Caption.With(styled.Serif), words, FormSize-2, g.Ink, true)
	if t.Caption != "" {
		p.H += 4
	}
	head := p.add(band{w: g.Width(), h: g.HeadHeight, keep: true, draw: func() []scene.Item {
		return append(g.Heads(0, len(t.Columns)), g.Corner(t.Input, t.Gloss, g.HeadHeight)...)
	}})
	for i, row := range t.Rows {
		keep := i < len(t.Rows)-1 && len(t.Rows) <= ShortTable
		p.add(band{w: g.Width(), h: RowHeight, head: head, keep: keep, draw: func() []scene.Item {
			return append(g.Cells(row, 0, len(t.Columns)), g.Form(row)...)
		}})
	}
	p.H++
	if t.Note != "" {
		p.H += 4
		p.prose(styled.Literal(t.Note).With(styled.Serif), words, ProseSize, g.Muted, false)
	}
}

func glossText(gloss string) styled.Text {
	if gloss == "" {
		return ""
	}
	return styled.Literal("  ‘" + gloss + "’").With(styled.Serif)
}

// HeadingWidth estimates the width of an input with its gloss.
func HeadingWidth(input styled.Text, gloss string) float64 {
	return SerifWidth(input) + typeset.Estimate(glossText(gloss), smallHeadSize)
}

// A band of a tableau is drawn in two parts, so that a view can scroll the
// columns under the forms. Each band starts at y = 0 with the line above it.

// Corner draws the input's cell.
func (g *Grid) Corner(input styled.Text, gloss string, height float64) []scene.Item {
	box := scene.Rect{X: CellPad, W: g.Edges[0] - CellPad - 4, H: height}
	frame := append(g.formFrame(height), g.across(0, g.Edges[0], height-2))
	if HeadingWidth(input, gloss) > box.W {
		return append(frame, g.squeeze(input.With(styled.Serif)+glossText(gloss), box))
	}
	form := g.Place(input.With(styled.Serif), box, Left, FormSize, g.Ink)
	meaning := scene.Label{At: form.At, Text: glossText(gloss), Size: smallHeadSize, Color: g.Muted}
	meaning.At.X += typeset.Width(form.Text, FormSize)
	return append(frame, form, meaning)
}

// Form draws a candidate's hand, letter and form.
func (g *Grid) Form(row report.TableauRow) []scene.Item {
	ink, left := g.Ink, HandWidth+g.LabelWidth
	if row.Hand.Alert() {
		ink = g.Alert
	}
	return append(g.formFrame(RowHeight),
		g.Place(styled.Text(row.Hand.Symbol()).With(styled.Serif), scene.Rect{W: HandWidth, H: RowHeight}, Centre, FormSize+2, ink),
		g.Place(styled.Text(row.Label).With(styled.Serif), scene.Rect{X: HandWidth, H: RowHeight}, Left, FormSize, g.Ink),
		g.squeeze(row.Form.With(styled.Serif), scene.Rect{X: left, W: g.Edges[0] - left - 4, H: RowHeight}))
}

// Squeezed is the share of its width that a form needs when it is set small, on two lines.
const Squeezed = 0.58 * squeezedSize / FormSize

const squeezedSize = 13.0

// squeeze sets a form in a box: smaller if it is too long, and then on two lines.
func (g *Grid) squeeze(form styled.Text, box scene.Rect) scene.Item {
	size := math.Floor(FormSize * box.W / max(typeset.Estimate(form, FormSize), box.W))
	if size > squeezedSize {
		return g.Place(form, box, Left, size, g.Ink)
	}
	lines := typeset.Wrap(form, squeezedSize, box.W)
	if len(lines) > 2 {
		// Breaking at spaces wastes too much, so break anywhere.
		lines = typeset.Wrap(styled.Text(strings.ReplaceAll(string(form), " ", "\u00a0")), squeezedSize, box.W)
	}
	var group scene.Group
	box.Y -= float64(len(lines)-1) * (squeezedSize + 3) / 2
	for _, line := range lines {
		group.Items = append(group.Items, g.Place(line, box, Left, squeezedSize, g.Ink))
		box.Y += squeezedSize + 3
	}
	return group
}

func (g *Grid) formFrame(height float64) []scene.Item {
	right := g.Edges[0]
	return []scene.Item{g.across(0, right, 0), g.across(0, right, height), g.down(0, height), g.down(right-2, height), g.down(right, height)}
}

// Heads draws the heads of the columns in the range from, to.
func (g *Grid) Heads(from, to int) []scene.Item {
	var items []scene.Item
	for i := from; i < to; i++ {
		box := scene.Rect{X: g.Edges[i], W: g.Edges[i+1] - g.Edges[i], H: g.HeadHeight}
		if g.Weighted {
			box.H -= WeightHeight
			weight := scene.Rect{X: box.X, Y: box.H - 5, W: box.W, H: WeightHeight}
			items = append(items, g.Place(g.Columns[i].Weight.With(styled.Serif), weight, Centre, smallHeadSize, g.Accent))
		}
		for n, line := range g.heads[i] {
			shift := (float64(n) - float64(len(g.heads[i])-1)/2) * headLeading
			label := g.Place(line, scene.Rect{X: box.X, Y: shift - 1, W: box.W, H: box.H}, Centre, g.headSize, g.Ink)
			if g.upright && turns(g.Columns[i]) {
				label.At, label.Upright = scene.Point{X: box.X + box.W/2 + shift + g.headSize*0.33, Y: box.H - 8}, true
			}
			items = append(items, label)
		}
	}
	items = append(items, g.Underline(from, to, g.HeadHeight))
	return g.rules(items, from, to, g.HeadHeight)
}

// Underline doubles the line under a head of some height.
func (g *Grid) Underline(from, to int, height float64) scene.Item {
	return g.across(g.Edges[from], g.Edges[to], height-2)
}

// Cells draws a row's cells in the range from, to.
func (g *Grid) Cells(row report.TableauRow, from, to int) []scene.Item {
	var items []scene.Item
	for i := from; i < to; i++ {
		cell, box := row.Cells[i], scene.Rect{X: g.Edges[i], W: g.Edges[i+1] - g.Edges[i], H: RowHeight}
		if cell.Shaded {
			items = append(items, scene.Box{Rect: box, Color: g.Shade})
		}
		if cell.Text != "" {
			items = append(items, g.Place(cell.Text.With(styled.Serif), box, Centre, FormSize, g.Ink))
		}
	}
	return g.rules(items, from, to, RowHeight)
}

func (g *Grid) rules(items []scene.Item, from, to int, height float64) []scene.Item {
	for i := max(from, 1); i < to; i++ {
		switch x := g.Edges[i]; g.Columns[i].Left {
		case report.Solid:
			items = append(items, g.down(x, height))
		case report.Double:
			items = append(items, g.down(x, height), g.down(x-2, height))
		case report.Dashed:
			ends := []scene.Point{{X: x + 0.5, Y: 2}, {X: x + 0.5, Y: height}}
			items = append(items, scene.Path{Points: ends, Stroke: g.Ink, Width: 1, Dashes: []float64{3, 3}})
		}
	}
	return append(items, g.down(g.Edges[to], height), g.across(g.Edges[from], g.Edges[to], 0), g.across(g.Edges[from], g.Edges[to], height))
}

func (g *Grid) across(left, right, y float64) scene.Item {
	return scene.Box{Rect: scene.Rect{X: left, Y: y, W: right - left + 1, H: 1}, Color: g.Ink}
}

func (g *Grid) down(x, height float64) scene.Item {
	return scene.Box{Rect: scene.Rect{X: x, W: 1, H: height}, Color: g.Ink}
}
