package catalogue

import (
	"harmonium/engine/analysis"
	"harmonium/engine/analysis/connectionist"
	"harmonium/engine/analysis/corpus"
	"harmonium/engine/analysis/features"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/analysis/harmonic"
	"harmonium/engine/analysis/morphology"
	"harmonium/engine/analysis/syllabic"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/project"
)

// Kinds lists the kinds of document other than tableaux, in the order of the menu.
var Kinds = []*analysis.Kind{
	// Phonology
	features.Kind,

	// Grammars and sentences
	grammars.Kind,
	corpus.Kind,

	// Words
	wordlist.Kind,
	morphology.Pairs,
	morphology.Wugs,

	// Networks
	connectionist.PatternsKind,
	connectionist.NetworkKind,
	syllabic.GenomeKind,
	syllabic.StimuliKind,
	harmonic.Kind,
}

// Library opens a project's documents.
func Library(p *project.Project) analysis.Library { return analysis.Library{Project: p, Kinds: Kinds} }

// DocumentChoices offers no document, and then each of some kinds.
func DocumentChoices(p *project.Project, blank string, kinds ...document.Kind) []analysis.Choice {
	choices := []analysis.Choice{{Label: blank}}
	for _, d := range p.DocumentsOf(kinds...) {
		choices = append(choices, analysis.Choice{Value: d.Name, Label: d.Name})
	}
	return choices
}
