package projects

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/probabilistic"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
)

// scripted has what the command line would print of a result.
type scripted struct {
	Consistent  bool
	Dominations [][]string
	Weights     []float64
	Predicted   [][]float64
	Languages   []struct{ Winners []int }
}

func asScripted(t *testing.T, result *analysis.Result) (s scripted) {
	t.Helper()
	text, err := json.Marshal(result.Data)
	if err == nil {
		err = json.Unmarshal(text, &s)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// picks checks the forms that a grammar chooses, after a change that a student makes to the first language.
func picks(t *testing.T, set *tableau.Set, change func(*ot.Grammar), want string) {
	t.Helper()
	g := set.Languages[0].Grammar
	g.Weights = slices.Clone(g.Weights)
	change(&g)
	var forms []string
	for i := range set.Inputs {
		for _, row := range tableaux.Build(set, i, tableaux.Options{Grammar: &g}).Rows {
			if row.Hand == report.Wins || row.Hand == report.WinsWrongly {
				forms = append(forms, row.Form.String())
			}
		}
	}
	if got := strings.Join(forms, " "); got != want {
		t.Errorf("the grammar picks %s, want %s", got, want)
	}
}

func asItIs(*ot.Grammar) {}

func edited(p *project.Project, change func(*tableau.Draft)) *project.Project {
	return p.WithSet(p.Tableaux[0].ID, p.Tableaux[0].Set.Edit(change))
}

func TestAFirstTableau(t *testing.T) {
	p := open(t, "devoicing")
	set := p.Tableaux[0].Set
	picks(t, set, asItIs, "bɛd bɛ.dən")
	picks(t, set, func(g *ot.Grammar) { g.Ranking = ot.Ranking{{0, 1}, {3}, {2}, {4}} }, "bɛt bɛ.dən")
	picks(t, set, func(g *ot.Grammar) { g.Ranking = ot.Ranking{{4}, {0, 1}, {3}, {2}} }, "pɛt pɛ.tən")
	if !slices.ContainsFunc(asScripted(t, run(t, p, "Factorial typology")).Languages, func(l struct{ Winners []int }) bool { return l.Winners[0] == 1 }) {
		t.Error("no language is like English")
	}
}

func TestRankingArguments(t *testing.T) {
	p := open(t, "arguments")
	p = p.WithAnalysis(project.Analysis{Title: "rank", Name: "rank", Document: p.Tableaux[0].ID})
	var found []string
	for _, pair := range asScripted(t, run(t, p, "rank")).Dominations {
		found = append(found, strings.Join(pair, ">"))
	}
	if slices.Sort(found); strings.Join(found, " ") != "Dep>Onset Max>Dep Max>Onset NoCoda>Dep NoCoda>Onset" {
		t.Errorf("the data require %v", found)
	}
	if asScripted(t, run(t, edited(p, func(d *tableau.Draft) { d.SetWinners(0, 2, 1) }), "rank")).Consistent {
		t.Error("[ta] does not contradict the rest")
	}
}

func TestGangEffects(t *testing.T) {
	p := open(t, "gang")
	loans, stress := p.Tableaux[0].Set, p.Tableaux[1].Set
	picks(t, loans, asItIs, "dokːu bobu webːu")
	picks(t, loans, func(g *ot.Grammar) { g.Weights[0] = 5 }, "dogːu bobu webːu")
	picks(t, stress, asItIs, "ˈtaː.ta ˈtaː.ta.ta taː.ta.ta.ˈta taː.ta.ta.ta.ˈta")
	picks(t, stress, func(g *ot.Grammar) { g.Weights[0] = 3.5 }, "ˈtaː.ta ˈtaː.ta.ta ˈtaː.ta.ta.ta taː.ta.ta.ta.ˈta")
	if asScripted(t, run(t, p, "A ranking for Japanese?")).Consistent {
		t.Error("a ranking gives the gang effect")
	}
	for theory, want := range map[string]int{"hg": 5, "ot": 2} {
		if n := len(asScripted(t, run(t, p, "Stress languages", "theory", theory)).Languages); n != want {
			t.Errorf("%s has %d languages, want %d", theory, n, want)
		}
	}
}

func TestVariation(t *testing.T) {
	p := open(t, "variation")
	for _, c := range []struct {
		title, theory string
		within        float64
	}{{"Best weights", "", 0.005}, {"Learning", "maxent", 0.05}, {"Learning", "stochastic-ot", 0.05}, {"Learning", "noisy-hg", 0.05}} {
		for i, row := range asScripted(t, run(t, p, c.title, "theory", c.theory)).Predicted {
			if want := []float64{0.7, 0.25, 0.4}[i]; math.Abs(row[1]-want) > c.within {
				t.Errorf("%s %s drops t with probability %.3f, want %v", c.title, c.theory, row[1], want)
			}
		}
	}
	odd := edited(p, func(d *tableau.Draft) { d.Candidate(1, 1).Attest(0).Frequency = 900 })
	for _, f := range run(t, odd, "Three theories").Data.(probabilistic.CompareResult).Theories {
		if f.Match > 0.98 {
			t.Errorf("a theory drops t most before a vowel: %+v", f)
		}
	}
	if w := asScripted(t, run(t, p, "Best weights")).Weights; w[2] <= w[3] {
		t.Errorf("the weights are %v", w)
	}
}
