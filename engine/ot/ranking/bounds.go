package ranking

import (
	"cmp"
	"context"
	"slices"

	"harmonium/engine/ot"
)

// Bound says why a candidate can never win (Samek-Lodovici and Prince 1999).
type Bound struct {
	// By is empty for a candidate that wins under some ranking. Otherwise it is
	// a minimal set of rivals of which one or another always beats it.
	By []int
}

// Bounds returns an entry for each candidate. It fails only if ctx ends.
func Bounds(ctx context.Context, t ot.Tableau) ([]Bound, error) {
	bounds := make([]Bound, len(t.Candidates))
	groups := identical(t)
	front, err := unbeaten(ctx, t, groups, bounds)
	if err != nil {
		return nil, err
	}
	rivals := make([]int, len(front))
	for _, i := range front {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		copy(rivals, front)
		bounds[i].By = boundTogether(t, i, rivals)
	}
	for _, group := range groups {
		for _, i := range group[1:] {
			bounds[i] = bounds[group[0]]
		}
	}
	return bounds, nil
}

// Unbounded returns, in order, the candidates that no single rival bounds, with
// the first of each tied group standing for it. No others can win in OT or in
// Harmonic Grammar. It fails only if ctx ends.
func Unbounded(ctx context.Context, t ot.Tableau) ([]int, error) {
	front, err := unbeaten(ctx, t, identical(t), make([]Bound, len(t.Candidates)))
	slices.Sort(front)
	return front, err
}

// unbeaten returns the first candidate of each group that no single rival
// bounds, and records the rival for the others. It relies on the order of the
// groups, where a candidate comes after any that bounds it.
func unbeaten(ctx context.Context, t ot.Tableau, groups [][]int, bounds []Bound) ([]int, error) {
	var front []int
	for _, group := range groups {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		marks := t.Candidates[group[0]].Marks
		if at := slices.IndexFunc(front, func(rival int) bool { return neverWorse(t.Candidates[rival].Marks, marks) }); at >= 0 {
			bounds[group[0]].By = []int{front[at]}
		} else {
			front = append(front, group[0])
		}
	}
	return front, nil
}

func neverWorse(a, b []float64) bool {
	for k, marks := range a {
		if marks > b[k] {
			return false
		}
	}
	return true
}

// Contenders returns those of the [Unbounded] candidates that win under some
// ranking that honours the fixed ones. It fails only if ctx ends.
func Contenders(ctx context.Context, t ot.Tableau, candidates []int, fixed []ot.Domination) ([]int, error) {
	rivals := make([]int, len(candidates))
	return filter(candidates, func(i int) bool {
		copy(rivals, candidates)
		if ctx.Err() != nil {
			return false
		}
		wins, _ := contends(t, i, rivals, fixed)
		return wins
	}), ctx.Err()
}

// contends runs constraint demotion for candidate i on the marks themselves,
// which is quicker than listing its conditions. If that fails, it returns a
// rival for each constraint that rivals hold back. It overwrites rivals.
func contends(t ot.Tableau, i int, rivals []int, fixed []ot.Domination) (wins bool, witnesses []int) {
	marks := t.Candidates[i].Marks
	ranked := make([]bool, len(marks))
	for progress := true; progress && len(rivals) > 1; {
		progress, witnesses = false, witnesses[:0]
		for k, own := range marks {
			if ranked[k] || slices.ContainsFunc(fixed, func(f ot.Domination) bool { return f.Lower == k && !ranked[f.Higher] }) {
				continue
			}
			if at := slices.IndexFunc(rivals, func(j int) bool { return t.Candidates[j].Marks[k] < own }); at >= 0 {
				witnesses = append(witnesses, rivals[at])
				continue
			}
			rivals = slices.DeleteFunc(rivals, func(j int) bool { return t.Candidates[j].Marks[k] > own })
			ranked[k], progress = true, true
		}
	}
	return len(rivals) == 1, witnesses
}

// boundTogether returns a minimal set of the rivals that bound candidate i
// between them, or nil. It overwrites rivals, which has i and no ties.
func boundTogether(t ot.Tableau, i int, rivals []int) []int {
	wins, witnesses := contends(t, i, rivals, nil)
	if wins {
		return nil
	}
	marks := t.Candidates[i].Marks
	n := len(marks)
	slices.Sort(witnesses)
	var conditions []condition
	for _, j := range slices.Compact(witnesses) {
		c := condition{w: newSet(n), l: newSet(n), pair: ot.Pair{Winner: i, Loser: j}}
		c.compare(marks, t.Candidates[j].Marks)
		conditions = append(conditions, c)
	}
	d := newSystem(n, conditions).descend()
	d.finish()
	var by []int
	for _, c := range d.explain(d.waiting[:1], nil) {
		by = append(by, c.pair.Loser)
	}
	slices.Sort(by)
	return by
}

// Ties returns the groups of two or more candidates with identical marks.
func Ties(t ot.Tableau) [][]int {
	ties := filter(identical(t), func(group []int) bool { return len(group) > 1 })
	slices.SortFunc(ties, slices.Compare)
	return ties
}

// identical groups the candidates by their marks, in the lexical order of those.
func identical(t ot.Tableau) [][]int {
	order := make([]int, len(t.Candidates))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(slices.Compare(t.Candidates[a].Marks, t.Candidates[b].Marks), a-b)
	})
	var groups [][]int
	start := 0
	for i := range order {
		if i+1 == len(order) || !slices.Equal(t.Candidates[order[i]].Marks, t.Candidates[order[i+1]].Marks) {
			groups, start = append(groups, order[start:i+1:i+1]), i+1
		}
	}
	return groups
}
