package ranking

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// Argument is a ranking argument: one or another of the Higher constraints
// dominates all the Lower ones.
type Argument struct {
	Higher []int
	// Lower is as in the most informative basis: all that follows for these Higher.
	Lower []int
	// Skeletal is as in the skeletal basis: Lower without what other arguments supply.
	Skeletal []int
}

// Arguments returns the basis that Fusional Reduction finds (Brasoveanu and
// Prince 2011), from the top of the ranking down. Inconsistent data have none.
// It fails only if ctx ends.
//
// The published recursion visits every residue of every residue, which can take
// exponential time. But a fusion passes its entailment check only if one of the
// fused conditions has all of the fusion's winner-preferrers, and then the
// residue is what stays open while that condition's own are withheld. So it is
// enough to visit one residue for each condition.
func (g *Diagnosis) Arguments(ctx context.Context) ([]Argument, error) {
	if !g.Consistent {
		return nil, nil
	}
	s := g.system
	var arguments []Argument
	tried, fused := map[string]bool{}, map[string]bool{}
	for _, c := range s.conditions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if c.l.None() || !firstTime(tried, c.w) {
			continue
		}
		residue := s.descend()
		residue.finish(members(c.w)...)
		a := Argument{Higher: filter(residue.waiting, residue.free)}
		if !firstTime(fused, setOf(s.constraints(), a.Higher...)) {
			continue
		}
		// The total residue has the conditions that lack one of the fusion's W's.
		shared := residue.open.Clone()
		for _, k := range a.Higher {
			shared.InPlaceIntersection(s.w[k])
		}
		total := residue.open.Difference(shared)
		a.Lower = filter(residue.waiting, func(k int) bool { return !residue.free(k) })
		a.Skeletal = filter(a.Lower, func(k int) bool { return total.IntersectionCardinality(s.l[k]) == 0 })
		if a.Skeletal != nil {
			arguments = append(arguments, a)
		}
	}
	levels := g.Strata.Levels()
	key := func(a Argument) []int {
		return append([]int{len(a.Higher), levels[a.Higher[0]]}, a.Higher...)
	}
	slices.SortFunc(arguments, func(a, b Argument) int { return slices.Compare(key(a), key(b)) })
	return arguments, nil
}

func firstTime(seen map[string]bool, set *bitset.BitSet) bool {
	key := string(appendSet(nil, set))
	first := !seen[key]
	seen[key] = true
	return first
}

// Dispensable returns the constraints that can be deleted one at a time with
// every loser still losing under some ranking, and a set of them that can go
// together, to which no other can be added. It fails only if ctx ends.
func (g *Diagnosis) Dispensable(ctx context.Context) (singly, together []int, err error) {
	if !g.Consistent {
		return nil, nil, nil
	}
	s := g.system
	singly = filter(members(fullSet(s.constraints())), func(k int) bool { return ctx.Err() == nil && s.managesWithout(k) })
	// Those that rule out the fewest losers go first, to leave room for others.
	order := slices.Clone(singly)
	slices.SortStableFunc(order, func(a, b int) int { return int(s.w[a].Count()) - int(s.w[b].Count()) })
	for _, k := range order {
		if ctx.Err() == nil && s.managesWithout(append(together, k)...) {
			together = append(together, k)
		}
	}
	slices.Sort(together)
	return singly, together, ctx.Err()
}

func (s *system) managesWithout(deleted ...int) bool {
	d := s.descend()
	gone := setOf(s.constraints(), deleted...)
	d.waiting = filter(d.waiting, func(k int) bool { return !gone.Test(uint(k)) })
	for i, c := range s.conditions {
		if c.fixed && (gone.IsSuperSet(c.w) || gone.IsSuperSet(c.l)) {
			d.open.Clear(uint(i))
		}
	}
	d.finish()
	return d.open.None()
}
