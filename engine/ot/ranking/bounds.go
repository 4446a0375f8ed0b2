package ranking

import (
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
	var front []int
	var unbeaten [][]int
	for group, by := range t.Bounding() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if by < 0 {
			front, unbeaten = append(front, group[0]), append(unbeaten, group)
			continue
		}
		for _, i := range group {
			bounds[i].By = []int{by}
		}
	}
	rivals := make([]int, len(front))
	for _, group := range unbeaten {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		copy(rivals, front)
		by := boundTogether(t, group[0], rivals)
		for _, i := range group {
			bounds[i].By = by
		}
	}
	return bounds, nil
}

// Unbounded returns, in order, the candidates that no single rival bounds, with
// the first of each tied group standing for it. No others can win in OT or in
// Harmonic Grammar. It fails only if ctx ends.
func Unbounded(ctx context.Context, t ot.Tableau) ([]int, error) {
	var front []int
	for group, by := range t.Bounding() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if by < 0 {
			front = append(front, group[0])
		}
	}
	slices.Sort(front)
	return front, nil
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
	ties := filter(t.Identical(), func(group []int) bool { return len(group) > 1 })
	slices.SortFunc(ties, slices.Compare)
	return ties
}
