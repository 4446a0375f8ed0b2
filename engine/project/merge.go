package project

import (
	"slices"

	"harmonium/engine/ot/tableau"
)

// merge prepares a set for sharing constraints. It returns the set with the
// identities of its constraints' counterparts, and the shared constraints
// followed by those that only the set has. A blank column is left out.
func merge(set *tableau.Set, shared []tableau.Constraint) (*tableau.Set, []tableau.Constraint) {
	own, all := slices.Clone(set.Constraints), slices.Clone(shared)
	taken := make([]bool, len(shared))
	for k, c := range own {
		// An identity alone could be a coincidence, since the set may come from another file.
		at := counterpart(shared, taken, func(s tableau.Constraint) bool { return s.ID == c.ID && s.Name == c.Name })
		if at < 0 && c.Name != "" {
			at = counterpart(shared, taken, func(s tableau.Constraint) bool { return s.Name == c.Name })
		}
		if at >= 0 {
			own[k], taken[at] = shared[at], true
			continue
		}
		own[k].ID = tableau.NewID()
		if c.Name != "" || set.Violated(k) {
			all = append(all, own[k])
		}
	}
	return set.Edit(func(d *tableau.Draft) {
		d.Constraints = own
		ids := map[tableau.ID]tableau.ID{}
		for k, old := range set.Constraints {
			ids[old.ID] = own[k].ID
		}
		for i, in := range set.Inputs {
			for j, c := range in.Candidates {
				if len(c.Shown)+len(c.Typed) > 0 {
					d.Candidate(i, j).Rekey(ids)
				}
			}
		}
		for k, old := range set.Constraints {
			if old.Formal == "" && set.Violated(k) {
				d.KeepMarks(k, 0, len(d.Inputs))
			}
		}
	}), all
}

func counterpart(shared []tableau.Constraint, taken []bool, matches func(tableau.Constraint) bool) int {
	for at, c := range shared {
		if !taken[at] && matches(c) {
			return at
		}
	}
	return -1
}
