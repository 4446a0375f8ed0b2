package harmony

import (
	"fmt"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
)

// MaxEnumerated is the most free units whose states can all be listed.
const MaxEnumerated = 20

// A Landscape is the Harmony of every state that the clamps allow. States are numbered so that bit i is unit Free[i].
type Landscape struct {
	Free    []int
	Harmony []float64
}

// Landscape lists the Harmony of every setting of the free units.
func (s *State) Landscape() (*Landscape, error) {
	free := s.Free()
	if len(free) > MaxEnumerated {
		return nil, fmt.Errorf("%d units are free, and every state can be listed only for %d: clamp some", len(free), MaxEnumerated)
	}
	walk := s.Clone()
	for _, unit := range free {
		walk.Set(unit, false)
	}
	l := &Landscape{free, make([]float64, 1<<len(free))}
	l.Harmony[0] = walk.harmony
	// A Gray code reaches each state by one flip.
	for i := uint(1); i < uint(len(l.Harmony)); i++ {
		walk.Flip(free[bits.TrailingZeros(i)])
		l.Harmony[i^i>>1] = walk.harmony
	}
	return l, nil
}

// Index returns the number of a pattern's state.
func (l *Landscape) Index(on []bool) int {
	index := 0
	for i, unit := range l.Free {
		if on[unit] {
			index |= 1 << i
		}
	}
	return index
}

// Enter sets a state's free units to those of a numbered state.
func (l *Landscape) Enter(s *State, index int) {
	for i, unit := range l.Free {
		s.Set(unit, index>>i&1 == 1)
	}
}

// Maxima lists the states of greatest Harmony.
func (l *Landscape) Maxima() []int {
	best := floats.Max(l.Harmony)
	var maxima []int
	for index, h := range l.Harmony {
		if h >= best-Tolerance {
			maxima = append(maxima, index)
		}
	}
	return maxima
}

// Peak says whether a state is a local maximum: no single flip raises its Harmony.
func (l *Landscape) Peak(index int) bool {
	for i := range l.Free {
		if l.Harmony[index^1<<i] > l.Harmony[index]+Tolerance {
			return false
		}
	}
	return true
}

// Probabilities returns the share of time that Gibbs updates spend in each state at equilibrium, at a positive
// temperature.
func (l *Landscape) Probabilities(temperature float64) []float64 {
	best := floats.Max(l.Harmony)
	p := make([]float64, len(l.Harmony))
	for index, h := range l.Harmony {
		p[index] = math.Exp((h - best) / temperature)
	}
	floats.Scale(1/floats.Sum(p), p)
	return p
}
