package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/styled"
)

// Entry is Fyne's entry for plain text, which also lets Escape close a dialog.
type Entry struct {
	widget.Entry
	// OnArrow, if set, is given -1 for the key Up and 1 for Down.
	OnArrow func(by int)
}

// NewEntry returns an entry of one line.
func NewEntry(text string) *Entry {
	e := &Entry{}
	e.Text, e.CursorColumn = text, len([]rune(text))
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// NewLongEntry returns an entry of some lines, in which Tab still goes on to the next control.
func NewLongEntry(text string, lines int) *Entry {
	e := NewEntry(text)
	e.MultiLine, e.Wrapping, e.CursorColumn = true, fyne.TextWrapWord, 0
	e.SetMinRowsVisible(lines)
	return e
}

// AcceptsTab implements fyne.Tabbable.
func (e *Entry) AcceptsTab() bool { return false }

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if by := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key.Name]; by != 0 && e.OnArrow != nil {
		e.OnArrow(by)
		return
	}
	e.Entry.TypedKey(key)
	PassKey(key)
}

// Choice is a button that drops down a list to choose from.
type Choice struct {
	*Button
	// Chosen is the position of the current option.
	Chosen  int
	options []string
}

// NewChoice returns a choice that tells changed, which may be nil, of each new choice.
func NewChoice(options []string, chosen int, changed func(i int)) *Choice {
	c := &Choice{options: slices.Clone(options)}
	c.Button = NewMenuButton("", func() []*fyne.MenuItem {
		items := make([]*fyne.MenuItem, len(options))
		for i, option := range options {
			items[i] = Checked(option, i == c.Chosen, func() {
				if c.Choose(i); changed != nil {
					changed(i)
				}
			})
		}
		return items
	})
	c.Choose(chosen)
	return c
}

// Choose shows an option.
func (c *Choice) Choose(i int) {
	if c.Chosen = i; i >= 0 && i < len(c.options) {
		c.Label.SetText(Abridged(styled.Literal(c.options[i]), CardRoom-40) + " ▾")
	}
}

// NewCheck returns a tick box.
func NewCheck(label string, on bool, changed func(bool)) *widget.Check {
	check := widget.NewCheck(label, changed)
	check.Checked = on
	return check
}

// Labelled puts a label above a control.
func Labelled(label styled.Text, control fyne.CanvasObject) *fyne.Container {
	return Column(3, Prose(label), control)
}

// Well returns the outlined ground of an entry.
func Well() *Patch { return newPatch(Paper, theme.ColorNameInputBorder, 6) }

// Focus gives a widget the keyboard, if it is on show.
func Focus(w fyne.Focusable) {
	if c := mainCanvas(); c.Focused() != w {
		c.Focus(w)
	}
}

// Wheeled gives the wheel over an entry to scroll, since the entry would swallow it.
func Wheeled(entry *Entry, scroll func(*fyne.ScrollEvent)) fyne.CanvasObject {
	w := &wheel{scroll: scroll}
	w.ExtendBaseWidget(w)
	return container.NewStack(entry, w)
}

type wheel struct {
	widget.BaseWidget
	scroll func(*fyne.ScrollEvent)
}

func (w *wheel) Scrolled(e *fyne.ScrollEvent) { w.scroll(e) }

func (w *wheel) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack())
}
