package ngram

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"harmonium/engine/sentences"
)

const words = 4

func texts() *rapid.Generator[[]sentences.Sentence] {
	word := rapid.Map(rapid.IntRange(1, words-1), func(w int) sentences.Word { return sentences.Word(w) })
	return rapid.SliceOfN(rapid.Map(rapid.SliceOfN(word, 1, 5), func(s []sentences.Word) sentences.Sentence { return s }), 1, 12)
}

// following counts what comes after a context by searching the text.
func following(text []sentences.Sentence, context sentences.Sentence) []float64 {
	counts := make([]float64, words)
	for _, s := range text {
		for i := len(context); i <= len(s); i++ {
			if slices.Equal(s[i-len(context):i], context) {
				counts[s.At(i)]++
			}
		}
	}
	return counts
}

func TestTheBaselineIsTheBestOfAllOrders(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, tree := texts().Draw(t, "training"), sentences.NewTree(texts().Draw(t, "test"))
		truth := slices.Repeat(sentences.Predictions{rapid.SliceOfN(rapid.Float64Range(0.01, 1), words, words).Draw(t, "truth")}, len(tree.Nodes))
		m, _ := Train(t.Context(), sentences.Corpus{Words: words, Sentences: text}, 6)
		got, _ := sentences.Cosines(t.Context(), Best{m, truth}, tree, truth)
		for node := range got {
			prefix, want := tree.Prefix(int32(node)), 0.0
			for from := range len(prefix) + 1 {
				want = max(want, sentences.Cosine(following(text, prefix[from:]), truth[node]))
			}
			if node == 0 {
				firsts := make([]float64, words)
				for _, s := range text {
					firsts[s.At(0)]++
				}
				want = max(want, sentences.Cosine(firsts, truth[node]))
			}
			if math.Abs(got[node]-want) > 1e-12 {
				t.Fatalf("after %v: %v, want %v", prefix, got[node], want)
			}
		}
	})
}

func TestSmoothedProbabilitiesSumToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, _ := Train(t.Context(), sentences.Corpus{Words: words, Sentences: texts().Draw(t, "training")}, rapid.IntRange(1, 7).Draw(t, "order"))
		all, _ := sentences.Collect(t.Context(), KneserNey{m, rapid.Float64Range(0, 1).Draw(t, "discount")}, sentences.NewTree(texts().Draw(t, "test")), words)
		for _, next := range all {
			if math.Abs(floats.Sum(next)-1) > 1e-12 || slices.Min(next) < 0 {
				t.Fatal(next)
			}
		}
	})
}

func TestKneserNeyAsWorkedOutOnPaper(t *testing.T) {
	// Five different pairs: the end follows two words, and 1, 2 and 3 follow one each.
	m, _ := Train(t.Context(), sentences.Corpus{Words: words, Sentences: []sentences.Sentence{{1, 2}, {1, 2}, {1, 3}}}, 2)
	all, _ := sentences.Collect(t.Context(), KneserNey{m, 0.5}, sentences.NewTree([]sentences.Sentence{{1}}), words)
	if want := []float64{0.4 / 3, 0.2 / 3, 1.7 / 3, 0.7 / 3}; !floats.EqualApprox(all[1], want, 1e-12) {
		t.Errorf("%v, want %v", all[1], want)
	}
}
