package grid

import (
	"image/color"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// drawing gathers the view's items. Forms stay put while the columns scroll
// under them, and an input's head stays while its rows do.
type drawing struct {
	*Grid
	view scene.Rect
	// from and to are the columns in sight.
	from, to int
	items    []scene.Item
	places   places
}

func (g *Grid) draw(view scene.Rect) []scene.Item {
	if g.set == nil {
		return nil
	}
	l := &g.layout
	d := drawing{Grid: g, view: view, from: max(l.columnAt(view.X-margin), 0), to: min(l.columnAt(view.X+view.W)+1, len(l.Columns))}
	d.to, d.places = max(d.to, d.from), g.placesAtCursor()
	first, end := l.inputAt(view.Y), min(l.inputAt(view.Y+view.H)+1, len(g.set.Inputs))
	for i := first; i < end; i++ {
		d.tableau(i)
	}
	spare := cell{len(g.set.Inputs), headRow, formColumn}
	d.prompt(spare, "Type another input…", figure.CellPad)
	d.cursorAt(spare.input, headRow)
	if l.oneHead() && spare.input > 0 {
		d.drawHead(g.pinned(view))
		if c := g.cursor; c.row < 0 && c.column != formColumn && c.input != g.pinned(view) {
			d.cursorAt(c.input, c.row)
		}
	}
	if g.editing != nil {
		frame, text := g.editBoxes(view)
		ink := l.Accent
		if g.editing.problem != nil {
			ink = l.Alert
		}
		d.items = append(d.items, scene.Box{Rect: frame, Color: l.Paper}, g.editing.buffer.Draw(l.Style, text, true))
		d.items = append(d.items, outline(frame, ink, 2)...)
	}
	g.sample(g.set.Inputs[min(first, end):end])
	return d.items
}

// editBoxes returns the frame of the open cell, grown to fit its text, and the place of that text.
func (g *Grid) editBoxes(view scene.Rect) (frame, text scene.Rect) {
	frame = g.place(g.cursor, view)
	width, indent := g.editing.buffer.Width(), float64(figure.CellPad)
	if g.editing.field.kind == formField {
		indent = figure.HandWidth + g.layout.LabelWidth
		frame.X, frame.W, indent = frame.X+indent-6, frame.W-indent+6, 6
	}
	frame.W = min(max(frame.W, width+2*indent+2), view.W-4)
	frame.X = min(frame.X, view.W-frame.W-2)
	if g.cursor.column != formColumn {
		indent = max(indent, (frame.W-width)/2-1)
	}
	return frame, scene.Rect{X: frame.X + indent, Y: frame.Y, W: frame.W - indent - 4, H: frame.H}
}

func (d *drawing) tableau(i int) {
	l, in, sheet := &d.layout, d.set.Inputs[i], d.sheet(i)
	top := l.rowsTop(i)
	first := max(int((d.view.Y-top)/rowHeight), 0)
	end := min(int((d.view.Y+d.view.H-top)/rowHeight)+1, len(in.Candidates))
	for j := first; j < end; j++ {
		row, y := sheet.Row(j), top+float64(j)*rowHeight
		hand := d.ownHand(i, j, &row, sheet)
		form := append(l.Form(row), hand)
		if i == d.cursor.input && j == d.cursor.row {
			form = append(form, d.pointOut(form, row.Form, 0, d.places.candidate)...)
		}
		d.band(y, append(l.Cells(row, d.from, d.to), d.overrides(in.Candidates[j])...), form)
		if row.Form == "" {
			d.prompt(cell{i, j, formColumn}, "candidate", figure.HandWidth+l.LabelWidth)
		}
	}
	d.drawEvidence(i, first, end)
	d.prompt(cell{i, len(in.Candidates), formColumn}, "Type another candidate…", figure.HandWidth)
	for j := first; j <= end; j++ {
		d.cursorAt(i, j)
	}
	if in.Note != "" {
		d.band(top+float64(len(in.Candidates)+1)*rowHeight-4, nil, l.note(in).Items)
	}
	if !l.oneHead() || i != d.pinned(d.view) {
		d.drawHead(i)
	}
	if h := d.hover; h.part == onLine && h.input == i && h.column+1 < len(l.Edges) {
		y, _ := d.head(i, d.view)
		line := scene.Rect{X: l.Edges[h.column+1] - 2, W: 5, H: top + float64(len(in.Candidates))*rowHeight - y}
		d.band(y, []scene.Item{scene.Box{Rect: line, Color: ui.Tint(l.Accent, 0x70)}}, nil)
	}
}

// ownHand takes over the hand where the editor has more to say than a page: it
// is faint for a winner that nobody has chosen, and under the pointer.
func (d *drawing) ownHand(i, j int, row *report.TableauRow, sheet *tableaux.Sheet) scene.Item {
	hand := report.NoHand
	if sheet.Target < 0 {
		hand, row.Hand = row.Hand, report.NoHand
	}
	ink := d.layout.Muted
	if d.hover.part == onHand && d.hover.input == i && d.hover.row == j && row.Hand == report.NoHand {
		hand, ink = report.Wins, d.layout.Accent
	}
	return d.layout.Place(styled.Text(hand.Symbol()).With(styled.Serif), scene.Rect{W: figure.HandWidth, H: rowHeight}, figure.Centre, figure.FormSize+2, ink)
}

func (d *drawing) drawHead(i int) {
	l, in := &d.layout, d.set.Inputs[i]
	y, full := d.head(i, d.view)
	height, names := float64(rowHeight), []scene.Item(nil)
	if full {
		height, names = l.HeadHeight, d.names()
	}
	d.items = append(d.items, scene.Box{Rect: scene.Rect{Y: y - d.view.Y, W: d.view.W, H: height}, Color: l.Paper})
	if !full {
		names = append(l.Cells(report.TableauRow{Cells: make([]report.TableauCell, len(l.Columns))}, d.from, d.to), l.Underline(d.from, d.to, height))
	}
	var input styled.Text
	if in.Form != "" || in.Gloss != "" {
		input = styled.Input(in.Form)
	} else {
		d.prompt(cell{i, headRow, formColumn}, "input", figure.CellPad)
	}
	corner := l.Corner(input, in.Gloss, height)
	if i == d.cursor.input {
		slash := (len(input.String()) - len(in.Form.String())) / 2
		corner = append(corner, d.pointOut(corner, input, slash, d.places.input)...)
	}
	d.band(y, names, corner)
	d.cursorAt(i, headRow)
	if l.Weighted {
		d.cursorAt(i, weightRow)
	}
}

func (d *drawing) names() []scene.Item {
	l := &d.layout
	items := l.Heads(d.from, d.to)
	if !d.desk.Presenting {
		items = append(items, l.Place("+", scene.Rect{X: l.Width(), W: spareColumn - 2, H: rowHeight}, figure.Centre, 17, l.Muted))
	}
	for column := d.from; column < d.to; column++ {
		items = append(items, d.badge(column)...)
		if d.covered(column) {
			box := scene.Rect{X: l.Edges[column] + 2, Y: 2, W: l.Edges[column+1] - l.Edges[column] - 4, H: l.HeadHeight - 5}
			items = append(items, scene.Box{Rect: box, Color: ui.Tint(l.Paper, 0xb0)})
		}
		if l.Columns[column].Head == "" {
			box := scene.Rect{X: l.Edges[column], W: l.Edges[column+1] - l.Edges[column], H: rowHeight}
			items = append(items, l.Place("constraint", box, figure.Centre, figure.ProseSize, ui.Tint(l.Muted, 0xc0)))
		}
	}
	return items
}

// covered reports whether a constraint's column is yet to be revealed. Its name is then faint, or it would pass for one without marks.
func (d *drawing) covered(column int) bool {
	return d.constraintAt(column) >= 0 && len(d.set.Constraints)-(column-d.firstConstraint()) < d.Options.Covered
}

// band adds a row at a height of the drawing: its columns, then its form.
func (d *drawing) band(y float64, columns, form []scene.Item) {
	frozen := d.layout.frozen(d.view)
	scrolled := scene.Point{X: margin - d.view.X, Y: y - d.view.Y}
	still := scene.Point{X: margin, Y: scrolled.Y}
	if frozen == 0 {
		still = scrolled
	}
	d.items = append(d.items, scene.Group{Offset: scrolled, Clip: d.beyond(frozen), Items: columns}, scene.Group{Offset: still, Items: form})
}

// beyond returns the part of the view to the right of x.
func (d *drawing) beyond(x float64) scene.Rect { return scene.Rect{X: x, W: d.view.W, H: d.view.H + 2} }

func (d *drawing) prompt(c cell, text styled.Text, indent float64) {
	if d.desk.Presenting && c != d.cursor {
		return
	}
	box := d.place(c, d.view)
	box.X += indent
	d.items = append(d.items, d.layout.Place(text, box, figure.Left, figure.ProseSize, ui.Tint(d.layout.Muted, 0xc0)))
}

// cursorAt draws whatever part of the selection, the cursor and a dragged column lies in one row.
func (d *drawing) cursorAt(input, row int) {
	l := &d.layout
	first, last := d.block()
	dragging := d.drag != nil && d.drag.base != nil
	here := cell{input, row, formColumn}
	if !dragging && (compareRows(first, here) > 0 || compareRows(here, last) > 0) {
		return
	}
	for column := first.column; column <= last.column; column++ {
		c := cell{input, row, column}
		if c != d.clamp(c) || column != formColumn && (column < d.from || column > d.to) {
			continue
		}
		box := d.place(c, d.view)
		if d.spareRow(c) {
			box.Y, box.W, box.H = box.Y+2, max(box.W, 215), box.H-4
		}
		var items []scene.Item
		if dragging || first != last {
			items = append(items, scene.Box{Rect: box, Color: ui.Tint(l.Accent, 0x26)})
		}
		if c == d.cursor && d.editing == nil && d.focused {
			items = append(items, outline(box, l.Accent, 3)...)
		} else if c == d.cursor && d.editing == nil {
			items = append(items, outline(box, ui.Tint(l.Accent, 0x60), 2)...)
		}
		clip := d.beyond(0)
		if column != formColumn {
			clip = d.beyond(l.frozen(d.view) - 1)
		}
		d.items = append(d.items, scene.Group{Clip: clip, Items: items})
	}
}

// drawEvidence tints the highlighted pairs, and marks in the loser's row which constraints prefer which.
func (d *drawing) drawEvidence(i, first, end int) {
	l, candidates := &d.layout, d.set.Inputs[i].Candidates
	done := map[int]bool{}
	for _, pair := range d.evidence {
		for _, j := range []int{pair.Winner, pair.Loser} {
			if pair.Tableau != i || j < first || j >= end || done[j] {
				continue
			}
			done[j] = true
			tint := color.NRGBA{R: 0xf0, G: 0xb4, B: 0x28, A: 0x38}
			cells := []scene.Item{scene.Box{Rect: scene.Rect{W: l.Width(), H: rowHeight}, Color: tint}}
			for column := d.from; column < d.to && d.Options.View == tableaux.Marks; column++ {
				if k := d.constraintAt(column); k >= 0 && candidates[pair.Winner].Marks[k] != candidates[j].Marks[k] {
					letter, ink := styled.Text("W"), l.Accent
					if candidates[pair.Winner].Marks[k] > candidates[j].Marks[k] {
						letter, ink = "L", l.Alert
					}
					cells = append(cells, l.Place(ui.Bold(letter), scene.Rect{X: l.Edges[column] + 3, Y: rowHeight - 14, H: 14}, figure.Left, 11, ink))
				}
			}
			form := []scene.Item{scene.Box{Rect: scene.Rect{X: -8, Y: 2, W: 4, H: rowHeight - 3}, Color: l.Alert}}
			if l.frozen(d.view) > 0 {
				form = append(form, scene.Box{Rect: scene.Rect{W: l.Edges[0], H: rowHeight}, Color: tint})
			}
			d.band(l.bounds(cell{i, j, formColumn}).Y, cells, form)
		}
	}
}

func outline(r scene.Rect, ink color.NRGBA, width float64) []scene.Item {
	r.W, r.H = r.W+1, r.H+1
	return scene.Outline(r, ink, width)
}
