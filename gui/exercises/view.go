// Package exercises is where a student works an exercise, and a teacher sets one.
package exercises

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"harmonium/engine/analysis/exercise"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/grid"
	"harmonium/gui/notation"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// View shows an exercise's tableaux without anything that would give the answers away.
type View struct {
	desk    *desk.Desk
	work    tableau.ID
	grid    *grid.Grid
	palette *notation.Palette
	centre  *fyne.Container
	side    *container.Scroll

	task, verdict *ui.Text
	data          *ui.Inset
	marking       *ui.Card
	// checked is the work as it was last checked, and correct says that it passed.
	checked *tableau.Set
	correct bool
}

// New returns the view of an exercise's work.
func New(d *desk.Desk, work tableau.ID) *View {
	v := &View{desk: d, work: work, grid: grid.New(d, work), task: ui.Prose(""), verdict: ui.Prose(""), data: ui.NewInset(), marking: ui.NewCard("What to look at")}
	v.grid.OnDefine = func(int) { d.Say("In an exercise, the constraints are given.") }
	v.palette = notation.NewPalette(d.Canvas, func() notation.Target { return v.grid }, d.Hint)
	toolbar := ui.Frame(nil, nil, container.NewCenter(ui.NewPrimary("Check", v.check)), container.NewCenter(ui.NewButton("Start again", v.restart)), ui.Pad(0, 12, v.verdict))
	footer := ui.Column(8, ui.Row(5, ui.NewButton("+ Candidate", v.grid.AddCandidate), layout.NewSpacer()), v.palette.Container)
	v.centre = ui.Frame(ui.Pad(11, ui.Margin, toolbar), ui.Pad(8, ui.Margin, footer), nil, nil, v.grid)
	v.marking.Set()
	v.marking.SetEdge(ui.Alert)
	v.side = ui.SidePanel(v.marking, ui.NewCard("Your task", v.task), ui.NewCard("The data", v.data))
	return v
}

func (v *View) exercise() (project.Exercise, *tableau.Set) {
	e, _ := v.desk.History.Current().FindExercise(v.work)
	return e, v.desk.Set(e.Key)
}

// Update implements desk.View.
func (v *View) Update() {
	e, key := v.exercise()
	var how []string
	for _, part := range []struct {
		hidden bool
		how    string
	}{
		{e.Marks, "Type * in a cell for each violation. Click a constraint’s name, and the bottom line says what it counts."},
		{e.Winners, "Click to the left of a candidate to choose it."},
		{e.Ranking && !key.Languages[0].Theory.Weighted(), "Drag the column heads, the highest to the left."},
		{e.Ranking && key.Languages[0].Theory.Weighted(), "Type a weight under each name."},
	} {
		if part.hidden {
			how = append(how, part.how)
		}
	}
	v.task.SetText(styled.Literal(strings.TrimLeft(e.Task+"\n", "\n")) + ui.Bold(styled.Literal(exercise.Instructions(key, e.Hidden))) + "\n" + styled.Literal(strings.Join(how, " ")))
	v.data.Set(exercise.Data(key, e.Hidden))
	if v.desk.Set(v.work) != v.checked {
		v.correct = false
		v.verdict.In(ui.Muted).SetText("Press Check when you are ready.")
	}
	v.grid.Options.Bare, v.grid.Options.Overt = !v.correct, key.HasOvertForms()
	v.grid.Update()
	v.palette.Update()
	ui.Reflow(v.side.Content)
}

func (v *View) check() {
	const listed = 5
	p := v.desk.Settle()
	e, _ := v.exercise()
	m := exercise.Check(p, e)
	v.checked, v.correct = v.desk.Set(v.work), m.Mistakes == nil
	var findings []fyne.CanvasObject
	for _, mistake := range m.Mistakes[:min(len(m.Mistakes), listed)] {
		findings = append(findings, ui.NewFinding(mistake.Why, func() {
			if mistake.Input >= 0 && mistake.Input < len(v.desk.Set(v.work).Inputs) {
				v.grid.GoToMarks(mistake.Input, mistake.Candidate, mistake.Constraint)
			}
		}))
	}
	if len(m.Mistakes) > listed {
		findings = append(findings, ui.Hint("Click one to go there. Mend these, and check again for the rest."))
	}
	if m.Unchecked != "" {
		findings = append(findings, ui.Hint(m.Unchecked))
	}
	v.marking.Set(findings...)
	text := ui.Bold(m.Verdict)
	if v.verdict.In(ui.Good); !v.correct {
		if v.verdict.In(ui.Alert); v.desk.Presenting {
			text += " " + m.Mistakes[0].Why
		}
	}
	v.verdict.SetText(text)
	v.Update()
	ui.Reflow(v.centre)
}

func (v *View) restart() {
	v.desk.Settle()
	e, key := v.exercise()
	v.marking.Set()
	v.desk.History.Do("Start again", v.desk.With(v.work, exercise.Start(key, e.Hidden)))
	v.desk.Say("The exercise is as it was set. Undo brings your work back.")
}

// Parts implements desk.View.
func (v *View) Parts() (centre, side fyne.CanvasObject) { return v.centre, v.side }

// Focus implements desk.View.
func (v *View) Focus() { ui.Focus(v.grid) }

// Close implements desk.View.
func (v *View) Close() {}

// Palette returns the symbols, for the Edit menu.
func (v *View) Palette() *notation.Palette { return v.palette }

// Export implements desk.View.
func (v *View) Export() {
	p := v.desk.Settle()
	from, to := v.grid.Selection()
	transfer.ExportTableaux(v.desk, transfer.Tableaux{Name: p.Title, Set: v.desk.Set(v.work), Options: tableaux.Options{Bare: !v.correct}, From: from, To: to})
}

// Menu implements desk.View.
func (v *View) Menu() *fyne.Menu {
	g := v.grid
	return fyne.NewMenu("Exercise",
		ui.Command("Check", ui.Ctrl, fyne.KeyR, v.check), fyne.NewMenuItem("Start again", v.restart), fyne.NewMenuItemSeparator(),
		ui.Command("New candidate", ui.Ctrl, fyne.KeyL, g.AddCandidate),
		ui.Command("Delete", ui.Ctrl, fyne.KeyBackspace, g.Delete),
		ui.Command("Make this the winner", ui.Ctrl, fyne.KeyReturn, func() { g.ChooseWinner(false) }),
		ui.Command("Rank higher", ui.Alt, fyne.KeyLeft, func() { g.MoveColumn(-1) }),
		ui.Command("Rank lower", ui.Alt, fyne.KeyRight, func() { g.MoveColumn(1) }),
		ui.Command("Solid or dashed line", ui.Ctrl, fyne.KeyJ, g.ToggleLine), fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Change the task’s words…", v.reword))
}

func (v *View) reword() {
	e, _ := v.exercise()
	task := ui.NewLongEntry(e.Task, 5)
	d := ui.NewDialog(v.desk.Canvas, "What students are told", 560, 0, task)
	d.Accept("OK", func() error {
		e.Task = strings.TrimSpace(task.Text)
		v.desk.History.Do("Change task", v.desk.Settle().WithExercise(e))
		return nil
	})
	d.Show(task)
}
