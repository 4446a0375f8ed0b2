// Package typology finds every language that a set of constraints allows: each
// choice of one winner per input that some ranking, or some weights, make.
// Candidates with identical marks count as one.
package typology

import (
	"context"
	"errors"
	"slices"

	"harmonium/engine/ot"
)

// Typology is a list of languages. Once a search has ended they are in the
// order of their winners.
type Typology struct {
	*space
	languages []language
	// Complete says that there are no others.
	Complete bool
	// HasShares says that [Typology.Share] is known. That takes a complete OT
	// typology whose partial rankings fit in memory.
	HasShares bool
}

type language struct {
	// choices has the position of the winner in each contest.
	choices []int32
	share   float64
	onlyHG  bool
}

// MaxWinners bounds languages times inputs, and so the memory of a typology.
const MaxWinners = 30_000_000

var errLimit = errors.New("the limit is reached")

// Find lists up to limit languages of [ot.OT] or [ot.HG], and fewer if they would
// pass [MaxWinners]. It calls found after each, and ends with any error of that.
func Find(ctx context.Context, d ot.Data, theory ot.Theory, limit int, found func(*Typology) error) (*Typology, error) {
	return find(ctx, d, theory, limit, filterMemory, found)
}

func find(ctx context.Context, d ot.Data, theory ot.Theory, limit, memory int, found func(*Typology) error) (*Typology, error) {
	s, err := newSpace(ctx, d, theory)
	if err != nil {
		return nil, err
	}
	t := &Typology{space: s}
	limit = min(limit, MaxWinners/max(len(d.Tableaux), 1))
	add := func(l language) error {
		if len(t.languages) == limit {
			return errLimit
		}
		l.choices = slices.Clone(l.choices)
		t.languages = append(t.languages, l)
		return found(t)
	}
	var shares []float64
	if theory == ot.HG {
		err = s.searchWeights(ctx, add)
	} else if shares, err = s.filter(ctx, memory, add); errors.Is(err, errMemory) {
		err = s.searchRankings(ctx, t.languages, add)
	}
	if err != nil && !errors.Is(err, errLimit) {
		return nil, err
	}
	t.Complete, t.HasShares = err == nil, shares != nil
	t.languages = slices.Clone(t.languages) // snapshots keep the old list
	for i, share := range shares {
		t.languages[i].share = share
	}
	slices.SortFunc(t.languages, func(a, b language) int { return slices.Compare(a.choices, b.choices) })
	return t, nil
}

// Count returns the number of OT languages, counting no further than limit.
func Count(ctx context.Context, d ot.Data, limit int) (n int, complete bool, err error) {
	t, err := Find(ctx, d, ot.OT, limit, func(*Typology) error { return nil })
	if err != nil {
		return 0, false, err
	}
	return t.Len(), t.Complete, nil
}

// Snapshot returns the languages found so far, which the search will not change.
func (t *Typology) Snapshot() *Typology {
	snapshot := *t
	return &snapshot
}

// Len returns the number of languages.
func (t *Typology) Len() int { return len(t.languages) }

// Winner returns a language's winner for a tableau: the first of a tied group,
// or -1 if there are no candidates.
func (t *Typology) Winner(language, tableau int) int {
	switch in := &t.inputs[tableau]; {
	case in.contest >= 0:
		return in.contenders[t.languages[language].choices[in.contest]]
	case len(in.contenders) == 1:
		return in.contenders[0]
	}
	return -1
}

// Share returns the proportion of the total rankings that give a language,
// among those that honour the fixed ones (its R-volume; Bane and Riggle 2008).
func (t *Typology) Share(language int) float64 { return t.languages[language].share }

// OnlyHG reports whether no ranking gives a language.
func (t *Typology) OnlyHG(language int) bool { return t.languages[language].onlyHG }

// Attested reports whether the data have intended winners, and a language has them all.
func (t *Typology) Attested(language int) bool {
	for i, winners := range t.intended {
		if !slices.Contains(winners, t.Winner(language, i)) {
			return false
		}
	}
	return len(t.intended) > 0
}
