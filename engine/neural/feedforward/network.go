// Package feedforward holds layered networks and three rules that teach them
// one pattern at a time: Hebb's, the perceptron's and backpropagation.
//
// The time for a pattern grows with the number of inputs that are on, not with
// the number there are, so one-hot codes are cheap, even with momentum.
package feedforward

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Network is a stack of layers above a row of inputs. The last layer is the output.
type Network struct {
	Layers []Layer
}

// Layer is a row of units, with their connections from the row below.
type Layer struct {
	Activation Activation
	Steepness  float64
	Weights    []float64 // from unit i below to unit j, at i×Units()+j
	Biases     []float64

	// Lesions, both nil in a healthy layer. A cut connection has a weight of
	// zero and does not learn. A silent unit gives zero whatever it receives.
	Cut    []bool
	Silent []bool
}

// New returns logistic units with weights of zero. The sizes run from the inputs to the outputs.
func New(sizes ...int) *Network {
	n := &Network{make([]Layer, len(sizes)-1)}
	for l := range n.Layers {
		n.Layers[l] = Layer{Steepness: 1, Weights: make([]float64, sizes[l]*sizes[l+1]), Biases: make([]float64, sizes[l+1])}
	}
	return n
}

// Randomise draws all weights and biases uniformly from ±limit, and returns n.
func (n *Network) Randomise(random *rand.Rand, limit float64) *Network {
	for _, layer := range n.Layers {
		for _, values := range [][]float64{layer.Weights, layer.Biases} {
			for i := range values {
				values[i] = limit * (2*random.Float64() - 1)
			}
		}
	}
	return n
}

// Clone returns a copy that shares nothing with n.
func (n *Network) Clone() *Network {
	layers := slices.Clone(n.Layers)
	for l, layer := range layers {
		layers[l].Weights, layers[l].Biases = slices.Clone(layer.Weights), slices.Clone(layer.Biases)
		layers[l].Cut, layers[l].Silent = slices.Clone(layer.Cut), slices.Clone(layer.Silent)
	}
	return &Network{layers}
}

// Sizes counts the units of each row, from the inputs to the outputs.
func (n *Network) Sizes() []int {
	sizes := []int{n.Layers[0].Inputs()}
	for l := range n.Layers {
		sizes = append(sizes, n.Layers[l].Units())
	}
	return sizes
}

// Output is the last layer.
func (n *Network) Output() *Layer { return &n.Layers[len(n.Layers)-1] }

// Diverged says whether a weight has grown beyond all use, as too high a learning rate can make it.
func (n *Network) Diverged() bool {
	wild := func(w float64) bool { return !(math.Abs(w) < 1e30) }
	return slices.ContainsFunc(n.Layers, func(l Layer) bool {
		return slices.ContainsFunc(l.Weights, wild) || slices.ContainsFunc(l.Biases, wild)
	})
}

// Units counts the layer's own units.
func (l *Layer) Units() int { return len(l.Biases) }

// Inputs counts the units below.
func (l *Layer) Inputs() int { return len(l.Weights) / len(l.Biases) }

// From returns the weights that leave unit i below. It is not a copy.
func (l *Layer) From(i int) []float64 { return l.Weights[i*len(l.Biases):][:len(l.Biases)] }

// Input is what a network is shown. Dense gives the values of the first inputs,
// and On lists, once each, those of the rest that are 1. The others are 0.
type Input struct {
	Dense []float64
	On    []int
}

// Values spells out an input to a network with so many input units.
func (in Input) Values(units int) []float64 {
	values := make([]float64, units)
	copy(values, in.Dense)
	for _, i := range in.On {
		values[i] = 1
	}
	return values
}

// Pattern is an input with the outputs that it should give. A target of NaN leaves that output free.
type Pattern struct {
	Input  Input
	Target []float64
}

// State is the activity that one input causes, by layer and unit.
type State struct {
	Net      [][]float64
	Activity [][]float64
}

// NewState returns room for [Network.Run]. Each goroutine needs its own.
func (n *Network) NewState() *State { return &State{n.perUnit(), n.perUnit()} }

func (n *Network) perUnit() [][]float64 {
	rows := make([][]float64, len(n.Layers))
	for l := range rows {
		rows[l] = make([]float64, n.Layers[l].Units())
	}
	return rows
}

// Output is the activity of the last layer.
func (s *State) Output() []float64 { return s.Activity[len(s.Activity)-1] }

// Run passes an input up through the network and returns the outputs, which
// are part of s. The input must not be part of s: copy a context layer first.
func (n *Network) Run(s *State, in Input) []float64 {
	for l := range n.Layers {
		n.Layers[l].Run(s.Activity[l], s.Net[l], in)
		in = Input{Dense: s.Activity[l]}
	}
	return in.Dense
}

// Run sets the net inputs and the activity of one layer.
func (l *Layer) Run(activity, net []float64, in Input) {
	copy(net, l.Biases)
	for i, x := range in.Dense {
		if x != 0 {
			addScaled(net, x, l.From(i))
		}
	}
	for _, i := range in.On {
		addScaled(net, 1, l.From(i))
	}
	l.Activation.Apply(activity, net, l.Steepness)
	zeroWhere(activity, l.Silent)
}

// short is the length below which a loop beats a call to gonum's vector code.
const short = 8

func addScaled(to []float64, times float64, from []float64) {
	if len(to) >= short {
		floats.AddScaled(to, times, from)
		return
	}
	for j, x := range from[:len(to)] {
		to[j] += times * x
	}
}

func dot(a, b []float64) (sum float64) {
	if len(a) >= short {
		return floats.Dot(a, b)
	}
	for j, x := range b[:len(a)] {
		sum += a[j] * x
	}
	return sum
}

func zeroWhere(values []float64, where []bool) {
	for i, is := range where {
		if is {
			values[i] = 0
		}
	}
}
