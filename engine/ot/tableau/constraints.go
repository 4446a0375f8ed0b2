package tableau

import (
	"maps"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/styled"
)

// NewConstraint returns a constraint whose kind is guessed from its name.
func NewConstraint(name styled.Text) Constraint {
	return Constraint{ID: NewID(), Name: name, Faithfulness: GuessFaithfulness(name.String())}
}

// Constraint returns constraint k for changing.
func (d *Draft) Constraint(k int) *Constraint {
	d.Constraints = slices.Clone(d.Constraints)
	return &d.Constraints[k]
}

// RenameConstraint renames constraint k. Its kind follows the new name unless
// someone overruled the guess from the old one.
func (d *Draft) RenameConstraint(k int, name styled.Text) {
	c := d.Constraint(k)
	if c.Formal == "" && c.Faithfulness == GuessFaithfulness(c.Name.String()) {
		c.Faithfulness = GuessFaithfulness(name.String())
	}
	if c.Short == c.Name {
		c.Short = ""
	}
	c.Name = name
}

// AddConstraint stores a constraint last, ranks it lowest in every language, and returns its position.
func (d *Draft) AddConstraint(c Constraint) int {
	d.SetConstraints(append(slices.Clone(d.Constraints), c))
	return len(d.Constraints) - 1
}

// DuplicateConstraint adds a copy of constraint k, with its marks and weights,
// beside it in every ranking, and returns its position.
func (d *Draft) DuplicateConstraint(k int) int {
	c := d.Constraints[k]
	c.ID, c.Name, c.Short = NewID(), c.Name+"′", ""
	twin := d.AddConstraint(c)
	d.eachCandidate(func(c *Candidate) {
		c.Marks[twin] = c.Marks[k] // AddConstraint made these slices anew
		if d.Overridden(c, k) {
			c.Typed = append(slices.Clip(c.Typed), d.Constraints[twin].ID)
		}
		if shown := c.Shown[d.Constraints[k].ID]; shown != "" {
			c.Shown = maps.Clone(c.Shown)
			c.Shown[d.Constraints[twin].ID] = shown
		}
	})
	for l := range d.Languages {
		g := &d.Languages[l].Grammar
		g.Weights[twin], g.Values[twin] = g.Weights[k], g.Values[k]
		g.Ranking = g.Ranking.Move(twin, slices.Index(g.Ranking.Order(), k)+1)
	}
	return twin
}

// DeleteConstraint removes constraint k and its column.
func (d *Draft) DeleteConstraint(k int) {
	d.SetConstraints(slices.Delete(slices.Clone(d.Constraints), k, k+1))
}

// SetConstraints replaces the constraints. Marks, rankings and weights follow
// them by identity; new ones have no marks and rank lowest.
func (d *Draft) SetConstraints(constraints []Constraint) {
	old := d.Constraints
	d.Constraints = constraints
	if slices.EqualFunc(old, constraints, func(a, b Constraint) bool { return a.ID == b.ID }) {
		return
	}
	moved := make([]int, len(old)) // each old constraint's new position, or -1
	for k, c := range old {
		moved[k] = slices.IndexFunc(constraints, func(other Constraint) bool { return other.ID == c.ID })
	}
	follow := func(numbers []float64, fresh float64) []float64 {
		next := slices.Repeat([]float64{fresh}, len(constraints))
		for k, to := range moved {
			if to >= 0 {
				next[to] = numbers[k]
			}
		}
		return next
	}
	d.eachCandidate(func(c *Candidate) {
		c.Marks, c.Shown = follow(c.Marks, 0), maps.Clone(c.Shown)
		maps.DeleteFunc(c.Shown, func(id ID, _ styled.Text) bool {
			return !slices.ContainsFunc(constraints, func(kept Constraint) bool { return kept.ID == id })
		})
	})
	for l := range d.Languages {
		g := &d.Languages[l].Grammar
		g.Weights, g.Values = follow(g.Weights, defaultWeight), follow(g.Values, defaultValue)
		g.Ranking = followRanking(g.Ranking, moved, len(constraints))
	}
	var fixed []ot.Domination
	for _, f := range d.Fixed {
		if moved[f.Higher] >= 0 && moved[f.Lower] >= 0 {
			fixed = append(fixed, ot.Domination{Higher: moved[f.Higher], Lower: moved[f.Lower]})
		}
	}
	d.Fixed = fixed
}

func followRanking(r ot.Ranking, moved []int, n int) ot.Ranking {
	var next ot.Ranking
	for _, stratum := range r {
		var kept []int
		for _, k := range stratum {
			if moved[k] >= 0 {
				kept = append(kept, moved[k])
			}
		}
		if kept != nil {
			next = append(next, kept)
		}
	}
	for k := range n {
		if !slices.Contains(moved, k) {
			next = append(next, []int{k})
		}
	}
	return next
}

// FixedAbove reports whether the fixed rankings put one constraint above
// another, directly or through others.
func (s *Set) FixedAbove(higher, lower int) bool {
	below := []int{higher}
	for i := 0; i < len(below); i++ {
		for _, f := range s.Fixed {
			if f.Higher == below[i] && !slices.Contains(below[1:], f.Lower) {
				below = append(below, f.Lower)
			}
		}
	}
	return slices.Contains(below[1:], lower)
}
