package feedforward

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// gate is a truth table over 00, 01, 10 and 11, with off standing for false.
func gate(off float64, truths ...int) (patterns []Pattern) {
	value := []float64{off, 1}
	for row, truth := range truths {
		patterns = append(patterns, Pattern{Input{Dense: []float64{value[row/2], value[row%2]}}, []float64{value[truth]}})
	}
	return patterns
}

func teach(n *Network, s Settings, patterns []Pattern, passes int) *Network {
	l := NewLearner(n, s)
	for range passes {
		for _, p := range patterns {
			l.Learn(p.Input, p.Target)
		}
	}
	return l.Network()
}

func parameters(n *Network) (all []*float64) {
	for _, layer := range n.Layers {
		for _, values := range [][]float64{layer.Weights, layer.Biases} {
			for i := range values {
				all = append(all, &values[i])
			}
		}
	}
	return all
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	in, target := Input{Dense: []float64{0.3, 0, -1.2}, On: []int{4}}, []float64{0, 1, 0}
	for _, hidden := range []Activation{Logistic, Tanh, Linear, Rectifier} {
		for _, output := range []Activation{Logistic, Tanh, Linear, Softmax} {
			n := New(5, 9, 4, 3).Randomise(seeded(1), 1)
			n.Layers[0].Activation, n.Layers[1].Activation, n.Output().Activation = hidden, hidden, output
			n.Layers[0].Steepness, n.Output().Steepness = 1.7, 0.6
			after := parameters(teach(n, Settings{Rate: 1}, []Pattern{{in, target}}, 1))
			for i, w := range parameters(n) {
				was := *w
				slope := fd.Derivative(func(x float64) float64 {
					*w = x
					y := n.Run(n.NewState(), in)
					if output == Softmax {
						return -math.Log(y[1])
					}
					return math.Pow(floats.Distance(y, target, 2), 2) / 2
				}, was, &fd.Settings{Formula: fd.Central})
				if *w = was; math.Abs(*after[i]-was+slope) > 1e-6 {
					t.Fatalf("functions %d and %d: weight %d changes by %g on a slope of %g", hidden, output, i, *after[i]-was, slope)
				}
			}
		}
	}
}

// The textbook adds momentum to every weight at every step, where the learner puts it off.
func TestMomentumIsTheTextbooks(t *testing.T) {
	random := seeded(2)
	want := New(40, 9, 2).Randomise(random, 0.5)
	want.Layers[0].Cut = make([]bool, 40*9)
	want.Layers[0].Cut[3], want.Layers[0].Weights[3] = true, 0
	s := Settings{Rate: 0.05, Momentum: 0.98}
	watched, unwatched, last := NewLearner(want, s), NewLearner(want, s), make([]float64, len(parameters(want)))
	for step := range 700 {
		p := Pattern{Input{Dense: []float64{float64(random.IntN(3)) / 2}, On: []int{1 + random.IntN(38)}}, []float64{float64(step % 2), math.NaN()}}
		if step%300 == 0 {
			p.Input.On = []int{39}
		}
		plain := parameters(teach(want, Settings{Rate: s.Rate}, []Pattern{p}, 1))
		for i, w := range parameters(want) {
			last[i] = *plain[i] - *w + s.Momentum*last[i]
			*w += last[i]
		}
		watched.Learn(p.Input, p.Target)
		watched.Network()
		unwatched.Learn(p.Input, p.Target)
	}
	got := watched.Network()
	for k, layer := range want.Layers {
		if !floats.EqualApprox(got.Layers[k].Weights, layer.Weights, 1e-8) || !floats.EqualApprox(got.Layers[k].Biases, layer.Biases, 1e-8) {
			t.Errorf("layer %d differs from the textbook's", k)
		}
		if !slices.Equal(got.Layers[k].Weights, unwatched.Network().Layers[k].Weights) {
			t.Errorf("watching changed layer %d", k)
		}
	}
	if got.Layers[0].Weights[3] != 0 {
		t.Error("a cut connection grew back")
	}
}

func TestHebbSolvesAndAndOrInOnePassAndLearnsNothingOfXOR(t *testing.T) {
	n := New(2, 1)
	n.Output().Activation = Sign
	for _, patterns := range [][]Pattern{gate(-1, 0, 0, 0, 1), gate(-1, 0, 1, 1, 1)} {
		if score := teach(n, Settings{Rule: Hebb, Rate: 1}, patterns, 1).Score(patterns); score.Right != 4 {
			t.Errorf("%v: %+v", patterns, score)
		}
	}
	for _, w := range parameters(teach(n, Settings{Rule: Hebb, Rate: 1}, gate(-1, 0, 1, 1, 0), 1)) {
		if *w != 0 {
			t.Errorf("XOR leaves a weight of %g", *w)
		}
	}
}

func TestPerceptronLearnsEveryGateButXORAndItsOpposite(t *testing.T) {
	for table := range 16 {
		patterns := gate(0, table&1, table>>1&1, table>>2&1, table>>3)
		for seed := range 10 {
			n := New(2, 1).Randomise(seeded(seed), 0.5)
			n.Output().Activation = Threshold
			right := teach(n, Settings{Rule: Perceptron, Rate: 0.5}, patterns, 100).Score(patterns).Right
			if (right == 4) == (table == 0b0110 || table == 0b1001) {
				t.Errorf("table %04b, seed %d: %d right", table, seed, right)
			}
		}
	}
}

func TestBackpropagationLearnsXOR(t *testing.T) {
	xor := gate(0, 0, 1, 1, 0)
	for hidden, want := range map[int][2]int{1: {0, 0}, 2: {33, 48}, 4: {50, 50}} {
		solved := 0
		for seed := range 50 {
			if teach(New(2, hidden, 1).Randomise(seeded(seed), 0.5), Settings{Rate: 0.5, Momentum: 0.9}, xor, 2000).Score(xor).Worst < 0.1 {
				solved++
			}
		}
		if solved < want[0] || solved > want[1] {
			t.Errorf("%d hidden units solve it for %d of 50 seeds", hidden, solved)
		}
	}
}

func TestDivergenceIsNoticed(t *testing.T) {
	n := New(2, 1).Randomise(seeded(1), 0.5)
	n.Output().Activation = Linear
	if n.Diverged() || !teach(n, Settings{Rate: 10}, gate(0, 0, 1, 1, 0), 1000).Diverged() {
		t.Error("only the taught network has diverged")
	}
}
