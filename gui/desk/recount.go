package desk

import (
	"context"

	"harmonium/engine/project"
)

// LiveCandidates is how many candidates are recounted at each keystroke.
const LiveCandidates = 2000

// CountsSlowly reports whether the project has too many candidates to recount while the window waits.
func (d *Desk) CountsSlowly() bool {
	size := 0
	for _, t := range d.History.Committed().Tableaux {
		size += t.Set.Size()
	}
	return size > LiveCandidates
}

// Counted returns a project recounted, if that is quick. Otherwise [Desk.CatchUp] does it later.
func (d *Desk) Counted(p *project.Project) *project.Project {
	if d.CountsSlowly() {
		return p
	}
	return p.Recounted()
}

// CatchUp recounts, in the background, the tableaux that an edit of their feature table left behind.
func (d *Desk) CatchUp() {
	history := d.History
	p := history.Committed()
	if history.Current() != p || !p.Stale() {
		return
	}
	d.recounting.Run(d.Background, func(ctx context.Context) {
		next := p.Recounted()
		d.Deliver(ctx, func() {
			if d.History == history && history.Current() == p {
				history.Amend(next)
			}
		})
	})
}
