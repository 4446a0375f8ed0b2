package rules

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/grammar"
	"harmonium/engine/report/scene"
	"harmonium/engine/styled"
	"harmonium/gui/notation"
	"harmonium/gui/ui"
)

// area edits the rules. Unlike Fyne's entry it underlines mistakes, keeps letters
// with their diacritics, paints only the lines in sight, and leaves Undo to the project.
type area struct {
	widget.BaseWidget
	notation.ShiftKey
	page
	// changed is told of each new text, and moved of each move of the caret that changes nothing.
	changed func(text string)
	moved   func()

	port              *ui.Viewport
	wrapping          wrapping
	problems          []grammar.Problem
	focused, dragging bool
	lastTap           time.Time
}

func newArea(changed func(string), moved func()) *area {
	a := &area{page: page{lines: []string{""}}, changed: changed, moved: moved}
	a.port = ui.NewSceneViewport(a.draw)
	a.port.Drags = a
	a.port.OnResize = func() {
		if a.arrange(); a.focused { // the list of mistakes may have grown over the caret
			a.reveal()
		}
	}
	a.ExtendBaseWidget(a)
	a.arrange()
	return a
}

func (a *area) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(a.port.Container)
}

// show follows the document.
func (a *area) show(text string, zoom float64) {
	a.port.SetZoom(zoom)
	changed := text != a.text()
	if opening := len(a.lines) == 1 && a.lines[0] == ""; changed {
		if a.setText(text); opening {
			a.moveTo(spot{}, false)
		}
	}
	if a.arrange(); changed {
		a.reveal()
	}
}

func (a *area) mark(problems []grammar.Problem) {
	a.problems = problems
	a.port.Redraw()
}

func (a *area) goTo(from, to spot) {
	a.anchor, a.caret = from, to
	a.reveal()
	a.moved()
}

func (a *area) move(to spot, extend bool) {
	a.moveTo(to, extend)
	a.goTo(a.anchor, a.caret)
}

func (a *area) reveal() {
	a.port.Reveal(scene.Rect{Y: float64(a.wrapping.rowOf(a.caret)) * rowHeight, H: rowHeight + 2*top}, scene.Point{})
	a.port.Redraw()
}

func (a *area) write(text string) {
	if text == "" && a.caret == a.anchor {
		return
	}
	a.replace(text)
	a.arrange()
	a.reveal()
	a.changed(a.text())
}

// erase deletes the selection, or else up to a spot.
func (a *area) erase(upTo spot) {
	if a.caret == a.anchor {
		a.anchor = upTo
	}
	a.write("")
}

// Compose implements notation.Target. It lends the change the letters before the
// caret, which a diacritic joins and a shortcut for a symbol replaces.
func (a *area) Compose(change func(*notation.Buffer)) {
	const reach = 8
	from, to := a.span()
	start := from
	for range reach {
		if start.at > 0 && a.lines[start.line][start.at-1] != '\t' {
			start = a.beside(start, -1)
		}
	}
	typed := notation.NewBuffer(styled.Literal(a.lines[from.line][start.at:from.at]))
	change(typed)
	a.anchor, a.caret = start, to
	a.write(typed.Text().String())
}

// ToggleStyle implements notation.Target. Rules are plain text.
func (a *area) ToggleStyle(styled.Style) {}

func (a *area) TypedRune(r rune) { a.Compose(func(b *notation.Buffer) { notation.TypeRune(b, r) }) }

func (a *area) TypedKey(e *fyne.KeyEvent) {
	from, to := a.span()
	row, screen := a.wrapping.rows[a.wrapping.rowOf(a.caret)], int(a.port.View().H/rowHeight)
	switch e.Name {
	case fyne.KeyLeft:
		if from == to || a.Shift {
			from = a.beside(a.caret, -1)
		}
		a.move(from, a.Shift)
	case fyne.KeyRight:
		if from == to || a.Shift {
			to = a.beside(a.caret, 1)
		}
		a.move(to, a.Shift)
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown:
		by := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -screen, fyne.KeyPageDown: screen}[e.Name]
		a.move(a.spotIn(a.wrapping.rowOf(a.caret)+by, a.xOf(row, a.caret.at)), a.Shift)
	case fyne.KeyHome:
		a.move(spot{row.line, 0}, a.Shift)
	case fyne.KeyEnd:
		a.move(spot{row.line, len(a.lines[row.line])}, a.Shift)
	case fyne.KeyReturn, fyne.KeyEnter:
		a.write("\n")
	case fyne.KeyBackspace:
		a.erase(a.beside(a.caret, -1))
	case fyne.KeyDelete:
		a.erase(a.beside(a.caret, 1))
	default:
		ui.PassKey(e)
	}
}

func (a *area) TypedShortcut(s fyne.Shortcut) {
	if ui.PassRedo(s) {
		return
	}
	switch clipboard := fyne.CurrentApp().Clipboard(); s := s.(type) {
	case *fyne.ShortcutSelectAll:
		a.goTo(spot{}, a.end())
	case *fyne.ShortcutPaste:
		a.write(clipboard.Content())
	case *fyne.ShortcutCopy, *fyne.ShortcutCut:
		if a.caret != a.anchor {
			clipboard.SetContent(a.selection())
		}
		if _, cut := s.(*fyne.ShortcutCut); cut {
			a.write("")
		}
	case *desktop.CustomShortcut:
		to, known := map[fyne.KeyName]spot{
			fyne.KeyLeft: a.pastWord(a.caret, -1), fyne.KeyRight: a.pastWord(a.caret, 1), fyne.KeyHome: {}, fyne.KeyEnd: a.end(),
		}[s.KeyName]
		if known {
			a.move(to, s.Modifier&fyne.KeyModifierShift != 0)
		} else if s.KeyName == fyne.KeyBackspace {
			a.erase(a.pastWord(a.caret, -1))
		}
	}
}

func (a *area) FocusGained() {
	a.focused = true
	a.port.Redraw()
}

func (a *area) FocusLost() {
	a.focused, a.Shift = false, false
	a.port.Redraw()
}

func (a *area) spotAt(at fyne.Position) spot {
	p := a.port.Point(at)
	return a.spotIn(int((p.Y+a.port.View().Y-top+rowHeight)/rowHeight)-1, p.X)
}

// Tapped times a double click itself, since Fyne would delay every single one.
func (a *area) Tapped(e *fyne.PointEvent) {
	ui.Focus(a)
	if s := a.spotAt(e.Position); s == a.caret && time.Since(a.lastTap) < 400*time.Millisecond {
		a.goTo(a.wordEdge(s, -1), a.wordEdge(s, 1))
	} else {
		a.move(s, a.Shift)
	}
	a.lastTap = time.Now()
}

func (a *area) Dragged(e *fyne.DragEvent) {
	if !a.dragging {
		a.dragging = true
		ui.Focus(a)
		a.move(a.spotAt(e.Position.Subtract(e.Dragged)), a.Shift)
	}
	a.move(a.spotAt(e.Position), true)
}

func (a *area) DragEnd() { a.dragging = false }

func (a *area) Cursor() desktop.Cursor { return desktop.TextCursor }
