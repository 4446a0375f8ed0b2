package feedforward

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Score is how well a network does on some patterns.
type Score struct {
	Error float64 // the mean squared error of an output
	Worst float64 // the furthest that any output is from its target
	Right int     // patterns with every output nearer than ½ to its target
}

// Score tests the network, without learning.
func (n *Network) Score(patterns []Pattern) Score {
	var score Score
	s, outputs := n.NewState(), 0
	for _, p := range patterns {
		for j, y := range n.Run(s, p.Input) {
			if !math.IsNaN(p.Target[j]) {
				miss := math.Abs(p.Target[j] - y)
				score.Error += miss * miss
				score.Worst = max(score.Worst, miss)
				outputs++
			}
		}
		if Right(s.Output(), p.Target) {
			score.Right++
		}
	}
	score.Error /= float64(max(outputs, 1))
	return score
}

// Right says whether every output is nearer than ½ to its target.
func Right(outputs, target []float64) bool {
	for j, y := range outputs {
		if !math.IsNaN(target[j]) && !(math.Abs(target[j]-y) < 0.5) {
			return false
		}
	}
	return true
}

// Wins says whether the output with the highest target is more active than every other.
func Wins(outputs, target []float64) bool {
	wanted := floats.MaxIdx(target)
	for j, y := range outputs {
		if j != wanted && !(outputs[wanted] > y) {
			return false
		}
	}
	return true
}
