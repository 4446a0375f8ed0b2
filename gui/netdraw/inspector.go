package netdraw

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// inspector is the card that sets what is selected, or says what can be done.
type inspector struct {
	*ui.Card
	editor *Editor
	// shape is what the card was built for. While that stays the same its controls are kept, and the typing in them.
	shape   string
	fields  []Field
	entries []*entry
	choices []*ui.Choice
	refusal *ui.Text
	// filling is set while the entries are given the model's values.
	filling bool
}

func newInspector(e *Editor) *inspector {
	return &inspector{Card: ui.NewCard("Drawing"), editor: e, refusal: ui.Prose("").In(ui.Alert)}
}

// entry hands the keyboard back to the drawing at Enter or Escape.
type entry struct {
	ui.Entry
	leave func()
}

func (e *entry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter || key.Name == fyne.KeyEscape {
		e.leave()
	} else {
		e.Entry.TypedKey(key)
	}
}

func (c *inspector) show() {
	e := c.editor
	var caption string
	var help styled.Text
	switch c.fields = nil; {
	case e.from.kind == aUnit:
		caption, help = "New link", "Click the unit at its other end, or choose that with the arrow keys and press Enter. Escape gives up."
	case e.selected.kind == aUnit:
		caption, help = "Unit", "Drag it to move it, or drag its + to another unit to link them. Keys: arrows move, L links, Space switches, Delete deletes."
		c.fields = e.model.UnitFields(e.selected.index)
	case e.selected.kind == aLink:
		caption, help = "Link", "Just type a number to change it. Delete removes it."
		c.fields = e.model.LinkFields(e.selected.index)
	default:
		caption, help = "Drawing", "Click a unit or a link to change it. Double-click an empty place to add a unit. Keys: N adds a unit, and ] and [ select."
	}
	if e.Layered && e.from.kind == nothing {
		help = map[partKind]styled.Text{
			nothing: "Click an input to switch it, and any other unit or a link to change it. The arrow keys select, and Space switches.",
			aUnit:   "Just type a number to change it. Delete removes the unit.", aLink: "Just type a number to change it. Delete cuts the link.",
		}[e.selected.kind]
	}
	shape := fmt.Sprint(caption, e.selected)
	for _, f := range c.fields {
		shape += fmt.Sprint(f.Label, f.Choices)
	}
	if shape != c.shape {
		c.shape = shape
		c.build(caption, help)
	}
	c.filling = true
	for i, f := range c.fields {
		if c.choices[i] != nil {
			c.choices[i].Choose(slices.Index(f.Choices, f.Value))
		} else if typed := c.entries[i]; e.desk.Canvas.Focused() != typed && typed.Text != f.Value {
			typed.SetText(f.Value)
		}
	}
	c.filling = false
	c.refuse(nil)
}

func (c *inspector) build(caption string, help styled.Text) {
	const controlWidth = 150
	if slices.ContainsFunc(c.entries, func(typed *entry) bool { return typed != nil && c.editor.desk.Canvas.Focused() == typed }) {
		ui.Focus(c.editor)
	}
	c.entries, c.choices = make([]*entry, len(c.fields)), make([]*ui.Choice, len(c.fields))
	var rows []fyne.CanvasObject
	for i, f := range c.fields {
		var control fyne.CanvasObject
		if f.Choices != nil {
			c.choices[i] = ui.NewChoice(f.Choices, 0, func(chosen int) { c.set(i, f.Choices[chosen]) })
			control = c.choices[i].Button
		} else {
			typed := &entry{leave: func() { ui.Focus(c.editor); c.editor.choose(c.editor.selected) }}
			typed.Wrapping, typed.OnChanged = fyne.TextWrap(fyne.TextTruncateClip), func(text string) { c.set(i, text) }
			typed.ExtendBaseWidget(typed)
			c.entries[i], control = typed, typed
		}
		if rows = append(rows, ui.Frame(nil, nil, nil, ui.Wide(controlWidth, control), ui.Label(styled.Literal(f.Label)))); f.Help != "" {
			rows = append(rows, ui.Hint(styled.Literal(f.Help)))
		}
	}
	c.SetCaption(caption)
	c.Set(append(rows, c.refusal, ui.Hint(help))...)
}

func (c *inspector) set(field int, text string) {
	// The start of a number, such as its sign, is no mistake.
	if c.filling || field >= len(c.fields) || text == c.fields[field].Value || c.fields[field].Numeric && strings.Trim(text, "-−+.") == "" {
		c.refuse(nil)
		return
	}
	f := c.fields[field]
	if next, err := f.Set(text); err != nil {
		c.refuse(err)
	} else {
		c.editor.merge("Change "+strings.ToLower(f.Label), next)
	}
}

// refuse says why an edit was not made. Nil clears that.
func (c *inspector) refuse(err error) {
	if err != nil {
		c.refusal.SetText(ui.Sentence(err))
	}
	if err != nil || c.refusal.Visible() {
		ui.Show(c.refusal, err != nil)
		c.Refresh()
	}
}

// edit puts the keyboard in an entry, with its text selected so that typing replaces it.
func (c *inspector) edit(wanted func(Field) bool) *entry {
	i := slices.IndexFunc(c.fields, func(f Field) bool { return f.Choices == nil && wanted(f) })
	if i < 0 {
		return nil
	}
	ui.Focus(c.entries[i])
	c.entries[i].TypedShortcut(&fyne.ShortcutSelectAll{})
	return c.entries[i]
}

func (c *inspector) focusFirst() { c.edit(func(Field) bool { return true }) }

func (c *inspector) typeNumber(first rune) {
	if typed := c.edit(func(f Field) bool { return f.Numeric }); typed != nil {
		typed.TypedRune(first)
	}
}
