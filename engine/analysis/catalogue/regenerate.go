package catalogue

import (
	"cmp"
	"fmt"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// theoryOf returns the theory whose contenders an analysis needs, or OT if it is none of the weighted ones.
func theoryOf(a *analysis.Analysis, saved project.Analysis) ot.Theory {
	if f, ok := a.Field("theory"); ok && a.Theory == analysis.ChosenTheory {
		return ot.Theory(f.Value(saved.Settings))
	}
	return cmp.Or(a.Theory, ot.OT)
}

// regenerate gives a job the contenders of its own theory, where its tableaux were
// generated for a narrower one. It returns what to add to the result on that account.
func regenerate(job *analysis.Job, a *analysis.Analysis, saved project.Analysis) (tell func(*analysis.Result), err error) {
	set, theory := job.Set, theoryOf(a, saved)
	if set == nil || set.GeneratedFor == "" || !set.Counts() || tableau.Covers(set.GeneratedFor, theory) {
		return func(*analysis.Result) {}, nil
	}
	why := styled.Sprintf("These candidates were generated for %s, and %s can choose others.", set.GeneratedFor.Title(), theory.Title())
	say := func(r *analysis.Result, text styled.Text) {
		r.Report.Blocks = slices.Insert(r.Report.Blocks, min(1, len(r.Report.Blocks)), report.Block(report.Paragraph(why+" "+text)))
	}
	if len(set.Unknowable()) > 0 {
		return func(r *analysis.Result) { say(r, "They could not be added, since some columns are typed by hand.") }, nil
	}
	full, bound, err := set.Complete(job.Context, theory, 0, len(set.Inputs), nil)
	if err != nil {
		return nil, fmt.Errorf("the candidates had to be generated again for %s, but %w", theory.Title(), err)
	}
	job.Set = full
	return func(r *analysis.Result) {
		added := full.Size() - set.Size()
		if added <= 0 {
			return
		}
		say(r, "So this result includes "+styled.Count(added, "more candidate")+", listed after the others. "+styled.Literal(bound))
		r.Offers = append(r.Offers, analysis.Offer{Label: "Add the new candidates to the tableaux", Apply: func(p *project.Project) (*project.Project, tableau.ID) {
			if t, ok := p.FindTableaux(saved.Document); ok && slices.Equal(t.Set.Inputs, set.Inputs) && slices.Equal(t.Set.Constraints, set.Constraints) {
				p = p.WithSet(t.ID, t.Set.Edit(func(d *tableau.Draft) { d.Inputs, d.GeneratedFor = slices.Clone(full.Inputs), theory }))
			}
			return p, saved.Document
		}})
	}, nil
}
