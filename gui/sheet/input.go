package sheet

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"harmonium/engine/document"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// moveTo puts the cursor on a cell, and may extend the selection to it.
func (t *Table) moveTo(c cell, extend bool) {
	t.editor.desk.Settle()
	if len(t.data.Columns) == 0 {
		return
	}
	if t.cursor = t.within(c); !extend {
		t.anchor = t.cursor
	}
	t.tabbedFrom = t.cursor.column
	t.port.Reveal(t.box(t.cursor), scene.Point{X: t.edges[0], Y: headHeight})
	t.port.Redraw()
	t.explain()
	t.tellSelection()
}

func (t *Table) tellSelection() {
	if tell := t.editor.extras.OnSelect; tell != nil {
		first, last := t.selected()
		tell(Selection{t.sheet.Name, t.selectedRows(), first.column, last.column + 1})
	}
}

// selectedRows returns the positions in the document of the selected rows, without the spare one.
func (t *Table) selectedRows() (rows []int) {
	first, last := t.selected()
	rows = slices.Grow(rows, last.row-first.row)
	for row := first.row; row <= min(last.row, t.rows()-2); row++ {
		rows = append(rows, t.stored(row))
	}
	return rows
}

func (t *Table) explain() {
	if row := t.stored(t.cursor.row); len(t.data.Columns) > 0 {
		t.editor.desk.Say(styled.Literal(cmp.Or(t.problems[cell{row, t.cursor.column}], t.problems[cell{row, -1}], t.column(t.cursor.column).Help)))
	}
}

// Compose implements notation.Target.
func (t *Table) Compose(change func(*notation.Buffer)) {
	if len(t.data.Columns) == 0 {
		return
	}
	d := t.editor.desk
	if t.buffer == nil {
		d.Settle()
		t.buffer, t.amending, t.anchor, d.Pending = notation.NewBuffer(""), false, t.cursor, t.commit
	}
	change(t.buffer)
	// The recovery journal follows a preview.
	d.History.Preview(d.WithDocument(t.editor.id, func(doc *document.Document) *document.Document { return doc.WithTable(t.typed()) }))
	t.port.Reveal(t.box(t.cursor), scene.Point{X: t.edges[0], Y: headHeight})
	t.port.Redraw()
}

// ToggleStyle implements notation.Target. These tables hold plain text.
func (t *Table) ToggleStyle(styled.Style) {}

func (t *Table) typed() document.Table {
	return t.data.WithCell(t.stored(t.cursor.row), t.cursor.column, strings.TrimSpace(t.buffer.Text().String()))
}

func (t *Table) commit() {
	next, row := t.typed(), t.stored(t.cursor.row)
	if next.Cell(row, t.cursor.column) == t.data.Cell(row, t.cursor.column) {
		t.cancel()
		return
	}
	t.buffer = nil
	t.put("Typing", next)
}

func (t *Table) cancel() {
	t.buffer, t.editor.desk.Pending = nil, nil
	t.editor.desk.History.Preview(nil)
	t.port.Redraw()
}

// put replaces the table, as one undo step. Rows added at its end stay on show during a search.
func (t *Table) put(label string, next document.Table) {
	if err := document.CheckSize(next.Len(), len(next.Columns)); err != nil {
		ui.Tell(t.editor.desk.Canvas, "That is too much for one table", ui.Sentence(err))
		return
	}
	for row := t.data.Len(); t.found != nil && row < next.Len(); row++ {
		t.found = append(t.found, row)
	}
	t.editor.desk.EditDocument(t.editor.id, label, func(d *document.Document) *document.Document { return d.WithTable(next) })
}

// amend opens the cell's text for change or, if it has a few values only, gives it the next.
func (t *Table) amend() {
	if len(t.data.Columns) == 0 || t.buffer != nil {
		return
	}
	row, column := t.stored(t.cursor.row), t.cursor.column
	text := t.data.Cell(row, column)
	if choices := t.column(column).Choices; choices != nil && !t.Shift {
		t.put("Change value", t.data.WithCell(row, column, choices[(slices.Index(choices, text)+1)%len(choices)]))
		return
	}
	t.Compose(func(b *notation.Buffer) { b.Paste(styled.Literal(text)) })
	t.amending = true
}

// TypedRune implements fyne.Focusable.
func (t *Table) TypedRune(r rune) {
	if r == ' ' && t.buffer == nil {
		t.amend()
	} else {
		t.Compose(func(b *notation.Buffer) { notation.TypeRune(b, r) })
	}
}

// TypedKey implements fyne.Focusable.
func (t *Table) TypedKey(e *fyne.KeyEvent) {
	if t.buffer != nil && t.typingKey(e.Name) {
		return
	}
	page, step := max(int(t.port.View().H/rowHeight)-2, 1), 1
	if t.Shift {
		step = -1
	}
	by, moves := map[fyne.KeyName]cell{
		fyne.KeyUp: {-1, 0}, fyne.KeyDown: {1, 0}, fyne.KeyLeft: {0, -1}, fyne.KeyRight: {0, 1},
		fyne.KeyPageUp: {-page, 0}, fyne.KeyPageDown: {page, 0}, fyne.KeyHome: {0, -document.MaxColumns}, fyne.KeyEnd: {0, document.MaxColumns},
	}[e.Name]
	switch at := t.cursor; {
	case moves:
		t.moveTo(cell{at.row + by.row, at.column + by.column}, t.Shift)
	case e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter:
		t.moveTo(cell{at.row + step, t.tabbedFrom}, false)
	case e.Name == fyne.KeyTab && at.column+step == len(t.data.Columns):
		t.moveTo(cell{at.row + 1, 0}, false)
	case e.Name == fyne.KeyTab:
		from := t.tabbedFrom
		t.moveTo(cell{at.row, at.column + step}, false)
		t.tabbedFrom = min(from, t.cursor.column)
	case e.Name == fyne.KeyF2:
		t.amend()
	case e.Name == fyne.KeyDelete || e.Name == fyne.KeyBackspace:
		t.clear()
	default:
		ui.PassKey(e)
	}
}

// typingKey reports whether a key was one for the text being typed.
func (t *Table) typingKey(key fyne.KeyName) (used bool) {
	switch key {
	case fyne.KeyEscape:
		t.cancel()
		return true
	case fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyEnd:
		if !t.amending {
			return false
		}
	case fyne.KeyBackspace, fyne.KeyDelete:
	default:
		return false
	}
	t.Compose(func(b *notation.Buffer) { b.Key(key, t.Shift) })
	return true
}

// AcceptsTab implements fyne.Tabbable.
func (t *Table) AcceptsTab() bool { return true }

// TypedShortcut implements fyne.Shortcutable.
func (t *Table) TypedShortcut(s fyne.Shortcut) {
	if ui.PassRedo(s) {
		return
	}
	if paste, ok := s.(*fyne.ShortcutPaste); t.buffer != nil && (!ok || !strings.ContainsAny(paste.Clipboard.Content(), "\t\n")) {
		t.Compose(func(b *notation.Buffer) { b.Shortcut(s) })
		return
	}
	t.editor.desk.Settle()
	switch s := s.(type) {
	case *fyne.ShortcutCopy:
		s.Clipboard.SetContent(t.copied())
	case *fyne.ShortcutCut:
		s.Clipboard.SetContent(t.copied())
		t.clear()
	case *fyne.ShortcutPaste:
		t.paste(s.Clipboard.Content())
	case *fyne.ShortcutSelectAll:
		t.anchor = t.within(cell{t.rows() - 2, len(t.data.Columns)})
		t.moveTo(cell{}, true)
	case *desktop.CustomShortcut:
		if row, ok := map[fyne.KeyName]int{fyne.KeyHome: 0, fyne.KeyUp: 0, fyne.KeyEnd: t.rows(), fyne.KeyDown: t.rows()}[s.KeyName]; ok {
			t.moveTo(cell{row, t.cursor.column}, s.Modifier&ui.Shift != 0)
		}
	}
}

// FocusGained implements fyne.Focusable.
func (t *Table) FocusGained() {
	t.focused = true
	t.port.Redraw()
}

// FocusLost implements fyne.Focusable.
func (t *Table) FocusLost() {
	t.focused, t.Shift = false, false
	t.port.Redraw()
}

// cellAt has a row of -1 in the heads, and a column of -1 in the row numbers.
func (t *Table) cellAt(at fyne.Position) cell {
	p, view := t.port.Point(at), t.port.View()
	c := cell{int((p.Y + view.Y - headHeight) / rowHeight), t.columnAt(p.X + view.X)}
	if p.Y < headHeight {
		c.row = -1
	}
	if p.X < t.edges[0] {
		c.column = -1
	}
	return c
}

// Tapped implements fyne.Tappable. A click on the cell in hand amends it.
func (t *Table) Tapped(e *fyne.PointEvent) {
	focused := t.focused
	ui.Focus(t)
	p, view := t.port.Point(e.Position), t.port.View()
	p = scene.Point{X: p.X + view.X, Y: p.Y + view.Y}
	switch c := t.cellAt(e.Position); {
	case t.buffer != nil && t.typingBox().Contains(p):
		t.amending = true
		t.Compose(func(b *notation.Buffer) { b.Click(inside(t.typingBox()), p.X, t.Shift) })
	case c.row < 0 && c.column >= 0 && c.column < len(t.data.Columns):
		t.moveTo(cell{t.cursor.row, c.column}, false)
		ui.PopMenu(t, e.Position, t.columnItems())
	case c.column < 0 && c.row >= 0:
		if !t.Shift {
			t.anchor.row = c.row
		}
		t.anchor = t.within(cell{t.anchor.row, len(t.data.Columns)})
		t.moveTo(c, true)
	case c == t.cursor && t.anchor == t.cursor && focused && !t.Shift:
		t.amend()
	default:
		t.moveTo(c, t.Shift)
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (t *Table) TappedSecondary(e *fyne.PointEvent) {
	ui.Focus(t)
	c := t.within(t.cellAt(e.Position))
	if first, last := t.selected(); c.row < first.row || c.row > last.row || c.column < first.column || c.column > last.column {
		t.moveTo(c, false)
	}
	ui.PopMenu(t, e.Position, t.items())
}

// Dragged implements fyne.Draggable.
func (t *Table) Dragged(e *fyne.DragEvent) {
	if !t.dragging {
		t.dragging = true
		ui.Focus(t)
		t.moveTo(t.cellAt(e.Position.Subtract(e.Dragged)), t.Shift)
	}
	c := t.cellAt(e.Position)
	if c.row < 0 {
		c.row = t.cursor.row - 1
	}
	t.moveTo(c, true)
}

// DragEnd implements fyne.Draggable.
func (t *Table) DragEnd() { t.dragging = false }
