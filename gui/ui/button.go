package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/report/figure"
	"harmonium/engine/styled"
)

// Button is anything that is pressed: a button, a link, an item of a list. A
// click on it leaves the keyboard where it was, so typing can go on.
type Button struct {
	widget.BaseWidget
	Label *Text
	OnTap func()
	// OnHover is told when the pointer or the keyboard arrives and leaves.
	OnHover func(over bool)
	// Menu, if set, opens on a right click.
	Menu func() []*fyne.MenuItem

	look                     look
	content                  fyne.CanvasObject
	chosen, hovered, focused bool
}

type look struct {
	fill, stroke, ink fyne.ThemeColorName
}

func newButton(label *Text, l look, vertical, horizontal float32, tap func()) *Button {
	b := &Button{Label: label, OnTap: tap, look: l, content: Pad(vertical, horizontal, label)}
	b.ExtendBaseWidget(b)
	return b
}

func centred(text styled.Text) *Text {
	label := Label(text)
	label.Align = figure.Centre
	return label
}

// NewButton returns an outlined button.
func NewButton(text styled.Text, tap func()) *Button {
	return newButton(centred(text), look{Paper, theme.ColorNameInputBorder, Ink}, 5, 11, tap)
}

// NewPrimary returns the filled button of a main action.
func NewPrimary(text styled.Text, tap func()) *Button {
	return newButton(centred(text), look{Accent, Accent, Paper}, 5, 11, tap)
}

// NewLink returns a link, which wraps.
func NewLink(text styled.Text, tap func()) *Button {
	return newButton(Prose(text), look{noColor, noColor, Accent}, 0, 0, tap)
}

// NewAction returns a link that stays on one line.
func NewAction(text styled.Text, tap func()) *Button {
	return newButton(centred(text), look{noColor, noColor, Accent}, 2, 4, tap)
}

// NewFinding returns prose that can be pressed to see what it speaks of.
func NewFinding(text styled.Text, tap func()) *Button {
	return newButton(Prose(text), look{noColor, noColor, Ink}, 0, 0, tap)
}

// NewItem returns a row of a list, in the colour ink.
func NewItem(text styled.Text, ink fyne.ThemeColorName, tap func()) *Button {
	return newButton(Prose(text), look{noColor, noColor, ink}, 4, 10, tap)
}

// NewKey returns a square key of a palette.
func NewKey(text styled.Text, tap func()) *Button {
	b := newButton(centred(text).Sized(figure.FormSize), look{Paper, Faint, Ink}, 2, 0, tap)
	b.content = Wide(31, b.content)
	return b
}

// NewTile returns a large button with a title and a description.
func NewTile(title, about styled.Text, tap func()) *Button {
	b := newButton(Prose(Bold(title)).Sized(15), look{Paper, Faint, Accent}, 0, 0, tap)
	b.content = Pad(12, 14, Column(2, b.Label, Hint(about)))
	return b
}

// NewPictureTile returns a tile with a picture at its top.
func NewPictureTile(title, about styled.Text, picture fyne.CanvasObject, tap func()) *Button {
	b := NewTile(title, about, tap)
	b.content = Pad(10, 12, Column(3, picture, b.Label, Hint(about)))
	return b
}

// NewMenuButton returns a button that drops a menu down.
func NewMenuButton(text styled.Text, items func() []*fyne.MenuItem) *Button {
	b := NewButton(text+" ▾", nil)
	b.OnTap = func() { DropMenu(b, items()) }
	return b
}

// DropMenu shows a menu under an object.
func DropMenu(under fyne.CanvasObject, items []*fyne.MenuItem) {
	PopMenu(under, fyne.NewPos(0, under.Size().Height+2), items)
}

// PopMenu shows a menu at a place within an object.
func PopMenu(in fyne.CanvasObject, at fyne.Position, items []*fyne.MenuItem) {
	widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), mainCanvas(), at, in)
}

// mainCanvas returns the canvas of the program's one window. Fyne can find an
// object's canvas only once the object has been painted.
func mainCanvas() fyne.Canvas {
	windows := fyne.CurrentApp().Driver().AllWindows()
	return windows[len(windows)-1].Canvas()
}

// SetChosen marks the button as the current one of its group.
func (b *Button) SetChosen(chosen bool) {
	if chosen == b.chosen {
		return
	}
	b.chosen = chosen
	if b.Label.Text = b.Label.Text.Without(styled.Bold); chosen {
		b.Label.Text = Bold(b.Label.Text)
	}
	b.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	ground := newPatch(noColor, noColor, 6)
	return render(container.NewStack(ground, b.content), func() {
		l := b.look
		if b.chosen {
			l.fill, l.ink = Chosen, Accent
		} else if b.hovered && l.fill != Accent {
			l.fill = theme.ColorNameHover
		}
		if b.focused {
			l.stroke = Ink
		}
		ground.fill, ground.stroke, b.Label.Color = l.fill, l.stroke, l.ink
	})
}

// Tapped implements fyne.Tappable.
func (b *Button) Tapped(*fyne.PointEvent) { b.OnTap() }

// TappedSecondary implements fyne.SecondaryTappable.
func (b *Button) TappedSecondary(e *fyne.PointEvent) {
	if b.Menu != nil {
		PopMenu(b, e.Position, b.Menu())
	}
}

// Cursor implements desktop.Cursorable.
func (b *Button) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (b *Button) notice(flag *bool, on bool) {
	*flag = on
	b.Refresh()
	if b.OnHover != nil {
		b.OnHover(on)
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(*desktop.MouseEvent) { b.notice(&b.hovered, true) }

// MouseMoved implements desktop.Hoverable.
func (b *Button) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() { b.notice(&b.hovered, false) }

// FocusGained implements fyne.Focusable.
func (b *Button) FocusGained() { b.notice(&b.focused, true) }

// FocusLost implements fyne.Focusable.
func (b *Button) FocusLost() { b.notice(&b.focused, false) }

// TypedRune implements fyne.Focusable.
func (b *Button) TypedRune(r rune) {
	// Acting on the key instead would send this space to whatever gets the focus.
	if r == ' ' {
		b.OnTap()
	}
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(e *fyne.KeyEvent) {
	switch e.Name {
	case fyne.KeyReturn, fyne.KeyEnter:
		b.OnTap()
	case fyne.KeyRight, fyne.KeyDown:
		mainCanvas().FocusNext()
	case fyne.KeyLeft, fyne.KeyUp:
		mainCanvas().FocusPrevious()
	default:
		PassKey(e)
	}
}

// PassKey hands a key that a widget has no use for to its window.
func PassKey(e *fyne.KeyEvent) {
	if c := mainCanvas(); c.OnTypedKey() != nil && (e.Name == fyne.KeyEscape || e.Name == fyne.KeyF6 || e.Name == fyne.KeyF5 || e.Name == fyne.KeyF1) {
		c.OnTypedKey()(e)
	}
}

// PassRedo hands Ctrl+Y to the window, and reports whether that was the
// shortcut. The menu item has Redo's other key, and can have only one.
func PassRedo(s fyne.Shortcut) bool {
	_, redo := s.(*fyne.ShortcutRedo)
	if window, ok := mainCanvas().(fyne.Shortcutable); ok && redo {
		window.TypedShortcut(s)
	}
	return redo
}

// Segments is a row of buttons of which one is chosen.
type Segments struct {
	*fyne.Container
	Buttons []*Button
}

// NewSegments returns segments that tell choose which of them was pressed.
func NewSegments(choose func(i int), labels ...styled.Text) Segments {
	row := Row(0)
	s := Segments{Container: container.NewStack(Well(), Pad(1, 1, row))}
	for i, label := range labels {
		b := newButton(centred(label), look{noColor, noColor, Ink}, 4, 8, func() { choose(i) })
		s.Buttons = append(s.Buttons, b)
		row.Add(b)
	}
	return s
}

// Choose marks one segment.
func (s Segments) Choose(chosen int) {
	for i, b := range s.Buttons {
		b.SetChosen(i == chosen)
	}
}
