package ranking

import (
	"slices"

	"harmonium/engine/ot"
)

// explain returns a minimal set of conditions that keep constraint k from
// being ranked, given a descent that has gone as far as it can without the
// withheld constraint.
func (d *descent) explain(k, withheld int) []condition {
	// Each waiting constraint has an open condition against it, whose own
	// winner-preferrers are waiting too. Following them gives one for each at most.
	var blockers []condition
	needed, blocked := newSet(d.constraints()).Set(uint(k)), newSet(d.constraints())
	if withheld != nothing {
		blocked.Set(uint(withheld))
	}
	for next, ok := uint(k), true; ok; next, ok = needed.Difference(blocked).NextSet(0) {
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
	small := newSystem(d.constraints(), blockers)
	kept := fullSet(len(blockers))
	for i := range blockers {
		trial := small.descend()
		trial.open = kept.Clone().Clear(uint(i))
		trial.finish(withheld)
		if slices.Contains(trial.waiting, k) || withheld == nothing && len(trial.waiting) > 0 {
			kept.Clear(uint(i))
		}
	}
	var minimal []condition
	for i := range kept.EachSet() {
		minimal = append(minimal, blockers[i])
	}
	return minimal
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
		if set := d.explain(k, nothing); smallest == nil || len(set) < len(smallest) {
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
