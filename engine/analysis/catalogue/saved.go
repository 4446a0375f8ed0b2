package catalogue

import (
	"slices"

	"harmonium/engine/analysis"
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
