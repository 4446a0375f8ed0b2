package catalogue

import (
	"harmonium/engine/analysis"
	"harmonium/engine/analysis/features"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/analysis/syllabic"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/project"
)

// Kinds lists the kinds of document other than tableaux, in the order of the menu.
var Kinds = []*analysis.Kind{
	// Phonology
	features.Kind,

	// Grammars and sentences
	grammars.Kind,

	// Words
	wordlist.Kind,

	// Networks
	syllabic.GenomeKind,
	syllabic.StimuliKind,
}

// Library opens a project's documents.
func Library(p *project.Project) analysis.Library { return analysis.Library{Project: p, Kinds: Kinds} }
