package learning

import (
	"math"

	"harmonium/engine/ot"
)

// scale weighs some candidates of one tableau under many sets of weights.
type scale struct {
	candidates []int
	// active lists the constraints that tell the candidates apart.
	active []int
	// marks has a row for each candidate and a column for each active constraint.
	marks []float64

	weights, penalties []float64
	winners            []int
}

func newScale(t ot.Tableau, candidates []int) *scale {
	s := &scale{candidates: candidates, active: differing(t, candidates, allConstraints(t))}
	s.marks = make([]float64, 0, len(candidates)*len(s.active))
	for _, i := range candidates {
		for _, k := range s.active {
			s.marks = append(s.marks, t.Candidates[i].Marks[k])
		}
	}
	s.weights, s.penalties = make([]float64, len(s.active)), make([]float64, len(candidates))
	return s
}

// weigh fills in the penalties and returns the least. A weight that noise has
// pushed below zero counts as zero (Boersma and Pater 2016).
func (s *scale) weigh(weights []float64) float64 {
	own := s.weights
	for j, k := range s.active {
		own[j] = max(weights[k], 0)
	}
	least, marks := math.Inf(1), s.marks
	for i := range s.penalties {
		penalty := 0.0
		for j, m := range marks[:len(own)] {
			penalty += own[j] * m
		}
		s.penalties[i], marks = penalty, marks[len(own):]
		if penalty < least {
			least = penalty
		}
	}
	return least
}

// lightest returns the candidates of the highest harmony, in a slice that the next call reuses.
func (s *scale) lightest(weights []float64) []int {
	least := s.weigh(weights)
	s.winners = s.winners[:0]
	for i, penalty := range s.penalties {
		if penalty == least {
			s.winners = append(s.winners, s.candidates[i])
		}
	}
	return s.winners
}
