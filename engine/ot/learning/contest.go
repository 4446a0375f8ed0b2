package learning

import (
	"context"
	"math"
	"slices"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
)

// contest is a choice among some candidates of a tableau, cut down to what
// can affect it, and made ready to be decided many times.
type contest struct {
	// entrants has, for each row, the candidates that share its marks.
	entrants [][]int
	// active lists the constraints that tell the rows apart, and marks has a column for each.
	active []int
	marks  []float64
	// rows lists every row.
	rows []int

	weights []float64
	race    race
	lottery lottery
}

// newContest leaves out the candidates that a rival bounds, except in MaxEnt, where they can win.
func newContest(ctx context.Context, t ot.Tableau, candidates []int, theory ot.Theory) (*contest, error) {
	c, firsts := &contest{}, indices.UpTo(len(candidates))
	twins := map[int][]int{}
	if theory != ot.MaxEnt {
		own := ot.Tableau{Candidates: make([]ot.Candidate, len(candidates))}
		for j, i := range candidates {
			own.Candidates[j] = t.Candidates[i]
		}
		var err error
		if firsts, err = ranking.Unbounded(ctx, own); err != nil {
			return nil, err
		}
		for _, group := range ranking.Ties(own) {
			for _, j := range group {
				twins[group[0]] = append(twins[group[0]], candidates[j])
			}
		}
	}
	for row, j := range firsts {
		group := twins[j]
		if group == nil {
			group = candidates[j : j+1]
		}
		c.entrants, firsts[row] = append(c.entrants, group), group[0]
	}
	c.active, c.rows = differing(t, firsts), indices.UpTo(len(firsts))
	c.marks, c.weights = make([]float64, 0, len(firsts)*len(c.active)), make([]float64, len(c.active))
	for _, i := range firsts {
		for _, k := range c.active {
			c.marks = append(c.marks, t.Candidates[i].Marks[k])
		}
	}
	return c, nil
}

func (c *contest) row(i int) []float64 { return c.marks[i*len(c.active):][:len(c.active)] }

// leastWeight replaces a weight that noise has pushed below zero. It is not
// quite zero, so that a violation never ties with none, and it is a power of
// two, so that rounding does not break the ties that remain.
const leastWeight = 0x1p-30

// lightest returns the row of highest harmony under noisy weights, with a random one of any that tie.
func (c *contest) lightest(rows []int, weights []float64, random *dice) int {
	for j, k := range c.active {
		c.weights[j] = max(weights[k], leastWeight)
	}
	best, least, ties := rows[0], math.Inf(1), 0
	for _, i := range rows {
		switch penalty := c.penalty(i); {
		case penalty > least:
		case penalty < least:
			best, least, ties = i, penalty, 1
		default:
			if ties++; random.IntN(ties) == 0 {
				best = i
			}
		}
	}
	return best
}

func (c *contest) penalty(i int) float64 {
	penalty, row := 0.0, c.row(i)
	for j, weight := range c.weights[:len(row)] {
		penalty += weight * row[j]
	}
	return penalty
}

// lottery keeps a contest's MaxEnt probabilities for as long as the weights stay the same.
type lottery struct {
	version    int
	cumulative []float64
}

// hopeless is a gap in harmony that leaves less probability than a float64 can add to 1.
const hopeless = 40

// draw returns a row with its MaxEnt probability. The version, from 1 up, must change when the weights do.
func (c *contest) draw(weights []float64, version int, random *dice) int {
	l := &c.lottery
	if l.version != version {
		for j, k := range c.active {
			c.weights[j] = weights[k]
		}
		l.version, l.cumulative = version, l.cumulative[:0]
		least, sum := math.Inf(1), 0.0
		for i := range c.rows {
			penalty := c.penalty(i)
			if l.cumulative = append(l.cumulative, penalty); penalty < least {
				least = penalty
			}
		}
		for i, penalty := range l.cumulative {
			if penalty == least {
				sum++
			} else if penalty-least < hopeless {
				sum += math.Exp(least - penalty)
			}
			l.cumulative[i] = sum
		}
	}
	i, _ := slices.BinarySearch(l.cumulative, (1-random.Float64())*l.cumulative[len(l.cumulative)-1])
	return i
}

// differing returns the constraints that tell some of the candidates apart.
func differing(t ot.Tableau, candidates []int) []int {
	var active []int
	for k, marks := range t.Candidates[candidates[0]].Marks {
		if slices.ContainsFunc(candidates, func(i int) bool { return t.Candidates[i].Marks[k] != marks }) {
			active = append(active, k)
		}
	}
	return active
}
