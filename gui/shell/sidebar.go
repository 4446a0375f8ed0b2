package shell

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

const sidebarWidth = 200

// sidebar lists the project's data and analyses.
type sidebar struct {
	*fyne.Container
	scroll *container.Scroll
	// shown describes what it lists now.
	shown string
}

// contents lists the documents, then the analyses.
func (s *Shell) contents(p *project.Project) (documents, analyses []tableau.ID) {
	for _, t := range p.Shown() {
		documents = append(documents, t.ID)
	}
	for _, c := range p.ConstraintSets {
		if s.userOf(c.ID) != 0 {
			documents = append(documents, c.ID)
		}
	}
	for _, d := range p.Documents {
		documents = append(documents, d.ID)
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
	objects, chosen := []fyne.CanvasObject{title}, title
	section := func(caption string, ids []tableau.ID, add *ui.Button) {
		objects = append(objects, ui.Strut(10), ui.Pad(3, 9, ui.Caption(caption)))
		for _, id := range ids {
			item := ui.NewItem(styled.Literal(*nameOf(p, id)), ui.Ink, func() { s.Show(id) })
			item.Menu = func() []*fyne.MenuItem { return s.itemMenu(func() tableau.ID { return id }) }
			if item.SetChosen(id == s.current); id == s.current {
				chosen = item
			}
			objects = append(objects, item)
		}
		objects = append(objects, add)
	}
	addData := ui.NewItem("+ Add data…", ui.Accent, nil)
	addData.OnTap = func() { ui.DropMenu(addData, s.addDataItems()) }
	section("Data", documents, addData)
	section("Analyses", analyses, ui.NewItem("+ Add analysis…", ui.Accent, s.chooseAnalysis))
	ui.Fill(s.sidebar.Container, objects...)
	if scroll, top := s.sidebar.scroll, chosen.Position().Y; scroll.Size().Height > 0 {
		scroll.Refresh()
		const below = 60 // the next item shows that there are more
		scroll.ScrollToOffset(fyne.NewPos(0, min(max(scroll.Offset.Y, top+chosen.Size().Height+below-scroll.Size().Height), top)))
	}
}

// next shows the following (1) or the previous (-1) item of the sidebar.
func (s *Shell) next(by int) {
	documents, analyses := s.contents(s.desk.History.Current())
	all := slices.Concat(documents, analyses)
	if len(all) > 0 {
		s.Show(all[(slices.Index(all, s.current)+by+len(all))%len(all)])
	}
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
				p, err := catalogue.Rename(s.desk.Settle(), id, name)
				if err == nil {
					s.desk.History.Do("Rename", p)
				}
				return err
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
	default:
		s.desk.History.Do("Remove", after)
		s.Say(styled.Literal("“" + *nameOf(p, id) + "” is removed. Undo brings it back."))
	}
}
