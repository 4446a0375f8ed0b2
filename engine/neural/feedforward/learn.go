package feedforward

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Rule is a way to learn. Each changes a weight by rate × δ × the input on that
// connection, and they differ in δ, the blame that a unit takes.
type Rule int

// The rules. Hebb's and the perceptron's teach the last layer only.
const (
	Backpropagation Rule = iota // δ follows the slope of the error (Rumelhart, Hinton & Williams 1986)
	Perceptron                  // δ = target − output (Rosenblatt 1958), which is the delta rule for smooth units
	Hebb                        // δ = target (Hebb 1949)
)

// Settings say how to learn.
type Settings struct {
	Rule     Rule
	Rate     float64
	Momentum float64 // the share of each weight's last change that is repeated, below 1
}

// Learner teaches its own copy of a network.
type Learner struct {
	// State and Blame describe the last pattern, before the weights changed. Blame is δ, by layer and unit.
	State *State
	Blame [][]float64

	settings Settings
	network  *Network
	changes  *Network // each weight's last change; nil without momentum

	// The weights that leave an input that is off only coast on their momentum,
	// so they are left alone until it is next on, and then caught up at once.
	steps   int
	current []int     // by input, the step that its weights have reached
	powers  []float64 // of the momentum
}

// NewLearner starts from a copy of n.
func NewLearner(n *Network, s Settings) *Learner {
	l := &Learner{State: n.NewState(), Blame: n.perUnit(), settings: s, network: n.Clone()}
	if s.Momentum != 0 {
		l.changes, l.current, l.powers = New(n.Sizes()...), make([]int, n.Layers[0].Inputs()), make([]float64, 256)
		l.powers[0] = 1
		for k := 1; k < len(l.powers); k++ {
			l.powers[k] = l.powers[k-1] * s.Momentum
		}
	}
	return l
}

// Network returns a copy of the network as it now is. Looking does not alter what is learned next.
func (l *Learner) Network() *Network {
	n := l.network.Clone()
	for i, step := range l.current {
		distance, _ := l.coast(l.steps - step)
		addScaled(n.Layers[0].From(i), distance, l.changes.Layers[0].From(i))
	}
	return n
}

// coast says how far a weight moves in so many steps without input, and what is left of its speed, both per unit of speed.
func (l *Learner) coast(steps int) (distance, left float64) {
	m := l.settings.Momentum
	if steps < len(l.powers) {
		left = l.powers[steps]
	} else {
		left = math.Pow(m, float64(steps))
	}
	return m * (1 - left) / (1 - m), left
}

func (l *Learner) catchUp(i int) {
	if behind := l.steps - l.current[i]; behind > 0 {
		distance, left := l.coast(behind)
		weights, changes := l.network.Layers[0].From(i), l.changes.Layers[0].From(i)
		for j, change := range changes[:len(weights)] {
			weights[j] += distance * change
			changes[j] = left * change
		}
	}
	l.current[i] = l.steps + 1
}

// Learn presents one pattern and changes the weights. It returns the summed
// squared error of the outputs before the change. The input must not be part of l.State.
func (l *Learner) Learn(in Input, target []float64) (squaredError float64) {
	if l.changes != nil {
		for i, x := range in.Dense {
			if x != 0 {
				l.catchUp(i)
			}
		}
		for _, i := range in.On {
			l.catchUp(i)
		}
	}
	l.steps++
	l.network.Run(l.State, in)
	squaredError = l.blameOutputs(target)
	for k := range slices.Backward(l.network.Layers) {
		if k == 0 {
			l.change(0, in)
			break
		}
		if l.settings.Rule == Backpropagation {
			l.passBack(k)
		}
		l.change(k, Input{Dense: l.State.Activity[k-1]})
	}
	return squaredError
}

// Practise presents so many patterns, drawn with replacement, and returns the mean squared error of an output.
func (l *Learner) Practise(patterns []Pattern, presentations int, random *rand.Rand) (meanError float64) {
	for range presentations {
		p := patterns[random.IntN(len(patterns))]
		meanError += l.Learn(p.Input, p.Target) / float64(len(p.Target)*presentations)
	}
	return meanError
}

func (l *Learner) blameOutputs(target []float64) (squaredError float64) {
	layer, blame := l.network.Output(), l.Blame[len(l.Blame)-1]
	for j, y := range l.State.Output() {
		if math.IsNaN(target[j]) {
			blame[j] = 0
			continue
		}
		miss := target[j] - y
		squaredError += miss * miss
		switch l.settings.Rule {
		case Backpropagation:
			blame[j] = miss * layer.Steepness * layer.Activation.slope(y)
		case Perceptron:
			blame[j] = miss
		case Hebb:
			blame[j] = target[j]
		}
	}
	zeroWhere(blame, layer.Silent)
	return squaredError
}

// passBack shares the blame of layer k among the units below it.
func (l *Learner) passBack(k int) {
	above, below := &l.network.Layers[k], &l.network.Layers[k-1]
	for i, y := range l.State.Activity[k-1] {
		l.Blame[k-1][i] = below.Steepness * below.Activation.slope(y) * dot(above.From(i), l.Blame[k])
	}
	zeroWhere(l.Blame[k-1], below.Silent)
}

func (l *Learner) change(k int, in Input) {
	for i, x := range in.Dense {
		if x != 0 || k > 0 && l.changes != nil {
			l.changeFrom(k, i, x)
		}
	}
	for _, i := range in.On {
		l.changeFrom(k, i, 1)
	}
	if l.changes == nil {
		addScaled(l.network.Layers[k].Biases, l.settings.Rate, l.Blame[k])
	} else {
		push(l.network.Layers[k].Biases, l.changes.Layers[k].Biases, l.Blame[k], l.settings.Rate, l.settings.Momentum)
	}
}

// changeFrom changes the weights into layer k from unit i below, whose activity is x.
func (l *Learner) changeFrom(k, i int, x float64) {
	layer := &l.network.Layers[k]
	weights := layer.From(i)
	var changes []float64
	if l.changes == nil {
		addScaled(weights, l.settings.Rate*x, l.Blame[k])
	} else {
		changes = l.changes.Layers[k].From(i)
		push(weights, changes, l.Blame[k], l.settings.Rate*x, l.settings.Momentum)
	}
	if layer.Cut != nil {
		cut := layer.Cut[i*len(weights):]
		zeroWhere(weights, cut[:len(weights)])
		zeroWhere(changes, cut[:len(changes)])
	}
}

func push(weights, changes, blame []float64, times, momentum float64) {
	changes, blame = changes[:len(weights)], blame[:len(weights)]
	for j := range weights {
		changes[j] = times*blame[j] + momentum*changes[j]
		weights[j] += changes[j]
	}
}
