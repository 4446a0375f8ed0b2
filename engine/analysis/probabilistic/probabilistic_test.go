package probabilistic

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// setOf names the constraints A, B, …, the inputs i1, i2, … and their candidates o1, o2, …
func setOf(d ot.Data) *tableau.Set {
	set := &tableau.Set{Fixed: d.Fixed, Languages: []tableau.Language{tableau.NewLanguage(tableau.FirstLanguage, d.Constraints())}}
	for k := range d.Constraints() {
		set.Constraints = append(set.Constraints, tableau.NewConstraint(styled.Text(rune('A'+k))))
	}
	for i, t := range d.Tableaux {
		in := &tableau.Input{Form: styled.Sprintf("i%d", i+1), Weight: 1}
		for j, c := range t.Candidates {
			in.Candidates = append(in.Candidates, &tableau.Candidate{
				Form: styled.Sprintf("o%d", j+1), Overt: styled.Sprintf("o%d", c.Overt+1), Marks: c.Marks,
				Attested: []tableau.Attestation{{Winner: c.Winner, Frequency: c.Frequency}},
			})
		}
		set.Inputs = append(set.Inputs, in)
	}
	return set
}

// jobOf takes tableaux whose rows are a frequency followed by marks.
func jobOf(tableaux ...[][]float64) *analysis.Job {
	d := ot.Data{Faithfulness: make([]bool, len(tableaux[0][0])-1)}
	for _, rows := range tableaux {
		var t ot.Tableau
		for j, row := range rows {
			t.Candidates = append(t.Candidates, ot.Candidate{Frequency: row[0], Marks: row[1:], Overt: j})
		}
		d.Tableaux = append(d.Tableaux, t)
	}
	return &analysis.Job{Context: context.Background(), Set: setOf(d), Seed: analysis.DefaultSeed}
}

// run returns an analysis's data, and all the words and numbers of its report.
func run[D any](t *testing.T, a *analysis.Analysis, job *analysis.Job, settings analysis.Settings) (D, string) {
	t.Helper()
	result, err := a.Run(job, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result.Data.(D), fmt.Sprint(result.Report)
}

func mentions(t *testing.T, text string, phrases ...string) {
	t.Helper()
	text = styled.Text(text).String()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no “%s” in %s", phrase, text)
		}
	}
}

func near(t *testing.T, what string, got, want, margin float64) {
	t.Helper()
	if !(math.Abs(got-want) <= margin) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestAnyTableauxGetAnAnswerOrASentence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := ottest.Data(ottest.Small).Draw(t, "data")
		scale := rapid.SampledFrom([]float64{1, 1, -1, 0.25, 1e12}).Draw(t, "scale")
		hidden := rapid.Bool().Draw(t, "hidden")
		for _, tableau := range d.Tableaux {
			for j := range tableau.Candidates {
				c := &tableau.Candidates[j]
				if c.Frequency = rapid.SampledFrom([]float64{0, 0, 0, 1, 7, 1e15, 1e-9}).Draw(t, "frequency"); hidden {
					c.Overt = j - j%2
				}
				if len(c.Marks) > 0 {
					c.Marks[0] *= scale
				}
			}
		}
		settings := analysis.Settings{
			"trials": "300", "test-trials": "100", "tests": "true", "folds": "3",
			"theory":   rapid.SampledFrom([]string{"stochastic-ot", "noisy-hg", "maxent"}).Draw(t, "theory"),
			"hold-out": rapid.SampledFrom([]string{"inputs", "observations"}).Draw(t, "hold-out"),
		}
		for _, name := range []string{"prior", "negative", "hidden"} {
			settings[name] = fmt.Sprint(rapid.Bool().Draw(t, name))
		}
		for _, a := range All {
			result, err := a.Run(&analysis.Job{Context: t.Context(), Set: setOf(d), Seed: 1}, settings)
			if err != nil {
				if !strings.Contains(err.Error(), ";") || strings.Contains(err.Error(), "fault") {
					t.Fatalf("%s: %v", a.Name, err)
				}
				continue
			}
			_, isLead := result.Report.Blocks[0].(report.Lead)
			text := fmt.Sprint(result.Report, result.Numbers)
			if _, err := json.Marshal(result.Data); err != nil || !isLead || len(result.Grammars) == 0 || strings.Contains(text, "NaN") || strings.Contains(text, "%!") {
				t.Fatalf("%s: %v in %s", a.Name, err, text)
			}
			for name := range result.Numbers {
				if !slices.Contains(a.Numbers, name) {
					t.Fatalf("%s does not declare %s", a.Name, name)
				}
			}
		}
	})
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	for _, c := range []struct {
		analysis *analysis.Analysis
		job      *analysis.Job
		settings analysis.Settings
		want     string
	}{
		{maxEnt, jobOf([][]float64{{1}, {0}}), nil, "without constraints"},
		{compare, jobOf([][]float64{{0, 1}, {0, 0}}), nil, "no candidate has a frequency"},
		{learn, jobOf([][]float64{{1, 1}}), nil, "no rivals"},
		{learn, jobOf([][]float64{{1, 0}, {0, 0.5}}), nil, "[o2] for /i1/ has 0.5 of A; use whole numbers, or choose Noisy HG or MaxEnt"},
		{maxEnt, jobOf([][]float64{{1, 0}, {0, 1}}), analysis.Settings{"mu": "0; Z=1"}, "Prior mean μ: no constraint is called “Z”"},
	} {
		_, err := c.analysis.Run(c.job, c.settings)
		mentions(t, fmt.Sprint(err), c.want)
	}
}

func TestProportionsNeedASampleSize(t *testing.T) {
	job := jobOf([][]float64{{0.75, 0}, {0.25, 1}}, [][]float64{{0, 0}, {0, 2}})
	got, text := run[MaxEntResult](t, maxEnt, job, analysis.Settings{"tests": "true"})
	if got.StandardErrors != nil || got.BIC != nil || got.Tests != nil {
		t.Errorf("statistics from proportions: %+v", got)
	}
	mentions(t, text, "set Sample size", "Predictions for inputs without observations")

	got, _ = run[MaxEntResult](t, maxEnt, job, analysis.Settings{"tests": "true", "sample-size": "40", "prior": "false"})
	logLikelihood := 30*math.Log(0.75) + 10*math.Log(0.25)
	near(t, "the new input’s probability", got.Predicted[1][0], 0.9, 1e-9)
	near(t, "standard error", *got.StandardErrors[0], math.Sqrt(1.0/30+1.0/10), 1e-6)
	near(t, "AIC", *got.AIC, 2-2*logLikelihood, 1e-9)
	near(t, "BIC", *got.BIC, math.Log(40)-2*logLikelihood, 1e-9)
	near(t, "χ²", got.Tests[0].Statistic, 2*(logLikelihood-40*math.Log(0.5)), 1e-9)
}

func TestUndeterminedWeightsAreNamed(t *testing.T) {
	got, text := run[MaxEntResult](t, maxEnt, jobOf([][]float64{{3, 0, 0, 1}, {1, 1, 1, 1}}), analysis.Settings{"mu": "0; C=4"})
	near(t, "the idle weight", got.Weights[2], 4, 1e-6)
	mentions(t, text, "the data do not determine them", "cannot tell apart the effects of A and B", "differ on C")
}

func TestCrossValidationPredictsEachInputFromTheOther(t *testing.T) {
	job := jobOf([][]float64{{3, 0}, {1, 1}}, [][]float64{{9, 0}, {1, 1}})
	got, _ := run[MaxEntResult](t, maxEnt, job, analysis.Settings{"folds": "10", "prior": "false"})
	near(t, "held-out log likelihood", got.CrossValidation.LogLikelihood, 3*math.Log(0.9)+math.Log(0.1)+9*math.Log(0.75)+math.Log(0.25), 1e-7)
}

func TestABoundedFormIsReportedAsImpossible(t *testing.T) {
	for _, theory := range []string{"stochastic-ot", "noisy-hg"} {
		got, text := run[LearnResult](t, learn, jobOf([][]float64{{9, 0}, {1, 1}}), analysis.Settings{"theory": theory, "trials": "1000"})
		if got.LogLikelihood != nil || !slices.Equal(got.Impossible, []Form{{"i1", "o2"}}) {
			t.Errorf("%s: %+v", theory, got)
		}
		mentions(t, text, "cannot produce 1 of the attested forms", "harmonically bounds it", "−∞")
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	for trials, want := range map[int]int{30: 31, 50_000: steps + 1} {
		job, settings := jobOf([][]float64{{7, 0, 1}, {3, 1, 0}}), analysis.Settings{"trials": fmt.Sprint(trials)}
		alone, _ := run[LearnResult](t, learn, job, settings)
		var seen []analysis.Progress
		var then []string
		job.Control = analysis.NewControl(0, func(p analysis.Progress) {
			seen, then = append(seen, p), append(then, fmt.Sprint(p))
			job.Control.StepOnce()
		})
		job.Control.SetPaused(true)
		watched, _ := run[LearnResult](t, learn, job, settings)
		if diff := cmp.Diff(alone, watched); diff != "" || len(seen) != want || seen[want-1].Fraction != 1 {
			t.Fatalf("%d snapshots, want %d: %s", len(seen), want, diff)
		}
		if fmt.Sprint(seen[5]) != then[5] {
			t.Error("a snapshot changed afterwards")
		}
		mentions(t, then[1], "datum 1 of", "The learner hears /i1/ → [o")
	}
}

func TestCompareTellsTheTheoriesApart(t *testing.T) {
	quick := analysis.Settings{"trials": "20000"}
	gang := [][][]float64{{{10, 0, 1}, {0, 1, 0}}, {{0, 0, 2}, {5, 1, 0}}}
	got, text := run[CompareResult](t, compare, jobOf(gang...), quick)
	near(t, "OT’s match", got.Theories[0].Match, 10.0/15, 1e-12)
	near(t, "HG’s match", got.Theories[1].Match, 1, 0)
	mentions(t, text, "fit about equally well, and better than the rest; Harmonic Grammar matches the data perfectly")
	if !slices.Equal(got.Worst, []string{"i2", "i1"}) {
		t.Errorf("the worst inputs are %v", got.Worst)
	}

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	again, _ := run[CompareResult](t, compare, jobOf(gang...), quick)
	if diff := cmp.Diff(got, again); diff != "" {
		t.Errorf("on one core: %s", diff)
	}

	_, text = run[CompareResult](t, compare, jobOf([][]float64{{9, 0}, {1, 0.5}}), quick)
	mentions(t, text, "MaxEnt fits best", "Stochastic OT is left out: a ranking counts whole violations")

	wide := [][]float64{make([]float64, 1002), make([]float64, 1002)}
	wide[0][0], wide[0][1], wide[1][2] = 5, 1, 1
	_, text = run[CompareResult](t, compare, jobOf(wide), quick)
	mentions(t, text, "Harmonic Grammar is left out", "MaxEnt is left out: an exact MaxEnt fit takes at most 1,000")
}

func TestSingleObservationsArePooledAndListed(t *testing.T) {
	var tableaux [][][]float64
	for i := range 400 {
		// The observed candidate comes first, as it does in many files.
		tableaux = append(tableaux, [][]float64{{1, float64(i % 4 / 3)}, {0, float64(1 - i%4/3)}})
	}
	result, err := maxEnt.Run(jobOf(tableaux...), nil)
	if err != nil {
		t.Fatal(err)
	}
	got := result.Data.(MaxEntResult)
	near(t, "match", got.Match, 0.75*0.75+0.25*0.25, 1e-5)
	near(t, "pooled match", got.Pooled, 1, 1e-5)
	mentions(t, fmt.Sprint(result.Report, result.Listing.Row(3)), "The 50 of 400 inputs", "/i4/ [o1] [o2] 0.750 1 25%")
	opened, err := result.Listing.Open(t.Context(), 3)
	if _, ok := opened.Report.Blocks[2].(report.Tableau); err != nil || !ok {
		t.Errorf("a row opens as %v, with %v", opened, err)
	}
}

func TestStopping(t *testing.T) {
	for _, a := range All {
		job := jobOf([][]float64{{7, 0, 1}, {3, 1, 0}})
		ctx, stop := context.WithCancel(t.Context())
		job.Context, job.Control = ctx, analysis.NewControl(1, func(analysis.Progress) { stop() })
		if _, err := a.Run(job, analysis.Settings{"trials": "1e12"}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error is %v", a.Name, err)
		}
	}
}
