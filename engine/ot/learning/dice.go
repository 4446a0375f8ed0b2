package learning

import (
	"math/bits"
	"math/rand/v2"
)

// leastNoise stands in for none, so that equal ranking values fall in either order.
const leastNoise = 1e-9

// dice is a run's source of chance.
type dice struct {
	*rand.Rand
	noise float64
}

func newDice(seed, stream uint64, noise float64) *dice {
	return &dice{rand.New(rand.NewPCG(seed, stream)), max(noise, leastNoise)}
}

// perturb adds noise to the values of some constraints.
func (d *dice) perturb(noisy, values []float64, constraints []int) {
	for _, k := range constraints {
		noisy[k] = values[k] + d.noise*d.NormFloat64()
	}
}

// urn draws positions in proportion to their weights, in constant time, by Walker's alias method.
type urn []slot

type slot struct {
	keep  float64
	alias int
}

func newUrn(weights []float64) urn {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	u := make(urn, len(weights))
	var short, over []int
	for i, w := range weights {
		if u[i] = (slot{w / total * float64(len(u)), i}); u[i].keep < 1 {
			short = append(short, i)
		} else {
			over = append(over, i)
		}
	}
	for len(short) > 0 && len(over) > 0 {
		i, donor := short[len(short)-1], over[0]
		u[i].alias, short = donor, short[:len(short)-1]
		if u[donor].keep -= 1 - u[i].keep; u[donor].keep < 1 {
			short, over = append(short, donor), over[1:]
		}
	}
	return u
}

func (u urn) draw(d *dice) int {
	whole, part := bits.Mul64(d.Uint64(), uint64(len(u)))
	i, s := int(whole), u[whole]
	if int64(part>>11) >= int64(s.keep*(1<<53)) {
		i = s.alias
	}
	return i
}
