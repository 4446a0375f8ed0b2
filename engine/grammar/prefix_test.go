package grammar_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"harmonium/engine/grammar"
)

func after(t *testing.T, g *grammar.Grammar, words string) *grammar.Prefix {
	t.Helper()
	p, err := g.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for word := range strings.FieldsSeq(words) {
		s, _ := g.Word(word)
		p = p.Then(s)
	}
	return p
}

func TestNextWordsAsWorkedOutOnPaper(t *testing.T) {
	for _, c := range []struct {
		grammar, prefix string
		want            []float64 // each word, and then the end
	}{
		{"S -> S a [0.3] | b [0.7]", "b a a", []float64{0.3, 0, 0.7}},
		{"S -> S S [0.5] | a [0.5]", "a", []float64{0.5, 0.5}},
		{"S -> S S [0.25] | a [0.75]", "a a", []float64{1 - 0.140625/0.25, 0.140625 / 0.25}},
		{"S -> T [0.5] | a\nT -> S [0.5] | b", "", []float64{2.0 / 3, 1.0 / 3, 0}},
		{"S -> A S b [0.5] | ε\nA -> a [0.2] | ε", "a", []float64{5.0 / 6, 1.0 / 6, 0}},
		{"S -> A a\nA -> A A [0.5] | ε", "", []float64{1, 0}},
		{"S -> a S [0.001] | b", strings.Repeat("a ", 400), []float64{0.001, 0.999, 0}},
	} {
		p := after(t, grammar.Read(c.grammar), c.prefix)
		if got := append(append([]float64{}, p.Next()...), p.End); !floats.EqualApprox(got, c.want, 1e-6) {
			t.Errorf("%s after %.10q: %v, want %v", c.grammar, c.prefix, got, c.want)
		}
	}
	if after(t, grammar.Read("S -> a b"), "b") != nil {
		t.Error("a prefix outside the grammar was accepted")
	}
}

func TestGrammarsThatMayNeverEndHaveNoProbabilities(t *testing.T) {
	for text, want := range map[string]string{
		"S -> S S [0.6] | a [0.4]": "33.3% of this grammar’s sentences never end",
		"S -> S S S | a":           "38.2%",
		"S -> S a [1] | a [0]":     "100%",
		"S -> a | B\nB -> B b":     "line 2: 50%",
		"S -> a S":                 "never ends",
		"S -> a [0.5] | b [0.9]":   "sum to",
	} {
		if _, err := grammar.Read(text).Begin(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// tangled writes a grammar that is rich in left recursion, empty rules and loops of unary rules.
func tangled(rng *rand.Rand) string {
	var text strings.Builder
	for _, left := range "SAB" {
		fmt.Fprintf(&text, "%c -> %c [0.4]", left, "abc"[rng.IntN(3)])
		for range 3 {
			text.WriteString(" | ε")
			for range rng.IntN(4) {
				fmt.Fprintf(&text, " %c", "SABabc"[rng.IntN(6)])
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestExactProbabilitiesAgreeWithSampling(t *testing.T) {
	const samples, depth = 4000, 4
	compared := 0
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 8))
		text := tangled(rng)
		g := grammar.Read(text)
		if _, err := g.Begin(t.Context()); err != nil {
			continue
		}
		counts := map[string]map[string]float64{}
		for range samples {
			tree := g.Sample(rng, 5000)
			if tree == nil {
				continue
			}
			words := append(tree.Words(), "")
			for i, w := range words[:min(len(words), depth)] {
				prefix := strings.Join(words[:i], " ")
				if counts[prefix] == nil {
					counts[prefix] = map[string]float64{}
				}
				counts[prefix][w]++
				counts[prefix]["all"]++
			}
		}
		for prefix, seen := range counts {
			p, n := after(t, g, prefix), seen["all"]
			if sum := floats.Sum(p.Next()) + p.End; math.Abs(sum-1) > 1e-6 {
				t.Fatalf("%safter %q the probabilities sum to %v", text, prefix, sum)
			}
			for i, w := range g.Words() {
				if exact := p.Next()[i]; math.Abs(seen[w]-n*exact) > 5*math.Sqrt(n*exact*math.Abs(1-exact))+3 {
					t.Errorf("%safter %q, %s came %v times in %v, but has probability %v", text, prefix, w, seen[w], n, exact)
				}
				compared++
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d probabilities were compared", compared)
	}
}
