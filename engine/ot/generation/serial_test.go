package generation

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
)

func derive(t *testing.T, g *Generator, text string, order []int) []string {
	t.Helper()
	steps, err := g.Serial().Derive(t.Context(), input(t, text), ot.Grammar{Theory: ot.OT, Ranking: ot.TotalRanking(order)}, func([]*Step) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	var forms []string
	for _, step := range steps {
		forms = append(forms, step.Candidates[step.Chosen()].Form.Surface())
	}
	return forms
}

func TestDerivations(t *testing.T) {
	for _, c := range []struct {
		settings           Settings
		names, input, want string
	}{
		{Settings{Delete: true}, "CodaCond Final-C Max", "kalat", "ka.la kal kal"},
		// Deleting one consonant of two does nothing for NoCoda, so the derivation cannot start.
		{Settings{Delete: true}, "NoCoda Max", "pant", "pant"},
		// Syllables that are too large shrink first, whatever that costs.
		{Settings{Delete: true, Margin: 1}, "Anchor-Right Max NoCoda", "panst", "pant pat pat"},
		{Settings{Feet: true}, "FtBin Trochee Parse-σ All-Feet-Right", "σσσσσ", "σσσ(ˈσσ) σ(ˈσσ)(ˈσσ) σ(ˈσσ)(ˈσσ)"},
		{Settings{Feet: true, MainStress: true}, "FtBin Trochee Parse-σ All-Feet-Left Main-Right", "σσσσ", "(ˈσσ)σσ (ˈσσ)(ˌσσ) (ˌσσ)(ˈσσ) (ˌσσ)(ˈσσ)"},
		// Syncope can only follow the footing that it depends on.
		{Settings{Feet: true, Delete: true}, "Max-C Trochee Parse-σ FtBin *[unstressed,V] All-Feet-Left Max", "pata", "(ˈpa.ta) (ˈpat) (ˈpat)"},
		{Settings{Insert: []string{"i"}, Change: []string{"voice"}}, "NoCoda *VTV Dep Ident(voice)", "pat", "pa.ti pa.di pa.di"},
	} {
		g := generator(t, c.settings, strings.Fields(c.names)...)
		if got := strings.Join(derive(t, g, c.input, combin.Combinations(len(g.constraints), len(g.constraints))[0]), " "); got != c.want {
			t.Errorf("/%s/ under %s: %s, want %s", c.input, c.names, got, c.want)
		}
	}
}

func TestSerialTypologyEqualsEveryRanking(t *testing.T) {
	for _, c := range []struct {
		settings      Settings
		names, inputs string
	}{
		{Settings{Delete: true, Insert: []string{"i", "ʔ"}, Margin: 1}, "Onset NoCoda Max Dep-V Dep-C", "pat a ap apt tpa aa taap atka pa patk"},
		{Settings{Feet: true}, "FtBin Trochee Parse-σ All-Feet-Right All-Feet-Left", "σσσ σσσσ σσσσσ"},
	} {
		g, texts := generator(t, c.settings, strings.Fields(c.names)...), strings.Fields(c.inputs)
		var inputs []*constraint.Input
		for _, text := range texts {
			inputs = append(inputs, input(t, text))
		}
		languages, err := g.Serial().Typology(t.Context(), inputs, ot.OT, nil)
		if err != nil {
			t.Fatal(err)
		}
		met := map[int]bool{}
		for _, order := range combin.Permutations(5, 5) {
			var outputs []string
			for _, text := range texts {
				forms := derive(t, g, text, order)
				outputs = append(outputs, forms[len(forms)-1])
			}
			found := false
			for l, language := range languages {
				if slices.EqualFunc(language.Outputs, outputs, slices.Contains) {
					met[l], found = true, true
				}
			}
			if !found {
				t.Errorf("the ranking %v gives %v, which the typology lacks", order, outputs)
			}
		}
		if len(met) != len(languages) || len(met) < 5 {
			t.Errorf("rankings give only %v of %d languages", slices.Sorted(maps.Keys(met)), len(languages))
		}
		if weighted, err := g.Serial().Typology(t.Context(), inputs, ot.HG, nil); err != nil || len(weighted) < len(languages) {
			t.Errorf("weights give %d languages and rankings %d: %v", len(weighted), len(languages), err)
		}
	}
}

func TestALongStepKeepsEveryWinner(t *testing.T) {
	g := generator(t, Settings{Delete: true, Insert: []string{"i"}, Swap: true}, "Onset", "NoCoda", "*Complex", "Max", "Dep", "Linearity")
	in := input(t, "patkantrupsa")
	short, err := g.Serial().Step(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	whole, err := g.within(t.Context(), in, 1)
	if err != nil || len(whole.Candidates) < 5*len(short.Candidates) {
		t.Fatal(len(short.Candidates), err)
	}
	for _, order := range combin.Permutations(6, 6) {
		winner := func(r *Result) []float64 {
			return slices.MinFunc(r.Candidates, func(a, b Candidate) int {
				return slices.CompareFunc(order, order, func(k, _ int) int { return int(a.Marks[k] - b.Marks[k]) })
			}).Marks
		}
		if !slices.Equal(winner(whole), winner(&short.Result)) {
			t.Fatalf("under %v, %v should win", order, winner(whole))
		}
	}
}
