package ui

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
)

// Dialog is a modal dialog that the keyboard can work: Enter presses the
// button in focus, and Escape cancels.
type Dialog struct {
	// OnEscape, if set, is called when the dialog is cancelled.
	OnEscape func()

	canvas  fyne.Canvas
	popUp   *widget.PopUp
	body    *fyne.Container
	problem *Text
	buttons *fyne.Container
	size    fyne.Size
}

// NewDialog returns a dialog of a given width. It is as tall as its content,
// unless height asks for more.
func NewDialog(c fyne.Canvas, title styled.Text, width, height float32, content fyne.CanvasObject) *Dialog {
	d := &Dialog{canvas: c, problem: Prose("").In(Alert), buttons: Row(8, layout.NewSpacer()), size: fyne.NewSize(width, height)}
	d.problem.Hide()
	d.body = Pad(14, 18, Frame(Prose(Bold(title)).Sized(17), Column(10, d.problem, d.buttons), nil, nil, Pad(12, 0, content)))
	d.popUp = widget.NewModalPopUp(container.New(dialogLayout{layout.NewStackLayout(), d}, newPatch(noColor, Faint, 0), d.body), c)
	return d
}

// Add appends a button.
func (d *Dialog) Add(b *Button) *Button {
	d.buttons.Add(b)
	return b
}

// Accept adds Cancel and the main button, and returns the latter. The dialog
// closes if action succeeds, and otherwise shows why not and keeps what was typed.
func (d *Dialog) Accept(label styled.Text, action func() error) *Button {
	d.Add(NewButton("Cancel", d.Close))
	return d.Add(NewPrimary(label, func() {
		if err := action(); err != nil {
			d.Complain(err)
		} else {
			d.Close()
		}
	}))
}

// Complain shows a problem inside the dialog; nil clears it.
func (d *Dialog) Complain(err error) {
	if Show(d.problem, err != nil); err != nil {
		d.problem.SetText(Sentence(err))
	}
	d.fit()
}

func (d *Dialog) fit() {
	room := d.canvas.Size().SubtractWidthHeight(30, 30)
	d.body.Resize(fyne.NewSize(min(d.size.Width, room.Width), d.body.Size().Height))
	d.body.Refresh()
	d.popUp.Resize(d.size.Min(room))
}

// Show opens the dialog, with the keyboard on focus.
func (d *Dialog) Show(focus fyne.Focusable) {
	d.fit()
	d.popUp.Show()
	d.canvas.Focus(focus)
}

// Close closes the dialog, and any above it.
func (d *Dialog) Close() { d.popUp.Hide() }

// CloseTopDialog closes the topmost dialog, and reports whether there was one.
func CloseTopDialog(c fyne.Canvas) bool {
	top := c.Overlays().Top()
	if popUp, ok := top.(*widget.PopUp); ok {
		if box, ok := popUp.Content.(*fyne.Container); ok {
			if own, ok := box.Layout.(dialogLayout); ok {
				own.dialog.Escape()
				return true
			}
		}
	}
	c.Overlays().Remove(top)
	return top != nil
}

// dialogLayout leads from an overlay back to its dialog.
type dialogLayout struct {
	stack
	dialog *Dialog
}

type stack = fyne.Layout

// Escape cancels the dialog.
func (d *Dialog) Escape() {
	if d.Close(); d.OnEscape != nil {
		d.OnEscape()
	}
}

// Tell shows a message.
func Tell(c fyne.Canvas, title, message styled.Text) {
	d := NewDialog(c, title, 520, 0, Prose(message))
	d.Show(d.Add(NewPrimary("OK", d.Close)))
}

// AskElsewhere says why a file could not be written, and offers to try again or in another place.
func AskElsewhere(c fyne.Canvas, title, message styled.Text, again, elsewhere func()) {
	d := NewDialog(c, title, 540, 0, Prose(message))
	d.Add(NewButton("Cancel", d.Close))
	d.Add(NewButton("Try again", func() { d.Close(); again() }))
	d.Show(d.Add(NewPrimary("Save somewhere else…", func() { d.Close(); elsewhere() })))
}

// Confirm asks before an action.
func Confirm(c fyne.Canvas, title, message, verb styled.Text, action func()) {
	d := NewDialog(c, title, 480, 0, Prose(message))
	cancel := d.Add(NewButton("Cancel", d.Close))
	d.Add(NewPrimary(verb, func() { d.Close(); action() }))
	d.Show(cancel)
}

// AskName asks for a name that is not blank.
func AskName(c fyne.Canvas, title styled.Text, name string, done func(name string) error) {
	entry := NewEntry(name)
	d := NewDialog(c, title, 420, 0, entry)
	ok := d.Accept("OK", func() error {
		if strings.TrimSpace(entry.Text) == "" {
			return errNoName
		}
		return done(strings.TrimSpace(entry.Text))
	})
	entry.OnSubmitted = func(string) { ok.OnTap() }
	d.Show(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// AskNumber asks for a number.
func AskNumber(c fyne.Canvas, title styled.Text, number float64, done func(float64)) {
	AskName(c, title, strconv.FormatFloat(number, 'g', 5, 64), func(text string) error {
		x, err := tableau.ParseNumber(text)
		if err == nil {
			done(x)
		}
		return err
	})
}
