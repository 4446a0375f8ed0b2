package shell

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/gui/transfer"
	"harmonium/gui/ui"
	"harmonium/projects"
)

// addDataItems offers each kind of document: new, from a file, from the clipboard or bundled.
func (s *Shell) addDataItems() []*fyne.MenuItem {
	sources := func(kind *analysis.Kind, title styled.Text) []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem("From a file…", func() {
				ui.ChooseToOpen(s.desk.Canvas, title, func(path string) { s.addImport(transfer.Import{Desk: s.desk, Paths: []string{path}, Kind: kind}) })
			}),
			fyne.NewMenuItem("From the clipboard", func() {
				im := transfer.Pasted(s.desk, fyne.CurrentApp().Clipboard().Content())
				im.Kind = kind
				s.addImport(im)
			}),
		}
	}
	tableaux := []*fyne.MenuItem{fyne.NewMenuItem("New tableaux", func() { s.addTableaux(project.FirstTableaux, tableau.Blank(), 0) })}
	if s.document != 0 {
		tableaux = append(tableaux, fyne.NewMenuItem("New tableaux with the same constraints", func() {
			document, _ := s.desk.Settle().FindTableaux(s.document)
			set := tableau.Blank().Edit(func(d *tableau.Draft) { d.SetConstraints(document.Set.Constraints) })
			s.addTableaux(project.FirstTableaux, set, document.ConstraintSet)
		}))
	}
	items := []*fyne.MenuItem{ui.Submenu("Tableaux", append(tableaux, sources(nil, "Add tableaux, a pair distribution, a priori rankings or priors")...)...)}
	for _, kind := range catalogue.Kinds {
		ways := []*fyne.MenuItem{fyne.NewMenuItem("New", func() { s.addDocument(kind.New()) })}
		if kind.Imports() {
			ways = append(ways, sources(kind, styled.Literal("Add data: "+kind.Title))...)
		}
		for _, bundle := range kind.Bundles {
			ways = append(ways, fyne.NewMenuItem(bundle.Title, func() { s.addDocument(kind.Bundled(bundle)) }))
		}
		items = append(items, ui.Submenu(kind.Title, ways...))
	}
	return items
}

// add makes an addition to the project and shows it. On the start screen it begins a project.
func (s *Shell) add(label string, addition func(*project.Project) (*project.Project, tableau.ID)) {
	if s.desk.History != nil {
		s.desk.Offer(analysis.Offer{Label: label, Apply: addition})
		return
	}
	p, id := addition(&project.Project{})
	s.take(p, project.File{})
	s.Show(id)
}

func (s *Shell) addDocument(documents ...*document.Document) {
	s.add("Add data", func(p *project.Project) (*project.Project, tableau.ID) { return p.AddDocuments(documents...) })
}

func (s *Shell) addTableaux(name string, set *tableau.Set, share tableau.ID) {
	s.add("Add tableaux", func(p *project.Project) (*project.Project, tableau.ID) {
		return p.AddTableaux(p.FreeName(name), set, share)
	})
}

func (s *Shell) addImport(im transfer.Import) {
	history := s.desk.History
	if history == nil {
		s.opening(im).Run()
		return
	}
	if s.document != 0 {
		im.Attach = s.attach
	}
	im.Take = func(opened *exchange.Opened, _ transfer.Import) {
		if s.desk.History != history {
			return
		}
		if len(opened.Project.Documents) > 0 {
			s.addDocument(opened.Project.Documents...)
		}
		for _, t := range opened.Project.Shown() {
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

// Analyse implements desk.Shell.
func (s *Shell) Analyse(name string) {
	if a, known := catalogue.Find(name); known && s.desk.History != nil {
		p, wanted := s.prepare(s.desk.Settle(), a)
		t, isTableaux := p.FindTableaux(wanted.Document)
		if i := slices.IndexFunc(p.Analyses, func(other project.Analysis) bool {
			return other.Name == name && other.Document == wanted.Document && (!isTableaux || t.Language(other.Language) == t.Language(wanted.Language))
		}); i >= 0 {
			s.Show(p.Analyses[i].ID)
			return
		}
	}
	s.addAnalysis(name)
}

// prepare returns a new analysis of the data in hand.
func (s *Shell) prepare(p *project.Project, a *analysis.Analysis) (*project.Project, project.Analysis) {
	inHand := s.current
	if shown, ok := p.FindAnalysis(inHand); ok {
		inHand = shown.Document
	}
	if a.Reads == analysis.Tableaux {
		inHand = s.document
	}
	p, saved := catalogue.Prepare(p, a, inHand)
	if s.document != 0 && saved.Document == s.document {
		saved.Language = s.language()
	}
	return p, saved
}

func (s *Shell) addAnalysis(name string) {
	if a, known := catalogue.Find(name); known {
		s.add("Add analysis", func(p *project.Project) (*project.Project, tableau.ID) {
			if next, saved, ok := withLessonData(p, a); ok {
				return next.WithAnalysis(saved), saved.ID
			}
			p, saved := s.prepare(p, a)
			return p.WithAnalysis(saved), saved.ID
		})
	}
}

// withLessonData gives an analysis the data of its lesson, where it would otherwise start on an empty document.
func withLessonData(p *project.Project, a *analysis.Analysis) (*project.Project, project.Analysis, bool) {
	kind := catalogue.Library(p).Kind(a.Reads)
	if kind == nil || kind.Starter != nil || kind.Bundles != nil || len(p.DocumentsOf(a.Reads)) > 0 {
		return nil, project.Analysis{}, false
	}
	lesson, err := projects.Open(a.Example)
	if err != nil {
		return nil, project.Analysis{}, false
	}
	_, example := catalogue.Prepare(lesson, a, 0)
	p, id := p.AddDocuments(catalogue.Reads(lesson, example)...)
	p, saved := catalogue.Prepare(p, a, id)
	return p, saved, true
}

// groups returns the catalogue's sections.
func groups() (titles []string, members [][]*analysis.Analysis) {
	for _, a := range catalogue.All() {
		if !slices.Contains(titles, a.Group) {
			titles, members = append(titles, a.Group), append(members, nil)
		}
		members[len(members)-1] = append(members[len(members)-1], a)
	}
	return titles, members
}

// chooseAnalysis offers the whole catalogue, each entry with what it answers. What fits the data on show comes first.
func (s *Shell) chooseAnalysis() {
	page := ui.Column(8)
	d := ui.NewDialog(s.desk.Canvas, "What do you want to know?", 1000, 640, container.NewVScroll(ui.Pad(0, 10, page)))
	var first *ui.Button
	section := func(title string, members []*analysis.Analysis) {
		tiles := ui.Tiles(3)
		for _, a := range members {
			tiles.Add(ui.NewTile(styled.Text(a.Title), styled.Text(a.Question), func() { d.Close(); s.addAnalysis(a.Name) }))
		}
		if len(members) > 0 {
			if page.Objects = append(page.Objects, ui.Caption(title), tiles, ui.Strut(6)); first == nil {
				first = tiles.Objects[0].(*ui.Button)
			}
		}
	}
	reads := s.kindInHand()
	fits := func(a *analysis.Analysis) bool { return reads != "" && a.Reads == reads }
	section("For the data in hand", slices.DeleteFunc(catalogue.All(), func(a *analysis.Analysis) bool { return !fits(a) }))
	titles, members := groups()
	for i, title := range titles {
		section(title, slices.DeleteFunc(members[i], fits))
	}
	d.Add(ui.NewButton("Cancel", d.Close))
	d.Show(first)
}

// kindInHand returns the kind of document that is on show, or that the analysis on show reads.
func (s *Shell) kindInHand() document.Kind {
	if s.desk.History == nil {
		return ""
	}
	p := s.desk.History.Current()
	if d := p.FindDocument(s.current); d != nil {
		return d.Kind
	}
	if saved, ok := p.FindAnalysis(s.current); ok {
		if a, known := catalogue.Find(saved.Name); known {
			return a.Reads
		}
	}
	return document.Tableaux
}
