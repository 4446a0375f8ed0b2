package constraint

import (
	"slices"
	"strings"

	"harmonium/engine/phonology"
)

// Constraint is a definition made ready to count, with one feature table. It is immutable.
type Constraint struct {
	Definition
	// patterns has an entry for each rule of each member; nil where the rule is no sequence.
	patterns [][]*pattern
}

// State is what a [Machine] remembers of the tokens so far. It starts empty.
type State = string

// Machine counts a constraint's violations along the candidates of one input.
type Machine struct {
	counters []counter
	// member has the member of the conjunction that each counter belongs to.
	member []int
	// quota has the violations that each member needs: 2 in a self-conjunction.
	quota []byte
	per   Domain
}

// counter is the machine of one rule.
type counter interface {
	// step returns the next state, the marks that the token settles for what came before it, and its own.
	step(s State, t *Token) (next State, late, now int)
	end(s State) int
	// locus returns the tokens that the marks of a step belong to. Late marks may come one past the last token.
	locus(tokens []Token, at int, late bool) []int
}

// Machine returns the constraint's machine for an input.
func (c *Constraint) Machine(in *Input) *Machine {
	m := &Machine{per: c.Per}
	indexed := scope(nil)
	if len(c.For) > 0 {
		indexed = make(scope, len(in.morphemes)+1)
		for i, morpheme := range in.morphemes {
			indexed[i] = slices.ContainsFunc(c.For, func(name string) bool {
				return name == morpheme.tag || phonology.Key(strings.Trim(name, "-+=")) == morpheme.spelling
			})
		}
	}
	var written []string
	for i, rules := range c.members() {
		text := joinEach(rules, ";", Rule.String)
		if same := slices.Index(written, text); same >= 0 {
			m.quota[same]++
			continue
		}
		for j, r := range rules {
			m.counters, m.member = append(m.counters, newCounter(r, c.patterns[i][j], in, indexed)), append(m.member, len(written))
		}
		written, m.quota = append(written, text), append(m.quota, 1)
	}
	if len(c.And) == 0 {
		m.quota = nil
	}
	return m
}

// scope says which morphemes an indexed constraint sees. Nil is all of them.
type scope []bool

func (s scope) has(t *Token) bool { return s == nil || s[t.Morpheme] }

func newCounter(r Rule, p *pattern, in *Input, indexed scope) counter {
	switch r.Kind {
	case Align:
		return aligner{r, indexed}
	case NoSkipping, NoIntrusion:
		return contiguity{r.Kind, indexed}
	case Linearity:
		return weighed(func(t *Token) int {
			return t.Crosses * count(indexed.has(t))
		})
	case Anchor:
		return weighed(func(t *Token) int {
			return count(t.Source >= 0 && !t.Copy && indexed.has(t) && r.Edge.on(in.tokens[t.Source].Slot) && !r.To.on(t.Slot))
		})
	case Max:
		// Its class and context are those of the input, which no candidate changes.
		protected := make([]bool, len(in.tokens))
		run(matcher{p, in, indexed}, in.tokens, func(_ int, locus []int) { protected[locus[0]] = true })
		return weighed(func(t *Token) int { return count(t.Out == nil && protected[t.Source]) })
	}
	return matcher{p, in, indexed}
}

func count(violated bool) int {
	if violated {
		return 1
	}
	return 0
}

// Step reads one token, and returns the next state and the marks that it earns.
func (m *Machine) Step(s State, t *Token) (State, int) {
	if len(m.counters) == 1 && m.quota == nil {
		next, late, now := m.counters[0].step(s, t)
		return next, late + now
	}
	parts, tally := m.unpack(s)
	marks, own := 0, make([]int, len(m.counters))
	for i, c := range m.counters {
		var late int
		parts[i], late, own[i] = c.step(parts[i], t)
		marks += m.earn(tally, i, late)
	}
	if m.quota != nil {
		m.enter(tally, t)
	}
	for i, now := range own {
		marks += m.earn(tally, i, now)
	}
	for _, part := range parts {
		tally = append(append(tally, byte(len(part)), byte(len(part)>>8)), part...)
	}
	return State(tally), marks
}

// End returns the marks that are settled by the end of the form.
func (m *Machine) End(s State) int {
	if len(m.counters) == 1 && m.quota == nil {
		return m.counters[0].end(s)
	}
	parts, tally := m.unpack(s)
	marks := 0
	for i, c := range m.counters {
		marks += m.earn(tally, i, c.end(parts[i]))
	}
	return marks
}

// unpack returns each counter's state and a conjunction's tally: the violations
// of each member in the present domain, and then which domain that is, or 0 outside any.
func (m *Machine) unpack(s State) (parts []State, tally []byte) {
	parts = make([]State, len(m.counters))
	if m.quota != nil {
		tally = make([]byte, len(m.quota)+1)
	}
	if s == "" {
		return parts, tally
	}
	s = s[copy(tally, s):]
	for i := range parts {
		n := int(s[0]) | int(s[1])<<8
		parts[i], s = s[2:2+n], s[2+n:]
	}
	return parts, tally
}

// enter clears the tally where a token is in another domain than the last.
func (m *Machine) enter(tally []byte, t *Token) {
	which, per := &tally[len(m.quota)], m.per.position()
	now, fresh := byte(1), false
	switch {
	case m.per == Word:
	case m.per == Segment:
		fresh = !t.Merged
	case m.per == Morpheme:
		now = byte(t.Morpheme + 1)
	case t.Out == nil:
		now = *which
	default:
		now, fresh = byte(count(t.At.Has(per))), t.Opens.Has(per)
	}
	if fresh || now != *which {
		clear(tally)
	}
	*which = now
}

// earn turns a counter's marks into the constraint's. A conjunction earns one when a domain's tally fills.
func (m *Machine) earn(tally []byte, counter, marks int) int {
	if m.quota == nil {
		return marks
	}
	i := m.member[counter]
	if marks == 0 || tally[len(m.quota)] == 0 || tally[i] == m.quota[i] {
		return 0
	}
	tally[i] = byte(min(int(tally[i])+marks, int(m.quota[i])))
	return count(slices.Equal(tally[:len(m.quota)], m.quota))
}

// Count returns the number of violations in a form.
func (c *Constraint) Count(f *Form) int {
	m, state, total := c.Machine(f.Input), "", 0
	for i := range f.tokens {
		next, marks := m.Step(state, &f.tokens[i])
		state, total = next, total+marks
	}
	return total + m.End(state)
}

// Violation is one place where a form breaks a constraint.
type Violation struct {
	Marks int
	// Output and Input are the parts of the typed candidate and input that are at fault.
	Output, Input []Span
}

// Violations returns the places that [Constraint.Count] counts, from left to right for each rule.
func (c *Constraint) Violations(f *Form) []Violation {
	var found []Violation
	m := c.Machine(f.Input)
	add := func(marks int, locus []int) {
		v := Violation{Marks: marks}
		for _, at := range locus {
			t := f.tokens[at]
			if t.Out != nil {
				v.Output = extend(v.Output, f.Sounds[t.sound].Span)
			}
			if t.Source >= 0 && (t.Out == nil || c.Faithfulness()) {
				v.Input = extend(v.Input, f.Input.Sounds[t.Source].Span)
			}
		}
		found = append(found, v)
	}
	switch {
	case m.quota != nil:
		state := ""
		for at := range f.tokens {
			var marks int
			if state, marks = m.Step(state, &f.tokens[at]); marks > 0 {
				add(marks, domainAround(f.tokens, at, c.Per))
			}
		}
		if marks := m.End(state); marks > 0 {
			add(marks, domainAround(f.tokens, len(f.tokens)-1, c.Per))
		}
	default:
		for _, counter := range m.counters {
			if a, ok := counter.(aligner); ok {
				a.each(f.tokens, add)
			} else {
				run(counter, f.tokens, add)
			}
		}
	}
	return found
}

func extend(spans []Span, s Span) []Span {
	if last := len(spans) - 1; last >= 0 && spans[last].End == s.Start {
		spans[last].End = s.End
		return spans
	}
	return append(spans, s)
}

func run(c counter, tokens []Token, found func(marks int, locus []int)) {
	state := ""
	for at := range tokens {
		var late, now int
		if state, late, now = c.step(state, &tokens[at]); late > 0 {
			found(late, c.locus(tokens, at, true))
		}
		if now > 0 {
			found(now, c.locus(tokens, at, false))
		}
	}
	if marks := c.end(state); marks > 0 {
		found(marks, c.locus(tokens, len(tokens), true))
	}
}

// domainAround returns the tokens of the domain that holds one of them.
func domainAround(tokens []Token, at int, d Domain) []int {
	first, last, p := at, at, d.position()
	for d != Segment && first > 0 && !tokens[first].Opens.Has(p) {
		first--
	}
	for d != Segment && last+1 < len(tokens) && !tokens[last].Closes.Has(p) {
		last++
	}
	var locus []int
	for i := first; i <= last; i++ {
		locus = append(locus, i)
	}
	return locus
}

// Needs returns the parts of a slot that the constraint looks at.
func (c *Constraint) Needs() Slot {
	var needs Slot
	if len(c.And) > 0 && c.Per != Word && c.Per != Morpheme {
		needs = Slot{At: c.Per.position(), Opens: c.Per.position()}
	}
	for i, rules := range c.members() {
		for j, r := range rules {
			switch p := c.patterns[i][j]; {
			case r.Kind == Align:
				needs = needs.Or(r.Edge.slot()).Or(r.To.slot()).Or(unit(r.Unit))
			case r.Kind == Anchor:
				needs = needs.Or(r.To.slot())
			case p != nil && r.Kind != Max:
				needs = needs.Or(p.needs)
			}
		}
	}
	return needs
}

// Gradient reports whether the constraint measures a distance, which no machine with finitely many states can.
func (d Definition) Gradient() bool {
	return slices.ContainsFunc(d.AllRules(), func(r Rule) bool { return r.Kind == Align && r.Unit != "" })
}

// AllRules returns the rules of every member of the conjunction.
func (d Definition) AllRules() []Rule { return slices.Concat(d.members()...) }

// weighed is a counter that needs no memory.
type weighed func(*Token) int

func (w weighed) step(_ State, t *Token) (State, int, int) { return "", 0, w(t) }
func (weighed) end(State) int                              { return 0 }
func (weighed) locus(_ []Token, at int, _ bool) []int      { return []int{at} }

// contiguity counts the stretches that are deleted from, or inserted into, the
// middle of a morpheme. Its state is the last morpheme heard, and a ! after a break.
type contiguity struct {
	kind    Kind
	indexed scope
}

func (c contiguity) breaks(t *Token) bool {
	return c.kind == NoSkipping && t.Out == nil || c.kind == NoIntrusion && t.Source < 0
}

func (c contiguity) step(s State, t *Token) (State, int, int) {
	switch {
	case c.breaks(t) && len(s) == 1:
		return s + "!", 0, 0
	case t.Out == nil || t.Source < 0:
		return s, 0, 0
	}
	next := State([]byte{byte(t.Morpheme)})
	return next, count(s == next+"!" && c.indexed.has(t)), 0
}

func (contiguity) end(State) int { return 0 }

func (c contiguity) locus(tokens []Token, at int, _ bool) []int {
	var locus []int
	for i := at - 1; tokens[i].Out == nil || tokens[i].Source < 0; i-- {
		if c.breaks(&tokens[i]) {
			locus = append(locus, i)
		}
	}
	slices.Reverse(locus)
	return locus
}
