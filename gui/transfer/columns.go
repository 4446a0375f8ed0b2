package transfer

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats/table"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// readKind reads the files as the import's kind. A plain table is shown first, for its columns to be chosen.
func (im Import) readKind() (then func()) {
	own, err := exchange.ReadOwn(im.Kind, im.Files...)
	if own != nil && err == nil {
		return func() { im.confirm(exchange.Opening(own)) }
	}
	var sheets []*table.Sheet
	if err == nil {
		sheets, err = exchange.Sheets(im.Files[0])
	}
	if err != nil {
		return func() { im.Fail(err, false, nil) }
	}
	return func() { newColumnChooser(im, sheets) }
}

// otherKinds returns a button that reads the files as something other than tableaux, after closing a dialog.
func (im Import) otherKinds(d *ui.Dialog) *ui.Button {
	return ui.NewMenuButton("These are not tableaux, but", func() (items []*fyne.MenuItem) {
		for _, kind := range catalogue.Kinds {
			if kind.Imports() {
				items = append(items, fyne.NewMenuItem(kind.Title, func() {
					d.Close()
					im.Kind = kind
					im.Run()
				}))
			}
		}
		return items
	})
}

// columnChooser shows a spreadsheet, and lets the user say what its columns hold.
type columnChooser struct {
	Import
	columns  exchange.Columns
	cells    *ui.Table
	outcome  *ui.Text
	checking ui.Latest
}

func newColumnChooser(im Import, sheets []*table.Sheet) {
	c := &columnChooser{Import: im, cells: ui.NewTable(), outcome: ui.Prose("")}
	header := ui.NewCheck("The first row has headings", false, func(on bool) {
		c.columns.Header = on
		c.check()
	})
	guess := func(i int) {
		c.columns = exchange.GuessColumns(sheets[i], im.Kind.Sheets[0])
		header.SetChecked(c.columns.Header)
		c.check()
	}
	var names []string
	for _, sheet := range sheets {
		names = append(names, sheet.Name)
	}
	sheet := ui.Row(6, ui.Label("Sheet"), ui.NewChoice(names, 0, guess).Button)
	ui.Show(sheet, len(sheets) > 1)
	byKeyboard := ui.NewMenuButton("Columns", func() (items []*fyne.MenuItem) {
		for column, name := range c.columns.Names[:min(len(c.columns.Names), 24)] {
			items = append(items, ui.Submenu(table.ColumnName(column)+": "+name, c.nameItems(column)...))
		}
		return items
	})
	c.cells.OnHead = func(column int, at fyne.Position) {
		if column > 0 {
			ui.PopMenu(c.cells, at, c.nameItems(column-1))
		}
	}
	c.cells.Dim = func(row, column int) bool {
		return column > 0 && (row < c.columns.FirstRow() || row >= c.columns.End || c.columns.Names[column-1] == "")
	}
	top := ui.Column(8, ui.Flow(16, sheet, header, byKeyboard), ui.Hint("Click a column’s head to say what it holds. Greyed cells are left out."))
	title := styled.Literal(im.Kind.Title + ": which columns of " + filepath.Base(im.Files[0].Name) + "?")
	d := ui.NewDialog(im.Desk.Canvas, title, 900, 620, ui.Frame(top, c.outcome, nil, nil, ui.Pad(8, 0, c.cells)))
	d.Add(ui.NewButton("Cancel", d.Close))
	ok := d.Add(ui.NewPrimary("Import", func() {
		c.read(func(read *analysis.Import) {
			d.Close()
			im.Take(exchange.Opening(read), im)
		})
	}))
	guess(0)
	d.Show(ok)
}

func (c *columnChooser) nameItems(column int) (items []*fyne.MenuItem) {
	offer := func(label, name string) {
		items = append(items, ui.Checked(label, c.columns.Names[column] == name, func() {
			names := slices.Clone(c.columns.Names)
			if at := slices.Index(names, name); at >= 0 {
				names[at] = ""
			}
			names[column], c.columns.Names = name, names
			c.check()
		}))
	}
	for _, name := range c.columns.To.Names() {
		offer(name, name)
	}
	if c.columns.To.More != nil {
		own := c.columns.OwnName(column)
		offer(own, own)
	}
	offer("Leave it out", "")
	return items
}

func (c *columnChooser) check() {
	heads := make([]string, len(c.columns.Names))
	for i, name := range c.columns.Names {
		heads[i] = strings.TrimSpace(name + " ▾")
	}
	showSheet(c.cells, c.columns.From, heads)
	c.read(func(*analysis.Import) {})
}

// read says what would come of the columns as they are and, unless that is an error, calls then.
func (c *columnChooser) read(then func(*analysis.Import)) {
	columns := c.columns
	c.checking.Run(c.Desk.Background, func(ctx context.Context) {
		read, err := exchange.ImportTable(c.Kind, columns)
		c.Desk.Deliver(ctx, func() {
			if err != nil {
				c.outcome.In(ui.Alert).SetText(ui.Sentence(err))
				return
			}
			c.outcome.In(ui.Ink).SetText(ui.Bold("This gives " + styled.Count(read.Documents[0].Tables[0].Len(), "row") + "."))
			then(read)
		})
	})
}

// showSheet fills a table with a spreadsheet's cells, after a column of row numbers.
func showSheet(t *ui.Table, sheet *table.Sheet, heads []string) {
	showCells(t, sheet.Rows(), sheet.Cell, table.ColumnName, heads)
}

// showCells heads each column with its title, and below that with what it holds.
func showCells(t *ui.Table, rows int, cell func(row, column int) string, title func(column int) string, heads []string) {
	const longestCell = 28
	columns := []report.Column{{Numeric: true}}
	for column, head := range heads {
		columns = append(columns, report.Column{Head: styled.Literal(title(column) + "\n" + strings.ReplaceAll(head, " ", "\u00a0"))})
	}
	t.Set(columns, rows, func(row int) []styled.Text {
		cells := []styled.Text{styled.Integer(row + 1)}
		for column := range heads {
			text := []rune(cell(row, column))
			if len(text) > longestCell {
				text = append(text[:longestCell], '…')
			}
			cells = append(cells, styled.Literal(string(text)))
		}
		return cells
	})
}
