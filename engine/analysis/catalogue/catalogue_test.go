package catalogue_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/sweep"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

const codas = `format = 1
title = "Codas"
about = "Two dialects."
[[constraint-sets]]
constraints = ["NoCoda", "Max", "Dep"]
[[tableaux]]
languages = [{ name = "Deleting" }, { name = "Keeping" }]
[[tableaux.inputs]]
form = "pat"
candidates = [
  { form = "pat",  marks = [1, 0, 0], winner = ["Keeping"], frequency = [10, 90] },
  { form = "pa",   marks = [0, 1, 0], winner = ["Deleting"], frequency = [70, 5] },
  { form = "pata", marks = [0, 0, 1], frequency = [20, 5] },
]
[[analyses]]
name = "rank"
language = "Keeping"
settings = { metod = "bcd" }
[[analyses]]
name = "from-the-future"
[[analyses]]
title = "More data"
name = "learn"
repeats = 3
sweep = "trials"
sweep-values = "10, 1000"
settings = { test-trials = 100 }
`

func open(t *testing.T) *project.Project {
	p, err := project.Decode("codas", []byte(codas))
	must(t, err)
	return p
}

func onTableaux() []*analysis.Analysis {
	return slices.DeleteFunc(catalogue.All(), func(a *analysis.Analysis) bool { return a.Reads != analysis.Tableaux })
}

// quickly returns an analysis of the first document, with few trials where it has any.
func quickly(a *analysis.Analysis, p *project.Project) project.Analysis {
	saved := project.Analysis{Name: a.Name, Document: p.Tableaux[0].ID, Seed: analysis.DefaultSeed, Settings: analysis.Settings{}}
	for _, f := range a.Fields {
		if strings.HasSuffix(f.Name, "trials") {
			saved.Settings[f.Name] = "200"
		}
	}
	return saved
}

func TestDescriptionsAreComplete(t *testing.T) {
	for _, a := range catalogue.All() {
		if found, _ := catalogue.Find(a.Name); found != a || a.Title == "" || a.Question == "" || a.Group == "" {
			t.Errorf("%+v is incomplete, or its name is taken", a.Description)
		}
		for _, f := range a.Fields {
			if err := f.Check(f.Default); err != nil || f.Name == "" || f.Label == "" || f.Help == "" {
				t.Errorf("%s: %+v is incomplete: %v", a.Name, f, err)
			}
		}
	}
}

// unnamed turns random data into tableaux that nobody has typed names into yet.
func unnamed(d ot.Data) *tableau.Set {
	set := &tableau.Set{Fixed: d.Fixed, Languages: []tableau.Language{tableau.NewLanguage("", d.Constraints())}}
	for _, faithfulness := range d.Faithfulness {
		set.Constraints = append(set.Constraints, tableau.Constraint{ID: tableau.NewID(), Faithfulness: faithfulness})
	}
	for _, t := range d.Tableaux {
		in := &tableau.Input{ID: tableau.NewID(), Weight: 1}
		for _, c := range t.Candidates {
			in.Candidates = append(in.Candidates, &tableau.Candidate{
				ID: tableau.NewID(), Marks: c.Marks, Attested: []tableau.Attestation{{Winner: c.Winner, Frequency: c.Frequency}},
			})
		}
		set.Inputs = append(set.Inputs, in)
	}
	return set
}

func TestEveryAnalysisCopesWithHalfBuiltTableaux(t *testing.T) {
	for _, a := range onTableaux() {
		t.Run(a.Name, func(t *testing.T) {
			ctx := t.Context()
			rapid.Check(t, func(t *rapid.T) {
				p := project.New("", unnamed(ottest.Data(ottest.Small).Draw(t, "data")))
				saved := quickly(a, p)
				for _, f := range a.Fields {
					if f.Type == analysis.ChoiceField {
						saved.Settings[f.Name] = rapid.SampledFrom(f.Choices).Draw(t, f.Name).Value
					}
				}
				result, err := catalogue.Run(ctx, p, saved, nil)
				if err != nil {
					if strings.Contains(err.Error(), "a fault in Harmonium") {
						t.Fatal(err)
					}
					return
				}
				checkResult(t, a, result)
				for _, found := range result.Grammars {
					applied := p.WithSet(saved.Document, p.Tableaux[0].Set.Edit(func(d *tableau.Draft) { found.ApplyTo(d, 0) }))
					if _, err := project.Decode(found.Name, project.Encode(applied)); err != nil {
						t.Fatalf("the grammar found cannot be saved: %v", err)
					}
				}
			})
		})
	}
}

func checkResult(t *rapid.T, a *analysis.Analysis, result *analysis.Result) {
	text := export.Text(result.Report)
	if _, ok := result.Report.Blocks[0].(report.Lead); !ok || result.Data == nil || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
		t.Fatalf("the result lacks its opening sentence or its data, or is garbled:\n%s", text)
	}
	for name, x := range result.Numbers {
		if !slices.Contains(a.Numbers, name) || x-x != 0 {
			t.Fatalf("the number %q = %v is undeclared or not finite", name, x)
		}
	}
}

func TestResultsDoNotDependOnTheNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	p := open(t)
	for _, a := range onTableaux() {
		if a.Group == "Candidates" || a.Name == "check" {
			continue // these need constraints that are defined, or an exercise
		}
		var texts []string
		for _, cores := range []int{1, 5} {
			runtime.GOMAXPROCS(cores)
			result, err := catalogue.Run(t.Context(), p, quickly(a, p), nil)
			must(t, err)
			texts = append(texts, fmt.Sprint(export.Text(result.Report), result.Numbers, result.Grammars))
		}
		if texts[0] != texts[1] {
			t.Errorf("%s differs:\n%s\n%s", a.Name, texts[0], texts[1])
		}
	}
}

func TestRunAll(t *testing.T) {
	p := open(t)
	outcomes, err := catalogue.RunAll(t.Context(), p, nil)
	must(t, err)
	if bottom := outcomes[0].Result.Grammars[0].Grammar.Ranking[1]; !slices.Equal(bottom, []int{0}) {
		t.Errorf("the language that keeps codas ranks %v lowest", bottom)
	}
	if summary := outcomes[2].Result.Data.(sweep.Summary); len(summary.Points) != 2 || len(summary.Seeds) != 3 || summary.Seeds[0] != analysis.DefaultSeed {
		t.Errorf("the sweep gave %+v", summary)
	}
	text := export.Text(catalogue.Report(p, outcomes))
	for _, want := range []string{"Two dialects.", "Tableaux: Keeping", "pata", "Find a ranking", "“metod” had no effect", "“from-the-future”", "More data"} {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("the report lacks %q:\n%s", want, text)
		}
	}

	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := catalogue.RunAll(ctx, p, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped run gave %v", err)
	}
}

func TestAProjectsReportIsBounded(t *testing.T) {
	p := project.New("", tableau.Blank().Edit(func(d *tableau.Draft) { d.Inputs = slices.Repeat(d.Inputs, 1000) }))
	blocks := catalogue.Report(p, nil).Blocks
	if last := fmt.Sprint(blocks[len(blocks)-1]); !strings.Contains(last, "leaves out 850 tableaux") {
		t.Errorf("%d blocks, the last of them %s", len(blocks), last)
	}
}
