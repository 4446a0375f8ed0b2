package exercises

import (
	"context"
	"errors"
	"strings"

	"harmonium/engine/analysis/exercise"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/desk"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// Set asks what to hide of some tableaux, and adds that as an exercise.
func Set(d *desk.Desk, document, language tableau.ID) {
	from, ok := d.Settle().FindTableaux(document)
	if _, isExercise := d.Settle().FindExercise(document); !ok || isExercise {
		ui.Tell(d.Canvas, "An exercise is made from tableaux", "Draw them with their answers first, or open them on the left.")
		return
	}
	marks, winners, ranking := ui.NewCheck("The violations", true, nil), ui.NewCheck("The winners", false, nil), ui.NewCheck("The ranking or the weights", true, nil)
	task := ui.NewLongEntry("", 3)
	dialog := ui.NewDialog(d.Canvas, styled.Literal("Make an exercise from “"+from.Name+"”"), 560, 0, ui.Column(10,
		ui.Labelled("What must students supply?", ui.Column(0, marks, winners, ranking)), ui.Labelled("Anything to tell them", task),
		ui.Hint("Your own tableaux stay as they are. The exercise is a copy, which you can try yourself.")))
	dialog.Show(dialog.Accept("Make it", func() error {
		hidden := project.Hidden{Marks: marks.Checked, Winners: winners.Checked, Ranking: ranking.Checked}
		p, work, err := exercise.Add(d.Settle(), from, from.Language(language), hidden, strings.TrimSpace(task.Text))
		if err == nil {
			dialog.Close()
			d.History.Do("Make exercise", p)
			d.Show(work)
			d.Say("To hand it out, choose “Export student copy” or “Export worksheet” in the Lessons menu.")
		}
		return err
	}))
}

func hasExercises(d *desk.Desk) bool {
	has := len(d.Settle().Exercises) > 0
	if !has {
		ui.Tell(d.Canvas, "This project has no exercise", "Open some tableaux, and choose “Make an exercise” in the Lessons menu.")
	}
	return has
}

// ExportCopy says what a student's copy holds, and writes it anywhere but over the project's own file.
func ExportCopy(d *desk.Desk, title, own string) {
	if !hasExercises(d) {
		return
	}
	copied, remains := exercise.StudentCopy(d.Settle().WithTitle(title))
	dialog := ui.NewDialog(d.Canvas, "A copy for students", 600, 0, ui.Column(8,
		ui.Prose("It has the exercises, blank, and the lesson steps that lead to them. Your other tableaux, data and analyses are left out, and so is any hidden ranking."),
		ui.Prose(styled.Join(remains, "\n"))))
	write := func(path string) error {
		if project.SameFile(path, own) {
			return errors.New("that is this project’s own file, which has your answers; choose another name")
		}
		return project.Save(path, copied)
	}
	var choose func()
	var export func(path string)
	choose = func() {
		ui.ChooseToSave(d.Canvas, "Export the student copy", title+" (student)"+project.Extension, export)
	}
	export = func(path string) {
		if err := write(path); err != nil {
			ui.AskElsewhere(d.Canvas, "That could not be exported", ui.Sentence(err), func() { export(path) }, choose)
		} else {
			d.Say(styled.Literal("Exported " + path + "."))
		}
	}
	dialog.Add(ui.NewButton("Cancel", dialog.Close))
	dialog.Show(dialog.Add(ui.NewPrimary("Export…", func() { dialog.Close(); choose() })))
}

// ExportWorksheet asks how to export the exercises for paper, blank or with their answers.
func ExportWorksheet(d *desk.Desk, title string, answers bool) {
	if hasExercises(d) {
		p, name := d.Settle().WithTitle(title), map[bool]string{false: " worksheet", true: " key"}[answers]
		transfer.Export(d, title+name, "docx", func(ctx context.Context) report.Report { return exercise.Worksheet(ctx, p, answers) })
	}
}
