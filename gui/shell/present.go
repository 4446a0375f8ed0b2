package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"

	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// lectern is the bar under a presentation. It has the lesson in large type, and brings back the panels.
type lectern struct {
	*fyne.Container
	shell *Shell
	words *ui.Text
	steps *fyne.Container
	place *ui.Text
}

func newLectern(s *Shell) *lectern {
	l := &lectern{shell: s, words: ui.Prose("").Sized(18), place: ui.Label("").In(ui.Muted)}
	toggle := func(label styled.Text, part func() *fyne.Container) *ui.Button {
		return ui.NewButton(label, func() {
			ui.Show(part(), !part().Visible())
			s.workspace.Refresh()
			s.update()
		})
	}
	l.steps = ui.Row(6, ui.NewButton("◀ Step", func() { s.lesson.turn(-1) }), ui.NewButton("Step ▶", func() { s.lesson.turn(1) }), l.place)
	l.Container = ui.Frame(ui.Rule(), nil, nil, nil, ui.On(ui.Bar, ui.Pad(6, ui.Margin, ui.Column(4, l.words, ui.Row(6, l.steps, layout.NewSpacer(),
		toggle("Contents", func() *fyne.Container { return s.left }), toggle("Side panel", func() *fyne.Container { return s.right }),
		ui.NewButton("Back to saved", s.revert), ui.NewButton("End", s.TogglePresenting))))))
	l.Hide()
	return l
}

func (l *lectern) update() {
	s := l.shell
	if ui.Show(l.Container, s.desk.Presenting); !s.desk.Presenting {
		return
	}
	steps := s.lesson.steps()
	ui.Show(l.steps, len(steps) > 0)
	ui.Show(l.words, len(steps) > 0 && !s.right.Visible() && !s.lesson.folded)
	if len(steps) > 0 {
		l.words.SetText(s.lesson.text.Text + " " + s.lesson.task())
		l.place.SetText(styled.Sprintf("%d of %d", s.lesson.at+1, len(steps)))
	}
	ui.Reflow(s.workspace)
}

// TogglePresenting implements desk.Shell.
func (s *Shell) TogglePresenting() {
	const magnified = 1.5
	d := s.desk
	if d.History == nil {
		return
	}
	if d.Presenting = !d.Presenting; d.Presenting {
		d.Zoom *= magnified
		s.announce(nil)
	} else {
		d.Zoom /= magnified
	}
	ui.Show(s.left, !d.Presenting)
	ui.Show(s.right, !d.Presenting)
	s.window.SetFullScreen(d.Presenting)
	s.workspace.Refresh()
	s.update()
}

// revert puts a demonstration back as it was saved or opened, with every run at its start. Undo takes that back.
func (s *Shell) revert() {
	s.desk.Settle()
	shown := s.current
	s.closeViews()
	s.desk.History.Do("Back to saved", s.desk.History.Saved())
	if s.Show(shown); len(s.lesson.steps()) > 0 && s.lesson.steps()[s.lesson.at].Show == shown {
		s.lesson.goTo(s.lesson.at)
	}
	s.Say("Everything is as it was saved. Undo brings your changes back.")
}
