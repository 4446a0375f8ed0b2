package feedforward

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// Sever cuts the connection whose weight is at an index of Weights.
func (l *Layer) Sever(index int) {
	if l.Cut == nil {
		l.Cut = make([]bool, len(l.Weights))
	}
	l.Cut[index], l.Weights[index] = true, 0
}

// Silence stops a unit from giving any output.
func (l *Layer) Silence(unit int) {
	if l.Silent == nil {
		l.Silent = make([]bool, l.Units())
	}
	l.Silent[unit] = true
}

// IsCut says whether the connection at an index of Weights is cut.
func (l *Layer) IsCut(index int) bool { return l.Cut != nil && l.Cut[index] }

// IsSilent says whether a unit is silenced.
func (l *Layer) IsSilent(unit int) bool { return l.Silent != nil && l.Silent[unit] }

// Damage is a kind of random lesion.
type Damage int

// The kinds of damage, with what their amount means.
const (
	CutConnections      Damage = iota // the share cut in each layer
	CutInputConnections               // the share cut of those that leave the inputs
	SilenceUnits                      // the share silenced in each hidden layer
	AddNoise                          // the noise's standard deviation, over the root mean square of the layer's weights
)

// Lesion returns a damaged copy of n. With the same random numbers, a greater
// amount does all the damage of a smaller one, and more.
func (n *Network) Lesion(random *rand.Rand, damage Damage, amount float64) *Network {
	n = n.Clone()
	strike := func(count int, hit func(int)) {
		for _, i := range random.Perm(count)[:int(math.Round(min(amount, 1)*float64(count)))] {
			hit(i)
		}
	}
	for l := range n.Layers {
		switch layer := &n.Layers[l]; {
		case damage == CutConnections, damage == CutInputConnections && l == 0:
			strike(len(layer.Weights), layer.Sever)
		case damage == SilenceUnits && layer != n.Output():
			strike(layer.Units(), layer.Silence)
		case damage == AddNoise:
			deviation := amount * floats.Norm(layer.Weights, 2) / math.Sqrt(float64(len(layer.Weights)))
			for i := range layer.Weights {
				layer.Weights[i] += deviation * random.NormFloat64()
			}
			zeroWhere(layer.Weights, layer.Cut)
		}
	}
	return n
}
