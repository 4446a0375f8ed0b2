package netdraw

import (
	"errors"
	"math"
	"slices"
	"unicode"

	"fyne.io/fyne/v2"

	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/gui/ui"
)

// commit makes one undo step of an edit, or says why it was refused. It reports whether there was a change.
func (e *Editor) commit(label string, next *document.Document, err error) bool {
	if err != nil {
		e.card.refuse(err)
	}
	if err != nil || next == nil {
		return false
	}
	e.desk.EditDocument(e.id, label, func(*document.Document) *document.Document { return next })
	return true
}

// merge is like commit, but a run of edits with one label to what is selected makes one step.
func (e *Editor) merge(label string, next *document.Document) {
	e.desk.History.DoMerging("netdraw "+label, label, e.desk.Settle().WithDocument(next))
	e.desk.Say(e.explain(e.selected))
}

func (e *Editor) addAt(x, y float64) {
	if e.model == nil {
		return
	}
	if next, unit, err := e.model.Add(x, y); e.commit("Add unit", next, err) {
		e.choose(part{aUnit, unit})
	}
}

// addUnit takes the place on a grid that has the most room, and of those the most central.
func (e *Editor) addUnit() {
	const steps, enough = 16, 0.3
	var x, y float64
	best := math.Inf(-1)
	for i := range steps * steps {
		a, b := 0.1+0.8*float64(i%steps)/steps, 0.1+0.8*float64(i/steps)/steps
		room := enough
		for _, u := range e.picture.Units {
			room = min(room, math.Hypot(u.X-a, u.Y-b))
		}
		if score := room - math.Hypot(a-0.5, b-0.5)/100; score > best {
			x, y, best = a, b, score
		}
	}
	e.addAt(x, y)
}

// link begins a link at the selected unit, or ends one there.
func (e *Editor) link() {
	switch {
	case e.selected.kind != aUnit:
		e.card.refuse(errors.New("first click the unit at which the link begins"))
	case e.from.kind == aUnit:
		e.endLink(e.selected)
	default:
		e.from, e.pointer = e.selected, nil
		e.show()
	}
}

// endLink joins the unit in hand to another, and selects the link. Anywhere else, it gives the link up.
func (e *Editor) endLink(to part) {
	from := e.from
	e.from, e.pointer = part{}, nil
	if e.show(); to.kind != aUnit || from.kind != aUnit || to == from {
		return
	}
	find := func() int {
		return slices.IndexFunc(e.picture.Links, func(l report.Link) bool {
			return !l.Cut && (l.From == from.index && l.To == to.index || l.From == to.index && l.To == from.index)
		})
	}
	if find() < 0 {
		next, err := e.model.Join(from.index, to.index)
		e.commit("Add link", next, err)
	}
	if link := find(); link >= 0 {
		e.choose(part{aLink, link})
	}
}

// Remove deletes what is selected.
func (e *Editor) Remove() {
	var next *document.Document
	var err error
	label := "Delete link"
	switch e.selected.kind {
	case aUnit:
		label = "Delete unit"
		next, err = e.model.Remove(e.selected.index)
	case aLink:
		next = e.model.Cut(e.selected.index)
	default:
		err = errors.New("first click the unit or link to delete")
	}
	if e.commit(label, next, err) {
		e.from = part{}
		e.choose(part{})
	}
}

func (e *Editor) press() {
	if e.selected.kind == aUnit && e.commit("Switch unit", e.model.Press(e.selected.index), nil) {
		e.desk.Say(e.explain(e.selected))
	}
}

// step selects the next or the previous part: the units and then, unless one is being linked, the links.
func (e *Editor) step(by int) {
	units, all := len(e.picture.Units), len(e.picture.Units)
	if e.from.kind == nothing {
		all += len(e.picture.Links)
	}
	if all == 0 {
		return
	}
	at := map[partKind]int{nothing: -max(by, 0), aUnit: e.selected.index, aLink: units + e.selected.index}[e.selected.kind]
	if at = (at + by + all) % all; at < units {
		e.choose(part{aUnit, at})
	} else {
		e.choose(part{aLink, at - units})
	}
}

// nudge moves the selected unit a step, or while it is not one goes on to the next part.
func (e *Editor) nudge(dx, dy int) {
	const step = 0.025
	if e.selected.kind != aUnit || e.from.kind != nothing || e.Layered {
		e.step(dx + dy)
		return
	}
	u := e.picture.Units[e.selected.index]
	e.merge("Move unit", e.model.Move(e.selected.index, min(max(u.X+step*float64(dx), 0), 1), min(max(u.Y+step*float64(dy), 0), 1)))
}

// FocusGained implements fyne.Focusable.
func (e *Editor) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (e *Editor) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (e *Editor) TypedRune(r rune) {
	switch r = unicode.ToLower(r); {
	case r == 'n':
		e.addUnit()
	case r == 'l':
		e.link()
	case r == ' ':
		e.press()
	case r == ']':
		e.step(1)
	case r == '[':
		e.step(-1)
	case r == '-' || r == '.' || unicode.IsDigit(r):
		e.card.typeNumber(r)
	}
}

// TypedKey implements fyne.Focusable.
func (e *Editor) TypedKey(key *fyne.KeyEvent) {
	arrows := map[fyne.KeyName][2]int{fyne.KeyLeft: {-1, 0}, fyne.KeyRight: {1, 0}, fyne.KeyUp: {0, -1}, fyne.KeyDown: {0, 1}}
	enter, linking := key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter, e.from.kind != nothing
	switch by, arrow := arrows[key.Name]; {
	case arrow:
		e.nudge(by[0], by[1])
	case key.Name == fyne.KeyDelete || key.Name == fyne.KeyBackspace:
		e.Remove()
	case enter && linking:
		e.endLink(e.selected)
	case enter:
		e.card.focusFirst()
	case key.Name == fyne.KeyEscape && linking:
		e.endLink(part{})
	case key.Name == fyne.KeyEscape && e.selected.kind != nothing:
		e.choose(part{})
	default:
		ui.PassKey(key)
	}
}
