package catalogue

import (
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
)

// NewAnalysis returns an analysis of the catalogue, ready to run or to save in a project.
func NewAnalysis(name string, document, language tableau.ID, settings analysis.Settings) project.Analysis {
	saved := project.Analysis{ID: tableau.NewID(), Name: name, Document: document, Language: language, Settings: settings, Seed: analysis.DefaultSeed}
	saved.Title = Outcome{Saved: saved}.Title()
	return saved
}

// WithSet is [project.Project.WithSet], after which the saved analyses still name the right constraints.
func WithSet(p *project.Project, document tableau.ID, set *tableau.Set) *project.Project {
	next := p.WithSet(document, set)
	for _, saved := range p.Analyses {
		before, ok := p.FindTableaux(saved.Document)
		after, _ := next.FindTableaux(saved.Document)
		if !ok || slices.Equal(before.Set.Constraints, after.Set.Constraints) {
			continue
		}
		if a, known := Find(saved.Name); known {
			saved.Settings = a.Follow(saved.Settings, before.Set, after.Set)
			next = next.WithAnalysis(saved)
		}
	}
	return next
}

// Prepare returns a new analysis on the preferred document if that is of its
// kind, or else on the first that is. A project that has none is given one.
func Prepare(p *project.Project, a *analysis.Analysis, preferred tableau.ID) (*project.Project, project.Analysis) {
	var fitting []tableau.ID
	for _, d := range p.DocumentsOf(a.Reads) {
		fitting = append(fitting, d.ID)
	}
	for _, t := range p.Shown() {
		if a.Reads == analysis.Tableaux {
			fitting = append(fitting, t.ID)
		}
	}
	switch kind := Library(p).Kind(a.Reads); {
	case a.Reads == "":
		preferred = 0
	case len(fitting) > 0:
		preferred = fitting[max(slices.Index(fitting, preferred), 0)]
	case kind == nil:
		p, preferred = p.AddTableaux(p.FreeName(project.FirstTableaux), tableau.Blank(), 0)
	case len(kind.Bundles) > 0:
		p, preferred = p.AddDocuments(kind.Bundled(kind.Bundles[a.Bundle]))
	default:
		p, preferred = p.AddDocuments(kind.New())
	}
	saved := NewAnalysis(a.Name, preferred, 0, analysis.Settings{})
	saved.Title = p.FreeName(saved.Title)
	for _, f := range a.Fields {
		for _, d := range slices.Backward(p.DocumentsOf(f.Kinds...)) {
			if f.Suggest && d.ID != preferred {
				saved.Settings[f.Name] = d.Name
			}
		}
	}
	return p, saved
}

// Rename is [project.Project.Rename], after which the saved analyses still name the right documents.
func Rename(p *project.Project, id tableau.ID, name string) (*project.Project, error) {
	d, next := p.FindDocument(id), p.Rename(id, name)
	if d == nil {
		return next, nil
	}
	if other := p.DocumentNamed(name); other != nil && other != d {
		return nil, fmt.Errorf("another document is called “%s”; choose another name", name)
	}
	for _, saved := range p.Analyses {
		for _, f := range documentFields(saved) {
			if f.Value(saved.Settings) == d.Name {
				saved.Set(f.Name, name)
				next = next.WithAnalysis(saved)
			}
		}
	}
	return next, nil
}

func documentFields(saved project.Analysis) []analysis.Field {
	a, ok := Find(saved.Name)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.Fields), func(f analysis.Field) bool { return f.Type != analysis.DocumentField })
}

// Reads lists the documents that a saved analysis depends on, other than tableaux.
func Reads(p *project.Project, saved project.Analysis) []*document.Document {
	var read []*document.Document
	add := func(d *document.Document) {
		if d != nil && !slices.Contains(read, d) {
			read = append(read, d)
		}
	}
	add(p.FindDocument(saved.Document))
	for _, f := range documentFields(saved) {
		add(p.DocumentNamed(f.Value(saved.Settings)))
	}
	for i := 0; i < len(read); i++ { //nolint:intrange // the list grows
		for _, kind := range Kinds {
			add(p.DocumentNamed(read[i].Options[string(kind.Kind)]))
		}
	}
	return read
}
