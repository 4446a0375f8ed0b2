package parser

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"harmonium/engine/grammar"
	"harmonium/engine/harmony/tensor"
)

const (
	toy     = "S -> X | Y\nX -> 'A' 'B'\nY -> 'B' 'A'"
	english = `S -> NP VP
NP -> Det N | NP PP | 'Kim'
VP -> V NP | VP PP | Vs CP | sleeps
PP -> P NP
CP -> C S
Det -> the | a
N -> dog | cat | park
V -> sees | chases
Vs -> thinks
P -> in | with
C -> that`
	patience = 40_000
)

func form(t testing.TB, text string) *Form {
	t.Helper()
	g := grammar.Read(text)
	f, err := Normalise(g, g.Start)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func compile(t testing.TB, f *Form, layout Layout) *Network {
	t.Helper()
	n, err := f.Compile(layout)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// chartTrees lists a sentence's trees by the chart parser.
func chartTrees(t *testing.T, g *grammar.Grammar, words []grammar.Symbol) (trees []string) {
	t.Helper()
	forest, err := g.Parse(context.Background(), words)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range forest.Trees(2000) {
		trees = append(trees, p.Tree.String())
	}
	return trees
}

// sentences lists every string of so many of the grammar's words.
func sentences(g *grammar.Grammar, length int) [][]grammar.Symbol {
	if length == 0 {
		return [][]grammar.Symbol{{}}
	}
	var all [][]grammar.Symbol
	for _, start := range sentences(g, length-1) {
		for word := g.Categories; word < len(g.Names); word++ {
			all = append(all, append(slices.Clip(start), grammar.Symbol(word)))
		}
	}
	return all
}

func randomGrammar(random *rand.Rand, shortest int) *grammar.Grammar {
	for {
		text := ""
		for _, left := range []string{"S", "T", "U"} {
			for range 1 + random.IntN(2) {
				text += left + " ->"
				for range shortest + random.IntN(4-shortest) {
					text += " " + []string{"S", "T", "U", "a", "b", "a"}[random.IntN(6)]
				}
				text += "\n"
			}
		}
		if g := grammar.Read(text); g.Err() == nil {
			return g
		}
	}
}

// maxima lists the trees of the states of Harmony 0, and fails if a state has more.
func maxima(t *testing.T, n *Network) (trees []string) {
	t.Helper()
	state := n.NewState()
	landscape, err := state.Landscape()
	if err != nil {
		t.Fatal(err)
	}
	for index, h := range landscape.Harmony {
		if h > 0 {
			t.Fatalf("state %b has Harmony %v", index, h)
		}
		if h == 0 {
			landscape.Enter(state, index)
			trees = append(trees, n.Tree(state.Pattern()).String())
		}
	}
	slices.Sort(trees)
	return trees
}

func TestTheMaximaAreExactlyTheTrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for checked := 0; checked < 300; {
		g, length := randomGrammar(random, 1), 1+random.IntN(4)
		f, _ := Normalise(g, g.Start)
		n := compile(t, f, Layout{Spans: true, Size: length, Tilt: Tilt(checked % 3)})
		if n.Units() < 4 || n.Units() > 17 {
			continue
		}
		var want []string
		for _, words := range sentences(g, length) {
			if forest, _ := g.Parse(context.Background(), words); math.IsInf(forest.Count, 1) {
				want = nil // a cycle of unary rules, which is tested below
				break
			}
			want = append(want, chartTrees(t, g, words)...)
		}
		if want == nil {
			continue
		}
		slices.Sort(want)
		if got := maxima(t, n); !slices.Equal(got, want) {
			t.Fatalf("the maxima of %v are\n%q, want\n%q", g.Rules, got, want)
		}
		checked++
	}
}

func TestTheTwoRuleGrammarTakesTenUnits(t *testing.T) {
	n := compile(t, form(t, toy), Layout{Size: 1})
	if got, want := maxima(t, n), []string{"[S [X A B]]", "[S [Y B A]]"}; n.Units() != 10 || !slices.Equal(got, want) {
		t.Errorf("%d units have the maxima %q, want 10 with %q", n.Units(), got, want)
	}
	for unit := range n.Units() {
		if want := map[Kind]float64{WordUnit: -1, CategoryUnit: -2, RuleUnit: -3}[n.Unit(unit).Kind]; n.Bias(unit) != want {
			t.Errorf("%v has bias %v, want %v", n.Unit(unit), n.Bias(unit), want)
		}
	}
}

func TestEmptyLongAndCyclicRulesKeepTheLanguage(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for range 100 {
		g := randomGrammar(random, 0)
		f, _ := Normalise(g, g.Start)
		if (f.EmptyTree() != nil) != (chartTrees(t, g, nil) != nil) {
			t.Fatalf("%v: the empty tree is %v", g.Rules, f.EmptyTree())
		}
		length := 1 + random.IntN(4)
		n := compile(t, f, Layout{Spans: true, Size: length, Tilt: BottomUp})
		for _, words := range sentences(g, length) {
			forest, _ := g.Parse(context.Background(), words)
			run, sweeps := n.Parse(words, 1), patience
			if forest.Count == 0 {
				sweeps = 100
			}
			if run.Settle(sweeps) != (forest.Count > 0) {
				t.Fatalf("%v: %v has %v trees, and the network reached %v", g.Rules, g.Spell(words), forest.Count, run.Harmony())
			}
			if tree := n.Tree(run.Pattern()); run.Done() && (!g.Derives(tree) || !slices.Equal(tree.Words(), g.Spell(words))) {
				t.Fatalf("%v: %v is no tree of %v", g.Rules, tree, g.Spell(words))
			}
		}
	}
}

func sample(g *grammar.Grammar, random *rand.Rand, length int) []grammar.Symbol {
	for {
		if tree := g.Sample(random, length); tree != nil && len(tree.Words()) == length {
			words, _ := g.Split(tree.Sentence())
			return words
		}
	}
}

func TestEnglishIsParsedUpToSixteenWords(t *testing.T) {
	f, random := form(t, english), rand.New(rand.NewPCG(3, 1))
	for length := 2; length <= 16; length++ {
		n := compile(t, f, Layout{Spans: true, Size: length, Tilt: BottomUp})
		for range 40 {
			words := sample(f.Grammar, random, length)
			run := n.Parse(words, random.Uint64())
			if !run.Settle(patience) || !slices.Contains(chartTrees(t, f.Grammar, words), n.Tree(run.Pattern()).String()) {
				t.Errorf("%v ended as %v", f.Grammar.Spell(words), run.Phrases())
			}
		}
	}
}

func TestAmbiguityAndGardenPathsAreOvercome(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 1))
	for _, c := range []struct {
		text   string
		length int
	}{
		{"S -> S S | a", 20},
		{"S -> a S a | b S b | a a | b b", 24},
		{"E -> E + T | T\nT -> T * F | F\nF -> l E r | x", 15},
		{"S -> NP VP\nNP -> D A N R\nD -> the | ε\nA -> old A | ε\nN -> dog | fish | can\nR -> ε | that VP | that NP V\nVP -> V | V NP | can VP\nV -> fish | see | can", 12},
	} {
		f := form(t, c.text)
		n := compile(t, f, Layout{Spans: true, Size: c.length, Tilt: BottomUp})
		for seed := range uint64(10) {
			words := sample(f.Grammar, random, c.length)
			if run := n.Parse(words, seed); !run.Settle(patience) {
				t.Errorf("%v ended as %v", f.Grammar.Spell(words), run.Phrases())
			}
		}
	}
}

func TestThePhrasesSoFarCoverTheSentence(t *testing.T) {
	f := form(t, english)
	words, _ := f.Grammar.Split("dog the sees Kim in the park")
	run := compile(t, f, Layout{Spans: true, Size: len(words), Tilt: BottomUp}).Parse(words, 1)
	for range 50 {
		var said []string
		for _, phrase := range run.Phrases() {
			said = append(said, phrase.Words()...)
		}
		if !slices.Equal(said, f.Grammar.Spell(words)) {
			t.Fatalf("after %d sweeps the phrases are %v", run.Sweeps, run.Phrases())
		}
		run.Step()
	}
}

func TestGeneratedTreesAreGrammaticalAndVaried(t *testing.T) {
	f := form(t, english)
	for _, layout := range []Layout{{Size: 6, Tilt: TopDown}, {Spans: true, Size: 8, Tilt: TopDown}} {
		n, seen := compile(t, f, layout), map[string]bool{}
		for seed := range uint64(100) {
			run := n.Generate(f.Start, seed)
			if !run.Settle(500) || !f.Grammar.Derives(n.Tree(run.Pattern())) {
				t.Fatalf("%v ended as %v", layout, run.Phrases())
			}
			seen[n.Tree(run.Pattern()).Sentence()] = true
		}
		if len(seen) < 70 {
			t.Errorf("%v gave only %d different sentences", layout, len(seen))
		}
	}
}

func TestAClampedRootDecidesTheWords(t *testing.T) {
	f := form(t, toy)
	for _, tilt := range []Tilt{Plain, TopDown} {
		n := compile(t, f, Layout{Size: 1, Tilt: tilt})
		for seed := range uint64(50) {
			run := n.Generate(f.Roots()[seed%2], seed)
			if want := []string{"A B", "B A"}[seed%2]; !run.Settle(patience) || n.Tree(run.Pattern()).Sentence() != want {
				t.Fatalf("ended as %v, want %s", run.Phrases(), want)
			}
		}
	}
}

func TestOneBlockRecursAndSpreadingKeepsHarmony(t *testing.T) {
	f, random := form(t, "S -> a b | a T | c\nT -> S b"), rand.New(rand.NewPCG(4, 1))
	l, err := f.Lattice(3)
	if err != nil {
		t.Fatal(err)
	}
	for position := range 7 {
		if block := l.Block(position); mat.Norm(block, 1) == 0 || !mat.Equal(block, l.Block(0)) {
			t.Errorf("position %d has another block", position)
		}
	}
	links := 0
	for _, part := range l.Parts() {
		links += len(part.Links)
	}
	if links != l.Connections() {
		t.Errorf("the parts have %d links, and the whole %d", links, l.Connections())
	}
	spread := l.Spread(tensor.Space{Shape: l.Shape, Fillers: tensor.Distributed(len(l.Fillers), 0.3, random), Steps: tensor.Distributed(2, 0.6, random)})
	pruned := compile(t, f, Layout{Size: 3, Tilt: TopDown})
	for seed := range uint64(20) {
		run := pruned.Generate(f.Start, seed)
		run.Settle(patience)
		on := l.Embed(run)
		if l.Harmony(on) != 0 {
			t.Fatalf("%v has Harmony %v in the lattice", run.Phrases(), l.Harmony(on))
		}
		for range 5 {
			if _, h := spread.Harmony(l.Vector(on)); math.Abs(h-l.Harmony(on)) > 1e-9 {
				t.Fatalf("distributed Harmony is %v, want %v", h, l.Harmony(on))
			}
			on[random.IntN(len(on))] = true
		}
	}
}

func TestWhatIsTooLargeIsRefusedWithTheLimit(t *testing.T) {
	wide := "S -> S S"
	for i := range 3000 {
		wide += fmt.Sprint(" | w", i)
	}
	for _, c := range []struct {
		text   string
		layout Layout
		limit  string
	}{
		{english, Layout{Spans: true, Size: 61}, "60"},
		{english, Layout{Size: 1 << 40}, "12"},
		{wide, Layout{Spans: true, Size: 40}, "100,000"},
		{wide, Layout{Spans: true, Size: 5}, "3,000,000"},
	} {
		if _, err := form(t, c.text).Compile(c.layout); err == nil || !strings.Contains(err.Error(), c.limit) {
			t.Errorf("%v gave %v, want the limit %s", c.layout, err, c.limit)
		}
	}
}

func BenchmarkSixteenWords(b *testing.B) {
	f, random := form(b, english), rand.New(rand.NewPCG(5, 1))
	var all [][]grammar.Symbol
	for range 100 {
		all = append(all, sample(f.Grammar, random, 16))
	}
	for i := 0; b.Loop(); i++ {
		compile(b, f, Layout{Spans: true, Size: 16, Tilt: BottomUp}).Parse(all[i%len(all)], uint64(i)).Settle(patience)
	}
}
