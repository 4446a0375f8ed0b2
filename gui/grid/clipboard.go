package grid

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// copied remembers the last copy, since the clipboard holds no styles.
type copied struct {
	text  string
	cells [][]styled.Text
	// breaks are the rows at which the block went on into another tableau.
	breaks []int
	// set is there instead of cells if whole tableaux were copied.
	set *tableau.Set
}

// wholeSelected reports whether the selection is one or more whole tableaux.
func (g *Grid) wholeSelected() bool {
	first, last := g.block()
	return !g.spareInput(first) && first.row == headRow && first.column == formColumn && last.row != headRow &&
		last.column >= g.firstConstraint()+len(g.set.Constraints)-1 && last.row >= len(g.set.Inputs[last.input].Candidates)-1
}

// cut removes whole tableaux, and clears anything less.
func (g *Grid) cut() {
	if g.copy(); g.wholeSelected() {
		g.remove(theInput)
	} else {
		g.clear()
	}
}

func (g *Grid) copy() {
	first, last := g.block()
	g.copied = copied{}
	var cells [][]styled.Text
	if g.wholeSelected() {
		g.copied.set, cells = g.wholeTableaux()
	} else {
		for c := range g.selectedRows() {
			if c.row == 0 && c.input > first.input {
				g.copied.breaks = append(g.copied.breaks, len(cells))
			}
			var row []styled.Text
			for ; c.column <= min(last.column, len(g.layout.Columns)-1); c.column++ {
				row = append(row, g.cellText(c))
			}
			cells = append(cells, row)
		}
		g.copied.cells = cells
	}
	plain := make([][]string, len(cells))
	for i, row := range cells {
		for _, text := range row {
			plain[i] = append(plain[i], text.String())
		}
	}
	g.copied.text = table.Join(plain)
	fyne.CurrentApp().Clipboard().SetContent(g.copied.text)
}

func (g *Grid) cellText(c cell) styled.Text {
	switch f := g.fieldAt(c); {
	case f.kind != computed:
		return f.text(g.set)
	case c.row >= 0:
		return styled.Text(strings.Replace(g.sheet(c.input).Row(c.row).Cells[c.column].Text.String(), "−", "-", 1))
	case c.row == headRow:
		return g.layout.Columns[c.column].Head
	}
	return ""
}

// wholeTableaux returns the selected tableaux, and the same in the layout that
// spreadsheets and the other tools use.
func (g *Grid) wholeTableaux() (*tableau.Set, [][]styled.Text) {
	from, to := g.Selection()
	set := g.set.Edit(func(d *tableau.Draft) {
		d.Inputs = d.Inputs[from:to]
		for range g.Options.Language {
			d.DeleteLanguage(0)
		}
		d.Languages = d.Languages[:1]
	})
	order := g.grammar().Ranking.Order()
	rows := [][]styled.Text{{"Input", "Candidate", "Frequency"}}
	for _, k := range order {
		rows[0] = append(rows[0], set.Constraints[k].Name)
	}
	for _, in := range set.Inputs {
		input := in.Form
		for j, c := range in.Data(0).Candidates {
			row := []styled.Text{input, in.Candidates[j].Form, numberText(c.Frequency)}
			for _, k := range order {
				row = append(row, numberText(c.Marks[k]))
			}
			rows, input = append(rows, row), ""
		}
	}
	return set, rows
}

// paste fills cells from the cursor on. Whole tableaux are added instead, with
// their constraints matched by name, so that they overwrite nothing.
func (g *Grid) paste(text string) {
	cells, breaks := g.copied.cells, g.copied.breaks
	if text != g.copied.text {
		cells, breaks = nil, nil
		for _, row := range table.Split(text) {
			cells = append(cells, make([]styled.Text, len(row)))
			for i, plain := range row {
				cells[len(cells)-1][i] = styled.Literal(strings.ReplaceAll(plain, "\n", " "))
			}
		}
	} else if g.copied.set != nil {
		g.addTableaux(g.copied.set)
		return
	}
	width := 0
	for _, row := range cells {
		width = max(width, len(row))
	}
	start, _ := g.block()
	switch {
	case width == 0:
		g.desk.Say("The clipboard holds no text.")
	case len(cells) == 1 && width == 1 && g.cursor != g.anchor:
		g.rewrite("Paste", func(field, styled.Text) styled.Text { return cells[0][0] })
	case len(cells) > 1 && width > 1 && start.column == formColumn && (start.row == headRow || hasText(cells, 1) && g.constraintAt(0) >= 0 && width > 3):
		g.desk.PasteTableaux(text, g.addTableaux)
	case g.roomFor(len(cells), max(start.column+width-len(g.layout.Columns), 0)):
		g.pasteCells(start, cells, breaks)
	}
}

// hasText reports whether most of a column holds something other than violations.
func hasText(cells [][]styled.Text, column int) bool {
	words := 0
	for _, row := range cells {
		if column < len(row) {
			if _, _, err := parseCell(row[column], row[column].String()); err != nil {
				words++
			}
		}
	}
	return words*2 > len(cells)
}

func (g *Grid) addTableaux(set *tableau.Set) {
	if !g.roomFor(set.Size(), max(len(set.Constraints)-len(g.set.Constraints), 0)) {
		return
	}
	at := min(g.at().input+1, len(g.set.Inputs))
	g.edit("Paste tableaux", func(d *tableau.Draft) {
		if d.IsBlank() && len(d.Languages) == 1 {
			d.Inputs, at = nil, 0
			d.SetConstraints(nil)
			d.Merge(set, at, g.Options.Language)
			d.Apply(g.Options.Language, set.Languages[0].Grammar)
			d.Fixed = set.Fixed
			return
		}
		if !g.spareInput(g.cursor) && d.Inputs[at-1].IsBlank() {
			d.Inputs, at = slices.Delete(d.Inputs, at-1, at), at-1
		}
		d.Merge(set, at, g.Options.Language)
	})
	g.moveTo(cell{at, headRow, formColumn}, false)
}

// pasteCells writes a block. A block of forms makes the candidates that it
// needs, and one of numbers runs on into the next tableau.
func (g *Grid) pasteCells(start cell, cells [][]styled.Text, breaks []int) {
	var problem error
	c, end := start, start
	set := g.set.Edit(func(d *tableau.Draft) {
		for r, row := range cells {
			if slices.Contains(breaks, r) && c.input+1 < len(d.Inputs) && c.row == len(d.Inputs[c.input].Candidates) {
				c.input, c.row = c.input+1, 0
			}
			for start.column != formColumn && c.input+1 < len(d.Inputs) && c.row == len(d.Inputs[c.input].Candidates) {
				c.input, c.row = c.input+1, 0
			}
			for i, text := range row {
				c.column = start.column + i
				if err := g.pasteField(c).put(d, text, g.negative()); err != nil {
					problem = fmt.Errorf("the clipboard, row %d, column %d: %w", r+1, i+1, err)
					return
				}
				end = cell{c.input, c.row, max(end.column, c.column)}
			}
			c.row = max(c.row+1, 0)
		}
	})
	if problem != nil {
		ui.Tell(g.desk.Canvas, "Nothing was pasted", ui.Sentence(problem))
		return
	}
	g.do("Paste", set)
	g.moveTo(end, false)
	g.anchor = g.clamp(start)
}

// pasteField is like fieldAt, but has a new constraint for each column past the last.
func (g *Grid) pasteField(c cell) field {
	f := g.fieldAt(c)
	if beyond := c.column - len(g.layout.Columns); beyond >= 0 {
		f.kind, f.constraint = constraintKind(c.row), len(g.set.Constraints)+beyond
	}
	return f
}
