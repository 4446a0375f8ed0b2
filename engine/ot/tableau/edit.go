package tableau

import (
	"maps"
	"slices"

	"harmonium/engine/styled"
)

// Blank returns the set that a new project starts from: one unnamed input with
// two candidates, and two unnamed constraints.
func Blank() *Set {
	s := &Set{Constraints: []Constraint{{ID: NewID()}, {ID: NewID()}}, Languages: []Language{NewLanguage(FirstLanguage, 2)}}
	in := s.NewInput("")
	in.Candidates = append(in.Candidates, s.NewCandidate(""))
	s.Inputs = []*Input{in}
	return s
}

// NewCandidate returns a candidate without violations that fits the set.
func (s *Set) NewCandidate(form styled.Text) *Candidate {
	return &Candidate{ID: NewID(), Form: form, Marks: make([]float64, len(s.Constraints))}
}

// NewInput returns an input with one blank candidate that fits the set.
func (s *Set) NewInput(form styled.Text) *Input {
	return &Input{ID: NewID(), Form: form, Weight: 1, Candidates: []*Candidate{s.NewCandidate("")}}
}

// Duplicate returns a copy with an identity of its own.
func (c *Candidate) Duplicate() *Candidate {
	twin := c.Clone() // a draft may go on to change the original's marks
	twin.ID = NewID()
	return twin
}

// Duplicate returns a copy with identities of its own.
func (in *Input) Duplicate() *Input {
	twin := *in
	twin.ID, twin.Candidates = NewID(), make([]*Candidate, len(in.Candidates))
	for i, c := range in.Candidates {
		twin.Candidates[i] = c.Duplicate()
	}
	return &twin
}

// Clone returns a copy, of the same identity, that may be changed.
func (c *Candidate) Clone() *Candidate {
	clone := *c
	clone.Marks, clone.Shown, clone.Attested = slices.Clone(c.Marks), maps.Clone(c.Shown), slices.Clone(c.Attested)
	return &clone
}

// Attest returns a language's attestation for changing. The candidate must be a clone.
func (c *Candidate) Attest(language int) *Attestation {
	for len(c.Attested) <= language {
		c.Attested = append(c.Attested, Attestation{})
	}
	return &c.Attested[language]
}

// Draft is a set under change. It copies each part on its first change, so an
// edit to many cells costs no more than those cells.
type Draft struct {
	*Set
	inputs     map[*Input]bool
	candidates map[*Candidate]bool
}

// Edit returns the set after change. The draft's lists of inputs and languages
// are its own; reach anything deeper through its methods. Computed cells
// follow once change has returned.
func (s *Set) Edit(change func(*Draft)) *Set {
	next := *s
	next.Inputs, next.Languages = slices.Clone(s.Inputs), slices.Clone(s.Languages)
	change(&Draft{&next, map[*Input]bool{}, map[*Candidate]bool{}})
	next.recount(s)
	return &next
}

// Input returns input i for changing, along with its list of candidates.
func (d *Draft) Input(i int) *Input {
	if !d.inputs[d.Inputs[i]] {
		in := *d.Inputs[i]
		in.Candidates = slices.Clone(in.Candidates)
		d.Inputs[i], d.inputs[&in] = &in, true
	}
	return d.Inputs[i]
}

// Candidate returns candidate j of input i for changing.
func (d *Draft) Candidate(i, j int) *Candidate {
	in := d.Input(i)
	if !d.candidates[in.Candidates[j]] {
		in.Candidates[j] = in.Candidates[j].Clone()
		d.candidates[in.Candidates[j]] = true
	}
	return in.Candidates[j]
}

// SetMarks fills a cell with a number and, optionally, the text to show for it.
// In a column that counts itself, that overrides the count.
func (d *Draft) SetMarks(i, j, k int, marks float64, shown styled.Text) {
	c, id := d.Candidate(i, j), d.Constraints[k].ID
	if c.Marks[k] = marks; d.Computed(c, k) {
		c.Typed = append(slices.Clip(c.Typed), id)
	}
	delete(c.Shown, id)
	if shown != "" {
		if c.Shown == nil {
			c.Shown = map[ID]styled.Text{}
		}
		c.Shown[id] = shown
	}
}

// SetWinners makes these candidates, and no others, the intended winners of input i.
func (d *Draft) SetWinners(language, i int, winners ...int) {
	for j, c := range d.Inputs[i].Candidates {
		if wins := slices.Contains(winners, j); wins != c.In(language).Winner {
			d.Candidate(i, j).Attest(language).Winner = wins
		}
	}
}

// eachCandidate replaces every candidate by a shallow copy that change has seen.
func (d *Draft) eachCandidate(change func(*Candidate)) {
	for i := range d.Inputs {
		in := d.Input(i)
		copies := make([]Candidate, len(in.Candidates))
		for j, c := range in.Candidates {
			copies[j] = *c
			change(&copies[j])
			in.Candidates[j] = &copies[j]
		}
	}
}

// Move returns the list with the item at from taken out and put in at to.
func Move[T any](list []T, from, to int) []T {
	item := list[from]
	return slices.Insert(slices.Delete(list, from, from+1), to, item)
}
