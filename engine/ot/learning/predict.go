// Package learning holds the gradual learners, and finds the probabilities
// that a grammar gives to candidates.
package learning

import (
	"context"
	"slices"

	"harmonium/engine/indices"
	"harmonium/engine/ot"
)

// Predict returns each candidate's probability under a grammar of any theory.
// Stochastic OT and Noisy HG are evaluated so many times, and so is an OT
// tableau on which the orders of unranked constraints disagree; the rest is
// exact. Outside MaxEnt, candidates that tie split their wins.
func Predict(t ot.Tableau, g ot.Grammar, trials int, seed uint64) []float64 {
	p, _ := predict(context.Background(), []ot.Tableau{t}, g, trials, seed) // only its context can make it fail
	return p[0]
}

// PredictAll is [Predict] for every tableau. Alike tableaux share one slice. It fails only if ctx ends.
func PredictAll(ctx context.Context, d ot.Data, g ot.Grammar, trials int, seed uint64) ([][]float64, error) {
	pooled, places := d.Pool()
	distinct, err := predict(ctx, pooled.Tableaux, g, trials, seed)
	if err != nil {
		return nil, err
	}
	p := make([][]float64, len(places))
	for i, place := range places {
		p[i] = distinct[place]
	}
	return p, nil
}

// poll is a contest whose wins are being counted.
type poll struct {
	*contest
	tally []int
	p     []float64
}

func predict(ctx context.Context, tableaux []ot.Tableau, g ot.Grammar, trials int, seed uint64) ([][]float64, error) {
	p := make([][]float64, len(tableaux))
	var polls []poll
	for i, t := range tableaux {
		if p[i] = make([]float64, len(t.Candidates)); len(t.Candidates) == 0 || exactly(p[i], t, g) {
			continue
		}
		c, err := newContest(ctx, t, indices.UpTo(len(t.Candidates)), g.Theory)
		if err != nil {
			return nil, err
		}
		if len(c.rows) == 1 {
			split(p[i], c.entrants[0], 1)
		} else {
			polls = append(polls, poll{c, make([]int, len(c.rows)), p[i]})
		}
	}
	if polls == nil {
		return p, nil
	}
	return p, conduct(ctx, polls, g, max(trials, 1), seed)
}

// exactly fills in the probabilities, if that takes no sampling.
func exactly(p []float64, t ot.Tableau, g ot.Grammar) bool {
	switch {
	case g.Theory.Noisy():
		return false
	case g.Theory == ot.MaxEnt:
		copy(p, ot.Softmax(ot.Harmonies(t, g.Weights)))
	case g.Theory == ot.HG:
		split(p, ot.MostHarmonic(ot.Harmonies(t, g.Weights)), 1)
	default:
		outcome := ot.Evaluate(t, g.Ranking)
		if outcome.Disputed {
			return false
		}
		split(p, outcome.Winners, 1)
	}
	return true
}

func conduct(ctx context.Context, polls []poll, g ot.Grammar, trials int, seed uint64) error {
	values, noise := g.Values, g.Noise
	if g.Theory == ot.NoisyHG {
		values = g.Weights
	} else if g.Theory != ot.StochasticOT {
		// Noise too slight to cross strata makes every order within them equally likely.
		values, noise = nil, 1e-3
		for _, level := range g.Ranking.Levels() {
			values = append(values, -float64(level))
		}
	}
	var active []int
	for _, p := range polls {
		active = append(active, p.active...)
	}
	slices.Sort(active)
	active = slices.Compact(active)
	b, random := newBatch(len(values)), newDice(seed, 0, noise)
	for left := trials; left > 0; left -= batchSize {
		b.refill(values, active, random)
		for _, p := range polls {
			if err := ctx.Err(); err != nil {
				return err
			}
			if n := min(left, batchSize); g.Theory == ot.NoisyHG {
				b.weigh(p.contest, n, random, p.tally)
			} else {
				b.rank(p.contest, p.start(&b.spent), uint64(1)<<n-1, p.tally)
			}
		}
	}
	for _, p := range polls {
		for row, wins := range p.tally {
			split(p.p, p.entrants[row], float64(wins)/float64(trials))
		}
	}
	return nil
}

func split(p []float64, winners []int, share float64) {
	for _, i := range winners {
		p[i] = share / float64(len(winners))
	}
}
