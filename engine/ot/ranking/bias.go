package ranking

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"harmonium/engine/ot"
)

// Biased returns the strata of Biased Constraint Demotion (Prince and Tesar
// 2004), or nil for inconsistent data. Of equally good sets of faithfulness
// constraints it takes the first. It fails only if ctx ends.
func Biased(ctx context.Context, d ot.Data) (ot.Ranking, error) {
	return markednessFirst(ctx, d, func(descent *descent, free []int) []int {
		active := filter(free, func(k int) bool { return descent.open.IntersectionCardinality(descent.w[k]) > 0 })
		if active == nil {
			return free
		}
		return descent.smallestEffective(ctx, active, d.Faithfulness)
	})
}

// markednessFirst ranks markedness whenever it can. Otherwise it ranks those of
// the free faithfulness constraints that choose returns.
func markednessFirst(ctx context.Context, d ot.Data, choose func(d *descent, free []int) []int) (ot.Ranking, error) {
	strata := ot.Ranking{}
	for descent := systemOf(d).descend(); len(descent.waiting) > 0; {
		free := filter(descent.waiting, descent.free)
		if free == nil || ctx.Err() != nil {
			return nil, ctx.Err()
		}
		stratum := filter(free, func(k int) bool { return !d.Faithfulness[k] })
		if stratum == nil {
			stratum = choose(descent, free)
		}
		descent.rank(stratum...)
		strata = append(strata, stratum)
	}
	return strata, ctx.Err()
}

// maxSubsets bounds the search for a smallest set at one size, as that problem is NP-hard.
const maxSubsets = 20_000

// smallestEffective returns the smallest set of the active constraints that
// frees some markedness, and of those the one that frees most.
func (d *descent) smallestEffective(ctx context.Context, active []int, faithfulness []bool) []int {
	if d.released(active, faithfulness) == 0 {
		return active
	}
	for size := 1; combin.GeneralizedBinomial(float64(len(active)), float64(size)) <= maxSubsets; size++ {
		var best []int
		most := 0
		for subsets := combin.NewCombinationGenerator(len(active), size); subsets.Next() && ctx.Err() == nil; {
			subset := subsets.Combination(nil)
			for i, at := range subset {
				subset[i] = active[at]
			}
			if freed := d.released(subset, faithfulness); freed > most {
				best, most = subset, freed
			}
		}
		if best != nil || ctx.Err() != nil {
			return best
		}
	}
	// Settle for a set that has no constraint to spare.
	for i := len(active) - 1; i >= 0; i-- {
		if fewer := slices.Concat(active[:i], active[i+1:]); d.released(fewer, faithfulness) > 0 {
			active = fewer
		}
	}
	return active
}

// released counts the markedness constraints that can follow a stratum before
// more faithfulness is needed.
func (d *descent) released(stratum []int, faithfulness []bool) int {
	trial := d.clone()
	trial.rank(stratum...)
	return len(trial.finish(filter(trial.waiting, func(k int) bool { return faithfulness[k] })...).Order())
}

// LowFaithfulness returns the strata of Low-Faithfulness Constraint Demotion
// (Hayes 2004), or nil for inconsistent data. It fails only if ctx ends.
func LowFaithfulness(ctx context.Context, d ot.Data) (ot.Ranking, error) {
	within := specificity(d)
	return markednessFirst(ctx, d, func(descent *descent, free []int) []int {
		// helpers is the fewest other constraints that join in ruling out a loser.
		// A loser that no constraint prefers says nothing of the ranking.
		helpers := map[int]int{}
		for _, k := range free {
			for i := range descent.open.Intersection(descent.w[k]).EachSet() {
				c := descent.conditions[i]
				if c.fixed || c.l.None() {
					continue
				}
				count := len(filter(members(c.w), func(other int) bool { return !d.Faithfulness[other] || !within(k, other) }))
				if fewest, seen := helpers[k]; !seen || count < fewest {
					helpers[k] = count
				}
			}
		}
		active := filter(free, func(k int) bool { _, works := helpers[k]; return works })
		if active == nil {
			return free
		}
		specific := filter(active, func(k int) bool {
			return !slices.ContainsFunc(active, func(other int) bool { return within(other, k) && !within(k, other) })
		})
		fewest := math.MaxInt
		for _, k := range specific {
			fewest = min(fewest, helpers[k])
		}
		return filter(specific, func(k int) bool { return helpers[k] == fewest })
	})
}

// specificity returns a test of whether one constraint never gives more marks than another.
func specificity(d ot.Data) func(special, general int) bool {
	known := map[[2]int]bool{}
	return func(special, general int) bool {
		within, ok := known[[2]int{special, general}]
		if !ok {
			within = !slices.ContainsFunc(d.Tableaux, func(t ot.Tableau) bool {
				return slices.ContainsFunc(t.Candidates, func(c ot.Candidate) bool { return c.Marks[special] > c.Marks[general] })
			})
			known[[2]int{special, general}] = within
		}
		return within
	}
}
