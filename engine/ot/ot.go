// Package ot holds the plain data that every ranking, weighting, learning and
// typology method takes. Constraints, tableaux and candidates are known by
// their positions, and have no names here.
package ot

import (
	"cmp"
	"slices"

	"harmonium/engine/indices"
)

// Data is a set of tableaux with what one language attests. It shares its
// marks with the document that it came from, so methods must not change it.
type Data struct {
	// Faithfulness has an entry for each constraint; false means markedness.
	Faithfulness []bool
	// Fixed holds the rankings fixed in advance. It has no cycle.
	Fixed    []Domination
	Tableaux []Tableau
}

// Constraints returns the number of constraints.
func (d Data) Constraints() int { return len(d.Faithfulness) }

// Tableau is the competition for one input. It may have no candidates yet.
type Tableau struct {
	Candidates []Candidate
}

// Candidate is one row of a tableau.
type Candidate struct {
	// Marks has the violations of each constraint. They may be fractional or negative.
	Marks []float64
	// Winner says that the language intends this candidate to win.
	Winner bool
	// Frequency is how often it was observed, times its input's weight. In a
	// tableau without counts, each winner counts once.
	Frequency float64
	// Overt is the position of the first candidate of the tableau that sounds
	// like this one: its own, without hidden structure. A listener observes
	// the sum of the frequencies of the candidates that share an Overt.
	Overt int
}

// Target returns the candidate that a categorical analysis must make win: the
// most frequent of the intended winners, the first on a tie, or -1 for none.
func (t Tableau) Target() int {
	target := -1
	for i, c := range t.Candidates {
		if c.Winner && (target < 0 || c.Frequency > t.Candidates[target].Frequency) {
			target = i
		}
	}
	return target
}

// Domination says that one constraint outranks another.
type Domination struct {
	Higher, Lower int
}

// Pair is a comparison of two candidates of one tableau.
type Pair struct {
	Tableau, Winner, Loser int
}

// Ranking lists strata from the top down, and has every constraint once. The
// constraints of a stratum are unranked: a candidate wins outright only if
// every order of them makes it win.
type Ranking [][]int

// RankingByValue ranks constraints from the highest value down, with equal values in one stratum.
func RankingByValue(values []float64) Ranking {
	return RankingBy(indices.UpTo(len(values)), func(a, b int) int { return cmp.Compare(values[b], values[a]) })
}

// RankingBy sorts an order of constraints into a ranking, with equals in one stratum and in the order that they had.
func RankingBy(order []int, compare func(a, b int) int) Ranking {
	slices.SortStableFunc(order, compare)
	return stratify(order, func(i int) bool { return compare(order[i], order[i+1]) == 0 })
}

// TotalRanking puts each constraint of order in a stratum of its own.
func TotalRanking(order []int) Ranking {
	r := make(Ranking, len(order))
	for i, k := range order {
		r[i] = []int{k}
	}
	return r
}

// Order lists the constraints from left to right.
func (r Ranking) Order() []int { return slices.Concat(r...) }

// Levels returns the stratum of each constraint.
func (r Ranking) Levels() []int {
	levels := make([]int, len(r.Order()))
	for level, stratum := range r {
		for _, k := range stratum {
			levels[k] = level
		}
	}
	return levels
}

// Theory is a way to choose among candidates. Its value is its name in files and flags.
type Theory string

// The theories.
const (
	OT           Theory = "ot"
	HG           Theory = "hg"
	MaxEnt       Theory = "maxent"
	StochasticOT Theory = "stochastic-ot"
	NoisyHG      Theory = "noisy-hg"
)

// Theories lists the theories in the order in which they are offered.
var Theories = []Theory{OT, HG, MaxEnt, StochasticOT, NoisyHG}

// Title returns the theory's name in prose.
func (t Theory) Title() string {
	return map[Theory]string{
		OT: "OT", HG: "Harmonic Grammar", MaxEnt: "MaxEnt", StochasticOT: "Stochastic OT", NoisyHG: "Noisy HG",
	}[t]
}

// Weighted reports whether the theory sums weighted violations.
func (t Theory) Weighted() bool { return t == HG || t == MaxEnt || t == NoisyHG }

// Probabilistic reports whether the theory gives each candidate a probability.
func (t Theory) Probabilistic() bool { return t != OT && t != HG }

// Noisy reports whether the theory adds noise at each evaluation.
func (t Theory) Noisy() bool { return t == StochasticOT || t == NoisyHG }

// DefaultNoise is the usual standard deviation of evaluation noise (Boersma 1997).
const DefaultNoise = 2

// Grammar is a theory with its parameters. It may keep those of the other
// theories too, so that switching theories loses nothing.
type Grammar struct {
	Theory  Theory
	Ranking Ranking
	// Weights serve Harmonic Grammar, MaxEnt and Noisy HG.
	Weights []float64
	// Values are the ranking values of Stochastic OT.
	Values []float64
	// Noise is the standard deviation of the noise in Stochastic OT and Noisy HG.
	Noise float64
}

// Strengths returns the grammar's own numbers: its ranking values in Stochastic OT, and otherwise its weights.
func (g *Grammar) Strengths() *[]float64 {
	if g.Theory == StochasticOT {
		return &g.Values
	}
	return &g.Weights
}
