package grid

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// AcceptsTab implements fyne.Tabbable.
func (g *Grid) AcceptsTab() bool { return true }

// TypedRune implements fyne.Focusable.
func (g *Grid) TypedRune(r rune) {
	if r == ' ' && g.editing == nil {
		g.ChooseWinner(g.Shift)
	} else if g.begin(false) {
		g.Compose(func(b *notation.Buffer) { notation.TypeRune(b, r) })
	}
}

// TypedKey implements fyne.Focusable.
func (g *Grid) TypedKey(e *fyne.KeyEvent) {
	if g.editing != nil && g.editKey(e.Name) {
		return
	}
	switch c := g.cursor; e.Name {
	case fyne.KeyUp, fyne.KeyDown:
		g.moveTo(g.step(c, e.Name == fyne.KeyDown), g.Shift)
	case fyne.KeyLeft:
		g.moveTo(cell{c.input, c.row, c.column - 1}, g.Shift)
	case fyne.KeyRight:
		g.moveTo(cell{c.input, c.row, c.column + 1}, g.Shift)
	case fyne.KeyHome:
		g.moveTo(cell{c.input, c.row, formColumn}, g.Shift)
	case fyne.KeyEnd:
		g.moveTo(cell{c.input, c.row, len(g.layout.Columns) - 1}, g.Shift)
	case fyne.KeyPageUp, fyne.KeyPageDown:
		for range int(g.port.View().H/rowHeight) - 3 {
			c = g.step(c, e.Name == fyne.KeyPageDown)
		}
		g.moveTo(c, g.Shift)
	case fyne.KeyTab:
		g.tab()
	case fyne.KeyReturn, fyne.KeyEnter:
		if g.tabStart != nil {
			c.column = *g.tabStart
		}
		g.moveTo(g.step(c, !g.Shift), false)
	case fyne.KeyF2:
		g.Rename()
	case fyne.KeyDelete, fyne.KeyBackspace:
		g.clear()
	case fyne.KeyEscape:
		if g.cursor == g.anchor && g.evidence == nil {
			ui.PassKey(e)
		}
		g.evidence = nil
		g.moveTo(c, false)
	case desktop.KeyMenu:
		r := g.place(c, g.port.View())
		r.Y += r.H
		ui.PopMenu(g, g.port.Position(corner(r)), g.contextMenu())
	default:
		ui.PassKey(e)
	}
}

// editKey gives a key to the open cell, and reports whether that used it up.
func (g *Grid) editKey(key fyne.KeyName) bool {
	switch key {
	case fyne.KeyEscape:
		g.cancel()
		return true
	case fyne.KeyLeft, fyne.KeyRight, fyne.KeyHome, fyne.KeyEnd, fyne.KeyBackspace, fyne.KeyDelete:
		used := false
		if !g.editing.quick || key == fyne.KeyBackspace {
			g.Compose(func(b *notation.Buffer) { used = b.Key(key, g.Shift) })
		}
		return used || !g.commit()
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown, fyne.KeyTab, fyne.KeyReturn, fyne.KeyEnter, fyne.KeyF6:
		return !g.commit()
	}
	return true
}

// tab moves to the next cell that takes typing, and from the end of a row to the start of the next.
func (g *Grid) tab() {
	c, start, direction := g.cursor, g.cursor.column, 1
	if g.tabStart != nil {
		start = *g.tabStart
	}
	if g.Shift {
		direction = -1
	}
	first, last := g.columns(c)
	for c.column += direction; first <= c.column && c.column <= last; c.column += direction {
		if g.fieldAt(c).kind != computed {
			g.moveTo(c, false)
			g.tabStart = &start
			return
		}
	}
	c.column = formColumn
	next := g.step(c, !g.Shift)
	if g.Shift && next != c {
		next.column = len(g.layout.Columns) - 1
	}
	g.moveTo(next, false)
}

func (g *Grid) clear() { g.rewrite("Clear", func(field, styled.Text) styled.Text { return "" }) }

// TypedShortcut implements fyne.Shortcutable.
func (g *Grid) TypedShortcut(s fyne.Shortcut) {
	if ui.PassRedo(s) {
		return
	}
	if g.editing != nil {
		g.Compose(func(b *notation.Buffer) { b.Shortcut(s) })
		return
	}
	switch s := s.(type) {
	case *fyne.ShortcutCopy:
		g.copy()
	case *fyne.ShortcutCut:
		g.cut()
	case *fyne.ShortcutPaste:
		g.paste(fyne.CurrentApp().Clipboard().Content())
	case *fyne.ShortcutSelectAll:
		if last := len(g.set.Inputs) - 1; last >= 0 {
			g.anchor = g.clamp(cell{last, max(len(g.set.Inputs[last].Candidates)-1, 0), len(g.layout.Columns) - 1})
			g.cursor = cell{0, headRow, formColumn}
			g.port.Redraw()
		}
	case *desktop.CustomShortcut:
		c := g.cursor
		previous := c.input
		if c.row == headRow {
			previous = max(c.input-1, 0)
		}
		if to, ok := map[fyne.KeyName]cell{
			fyne.KeyHome: {0, headRow, formColumn}, fyne.KeyEnd: {input: len(g.set.Inputs)},
			fyne.KeyUp: {previous, headRow, formColumn}, fyne.KeyDown: {c.input + 1, headRow, formColumn},
			fyne.KeyLeft: {c.input, c.row, formColumn}, fyne.KeyRight: {c.input, c.row, len(g.layout.Columns) - 1},
		}[s.KeyName]; ok {
			g.moveTo(to, g.Shift)
		}
	}
}
