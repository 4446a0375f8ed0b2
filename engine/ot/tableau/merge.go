package tableau

import (
	"slices"

	"harmonium/engine/styled"
)

// IsBlank reports whether nothing has been typed in the input.
func (in *Input) IsBlank() bool {
	return in.Form == "" && in.Gloss == "" && in.Note == "" && !slices.ContainsFunc(in.Candidates, func(c *Candidate) bool {
		return c.Form != "" || slices.ContainsFunc(c.Marks, func(marks float64) bool { return marks != 0 })
	})
}

// IsBlank reports whether nothing has been typed in the set.
func (s *Set) IsBlank() bool {
	return !slices.ContainsFunc(s.Inputs, func(in *Input) bool { return !in.IsBlank() }) &&
		!slices.ContainsFunc(s.Constraints, func(c Constraint) bool { return c.Name != "" })
}

// Merge puts another set's inputs in at a place, and gives a language their
// winners and frequencies. Constraints are matched by name; those that are new
// take over unused columns, or are added.
func (d *Draft) Merge(other *Set, at, language int) {
	var columns []int
	free := func(name styled.Text) int {
		for k, own := range d.Constraints {
			if own.Name.String() == name.String() && !slices.Contains(columns, k) && (name != "" || !d.Violated(k)) {
				return k
			}
		}
		return -1
	}
	for _, c := range other.Constraints {
		k := free(c.Name)
		if k < 0 {
			if k = free(""); k < 0 {
				k = d.AddConstraint(NewConstraint(""))
			}
			c.ID = d.Constraints[k].ID
			*d.Constraint(k) = c
		}
		columns = append(columns, k)
	}
	inputs := make([]*Input, len(other.Inputs))
	for i, in := range other.Inputs {
		inputs[i] = in.Duplicate()
		for _, c := range inputs[i].Candidates {
			marks, shown, attested := c.Marks, c.Shown, c.In(0)
			c.Marks, c.Shown, c.Attested = make([]float64, len(d.Constraints)), nil, nil
			*c.Attest(language) = attested
			for from, to := range columns {
				c.Marks[to] = marks[from]
				if text, ok := shown[other.Constraints[from].ID]; ok {
					if c.Shown == nil {
						c.Shown = map[ID]styled.Text{}
					}
					c.Shown[d.Constraints[to].ID] = text
				}
			}
		}
	}
	d.Inputs = slices.Insert(d.Inputs, at, inputs...)
}

// Violated reports whether any candidate has marks for constraint k.
func (s *Set) Violated(k int) bool {
	return slices.ContainsFunc(s.Inputs, func(in *Input) bool {
		return slices.ContainsFunc(in.Candidates, func(c *Candidate) bool { return c.Marks[k] != 0 })
	})
}
