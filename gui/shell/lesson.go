package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/exercises"
	"harmonium/gui/studio"
	"harmonium/gui/ui"
	"harmonium/projects"
)

// lesson is the card that takes a student through a project's steps.
type lesson struct {
	*fyne.Container
	shell *Shell
	// at is the step on show.
	at     int
	folded bool

	card             *ui.Card
	text, try        *ui.Text
	back, next, fold *ui.Button
	elsewhere        *ui.Button
}

func newLesson(s *Shell) *lesson {
	l := &lesson{shell: s, text: ui.Prose("").Sized(13.5), try: ui.Prose("").Sized(13.5)}
	l.back, l.next = ui.NewButton("Back", func() { l.turn(-1) }), ui.NewPrimary("Next", func() { l.turn(1) })
	l.fold = ui.NewAction("", func() { l.folded = !l.folded; l.update() })
	l.elsewhere = ui.NewLink("Show me where this step is", func() { l.goTo(l.at) })
	l.card = ui.NewCard("Lesson", l.text, l.try, l.elsewhere, ui.Row(6, l.back, l.next, layout.NewSpacer(), l.fold))
	l.card.SetEdge(ui.Accent)
	l.Container = ui.Pad(0, 12, ui.Column(0, ui.Strut(12), l.card.Container))
	return l
}

func (l *lesson) steps() []project.Step { return l.shell.desk.History.Current().Steps }

// begin shows a project's first step, or else its first item.
func (l *lesson) begin() {
	l.at, l.folded = 0, false
	if steps := l.steps(); len(steps) > 0 && steps[0].Show != 0 {
		l.goTo(0)
	} else {
		l.shell.Show(0)
	}
}

// turn goes to the next or the previous step and, after the last, to the gallery.
func (l *lesson) turn(by int) {
	if to := l.at + by; to == len(l.steps()) {
		l.shell.showGallery()
	} else if to >= 0 && to < len(l.steps()) {
		l.goTo(to)
	}
}

func (l *lesson) goTo(at int) {
	s, step := l.shell, l.steps()[at]
	l.at, l.folded = at, false
	p := s.desk.Settle()
	if t, ok := p.FindTableaux(step.Show); ok && step.Language != 0 {
		s.ShowLanguage(t.ID, t.Set.Languages[t.Language(step.Language)].ID)
	} else if nameOf(p, step.Show) != nil {
		s.Show(step.Show)
	}
	l.update()
}

func (l *lesson) task() styled.Text {
	if try := strings.TrimSpace(l.steps()[l.at].Try); try != "" {
		return ui.Bold("Try it: ") + styled.Literal(try)
	}
	return ""
}

func (l *lesson) update() {
	defer l.shell.lectern.update()
	steps := l.steps()
	if len(steps) == 0 && !l.Visible() {
		return
	}
	if ui.Show(l.Container, len(steps) > 0); len(steps) > 0 {
		l.at = min(l.at, len(steps)-1)
		step := steps[l.at]
		l.card.SetCaption(fmt.Sprintf("Lesson · step %d of %d", l.at+1, len(steps)))
		l.text.SetText(styled.Literal(strings.TrimSpace(step.Text)))
		l.try.SetText(l.task())
		l.fold.Label.SetText(map[bool]styled.Text{false: "Hide", true: "Show the text"}[l.folded])
		l.next.Label.SetText(map[bool]styled.Text{false: "Next", true: "More lessons"}[l.at == len(steps)-1])
		ui.Show(l.text, !l.folded && step.Text != "")
		ui.Show(l.try, !l.folded && step.Try != "")
		ui.Show(l.back, l.at > 0)
		ui.Show(l.elsewhere, !l.folded && step.Show != l.shell.current && nameOf(l.shell.desk.History.Current(), step.Show) != nil)
	}
	ui.Reflow(l.shell.right)
}

func (l *lesson) change(label string, at int, change func([]project.Step) []project.Step) {
	p := l.shell.desk.Settle()
	l.at = max(at, 0)
	l.shell.desk.History.Do(label, p.WithSteps(change(slices.Clone(p.Steps))))
	l.shell.MenusChanged()
}

// write asks for a step's words, and gives the step to take.
func (l *lesson) write(title styled.Text, step project.Step, take func(project.Step)) {
	s := l.shell
	p := s.desk.Settle()
	documents, analyses := s.contents(p)
	shown, names := slices.Concat([]tableau.ID{0}, documents, analyses), []string{"Whatever is on show"}
	for _, id := range shown[1:] {
		names = append(names, *nameOf(p, id))
	}
	text, try := ui.NewLongEntry(step.Text, 5), ui.NewLongEntry(step.Try, 3)
	view := ui.NewChoice(names, max(slices.Index(shown, step.Show), 0), nil)
	d := ui.NewDialog(s.desk.Canvas, title, 560, 0, ui.Column(10,
		ui.Labelled("What the student should know", text), ui.Labelled("What to try", try), ui.Labelled("The step opens", view.Button)))
	d.Accept("OK", func() error {
		if step.Text, step.Try = strings.TrimSpace(text.Text), strings.TrimSpace(try.Text); step.Text+step.Try == "" {
			return errors.New("write something for the student to read")
		}
		if step.Show != shown[view.Chosen] || step.Show == s.current {
			step.Show, step.Language = shown[view.Chosen], 0
			if tableaux, ok := s.views[step.Show].(*studio.Studio); ok {
				step.Language = tableaux.Language()
			}
		}
		take(step)
		return nil
	})
	d.Show(text)
}

func (l *lesson) add() {
	at := min(l.at+1, len(l.steps()))
	l.write("A new step", project.Step{ID: tableau.NewID(), Show: l.shell.current}, func(step project.Step) {
		l.change("Add step", at, func(steps []project.Step) []project.Step { return slices.Insert(steps, at, step) })
	})
}

func (l *lesson) edit() {
	l.write("This step", l.steps()[l.at], func(step project.Step) {
		l.change("Change step", l.at, func(steps []project.Step) []project.Step { steps[l.at] = step; return steps })
	})
}

func (l *lesson) move(by int) {
	if from, to := l.at, l.at+by; to >= 0 && to < len(l.steps()) {
		l.change("Move step", to, func(steps []project.Step) []project.Step {
			steps[from], steps[to] = steps[to], steps[from]
			return steps
		})
	}
}

func (l *lesson) remove() {
	at := l.at
	l.change("Delete step", at, func(steps []project.Step) []project.Step { return slices.Delete(steps, at, at+1) })
}

func (s *Shell) lessonsMenu() *fyne.Menu {
	items := []*fyne.MenuItem{fyne.NewMenuItem("All lessons…", s.showGallery)}
	for _, topic := range projects.Topics {
		var lessons []*fyne.MenuItem
		for _, example := range topic.Examples {
			lessons = append(lessons, fyne.NewMenuItem(example.Title, func() { s.openExample(example) }))
		}
		items = append(items, ui.Submenu(topic.Title, lessons...))
	}
	if s.desk.History == nil {
		return fyne.NewMenu("Lessons", items...)
	}
	l := s.lesson
	// Undo may take the last step away while the menu stays.
	withStep := func(action func()) func() {
		return func() {
			if len(l.steps()) > 0 {
				action()
			} else {
				s.Say("This project has no steps. Add one from the Lessons menu.")
			}
		}
	}
	return fyne.NewMenu("Lessons", append(items, line(),
		ui.Command("Next step", ui.Ctrl, fyne.KeyRightBracket, withStep(func() { l.turn(1) })),
		ui.Command("Previous step", ui.Ctrl, fyne.KeyLeftBracket, withStep(func() { l.turn(-1) })), line(),
		fyne.NewMenuItem("Add a step…", l.add),
		ui.Submenu("This step",
			fyne.NewMenuItem("Change this step…", withStep(l.edit)),
			fyne.NewMenuItem("Move this step earlier", withStep(func() { l.move(-1) })),
			fyne.NewMenuItem("Move this step later", withStep(func() { l.move(1) })),
			fyne.NewMenuItem("Delete this step", withStep(l.remove))), line(),
		fyne.NewMenuItem("Make an exercise…", func() { exercises.Set(s.desk, s.document, s.language()) }),
		fyne.NewMenuItem("Export student copy…", func() { exercises.ExportCopy(s.desk, s.title(), s.file.Path) }),
		fyne.NewMenuItem("Export worksheet…", func() { exercises.ExportWorksheet(s.desk, s.title(), false) }),
		fyne.NewMenuItem("Export worksheet’s key…", func() { exercises.ExportWorksheet(s.desk, s.title(), true) }))...)
}
