package candidates

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
)

const basic = "Onset,NoCoda,Max,Dep-V,Dep-C"

func run(t testing.TB, a *analysis.Analysis, settings analysis.Settings) (*analysis.Result, *project.Project, error) {
	p := project.New("", tableau.Blank())
	result, err := a.Run(&analysis.Job{Context: t.Context(), Set: p.Tableaux[0].Set, Library: analysis.Library{Project: p}}, settings)
	return result, p, err
}

func TestContendersOfTheBasicTheory(t *testing.T) {
	result, p, err := run(t, contenders, analysis.Settings{"input": "CVCC", "constraints": basic})
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, c := range result.Data.(Contenders).Tableaux[0].Candidates {
		rows = append(rows, fmt.Sprint(c.Output, c.Violations))
	}
	want := []string{"CV.CVC[0 1 0 1 0]", "CVC.CV[0 1 0 1 0]", "CVC[0 1 1 0 0]", "CV.CV.CV[0 0 0 2 0]", "CV[0 0 2 0 0]"}
	if !slices.Equal(rows, want) {
		t.Errorf("got %v", rows)
	}
	p, id := result.Offers[0].Apply(p)
	kept, _ := p.FindTableaux(id)
	if in := kept.Set.Inputs[0]; len(in.Candidates) != 5 || fmt.Sprint(in.Candidates[4].Form, in.Candidates[4].Marks) != want[4] || kept.Set.GeneratedFor != ot.OT {
		t.Errorf("the kept tableau is %+v", in)
	}
}

func TestTheSetDependsOnTheTheory(t *testing.T) {
	var sizes []float64
	for _, theory := range []string{"ot", "hg", "maxent"} {
		result, _, err := run(t, contenders, analysis.Settings{"input": "iuiuu", "theory": theory, "constraints": "Agree(back), Ident(back)", "most-changes": "3"})
		if err != nil {
			t.Fatal(err)
		}
		sizes = append(sizes, result.Numbers["contenders"])
	}
	if sizes[0] >= sizes[1] || sizes[1] >= sizes[2] {
		t.Errorf("OT, HG and MaxEnt get %v candidates", sizes)
	}
}

func TestEveryLanguageOfASerialTypologyOpens(t *testing.T) {
	for _, theory := range []string{"ot", "hg"} {
		result, _, err := run(t, serialTypology, analysis.Settings{"longest": "3", "constraints": basic, "theory": theory})
		if err != nil || theory == "ot" && result.Numbers["parallel"] != 12 {
			t.Fatal(result, err)
		}
		for l := range result.Listing.Len {
			if opened, err := result.Listing.Open(t.Context(), l); err != nil || opened.Report.Lead() == "" {
				t.Errorf("%s language %d: %v", theory, l+1, err)
			}
		}
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	for want, settings := range map[string]analysis.Settings{
		"give the constraints definitions": {"input": "pat"},
		"type one":                         {"constraints": basic},
		"“Onsett” is neither":              {"constraints": "Onsett,Max", "input": "pat"},
		"did you mean voice":               {"constraints": "*[-son, +voise],Max", "input": "pat"},
		"no segment “Q”":                   {"constraints": basic, "input": "pQt"},
		"not one segment":                  {"constraints": basic, "input": "pat", "generator": "chosen", "insert": "əʔ"},
	} {
		for _, a := range All {
			if _, _, err := run(t, a, settings); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s with %v: %v", a.Name, settings, err)
			}
		}
	}
}
