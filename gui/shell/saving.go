package shell

import (
	"errors"
	"io/fs"
	"path/filepath"

	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

func (s *Shell) setFile(file project.File) {
	s.warn(s.fileWarning, "")
	if s.file = file; file.Path != "" {
		ui.Preferences().Used(ui.RecentProjects, file.Path)
	}
}

func quoted(path string) styled.Text { return styled.Literal("“" + filepath.Base(path) + "”") }

// save writes the project to its file, and calls then if that worked.
func (s *Shell) save(then func()) {
	if s.file.Path == "" && !s.saving {
		s.saveAs(then)
	} else {
		s.store(project.File.Save, then)
	}
}

func (s *Shell) saveAs(then func()) {
	s.desk.Settle()
	ui.ChooseToSave(s.desk.Canvas, "Save the project", s.title()+project.Extension, func(path string) { s.write(path, then) })
}

func (s *Shell) write(path string, then func()) {
	s.store(func(file project.File, p *project.Project) (project.File, error) {
		if path == file.Path {
			return file.Save(p)
		}
		return project.SaveAs(path, p)
	}, then)
}

// saver writes a project, given the window's file, and returns the file that it then has.
type saver func(project.File, *project.Project) (project.File, error)

// store takes the project at once, since to settle it later would cut off whatever is being typed by then.
func (s *Shell) store(save saver, then func()) {
	if s.desk.History != nil {
		s.storeInTurn(s.desk.Settle(), save, then)
	}
}

// storeInTurn saves in the background, one save at a time. Every failure ends in a choice.
func (s *Shell) storeInTurn(p *project.Project, save saver, then func()) {
	if s.saving {
		s.afterSaving = append(s.afterSaving, func() { s.storeInTurn(p, save, then) })
		return
	}
	history, file := s.desk.History, s.file
	s.saving = true
	s.updateSaved()
	s.desk.Go(func() {
		saved, err := file, errors.New("something went wrong in writing it")
		defer s.desk.Do(func() { // also after a panic
			waiting := append([]func(){then}, s.afterSaving...)
			if s.saving, s.afterSaving = false, nil; s.desk.History != history {
				return
			}
			switch s.updateSaved(); {
			case errors.Is(err, project.ErrChanged):
				s.askWhichVersion(then)
			case err != nil:
				ui.AskElsewhere(s.desk.Canvas, "The project was not saved", ui.Sentence(err)+"\nYour work is still here.",
					func() { s.store(save, then) }, func() { s.saveAs(then) })
			default:
				s.setFile(saved)
				history.MarkSaved(p)
				for _, next := range waiting {
					if next != nil && s.desk.History == history {
						next()
					}
				}
			}
		})
		saved, err = save(file, p)
	})
}

func (s *Shell) askWhichVersion(then func()) {
	d := ui.NewDialog(s.desk.Canvas, "The file has changed on disk", 620, 0, ui.Column(8,
		ui.Prose("Another program or window has written "+quoted(s.file.Path)+" since this project was read from it."),
		ui.Hint("If you replace it, that version is kept in a file beside it. If you load it, Undo brings yours back.")))
	d.Add(ui.NewButton("Cancel", d.Close))
	d.Add(ui.NewButton("Load that version", func() { d.Close(); s.reload() }))
	d.Add(ui.NewButton("Replace it", func() { d.Close(); s.replace(then) }))
	d.Show(d.Add(ui.NewPrimary("Save as…", func() { d.Close(); s.saveAs(then) })))
}

func (s *Shell) replace(then func()) {
	var aside string
	s.store(func(file project.File, p *project.Project) (saved project.File, err error) {
		saved, aside, err = file.Replace(p)
		return saved, err
	}, func() {
		if aside != "" {
			s.announce([]string{"The other version is kept as " + quoted(aside).String() + "."})
		}
		if then != nil {
			then()
		}
	})
}

// reload takes the project from its file, as one undo step.
func (s *Shell) reload() {
	history, known := s.desk.History, s.file
	s.desk.Go(func() {
		p, file, err := known.Load()
		s.desk.Do(func() {
			if s.desk.History != history || s.file != known || s.saving {
				return
			}
			if err != nil {
				ui.Tell(s.desk.Canvas, "That version could not be loaded", ui.Sentence(err)+"\nYour work is still here.")
				return
			}
			s.desk.Settle()
			shown := s.current
			s.closeViews()
			s.setFile(file)
			history.Do("Load the other version", p)
			history.MarkSaved(p)
			s.Show(shown)
			s.Say("This is the version on disk. Undo brings yours back.")
		})
	})
}

// checkFile looks whether the file still holds what was saved. If not, the project in hand counts as unsaved.
func (s *Shell) checkFile() {
	known := s.file
	if known.Path == "" {
		return
	}
	s.desk.Go(func() {
		err := known.Check()
		s.desk.Do(func() {
			saveAs := ui.NewAction("Save as…", func() { s.saveAs(nil) })
			switch {
			case s.file != known || s.saving:
				return
			case errors.Is(err, project.ErrChanged):
				s.warn(s.fileWarning, "Another program or window has changed "+quoted(known.Path)+".", ui.NewAction("Load that version", s.reload), saveAs)
			case errors.Is(err, fs.ErrNotExist):
				s.warn(s.fileWarning, quoted(known.Path)+" is no longer in its folder.", ui.NewAction("Save it again", func() { s.save(nil) }), saveAs)
			default:
				s.warn(s.fileWarning, "")
				return
			}
			s.desk.History.MarkSaved(nil)
		})
	})
}
