package harmony

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Tolerance is the difference in Harmony below which two states tie. It absorbs the rounding of weights such as 0.1.
const Tolerance = 1e-9

// Update gives a free unit its turn, and says whether it flipped.
//
// At temperature 0 this is Hopfield's rule: the unit flips only if Harmony rises. Above it, this is the Gibbs rule of
// Boltzmann machines: the unit ends on with probability 1/(1+exp(−net/T)).
func (s *State) Update(unit int, temperature float64, random *rand.PCG) bool {
	if s.clamped[unit] {
		return false
	}
	flip := s.Gain(unit) > Tolerance
	if temperature > 0 {
		flip = (s.net[unit] > 0 != defies(math.Abs(s.net[unit])/temperature, random.Uint64())) != s.on[unit]
	}
	if flip {
		s.Flip(unit)
	}
	return flip
}

// defies decides whether a unit goes against a net input of x temperatures, which has probability 1/(1+exp(x)).
func defies(x float64, draw uint64) bool {
	// That probability is below 2^(−x·log₂e), so the draw's leading zeros settle most cases without an exponential.
	if float64(bits.LeadingZeros64(draw)+1) <= x*math.Log2E {
		return false
	}
	return float64(draw>>11)*(1+math.Exp(x)) < 1<<53
}

// Sweep updates the given units one after another, and counts those that flipped.
func (s *State) Sweep(units []int, temperature float64, random *rand.PCG) int {
	// Most units are calm, which means that flipping would cost them many temperatures. Rather than draw for each, draw
	// how many to pass by before one gets a chance, and make that chance greater to match (Lewis and Shedler 1979).
	const calm, chance = 5, 1.0 / 128 // above 1/(1+exp(calm))
	gap := func() int { return int(math.Log(1-uniform(random)) / math.Log1p(-chance)) }
	skip := math.MaxInt
	if temperature > 0 {
		skip = gap()
	}
	flips, net, on, bound := 0, s.net, s.on[:len(s.net)], calm*temperature
	for _, unit := range units {
		cost := -net[unit]
		if on[unit] {
			cost = -cost
		}
		if cost < bound {
			if s.Update(unit, temperature, random) {
				flips++
			}
		} else if skip--; skip < 0 {
			if skip = gap(); !s.clamped[unit] && uniform(random)*chance*(1+math.Exp(cost/temperature)) < 1 {
				s.Flip(unit)
				flips++
			}
		}
	}
	return flips
}

func uniform(random *rand.PCG) float64 { return float64(random.Uint64()>>11) / (1 << 53) }

// Stable says whether the state is a local maximum: no free unit can raise Harmony by flipping.
func (s *State) Stable() bool {
	for unit, clamped := range s.clamped {
		if !clamped && s.Gain(unit) > Tolerance {
			return false
		}
	}
	return true
}

// Cooling is an annealing schedule: the temperature falls geometrically between two positive values.
type Cooling struct {
	From, To float64
	Steps    int
}

// At returns the temperature of a step, counted from 0. After the last step it stays at To.
func (c Cooling) At(step int) float64 {
	if step >= c.Steps-1 {
		return c.To
	}
	return c.From * math.Pow(c.To/c.From, float64(step)/float64(c.Steps-1))
}

// Anneal sweeps the given units once at each temperature of a schedule.
func (s *State) Anneal(units []int, cooling Cooling, random *rand.PCG) {
	for step := range cooling.Steps {
		s.Sweep(units, cooling.At(step), random)
	}
}
