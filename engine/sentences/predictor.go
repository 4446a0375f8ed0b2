package sentences

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Visitor receives a row of numbers for a node of a [Tree]. The row is only lent to it.
type Visitor func(node int32, row []float64)

// Predictor is a model of which word comes next.
type Predictor interface {
	// Predict visits each prefix with the probability of each word after it, or
	// with zeros where the model has no opinion. It may visit several at once.
	Predict(ctx context.Context, t *Tree, visit Visitor) error
}

// Network is a predictor that has a state of activation.
type Network interface {
	Predictor
	// Hear visits the words of a text with the units' activations after each, which are
	// only lent. It may visit a state once for all the times that it occurs. A single sentence is visited in order.
	Hear(ctx context.Context, text []Sentence, visit func(w Word, times int, state []float64)) error
	// Input returns what a word sends to the units.
	Input(w Word) []float64
}

// MaxNumbers bounds what one model or table of predictions may hold: a gigabyte.
const MaxNumbers = 1 << 27

// CheckRoom refuses something that would hold more than [MaxNumbers].
func CheckRoom(numbers float64, what, cure string) error {
	const perGigabyte = 1 << 27
	if numbers <= MaxNumbers {
		return nil
	}
	return fmt.Errorf("%s would need %.1f GB of memory, and the limit is %d GB; %s", what, math.Ceil(10*numbers/perGigabyte)/10, MaxNumbers/perGigabyte, cure)
}

// Predictions holds a predictor's probabilities for each node of a tree.
type Predictions [][]float64

// Predict repeats them, for the tree that they were collected on.
func (p Predictions) Predict(_ context.Context, _ *Tree, visit Visitor) error {
	for node, next := range p {
		visit(int32(node), next)
	}
	return nil
}

// Collect keeps all that a predictor says about a tree.
func Collect(ctx context.Context, p Predictor, t *Tree, words int) (Predictions, error) {
	if err := CheckRoom(float64(len(t.Nodes))*float64(words), "predictions for so many sentences and words", "use fewer test sentences"); err != nil {
		return nil, err
	}
	all, cells := make(Predictions, len(t.Nodes)), make([]float64, len(t.Nodes)*words)
	return all, p.Predict(ctx, t, func(node int32, next []float64) {
		all[node] = cells[int(node)*words:][:words]
		copy(all[node], next)
	})
}

// Normalise makes a row of weights sum to 1, unless they are all zero.
func Normalise(weights []float64) {
	if sum := floats.Sum(weights); sum > 0 {
		floats.Scale(1/sum, weights)
	}
}

// Cosine is 1 for predictions that are in proportion, and 0 for those that share no word.
func Cosine(a, b []float64) float64 {
	if lengths := floats.Dot(a, a) * floats.Dot(b, b); lengths > 0 {
		return min(floats.Dot(a, b)/math.Sqrt(lengths), 1)
	}
	return 0
}

// Cosines compares a predictor with the truth at each node.
func Cosines(ctx context.Context, p Predictor, t *Tree, truth Predictions) ([]float64, error) {
	cosines := make([]float64, len(t.Nodes))
	return cosines, p.Predict(ctx, t, func(node int32, next []float64) { cosines[node] = Cosine(next, truth[node]) })
}

// MeanByPosition averages the nodes' scores after the first word, the second
// and so on, over the sentences whose last nodes are given.
func (t *Tree) MeanByPosition(scores []float64, last []int32) []float64 {
	var sums, counts []float64
	for _, node := range last {
		for len(sums) < int(t.Nodes[node].Length) {
			sums, counts = append(sums, 0), append(counts, 0)
		}
		for ; node != 0; node = t.Nodes[node].Parent {
			sums[t.Nodes[node].Length-1] += scores[node]
			counts[t.Nodes[node].Length-1]++
		}
	}
	floats.Div(sums, counts)
	return sums
}

// Surprisals returns −log₂ of the probability of each word of each sentence,
// and last of its end. A share of the probability, floor, is spread evenly over
// the vocabulary, since one word that a model rules out would make its perplexity infinite.
func Surprisals(ctx context.Context, p Predictor, t *Tree, floor float64) ([][]float64, error) {
	arriving, ending := make([]float64, len(t.Nodes)), make([]float64, len(t.Nodes))
	if err := p.Predict(ctx, t, func(node int32, next []float64) {
		even := 1 - (1-floor)*min(floats.Sum(next), 1)
		if floor == 0 {
			even = 0
		}
		bits := func(w Word) float64 { return max(-math.Log2((1-floor)*next[w]+even/float64(len(next))), 0) }
		ending[node] = bits(End)
		for child := range t.Children(node) {
			arriving[child] = bits(t.Nodes[child].Word)
		}
	}); err != nil {
		return nil, err
	}
	all := make([][]float64, len(t.Last))
	for i, node := range t.Last {
		all[i] = make([]float64, t.Nodes[node].Length+1)
		all[i][t.Nodes[node].Length] = ending[node]
		for ; node != 0; node = t.Nodes[node].Parent {
			all[i][t.Nodes[node].Length-1] = arriving[node]
		}
	}
	return all, nil
}

// Perplexity is the number of equally likely words that would be as surprising, on average.
func Perplexity(surprisals [][]float64) float64 {
	bits, words := 0.0, 0
	for _, s := range surprisals {
		bits, words = bits+floats.Sum(s), words+len(s)
	}
	return math.Exp2(bits / float64(words))
}

// MeanStates returns a network's average state just after each word, or nil for a word that the text lacks.
func MeanStates(ctx context.Context, n Network, text []Sentence, words int) ([][]float64, error) {
	means, counts := make([][]float64, words), Corpus{words, text}.Counts()
	return means, n.Hear(ctx, text, func(w Word, times int, state []float64) {
		if means[w] == nil {
			means[w] = make([]float64, len(state))
		}
		floats.AddScaled(means[w], float64(times)/float64(counts[w]), state)
	})
}
