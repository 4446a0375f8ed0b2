// Package induction is the phonotactic learner of Hayes and Wilson (2008). It
// finds constraints against sequences of natural classes that are rarer than
// expected, and weights them by maximum entropy.
//
// A word's probability among the strings of its length is exp(−penalty)/Z.
// Expected violations are exact, also on tiers: nothing is sampled.
package induction

import (
	"slices"
	"strings"

	"harmonium/engine/phonology"
	"harmonium/engine/words/phonotactics"
)

// Tier is a view of words that hides some of their sounds.
type Tier struct {
	Name string
	// Selects is the sounds that it keeps.
	Selects phonology.Class
	// Features, if any, are the only ones that its constraints may name.
	Features []int
	// Longest is the most slots that its constraints have, from 1 to 3.
	Longest int
}

// Slot is one place in a constraint: the word's edge, or a class of sounds.
type Slot struct {
	Edge  bool
	Class phonology.Class
}

// Constraint bans a sequence on a tier.
type Constraint struct {
	// Tier is a position in the grammar's tiers.
	Tier   int
	Slots  []Slot
	Weight float64
	// Observed counts its violations in the lexicon, and Expected those that the grammar predicted before it was added.
	Observed, Expected float64
}

// Grammar is weighted constraints. It is safe to use from several goroutines.
type Grammar struct {
	Sounds *phonology.Table
	// Tiers begins with the one that hides nothing.
	Tiers       []Tier
	Constraints []Constraint
	// Foreign is the penalty for a sound that is not among the Sounds, and so could get no constraint of its own.
	Foreign   float64
	positions map[string]int
}

// Format writes a constraint's sequence, as in *#[+nasal][not +syll].
func (g *Grammar) Format(c Constraint) string {
	var text strings.Builder
	text.WriteString("*")
	for _, s := range c.Slots {
		if s.Edge {
			text.WriteString("#")
		} else {
			text.WriteString(strings.Replace(g.Sounds.Format(s.Class), "[^", "[not ", 1))
		}
	}
	return text.String()
}

// Violation is a stretch of a form that a constraint bans.
type Violation struct {
	// Constraint is -1 for a foreign sound.
	Constraint int
	Weight     float64
	// From and To bound it. From is -1 if it starts at the edge, and To is past the form's length if it ends there.
	From, To int
}

// Violations lists a form's violations.
func (g *Grammar) Violations(form phonotactics.Form) (found []Violation) {
	for i, s := range form {
		if _, known := g.positions[s.Key]; !known {
			found = append(found, Violation{-1, g.Foreign, i, i + 1})
		}
	}
	visible := make([][]int, len(g.Tiers))
	for t, tier := range g.Tiers {
		visible[t] = append(make([]int, 0, len(form)+2), -1)
		for i, s := range form {
			if tier.Selects.Matches(s) {
				visible[t] = append(visible[t], i)
			}
		}
		visible[t] = append(visible[t], len(form))
	}
	fits := func(s Slot, i int) bool {
		if i < 0 || i == len(form) {
			return s.Edge
		}
		return !s.Edge && s.Class.Matches(form[i])
	}
	for k, c := range g.Constraints {
		for places := visible[c.Tier]; len(places) >= len(c.Slots); places = places[1:] {
			if slices.EqualFunc(c.Slots, places[:len(c.Slots)], fits) {
				found = append(found, Violation{k, c.Weight, places[0], places[len(c.Slots)-1] + 1})
			}
		}
	}
	return found
}

// Score returns minus the form's penalty, which is the weighted sum of its violations.
func (g *Grammar) Score(form phonotactics.Form) (score float64) {
	for _, v := range g.Violations(form) {
		score -= v.Weight
	}
	return score
}
