package analysis_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"harmonium/engine/analysis"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

type shared struct {
	Trials int `name:"trials" label:"Trials" default:"100" min:"1" max:"1e6"`
}

type settings struct {
	shared
	Method string                 `name:"method" label:"Method" default:"rcd" choices:"rcd=Recursive|bcd"`
	Rate   float64                `name:"rate" label:"Rate" default:"0.5" min:"0" max:"1" when:"method=bcd" slider:""`
	Quick  bool                   `name:"quick" label:"Quick" rare:""`
	Start  analysis.PerConstraint `name:"start" label:"Start" default:"100" min:"0"`
	Drop   analysis.Constraints   `name:"drop" label:"Drop"`
}

// seen is what a run was given.
type seen struct {
	Trials int
	Method string
	Rate   float64
	Quick  bool
	Start  []float64
	Drop   []int
}

func echo() *analysis.Analysis {
	return analysis.Define(analysis.Description{Title: "Echo", Random: true}, func(job *analysis.Job, s settings) (*analysis.Result, error) {
		start, err := s.Start.For(job.Set)
		if err != nil {
			return nil, err
		}
		drop, err := s.Drop.For(job.Set)
		return &analysis.Result{Data: seen{s.Trials, s.Method, s.Rate, s.Quick, start, drop}}, err
	})
}

func newJob(t *testing.T) *analysis.Job {
	set := tableau.Blank().Edit(func(d *tableau.Draft) {
		d.RenameConstraint(0, "Align(Ft,L)")
		d.RenameConstraint(1, "Max"+styled.Text("IO").With(styled.Subscript))
		d.Constraint(d.AddConstraint(tableau.NewConstraint("Ident[αé=1]"))).Short = "Id"
	})
	return &analysis.Job{Context: t.Context(), Set: set, Seed: 7}
}

func TestSettingsReachTheRunAndTheReport(t *testing.T) {
	for _, c := range []struct {
		settings analysis.Settings
		want     seen
		stated   report.Note
	}{
		{nil, seen{100, "rcd", 0.5, false, []float64{100, 100, 100}, nil}, "Trials: 100 · Method: Recursive · Quick: no · Start: 100 · Seed: 7"},
		{
			analysis.Settings{"trials": "1e3", "method": "bcd", "rate": "1", "quick": "true", "start": "5; faithfulness=0; Id=2", "drop": "MaxIO; markedness; Align(Ft,L)"},
			seen{1000, "bcd", 1, true, []float64{5, 0, 2}, []int{0, 1}},
			"Trials: 1e3 · Method: bcd · Rate: 1 · Quick: yes · Start: 5; faithfulness=0; Id=2 · Drop: MaxIO; markedness; Align(Ft,L) · Seed: 7",
		},
		{
			analysis.Settings{"start": "1;Ident[αe\u0301=1] = 3;", "method": " rcd ", "quick": "1"}, seen{100, "rcd", 0.5, true, []float64{1, 1, 3}, nil},
			"Trials: 100 · Method: Recursive · Quick: yes · Start: 1;Ident[αé=1] = 3; · Seed: 7",
		},
	} {
		result, err := echo().Run(newJob(t), c.settings)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.want, result.Data) + cmp.Diff(report.Report{Title: "Echo", Blocks: []report.Block{c.stated}}, result.Report); diff != "" {
			t.Error(diff)
		}
	}
}

func TestBadSettingsAreExplained(t *testing.T) {
	for _, c := range [][3]string{
		{"trials", "0", "Trials: 0 is too small; the least is 1"},
		{"trials", "2e6", "the most is 1000000"},
		{"trials", "1.5", "whole number"},
		{"trials", "", "not a number"},
		{"rate", "NaN", "not a number"},
		{"method", "RCD", "one of rcd, bcd"},
		{"quick", "perhaps", "true or false"},
		{"start", "Id=5", "for all constraints first"},
		{"start", "1; Id", "a constraint, = and a number"},
		{"start", "1; Id=-1", "too small"},
		{"start", "1; Dep=1", "no constraint is called “Dep”"},
		{"start", "1; =1", "a constraint, = and a number"},
		{"drop", "Dep", "no constraint is called “Dep”"},
	} {
		if _, err := echo().Run(newJob(t), analysis.Settings{c[0]: c[1]}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s = %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestFieldsDescribeTheForm(t *testing.T) {
	var types []analysis.FieldType
	for _, f := range echo().Fields {
		types = append(types, f.Type)
		if err := f.Check(f.Default); err != nil || f.Rare != (f.Name == "quick") || f.Slider != (f.Name == "rate") {
			t.Errorf("%+v: %v", f, err)
		}
	}
	want := []analysis.FieldType{analysis.IntField, analysis.ChoiceField, analysis.FloatField, analysis.BoolField, analysis.PerConstraintField, analysis.ConstraintsField}
	if diff := cmp.Diff(want, types); diff != "" {
		t.Error(diff)
	}
}

func TestAPanicBecomesAMessage(t *testing.T) {
	a := analysis.Define(analysis.Description{}, func(*analysis.Job, struct{}) (*analysis.Result, error) { panic("out of range") })
	if result, err := a.Run(newJob(t), nil); result != nil || err == nil || !strings.Contains(err.Error(), "unharmed: out of range") {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestTaskSeedsAreDistinctAndSurviveJSON(t *testing.T) {
	seeds := map[uint64]bool{}
	for seed := range uint64(50) {
		for task := range 50 {
			s := (&analysis.Job{Seed: seed}).TaskSeed(task)
			if seeds[s] || s > analysis.MaxSeed {
				t.Fatalf("seed %d, task %d gives %d", seed, task, s)
			}
			seeds[s] = true
		}
	}
}
