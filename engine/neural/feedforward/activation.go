package feedforward

import (
	"math"
	"slices"
)

// Activation is the function that turns a unit's net input into its output.
type Activation int

// The activation functions, of z = steepness × net input.
const (
	Logistic  Activation = iota // 1/(1+e^−z)
	Tanh                        // from −1 to 1
	Threshold                   // 1 if z is positive, and otherwise 0
	Sign                        // −1, 0 or 1
	Linear                      // z
	Rectifier                   // z if it is positive, and otherwise 0
	Softmax                     // e^z as a share of the layer's total; for outputs only
)

// Smooth says whether the function has a slope for backpropagation to follow.
func (a Activation) Smooth() bool { return a != Threshold && a != Sign }

// Bipolar says whether a unit that is off gives −1 rather than 0.
func (a Activation) Bipolar() bool { return a == Tanh || a == Sign }

// Apply sets out to the outputs of a layer's units, given their net inputs.
func (a Activation) Apply(out, net []float64, steepness float64) {
	out = out[:len(net)]
	switch a {
	case Logistic:
		for j, x := range net {
			out[j] = 1 / (1 + math.Exp(-steepness*x))
		}
	case Softmax:
		top, total := slices.Max(net), 0.0
		for j, x := range net {
			out[j] = math.Exp(steepness * (x - top))
			total += out[j]
		}
		for j := range out {
			out[j] /= total
		}
	default:
		for j, x := range net {
			out[j] = a.of(steepness * x)
		}
	}
}

// tie is the net input that still counts as zero, so that 0.1 + 0.2 − 0.3 does not fire a unit.
const tie = 1e-12

func (a Activation) of(z float64) float64 {
	switch {
	case a == Tanh:
		return math.Tanh(z)
	case a == Linear:
		return z
	case a == Rectifier:
		return max(z, 0)
	case z > tie:
		return 1
	case a == Sign && z < -tie:
		return -1
	}
	return 0
}

// slope is the derivative by z at a unit whose output is y. That of Softmax
// cancels against the cross-entropy, which is its measure of error.
func (a Activation) slope(y float64) float64 {
	switch {
	case a == Logistic:
		return y * (1 - y)
	case a == Tanh:
		return 1 - y*y
	case a == Linear, a == Softmax, a == Rectifier && y > 0:
		return 1
	}
	return 0
}
