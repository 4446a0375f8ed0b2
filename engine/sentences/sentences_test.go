package sentences

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/grammar"
)

func TestATreeHoldsEachPrefixOnceWithItsCount(t *testing.T) {
	word := rapid.Map(rapid.IntRange(1, 3), func(w int) Word { return Word(w) })
	rapid.Check(t, func(t *rapid.T) {
		var text []Sentence
		counts := map[string]int32{}
		v := NewVocabulary("a", "b", "c")
		for _, s := range rapid.SliceOfN(rapid.SliceOfN(word, 0, 5), 1, 20).Draw(t, "text") {
			text = append(text, s)
			for i := range len(s) + 1 {
				counts[v.Text(s[:i])]++
			}
		}
		tree := NewTree(text)
		for node, n := range tree.Nodes {
			prefix, following := tree.Prefix(int32(node)), 0.0
			for _, count := range tree.Successors(int32(node)) {
				following += count
			}
			if found, _ := tree.Find(prefix); n.Count != counts[v.Text(prefix)] || following != float64(n.Count) || int(found) != node {
				t.Fatalf("%v: %+v, followed %v times", prefix, n, following)
			}
		}
		for i, s := range text {
			if !slices.Equal(tree.Prefix(tree.Last[i]), s) || len(tree.Nodes) != len(counts) {
				t.Fatalf("sentence %d is lost among %d nodes", i, len(tree.Nodes))
			}
		}
		_ = Walk(t.Context(), tree, Sentence{}, func(before Sentence, node int32) Sentence {
			s := append(slices.Clone(before), tree.Nodes[node].Word)
			if !slices.Equal(s, tree.Prefix(node)) {
				t.Fatalf("the walk brought %v to %v", s, tree.Prefix(node))
			}
			return s
		})
	})
}

const toy = "S -> Noun Verb [0.75] | Noun Verb Noun\nNoun -> Name | dogs\nName -> 'Kim'\nVerb -> see | sleep"

func TestAGrammarsSurprisalsAreItsRulesProbabilities(t *testing.T) {
	v := NewVocabulary()
	exact, _ := NewExact(t.Context(), grammar.Read(toy), v)
	tree := NewTree([]Sentence{v.Add(Split("Kim see dogs", false))})
	bits, err := Surprisals(t.Context(), exact, tree, 1e-15)
	if err != nil || math.Abs(Perplexity(bits)-math.Pow(32, 0.25)) > 1e-9 || math.Abs(bits[0][2]-3) > 1e-9 {
		t.Errorf("%v: %v", bits, err)
	}
}

func TestVerdictsNameTheWordAtFault(t *testing.T) {
	for text, want := range map[string]string{"Kim purrs": "no word “purrs”", "Kim dogs see": "begins with “Kim dogs”", "dogs": "only the start"} {
		v := NewVocabulary()
		exact, _ := NewExact(t.Context(), grammar.Read(toy), v)
		tree := NewTree([]Sentence{v.Add(Split(text, false)), v.Add(Split("dogs sleep", false))})
		verdicts, _ := exact.Judge(t.Context(), tree, exact)
		if err := verdicts.Sentence(tree.Last[0]); err == nil || !strings.Contains(err.Error(), want) || verdicts.Sentence(tree.Last[1]) != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestSamplingRefusesSentencesThatAreAllTooLong(t *testing.T) {
	g := grammar.Read("S -> A A A A A A A A A\nA -> B B B B B B B B\nB -> c c c c c c c c")
	if _, err := Sample(t.Context(), g, NewVocabulary(), 1, rand.New(rand.NewPCG(1, 1))); err == nil {
		t.Error("it drew one")
	}
}

func anyWords(typed string) ([]string, error) { return Split(typed, true), nil }

func TestPatternsEnumerateAGrammarsClasses(t *testing.T) {
	classes, v := ClassesOf(grammar.Read(toy)), NewVocabulary()
	p, err := classes.Pattern("Noun often Verb|see|bark", anyWords)
	var got []string
	for s := range p.Sentences(v) {
		got = append(got, v.Text(s))
	}
	want := "Kim often see, Kim often sleep, Kim often bark, dogs often see, dogs often sleep, dogs often bark"
	if err != nil || strings.Join(got, ", ") != want || classes["S"] != nil {
		t.Errorf("%q: %v", got, err)
	}
	if _, err := classes.Pattern(strings.Repeat("Noun ", 40), anyWords); err == nil {
		t.Error("a million million sentences were accepted")
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("Noun Verb|a|| “Dogs,” |")
	f.Add("\xff … Name")
	classes := ClassesOf(grammar.Read(toy))
	f.Fuzz(func(t *testing.T, text string) {
		p, err := classes.Pattern(text, anyWords)
		if err != nil || p.Count() > 1000 {
			return
		}
		v, seen := NewVocabulary(), map[string]bool{}
		for s := range p.Sentences(v) {
			seen[v.Text(s)] = true
		}
		if len(seen) != int(p.Count()) {
			t.Errorf("%d different sentences of %v", len(seen), p.Count())
		}
	})
}
