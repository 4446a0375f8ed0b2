package syllabic

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
)

func jobFor(t *testing.T, a *analysis.Analysis) *analysis.Job {
	job := &analysis.Job{Context: t.Context(), Seed: 1}
	for _, kind := range []*analysis.Kind{GenomeKind, StimuliKind} {
		if kind.Kind == a.Reads {
			job.Document = kind.New()
		}
	}
	return job
}

func must(t *testing.T, a *analysis.Analysis, job *analysis.Job, settings analysis.Settings) *analysis.Result {
	t.Helper()
	result, err := a.Run(job, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSyllabifySeveralInputs(t *testing.T) {
	data := must(t, syllabify, jobFor(t, syllabify), analysis.Settings{"input": "c, /CV/;vcc,", "ranking": "Onset,NoCoda,Fill-V,Parse,Fill-C"}).Data.(SyllabifyResult)
	want := []Syllabified{{Mapping{"C", "", false}, -2, true, []string{""}}, {Mapping{"CV", "CV", false}, 0, true, []string{"CV"}}, {Mapping{"VCC", "cV", false}, -5, true, []string{"cV"}}}
	if !reflect.DeepEqual(data.Results, want) {
		t.Errorf("got %+v", data.Results)
	}
}

func TestRefusals(t *testing.T) {
	for input, want := range map[string]string{"": "empty", "cat": "“a”", strings.Repeat("CV", 9): "limit is 16", strings.Repeat("C,", 201): "limit is 200"} {
		if _, err := syllabify.Run(jobFor(t, syllabify), analysis.Settings{"input": input}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", input, err)
		}
	}
}

// Stepping shows every snapshot, and must not change the answer.
func TestAWatchedRunGivesTheSameResult(t *testing.T) {
	for _, a := range All {
		settings := analysis.Settings{"passes": "5", "input": "VC", "show": "Parse", "knock-out": "Onset"}
		job, frames := jobFor(t, a), 0
		job.Control = analysis.NewControl(0, func(p analysis.Progress) {
			if frames++; p.Report.Lead() == "" || p.Fraction < 0 || p.Fraction > 1 || strings.Contains(export.Text(p.Report), "%!") {
				t.Errorf("%s shows %+v", a.Name, p)
			}
			job.Control.StepOnce()
		})
		job.Control.SetPaused(true)
		if watched := must(t, a, job, settings); frames < 3 || !reflect.DeepEqual(watched.Data, must(t, a, jobFor(t, a), settings).Data) {
			t.Errorf("%s differs when watched, in %d frames", a.Name, frames)
		}
	}
}

func TestStop(t *testing.T) {
	for _, a := range All {
		job := jobFor(t, a)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		job.Context = ctx
		if _, err := a.Run(job, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s went on: %v", a.Name, err)
		}
	}
}

func TestClickingAUnitShowsItsConnections(t *testing.T) {
	drawing := func(r *analysis.Result) report.Network { return report.Flat(r.Report.Blocks)[1].(report.Network) }
	result := must(t, syllabify, jobFor(t, syllabify), analysis.Settings{"input": "CV"})
	key := analysis.Touch{Key: drawing(result).Units[3].Action.Touch}
	clicked, _ := result.Touch(t.Context(), key)
	// The link of the first C earns Parse's 16 and Fill-C's 4.
	if text := export.Text(clicked.Report); !drawing(clicked).Units[3].Marked || !strings.Contains(strings.Join(strings.Fields(text), " "), "by being on, is +20") {
		t.Errorf("the click shows:\n%s", text)
	}
	if again, _ := clicked.Touch(t.Context(), key); !reflect.DeepEqual(drawing(again), drawing(result)) {
		t.Error("a second click does not put the drawing back")
	}
}

func TestMistakesInAGenomeNameTheirCell(t *testing.T) {
	for column, text := range []string{"Max", "CX", "sideways", "", "", "1e9", "perhaps"} {
		d := GenomeKind.New()
		_, err := readGenome(d.WithTable(d.Tables[0].WithCell(1, column, text)))
		if problem := new(document.Problem); !errors.As(err, &problem) || problem.Row != 1 || problem.Column != column {
			t.Errorf("%q in column %d gives %v", text, column, err)
		}
	}
}

// Whatever one gene is changed to, the network grows and answers.
func FuzzGene(f *testing.F) {
	f.Add("fill v", "x0", "North East", "LONG", "ck", "1000", "")
	f.Add("Order", "CK", "south", "long", "CK", "2,5", "no")
	f.Add("Onset", "X", "bias", "", "", "-1000", "x")
	f.Add("", "", "", "", "", "NaN", "")
	f.Fuzz(func(t *testing.T, constraint, cell, direction, extent, target, coefficient, knocked string) {
		job := jobFor(t, grow)
		job.Document = job.Document.WithTable(job.Document.Tables[0].Append([]string{constraint, cell, direction, extent, target, coefficient, knocked}))
		result, err := grow.Run(job, nil)
		if problem := new(document.Problem); err != nil && !errors.As(err, &problem) || err == nil && len(result.Data.(GrowResult).Results) != 14 {
			t.Errorf("got %v, %v", result, err)
		}
	})
}
