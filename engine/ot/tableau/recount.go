package tableau

import (
	"context"
	"slices"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/parallel"
	"harmonium/engine/styled"
)

// Counted returns a set that was put together without [Set.Edit], with its computed cells filled.
func (s *Set) Counted() *Set {
	if !s.Counts() {
		return s
	}
	next := *s
	next.Inputs = slices.Clone(s.Inputs)
	next.recount(&Set{})
	return &next
}

// column is a constraint that counts itself.
type column struct {
	k int
	// was is its position before the edit, or -1 if none of its cells can be trusted.
	was int
	// rule is nil if the definition has a mistake.
	rule *constraint.Constraint
}

type counter struct {
	*Set
	columns []column
	// everywhere is set if inputs that the edit left alone need a look too.
	everywhere bool
}

// recount fills the computed cells that an edit of old has put in doubt, and no
// others. The set's list of inputs must be its own.
func (s *Set) recount(old *Set) {
	if !s.Counts() && !old.Counts() {
		return
	}
	c := newCounter(s, old)
	now, then := s.Inputs, old.Inputs
	if !c.everywhere {
		for len(now) > 0 && len(then) > 0 && now[0] == then[0] {
			now, then = now[1:], then[1:]
		}
		for len(now) > 0 && len(then) > 0 && now[len(now)-1] == then[len(then)-1] {
			now, then = now[:len(now)-1], then[:len(then)-1]
		}
	}
	before := make(map[ID]*Input, len(then))
	for _, in := range then {
		before[in.ID] = in
	}
	const perWorker = 16 // inputs that make a goroutine worth starting
	shares := min(parallel.Workers(), len(now)/perWorker+1)
	parallel.For(context.Background(), shares, func(_, share int) {
		for i := share; i < len(now); i += shares {
			now[i] = c.input(now[i], before[now[i].ID])
		}
	})
}

func newCounter(s, old *Set) *counter {
	c := &counter{Set: s, everywhere: len(s.Constraints) != len(old.Constraints)}
	before := make(map[ID]int, len(old.Constraints))
	for k, own := range old.Constraints {
		before[own.ID] = k
	}
	for k, own := range s.Constraints {
		was, existed := before[own.ID]
		if !existed || old.Constraints[was].Formal != own.Formal || s.Features != old.Features {
			was, c.everywhere = -1, true
		}
		if own.Formal != "" {
			rule, _ := s.Compiled(k)
			c.columns = append(c.columns, column{k, was, rule})
		}
	}
	return c
}

// input returns in, or a copy if any of its cells must change. It may have had no earlier state.
func (c *counter) input(in, was *Input) *Input {
	if in == was && !c.everywhere {
		return in
	}
	var earlier []*Candidate
	if was != nil && was.Form == in.Form {
		earlier = was.Candidates
	}
	var byID map[ID]*Candidate
	find := func(j int) *Candidate {
		id := in.Candidates[j].ID
		if j < len(earlier) && earlier[j].ID == id {
			return earlier[j]
		}
		if byID == nil {
			byID = make(map[ID]*Candidate, len(earlier))
			for _, candidate := range earlier {
				byID[candidate.ID] = candidate
			}
		}
		return byID[id]
	}
	next, read := in, c.reader(in.Form)
	for j, candidate := range in.Candidates {
		counted := c.candidate(candidate, find(j), read)
		if counted != candidate && next == in {
			copied := *in
			copied.Candidates, next = slices.Clone(in.Candidates), &copied
		}
		if counted != candidate {
			next.Candidates[j] = counted
		}
	}
	return next
}

// candidate is [counter.input] for a row.
func (c *counter) candidate(now, was *Candidate, read func(styled.Text) (*constraint.Form, error)) *Candidate {
	if now == was && !c.everywhere {
		return now
	}
	next := now
	own := func() *Candidate {
		if next == now {
			next = now.Clone()
		}
		return next
	}
	if slices.ContainsFunc(now.Typed, c.isByHand) {
		own().Typed = slices.DeleteFunc(slices.Clone(now.Typed), c.isByHand)
	}
	var form *constraint.Form
	fault, unread := now.Fault, true
	if len(c.columns) == 0 || now.Form == "" {
		fault, unread = nil, false
	}
	for _, col := range c.columns {
		id := c.Constraints[col.k].ID
		if c.Overridden(now, col.k) || was != nil && was.Form == now.Form && col.was >= 0 &&
			was.Marks[col.was] == now.Marks[col.k] && !slices.Contains(was.Typed, id) {
			continue
		}
		if unread {
			form, fault = read(now.Form)
			unread = false
		}
		marks := 0.0
		if fault == nil && form != nil && col.rule != nil {
			marks = float64(col.rule.Count(form))
		}
		if marks != now.Marks[col.k] {
			own().Marks[col.k] = marks
			delete(next.Shown, id)
		}
	}
	if fault != nil || now.Fault != nil {
		own().Fault = fault
	}
	return next
}
