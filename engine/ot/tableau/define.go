package tableau

import (
	"cmp"
	"slices"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/styled"
)

// FromLibrary returns a constraint that counts itself as a library entry says.
func FromLibrary(e constraint.Entry) Constraint {
	c := Constraint{ID: NewID(), Name: styled.Literal(e.Name), Family: e.Family, Definition: e.Prose, Formal: e.Notation}
	c.Faithfulness = (&Set{Constraints: []Constraint{c}}).IsFaithfulness(0)
	return c
}

// IsFaithfulness says what kind constraint k is by its formal definition, or failing that by its name.
func (s *Set) IsFaithfulness(k int) bool {
	if rule, _ := s.Compiled(k); rule != nil {
		return rule.Faithfulness()
	}
	return GuessFaithfulness(s.Constraints[k].Name.String())
}

// Define gives constraint k a formal definition, whose counts replace the
// column. With a blank one the column keeps its marks, as if they had been typed.
func (d *Draft) Define(k int, formal string) {
	c := d.Constraint(k)
	if formal != "" && formal != c.Formal && slices.ContainsFunc(constraint.Library(), func(e constraint.Entry) bool { return e.Prose == c.Definition }) {
		c.Definition = "" // the library's words no longer hold
	}
	c.Formal = formal
	if rule, _ := d.Compiled(k); rule != nil {
		d.Constraints[k].Faithfulness = rule.Faithfulness()
	}
}

// Recount takes back a number that was typed over a computed one.
func (d *Draft) Recount(i, j, k int) {
	if d.Overridden(d.Inputs[i].Candidates[j], k) {
		c, id := d.Candidate(i, j), d.Constraints[k].ID
		c.Typed = slices.DeleteFunc(slices.Clone(c.Typed), func(typed ID) bool { return typed == id })
		delete(c.Shown, id)
	}
}

// Count returns what the definition of constraint k gives a candidate, whatever its cell holds.
func (s *Set) Count(k int, input, candidate styled.Text) (float64, error) {
	rule, err := s.Compiled(k)
	if rule == nil || candidate == "" {
		return 0, err
	}
	form, err := s.Read(input, candidate)
	if err != nil {
		return 0, err
	}
	return float64(rule.Count(form)), nil
}

// KeepMarks makes the marks in a computed column override its counts wherever
// they differ, for the inputs in the range from, to. It is for marks that were
// typed elsewhere, and brought here.
func (d *Draft) KeepMarks(k, from, to int) {
	for i := from; i < to && d.Constraints[k].Formal != ""; i++ {
		for j, c := range d.Inputs[i].Candidates {
			if marks, err := d.Count(k, d.Inputs[i].Form, c.Form); err != nil || marks != c.Marks[k] {
				d.SetMarks(i, j, k, c.Marks[k], c.Shown[d.Constraints[k].ID])
			}
		}
	}
}

// Disagreement is a typed cell that a definition would change.
type Disagreement struct {
	Input, Candidate, Constraint int
	Typed, Counted               float64
	// Fault says why the cell could not be counted.
	Fault error
}

// Disagreements compares the columns that are typed by hand with their counts in
// next, which is the set after some were defined. A column in which nothing was typed has none.
func (s *Set) Disagreements(next *Set) []Disagreement {
	var found []Disagreement
	for _, k := range s.ByHand() {
		if next.Constraints[k].Formal == "" || !s.Violated(k) {
			continue
		}
		for i, in := range next.Inputs {
			for j, c := range in.Candidates {
				if typed, fault := s.Inputs[i].Candidates[j].Marks[k], next.Fault(c, k); typed != c.Marks[k] || fault != nil {
					found = append(found, Disagreement{i, j, k, typed, c.Marks[k], fault})
				}
			}
		}
	}
	return found
}

// Offer returns the library's entry for the name of a constraint that is counted by hand.
func (s *Set) Offer(k int) (constraint.Entry, bool) {
	if c := s.Constraints[k]; c.Formal == "" && c.Name != "" {
		return constraint.Lookup(c.Name.String())
	}
	return constraint.Entry{}, false
}

// Adopt gives constraint k a library entry's definition. It keeps a name, a family and prose of its own.
func (d *Draft) Adopt(k int, e constraint.Entry) {
	d.Define(k, e.Notation)
	c := &d.Constraints[k]
	c.Name, c.Family, c.Definition = cmp.Or(c.Name, styled.Literal(e.Name)), cmp.Or(c.Family, e.Family), cmp.Or(c.Definition, e.Prose)
}

// Unused returns a column with no name, definition or marks, or -1.
func (s *Set) Unused() int {
	for k, c := range s.Constraints {
		if c.Name == "" && c.Formal == "" && !s.Violated(k) {
			return k
		}
	}
	return -1
}

// Meaning says what constraint k counts: its formal definition as a sentence, or else its author's words.
func (s *Set) Meaning(k int) string {
	if rule, _ := s.Compiled(k); rule != nil {
		return rule.Sentence()
	}
	return s.Constraints[k].Definition
}
