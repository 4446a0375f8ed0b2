package learning

import (
	"math"
	"slices"

	"harmonium/engine/ot"
)

// update moves the grammar towards the heard marks and away from the learner's own.
func (l *Learner) update(heard, own []float64, constraints []int, plasticity float64) {
	rates := l.settings.Rates
	switch {
	case l.settings.Theory.Weighted():
		// The perceptron rule, which in MaxEnt is stochastic gradient ascent (Jäger 2007).
		for _, k := range constraints {
			l.values[k] += plasticity * rates[k] * (own[k] - heard[k])
		}
	case l.settings.Magri:
		l.calibrate(heard, own, constraints, plasticity)
	default:
		// Boersma (1997): every constraint with a preference takes one step.
		for _, k := range constraints {
			l.values[k] += plasticity * rates[k] * sign(own[k]-heard[k])
		}
	}
	l.constrain()
}

// sign is written without jumps, which the processor could not guess here.
func sign(x float64) float64 {
	return float64(int64(math.Float64bits(0-x)>>63) - int64(math.Float64bits(x)>>63))
}

// calibrate is the update of Magri (2012). It demotes the undominated
// constraints that prefer the error, and promotes those that prefer the datum
// by less in all, which is what makes it converge.
func (l *Learner) calibrate(heard, own []float64, constraints []int, plasticity float64) {
	promoted, demoted, highest := 0, 0, math.Inf(-1)
	for _, k := range constraints {
		if heard[k] < own[k] {
			promoted, highest = promoted+1, max(highest, l.noisy[k])
		}
	}
	if promoted == 0 { // no ranking can make the datum win
		return
	}
	for _, k := range constraints {
		if heard[k] > own[k] && l.noisy[k] >= highest {
			l.values[k] -= plasticity * l.settings.Rates[k]
			demoted++
		}
	}
	for _, k := range constraints {
		if heard[k] < own[k] {
			l.values[k] += plasticity * l.settings.Rates[k] * float64(demoted) / float64(promoted+1)
		}
	}
}

// constrain restores the fixed rankings, and keeps weights from going negative.
func (l *Learner) constrain() {
	v, gap := l.values, l.settings.Gap
	// Both of a pair give way, so that evidence on either moves the two.
	for _, f := range l.fixed {
		if short := v[f.Lower] + gap - v[f.Higher]; short > 0 {
			v[f.Higher] += short / 2
			v[f.Lower] -= short / 2
		}
	}
	if theory := l.settings.Theory; theory == ot.NoisyHG || theory == ot.MaxEnt && !l.settings.Negative {
		for k := range v {
			v[k] = max(v[k], 0)
		}
	}
	for _, f := range l.fixed {
		v[f.Higher] = max(v[f.Higher], v[f.Lower]+gap)
	}
}

// bottomUp sorts the fixed rankings so that one pass of raising satisfies them all.
func bottomUp(d ot.Data) []ot.Domination {
	height := make([]int, d.Constraints())
	for moved := true; moved; {
		moved = false
		for _, f := range d.Fixed {
			if height[f.Higher] <= height[f.Lower] {
				height[f.Higher], moved = height[f.Lower]+1, true
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(d.Fixed), func(a, b ot.Domination) int { return height[a.Higher] - height[b.Higher] })
}
