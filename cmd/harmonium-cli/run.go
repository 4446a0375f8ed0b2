package main

import (
	"context"
	"errors"
	"fmt"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/report"
)

type runProject struct {
	Project string  `arg:"" help:"A Harmonium project."`
	Seed    *uint64 `placeholder:"N" help:"Use this seed in place of the saved ones."`
	Output  output  `embed:""`
}

type projectResults struct {
	Title    string   `json:"title"`
	Analyses []merged `json:"analyses"`
}

type savedResult struct {
	Title string `json:"title"`
	Error string `json:"error,omitempty"`
}

func (c *runProject) Run() error {
	if err := c.Output.prepare([]string{c.Project}); err != nil {
		return err
	}
	opened, err := exchange.OpenPaths(formats.Options{}, c.Project)
	if err != nil {
		return err
	}
	if opened.Path == "" {
		return fmt.Errorf("%s is not a Harmonium project, so it has no saved analyses; name one, as in “%s rank %[1]s”", c.Project, program)
	}
	note(opened.Notes...)
	p := opened.Project
	if len(p.Analyses) == 0 {
		note(c.Project + " has no saved analyses.")
	}
	if c.Seed != nil {
		if err := checkSeed(*c.Seed); err != nil {
			return err
		}
		for _, saved := range p.Analyses {
			saved.Seed = *c.Seed
			p = p.WithAnalysis(saved)
		}
	}
	outcomes, err := watch(func(ctx context.Context, control *analysis.Control) ([]catalogue.Outcome, error) {
		return catalogue.RunAll(ctx, p, control)
	})
	if err != nil {
		return err
	}

	results, failures := projectResults{Title: p.Title}, []error(nil)
	for _, o := range outcomes {
		heading, data := savedResult{Title: o.Title()}, any(nil)
		if o.Err != nil {
			heading.Error, failures = o.Err.Error(), append(failures, fmt.Errorf("%s, “%s”: %w", c.Project, o.Title(), o.Err))
		} else {
			data = o.Result.Data
		}
		results.Analyses = append(results.Analyses, merged{data, heading, provenanceOf(o.Saved)})
	}
	err = c.Output.deliver(func() any { return results }, func() report.Report { return catalogue.Report(p, outcomes) })
	return errors.Join(append(failures, err)...)
}
