package shell

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
)

const sidebarWidth = 200

// sidebar lists the project's data and analyses.
type sidebar struct {
	*fyne.Container
	// shown describes what it lists now.
	shown string
}

// contents lists the documents, then the analyses.
func (s *Shell) contents(p *project.Project) (documents, analyses []tableau.ID) {
	for _, t := range p.Tableaux {
		documents = append(documents, t.ID)
	}
	for _, c := range p.ConstraintSets {
		if s.userOf(c.ID) != 0 {
			documents = append(documents, c.ID)
		}
	}
	for _, a := range p.Analyses {
		analyses = append(analyses, a.ID)
	}
	return documents, analyses
}

func (s *Shell) updateSidebar(p *project.Project) {
	documents, analyses := s.contents(p)
	shown := fmt.Sprint(s.title(), s.current)
	for _, id := range slices.Concat(documents, analyses) {
		shown += fmt.Sprint(id, *nameOf(p, id))
	}
	if shown == s.sidebar.shown {
		return
	}
	s.sidebar.shown = shown
	title := ui.NewItem(ui.Bold(styled.Literal(strings.ReplaceAll(s.title(), "_", " "))), ui.Ink, s.renameProject)
	objects := []fyne.CanvasObject{title}
	section := func(caption string, ids []tableau.ID, add *ui.Button) {
		objects = append(objects, ui.Strut(10), ui.Pad(3, 9, ui.Caption(caption)))
		for _, id := range ids {
			item := ui.NewItem(styled.Literal(*nameOf(p, id)), ui.Ink, func() { s.Show(id) })
			item.Menu = func() []*fyne.MenuItem { return s.itemMenu(func() tableau.ID { return id }) }
			item.SetChosen(id == s.current)
			objects = append(objects, item)
		}
		objects = append(objects, add)
	}
	addData := ui.NewItem("+ Add data…", ui.Accent, nil)
	addData.OnTap = func() { ui.DropMenu(addData, s.addDataItems()) }
	section("Data", documents, addData)
	section("Analyses", analyses, ui.NewItem("+ Add analysis…", ui.Accent, s.chooseAnalysis))
	ui.Fill(s.sidebar.Container, objects...)
}

// next shows the following (1) or the previous (-1) item of the sidebar.
func (s *Shell) next(by int) {
	documents, analyses := s.contents(s.desk.History.Current())
	all := slices.Concat(documents, analyses)
	s.Show(all[(slices.Index(all, s.current)+by+len(all))%len(all)])
}

func (s *Shell) renameProject() {
	ui.AskName(s.desk.Canvas, "The project’s title", s.title(), func(title string) error {
		s.desk.History.Do("Rename project", s.desk.Settle().WithTitle(title))
		return nil
	})
}

func (s *Shell) itemMenu(item func() tableau.ID) []*fyne.MenuItem {
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Rename…", func() {
			id := item()
			ui.AskName(s.desk.Canvas, "Rename", *nameOf(s.desk.Settle(), id), func(name string) error {
				s.desk.History.Do("Rename", s.desk.Settle().Rename(id, name))
				return nil
			})
		}),
		fyne.NewMenuItem("Remove from the project", func() { s.remove(item()) }),
	}
}

func (s *Shell) remove(id tableau.ID) {
	p := s.desk.Settle()
	switch after := p.Remove(id); {
	case s.userOf(id) != 0:
		ui.Tell(s.desk.Canvas, "These constraints are in use", "A constraint set goes when the last tableaux that use it are removed.")
	case len(after.Tableaux) == 0:
		ui.Tell(s.desk.Canvas, "A project needs some tableaux", "Add other data first, and then remove these.")
	default:
		s.desk.History.Do("Remove", after)
		s.Say(styled.Literal("“" + *nameOf(p, id) + "” is removed. Undo brings it back."))
	}
}

// freeName returns name, with a number if the project has an item of that name.
func freeName(p *project.Project, name string) string {
	free := name
	for n := 2; slices.ContainsFunc(p.Tableaux, func(t project.Tableaux) bool { return t.Name == free }) ||
		slices.ContainsFunc(p.Analyses, func(a project.Analysis) bool { return *nameOf(p, a.ID) == free }); n++ {
		free = fmt.Sprint(name, " ", n)
	}
	return free
}

func (s *Shell) addDataItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		fyne.NewMenuItem("New tableaux", func() { s.addTableaux(project.FirstTableaux, tableau.Blank(), 0) }),
		fyne.NewMenuItem("New tableaux with the same constraints", func() {
			document, _ := s.desk.Settle().FindTableaux(s.document)
			set := tableau.Blank().Edit(func(d *tableau.Draft) { d.SetConstraints(document.Set.Constraints) })
			s.addTableaux(project.FirstTableaux, set, document.ConstraintSet)
		}),
		fyne.NewMenuItem("From a file…", func() {
			ui.ChooseToOpen(s.desk.Canvas, "Add tableaux, a pair distribution, a priori rankings or priors", func(path string) {
				s.addImport(transfer.Import{Desk: s.desk, Paths: []string{path}})
			})
		}),
		fyne.NewMenuItem("From the clipboard", func() { s.addImport(transfer.Pasted(s.desk, fyne.CurrentApp().Clipboard().Content())) }),
	}
}

func (s *Shell) addTableaux(name string, set *tableau.Set, share tableau.ID) {
	p := s.desk.Settle()
	p, id := p.AddTableaux(freeName(p, name), set, share)
	s.desk.History.Do("Add tableaux", p)
	s.Show(id)
}

func (s *Shell) addImport(im transfer.Import) {
	history := s.desk.History
	im.Attach = s.attach
	im.Take = func(opened *exchange.Opened, _ transfer.Import) {
		if s.desk.History != history {
			return
		}
		for _, t := range opened.Project.Tableaux {
			name := t.Name
			if len(opened.Project.Tableaux) == 1 && opened.Project.Title != "" {
				name = opened.Project.Title
			}
			// Another project's identities may be in use here.
			s.addTableaux(name, t.Set.Duplicate(), 0)
		}
		s.announce(opened.Notes)
	}
	im.Run()
}

// chooseAnalysis offers the whole catalogue, each entry with what it answers.
func (s *Shell) chooseAnalysis() {
	tiles := ui.Tiles(3)
	d := ui.NewDialog(s.desk.Canvas, "What do you want to know?", 960, 0, tiles)
	for _, a := range catalogue.All() {
		tiles.Add(ui.NewTile(styled.Text(a.Title), styled.Text(a.Question), func() { d.Close(); s.addAnalysis(a.Name) }))
	}
	d.Add(ui.NewButton("Cancel", d.Close))
	d.Show(tiles.Objects[0].(*ui.Button))
}
