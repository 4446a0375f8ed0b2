// Package tableau holds a set of tableaux as a linguist wrote it: names,
// forms, violations and languages.
//
// A [Set] is immutable once it is built. An edit returns a new set that shares
// every input and candidate that it left alone.
package tableau

import (
	"slices"
	"sync/atomic"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/generation"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
)

// Limits on a set, far above real files. Readers refuse what is beyond them.
const (
	MaxCandidates  = 1_000_000
	MaxConstraints = 2_000
	MaxCells       = 100_000_000
)

// ID is an identity that survives edits, moves and saving.
type ID int64

var lastID atomic.Int64

// NewID returns an identity that nothing else in this process has.
func NewID() ID { return ID(lastID.Add(1)) }

// ReserveID keeps NewID from returning id, or anything below it.
func ReserveID(id ID) {
	for last := lastID.Load(); last < int64(id) && !lastID.CompareAndSwap(last, int64(id)); {
		last = lastID.Load()
	}
}

// Set is a set of tableaux over one list of constraints.
type Set struct {
	// Constraints are in their stored order, which reranking never changes.
	// Marks, rankings and weights refer to positions in it.
	Constraints []Constraint
	// Fixed holds the rankings fixed in advance, for all languages.
	Fixed  []ot.Domination
	Inputs []*Input
	// Languages is never empty.
	Languages []Language
	// Features is the table that formal definitions go by, if not the built-in one: see [Set.Table].
	Features *phonology.Table
	// Generator is what the user ticked: see [Set.Operations].
	Generator generation.Settings
	// GeneratedFor is the theory whose contenders were generated, if any were.
	GeneratedFor ot.Theory
}

// Constraint is one column.
type Constraint struct {
	ID   ID
	Name styled.Text
	// Short is an optional abbreviation.
	Short  styled.Text
	Family string
	// Definition is prose, and Formal is notation or the name of a library
	// constraint. With Formal, the column counts itself.
	Definition, Formal string
	Faithfulness       bool
}

// Input is one tableau.
type Input struct {
	ID    ID
	Form  styled.Text
	Gloss string
	Note  string
	// Weight multiplies the frequencies of its candidates. It is normally 1.
	Weight     float64
	Candidates []*Candidate
}

// Candidate is one row.
type Candidate struct {
	ID   ID
	Form styled.Text
	// Overt is what a listener hears, if the form has hidden structure.
	Overt styled.Text
	// Marks has a number for every constraint.
	Marks []float64
	// Shown has, for some constraints, text such as σσ to show for the number.
	Shown map[ID]styled.Text
	// Typed lists the constraints whose count a typed number overrides. It is shared between clones.
	Typed []ID
	// Fault says why the form could not be read for counting. Its computed cells then hold 0.
	Fault error
	// Attested follows the set's languages, and may stop short: see [Candidate.In].
	Attested []Attestation
}

// Attestation is what one language says of a candidate. Its two parts are
// independent: choosing a winner never changes a count.
type Attestation struct {
	Winner    bool
	Frequency float64
}

// In returns what the language at that position says of the candidate.
func (c *Candidate) In(language int) Attestation {
	if language < len(c.Attested) {
		return c.Attested[language]
	}
	return Attestation{}
}

// Language is a named grammar, with parameters for every theory. Its winners
// and frequencies are kept on the candidates, so that they move with them.
type Language struct {
	ID   ID
	Name string
	ot.Grammar
}

// NewLanguage returns an OT language that ranks n constraints in their stored order.
func NewLanguage(name string, n int) Language {
	order := indices.UpTo(n)
	return Language{NewID(), name, ot.Grammar{
		Theory:  ot.OT,
		Ranking: ot.TotalRanking(order),
		Weights: slices.Repeat([]float64{defaultWeight}, n),
		Values:  slices.Repeat([]float64{defaultValue}, n),
		Noise:   ot.DefaultNoise,
	}}
}

const (
	defaultWeight = 1
	defaultValue  = 100
	// FirstLanguage is the name of a set's language until its author gives it one.
	FirstLanguage = "Language 1"
)

// Size returns the number of candidates.
func (s *Set) Size() int {
	n := 0
	for _, in := range s.Inputs {
		n += len(in.Candidates)
	}
	return n
}

// Name returns the name of constraint k, set for a sentence or a column head.
func (s *Set) Name(k int) styled.Text { return styled.Name(s.Constraints[k].Name) }

// Names is [Set.Name] for several constraints.
func (s *Set) Names(constraints []int) []styled.Text {
	names := make([]styled.Text, len(constraints))
	for i, k := range constraints {
		names[i] = s.Name(k)
	}
	return names
}

// HasCounts reports whether the language gives any candidate a frequency.
func (in *Input) HasCounts(language int) bool {
	return slices.ContainsFunc(in.Candidates, func(c *Candidate) bool { return c.In(language).Frequency > 0 })
}

// HasCounts reports whether the language gives any candidate a frequency.
func (s *Set) HasCounts(language int) bool {
	return slices.ContainsFunc(s.Inputs, func(in *Input) bool { return in.HasCounts(language) })
}

// HasOvertForms reports whether any candidate has one.
func (s *Set) HasOvertForms() bool {
	return slices.ContainsFunc(s.Inputs, func(in *Input) bool {
		return slices.ContainsFunc(in.Candidates, func(c *Candidate) bool { return c.Overt != "" })
	})
}

// Data returns the input as the methods take it.
func (in *Input) Data(language int) ot.Tableau {
	candidates := make([]ot.Candidate, len(in.Candidates))
	counted := in.HasCounts(language)
	var heard map[styled.Text]int
	for i, c := range in.Candidates {
		a := c.In(language)
		if !counted && a.Winner {
			a.Frequency = 1
		}
		candidates[i] = ot.Candidate{Marks: c.Marks, Winner: a.Winner, Frequency: a.Frequency * in.Weight, Overt: i}
		if c.Overt == "" {
			continue
		}
		if heard == nil {
			heard = map[styled.Text]int{}
		}
		if first, ok := heard[c.Overt]; ok {
			candidates[i].Overt = first
		} else {
			heard[c.Overt] = i
		}
	}
	return ot.Tableau{Candidates: candidates}
}

// Data returns the set as the methods take it, with one language's winners and frequencies.
func (s *Set) Data(language int) ot.Data {
	d := ot.Data{
		Faithfulness: make([]bool, len(s.Constraints)),
		Fixed:        s.Fixed,
		Tableaux:     make([]ot.Tableau, len(s.Inputs)),
	}
	for k, c := range s.Constraints {
		d.Faithfulness[k] = c.Faithfulness
	}
	for i, in := range s.Inputs {
		d.Tableaux[i] = in.Data(language)
	}
	return d
}
