package sheet

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"golang.org/x/text/unicode/norm"

	"harmonium/engine/analysis/exchange"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/indices"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

func (t *Table) copied() string {
	first, last := t.selected()
	rows, cells := t.selectedRows(), make([]string, last.column-first.column+1)
	return table.JoinEach(func(yield func([]string) bool) {
		for _, row := range rows {
			stored := t.data.Row(row)
			clear(cells)
			if copy(cells, stored[min(first.column, len(stored)):]); !yield(cells) {
				return
			}
		}
	})
}

// rewrite changes some rows, which are in order and may lie past the end. One that becomes nil is removed.
func (t *Table) rewrite(label string, rows []int, change func(i int, cells []string) []string) {
	if len(rows) == 0 {
		return
	}
	from, to, i := rows[0], rows[len(rows)-1]+1, 0
	changed := make([][]string, 0, to-from)
	for row := from; row < to; row++ {
		cells := t.data.Row(row)
		if row == rows[i] {
			fresh := make([]string, len(t.data.Columns))
			copy(fresh, cells)
			if cells, i = change(i, fresh), i+1; cells == nil {
				continue
			}
		}
		changed = append(changed, cells)
	}
	t.put(label, t.data.Splice(from, min(to, t.data.Len()), changed...))
}

// clear empties the selected cells, or removes whole rows.
func (t *Table) clear() {
	first, last := t.selected()
	if first != last && first.column == 0 && last.column == len(t.data.Columns)-1 {
		t.deleteRows()
		return
	}
	t.rewrite("Clear", t.selectedRows(), func(_ int, cells []string) []string {
		clear(cells[first.column : last.column+1])
		return cells
	})
}

func (t *Table) deleteRows() {
	t.editor.desk.Settle()
	rows := t.selectedRows()
	first, _ := t.selected()
	if n := len(rows); n > 0 && rows[n-1]-rows[0] == n-1 {
		t.put("Delete rows", t.data.Splice(rows[0], rows[0]+n))
	} else {
		t.rewrite("Delete rows", rows, func(int, []string) []string { return nil })
	}
	t.editor.search()
	t.moveTo(first, false)
	t.editor.desk.Say("Deleted " + styled.Count(len(rows), "row") + ". Undo brings them back.")
}

func (t *Table) insertRow() {
	t.editor.desk.Settle()
	row := t.stored(t.cursor.row)
	t.editor.endSearch()
	t.put("Insert row", t.data.Splice(row, row, nil))
	t.moveTo(cell{row, 0}, false)
}

func (t *Table) paste(text string) {
	block := table.Split(text)
	first, last := t.selected()
	if len(block) == 0 || t.data.Len() == 0 && len(block) > 1 && first == (cell{}) && t.pasteAsFile(text) {
		return
	}
	if len(block) == 1 && len(block[0]) == 1 { // one value fills the selection
		block = slices.Repeat([][]string{slices.Repeat(block[0], last.column-first.column+1)}, last.row-first.row+1)
	}
	rows, width := make([]int, len(block)), 0
	for i, cells := range block {
		rows[i], width = t.stored(first.row+i), max(width, first.column+len(cells))
	}
	if spare := len(t.data.Columns) - first.column; width > len(t.data.Columns) && t.sheet.More == nil {
		ui.Tell(t.editor.desk.Canvas, "That is too wide to paste here", styled.Sprintf("It has %s, and there is room for %d. To choose among them, use Add data, From the clipboard.",
			styled.Count(width-first.column, "column"), spare))
		return
	}
	if err := document.CheckSize(len(block), width); err != nil {
		ui.Tell(t.editor.desk.Canvas, "That is too much for one table", ui.Sentence(err))
		return
	}
	for n := len(t.data.Columns); n < width; n++ {
		t.data = t.data.SpliceColumns(n, n, t.freeColumnName())
	}
	t.rewrite("Paste", rows, func(i int, cells []string) []string {
		for k, text := range block[i] {
			cells[first.column+k] = norm.NFC.String(strings.TrimSpace(text))
		}
		return cells
	})
	t.editor.desk.Say("Pasted " + styled.Count(len(block), "row") + ".")
}

// pasteAsFile fills an empty table as an import would, minding any headings. It reports whether that worked.
func (t *Table) pasteAsFile(text string) bool {
	kind := t.editor.kind
	if t.sheet.Name != kind.Sheets[0].Name {
		return false
	}
	im, err := exchange.Import(kind, "", nil, formats.File{Name: formats.Clipboard, Data: []byte(text)})
	if err != nil {
		return false
	}
	filled := im.Documents[0].Table(t.sheet.Name)
	if filled.Len() == 0 {
		return false
	}
	t.put("Paste", filled)
	t.editor.desk.Say(styled.Literal(strings.Join(append([]string{"Pasted " + styled.Count(filled.Len(), "row").String() + "."}, im.Notes...), " ")))
	return true
}

func (t *Table) freeColumnName() string {
	for n := 1; ; n++ {
		if name := fmt.Sprint(cmp.Or(t.sheet.More.Name, "column"), " ", n); t.data.Column(name) < 0 {
			return name
		}
	}
}

// sort orders the rows by the cursor's column.
func (t *Table) sort(direction int) {
	d := t.editor.desk
	p, data, column := d.Settle(), t.data, t.cursor.column
	d.Task("Sorting", func(context.Context) func() {
		rows := indices.UpTo(data.Len())
		sorted := make([][]string, len(rows))
		for i, row := range table.Sorted(rows, direction, func(row int) string { return data.Cell(row, column) }) {
			sorted[i] = data.Row(row)
		}
		return func() {
			if d.History != nil && d.Settle() == p {
				t.put("Sort", document.NewTable(data.Name, data.Columns, sorted))
				t.editor.search()
			}
		}
	})
}

func (t *Table) askColumnName(title styled.Text, name string, take func(string)) {
	ui.AskName(t.editor.desk.Canvas, title, name, func(typed string) error {
		if typed != name && t.data.Column(typed) >= 0 {
			return fmt.Errorf("another column is called “%s”", typed)
		}
		take(typed)
		return nil
	})
}

func (t *Table) addColumn() {
	t.editor.desk.Settle()
	t.askColumnName("The new column’s name", t.freeColumnName(), func(name string) {
		at := len(t.data.Columns)
		t.put("Add column", t.data.SpliceColumns(at, at, name))
		t.moveTo(cell{t.cursor.row, at}, false)
	})
}

// ownColumn calls change unless the cursor's column is one that the kind needs.
func (t *Table) ownColumn(change func(at int)) {
	t.editor.desk.Settle()
	if len(t.data.Columns) == 0 {
		return
	}
	if c, fixed := t.sheet.Column(t.data.Columns[t.cursor.column]); fixed {
		t.editor.desk.Say(styled.Literal("Every such table has the column “" + c.Name + "”."))
	} else {
		change(t.cursor.column)
	}
}

func (t *Table) renameColumn(at int) {
	t.askColumnName("Rename the column", t.data.Columns[at], func(name string) {
		next := t.data
		next.Columns = slices.Clone(next.Columns)
		next.Columns[at] = name
		t.put("Rename column", next)
	})
}

func (t *Table) columnItems() []*fyne.MenuItem {
	items := []*fyne.MenuItem{
		fyne.NewMenuItem("Sort by this column, upwards", func() { t.sort(1) }),
		fyne.NewMenuItem("Sort by this column, downwards", func() { t.sort(-1) }),
	}
	if t.sheet.More != nil {
		items = append(items, fyne.NewMenuItemSeparator(),
			ui.Command("Add a column…", ui.Ctrl|ui.Shift, fyne.KeyL, t.addColumn),
			fyne.NewMenuItem("Rename this column…", func() { t.ownColumn(t.renameColumn) }),
			fyne.NewMenuItem("Delete this column", func() {
				t.ownColumn(func(at int) { t.put("Delete column", t.data.SpliceColumns(at, at+1)) })
			}))
	}
	return items
}

func (t *Table) items() []*fyne.MenuItem {
	return append([]*fyne.MenuItem{
		ui.Command("Insert a row", ui.Ctrl, fyne.KeyL, t.insertRow),
		ui.Command("Delete these rows", ui.Ctrl, fyne.KeyBackspace, t.deleteRows),
		fyne.NewMenuItemSeparator(),
	}, t.columnItems()...)
}
