package analysis

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"

	"harmonium/engine/document"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Seeds stay below 2⁵³, so that they survive JSON.
const (
	DefaultSeed = 1
	MaxSeed     = 1<<53 - 1
)

// Job is one run's view of the world: a snapshot of its documents and a seed.
type Job struct {
	Context context.Context
	// Set is for an analysis that reads tableaux, and Document for one that reads another kind.
	Set      *tableau.Set
	Document *document.Document
	Library
	// Language is the position of the language whose winners and frequencies count.
	Language int
	Seed     uint64
	// Repeats is for an analysis that repeats itself. At 0 it runs once.
	Repeats int
	// Control is nil where nobody watches.
	Control *Control
	// Memory is nil where nothing is run twice.
	Memory *Memory
}

// Data returns the tableaux as the methods take them.
func (j *Job) Data() ot.Data { return j.Set.Data(j.Language) }

// TaskSeed derives the seed of one of a run's parallel tasks, so that the
// result does not depend on the number of cores.
func (j *Job) TaskSeed(task int) uint64 {
	return rand.NewPCG(j.Seed, uint64(task)).Uint64() & MaxSeed
}

// RepeatSeed gives the first repeat the job's own seed, so that it matches a single run.
func (j *Job) RepeatSeed(repeat int) uint64 {
	if repeat == 0 {
		return j.Seed
	}
	return j.TaskSeed(repeat)
}

// Step is called between a run's steps. It waits while the run is paused or
// ahead of its pace, and fails once the run is stopped. It calls snapshot only
// when a watcher is ready for one; the snapshot must share nothing that the
// run goes on to change.
func (j *Job) Step(snapshot func() Progress) error {
	if j.Control != nil {
		j.Control.step(j.Context, snapshot)
	}
	return j.Context.Err()
}

// Paused reports whether the run is being taken step by step, so that it can make its steps small.
func (j *Job) Paused() bool {
	if j.Control == nil {
		return false
	}
	j.Control.mu.Lock()
	defer j.Control.mu.Unlock()
	return j.Control.paused
}

// OnTouch has touches on the run's reports given to handle. That is called
// within [Job.Step], also while the run is paused, and a new snapshot follows.
func (j *Job) OnTouch(handle func(Touch)) {
	if j.Control != nil {
		j.Control.handle = handle
	}
}

// Run runs the analysis, and ends its report with the settings and the seed.
// A panic in it comes back as an error.
func (a *Analysis) Run(job *Job, settings Settings) (result *Result, err error) {
	defer Recover(&err)
	if result, err = a.run(job, settings); err != nil {
		return nil, err
	}
	result.Report.Title = a.Title
	if stated := a.state(job, settings); stated != "" {
		result.Report.Add(report.Note(stated))
	}
	return result, nil
}

// Recover, when deferred, turns a panic into an error. Each goroutine of a run needs it.
func Recover(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("a fault in Harmonium stopped this analysis, and your data are unharmed: %v", r)
	}
}

func (a *Analysis) state(job *Job, settings Settings) styled.Text {
	var parts []styled.Text
	if job.Set != nil && len(job.Set.Languages) > 1 {
		parts = append(parts, "Language: "+styled.Literal(job.Set.Languages[job.Language].Name))
	}
	for _, f := range a.Fields {
		value := f.Value(settings)
		for _, c := range f.Choices {
			if c.Value == value {
				value = c.Label
			}
		}
		if f.Type == BoolField {
			on, _ := strconv.ParseBool(value)
			value = map[bool]string{true: "yes", false: "no"}[on]
		}
		if value != "" && a.Matters(f, settings) {
			parts = append(parts, styled.Literal(f.Label+": "+value))
		}
	}
	if a.Random {
		parts = append(parts, styled.Sprintf("Seed: %d", job.Seed))
	}
	return styled.Join(parts, " · ")
}
