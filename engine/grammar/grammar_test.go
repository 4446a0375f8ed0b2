package grammar

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const english = `S -> NP VP
NP -> Det N [0.5] | NP PP [0.2] | 'Kim' [0.3]
VP -> V NP [0.5] | VP PP [0.1] | sleeps [0.4]
PP -> P NP
Det -> the | a
N -> dog | park
V -> sees
P -> in`

func listRules(g *Grammar) []string {
	var rules []string
	for i, rule := range g.Rules {
		rules = append(rules, fmt.Sprintf("%s %.2f", g.RuleString(i), rule.Probability))
	}
	return rules
}

func TestNotations(t *testing.T) {
	want := []string{"S → a S b 0.25", "S → ε 0.75"}
	for _, text := range []string{
		"S -> 'a' S 'b' [0.25] | [0.75]",
		"\ufeff# nested\r\nS→a S b[1/4]|ε # the rest\r\n",
		"S --> “a” S ‘b’ [0,25]\n\n  | ''",
		"S -> a S \\\n b [.25] |\n ∅",
		"S –> a\u00a0S\tb\rS -> [0.75]",
	} {
		g := Read(text)
		if diff := cmp.Diff(want, listRules(g)); diff != "" || g.Problems != nil {
			t.Errorf("%q: %v\n%s", text, g.Problems, diff)
		}
	}
	g := Read("N' -> don't | 'won't' | 'a'\n%start S\nS -> N' 'S' '#'")
	if want := []string{"don't", "won't", "a", "S", "#"}; g.Start != 1 || !slices.Equal(g.Words(), want) {
		t.Errorf("words %q, want %q", g.Words(), want)
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		text  string
		kind  Kind
		place Place
		fatal bool
	}{
		{"", Syntax, Place{1, 1, 0}, true},
		{"S -> a\nNP VP", Syntax, Place{2, 1, 5}, true},
		{"S -> a\nA B -> c", Syntax, Place{2, 1, 3}, true},
		{"S → é 'b", Syntax, Place{1, 7, 2}, true},
		{"S -> a [2]", Syntax, Place{1, 8, 3}, true},
		{"S -> a [NaN]", Syntax, Place{1, 8, 5}, true},
		{"S -> a [1] b", Syntax, Place{1, 8, 3}, true},
		{"S -> a -> b", Syntax, Place{1, 8, 2}, true},
		{"S -> a VP", Undefined, Place{1, 8, 2}, false},
		{"S -> 'a' 'b' 'c' vp", Undefined, Place{1, 18, 2}, false},
		{"S -> a (b)", Undefined, Place{1, 8, 3}, false},
		{"%start T\nS -> a", Undefined, Place{1, 8, 1}, true},
		{"S -> a\nT -> b", Unreachable, Place{2, 1, 1}, false},
		{"S -> a | T\nT -> T b", Endless, Place{2, 1, 1}, false},
		{"S -> S a", Endless, Place{1, 1, 1}, true},
		{"S -> a [0.5] | b [0.4]", BadSum, Place{1, 1, 1}, true},
		{"S -> a [1] | b", BadSum, Place{1, 1, 1}, false},
		{"S -> S S [0.51] | a", MayNotEnd, Place{1, 1, 1}, false},
		{"S -> T T T [0.7] | a\nT -> S [0.5] | b", MayNotEnd, Place{1, 1, 1}, false},
		{"S -> a b | a b", Repeated, Place{1, 12, 3}, false},
	} {
		g := Read(c.text)
		if p := g.Problems; len(p) != 1 || p[0].Kind != c.kind || p[0].Place != c.place || (g.Err() != nil) != c.fatal {
			t.Errorf("%q: got %#v", c.text, p)
		}
	}
	for _, text := range []string{english, "S -> S S [0.5] | a", "S -> S S S | a", "S -> a [.33] | b [.33] | c [.33]", "S -> T T T [0.6] | a\nT -> S [0.5] | b"} {
		if p := Read(text).Problems; p != nil {
			t.Errorf("%q: %v", text, p)
		}
	}
}

func parse(t *testing.T, g *Grammar, sentence string) *Forest {
	t.Helper()
	words, err := g.Split(sentence)
	if err != nil {
		t.Fatal(err)
	}
	f, err := g.Parse(t.Context(), words)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestTrees(t *testing.T) {
	g := Read(english)
	got, _ := json.Marshal(parse(t, g, "kim sleeps.").Trees(5)[0].Tree)
	if want := `["S",["NP","Kim"],["VP","sleeps"]]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	both := parse(t, g, "Kim sees a dog in the park").Trees(5)
	if len(both) != 2 || math.Abs(both[0].Probability/both[1].Probability-2) > 1e-12 {
		t.Errorf("attachment to the noun should be twice as likely: %v", both)
	}
	if f := parse(t, g, "the dog the park"); f.Count != 0 || f.Reached != 2 {
		t.Errorf("%v trees, reached %d", f.Count, f.Reached)
	}
	if _, err := g.Split("the cat"); !errors.Is(err, UnknownWordError{"cat"}) {
		t.Error(err)
	}
	if f := parse(t, Read("S -> 'New York' sleeps"), "New  York sleeps"); f.Count != 1 {
		t.Error("a word may hold a space")
	}
	// The 19th Catalan number.
	if f := parse(t, Read("S -> S S | a"), strings.Repeat("a", 20)); f.Count != 1767263190 || len(f.Trees(30)) != 30 {
		t.Errorf("%v trees", f.Count)
	}
	f := parse(t, Read("S -> S | S S | a | ε"), "a")
	if trees := f.Trees(9); !math.IsInf(f.Count, 1) || len(trees) != 9 || trees[0].Tree.String() != "[S a]" {
		t.Errorf("%v trees: %v", f.Count, trees)
	}
}

// allTrees tries every rule and every split, to a depth.
func allTrees(g *Grammar, symbols, words []Symbol, depth int) map[string]float64 {
	found := map[string]float64{}
	if len(symbols) == 0 {
		if len(words) == 0 {
			found[""] = 1
		}
		return found
	}
	for cut := range len(words) + 1 {
		firsts, s := map[string]float64{}, symbols[0]
		if g.IsWord(s) && cut == 1 && words[0] == s {
			firsts[g.Names[s]] = 1
		} else if !g.IsWord(s) && depth > 0 {
			for _, i := range g.RulesOf(s) {
				for inside, p := range allTrees(g, g.Rules[i].Right, words[:cut], depth-1) {
					firsts["["+g.Names[s]+inside+"]"] = p * g.Rules[i].Probability
				}
			}
		}
		if len(firsts) == 0 {
			continue
		}
		for rest, q := range allTrees(g, symbols[1:], words[cut:], depth) {
			for first, p := range firsts {
				found[" "+first+rest] = p * q
			}
		}
	}
	return found
}

func depth(t *Tree) int {
	if t.Word {
		return 0
	}
	d := 0
	for _, child := range t.Children {
		d = max(d, depth(child))
	}
	return d + 1
}

func TestParseAgainstBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	compared := 0
	for range 400 {
		var text strings.Builder
		for i := range 6 {
			text.WriteString("\n" + "STU"[i%3:i%3+1] + " ->")
			for range rng.IntN(4) {
				text.WriteString(" " + []string{"S", "T", "U", "a", "a", "b"}[rng.IntN(6)])
			}
		}
		g := Read(text.String())
		words, err := g.Split([]string{"", "a", "ab", "aa", "aab", "aba"}[rng.IntN(6)])
		if err != nil {
			continue
		}
		f, _ := g.Parse(t.Context(), words)
		if f.Count > 200 {
			continue
		}
		const deepest = 4
		want, got := allTrees(g, []Symbol{g.Start}, words, deepest), f.Trees(1000)
		shallow := map[string]bool{}
		for i, p := range got {
			if i > 0 && p.Probability > got[i-1].Probability*(1+1e-9) {
				t.Errorf("%s\ntree %d is out of order", &text, i)
			}
			if depth(p.Tree) <= deepest {
				shallow[p.Tree.String()] = true
				if math.Abs(want[" "+p.Tree.String()]-p.Probability) > 1e-12 {
					t.Errorf("%s\n%v is wrong", &text, p)
				}
			}
		}
		if len(shallow) != len(want) || float64(len(got)) != f.Count {
			t.Errorf("%s\ngot %v of %v, want %v", &text, got, f.Count, want)
		}
		compared += len(want)
	}
	if compared < 50 {
		t.Errorf("only %d trees were compared", compared)
	}
}

func TestSampling(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	g, short := Read(english), 0
	const draws = 20_000
	for range draws {
		if tree := g.Sample(rng, 8); tree != nil && tree.Sentence() == "Kim sleeps" {
			short++
		}
	}
	if share := float64(short) / draws; math.Abs(share-0.3*0.4) > 0.01 {
		t.Errorf("Kim sleeps has a share of %v", share)
	}
	g = Read("S -> S S S [0.999] | a [0.0005] | b")
	examples := g.Examples(rng, 5, 12)
	for _, tree := range examples {
		if len(tree.Words()) > 12 || parse(t, g, tree.Sentence()).Count == 0 {
			t.Errorf("%v is too long or ungrammatical", tree)
		}
	}
	if examples == nil {
		t.Error("an explosive grammar should still have examples")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(english)
	f.Add("%start T\nS -> S S [1/2] | \\\n ε\nT → 'a b' S | T # c")
	f.Fuzz(func(t *testing.T, text string) {
		g := Read(text)
		for _, tree := range g.Examples(rand.New(rand.NewPCG(1, 2)), 2, 6) {
			var words []Symbol
			for _, name := range tree.Words() {
				s, _ := g.Word(name)
				words = append(words, s)
			}
			if forest, err := g.Parse(t.Context(), words); err == nil && len(forest.Trees(3)) == 0 {
				t.Errorf("the sample %v does not parse", tree)
			}
		}
	})
}
