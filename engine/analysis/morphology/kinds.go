// Package morphology describes word pairs and wug lists, and the analyses that learn to inflect from them.
package morphology

import (
	"strconv"
	"sync"

	"harmonium/assets/words"
	"harmonium/engine/analysis"
	"harmonium/engine/document"
)

// All lists the analyses in the order of the menu.
var All = []*analysis.Analysis{wug, generalize, rules, rateWugs, overregularize}

const (
	group  = "Morphology"
	manual = "morphology"
)

// The columns.
const (
	baseColumn      = "Base"
	derivedColumn   = "Derived"
	frequencyColumn = "Frequency"
	tagColumn       = "Tag"
	kindColumn      = "Kind"
	noteColumn      = "Note"
	wugColumn       = "Wug"
	formColumn      = "Form"
	ratingColumn    = "Rating"
	illicitColumn   = "Illicit sequence"
	repairColumn    = "Repair"
)

// The values of the column Kind.
const (
	regular   = "regular"
	irregular = "irregular"
)

// spellingOption says how the pairs are written, if they name no features.
const spellingOption = "spelling"

var (
	baseAliases    = []string{"stem", "lemma", "present", "singular", "infinitive", "input", "word", "form1"}
	derivedAliases = []string{"output", "past", "past tense", "plural", "inflected", "form2"}

	kindCell = analysis.Column{Name: kindColumn, Optional: true, Headed: true, Choices: []string{"", regular, irregular}, Aliases: []string{"regularity"},
		Help: "Regular or irregular. If it is blank, the commonest changes count as regular."}
	noteCell = analysis.Column{Name: noteColumn, Optional: true, Aliases: []string{"notes", "gloss", "spelling", "comment", "wordform1_orth"},
		Help: "Anything else. A spelling such as “go → went” is shown in place of the transcription in lists of words."}

	pairsSheet = analysis.Sheet{
		Name: "pairs", Title: "Pairs", Hint: "Type or paste a pair on each row, such as walk and walked, in spelling, IPA or ARPAbet. The other columns may stay blank.",
		Columns: []analysis.Column{
			{Name: baseColumn, Aliases: baseAliases, Help: "The form to start from. Put spaces between its sounds if any takes several letters, as in “ʃ aɪ n”."},
			{Name: derivedColumn, Aliases: append(derivedAliases, "form"), Help: "What it becomes, such as its past tense or its plural."},
			{Name: frequencyColumn, Numeric: true, Optional: true, Aliases: []string{"freq", "count", "tokens"},
				Help: "How often it is heard. It sets the order in which a growing vocabulary gains its words."},
			kindCell, noteCell,
			{Name: tagColumn, Optional: true, Headed: true, Aliases: []string{"tags", "features", "msd", "morphosyn"},
				Help: "Which inflection this is, such as V;PST. The models learn one at a time."},
		},
	}
	phonologySheet = analysis.Sheet{
		Name: "phonology", Title: "Phonology", Hint: "Optional: list sequences that the language forbids, such as kd. With “Use phonology” on, the learner finds their repairs.",
		Columns: []analysis.Column{
			{Name: illicitColumn, Help: "Segments that cannot stand together, such as kd."},
			{Name: repairColumn, Optional: true, Help: "What they become, such as kt. If you give any repair, the learner looks for no others."},
		},
	}
	wugsSheet = analysis.Sheet{
		Name: "wugs", Hint: "Type a made-up word on each row. To compare models with people, add a form of it and the rating that people gave that form.",
		Columns: []analysis.Column{
			{Name: wugColumn, Aliases: append(baseAliases, "base", "wugs", "nonword"), Help: "A made-up word, written like the pairs. Repeat it for each form that was rated."},
			{Name: formColumn, Optional: true, Aliases: append(derivedAliases, "derived"), Help: "A form that it might take, such as gled for gleed."},
			{Name: ratingColumn, Numeric: true, Optional: true, Help: "How good people found that form, on any scale.",
				Aliases: []string{"rating_adjusted", "human_rating", "mean_rating", "mean rating", "judgement", "judgment", "acceptability"}},
			kindCell, noteCell,
		},
	}
)

const credit = "From the CMU Pronouncing Dictionary and WordNet, with frequencies from SUBTLEXus (Brysbaert & New 2009)."

// Pairs is the kind of document that the models learn from.
var Pairs = &analysis.Kind{
	Kind: document.Pairs, Title: "Word pairs", Manual: manual,
	About:  "Words with an inflected form, such as walk and walked, from which models learn to inflect new words.",
	Sheets: []analysis.Sheet{pairsSheet, phonologySheet},
	Options: []analysis.Option{
		{Key: spellingOption, Label: "Written in", Help: "Without a feature table, this says which features the segments have.", Choices: []analysis.Choice{
			{Value: "", Label: "Whichever fits"}, {Value: "letters", Label: "Plain letters"}, {Value: "ipa", Label: "IPA"}, {Value: "arpabet", Label: "ARPAbet"},
		}},
		{Key: string(document.Features), Label: "Features", Blank: "Built in", Help: "Your own feature table, if the forms have other symbols."},
		{Key: string(document.Wugs), Label: "Wug list", Blank: "None", Help: "The made-up words that the wug test starts with."},
	},
	Bundles: []analysis.Bundle{
		{ID: "english-verbs-spelled-1", Title: "English verbs, spelled", Credit: credit, Load: verbs(true)},
		{ID: "english-verbs-1", Title: "English verbs in IPA", Credit: credit, Load: verbs(false)},
	},
	Recognise: recognisePairs, Read: readPairs, Check: checkPairs,
}

// Wugs is the kind of document that the models are tested on.
var Wugs = &analysis.Kind{
	Kind: document.Wugs, Title: "Wug list", Manual: manual,
	About:     "Made-up words to test the models of inflection on, with people’s ratings if you have them.",
	Sheets:    []analysis.Sheet{wugsSheet},
	Recognise: recogniseWugs, Read: readWugs, Check: checkWugs,
}

// englishIllicit are the sequences that the English past tense avoids, once it has added d.
var englishIllicit = []string{"p d", "t d", "k d", "f d", "θ d", "s d", "ʃ d", "tʃ d", "d d"}

func verbs(spelled bool) func() *document.Document {
	return sync.OnceValue(func() *document.Document {
		var pairs, illicit [][]string
		for _, v := range words.Verbs() {
			row := []string{v.Base, v.Past, strconv.Itoa(v.Frequency), irregular, v.BaseSpelling + " → " + v.PastSpelling}
			if v.Regular {
				row[3] = regular
			}
			if spelled {
				row = []string{v.BaseSpelling, v.PastSpelling, row[2], row[3]}
			}
			pairs = append(pairs, row)
		}
		if !spelled {
			for _, s := range englishIllicit {
				illicit = append(illicit, []string{s})
			}
		}
		return pairsDocument("", pairs, illicit)
	})
}

func pairsDocument(name string, pairs, phonology [][]string) *document.Document {
	return &document.Document{Name: name, Kind: document.Pairs, Tables: []document.Table{pairsSheet.Table(pairs), phonologySheet.Table(phonology)}}
}

func wugsDocument(name string, rows [][]string) *document.Document {
	return &document.Document{Name: name, Kind: document.Wugs, Tables: []document.Table{wugsSheet.Table(rows)}}
}
