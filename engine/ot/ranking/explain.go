package ranking

import (
	"slices"

	"harmonium/engine/ot"
)

// explain returns a minimal set of conditions that keep all the lower
// constraints from being ranked, given a descent that has gone as far as it can
// without the withheld ones. With none withheld, the set is a minimal conflict.
func (d *descent) explain(lower, withheld []int) []condition {
	// Each waiting constraint has an open condition against it, whose own
	// winner-preferrers are waiting too. Following them gives one for each at most.
	var blockers []condition
	n := d.constraints()
	needed, blocked := setOf(n, lower...), setOf(n, withheld...)
	for !blocked.IsSuperSet(needed) {
		next, _ := needed.Difference(blocked).NextSet(0)
		var best condition
		fewest := ^uint(0)
		for i := range d.open.Intersection(d.l[next]).EachSet() {
			c := d.conditions[i]
			if fresh := c.w.DifferenceCardinality(blocked); fresh < fewest {
				best, fewest = c, fresh
			}
		}
		blockers = append(blockers, best)
		needed.InPlaceUnion(best.w)
		blocked.InPlaceUnion(best.l)
	}
	return newSystem(n, blockers).prune(lower, withheld, func(condition) bool { return true })
}

// prune drops each dispensable condition that [descent.explain] can do without,
// and returns the rest.
func (s *system) prune(lower, withheld []int, dispensable func(condition) bool) []condition {
	var needed []condition
	kept := fullSet(len(s.conditions))
	for i, c := range s.conditions {
		if dispensable(c) {
			trial := s.descend()
			trial.open = kept.Clone().Clear(uint(i))
			trial.finish(withheld...)
			if trial.holdsBack(lower) || withheld == nil && len(trial.waiting) > 0 {
				kept.Clear(uint(i))
				continue
			}
		}
		needed = append(needed, c)
	}
	return needed
}

func (d *descent) holdsBack(constraints []int) bool {
	return !slices.ContainsFunc(constraints, func(k int) bool { return !slices.Contains(d.waiting, k) })
}

// Support returns a minimal set of pairs that, with the fixed rankings, put one
// or another of the higher constraints above all the lower ones.
func (g *Diagnosis) Support(higher, lower []int) []ot.Pair {
	s := g.system
	d := s.descend()
	d.finish(higher...)
	if !g.Consistent || !d.holdsBack(lower) {
		return nil
	}
	// The fixed rankings cost nothing, and may make some pairs needless.
	fromData := func(c condition) bool { return !c.fixed }
	conditions := filter(d.explain(lower, higher), fromData)
	if fixed := filter(s.conditions, func(c condition) bool { return c.fixed }); fixed != nil {
		conditions = newSystem(s.constraints(), append(fixed, conditions...)).prune(lower, higher, fromData)
	}
	pairs, _ := sources(conditions)
	return pairs
}

// conflict returns a minimal inconsistent set of conditions, given a descent
// that is stuck. It tries a few starts, since a smaller set is easier to read.
func (d *descent) conflict() []condition {
	const starts = 16
	if i := slices.IndexFunc(d.conditions, func(c condition) bool { return c.w.None() }); i >= 0 {
		return d.conditions[i : i+1]
	}
	var smallest []condition
	for _, k := range d.waiting[:min(starts, len(d.waiting))] {
		if set := d.explain([]int{k}, nil); smallest == nil || len(set) < len(smallest) {
			smallest = set
		}
		if len(smallest) == 2 {
			break
		}
	}
	return smallest
}

// sources returns the pairs, in the order of the data, and the fixed rankings
// that some conditions come from.
func sources(conditions []condition) (pairs []ot.Pair, fixed []ot.Domination) {
	for _, c := range conditions {
		if c.fixed {
			fixed = append(fixed, ot.Domination{Higher: members(c.w)[0], Lower: members(c.l)[0]})
		} else {
			pairs = append(pairs, c.pair)
		}
	}
	slices.SortFunc(pairs, func(a, b ot.Pair) int {
		return slices.Compare([]int{a.Tableau, a.Loser}, []int{b.Tableau, b.Loser})
	})
	return pairs, fixed
}
