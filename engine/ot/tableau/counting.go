package tableau

import (
	"cmp"
	"fmt"
	"slices"

	"harmonium/engine/phonology"
)

// Table returns the feature table that the set goes by.
func (s *Set) Table() *phonology.Table {
	if s.Features != nil {
		return s.Features
	}
	return phonology.IPA()
}

// Counts reports whether any column counts itself.
func (s *Set) Counts() bool {
	return slices.ContainsFunc(s.Constraints, func(c Constraint) bool { return c.Formal != "" })
}

// ByHand lists the constraints whose marks are typed.
func (s *Set) ByHand() []int {
	var typed []int
	for k, c := range s.Constraints {
		if c.Formal == "" {
			typed = append(typed, k)
		}
	}
	return typed
}

// Overridden reports whether a typed number stands in a computed cell.
func (s *Set) Overridden(c *Candidate, k int) bool {
	return slices.Contains(c.Typed, s.Constraints[k].ID)
}

// Computed reports whether a cell holds what its constraint's definition counts.
func (s *Set) Computed(c *Candidate, k int) bool {
	return s.Constraints[k].Formal != "" && !s.Overridden(c, k)
}

// Lacks reports whether a candidate has a computed cell that could not be counted.
func (s *Set) Lacks(c *Candidate) bool {
	for k := 0; c.Fault != nil && k < len(s.Constraints); k++ {
		if s.Computed(c, k) {
			return true
		}
	}
	return false
}

// Counted returns a set that was built by hand with its computed cells filled. [Set.Edit] keeps them so.
func (s *Set) Counted() *Set { return s }

// Uncounted returns the first mistake that leaves computed cells empty.
func (s *Set) Uncounted() error {
	for _, in := range s.Inputs {
		if j := slices.IndexFunc(in.Candidates, s.Lacks); j >= 0 {
			c := in.Candidates[j]
			return fmt.Errorf("the violations of [%s] for /%s/ cannot be counted: %w", cmp.Or(c.Form.String()), in.Form.String(), c.Fault)
		}
	}
	return nil
}
