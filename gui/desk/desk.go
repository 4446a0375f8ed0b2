// Package desk joins a window's views to its project.
package desk

import (
	"context"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// Desk is what the views of one project share. Every edit goes through it.
type Desk struct {
	*ui.Background
	Shell
	Canvas  fyne.Canvas
	History *project.History
	// Zoom magnifies tableaux and results.
	Zoom float64
	// Presenting says that the window shows only the view, for a projector.
	Presenting bool
	// Pending, if set, commits the text that is being typed.
	Pending func()

	// tasks has the way to stop each task that is under way.
	tasks      map[tableau.ID]func()
	recounting ui.Latest
}

// Shell is what a view may ask of the window around it.
type Shell interface {
	// Show opens a document or an analysis.
	Show(id tableau.ID)
	// ShowLanguage opens tableaux on one of their languages.
	ShowLanguage(document, language tableau.ID)
	// ShowConstraint opens a constraint set on one of its constraints.
	ShowConstraint(constraintSet tableau.ID, k int)
	// Analyse opens the analysis of that name on the current tableaux, and adds it if need be.
	Analyse(name string)
	// Say explains what is at the cursor. Hint says something until it is told "".
	Say(styled.Text)
	Hint(styled.Text)
	// Busy shows a run's progress with a way to stop it; a nil stop clears it.
	Busy(owner tableau.ID, status string, fraction float64, stop func())
	// MenusChanged asks for the current view's menus again.
	MenusChanged()
	// PasteTableaux reads text as whole tableaux, and gives them to take.
	PasteTableaux(text string, take func(*tableau.Set))
	TogglePresenting()
}

// View is the editor of a document, or the view of an analysis.
type View interface {
	// Parts returns the centre of the window, and the panel on its right.
	Parts() (centre, side fyne.CanvasObject)
	// Update follows a change in the project, the preferences or the zoom. It is called only while the view is on show.
	Update()
	Focus()
	// Menu returns the view's own menu.
	Menu() *fyne.Menu
	// Export asks how to write what the view shows to a file.
	Export()
	// Close stops the view's work for good.
	Close()
}

// Settle commits any text that is being typed, and returns the project.
func (d *Desk) Settle() *project.Project {
	if pending := d.Pending; pending != nil {
		d.Pending = nil
		pending()
	}
	return d.History.Committed()
}

// Set returns a document's tableaux as they are shown, edits in progress included.
func (d *Desk) Set(document tableau.ID) *tableau.Set {
	t, _ := d.History.Current().FindTableaux(document)
	return t.Set
}

// Edit changes a document's tableaux, as one undo step.
func (d *Desk) Edit(document tableau.ID, label string, change func(*tableau.Draft)) {
	if t, ok := d.Settle().FindTableaux(document); ok {
		d.History.Do(label, d.With(document, t.Set.Edit(change)))
	}
}

// With returns the project, without any edit in progress, with a document's tableaux replaced.
func (d *Desk) With(document tableau.ID, set *tableau.Set) *project.Project {
	return catalogue.WithSet(d.History.Committed(), document, set)
}

// Task runs work on the project in the background, with a status and a way to stop
// it. Unless it is stopped, what work returns is then run on the UI goroutine.
func (d *Desk) Task(status string, work func(context.Context) (then func())) {
	if d.tasks == nil {
		d.tasks = map[tableau.ID]func(){}
	}
	owner := tableau.NewID()
	d.tasks[owner] = d.start(owner, status, work)
}

// Errand is a [Desk.Task] that outlasts the project, such as an export.
func (d *Desk) Errand(status string, work func(context.Context) (then func())) {
	d.start(tableau.NewID(), status, work)
}

func (d *Desk) start(owner tableau.ID, status string, work func(context.Context) func()) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	stop = func() {
		cancel()
		delete(d.tasks, owner)
		d.Busy(owner, "", 0, nil)
	}
	d.Busy(owner, status, -1, stop)
	d.Go(func() {
		defer d.Do(stop) // also after a panic
		d.Deliver(ctx, work(ctx))
	})
	return stop
}

// StopTasks stops every task, when their project closes.
func (d *Desk) StopTasks() {
	for _, stop := range d.tasks {
		stop()
	}
}

// PresentLabel names the button that starts or ends presenting.
func (d *Desk) PresentLabel() styled.Text {
	if d.Presenting {
		return "End presenting"
	}
	return "Present"
}
