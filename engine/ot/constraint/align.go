package constraint

import "slices"

// slot returns the part of a slot that shows the edge.
func (e Edge) slot() Slot {
	var s Slot
	if e.Side != Right {
		s.Opens = e.Of.position()
	}
	if e.Side != Left {
		s.Closes = e.Of.position()
	}
	return s
}

func (e Edge) on(s Slot) bool { return s.And(e.slot()) != Slot{} }

// unit returns the part of a slot that one segment of each such domain has.
func unit(d Domain) Slot {
	switch d {
	case "", Segment:
		return Slot{}
	case Syllable:
		return Slot{At: Peak}
	}
	return Slot{Opens: d.position()}
}

// aligner counts Generalized Alignment (McCarthy and Prince 1993): for each
// Edge, the units between it and the nearest To.
type aligner struct {
	Rule
	indexed scope
}

// ruler is an aligner's state. Marks are charged as the units go by.
type ruler struct {
	// met says that a To has gone by, and since counts the units from it, or from the start.
	met   bool
	since int
	// owed is what the edges so far add if the form has no To at all.
	owed int
	// waiting has, for each edge with no To after it yet, the most that it can still cost.
	waiting []byte
}

const unbounded = 255

func readRuler(s State) ruler {
	if s == "" {
		return ruler{}
	}
	return ruler{s[0] == 1, int(s[1]), int(s[2]) | int(s[3])<<8, []byte(s[4:])}
}

func (a aligner) step(s State, t *Token) (State, int, int) {
	if t.Out == nil || t.Merged {
		return s, 0, 0
	}
	r, late, now := readRuler(s), 0, 0
	a.edges(&r, t, Left, &now)
	if a.Unit == "" {
		// An edge that still waits is out of line, and one mark is all that it can cost.
		late, r.waiting, r.since = len(r.waiting), nil, 1
		if a.Edge.Side == Left {
			late, now = 0, now+late
		}
	} else if u := unit(a.Unit); t.And(u) == u {
		now += len(r.waiting)
		for i, left := range r.waiting {
			if left != unbounded {
				r.waiting[i]--
			}
		}
		r.waiting = slices.DeleteFunc(r.waiting, func(left byte) bool { return left == 0 })
		if a.To != (Edge{Word, Right}) {
			r.since = min(r.since+1, unbounded-1)
		}
	}
	a.edges(&r, t, Right, &now)
	slices.Sort(r.waiting)
	return State(append([]byte{byte(count(r.met)), byte(r.since), byte(r.owed), byte(r.owed >> 8)}, r.waiting...)), late, now
}

// edges takes in the edges on one side of a token.
func (a aligner) edges(r *ruler, t *Token, side Side, marks *int) {
	if a.Edge.Side == side && a.Edge.on(t.Slot) && a.indexed.has(t) {
		switch {
		case !r.met:
			r.waiting, r.owed = append(r.waiting, unbounded), r.owed+r.since*count(a.Unit != "")
		case a.To == Edge{Word, Left}:
			*marks += r.since
		case r.since > 0:
			r.waiting = append(r.waiting, byte(r.since))
		}
	}
	if a.To.Side == side && a.To.on(t.Slot) {
		*r = ruler{met: true}
	}
}

func (a aligner) end(s State) int {
	r := readRuler(s)
	if a.Unit == "" {
		return len(r.waiting)
	}
	if !r.met {
		return r.owed
	}
	marks := 0
	for _, left := range r.waiting {
		marks += int(left)
	}
	return marks
}

func (a aligner) locus(tokens []Token, at int, _ bool) []int {
	return domainAround(tokens, min(at, len(tokens)-1), a.Edge.Of)
}

// each measures one edge at a time, so that every misplaced domain shows its own marks.
func (a aligner) each(tokens []Token, found func(marks int, locus []int)) {
	alone := slices.Clone(tokens)
	for at, t := range tokens {
		if t.Out == nil || t.Merged || !a.Edge.on(t.Slot) || !a.indexed.has(&t) {
			continue
		}
		for i := range alone {
			alone[i].Morpheme = count(i == at)
		}
		marks := 0
		run(aligner{a.Rule, scope{false, true}}, alone, func(more int, _ []int) { marks += more })
		if marks > 0 {
			found(marks, a.locus(tokens, at, false))
		}
	}
}
