package tableau

import (
	"cmp"
	"slices"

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
// Without a ranking, the columns go in the order of g's values or weights.
func (d *Draft) Apply(language int, g ot.Grammar) {
	own := &d.Languages[language].Grammar
	own.Theory = g.Theory
	strengths := g.Weights
	if g.Weights != nil {
		own.Weights = g.Weights
	}
	if g.Values != nil {
		own.Values, strengths = g.Values, g.Values
	}
	if g.Noise > 0 {
		own.Noise = g.Noise
	}
	if g.Ranking != nil {
		own.Ranking = g.Ranking
	} else if strengths != nil {
		order := own.Ranking.Order()
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(strengths[b], strengths[a]) })
		own.Ranking = ot.TotalRanking(order)
	}
}
