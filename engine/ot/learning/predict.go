// Package learning holds the gradual learners, and finds the probabilities
// that a grammar gives to candidates.
package learning

import (
	"harmonium/engine/ot"
)

// Predict returns each candidate's probability under a grammar of any theory.
// Stochastic OT and Noisy HG are evaluated so many times, and so is an OT
// tableau on which the orders of unranked constraints disagree; the rest is
// exact. Outside MaxEnt, candidates that tie split their wins.
func Predict(t ot.Tableau, g ot.Grammar, trials int, seed uint64) []float64 {
	if len(t.Candidates) == 0 {
		return nil
	}
	p := make([]float64, len(t.Candidates))
	switch g.Theory {
	case ot.MaxEnt:
		return ot.Softmax(ot.Harmonies(t, g.Weights))
	case ot.HG:
		split(p, ot.MostHarmonic(ot.Harmonies(t, g.Weights)), 1)
	case ot.StochasticOT:
		sampleRankings(p, t, newNoise(g.Values, g.Noise, seed), max(trials, 1))
	case ot.NoisyHG:
		sampleWeights(p, t, newNoise(g.Weights, g.Noise, seed), max(trials, 1))
	default:
		if outcome := ot.Evaluate(t, g.Ranking); !outcome.Disputed {
			split(p, outcome.Winners, 1)
			break
		}
		// Noise that cannot cross strata makes every order within them equally likely.
		levels := g.Ranking.Levels()
		values := make([]float64, len(levels))
		for k, level := range levels {
			values[k] = -100 * float64(level)
		}
		sampleRankings(p, t, newNoise(values, 1, seed), max(trials, 1))
	}
	return p
}

func split(p []float64, winners []int, share float64) {
	for _, i := range winners {
		p[i] += share / float64(len(winners))
	}
}

func sampleRankings(p []float64, t ot.Tableau, n *noise, trials int) {
	r := newRace(t, everyone(t), new(int))
	if len(r.start.active) == 0 {
		trials = 1
	}
	for range trials {
		n.draw(r.start.active)
		split(p, r.run(n.drawn), 1)
	}
	divide(p, trials)
}

func sampleWeights(p []float64, t ot.Tableau, n *noise, trials int) {
	s := newScale(t, everyone(t))
	if len(s.active) == 0 {
		trials = 1
	}
	for range trials {
		n.draw(s.active)
		split(p, s.lightest(n.drawn), 1)
	}
	divide(p, trials)
}

func divide(p []float64, trials int) {
	for i := range p {
		p[i] /= float64(trials)
	}
}

func everyone(t ot.Tableau) []int {
	all := make([]int, len(t.Candidates))
	for i := range all {
		all[i] = i
	}
	return all
}

// differing returns those of the constraints that tell some of the candidates apart.
func differing(t ot.Tableau, candidates, constraints []int) []int {
	var active []int
	first := t.Candidates[candidates[0]].Marks
	for _, k := range constraints {
		for _, i := range candidates[1:] {
			if t.Candidates[i].Marks[k] != first[k] {
				active = append(active, k)
				break
			}
		}
	}
	return active
}

func allConstraints(t ot.Tableau) []int {
	all := make([]int, len(t.Candidates[0].Marks))
	for k := range all {
		all[k] = k
	}
	return all
}
