package feedforward

import (
	"slices"

	"harmonium/engine/indices"
)

// Rows are numbered from the inputs, which are row 0, so row r is the layer r−1.

// AddUnit puts a unit at the end of a row. Its weights are zero, so it changes no output.
func (n *Network) AddUnit(row int) {
	n.rebuild(row, append(indices.UpTo(n.Sizes()[row]), -1))
}

// RemoveUnit takes a unit and its connections out of a row that has others.
func (n *Network) RemoveUnit(row, unit int) {
	n.rebuild(row, slices.Delete(indices.UpTo(n.Sizes()[row]), unit, unit+1))
}

// AddLayer puts a hidden layer of so many units under the outputs, with weights of zero on both sides.
func (n *Network) AddLayer(units int) {
	output := n.Output()
	hidden := output.rewired(fresh(output.Inputs()), fresh(units))
	if hidden.Activation == Softmax {
		hidden.Activation = Logistic
	}
	*output = output.rewired(fresh(units), indices.UpTo(output.Units()))
	n.Layers = slices.Insert(n.Layers, len(n.Layers)-1, hidden)
}

// RemoveLayer takes out a hidden row, and joins its neighbours by weights of zero.
func (n *Network) RemoveLayer(row int) {
	above := &n.Layers[row]
	*above = above.rewired(fresh(n.Layers[row-1].Inputs()), indices.UpTo(above.Units()))
	n.Layers = slices.Delete(n.Layers, row-1, row)
}

// rebuild gives a row the units that stood at these places, with −1 for a new one.
func (n *Network) rebuild(row int, units []int) {
	if row > 0 {
		own := &n.Layers[row-1]
		*own = own.rewired(indices.UpTo(own.Inputs()), units)
	}
	if row < len(n.Layers) {
		above := &n.Layers[row]
		*above = above.rewired(units, indices.UpTo(above.Units()))
	}
}

func (l *Layer) rewired(below, own []int) Layer {
	next := New(len(below), len(own)).Layers[0]
	next.Activation, next.Steepness = l.Activation, l.Steepness
	for j, unit := range own {
		if unit < 0 {
			continue
		}
		if next.Biases[j] = l.Biases[unit]; l.IsSilent(unit) {
			next.Silence(j)
		}
		for i, from := range below {
			if from < 0 {
				continue
			}
			if next.From(i)[j] = l.From(from)[unit]; l.IsCut(from*l.Units() + unit) {
				next.Sever(i*len(own) + j)
			}
		}
	}
	return next
}

func fresh(count int) []int { return slices.Repeat([]int{-1}, count) }
