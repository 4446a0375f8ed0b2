package mingen

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"harmonium/engine/phonology"
	"harmonium/engine/words/inflection"
)

const alphabet = "ptkdznai"

func word(text string) (w inflection.Word) {
	for _, r := range text {
		w = append(w, rune(strings.IndexRune(alphabet, r)))
	}
	return w
}

func text(w inflection.Word) (s string) {
	for _, r := range w {
		s += alphabet[r : r+1]
	}
	return s
}

// lexicon takes bases and derived forms in turn.
func lexicon(forms ...string) *inflection.Lexicon {
	table, _, _ := phonology.IPA().Inventory([]string{alphabet}, false)
	var pairs []inflection.Pair
	for pair := range slices.Chunk(forms, 2) {
		pairs = append(pairs, inflection.Pair{Base: word(pair[0]), Derived: word(pair[1])})
	}
	return inflection.NewLexicon(table, pairs)
}

func randomLexicon(t *rapid.T) *inflection.Lexicon {
	var forms []string
	for _, base := range rapid.SliceOfN(rapid.StringMatching("["+alphabet+"]{1,4}"), 1, 25).Draw(t, "bases") {
		forms = append(forms, base, rapid.SampledFrom([]string{
			base + "d", base + "t", "na" + base, strings.Replace(base, "i", "a", 1), base[:1] + "z" + base[1:],
		}).Draw(t, "derived"))
	}
	return lexicon(forms...)
}

// pattern writes a context as a regular expression whose first group is what stands before the leftmost site.
func pattern(c Context, from inflection.Word) string {
	var class, end [2]string
	for side, s := range c {
		if s.Class != nil {
			for member := range s.Class.Members.EachSet() {
				class[side] += alphabet[member : member+1]
			}
			class[side] = "[" + class[side] + "]"
		}
		if !s.Edge {
			end[side] = ".*?"
		}
	}
	return "^(" + end[Left] + class[Left] + text(mirror(c[Left].Literals)) + ")" + text(from) + text(c[Right].Literals) + class[Right] + end[Right] + "$"
}

func TestRulesAreThoseOfMergingEachPairWithEachRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := randomLexicon(t)
		g, _ := Learn(context.Background(), l, Published)
		c := newClasses(l)
		for i, p := range l.Patterns {
			stored := map[string]Context{}
			for _, at := range p.Pairs {
				place := own(l.Pairs[at])
				for _, rule := range slices.Collect(maps.Values(stored)) {
					merged := c.mergeBoth(rule, place)
					stored[pattern(merged, p.From)] = merged
				}
				stored[pattern(place, p.From)] = place
			}
			maps.DeleteFunc(stored, func(_ string, c Context) bool { return c[0].exact() && c[1].exact() || c[0].Bare() && c[1].Bare() })
			var got []string
			for _, r := range g.Rules[i] {
				got = append(got, pattern(*r.Context, p.From))
			}
			if want := slices.Sorted(maps.Keys(stored)); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
				t.Fatalf("%s → %s has the rules %v, want %v", text(p.From), text(p.To), got, want)
			}
		}
	})
}

func TestCountsAndOutputsAreThoseOfRegularExpressions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, settings := randomLexicon(t), Published
		settings.CrossContext = rapid.Bool().Draw(t, "cross")
		g, _ := Learn(context.Background(), l, settings)
		wug, want := rapid.StringMatching("["+alphabet+"]{1,5}").Draw(t, "wug"), map[string]float64{}
		for i, p := range l.Patterns {
			for _, r := range g.Rules[i] {
				expression := regexp.MustCompile(pattern(*r.Context, p.From))
				apply := func(base string) (string, bool) {
					found := expression.FindStringSubmatch(base)
					if found == nil {
						return "", false
					}
					return found[1] + text(p.To) + base[len(found[1])+len(p.From):], true
				}
				hits, scope := 0, 0
				for _, pair := range l.Pairs {
					if output, ok := apply(text(pair.Base)); ok {
						if scope++; output == text(pair.Derived) {
							hits++
						}
					}
				}
				listed, exceptions := g.Evidence(i, r.Context, scope, scope)
				if r.Hits != hits || r.Scope != scope || len(listed) != hits || len(exceptions) != scope-hits {
					t.Fatalf("%v has %d of %d, want %d of %d", expression, r.Hits, r.Scope, hits, scope)
				}
				if output, ok := apply(wug); ok && hits > 0 {
					want[output] = max(want[output], impugned(g, r))
				}
			}
		}
		got := map[string]float64{}
		for _, o := range g.Inflect(context.Background(), word(wug)) {
			got[text(o.Form)] = o.Rule.Score()
		}
		if !maps.Equal(got, want) {
			t.Fatalf("%s gives %v, want %v", wug, got, want)
		}
	})
}

// impugned scores a rule against every other.
func impugned(g *Grammar, r *Rule) float64 {
	score := r.Confidence
	for _, other := range g.Rules[r.Pattern] {
		if scope := r.Scope - other.Scope; scope > 0 && r.Contains(other.Context) {
			p, margin := g.upper.estimate(min(max(r.Hits-other.Hits, 0), scope), scope)
			score = min(score, p+margin)
		}
	}
	return score
}

func TestARuleIsOutdoneJustWhenAWiderOneScoresAsHigh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		settings := Published
		settings.Upper = rapid.SampledFrom([]float64{0.5, 0.95}).Draw(t, "upper")
		g, _ := Learn(context.Background(), randomLexicon(t), settings)
		for _, r := range slices.Concat(g.Rules...) {
			outdone := slices.ContainsFunc(g.Rules[r.Pattern], func(wider *Rule) bool {
				return wider != r && wider.Contains(r.Context) && wider.Score() >= r.Score()
			})
			if r.Score() != impugned(g, r) || r.Outdone != outdone {
				t.Fatalf("%s scores %g, not %g; outdone: %t", pattern(*r.Context, nil), r.Score(), impugned(g, r), r.Outdone)
			}
		}
	})
}

func TestConfidenceIsAsPublished(t *testing.T) {
	g := &Grammar{lower: newLimits(Published.Lower, 400)}
	if gled, voiceless := g.Confidence(6, 7), g.Confidence(352, 352); fmt.Sprintf("%.3f %.3f", gled, voiceless) != "0.793 0.998" {
		t.Errorf("6 of 7 gives %g, and 352 of 352 gives %g", gled, voiceless)
	}
	for _, level := range []float64{0.5, 0.75, 0.999} {
		if got, want := newLimits(level, 32)[32], (distuv.StudentsT{Sigma: 1, Nu: 31}).Quantile(level); math.Abs(got-want) > 1e-4 {
			t.Errorf("t at %g is %g, want %g", level, got, want)
		}
	}
}

func TestPhonologyLetsOneSuffixServeAfterVoicelessStops(t *testing.T) {
	settings := Published
	settings.Illicit, settings.CrossContext = []inflection.Word{word("kd"), word("td")}, true
	l := lexicon("pan", "pand", "tiz", "tizd", "ka", "kad", "pak", "pakt", "nik", "nikt", "pat", "patid", "kit", "kitid", "zit", "zit")
	g, _ := Learn(t.Context(), l, settings)
	var got []string
	for _, r := range g.Rewrites {
		got = append(got, text(r.From)+">"+text(r.To))
	}
	if !slices.Equal(got, []string{"kd>kt", "td>tid"}) {
		t.Errorf("the rewrites are %v", got)
	}
	if outputs := g.Inflect(t.Context(), word("zak")); text(outputs[0].Form) != "zakt" || outputs[0].Rule.Pattern != 0 {
		t.Errorf("zak gives %s, by pattern %d", text(outputs[0].Form), outputs[0].Rule.Pattern)
	}
}

func TestRewritesThatFeedEachOtherEnd(t *testing.T) {
	if got := repair(word("pa"), []Rewrite{{word("a"), word("aa")}}); len(got) != 2+mostRepairs {
		t.Errorf("got %s", text(got))
	}
}

func TestLearningStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Learn(ctx, lexicon("pa", "pad", "ta", "tad"), Published); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
