package tableau

import (
	"cmp"
	"slices"
	"strconv"

	"harmonium/engine/ot"
)

// CopyLanguage adds a language with the grammar, winners and frequencies of
// another, and returns its position.
func (d *Draft) CopyLanguage(from int, name string) int {
	to := len(d.Languages)
	d.Languages = append(d.Languages, Language{NewID(), name, d.Languages[from].Grammar})
	d.eachCandidate(func(c *Candidate) {
		if a := c.In(from); a != (Attestation{}) {
			c.Attested = slices.Clone(c.Attested)
			*c.Attest(to) = a
		}
	})
	return to
}

// DeleteLanguage removes a language, which must not be the only one.
func (d *Draft) DeleteLanguage(language int) {
	d.Languages = slices.Delete(d.Languages, language, language+1)
	d.eachCandidate(func(c *Candidate) {
		if language < len(c.Attested) {
			c.Attested = slices.Delete(slices.Clone(c.Attested), language, language+1)
		}
	})
}

// Apply switches a language to g's theory and takes the parameters that g has.
// Those of the other theories stay as they are.
func (d *Draft) Apply(language int, g ot.Grammar) {
	own := &d.Languages[language].Grammar
	own.Theory = g.Theory
	if g.Ranking != nil {
		own.Ranking = g.Ranking
	}
	if g.Weights != nil {
		own.Weights = g.Weights
	}
	if g.Values != nil {
		own.Values = g.Values
	}
	if g.Noise > 0 {
		own.Noise = g.Noise
	}
}

// SortColumns ranks a language's constraints by their weights or values, if its theory has any.
func (d *Draft) SortColumns(language int) {
	g := &d.Languages[language].Grammar
	if g.Theory == ot.OT {
		return
	}
	strengths, order := *g.Strengths(), g.Ranking.Order()
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(strengths[b], strengths[a]) })
	g.Ranking = ot.TotalRanking(order)
}

// SetTheory switches a language's theory. Weights or values that nobody has
// set yet start from the ranking, so that the tableaux mean something at once.
func (d *Draft) SetTheory(language int, theory ot.Theory) {
	g := &d.Languages[language].Grammar
	g.Theory = theory
	fromRanking := func(numbers []float64, untouched, lowest, step float64) []float64 {
		if slices.ContainsFunc(numbers, func(x float64) bool { return x != untouched }) {
			return numbers
		}
		numbers = make([]float64, len(numbers))
		for k, level := range g.Ranking.Levels() {
			numbers[k] = lowest + step*float64(len(g.Ranking)-1-level)
		}
		return numbers
	}
	if theory.Weighted() {
		g.Weights = fromRanking(g.Weights, defaultWeight, defaultWeight, 1)
	} else if theory == ot.StochasticOT {
		g.Values = fromRanking(g.Values, defaultValue, defaultValue, 2*g.Noise)
	}
}

// FreeLanguageName returns name, with a number if a language has it already.
func (s *Set) FreeLanguageName(name string) string {
	return FreeName(name, func(free string) bool {
		return slices.ContainsFunc(s.Languages, func(l Language) bool { return l.Name == free })
	})
}

// FreeName returns a name as it is or, if that is taken, with the least number after it that is not.
func FreeName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + " " + strconv.Itoa(n)
	}
	return free
}
