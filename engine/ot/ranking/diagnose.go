package ranking

import (
	"cmp"
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"harmonium/engine/ot"
)

// Diagnosis is what the intended winners require of a ranking.
type Diagnosis struct {
	// Consistent says that some ranking lets no rival beat an intended winner.
	Consistent bool
	// Strata are those of Recursive Constraint Demotion. With inconsistent
	// data, the constraints that it could not rank form the last.
	Strata ot.Ranking
	// Dominations are all that hold in every ranking that fits.
	Dominations []ot.Domination
	// Hasse is Dominations without those that follow from the others.
	Hasse []ot.Domination
	// EitherOr has the simplest conditions that Hasse leaves out, and
	// MoreEitherOr says that there are others.
	EitherOr     []EitherOr
	MoreEitherOr bool
	// Conflict and ConflictFixed cannot all hold, though they can without any one of them.
	Conflict      []ot.Pair
	ConflictFixed []ot.Domination
	// Tied pairs an intended winner with an unattested rival that has the same marks.
	Tied []ot.Pair
	// Several lists the tableaux where outputs with different marks are intended or observed.
	// There [ot.Tableau.Target] counts as the winner, and the others as losers.
	Several []int
	// Hidden says that some winners have several parses. The pairs and Strata then
	// go by those that [Parse] chose, while Consistent, Dominations and EitherOr
	// hold whatever the choice. EitherOr may then leave out conditions.
	Hidden bool
	// Idle lists the constraints that prefer no intended winner to any loser.
	Idle []int

	system *system
}

// EitherOr says that at least one of the Higher constraints dominates Lower.
type EitherOr struct {
	Higher []int
	Lower  int
	Pair   ot.Pair
}

const maxEitherOr = 20

// Diagnose works out what the data require. It fails if ctx ends, or with [ErrParses].
func Diagnose(ctx context.Context, d ot.Data) (*Diagnosis, error) {
	parser, err := parseFor(ctx, d, ot.Grammar{}, nil)
	if err != nil {
		return nil, err
	}
	d = parser.data()
	s := systemOf(d)
	g := &Diagnosis{system: s, Hidden: parser.riddles != nil}
	g.Tied, g.Several = Irregular(d)
	for k, w := range s.w {
		if _, works := w.NextSet(uint(len(d.Fixed))); !works {
			g.Idle = append(g.Idle, k)
		}
	}
	descent := s.descend()
	g.Strata = descent.finish()
	if len(descent.waiting) > 0 {
		g.Strata = append(g.Strata, descent.waiting)
		g.Conflict, g.ConflictFixed = sources(descent.conflict())
		return g, ctx.Err()
	}
	g.Consistent = true

	demanded := func([]int, int) bool { return true }
	if g.Hidden {
		demanded = parser.demands(ctx)
	}
	// A constraint must dominate exactly those that cannot be ranked without it.
	below := make([]*bitset.BitSet, s.constraints())
	for k := range below {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		descent := s.descend()
		descent.finish(k)
		below[k] = newSet(len(below))
		for _, lower := range descent.waiting {
			below[k].SetTo(uint(lower), lower != k && demanded([]int{k}, lower))
		}
	}
	for k := range below {
		indirect := beneath(below[k], below)
		for lower := range below[k].EachSet() {
			domination := ot.Domination{Higher: k, Lower: int(lower)}
			g.Dominations = append(g.Dominations, domination)
			if !indirect.Test(lower) {
				g.Hasse = append(g.Hasse, domination)
			}
		}
	}
	g.EitherOr, g.MoreEitherOr = s.eitherOr(below, demanded)
	return g, ctx.Err()
}

// Irregular returns the Tied and Several of a [Diagnosis], which hold for weights as well.
func Irregular(d ot.Data) (tied []ot.Pair, several []int) {
	for i, t := range d.Tableaux {
		target, varies := t.Target(), false
		if target < 0 {
			continue
		}
		for j, c := range t.Candidates {
			if c.Overt == t.Candidates[target].Overt {
				continue // it sounds like the target
			}
			same, attested := slices.Equal(c.Marks, t.Candidates[target].Marks), c.Winner || c.Frequency > 0
			if same && !attested {
				tied = append(tied, ot.Pair{Tableau: i, Winner: target, Loser: j})
			}
			varies = varies || attested && !same
		}
		if varies {
			several = append(several, i)
		}
	}
	return tied, several
}

// beneath returns the constraints that some constraint of a set must dominate.
func beneath(set *bitset.BitSet, below []*bitset.BitSet) *bitset.BitSet {
	all := newSet(len(below))
	for k := range set.EachSet() {
		all.InPlaceUnion(below[k])
	}
	return all
}

// eitherOr lists the conditions that the dominations do not entail. It leaves
// out the choices that the dominations rule out or make pointless.
func (s *system) eitherOr(below []*bitset.BitSet, demanded func(higher []int, lower int) bool) (list []EitherOr, more bool) {
	type choice struct {
		higher *bitset.BitSet
		lower  uint
		pair   ot.Pair
	}
	var choices []choice
	for _, c := range s.conditions {
		covered := beneath(c.w, below)
		covered.InPlaceUnion(beneath(c.l, below))
		if lowers := c.l.Difference(covered); lowers.Any() {
			higher := c.w.Difference(covered)
			for lower := range lowers.EachSet() {
				choices = append(choices, choice{higher, lower, c.pair})
			}
		}
	}
	slices.SortStableFunc(choices, func(a, b choice) int {
		return cmp.Or(cmp.Compare(a.higher.Count(), b.higher.Count()), cmp.Compare(below[b.lower].Count(), below[a.lower].Count()))
	})
	var kept []choice
	for _, c := range choices {
		if slices.ContainsFunc(kept, func(k choice) bool {
			return (k.lower == c.lower || below[k.lower].Test(c.lower)) && c.higher.IsSuperSet(k.higher)
		}) {
			continue
		}
		if !demanded(members(c.higher), int(c.lower)) {
			more = true
			continue
		}
		if len(kept) == maxEitherOr {
			return list, true
		}
		kept, list = append(kept, c), append(list, EitherOr{members(c.higher), int(c.lower), c.pair})
	}
	return list, more
}

// Evidence returns a minimal set of pairs that force a domination, given the
// fixed rankings. It is empty if those force it alone, or if nothing does.
func (g *Diagnosis) Evidence(domination ot.Domination) []ot.Pair {
	return g.Support([]int{domination.Higher}, []int{domination.Lower})
}
