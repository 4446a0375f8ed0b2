package shell

import (
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/gui/constraints"
	"harmonium/gui/desk"
	"harmonium/gui/exercises"
	"harmonium/gui/features"
	"harmonium/gui/harmonynet"
	"harmonium/gui/layers"
	"harmonium/gui/pairs"
	"harmonium/gui/patterns"
	"harmonium/gui/results"
	"harmonium/gui/rules"
	"harmonium/gui/sentences"
	"harmonium/gui/sheet"
	"harmonium/gui/studio"
)

// editors has the kinds of document whose editors add something to the spreadsheet.
var editors = map[document.Kind]func(*desk.Desk, tableau.ID) desk.View{
	// Phonology
	document.Features: features.New,

	// Grammars
	document.Grammar: rules.New,

	// Sentences
	document.Sentences: sentences.New,

	// Words
	document.Pairs: pairs.New,

	// Harmony networks
	document.HarmonyNetwork: harmonynet.New,
	document.Genome:         func(d *desk.Desk, id tableau.ID) desk.View { return sheet.New(d, id, sheet.Extras{NumbersOnly: true}) },

	// Neural networks
	document.Patterns: patterns.New,
	document.Network:  layers.New,
}

// newView returns the view of an item of the project, or nil if this version has none.
func (s *Shell) newView(id tableau.ID) desk.View {
	p := s.desk.History.Current()
	if _, ok := p.FindExercise(id); ok {
		return exercises.New(s.desk, id)
	}
	if _, ok := p.FindTableaux(id); ok {
		return studio.New(s.desk, id)
	}
	if user := s.userOf(id); user != 0 {
		return constraints.New(s.desk, user)
	}
	if _, ok := p.FindAnalysis(id); ok {
		return results.New(s.desk, id)
	}
	d := p.FindDocument(id)
	if d == nil || catalogue.Library(p).Kind(d.Kind) == nil {
		return nil
	}
	if _, err := catalogue.Library(p).Unbundle(d); err != nil {
		return nil
	}
	if editor := editors[d.Kind]; editor != nil {
		return editor(s.desk, id)
	}
	return sheet.New(s.desk, id, sheet.Extras{})
}
