package ot

import (
	"math"
	"slices"
)

// Outcome is how a tableau comes out under a ranking.
type Outcome struct {
	// Winners are the candidates that win under some order of the unranked constraints.
	Winners []int
	// Disputed says that those orders disagree. Otherwise several winners have identical marks.
	Disputed bool
	// Fatal has an entry for each candidate.
	Fatal []Fatal
	// Decided is the stratum by which every loser is out, or -1 without losers.
	Decided int
}

// Fatal says where a candidate loses when the tableau is read from left to right.
type Fatal struct {
	// Constraint is -1 for a winner.
	Constraint int
	// Best is the fewest marks that a rival still in the race has there.
	Best float64
}

// Evaluate applies a ranking to a tableau.
func Evaluate(t Tableau, r Ranking) Outcome {
	out := Outcome{Fatal: make([]Fatal, len(t.Candidates)), Decided: -1}
	alive := make([]int, len(t.Candidates))
	for i := range alive {
		alive[i], out.Fatal[i].Constraint = i, -1
	}
	for level, stratum := range r {
		for _, k := range stratum {
			if len(alive) < 2 {
				break
			}
			best := t.fewest(alive, k)
			alive = slices.DeleteFunc(alive, func(i int) bool {
				if t.Candidates[i].Marks[k] == best {
					return false
				}
				out.Fatal[i], out.Decided = Fatal{k, best}, level
				return true
			})
		}
	}
	out.Winners = alive
	if len(alive) == 0 || t.winsEveryOrder(alive[0], r) {
		return out
	}
	out.Winners, out.Disputed, out.Decided = nil, true, len(r)-1
	var front []int
	var groups [][]int
	for group, by := range t.Bounding() {
		if by < 0 {
			front, groups = append(front, group[0]), append(groups, group)
		}
	}
	rivals := make([]int, len(front))
	for _, group := range groups {
		if copy(rivals, front); t.winsSomeOrder(group[0], r, rivals) {
			out.Winners = append(out.Winners, group...)
		}
	}
	slices.Sort(out.Winners)
	for _, i := range out.Winners {
		out.Fatal[i].Constraint = -1
	}
	// A rival may survive a stratum in some order and still lose in all of them.
	out.Disputed = len(out.Winners) > len(alive)
	return out
}

func (t Tableau) fewest(candidates []int, k int) float64 {
	best := math.Inf(1)
	for _, i := range candidates {
		best = min(best, t.Candidates[i].Marks[k])
	}
	return best
}

// winsEveryOrder holds if no constraint prefers a rival to w in the first
// stratum that tells the two apart.
func (t Tableau) winsEveryOrder(w int, r Ranking) bool {
	winner := t.Candidates[w].Marks
	for _, rival := range t.Candidates {
		for _, stratum := range r {
			beaten := false
			for _, k := range stratum {
				if rival.Marks[k] < winner[k] {
					return false
				}
				beaten = beaten || rival.Marks[k] > winner[k]
			}
			if beaten {
				break
			}
		}
	}
	return true
}

// winsSomeOrder runs constraint demotion inside each stratum: a constraint
// that prefers no surviving rival to w can always go next. It overwrites rivals.
func (t Tableau) winsSomeOrder(w int, r Ranking, rivals []int) bool {
	winner := t.Candidates[w].Marks
	for _, stratum := range r {
		for waiting := slices.Clone(stratum); len(waiting) > 0; {
			before := len(waiting)
			waiting = slices.DeleteFunc(waiting, func(k int) bool {
				if slices.ContainsFunc(rivals, func(i int) bool { return t.Candidates[i].Marks[k] < winner[k] }) {
					return false
				}
				rivals = slices.DeleteFunc(rivals, func(i int) bool { return t.Candidates[i].Marks[k] > winner[k] })
				return true
			})
			if len(waiting) == before {
				return false
			}
		}
	}
	return true
}

// Harmonies returns each candidate's harmony: minus its weighted violations.
func Harmonies(t Tableau, weights []float64) []float64 {
	harmonies := make([]float64, len(t.Candidates))
	for i, c := range t.Candidates {
		for k, marks := range c.Marks {
			harmonies[i] -= weights[k] * marks
		}
	}
	return harmonies
}

// MostHarmonic returns the candidates of the highest harmony. It allows for
// rounding, so that 0.1 + 0.2 ties with 0.3.
func MostHarmonic(harmonies []float64) []int {
	if len(harmonies) == 0 {
		return nil
	}
	top := slices.Max(harmonies)
	var best []int
	for i, h := range harmonies {
		if top-h <= 1e-14*math.Abs(top) {
			best = append(best, i)
		}
	}
	return best
}

// Softmax turns harmonies into MaxEnt probabilities, without overflow.
func Softmax(harmonies []float64) []float64 {
	if len(harmonies) == 0 {
		return nil
	}
	top, sum := slices.Max(harmonies), 0.0
	p := make([]float64, len(harmonies))
	for i, h := range harmonies {
		p[i] = math.Exp(h - top)
		sum += p[i]
	}
	for i := range p {
		p[i] /= sum
	}
	return p
}
