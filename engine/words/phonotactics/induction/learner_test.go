package induction

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"harmonium/assets/words"
	"harmonium/engine/phonology"
	"harmonium/engine/words/phonotactics"
)

var usual = Settings{Longest: 3, Accuracy: 0.3, Sigma: 1, Complements: true, Classes: 150}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func lexiconOf(forms []string) phonotactics.Lexicon {
	sounds, split, err := phonology.IPA().Inventory(forms, false)
	var words []phonotactics.Word
	for _, w := range must(split, err) {
		words = append(words, phonotactics.Word{Sounds: w, Count: 1})
	}
	return must(phonotactics.NewLexicon(sounds, words))
}

// harmonic returns words of up to so many syllables whose vowels agree in backness.
func harmonic(seed uint64, syllables int) phonotactics.Lexicon {
	dice := rand.New(rand.NewPCG(seed, 0))
	forms := make([]string, 400)
	for i := range forms {
		vowels := [][]string{{"i", "e"}, {"u"}}[dice.IntN(2)]
		for range 1 + dice.IntN(syllables) {
			forms[i] += []string{"t ", "t ", "m ", ""}[dice.IntN(4)] + vowels[dice.IntN(len(vowels))] + " "
		}
	}
	return lexiconOf(forms)
}

func withTiers(s Settings, classes ...string) Settings {
	for _, class := range classes {
		s.Tiers = append(s.Tiers, Tier{Name: class, Selects: must(phonology.IPA().ParseClass(class)), Longest: 3})
	}
	return s
}

// enumerate returns a constraint's observed violations, and those that a grammar expects, by listing every string.
func enumerate(l phonotactics.Lexicon, g *Grammar, c Constraint) (observed, expected float64) {
	counter := *g
	counter.Constraints = []Constraint{c}
	lengths := map[int]float64{}
	for _, w := range l.Words {
		lengths[len(w.Sounds)] += w.Count
		observed += w.Count * float64(len(counter.Violations(l.Form(w.Sounds))))
	}
	n := len(l.Sounds.Segments)
	for length, words := range lengths {
		var z, sum float64
		for number := range int(math.Pow(float64(n), float64(length))) {
			sounds := make([]int, length)
			for i := range sounds {
				sounds[i], number = number%n, number/n
			}
			p := math.Exp(g.Score(l.Form(sounds)))
			z, sum = z+p, sum+p*float64(len(counter.Violations(l.Form(sounds))))
		}
		expected += words * sum / z
	}
	return observed, expected
}

func TestCountsAndWeightsEqualEnumeration(t *testing.T) {
	for seed, tiers := range [][]string{nil, {"+syll"}, {"+syll", "+son"}} {
		lexicon := harmonic(uint64(seed), 2)
		l := must(New(t.Context(), lexicon, withTiers(usual, tiers...)))
		for before := l.Grammar(); len(before.Constraints) < 14 && must(l.Next(t.Context())); before = l.Grammar() {
			c := l.Grammar().Constraints[len(before.Constraints)]
			if o, e := enumerate(lexicon, before, c); o != c.Observed || math.Abs(e-c.Expected) > 1e-6 {
				t.Errorf("tiers %v: %+v has O = %v and E = %v", tiers, c, o, e)
			}
		}
		if err := l.Finish(t.Context()); err != nil || len(l.weights) < 4 {
			t.Fatal(err, l.weights)
		}
		g := l.Grammar()
		for _, c := range g.Constraints {
			o, e := enumerate(lexicon, g, c)
			if slope := o - e + c.Weight; slope < -0.01 || c.Weight > 0 && slope > 0.01 {
				t.Errorf("tiers %v: the loss has a slope of %v at %+v", tiers, slope, c)
			}
		}
	}
}

func TestSearchEqualsTryingEveryConstraint(t *testing.T) {
	l, compared := must(New(t.Context(), harmonic(5, 3), usual)), 0
	for range 10 {
		for length := 1; length <= 3 && len(l.accuracies) > 0; length++ {
			tier, want := l.tiers[0], 0.0
			observed, expected := shorten(tier.observed, len(tier.soundOf), length), must(l.expected(0, length))
			var try func(classes []class, generality float64)
			try = func(classes []class, generality float64) {
				if len(classes) < length {
					for _, c := range tier.long.classes {
						complemented := slices.ContainsFunc(classes, func(c class) bool { return c.Class.Complement })
						barred := c.Class.Complement && complemented || c.Edge && (length == 1 || length == 3 && len(classes) == 1)
						if !barred {
							try(append(classes, c), generality*float64(len(c.members))/5)
						}
					}
				} else if upperLimit(sumOver(classes, observed), sumOver(classes, expected)) <= l.accuracies[0] && !slices.ContainsFunc(l.constraints, candidate{classes: classes}.same) {
					want = max(want, generality)
				}
			}
			try(nil, 1)
			if got := must(l.best(t.Context(), length)).generality; math.Abs(got-want) > 1e-9 {
				t.Errorf("length %d: generality %v, want %v", length, got, want)
			}
			if want > 0 {
				compared++
			}
		}
		must(l.Next(t.Context()))
	}
	if compared < 3 {
		t.Errorf("only %d searches found anything", compared)
	}
}

func learned(tb testing.TB, lexicon phonotactics.Lexicon, s Settings, most int) *Grammar {
	l := must(New(tb.Context(), lexicon, s))
	for len(l.weights) < most && must(l.Next(tb.Context())) {
	}
	return must(l.Grammar(), l.Finish(tb.Context()))
}

func TestHarmonyNeedsATier(t *testing.T) {
	// Two consonants put the vowels out of any trigram's reach.
	var forms []string
	for range 100 {
		forms = append(forms, strings.Fields("timti temti timte temte tumtu tomto tumto tomtu")...)
	}
	gap := func(s Settings) float64 {
		g := learned(t, lexiconOf(forms), s, 100)
		return g.Score(must(phonology.IPA().Split("timti"))) - g.Score(must(phonology.IPA().Split("timtu")))
	}
	if without, with := gap(usual), gap(withTiers(usual, "+syll")); math.Abs(without) > 0.5 || with < 3 {
		t.Errorf("disharmony costs %.2f without a tier and %.2f with one", without, with)
	}
}

func TestForeignSoundsCost(t *testing.T) {
	g := learned(t, harmonic(1, 2), usual, 5)
	if v := g.Violations(must(phonology.IPA().Split("xi"))); len(v) == 0 || v[0] != (Violation{-1, g.Foreign, 0, 1}) || g.Foreign < 3 {
		t.Errorf("violations %v", v)
	}
}

func TestStops(t *testing.T) {
	l := must(New(t.Context(), harmonic(1, 2), usual))
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := l.Next(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkMonosyllables(b *testing.B) {
	var forms []string
	for _, w := range words.Monosyllables() {
		forms = append(forms, w.Form)
	}
	for b.Loop() {
		learned(b, lexiconOf(forms), usual, 100)
	}
}
