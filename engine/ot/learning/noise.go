package learning

import "math/rand/v2"

// leastNoise stands in for none, so that equal ranking values fall in either order.
const leastNoise = 1e-9

// noise perturbs a grammar's values for one evaluation.
type noise struct {
	*rand.Rand
	values, drawn []float64
	deviation     float64
}

func newNoise(values []float64, deviation float64, seed uint64) *noise {
	return &noise{rand.New(rand.NewPCG(seed, 0)), values, make([]float64, len(values)), max(deviation, leastNoise)}
}

// draw perturbs only the given constraints, since the others cannot affect the outcome.
func (n *noise) draw(constraints []int) {
	for _, k := range constraints {
		n.drawn[k] = n.values[k] + n.deviation*n.NormFloat64()
	}
}
