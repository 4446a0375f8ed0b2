package tableau

import (
	"slices"

	"harmonium/engine/styled"
)

// IsBlank reports whether nothing has been typed in the input.
func (in *Input) IsBlank() bool {
	return in.Form == "" && in.Gloss == "" && in.Note == "" && !slices.ContainsFunc(in.Candidates, func(c *Candidate) bool { return !c.isBlank() })
}

func (c *Candidate) isBlank() bool {
	return c.Form == "" && !slices.ContainsFunc(c.Marks, func(marks float64) bool { return marks != 0 })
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
	ids := map[ID]ID{}
	free := func(name styled.Text) int {
		for k, own := range d.Constraints {
			if own.Name.String() == name.String() && !slices.Contains(columns, k) && (name != "" || !d.Violated(k)) {
				return k
			}
		}
		return -1
	}
	for _, c := range other.Constraints {
		k, id := free(c.Name), c.ID
		if k < 0 {
			if k = free(""); k < 0 {
				k = d.AddConstraint(NewConstraint(""))
			}
			c.ID = d.Constraints[k].ID
			*d.Constraint(k) = c
		}
		columns, ids[id] = append(columns, k), d.Constraints[k].ID
	}
	inputs := make([]*Input, len(other.Inputs))
	for i, in := range other.Inputs {
		inputs[i] = in.Duplicate()
		for _, c := range inputs[i].Candidates {
			marks, attested := c.Marks, c.In(0)
			c.Marks, c.Attested = make([]float64, len(d.Constraints)), nil
			c.Rekey(ids)
			c.Typed = slices.DeleteFunc(c.Typed, d.isByHand)
			*c.Attest(language) = attested
			for from, to := range columns {
				c.Marks[to] = marks[from]
			}
		}
	}
	d.Inputs = slices.Insert(d.Inputs, at, inputs...)
	for from, to := range columns {
		if other.Constraints[from].Formal == "" && other.Violated(from) {
			d.KeepMarks(to, at, at+len(inputs))
		}
	}
}

// Violated reports whether any candidate has marks for constraint k.
func (s *Set) Violated(k int) bool {
	return slices.ContainsFunc(s.Inputs, func(in *Input) bool {
		return slices.ContainsFunc(in.Candidates, func(c *Candidate) bool { return c.Marks[k] != 0 })
	})
}

// Duplicate returns a copy of the set with identities of its own throughout.
func (s *Set) Duplicate() *Set {
	return s.Edit(func(d *Draft) {
		fresh := map[ID]ID{}
		d.Constraints = slices.Clone(d.Constraints)
		for k, c := range d.Constraints {
			fresh[c.ID] = NewID()
			d.Constraints[k].ID = fresh[c.ID]
		}
		for l := range d.Languages {
			d.Languages[l].ID = NewID()
		}
		for i, in := range d.Inputs {
			d.Inputs[i] = in.Duplicate()
			for _, c := range d.Inputs[i].Candidates {
				c.Rekey(fresh)
			}
		}
	})
}

// Rekey moves a clone's shown text and overrides to other constraints' identities.
func (c *Candidate) Rekey(to map[ID]ID) {
	shown, typed := c.Shown, c.Typed
	c.Shown, c.Typed = nil, nil
	for id, text := range shown {
		if to[id] != 0 && c.Shown == nil {
			c.Shown = map[ID]styled.Text{}
		}
		if to[id] != 0 {
			c.Shown[to[id]] = text
		}
	}
	for _, id := range typed {
		if to[id] != 0 {
			c.Typed = append(c.Typed, to[id])
		}
	}
}
