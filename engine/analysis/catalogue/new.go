package catalogue

import (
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
