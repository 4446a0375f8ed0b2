package studio

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/grid"
	"harmonium/gui/ui"
)

// languageBar chooses among languages. It shows only when there are several.
type languageBar struct {
	*fyne.Container
	// shown describes what the bar shows now.
	shown string
}

func (s *Studio) addPane(language tableau.ID) {
	p := &pane{Grid: grid.New(s.desk, s.document)}
	p.Language, p.OnDefine = language, s.define
	p.title = ui.NewMenuButton("", func() []*fyne.MenuItem { return s.languageChoices(p) })
	p.title.Hide()
	p.box = ui.Frame(ui.Pad(0, 24, ui.Row(0, p.title)), nil, nil, nil, p.Grid)
	p.OnFocus = func() {
		if s.active != p {
			s.desk.Settle()
			s.active = p
			s.Update()
		}
	}
	p.OnScroll = func() {
		for _, other := range s.panes {
			if other != p {
				other.Follow(p.Grid)
			}
		}
	}
	s.panes = append(s.panes, p)
	s.paneArea.Add(p.box)
}

func (s *Studio) single() {
	s.panes = []*pane{s.active}
	ui.Fill(s.paneArea, s.active.box)
}

func (s *Studio) toggleSideBySide() {
	s.desk.Settle()
	switch languages := s.set().Languages; {
	case len(s.panes) > 1:
		s.single()
	case len(languages) == 1:
		ui.Tell(s.desk.Canvas, "There is only one language", "Press “+ Language” to add another with its own ranking and winners. Then you can see the two side by side.")
	default:
		s.addPane(languages[(s.active.Options.Language+1)%len(languages)].ID)
	}
	s.Update()
}

// SetLanguage shows a language in the active pane.
func (s *Studio) SetLanguage(language tableau.ID) {
	s.desk.Settle()
	s.active.Language = language
	s.Update()
}

func (s *Studio) languageChoices(p *pane) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, language := range s.set().Languages {
		items = append(items, ui.Checked(language.Name, language.ID == p.Language, func() {
			ui.Focus(p.Grid)
			s.SetLanguage(language.ID)
		}))
	}
	return items
}

func (s *Studio) updateLanguages() {
	languages, bar := s.set().Languages, &s.languages
	names := make([]styled.Text, len(languages))
	for i, language := range languages {
		names[i] = styled.Literal(language.Name)
	}
	shown := fmt.Sprint(names, s.active.Language, s.panes[0].Language, s.panes[len(s.panes)-1].Language, len(s.panes), s.desk.Presenting)
	if shown == bar.shown {
		return
	}
	bar.shown = shown
	sideBySide := ui.NewAction("Side by side", s.toggleSideBySide)
	bar.Objects = []fyne.CanvasObject{sideBySide, ui.NewAction("Rename…", s.renameLanguage), ui.NewAction("Delete", s.deleteLanguage)}
	if s.desk.Presenting {
		bar.Objects = bar.Objects[:1]
	}
	const mostTabs = 5
	switch {
	case len(s.panes) > 1:
		sideBySide.Label.Text = "One language at a time"
	case len(languages) > mostTabs:
		bar.Objects = slices.Insert(bar.Objects, 0, fyne.CanvasObject(ui.NewMenuButton(names[s.active.Options.Language], func() []*fyne.MenuItem { return s.languageChoices(s.active) })))
	default:
		tabs := ui.NewSegments(func(i int) { s.SetLanguage(languages[i].ID) }, names...)
		tabs.Choose(s.active.Options.Language)
		bar.Objects = slices.Insert(bar.Objects, 0, fyne.CanvasObject(tabs.Container))
	}
	ui.Show(bar.Container, len(languages) > 1)
	for _, p := range s.panes {
		p.title.SetChosen(false)
		p.title.Label.Text = names[p.Options.Language] + " ▾"
		p.title.SetChosen(p == s.active)
		ui.Show(p.title, len(s.panes) > 1)
	}
	s.centre.Refresh()
	s.desk.MenusChanged()
}

func (s *Studio) checkName(name string, except tableau.ID) error {
	if slices.ContainsFunc(s.set().Languages, func(l tableau.Language) bool { return l.Name == name && l.ID != except }) {
		return fmt.Errorf("there is already a language called “%s”", name)
	}
	return nil
}

func (s *Studio) addLanguage() {
	s.desk.Settle()
	title := "Name the new language. It starts as a copy of " + styled.Literal(s.language().Name) + "."
	ui.AskName(s.desk.Canvas, title, s.set().FreeLanguageName(fmt.Sprint("Language ", len(s.set().Languages)+1)), func(name string) error {
		if err := s.checkName(name, 0); err != nil {
			return err
		}
		s.edit("Add language", func(d *tableau.Draft, from int) {
			added := d.CopyLanguage(from, name)
			s.active.Language = d.Languages[added].ID
		})
		return nil
	})
}

func (s *Studio) renameLanguage() {
	s.desk.Settle()
	ui.AskName(s.desk.Canvas, "Rename the language", s.language().Name, func(name string) error {
		if err := s.checkName(name, s.active.Language); err != nil {
			return err
		}
		s.edit("Rename language", func(d *tableau.Draft, language int) { d.Languages[language].Name = name })
		return nil
	})
}

func (s *Studio) deleteLanguage() {
	if len(s.set().Languages) > 1 {
		name := s.language().Name
		s.edit("Delete language", (*tableau.Draft).DeleteLanguage)
		s.desk.Say(styled.Literal(name) + " is deleted. Undo brings it back.")
	}
}
