package echo

import (
	"errors"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"harmonium/engine/sentences"
)

func randomCorpus(n int) sentences.Corpus {
	rng, c := rand.New(rand.NewPCG(1, 1)), sentences.Corpus{Words: 7, Sentences: make([]sentences.Sentence, n)}
	for i := range c.Sentences {
		for range 1 + rng.IntN(7) {
			c.Sentences[i] = append(c.Sentences[i], sentences.Word(1+rng.IntN(c.Words-1)))
		}
	}
	return c
}

func dense(n *Network) *mat.Dense {
	w := mat.NewDense(n.units, n.units, nil)
	for group, bundles := range n.incoming {
		for to, b := range bundles {
			for i, from := range b.from {
				w.Set(to, group*sending+int(from), b.weights[i])
			}
		}
	}
	return w
}

// textbook runs every sentence word by word, and solves the regression with gonum. It has a row for each word of the corpus.
func textbook(n *Network, c sentences.Corpus, s Settings) *mat.Dense {
	var xs, ys []float64
	w := dense(n)
	for _, sentence := range c.Sentences {
		x := mat.NewVecDense(s.Units, nil)
		for i, word := range sentence {
			x.MulVec(w, mat.VecDenseCopyOf(x))
			for j, u := range n.Input(word) {
				if z := x.AtVec(j) + u; s.Tanh {
					x.SetVec(j, math.Tanh(z))
				} else {
					x.SetVec(j, 1/(1+math.Exp(-z)))
				}
			}
			y := make([]float64, c.Words)
			y[sentence.At(i+1)] = 1
			xs, ys = append(append(xs, x.RawVector().Data...), 1), append(ys, y...)
		}
	}
	x, y := mat.NewDense(len(ys)/c.Words, s.Units+1, xs), mat.NewDense(len(ys)/c.Words, c.Words, ys)
	var gram, targets, b, out mat.Dense
	gram.Mul(x.T(), x)
	gram.Add(&gram, mat.NewDiagDense(s.Units+1, slices.Repeat([]float64{s.Ridge}, s.Units+1)))
	targets.Mul(x.T(), y)
	_ = b.Solve(&gram, &targets)
	out.Mul(x, &b)
	out.Apply(func(_, _ int, v float64) float64 { return max(v, 0) }, &out)
	return &out
}

func TestPredictionsEqualTheTextbookNetworks(t *testing.T) {
	c := randomCorpus(600)
	tree := sentences.NewTree(c.Sentences)
	for _, s := range []Settings{{Units: 270, Radius: 3, Input: 0.3}, {Units: 20, Radius: 0.9, Input: 0.5, Tanh: true}, {Units: 5, Radius: 3, Input: 1, Informed: true}, {Units: 1}} {
		s.Density, s.Ridge = 0.3, 1e-3
		n, err := Train(t.Context(), c, s)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := sentences.Collect(t.Context(), n, tree, c.Words)
		want, row := textbook(n, c, s), 0
		for _, last := range tree.Last {
			for _, node := range tree.Path(last)[1:] {
				if sentences.Normalise(want.RawRowView(row)); !floats.EqualApprox(got[node], want.RawRowView(row), 1e-6) {
					t.Fatalf("%+v: %v, want %v", s, got[node], want.RawRowView(row))
				}
				row++
			}
		}
	}
}

func TestTheSpectralRadiusIsAsAsked(t *testing.T) {
	n, _ := Train(t.Context(), randomCorpus(5), Settings{Units: 120, Density: 0.15, Radius: 3, Ridge: 1})
	var eigen mat.Eigen
	eigen.Factorize(dense(n), mat.EigenNone)
	radius := 0.0
	for _, value := range eigen.Values(nil) {
		radius = max(radius, cmplx.Abs(value))
	}
	if math.Abs(radius-3) > 0.03 {
		t.Errorf("it is %v", radius)
	}
}

func TestCooccurrenceAsWorkedOutOnPaper(t *testing.T) {
	// The text is 1 2 end 1 1 end, and the commonest words are 1, the end and 2.
	got := Cooccurrence(sentences.Corpus{Words: 3, Sentences: []sentences.Sentence{{1, 2}, {1, 1}}}, 3)
	if want := []float64{2, 0, 3, 4.0 / 3, 2, 2, 2, 3, 0}; !floats.EqualApprox(slices.Concat(got...), want, 1e-12) {
		t.Errorf("%v", got)
	}
}

func TestCoresDoNotChangeTheWeights(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	c, s := randomCorpus(400), Settings{Units: 50, Density: 0.2, Radius: 3, Input: 0.3, Ridge: 1e-4}
	one, _ := Train(t.Context(), c, s)
	runtime.GOMAXPROCS(5)
	if five, _ := Train(t.Context(), c, s); !slices.Equal(one.output.Data, five.output.Data) {
		t.Error("they differ")
	}
}

func TestHopelessNetworksAreRefused(t *testing.T) {
	if _, err := Train(t.Context(), randomCorpus(3), Settings{Units: 80, Density: 0.2, Radius: 3, Input: 0.3}); !errors.Is(err, ErrSingular) {
		t.Errorf("more units than words, with no ridge: %v", err)
	}
	if _, err := Train(t.Context(), randomCorpus(3), Settings{Units: 1_000_000, Ridge: 1}); err == nil {
		t.Error("a million units were accepted")
	}
}
