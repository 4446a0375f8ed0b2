// Package catalogue lists every analysis, and runs those that a project has
// saved. The window and the command line both go through it, so they give the
// same results.
package catalogue

//go:generate go test -run TestReferencePage -update

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/candidates"
	"harmonium/engine/analysis/categorical"
	"harmonium/engine/analysis/connectionist"
	"harmonium/engine/analysis/corpus"
	"harmonium/engine/analysis/exercise"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/analysis/harmonic"
	"harmonium/engine/analysis/morphology"
	"harmonium/engine/analysis/phonotactic"
	"harmonium/engine/analysis/probabilistic"
	"harmonium/engine/analysis/sampling"
	"harmonium/engine/analysis/sweep"
	"harmonium/engine/analysis/syllabic"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// All lists the analyses in the order of the menu, with those of one group together.
func All() []*analysis.Analysis { return slices.Clone(ordered()) }

var ordered = sync.OnceValue(func() []*analysis.Analysis {
	all := slices.Concat(
		categorical.All,
		candidates.All,
		probabilistic.All,
		exercise.All,
		harmonic.All,
		syllabic.All,
		connectionist.All,
		grammars.All,
		sampling.All,
		corpus.All,
		morphology.All,
		phonotactic.All,
	)
	first := map[string]int{}
	for i, a := range slices.Backward(all) {
		first[a.Group] = i
	}
	slices.SortStableFunc(all, func(a, b *analysis.Analysis) int { return first[a.Group] - first[b.Group] })
	return all
})

// Find looks up an analysis by its name.
func Find(name string) (*analysis.Analysis, bool) {
	for _, a := range ordered() {
		if a.Name == name {
			return a, true
		}
	}
	return nil, false
}

// Run runs a saved analysis on a project's documents, with its repeats and its
// sweep. The analysis need not be in the project, and control may be nil.
func Run(ctx context.Context, p *project.Project, saved project.Analysis, control *analysis.Control) (*analysis.Result, error) {
	return RunAgain(ctx, p, saved, control, nil)
}

// RunAgain is [Run] with the memory of earlier runs.
func RunAgain(ctx context.Context, p *project.Project, saved project.Analysis, control *analysis.Control, memory *analysis.Memory) (*analysis.Result, error) {
	a, ok := Find(saved.Name)
	if !ok {
		return nil, fmt.Errorf("this version of Harmonium has no analysis called “%s”; check the spelling, or update Harmonium", saved.Name)
	}
	job := &analysis.Job{Context: ctx, Library: Library(p.Recounted()), Seed: saved.Seed, Control: control, Memory: memory}
	if err := give(job, a, saved); err != nil {
		return nil, err
	}
	tell, err := regenerate(job, a, saved)
	if err != nil {
		return nil, err
	}
	result, err := run(a, job, saved)
	if err != nil {
		return nil, err
	}
	tell(result)
	for _, name := range slices.Sorted(maps.Keys(saved.Settings)) {
		if _, known := a.Field(name); !known {
			result.Report.Add(report.Note(styled.Sprintf("The saved setting “%s” had no effect, since this analysis has none of that name.", styled.Literal(name))))
		}
	}
	return result, nil
}

// give gives a job the document that its analysis reads.
func give(job *analysis.Job, a *analysis.Analysis, saved project.Analysis) (err error) {
	switch d := job.Project.FindDocument(saved.Document); {
	case a.Reads == "":
	case a.Reads == analysis.Tableaux:
		t, ok := job.Project.FindTableaux(saved.Document)
		if !ok {
			return fmt.Errorf("“%s” has no tableaux to work on; add some to the project", a.Title)
		}
		job.Set, job.Language = t.Set, t.Language(saved.Language)
		err = job.Project.CheckCounts(t)
	case d == nil || d.Kind != a.Reads:
		return fmt.Errorf("“%s” has no document of the kind “%s” to work on; add one to the project", a.Title, a.Reads)
	default:
		job.Document, err = job.Unbundle(d)
	}
	return err
}

// Sweeps reports whether a saved analysis runs more than once, and so gives a
// [sweep.Summary]. Repeating one that ignores its seed would show nothing new.
func Sweeps(a *analysis.Analysis, saved project.Analysis) bool {
	return saved.Sweep != "" || saved.Repeats > 1 && a.Random && !a.Repeats
}

func run(a *analysis.Analysis, job *analysis.Job, saved project.Analysis) (*analysis.Result, error) {
	if !Sweeps(a, saved) {
		job.Repeats = min(saved.Repeats, sweep.MaxRuns)
		return a.Run(job, saved.Settings)
	}
	plan := sweep.Plan{Repeats: saved.Repeats, Setting: saved.Sweep}
	if field, ok := a.Field(saved.Sweep); ok {
		var err error
		if plan.Values, err = sweep.ParseValues(field, saved.SweepValues); err != nil {
			return nil, err
		}
	}
	return sweep.Run(a, job, saved.Settings, plan)
}
