package tableau

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/phonology"
	"harmonium/engine/styled"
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

// isByHand is also true of a constraint that is gone.
func (s *Set) isByHand(id ID) bool {
	return !slices.ContainsFunc(s.Constraints, func(c Constraint) bool { return c.ID == id && c.Formal != "" })
}

// Overridden reports whether a typed number stands in a column that counts itself.
func (s *Set) Overridden(c *Candidate, k int) bool {
	return slices.Contains(c.Typed, s.Constraints[k].ID)
}

// Computed reports whether a cell is filled by its constraint's definition.
func (s *Set) Computed(c *Candidate, k int) bool {
	return s.Constraints[k].Formal != "" && !s.Overridden(c, k)
}

// Fault says why a computed cell could not be counted, and so holds 0.
func (s *Set) Fault(c *Candidate, k int) error {
	if !s.Computed(c, k) || c.Form == "" {
		return nil
	}
	if _, err := s.Compiled(k); err != nil {
		return err
	}
	return c.Fault
}

// Lacks reports whether a candidate's form left a computed cell empty.
func (s *Set) Lacks(c *Candidate) bool {
	for k := 0; c.Fault != nil && k < len(s.Constraints); k++ {
		if s.Computed(c, k) {
			return true
		}
	}
	return false
}

// Undecided reports whether any of an input's computed cells could not be counted.
func (s *Set) Undecided(in *Input) bool {
	if !s.Counts() {
		return false
	}
	_, err := s.Definitions()
	return err != nil || slices.ContainsFunc(in.Candidates, s.Lacks)
}

// Uncounted returns the first mistake that leaves computed cells empty.
func (s *Set) Uncounted() error {
	if !s.Counts() {
		return nil
	}
	if _, err := s.Definitions(); err != nil {
		return err
	}
	for _, in := range s.Inputs {
		if j := slices.IndexFunc(in.Candidates, s.Lacks); j >= 0 {
			c := in.Candidates[j]
			return fmt.Errorf("%s, a candidate for %s, cannot be counted: %w", styled.Output(c.Form).String(), styled.Input(in.Form).String(), c.Fault)
		}
	}
	return nil
}

type notation struct {
	formal string
	table  *phonology.Table
}

type parsed struct {
	constraint *constraint.Constraint
	err        error
}

// compiled spares parsing every definition at each keystroke.
var compiled struct {
	sync.Mutex
	known map[notation]parsed
}

// Compiled returns the formal definition of constraint k, or nil if its marks are typed.
func (s *Set) Compiled(k int) (*constraint.Constraint, error) {
	key := notation{s.Constraints[k].Formal, s.Features}
	if key.formal == "" {
		return nil, nil
	}
	compiled.Lock()
	defer compiled.Unlock()
	p, ok := compiled.known[key]
	if !ok {
		if compiled.known == nil || len(compiled.known) > 2*MaxConstraints {
			compiled.known = map[notation]parsed{}
		}
		p.constraint, p.err = constraint.Parse(key.formal, s.Table())
		compiled.known[key] = p
	}
	return p.constraint, p.err
}

// Spelling returns a form as plain text, in which digits set as subscripts are still indices.
func Spelling(form styled.Text) string {
	if form.IsPlain() {
		return string(form)
	}
	var b strings.Builder
	for run := range form.Runs() {
		for _, r := range run.Text {
			if run.Style&styled.Subscript != 0 && '0' <= r && r <= '9' {
				r += '₀' - '0'
			}
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Read returns a candidate's form with its correspondence to an input. Under a blank input it is its own.
func (s *Set) Read(input, candidate styled.Text) (*constraint.Form, error) {
	return s.reader(input)(candidate)
}

// ReadInput returns an input's form.
func (s *Set) ReadInput(input styled.Text) (*constraint.Input, error) {
	return constraint.ReadInput(Spelling(input), s.Table())
}

// reader returns [Set.Read] for one input, which it reads once at most.
func (s *Set) reader(input styled.Text) func(candidate styled.Text) (*constraint.Form, error) {
	read := sync.OnceValues(func() (*constraint.Input, error) { return s.ReadInput(input) })
	return func(candidate styled.Text) (*constraint.Form, error) {
		in, err := read()
		if input == "" {
			in, err = s.ReadInput(candidate)
		}
		if err != nil {
			return nil, err
		}
		return in.Candidate(Spelling(candidate))
	}
}

// Violations finds where a candidate violates a constraint. The spans are in the forms' [styled.Text.String].
func (s *Set) Violations(rule *constraint.Constraint, input, candidate styled.Text) ([]constraint.Violation, error) {
	form, err := s.Read(input, candidate)
	if err != nil {
		return nil, err
	}
	found := rule.Violations(form)
	for i, v := range found {
		found[i].Output, found[i].Input = unspell(v.Output, candidate), unspell(v.Input, input)
	}
	return found, nil
}

// unspell moves spans from a form's [Spelling] to its plain text, which has as many runes.
func unspell(spans []constraint.Span, form styled.Text) []constraint.Span {
	if form == "" {
		return nil
	}
	spelled, plain := Spelling(form), []rune(form.String())
	at := func(offset int) int { return len(string(plain[:utf8.RuneCountInString(spelled[:offset])])) }
	moved := make([]constraint.Span, len(spans))
	for i, span := range spans {
		moved[i] = constraint.Span{Start: at(span.Start), End: at(span.End)}
	}
	return moved
}
