package echo

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"harmonium/engine/parallel"
	"harmonium/engine/sentences"
)

// Settings describe a network. Two with the same seed have the same recurrent weights.
type Settings struct {
	Units int
	// Density is the share of the possible recurrent connections that exist, and Radius their spectral radius.
	Density, Radius float64
	// Tanh replaces the logistic function.
	Tanh bool
	// Informed makes an ESN+. Shuffled then puts its input weights in random places, as a control.
	Informed, Shuffled bool
	// Input is the range of random input weights, or what informed ones are multiplied by.
	Input float64
	// Ridge penalises large output weights.
	Ridge float64
	Seed  uint64
}

// Network is a trained echo state network.
type Network struct {
	reservoir
	// output has a row of weights for each word.
	output blas64.General
	// first predicts a sentence's first word, before which the reservoir is silent.
	first []float64
}

// CheckRoom refuses a network that is too large for memory.
func (s Settings) CheckRoom(words int) error {
	units := float64(s.Units)
	return sentences.CheckRoom(units*units*(1+2.4*s.Density)+2*units*float64(words),
		fmt.Sprintf("a reservoir of %d units with a vocabulary of %d words", s.Units, words), "use fewer units or fewer different words")
}

// Train makes a reservoir, and fits the output weights to a corpus by ridge regression.
func Train(ctx context.Context, c sentences.Corpus, s Settings) (*Network, error) {
	if err := s.CheckRoom(c.Words); err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(s.Seed, 0xec40))
	n := &Network{reservoir: reservoir{stretch: 1}, first: make([]float64, c.Words)}
	if s.Tanh {
		n.stretch = 2
	}
	if err := n.connect(ctx, s, rng); err != nil {
		return nil, err
	}
	n.inputs = inputWeights(c, s, rng)
	for _, input := range n.inputs {
		for i, u := range input {
			input[i] = n.factor(u)
		}
	}

	t, fit := sentences.NewTree(c.Sentences), newRegression(s.Units+1, c.Words)
	for w, count := range t.Successors(0) {
		n.first[w] = count / float64(len(c.Sentences))
	}
	err := n.read(ctx, t, func(nodes []int32, states [][]float64) { fit.add(ctx, t, nodes, states) })
	if err == nil {
		n.output, err = fit.solve(ctx, s.Ridge)
	}
	return n, err
}

func inputWeights(c sentences.Corpus, s Settings, rng *rand.Rand) [][]float64 {
	weights := rows(c.Words, s.Units)
	if !s.Informed {
		for _, input := range weights {
			for i := range input {
				input[i] = s.Input * (2*rng.Float64() - 1)
			}
		}
		return weights
	}
	width := min(c.Words, s.Units)
	for w, row := range Cooccurrence(c, width) {
		floats.ScaleTo(weights[w][:width], s.Input, row)
	}
	if s.Shuffled {
		rng.Shuffle(c.Words*width, func(i, j int) {
			a, b := &weights[i/width][i%width], &weights[j/width][j%width]
			*a, *b = *b, *a
		})
	}
	return weights
}

// Cooccurrence says, for each word, how much more often than by chance it stands
// next to each of the commonest words. The sentences are read as one text, with their ends.
func Cooccurrence(c sentences.Corpus, commonest int) [][]float64 {
	counts, tokens := c.Counts(), 0.0
	column := make([]int, c.Words)
	for i, w := range sentences.ByFrequency(counts) {
		column[w], tokens = i, tokens+float64(counts[w])
	}
	ratios := rows(c.Words, commonest)
	for k, s := range c.Sentences {
		for i := range len(s) + 1 {
			if k == 0 && i == 0 {
				continue
			}
			a, b := s.At(i-1), s.At(i)
			share := tokens / (float64(counts[a]) * float64(counts[b]))
			if column[b] < commonest {
				ratios[a][column[b]] += share
			}
			if column[a] < commonest {
				ratios[b][column[a]] += share
			}
		}
	}
	return ratios
}

// Predict clips negative outputs to zero, and makes the rest sum to 1.
func (n *Network) Predict(ctx context.Context, t *sentences.Tree, visit sentences.Visitor) error {
	const parts = 8
	visit(0, n.first)
	outputs := rows(parts, n.output.Rows)
	return n.read(ctx, t, func(nodes []int32, states [][]float64) {
		parallel.For(ctx, parts, func(_, part int) {
			next := outputs[part]
			for i := part; i < len(nodes); i += parts {
				blas64.Gemv(blas.NoTrans, 1, n.output, vector(states[i]), 0, vector(next))
				for w, y := range next {
					next[w] = max(y, 0)
				}
				sentences.Normalise(next)
				visit(nodes[i], next)
			}
		})
	})
}

func (n *Network) Hear(ctx context.Context, text []sentences.Sentence, visit func(sentences.Word, int, []float64)) error {
	t := sentences.NewTree(text)
	return n.read(ctx, t, func(nodes []int32, states [][]float64) {
		for i, node := range nodes {
			visit(t.Nodes[node].Word, int(t.Nodes[node].Count), states[i][:n.units])
		}
	})
}

func (n *Network) Input(w sentences.Word) []float64 {
	weights := make([]float64, n.units)
	for i, factor := range n.inputs[w] {
		weights[i] = -math.Log(factor) / n.stretch
	}
	return weights
}
