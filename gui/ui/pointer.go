package ui

import (
	"fyne.io/fyne/v2/driver/desktop"

	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Pointer follows the pointer over the parts of a report that answer it.
type Pointer struct {
	// Either may be nil. OnHint is told "" when there is nothing to say.
	OnAction func(report.Action)
	OnHint   func(styled.Text)

	under report.Action
}

func (p *Pointer) hover(action report.Action) {
	if p.OnHint != nil && action.Hint != p.under.Hint {
		p.OnHint(action.Hint)
	}
	p.under = action
}

func (p *Pointer) act(action report.Action) {
	if p.OnAction != nil && action.Does() {
		p.hover(report.Action{})
		p.OnAction(action)
	}
}

// MouseIn implements desktop.Hoverable.
func (p *Pointer) MouseIn(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (p *Pointer) MouseOut() { p.hover(report.Action{}) }

// Cursor implements desktop.Cursorable.
func (p *Pointer) Cursor() desktop.Cursor {
	if p.OnAction != nil && p.under.Does() {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}
