package shell

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"harmonium/gui/ui"
)

// paint draws the window's own pictures, which is where its geometry is used.
func (u *user) paint() {
	for _, r := range all[*canvas.Raster](u) {
		if size := r.Size(); size.Height > 100 {
			r.Generator(int(size.Width), int(size.Height))
		}
	}
}

var (
	randomKeys = []fyne.KeyName{
		up, down, down, left, right, right, escape, fyne.KeyTab, fyne.KeyReturn, fyne.KeyReturn, fyne.KeyHome, fyne.KeyEnd,
		fyne.KeyPageDown, fyne.KeyDelete, fyne.KeyBackspace, fyne.KeyF2, fyne.KeyF6,
	}
	randomTexts = []string{
		"*", "2", "0", "-", "-1", ".5", "1e9", "a", "pat", `\E`, " ", "̃", "x\t", "1\n", "3\t", "] ", "]] ", "[ ", "<i>", `"`, "%d",
		"AVeryLongConstraintName\t", "S -> a S\n", "*[+voice]", "the boy sees\n", "+",
	}
	randomPastes = []string{"", "1", "a\t1\t2\nb\t*\n", "1\t2\t3\t4\t5\t6\t7\n\n2", "p\nq\nr\n", "walk\twalked\nsing\tsang\n", "0\t1\t1\n1\t1\t0\n", codas}
)

func (m *monkey) act() {
	overlay := m.desk.Canvas.Overlays().Top() != nil
	switch n := m.random.IntN(24); {
	case overlay && (n < 3 || m.choosingFile()):
		m.note("close the dialog")
		ui.CloseTopDialog(m.desk.Canvas)
	case overlay && n < 8:
		m.note("Enter")
		m.keys(fyne.KeyReturn)
	case overlay && n < 16:
		m.point(m.desk.Canvas.Overlays().Top())
	case n < 1:
		m.note("another view")
		m.next(1 + m.random.IntN(len(m.desk.History.Current().Items())+1))
	case n < 2:
		m.command(m.window.MainMenu().Items...)
	case n < 3:
		m.command(ui.Submenu("", m.editMenu().Items[:2]...).ChildMenu) // undo or redo
	case n < 4:
		m.command(m.editMenu(), m.viewMenu())
	case n < 7:
		m.command(m.window.MainMenu().Items[2]) // the view's own
	case n < 8:
		m.point(m.window.Content())
	case n < 13:
		m.point(m.centre)
	case n < 16:
		m.point(m.right)
	case n < 17:
		text := pick(m, randomPastes...)
		m.note(fmt.Sprintf("paste %q", text))
		clipboard().SetContent(text)
		m.choose("Paste")
	case n < 20:
		key, press := pick(m, randomKeys...), pick(m, m.keys, m.keys, m.shifted)
		m.note("key", key)
		press(key)
	default:
		m.typeText()
	}
}

func (m *monkey) typeText() {
	text := pick(m, randomTexts...)
	m.note(fmt.Sprintf("type %q into %T", text, m.desk.Canvas.Focused()))
	for _, r := range text {
		if !m.choosingFile() {
			m.types(string(r))
		}
	}
}

// choosingFile keeps the monkey away from the files of whoever runs it.
func (m *monkey) choosingFile() bool {
	return m.desk.Canvas.Overlays().Top() != nil && strings.Contains(m.screen(), "↑ Up")
}

func (m *monkey) command(menus ...*fyne.Menu) {
	commands := slices.DeleteFunc(items(menus...), func(i *fyne.MenuItem) bool { return i.Action == nil || i.Disabled || i.IsQuit })
	if len(commands) > 0 {
		command := pick(m, commands...)
		m.note("choose", command.Label)
		command.Action()
	}
}

// point uses the mouse on something in a part of the window. Large things get more of it than buttons.
func (m *monkey) point(part fyne.CanvasObject) {
	var small, large []fyne.CanvasObject
	walk(part, func(o fyne.CanvasObject) {
		switch o.(type) {
		case *widget.PopUp:
		case fyne.Tappable, fyne.Draggable, desktop.Mouseable:
			if o.Size().Height > 100 {
				large = append(large, o)
			} else if !o.Size().IsZero() {
				small = append(small, o)
			}
		}
	})
	if len(large) > 0 && m.oneIn(2) {
		m.mouse(pick(m, large...))
	} else if len(small) > 0 {
		m.mouse(pick(m, small...))
	}
}

// mouse sends a widget the events of one gesture, in the order of Fyne's desktop driver.
func (m *monkey) mouse(o fyne.CanvasObject) {
	place := func() fyne.PointEvent {
		reach := pick[float32](m, 0.4, 1) // data begin at the top left
		return fyne.PointEvent{Position: fyne.NewPos(reach*m.random.Float32()*o.Size().Width, reach*m.random.Float32()*o.Size().Height)}
	}
	gesture := pick(m, "click", "click", "click", "click", "double click", "right click", "drag", "drag")
	event := &desktop.MouseEvent{PointEvent: place(), Button: desktop.MouseButtonPrimary}
	if gesture == "right click" {
		event.Button = desktop.MouseButtonSecondary
	}
	if b, ok := o.(*ui.Button); ok {
		m.note(gesture, b.Label.Text)
	} else {
		m.note(gesture, fmt.Sprintf("%T", o), event.Position)
	}
	if h, ok := o.(desktop.Hoverable); ok {
		h.MouseIn(event)
		h.MouseMoved(event)
		defer h.MouseOut()
	}
	entry, isEntry := o.(*ui.Entry)
	if isEntry {
		m.desk.Canvas.Focus(entry)
		entry.TypedShortcut(&fyne.ShortcutSelectAll{})
		m.typeText()
		return
	}
	if pressed, ok := o.(desktop.Mouseable); ok {
		pressed.MouseDown(event)
		pressed.MouseUp(event)
	}
	if d, ok := o.(fyne.Draggable); ok && gesture == "drag" {
		for range 2 {
			to := place()
			d.Dragged(&fyne.DragEvent{PointEvent: to, Dragged: fyne.NewDelta(to.Position.X-event.Position.X, to.Position.Y-event.Position.Y)})
			event.PointEvent = to
		}
		d.DragEnd()
	} else if d, ok := o.(fyne.DoubleTappable); ok && gesture == "double click" {
		d.DoubleTapped(&event.PointEvent)
	} else if s, ok := o.(fyne.SecondaryTappable); ok && gesture == "right click" {
		s.TappedSecondary(&event.PointEvent)
	} else if t, ok := o.(fyne.Tappable); ok {
		t.Tapped(&event.PointEvent)
	}
}
