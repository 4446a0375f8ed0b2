package syllables

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/harmony"
)

var tableOrder = Ranking{Parse, FillV, FillC, Onset, NoCoda}

func TestTheSizeOfTheNetwork(t *testing.T) {
	n := Build(Grid{5, 10}).Network(tableOrder.Strengths(2))
	if n.Units() != 141 || n.Connections() != 3505 {
		t.Errorf("%d units and %d connections, want 141 and 3,505", n.Units(), n.Connections())
	}
}

// eachState visits every pattern of the output units together with up to two correspondence units.
func eachState(w *Wiring, state *harmony.State, visit func()) {
	var outputs, links []int
	for unit, cell := range w.Cells()[:w.free()] {
		if cell.Segment == 0 {
			outputs = append(outputs, unit)
		} else {
			links = append(links, unit)
		}
	}
	var choose func(units []int, most int, then func())
	choose = func(units []int, most int, then func()) {
		then()
		for i := 0; i < len(units) && most > 0; i++ {
			state.Flip(units[i])
			choose(units[i+1:], most-1, then)
			state.Flip(units[i])
		}
	}
	choose(outputs, w.Positions, func() { choose(links, 2, visit) })
}

func TestHarmonyIsMinusTheViolationsAndPeaksAtTheWinner(t *testing.T) {
	for i, input := range Inputs(2) {
		r := Rankings()[19*i]
		w, strengths := Build(GridFor(input)), r.Strengths(2)
		state := w.clamp(w.Network(strengths), input)
		best, top := Candidate{}, -1e9
		eachState(w, state, func() {
			c, penalty := w.Read(input, state.Pattern()), 0.0
			for k, marks := range c.Violations {
				penalty += float64(marks) * strengths[k]
			}
			if !c.IllFormed && state.Harmony() != -penalty {
				t.Fatalf("/%s/ → %v has Harmony %v", input, c, state.Harmony())
			}
			if state.Harmony() > top {
				best, top = c, state.Harmony()
			}
		})
		if !TheoryOf(input).Optimal(r, best) {
			t.Errorf("/%s/ under %v peaks at %v", input, r, best)
		}
	}
}

func TestTheRankingsGiveTwelveLanguages(t *testing.T) {
	var theories []Theory
	for _, input := range Inputs(5) {
		theories = append(theories, TheoryOf(input))
	}
	rankings, languages := map[Language]int{}, map[[62]Violations]Language{}
	for _, r := range Rankings() {
		var winners [62]Violations
		for i, theory := range theories {
			winners[i] = theory.Winners(r)[0].Violations
		}
		if l, seen := languages[winners]; seen && l != r.Language() {
			t.Errorf("%v is taken for %v, but behaves as %v", r, r.Language(), l)
		}
		languages[winners] = r.Language()
		rankings[r.Language()]++
	}
	if len(languages) != 12 || len(allLanguages()) != 12 || rankings[Language{Onsets: VowelDeleted}] != 24 || rankings[Language{true, true, OnsetInserted}] != 9 {
		t.Errorf("%d languages, with rankings %v", len(languages), rankings)
	}
}

func TestTheNetworkFindsAWinner(t *testing.T) {
	random, wirings, rankings := rand.NewPCG(1, 2), Wirings{Wire: Build}, Rankings()
	for _, input := range append(Inputs(5), "CCVVCCCV", "VVCCCVCCVC") {
		theory := TheoryOf(input)
		for range 8 {
			r := rankings[random.Uint64()%120]
			if got := wirings.For(input).Syllabify(r.Strengths(2), input, random); !theory.Optimal(r, got) {
				t.Errorf("/%s/ under %v gave %v, want %v", input, r, got, theory.Winners(r))
			}
		}
	}
}

func TestSingleUnitMovesManageShortInputsAndStickOnLongOnes(t *testing.T) {
	found := func(input Input) (n int) {
		w, random := Build(GridFor(input)), rand.NewPCG(1, 2)
		for _, l := range allLanguages() {
			state := w.NewSearch(l.Ranking().Strengths(2), input, SingleUnit.Schedule(input), random).Finish()
			if TheoryOf(input).Optimal(l.Ranking(), w.Read(input, state.Pattern())) {
				n++
			}
		}
		return n
	}
	if short, long := found("V"), found("CCCVV"); short < 11 || long > 8 {
		t.Errorf("of 12 languages, /V/ was right in %d and /CCCVV/ in %d", short, long)
	}
}

func TestLearningRecoversEveryLanguage(t *testing.T) {
	wirings := Wirings{Wire: Build}
	for i, language := range allLanguages() {
		random, teacher := rand.NewPCG(1, uint64(i)), language.Ranking()
		l := NewLearner(teacher, []Strengths{{10, 10, 10, 10, 10}, {1, 1, 1, 20, 20}}[i%2], random)
		for pass := range 100 {
			for _, input := range l.Begin(pass, 100, 1) {
				l.Hear(input)
			}
		}
		for _, input := range Inputs(TestedLength) {
			if got := wirings.For(input).Syllabify(l.Strengths, input, random); !TheoryOf(input).Optimal(teacher, got) {
				t.Errorf("%v: strengths %v map /%s/ to %s", language, l.Strengths, input, got.Output)
			}
		}
	}
}

func TestTheGrownNetworkEqualsTheBuiltOne(t *testing.T) {
	genome := WildType()
	if biases := len(slices.DeleteFunc(WildType(), func(g Gene) bool { return g.Direction != Nowhere })); biases != 17 || len(genome) != 57 {
		t.Errorf("%d genes, of which %d are biases", len(genome), biases)
	}
	for segments := 1; segments <= 6; segments++ {
		for positions := 1; positions <= 12; positions++ {
			if g := (Grid{segments, positions}); genome.Grow(g).Differences(Build(g)) != nil {
				t.Errorf("the networks differ on %v", g)
			}
		}
	}
	for gene := range genome {
		if g := (Grid{2, 4}); genome.Without(gene).Grow(g).Differences(Build(g)) == nil {
			t.Errorf("gene %v does nothing", genome[gene])
		}
	}
}

func TestAGeneGrowsWhatItsMirrorDoes(t *testing.T) {
	mirror := map[Direction]Direction{North: South, South: North, West: East, NorthEast: SouthWest, Up: Down}
	genome := WildType()
	for i, g := range genome {
		if g.Direction != Nowhere {
			genome[i].Source, genome[i].Direction, genome[i].Target = g.Target, mirror[g.Direction], g.Source
		}
	}
	if g := (Grid{3, 6}); genome.Grow(g).Differences(Build(g)) != nil {
		t.Error("the mirrored genome grows another network")
	}
}

func FuzzParseInput(f *testing.F) {
	for _, seed := range []string{"CVCC", "/cv.cv/", "", "CAT", strings.Repeat("C", 17)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		input, err := ParseInput(text)
		if err == nil && (input == "" || len(input) > MaxInput || strings.Trim(string(input), "CV") != "") {
			t.Errorf("%q was read as %q", text, input)
		}
	})
}

// allLanguages lists the twelve languages.
func allLanguages() []Language {
	var all []Language
	for _, r := range Rankings() {
		if l := r.Language(); !slices.Contains(all, l) {
			all = append(all, l)
		}
	}
	return all
}
