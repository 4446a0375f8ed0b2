package shell

import (
	"cmp"
	"path/filepath"

	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// Start opens any files, after offering back the work of a window that ended without saving.
func (s *Shell) Start(paths ...string) {
	s.desk.Go(func() {
		abandoned, err := project.Abandoned(s.recovery)
		s.desk.Do(func() {
			if err != nil {
				s.Say(ui.Sentence(err))
			}
			s.offer(abandoned, paths)
		})
	})
}

func (s *Shell) offer(abandoned []project.Recovery, paths []string) {
	if len(abandoned) == 0 {
		if len(paths) > 0 {
			s.Open(paths...)
		}
		return
	}
	r := abandoned[0]
	name := cmp.Or(r.Title, "Untitled")
	if r.File.Path != "" {
		name = cmp.Or(r.Title, filepath.Base(r.File.Path))
	}
	d := ui.NewDialog(s.desk.Canvas, "Recover your unsaved work?", 540, 0, ui.Prose(
		"Harmonium ended without saving your changes to "+ui.Bold(styled.Literal(name))+". It has them as they were at "+styled.Text(r.Time.Format("15:04 on 2 January"))+"."))
	d.OnEscape = func() { s.offer(abandoned[1:], paths) }
	d.Add(ui.NewButton("Discard them", func() {
		d.Complain(r.Discard())
		d.Escape()
	}))
	d.Add(ui.NewButton("Ask me next time", d.Escape))
	taken := false // Enter may be pressed twice while a large project loads
	d.Show(d.Add(ui.NewPrimary("Recover", func() {
		s.desk.Go(func() {
			p, err := r.Load()
			s.desk.Do(func() {
				if d.Complain(err); err == nil && !taken {
					taken = true
					d.Close()
					s.leave(func() { s.restore(r, p, paths) })
				}
			})
		})
	})))
}

func (s *Shell) restore(r project.Recovery, p *project.Project, paths []string) {
	s.take(p, r.File)
	_ = s.journal.Adopt(r) // at worst it is offered once more
	s.desk.History.MarkSaved(nil)
	var instead []*ui.Button
	if len(paths) > 0 && filepath.Base(paths[0]) != filepath.Base(r.File.Path) {
		instead = append(instead, ui.NewAction(styled.Literal("Open "+filepath.Base(paths[0])), func() { s.Open(paths...) }))
	}
	s.announce([]string{"Your unsaved changes are back. Save the project to keep them."}, instead...)
	s.checkFile()
}

// journalTrouble says that the journal cannot be written or, given nil, that it
// can again. It is no dialog, since it comes in the middle of typing.
func (s *Shell) journalTrouble(err error) {
	if err == nil || s.desk.History == nil {
		s.warn(s.journalWarning, "")
		return
	}
	s.warn(s.journalWarning, ui.Sentence(err)+" Until that is mended, save often.",
		ui.NewAction("Save now", func() { s.save(nil) }), ui.NewAction("Save as…", func() { s.saveAs(nil) }))
}
