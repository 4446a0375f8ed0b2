package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/analysis"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
)

type toySettings struct {
	Centre float64                `name:"centre" label:"Centre" default:"0" min:"-10" max:"1e6"`
	Mood   string                 `name:"mood" label:"Mood" default:"calm" choices:"calm=Calm|cross=Cross|wild=Wild"`
	Each   analysis.PerConstraint `name:"each" label:"Each" default:"1"`
}

// toy draws from a normal distribution with deviation 2.
var toy = analysis.Define(analysis.Description{Name: "toy", Title: "Toy", Random: true, Numbers: []string{"Draw", "First", "Odd"}},
	func(job *analysis.Job, s toySettings) (*analysis.Result, error) {
		switch s.Mood {
		case "cross":
			return nil, errors.New("too cross to run")
		case "wild":
			panic("wild")
		}
		each, err := s.Each.For(job.Set)
		if err != nil {
			return nil, err
		}
		draw := s.Centre + 2*rand.New(rand.NewPCG(job.Seed, 0)).NormFloat64()
		return &analysis.Result{Numbers: map[string]float64{"Draw": draw, "First": each[0], "Odd": math.Log(draw)}}, nil
	})

func newJob() *analysis.Job {
	set := tableau.Blank().Edit(func(d *tableau.Draft) { d.SetConstraints([]tableau.Constraint{tableau.NewConstraint("Max")}) })
	return &analysis.Job{Context: context.Background(), Set: set, Seed: 1}
}

func mustRun(t *testing.T, settings analysis.Settings, plan Plan) (Summary, report.Report) {
	t.Helper()
	result, err := Run(toy, newJob(), settings, plan)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := json.Marshal(result.Data); err != nil {
		t.Fatal(err)
	}
	return result.Data.(Summary), result.Report
}

func TestMeanAndSpreadOnAnyNumberOfCores(t *testing.T) {
	plan := Plan{Repeats: 2000, Setting: "centre", Values: []string{"1", "10", "100"}}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, r := mustRun(t, nil, plan)
	runtime.GOMAXPROCS(5)
	shared, _ := mustRun(t, nil, plan)
	if diff := cmp.Diff(alone, shared); diff != "" {
		t.Error(diff)
	}
	for i, centre := range []float64{1, 10, 100} {
		if x := alone.Points[i].Numbers["Draw"]; math.Abs(x.Mean-centre) > 0.15 || math.Abs(x.Deviation-2) > 0.1 {
			t.Errorf("centre %v: mean %v and deviation %v", centre, x.Mean, x.Deviation)
		}
	}
	if n := alone.Points[0].Numbers["Odd"].Count; n == 0 || n == plan.Repeats {
		t.Errorf("%d runs count, though some logarithms are not finite", n)
	}
	if plot := r.Blocks[2].(report.Panels)[0].Blocks[0].(report.Plot); !plot.LogX || len(plot.Series[0].Spread) != 3 {
		t.Errorf("plot is %+v", plot)
	}
}

func TestFirstRepeatMatchesASingleRun(t *testing.T) {
	single, _ := toy.Run(newJob(), nil)
	summary, _ := mustRun(t, nil, Plan{Repeats: 3})
	if got := *summary.Points[0].Numbers["Draw"].Runs[0]; got != single.Numbers["Draw"] {
		t.Errorf("got %v, want %v", got, single.Numbers["Draw"])
	}
}

func TestFailedRunsAreReported(t *testing.T) {
	summary, _ := mustRun(t, nil, Plan{Repeats: 2, Setting: "mood", Values: []string{"calm", "cross", "wild"}})
	if p := summary.Points; p[0].Failed != 0 || p[1].Error != "too cross to run" || p[2].Failed != 2 {
		t.Errorf("points are %+v", p)
	}
	if _, err := Run(toy, newJob(), analysis.Settings{"mood": "cross"}, Plan{Repeats: 2}); err == nil {
		t.Error("a sweep with no good run succeeded")
	}
}

func TestOneConstraintVaries(t *testing.T) {
	summary, _ := mustRun(t, nil, Plan{Setting: "each", Values: []string{"Max=7"}})
	kept, _ := mustRun(t, analysis.Settings{"each": "1; Max=3"}, Plan{Setting: "each", Values: []string{"7"}})
	if a, b := summary.Points[0].Numbers["First"].Mean, kept.Points[0].Numbers["First"].Mean; a != 7 || b != 3 {
		t.Errorf("got %v and %v, want 7 and 3", a, b)
	}
}

func TestWatcherSeesProgressAndCanStop(t *testing.T) {
	job := newJob()
	ctx, stop := context.WithCancel(job.Context)
	defer stop()
	var last analysis.Progress
	job.Context = ctx
	job.Control = analysis.NewControl(0, func(p analysis.Progress) {
		if last = p; p.Fraction >= 0.5 {
			stop()
		} else {
			job.Control.StepOnce()
		}
	})
	job.Control.SetPaused(true)
	if _, err := Run(toy, job, nil, Plan{Repeats: 10}); !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v", err)
	}
	if last.Status != "5 of 10 runs done" || len(last.Report.Blocks) < 2 {
		t.Errorf("the last snapshot is %+v", last)
	}
}

func TestParseValues(t *testing.T) {
	for _, c := range []struct{ field, text, want string }{
		{"centre", "1, 10,100, 10", "1|10|100"},
		{"centre", "0 to 0.3 by 0.1", "0|0.1|0.2|0.3"},
		{"centre", "-0.3 to 0.1 by 0.1", "-0.3|-0.2|-0.1|0|0.1"},
		{"centre", "3 to 1, 7", "3|2|1|7"},
		{"centre", "1 to 1000 times 10", "1|10|100|1000"},
		{"each", "*VV, stem = 1 to 2", "*VV, stem=1|*VV, stem=2"},
		{"mood", " ", "calm|cross|wild"},
		{"centre", "", "give a list"},
		{"centre", "1,000", "write 1000"},
		{"centre", "1 to 2 by 0", "never reaches"},
		{"centre", "0 to 9 times 2", "never reaches"},
		{"centre", "0 to 100000", "at most 1000"},
		{"centre", "-11", "too small"},
		{"mood", "sad", "must be one of"},
	} {
		field, _ := toy.Field(c.field)
		values, err := ParseValues(field, c.text)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && strings.Join(values, "|") != c.want {
			t.Errorf("%q: got %q and %v, want %q", c.text, values, err, c.want)
		}
	}
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"", "1, 2", "0 to 2 by 0.5", "1 to 1000 times 10", "Max = 1, 10", "5 to 1 by -1"} {
		f.Add(seed)
	}
	type settings struct {
		Count  int                    `name:"count" min:"0" max:"1e6"`
		Rate   float64                `name:"rate" min:"-1e6" max:"1e6"`
		Each   analysis.PerConstraint `name:"each" min:"0" max:"1e6"`
		Method string                 `name:"method" choices:"a|b"`
	}
	fields := analysis.Define[settings](analysis.Description{}, nil).Fields
	f.Fuzz(func(t *testing.T, text string) {
		for _, field := range fields {
			if values, err := ParseValues(field, text); err == nil && (len(values) == 0 || len(values) > MaxValues) {
				t.Errorf("%s gets %d values", field.Name, len(values))
			}
		}
	})
}
