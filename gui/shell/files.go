package shell

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

// leave calls then once the project's changes are saved or given up.
func (s *Shell) leave(then func()) {
	if s.desk.History == nil {
		then()
		return
	}
	if s.saving {
		s.afterSaving = append(s.afterSaving, func() { s.leave(then) })
		return
	}
	if s.desk.Settle(); !s.desk.History.Dirty() {
		then()
		return
	}
	d := ui.NewDialog(s.desk.Canvas, "Save your changes to "+styled.Literal("“"+s.title()+"”?"), 480, 0, ui.Prose("They will be lost if you do not save them."))
	d.Add(ui.NewButton("Don’t save", func() { d.Close(); then() }))
	d.Add(ui.NewButton("Cancel", d.Close))
	d.Show(d.Add(ui.NewPrimary("Save", func() { d.Close(); s.save(func() { s.leave(then) }) })))
}

func (s *Shell) quit() {
	for ui.CloseTopDialog(s.desk.Canvas) {
		continue
	}
	s.leave(func() {
		s.closeProject()
		s.window.Close()
	})
}

func (s *Shell) newProject() {
	s.leave(func() { s.take(project.New("", tableau.Blank()), project.File{}) })
}

// Open opens a project, or another tool's tableaux with any companions.
func (s *Shell) Open(paths ...string) {
	s.opening(transfer.Import{Desk: s.desk, Paths: paths}).Run()
}

func (s *Shell) chooseToOpen(open func(transfer.Import)) {
	ui.ChooseToOpen(s.desk.Canvas, "Open a project, a spreadsheet, or another program’s tableaux", func(path string) {
		open(s.opening(transfer.Import{Desk: s.desk, Paths: []string{path}}))
	})
}

func (s *Shell) pasteAsProject() {
	text := fyne.CurrentApp().Clipboard().Content()
	if strings.TrimSpace(text) == "" {
		ui.Tell(s.desk.Canvas, "The clipboard is empty", "In your spreadsheet, select the tableaux along with the row of constraint names, and copy them. Then try again.")
		return
	}
	s.opening(transfer.Pasted(s.desk, text)).Run()
}

// PasteTableaux implements desk.Shell.
func (s *Shell) PasteTableaux(text string, take func(*tableau.Set)) {
	im, history := transfer.Pasted(s.desk, text), s.desk.History
	im.Take = func(opened *exchange.Opened, _ transfer.Import) {
		if s.desk.History == history && len(opened.Project.Tableaux) > 0 {
			take(opened.Project.Tableaux[0].Set)
			s.announce(opened.Notes)
		}
	}
	im.Run()
}

// opening makes an import replace the window's project.
func (s *Shell) opening(im transfer.Import) transfer.Import {
	if s.document != 0 {
		im.Attach = s.attach
	}
	var first *project.Project
	im.Take = func(opened *exchange.Opened, im transfer.Import) {
		if s.desk.History != nil && s.desk.History.Current() == first {
			s.desk.History.MarkSaved(first) // it is only being read again
		}
		wasSaved := s.file
		s.leave(func() {
			if opened.Path != "" && s.file != wasSaved {
				s.Open(opened.Path) // the save may have been to this very file
				return
			}
			first = opened.Project
			s.take(opened.Project, fileOf(opened, im))
			if im.Files[0].Name == formats.Clipboard {
				s.desk.History.MarkSaved(nil)
			} else if opened.Path == "" {
				path, _ := filepath.Abs(im.Files[0].Name)
				ui.Preferences().Used(ui.RecentProjects, path)
			}
			s.sayHowRead(opened, im)
		})
	}
	return im
}

// fileOf returns the project's own file among those that were read, if it has one.
func fileOf(opened *exchange.Opened, im transfer.Import) project.File {
	for _, file := range im.Files {
		if file.Name == opened.Path {
			return project.FileOf(file.Name, file.Data)
		}
	}
	return project.File{}
}

func (s *Shell) sayHowRead(opened *exchange.Opened, im transfer.Import) {
	notes := opened.Notes
	var actions []*ui.Button
	if opened.Path == "" && s.document != 0 && exchange.HasTrigraphs(s.desk.Set(s.document)) {
		notes = append(notes, `Some forms have Praat’s trigraphs, such as \a' for á.`)
		actions = append(actions, ui.NewAction("Show them as IPA", func() {
			s.desk.Edit(s.document, "Spell trigraphs", exchange.SpellTrigraphs)
			s.announce(nil)
		}))
	}
	if notes == nil {
		return
	}
	if opened.Penalties {
		actions = append(actions, ui.NewAction("Keep them negative", func() { im.Options.Rewards = true; im.Run() }))
	}
	if opened.Path == "" && s.document != 0 && !strings.Contains(opened.Format, "Praat") {
		actions = append(actions, ui.NewAction("Choose columns…", im.Preview))
	}
	s.announce(notes, actions...)
}

// attach adds pair distributions, a priori rankings or priors to the tableaux in hand.
func (s *Shell) attach(im transfer.Import) {
	p := s.desk.Settle()
	document, _ := p.FindTableaux(s.document)
	language, show := document.Language(s.language()), document.ID
	var notes []string
	for _, file := range im.Files {
		reading, err := formats.Attach(document.Set, language, im.Options, file)
		if err != nil {
			im.Fail(err, false, s.attach)
			return
		}
		document.Set, notes = reading.Set, append(notes, reading.Notes...)
		if p = p.WithSet(document.ID, reading.Set); reading.Priors != nil {
			saved := exchange.PriorsAnalysis(document.ID, *reading.Priors)
			p, show = p.WithAnalysis(saved), saved.ID
		}
		notes = append(notes, "Added "+filepath.Base(file.Name)+" to these tableaux.")
	}
	s.desk.History.Do("Add file", p)
	s.Show(show)
	s.announce(notes)
}

func (s *Shell) exportData(f formats.Format) {
	document, _ := s.desk.Settle().FindTableaux(s.document)
	transfer.ExportData(s.desk, f, s.title(), document.Set, document.Language(s.language()))
}

// exportProject runs every saved analysis, and exports them along with the tableaux.
func (s *Shell) exportProject() {
	p := s.desk.Settle().WithTitle(s.title())
	s.desk.Task("Running the project’s analyses", func(ctx context.Context) func() {
		var whole report.Report
		if outcomes, err := catalogue.RunAll(ctx, p, nil); err == nil {
			whole = catalogue.Report(p, outcomes)
		}
		return func() { transfer.ExportReport(s.desk, whole) }
	})
}
