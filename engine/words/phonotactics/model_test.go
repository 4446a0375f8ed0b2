package phonotactics

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/phonology"
	"harmonium/engine/reference"
)

func lexiconOf(t testing.TB, forms ...string) Lexicon {
	t.Helper()
	sounds, split, err := phonology.ARPAbet().Inventory(forms, false)
	if err != nil {
		t.Fatal(err)
	}
	var words []Word
	for _, w := range split {
		words = append(words, Word{w, 1})
	}
	l, err := NewLexicon(sounds, words)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func formOf(text string) Form {
	form, _ := phonology.ARPAbet().Split(text)
	return form
}

func learn(t testing.TB, l Lexicon, s Settings) *Model {
	t.Helper()
	m, err := Learn(t.Context(), l, s)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestScores(t *testing.T) {
	l := lexiconOf(t, "B R AE N D", "G L AE N D", "B IH T", "B AE T")
	for _, c := range []struct {
		Settings
		form string
		want float64
	}{
		{Settings{}, "B AE T", 1},
		{Settings{}, "B R IH N D", 0},
		{Settings{MergeVowels: true}, "B R UW N D", 1},
		{Settings{MergeVowels: true}, "B R AE T", 0},
		{Settings{MergeVowels: true, Separate: true}, "B R AE T", 1},
		{Settings{MergeVowels: true, NoVeto: true}, "B R AE T", 0.8},
		{Settings{MergeVowels: true}, "Z AE T", 0},
		{Settings{Method: Stochastic}, "G L AE N D", 0.25},
		{Settings{Method: Stochastic, MergeVowels: true}, "B IH T", 2.0 / 3},
	} {
		if got := learn(t, l, c.Settings).Score(formOf(c.form)); math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%+v scores %s %v, want %v", c.Settings, c.form, got, c.want)
		}
	}
}

// The talk's own example: brand and gland give a rule that also allows bl.
func TestBrandAndGland(t *testing.T) {
	m := learn(t, lexiconOf(t, "B R AE N D", "G L AE N D", "P AE S"), Settings{Method: MinimalGeneralization, MergeVowels: true})
	rules := m.Matching(m.Trigrams(formOf("B L AE N D"))[2])
	if !slices.ContainsFunc(rules, func(r Rule) bool { return r.Slots == [3]string{"[voiced stop]", "[liquid]", "[vowel]"} && r.Hits == 2 }) {
		t.Errorf("the rules are %v", rules)
	}
}

// plainRules does minimal generalization as it is defined, and returns each rule's confidence.
func plainRules(m *Model, l Lexicon) map[[3]int]float64 {
	_, shared := m.alphabet.classes()
	seen := map[[3]int]float64{}
	for _, w := range l.Words {
		for t := range m.trigrams(l.Form(w.Sounds)) {
			seen[t.symbols] += w.Count
		}
	}
	has := func(class, symbol int) bool { return slices.Contains(m.classes[class].members, symbol) }
	rules := map[[3]int]float64{}
	for x := range seen {
		for y := range seen {
			r := [3]int{shared[x[0]][y[0]], shared[x[1]][y[1]], shared[x[2]][y[2]]}
			if slices.Min(r[:]) < 0 {
				continue
			}
			var hits, scope, types float64
			for z, n := range seen {
				if has(r[0], z[0]) && has(r[1], z[1]) {
					if scope += n; has(r[2], z[2]) {
						hits, types = hits+n, types+1
					}
				}
			}
			if types/float64(len(m.classes[r[0]].members)*len(m.classes[r[1]].members)*len(m.classes[r[2]].members)) >= m.Coverage {
				rules[r] = hits / scope
			}
		}
	}
	kept := map[[3]int]float64{}
	for r, confidence := range rules {
		kept[r] = confidence
		for general, higher := range rules {
			covers := slices.EqualFunc(general[:], r[:], func(a, b int) bool { return m.classes[a].set.IsSuperSet(m.classes[b].set) })
			if m.Spurious && higher > confidence && covers {
				delete(kept, r)
			}
		}
	}
	return kept
}

func TestGeneralizationEqualsItsDefinition(t *testing.T) {
	sounds := strings.Fields("P B T S N L IY AA")
	for seed := range uint64(24) {
		dice := rand.New(rand.NewPCG(seed, 0))
		forms := make([]string, 16)
		for i := range forms {
			for range 2 + dice.IntN(3) {
				forms[i] += draw(dice, sounds) + " "
			}
		}
		l := lexiconOf(t, forms...)
		m := learn(t, l, Settings{Method: MinimalGeneralization, MergeVowels: seed&1 > 0, Spurious: seed&2 > 0, Coverage: float64(seed&4) / 8, BestRule: seed&8 > 0})
		want := plainRules(m, l)
		if m.Len() != len(want) {
			t.Fatalf("seed %d: %d rules, want %d", seed, m.Len(), len(want))
		}
		for _, form := range l.Nonwords(20, false, seed) {
			for _, trigram := range m.Trigrams(form) {
				var sum, best, n float64
				for r, confidence := range want {
					if slices.EqualFunc(r[:], trigram.symbols[:], func(class, symbol int) bool { return m.classes[class].set.Test(uint(symbol)) }) {
						sum, best, n = sum+confidence, max(best, confidence), n+1
					}
				}
				if !m.BestRule {
					best = sum / max(n, 1)
				}
				if math.Abs(trigram.Score-best) > 1e-12 || len(m.Matching(trigram)) != int(n) {
					t.Fatalf("seed %d: %+v, want %v from %v rules", seed, trigram, best, n)
				}
			}
		}
	}
}

func TestNonwords(t *testing.T) {
	l := lexiconOf(t, "S T AA P", "T IY", "P AA S T", "AA T")
	real, isVowel := learn(t, l, Settings{}), Vowels(l.Sounds)
	forms := l.Nonwords(50, true, 1)
	for _, form := range forms {
		if from, to := form.Margins(isVowel); to != from+1 || from < 2 && len(form)-to < 2 || real.Score(form) == 1 {
			t.Errorf("N2 has %v", form)
		}
	}
	if len(forms) != 50 || lexiconOf(t, "T AA").Nonwords(50, false, 1) != nil {
		t.Errorf("found %d nonwords, or some where there are none", len(forms))
	}
}

func TestStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Learn(ctx, lexiconOf(t, "T AA"), Settings{Method: MinimalGeneralization}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func referenceSets(t testing.TB) (Lexicon, map[string][]Form) {
	data, err := os.ReadFile(reference.Path(t, "words/ref_cmu_monosyllable_sets.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var training []string
	sets := map[string][]Form{}
	for line := range strings.Lines(string(data)) {
		set, form, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if sets[set] = append(sets[set], formOf(form)); set == "train" {
			training = append(training, form)
		}
	}
	return lexiconOf(t, training...), sets
}

// The figures are those of an independent implementation.
func TestReferenceMonosyllables(t *testing.T) {
	l, sets := referenceSets(t)
	const mg = MinimalGeneralization
	for _, c := range []struct {
		Settings
		rules   int
		percent [3]float64
	}{
		{Settings{}, 1062, [3]float64{98.7, 67.5, 81.0}},
		{Settings{Method: Stochastic}, 1062, [3]float64{98.0, 69.5, 83.1}},
		{Settings{Method: mg}, 9299, [3]float64{98.5, 0.9, 0.5}},
		{Settings{Method: mg, Spurious: true}, 847, [3]float64{99.9, 0, 0}},
		{Settings{Method: mg, Coverage: 0.9}, 3761, [3]float64{97.8, 67.6, 83.5}},
		{Settings{Method: mg, Coverage: 0.9, Spurious: true}, 823, [3]float64{97.9, 67.9, 83.5}},
	} {
		c.MergeVowels = true
		m := learn(t, l, c.Settings)
		threshold := l.Threshold(m.Score, 0.99)
		rejected := func(set string) float64 { return 100 * ScoreAll(sets[set], m.Score).Rejected(threshold) }
		got := []float64{100 - rejected("test"), rejected("N1"), rejected("N2")}
		if m.Len() != c.rules || !slices.EqualFunc(got, c.percent[:], func(a, b float64) bool { return math.Abs(a-b) < 0.051 }) {
			t.Errorf("%+v: %d rules and %.2f, want %d and %v", c.Settings, m.Len(), got, c.rules, c.percent)
		}
	}
}

func BenchmarkVowelsApart(b *testing.B) {
	l, _ := referenceSets(b)
	for b.Loop() {
		learn(b, l, Settings{Method: MinimalGeneralization, Coverage: 0.9, Spurious: true})
	}
}
