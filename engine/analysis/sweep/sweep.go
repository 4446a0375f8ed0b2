// Package sweep runs any analysis over many seeds, or over the values of one
// setting, and sums up the numbers that it yields.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"

	"harmonium/engine/analysis"
	"harmonium/engine/styled"
)

// MaxRuns is the most runs in one sweep.
const MaxRuns = 100_000

// Plan says which runs to make.
type Plan struct {
	// Repeats is the number of seeds for each value. Below 1 it counts as 1.
	Repeats int
	// Setting names the setting to vary, or is blank.
	Setting string
	// Values are its values, as from [ParseValues].
	Values []string
}

// sweep is a plan under way. Run i has value i / repeats and seed i % repeats,
// so that values are compared on the same seeds.
type sweep struct {
	analysis *analysis.Analysis
	job      *analysis.Job
	settings analysis.Settings
	field    analysis.Field
	values   []string
	repeats  int
	// outcomes has an entry for each run, which is nil until it ends.
	outcomes []*outcome
}

type outcome struct {
	run     int
	numbers map[string]float64
	err     error
}

// Run carries out a plan on all cores. The result's Data is a [Summary]. A run
// that fails is reported and left out; if all fail, so does the sweep.
func Run(a *analysis.Analysis, job *analysis.Job, settings analysis.Settings, plan Plan) (result *analysis.Result, err error) {
	defer analysis.Recover(&err)
	s := &sweep{analysis: a, job: job, settings: settings}
	if err := s.prepare(plan); err != nil {
		return nil, err
	}
	if err := s.runAll(); err != nil {
		return nil, err
	}
	summary := s.summarise()
	if summary.failures() == len(s.outcomes) {
		return nil, s.outcomes[0].err
	}
	return &analysis.Result{Data: summary, Report: s.report(summary, plan)}, nil
}

func (s *sweep) prepare(plan Plan) error {
	s.values, s.repeats = []string{""}, max(plan.Repeats, 1)
	if !s.analysis.Random {
		s.repeats = 1
	}
	if len(s.analysis.Numbers) == 0 {
		return fmt.Errorf("“%s” yields no numbers to compare across runs", s.analysis.Title)
	}
	if plan.Setting != "" {
		var ok bool
		if s.field, ok = s.analysis.Field(plan.Setting); !ok {
			return fmt.Errorf("“%s” has no setting called “%s”", s.analysis.Title, plan.Setting)
		}
		if s.values = plan.Values; len(s.values) == 0 {
			return errors.New("give the values to try for " + s.field.Label)
		}
	}
	if s.repeats > MaxRuns/len(s.values) {
		return fmt.Errorf("a sweep makes at most %s runs; ask for fewer repeats or values", styled.Integer(MaxRuns))
	}
	s.outcomes = make([]*outcome, len(s.values)*s.repeats)
	return nil
}

// runAll starts a run whenever one ends, so that a pause holds up the sweep.
func (s *sweep) runAll() error {
	ctx, cancel := context.WithCancel(s.job.Context)
	cores := runtime.GOMAXPROCS(0)
	ended := make(chan *outcome, cores)
	started, done := 0, 0
	defer func() {
		for cancel(); done < started; done++ {
			<-ended
		}
	}()
	for ; done < len(s.outcomes); done++ {
		if err := s.job.Step(func() analysis.Progress { return s.progress(done) }); err != nil {
			return err
		}
		for ; started < min(done+cores, len(s.outcomes)); started++ {
			go func(run int) { ended <- s.runOne(ctx, run) }(started)
		}
		o := <-ended
		s.outcomes[o.run] = o
	}
	return s.job.Context.Err()
}

func (s *sweep) runOne(ctx context.Context, run int) *outcome {
	settings := analysis.Settings{}
	maps.Copy(settings, s.settings)
	if s.field.Name != "" {
		settings[s.field.Name] = withValue(s.field, s.field.Value(s.settings), s.values[run/s.repeats])
	}
	job := *s.job
	job.Context, job.Seed, job.Control, job.Memory = ctx, s.job.RepeatSeed(run%s.repeats), nil, nil
	result, err := s.analysis.Run(&job, settings)
	if err != nil {
		return &outcome{run: run, err: err}
	}
	return &outcome{run: run, numbers: result.Numbers}
}

func (s *sweep) progress(done int) analysis.Progress {
	p := analysis.Progress{
		Fraction: float64(done) / float64(len(s.outcomes)),
		Status:   fmt.Sprintf("%s of %s done", styled.Integer(done), styled.Count(len(s.outcomes), "run")),
	}
	p.Report.Title = s.title()
	p.Report.Add(s.blocksSoFar(done)...)
	return p
}
