package learning

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/weighting"
)

// Closest returns the OT ranking or Harmonic Grammar weights whose winners
// account for the most observations, even where none accounts for all.
//
// That is NP-hard, so it searches by branch and bound for a limited time, and
// proven says whether it finished. Each guide is a set of predictions from a
// probabilistic grammar, which tells regular forms from exceptions and
// suggests their parses; the search tries those first.
func Closest(ctx context.Context, d ot.Data, theory ot.Theory, guides ...[][]float64) (g ot.Grammar, proven bool, err error) {
	pooled, _ := d.Pool()
	s := &search{ctx: ctx, best: -1}
	room := 0
	for place, t := range pooled.Tableaux {
		if t.Total() > 0 {
			c, err := newChoice(ctx, t, place)
			if err != nil {
				return g, false, err
			}
			s.choices, room = append(s.choices, c), room+len(c.rivals)
		}
	}
	for _, guide := range guides {
		if s.pairs = rankable(d, room); theory == ot.HG {
			s.pairs = weighable(ctx, d)
		}
		_, guide = pool(d, guide)
		s.order(guide)
		if err := s.descend(0, 0, 0); err != nil {
			return g, false, err
		}
		if proven = s.work <= mostWork; proven {
			break
		}
	}
	g, err = s.grammar(pooled, theory)
	return g, proven, err
}

// mostWork bounds the marks that a search examines once it starts to go back on its choices.
const mostWork = 20_000_000

type search struct {
	ctx     context.Context
	choices []*choice
	pairs   pairs
	// hope has the most that the choices from each on could gain.
	hope      []float64
	best      float64
	returning bool
	work      int
}

// choice is the choice of a tableau's winner.
type choice struct {
	place   int
	rivals  [][]float64
	options []option
	// taken is the candidate now being tried and kept that of the best grammar so far, or -1.
	taken, kept int
}

type option struct {
	candidate int
	marks     []float64
	// gain is the observations that it accounts for, and promise that times its probability in the guide.
	gain, promise float64
}

func newChoice(ctx context.Context, t ot.Tableau, place int) (*choice, error) {
	outputs, err := newContest(ctx, t, indices.UpTo(len(t.Candidates)), ot.OT)
	if err != nil {
		return nil, err
	}
	c, heard, total := &choice{place: place}, t.Heard(), t.Total()
	for _, twins := range outputs.entrants {
		o := option{candidate: twins[0], marks: t.Candidates[twins[0]].Marks}
		claimed := map[int]float64{}
		for _, i := range twins {
			overt := t.Candidates[i].Overt
			share := min(total/float64(len(twins)), heard[overt]-claimed[overt])
			claimed[overt] += share
			o.gain += share
		}
		if c.rivals = append(c.rivals, o.marks); o.gain > 0 {
			c.options = append(c.options, o)
		}
	}
	return c, nil
}

// order puts the most promising choices and options first, and starts the search afresh.
func (s *search) order(guide [][]float64) {
	s.choices = slices.DeleteFunc(s.choices, func(c *choice) bool { return c.options == nil })
	for _, c := range s.choices {
		for i, o := range c.options {
			c.options[i].promise = o.gain * guide[c.place][o.candidate]
		}
		slices.SortStableFunc(c.options, func(a, b option) int { return cmp.Compare(b.promise, a.promise) })
	}
	slices.SortStableFunc(s.choices, func(a, b *choice) int { return cmp.Compare(b.options[0].promise, a.options[0].promise) })
	s.hope, s.returning, s.work = make([]float64, len(s.choices)+1), false, 0
	for i, c := range slices.Backward(s.choices) {
		s.hope[i] = s.hope[i+1] + slices.MaxFunc(c.options, func(a, b option) int { return cmp.Compare(a.gain, b.gain) }).gain
	}
}

// descend makes the choices from i on, given the gain and the number of marks in the pairs so far.
func (s *search) descend(i int, gain float64, marks int) error {
	if gain+s.hope[i] <= s.best+1e-12*math.Abs(s.best) || s.work > mostWork {
		s.returning = true
		return s.ctx.Err()
	}
	if i == len(s.choices) {
		for _, c := range s.choices {
			c.kept = c.taken
		}
		s.best, s.returning = gain, true
		return nil
	}
	c := s.choices[i]
	for _, o := range c.options {
		more := marks + len(c.rivals)*len(o.marks)
		if s.returning {
			s.work += more
		}
		s.pairs.Push()
		ok, err := s.pairs.admit(o.marks, c.rivals)
		if c.taken = o.candidate; ok {
			err = s.descend(i+1, gain+o.gain, more)
		}
		s.pairs.Pop()
		if err = cmp.Or(err, s.ctx.Err()); err != nil || s.work > mostWork {
			return err
		}
	}
	c.taken = -1
	return s.descend(i+1, gain, marks)
}

// grammar returns one that makes the kept candidates win. It changes the winners of the pooled data.
func (s *search) grammar(pooled ot.Data, theory ot.Theory) (ot.Grammar, error) {
	for _, t := range pooled.Tableaux {
		for j := range t.Candidates {
			t.Candidates[j].Winner, t.Candidates[j].Overt = false, j // the parses are settled
		}
	}
	for _, c := range s.choices {
		if c.kept >= 0 {
			pooled.Tableaux[c.place].Candidates[c.kept].Winner = true
		}
	}
	if theory == ot.OT {
		r, _ := ranking.Fix(pooled, ot.TotalRanking(indices.UpTo(pooled.Constraints())))
		return ot.Grammar{Theory: theory, Ranking: ot.TotalRanking(r.Order())}, nil
	}
	solution, err := weighting.Weigh(s.ctx, pooled)
	if err != nil {
		return ot.Grammar{}, err
	} else if solution.Weights == nil {
		return ot.Grammar{}, weighting.ErrPrecision
	}
	return ot.Grammar{Theory: theory, Weights: solution.Weights}, nil
}

// pairs is a stack of winner–loser pairs.
type pairs struct {
	stack
	// fit reports whether some grammar fits them all, of which the last are those given.
	fit func(winner []float64, losers [][]float64) (bool, error)
}

type stack interface {
	Push()
	Pop()
	Require(winner, loser []float64)
}

// admit requires a winner to beat the rivals other than itself, and reports whether it can.
func (p pairs) admit(winner []float64, rivals [][]float64) (bool, error) {
	losers := slices.DeleteFunc(slices.Clone(rivals), func(rival []float64) bool { return slices.Equal(rival, winner) })
	for _, loser := range losers {
		p.Require(winner, loser)
	}
	return p.fit(winner, losers)
}

func rankable(d ot.Data, room int) pairs {
	s := ranking.NewStack(d.Constraints(), d.Fixed, room)
	return pairs{s, func([]float64, [][]float64) (bool, error) { return s.Rankable(), nil }}
}

func weighable(ctx context.Context, d ot.Data) pairs {
	// The weights last found still fit whatever is left of the stack, and often fit the new pairs too.
	weights := make([]float64, d.Constraints())
	p := weighting.NewProgram(slices.Clone(weights), d.Fixed)
	return pairs{p, func(winner []float64, losers [][]float64) (bool, error) {
		own := floats.Dot(weights, winner)
		if !slices.ContainsFunc(losers, func(loser []float64) bool { return floats.Dot(weights, loser) < own+0.5 }) {
			return true, nil
		}
		if proof, err := p.Solve(ctx); proof != nil || err != nil {
			return false, err
		}
		copy(weights, p.Weights())
		return true, nil
	}}
}
