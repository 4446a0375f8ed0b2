// Package analogy inflects a new word like the known words that it resembles, with no rules: the
// Generalized Context Model (Nosofsky 1990) as Albright & Hayes (2003) apply it. It also has Words and Rules.
package analogy

import (
	"math"

	"harmonium/engine/phonology"
	"harmonium/engine/words/inflection"
)

// Settings shape similarity, which is exp(−distance ÷ Sensitivity) to the Power.
type Settings struct {
	Sensitivity, Power float64
	// Indel is the cost of inserting or deleting a segment.
	Indel float64
}

// Published are the settings of Albright & Hayes (2003).
var Published = Settings{Sensitivity: 0.4, Power: 1, Indel: 0.6}

// Model is safe to use from several goroutines.
type Model struct {
	lexicon  *inflection.Lexicon
	settings Settings
	cost     [][]float64
}

// mostClasses bounds the search for natural classes. The simplest are found first.
const mostClasses = 5000

// New returns the model of a lexicon.
func New(l *inflection.Lexicon, s Settings) *Model { return &Model{l, s, costs(l.Segments)} }

// Knowing returns the model of another lexicon with the same segments.
func (m *Model) Knowing(l *inflection.Lexicon) *Model { return &Model{l, m.settings, m.cost} }

// costs returns the cost of putting one segment for another: the share of the
// natural classes of either that are not of both (Frisch, Pierrehumbert & Broe 2004).
func costs(t *phonology.Table) [][]float64 {
	n := len(t.Segments)
	shared, alone := make([][]float64, n), make([]bool, n)
	for i := range shared {
		shared[i] = make([]float64, n)
	}
	classes, _ := t.Classes(mostClasses)
	for _, class := range classes {
		members := class.Members.AsSlice(make([]uint, class.Members.Count()))
		for _, a := range members {
			alone[a] = alone[a] || len(members) == 1
			for _, b := range members {
				shared[a][b]++
			}
		}
	}
	own := make([]float64, n)
	for a := range own {
		if own[a] = shared[a][a]; !alone[a] { // so that two letters with the same features still differ
			own[a]++
		}
	}
	for a, row := range shared {
		for b, both := range row {
			row[b] = 1 - both/(own[a]+own[b]-both)
		}
		row[a] = 0
	}
	return shared
}

// distance is the cost of the cheapest edits that turn a into b. It needs a row longer than b.
func (m *Model) distance(a, b inflection.Word, row []float64) float64 {
	indel := m.settings.Indel
	row = row[:len(b)+1]
	for j := range row {
		row[j] = float64(j) * indel
	}
	for _, s := range a {
		cost, diagonal := m.cost[s], row[0]
		left := diagonal + indel
		row[0] = left
		for j, t := range b {
			above, best := row[j+1], diagonal+cost[t]
			if above+indel < best {
				best = above + indel
			}
			if left+indel < best {
				best = left + indel
			}
			row[j+1], left, diagonal = best, best, above
		}
	}
	return row[len(b)]
}

// Similarities returns how like each known base a word is, from 0 to 1.
func (m *Model) Similarities(w inflection.Word) []float64 {
	similarities, row := make([]float64, len(m.lexicon.Pairs)), make([]float64, len(w)+1)
	for i, p := range m.lexicon.Pairs {
		similarities[i] = math.Exp(-m.distance(p.Base, w, row) / m.settings.Sensitivity * m.settings.Power)
	}
	return similarities
}

// Support returns each pattern's share of all the similarity.
func (m *Model) Support(similarities []float64) []float64 {
	support, total := make([]float64, len(m.lexicon.Patterns)), 0.0
	for _, s := range similarities {
		total += s
	}
	for i, s := range similarities {
		if s > 0 {
			support[m.lexicon.PatternOf[i]] += s / total
		}
	}
	return support
}

// WordsAndRules returns each pattern's support under Pinker's (1999) theory. Only irregular
// words are stored, so only they attract a new word. They compete with the default rule, whose
// strength is the same for every word. It also returns the share that the rule wins.
func (m *Model) WordsAndRules(similarities []float64, strength float64) (support []float64, rule float64) {
	support, total := make([]float64, len(m.lexicon.Patterns)), strength
	for i, s := range similarities {
		if p := m.lexicon.PatternOf[i]; !m.lexicon.Patterns[p].Regular {
			support[p] += s
			total += s
		}
	}
	for p := range support {
		support[p] /= total
	}
	return support, strength / total
}
