package ranking

import (
	"iter"
	"slices"

	"harmonium/engine/ot"
)

// Trial is what an error-driven learner does with one datum.
type Trial struct {
	// Pair has the form heard as its winner, and the learner's own output as its
	// loser. They are the same if the learner made no error.
	Pair ot.Pair
	// Before and After are the learner's rankings.
	Before, After ot.Ranking
	// Pivot is the highest constraint that prefers the form heard, or -1.
	Pivot int
	// Demoted went to the stratum under the pivot, and Dragged had to follow
	// them down because of the fixed rankings.
	Demoted, Dragged []int
	// Stuck says that no ranking can avoid all the errors so far.
	Stuck bool
}

// Erred reports whether the learner's output differed from the form heard.
func (t Trial) Erred() bool { return t.Pair.Winner != t.Pair.Loser }

// ErrorDriven yields the trials of Error-Driven Constraint Demotion (Tesar and
// Smolensky 2000) from a start that honours the fixed rankings; see [Honour].
// The learner hears the targets in turn until it gets them all right, or is stuck.
//
// It errs whenever some order of its unranked constraints does. Pooling their
// marks, as first published, can stop at a ranking that fails (Boersma 2009).
func ErrorDriven(d ot.Data, start ot.Ranking) iter.Seq[Trial] {
	return func(yield func(Trial) bool) {
		data := filter(members(fullSet(len(d.Tableaux))), func(i int) bool { return d.Tableaux[i].Target() >= 0 })
		n, r := d.Constraints(), start
		learnable := systemOf(d).consistent()
		errors := fixedConditions(n, d.Fixed)
		for turn, right := 0, 0; right < len(data); turn++ {
			i := data[turn%len(data)]
			t := d.Tableaux[i]
			trial := Trial{Pair: ot.Pair{Tableau: i, Winner: t.Target(), Loser: ownOutput(t, r)}, Before: r, After: r, Pivot: -1}
			if right++; trial.Erred() {
				c := condition{w: newSet(n), l: newSet(n)}
				c.compare(t.Candidates[trial.Pair.Winner].Marks, t.Candidates[trial.Pair.Loser].Marks)
				if !learnable {
					errors = append(errors, c)
					trial.Stuck = !newSystem(n, errors).consistent()
				}
				if !trial.Stuck {
					trial.demote(c, d.Fixed)
				}
				r, right = trial.After, 0
			}
			if !yield(trial) || trial.Stuck {
				return
			}
		}
	}
}

// ownOutput returns a candidate that wins in place of the target under some
// order of the unranked constraints, or the target if none does.
func ownOutput(t ot.Tableau, r ot.Ranking) int {
	target := t.Target()
	heard := t.Candidates[target].Marks
	for _, rival := range t.Candidates {
		place := 0
		for _, stratum := range r {
			if at := slices.IndexFunc(stratum, func(k int) bool { return rival.Marks[k] < heard[k] }); at >= 0 {
				order := r.Order()
				order[place], order[place+at] = order[place+at], order[place]
				return ot.Evaluate(t, ot.TotalRanking(order)).Winners[0]
			}
			if slices.ContainsFunc(stratum, func(k int) bool { return rival.Marks[k] > heard[k] }) {
				break
			}
			place += len(stratum)
		}
	}
	return target
}

func (t *Trial) demote(c condition, fixed []ot.Domination) {
	order, levels := t.Before.Order(), t.Before.Levels()
	t.Pivot = order[slices.IndexFunc(order, func(k int) bool { return c.w.Test(uint(k)) })]
	t.Demoted = filter(order, func(k int) bool { return c.l.Test(uint(k)) && levels[k] <= levels[t.Pivot] })
	for _, k := range t.Demoted {
		levels[k] = levels[t.Pivot] + 1
	}
	t.Dragged = sink(levels, fixed)
	t.After = byLevel(order, levels)
}

// Honour returns a ranking with constraints demoted as far as the fixed rankings require.
func Honour(r ot.Ranking, fixed []ot.Domination) ot.Ranking {
	levels := r.Levels()
	sink(levels, fixed)
	return byLevel(r.Order(), levels)
}

// sink lowers constraints until the fixed rankings hold, and returns those that moved.
func sink(levels []int, fixed []ot.Domination) []int {
	moved := newSet(len(levels))
	for again := true; again; {
		again = false
		for _, f := range fixed {
			if levels[f.Lower] <= levels[f.Higher] {
				levels[f.Lower], again = levels[f.Higher]+1, true
				moved.Set(uint(f.Lower))
			}
		}
	}
	return members(moved)
}

func byLevel(order, levels []int) ot.Ranking {
	return ot.RankingBy(order, func(a, b int) int { return levels[a] - levels[b] })
}

// Alternates reports whether some faithfulness constraint prefers a rival to a
// tableau's target. Only such a datum can push faithfulness down.
func Alternates(t ot.Tableau, faithfulness []bool) bool {
	target := t.Target()
	return target >= 0 && slices.ContainsFunc(t.Candidates, func(rival ot.Candidate) bool {
		for k, marks := range t.Candidates[target].Marks {
			if faithfulness[k] && rival.Marks[k] < marks {
				return true
			}
		}
		return false
	})
}
