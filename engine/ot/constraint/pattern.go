package constraint

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"harmonium/engine/phonology"
)

// test is a [Class] resolved against a feature table.
type test struct {
	table *phonology.Table
	// vowel is 1 for vowels only, and -1 for consonants only.
	vowel    int
	syllabic int
	keys     []string
	specs    phonology.Class
	at       Position
	not      bool
}

// letterSpecs gives the features behind each cover letter for consonants.
var letterSpecs = map[string]string{"C": "", "N": "+nasal", "G": "-consonantal +sonorant", "T": "-sonorant -voice", "D": "-sonorant +voice"}

// newTest resolves a class that the parser has checked.
func newTest(c Class, t *phonology.Table) test {
	x := test{table: t, syllabic: t.Feature("syllabic"), at: c.At, not: c.Not}
	specs, consonant := letterSpecs[c.Letter]
	x.vowel = count(c.Letter == "V") - count(consonant)
	x.specs, _ = t.ParseClass(specs)
	for _, symbol := range c.Segments {
		s, _ := LookupSegment(t, symbol)
		x.keys = append(x.keys, s.Key)
	}
	for _, f := range c.Features {
		if f.variable() == "" {
			one, _ := t.ParseClass(f.String())
			x.specs.Specs = append(x.specs.Specs, one.Specs...)
		}
	}
	return x
}

func (x *test) matches(s *phonology.Segment, at Position) bool {
	holds := at.Has(x.at) && x.specs.Matches(*s) && (x.keys == nil || slices.Contains(x.keys, s.Key))
	switch {
	case !holds || x.vowel == 0:
	case x.syllabic >= 0:
		holds = (s.Values[x.syllabic] == phonology.Plus) == (x.vowel > 0)
	default:
		holds = IsVowel(x.table, *s) == (x.vowel > 0)
	}
	return holds != x.not
}

const variables = "αβγ"

// variable returns the Greek letter of the value, if it has one.
func (f Feature) variable() string {
	if strings.ContainsAny(f.Value, variables) {
		return strings.TrimPrefix(f.Value, "-")
	}
	return ""
}

// pattern is a rule that looks for a sequence: context and target in one row.
type pattern struct {
	Rule
	tests []test
	// edges has those required before each class, and after the last.
	edges [][]Edge
	// The target is the classes from first up to last.
	first, last int
	tier        *test
	syllables   bool
	// compared has the features of the rule itself, and from the values that Ident protects.
	compared []int
	from     phonology.Class
	captures []capture
	needs    Slot
}

// capture is some values that a match must remember of one of its segments.
type capture struct {
	class    int
	features []int
	// variable is empty for those that the rule itself compares.
	variable string
	opposite bool
}

func newPattern(r Rule, t *phonology.Table) *pattern {
	uses := r.Kind.Uses()
	if uses.Classes == 0 {
		return nil
	}
	target := r.Target
	if len(target) == 0 {
		target = make([]Element, uses.Classes)
	} else if uses.Classes == 2 && len(target) == 1 {
		target = slices.Repeat(target, 2)
	}
	p := &pattern{Rule: r, edges: [][]Edge{nil}, first: classesIn(r.Before)}
	p.last = p.first + classesIn(target)
	for _, e := range slices.Concat(r.Before, target, r.After) {
		n := len(p.tests)
		if e.isEdge() {
			p.edges[n], p.needs = append(p.edges[n], e.Edge), p.needs.Or(e.Edge.slot())
			continue
		}
		for _, f := range e.Class.Features {
			if f.variable() != "" {
				p.captures = append(p.captures, capture{n, t.Group(f.Name), f.variable(), f.Value[0] == '-'})
			}
		}
		p.tests, p.edges = append(p.tests, newTest(e.Class, t)), append(p.edges, nil)
		p.syllables, p.needs.At = p.syllables || e.Class.Letter == Sigma, p.needs.At|e.Class.At
	}
	for _, f := range r.Features {
		p.compared = append(p.compared, t.Group(f.Name)...)
		if f.Value != "" {
			one, _ := t.ParseClass(f.String())
			p.from.Specs = append(p.from.Specs, one.Specs...)
		}
	}
	for f := range len(t.Features) * count(len(r.Features) == 0) {
		p.compared = append(p.compared, f)
	}
	if uses.Classes == 2 {
		p.captures = append(p.captures, capture{class: p.first, features: p.compared}, capture{class: p.first + 1, features: p.compared})
	}
	slices.SortStableFunc(p.captures, func(a, b capture) int { return a.class - b.class })
	if r.Tier != nil {
		tier := newTest(*r.Tier, t)
		p.tier, p.needs.At, p.syllables = &tier, p.needs.At|tier.at, p.syllables || r.Tier.Letter == Sigma
	}
	if p.syllables {
		p.needs.At |= Peak
	}
	p.needs.At |= r.In | r.Within.position()
	p.needs = p.needs.Or(Edge{Of: r.Within}.slot())
	return p
}

// matcher runs a pattern. Its state is the edges since the last segment that it
// saw, and then each match under way: its size, its classes so far, whether it
// touches an indexed morpheme, and its captures.
type matcher struct {
	*pattern
	in      *Input
	indexed scope
}

func (m matcher) sees(t *Token) bool {
	return t.Out != nil && (!t.Merged || m.Kind == Ident || m.Kind == Uniformity) &&
		(!m.syllables || t.At.Has(Peak)) && (m.tier == nil || m.tier.matches(t.Out, t.At))
}

func (m matcher) step(s State, t *Token) (next State, late, now int) {
	if t.Out == nil {
		return s, 0, 0
	}
	var gap Slot
	if s != "" {
		gap = Slot{Opens: Position(s[0]) | Position(s[1])<<8, Closes: Position(s[2]) | Position(s[3])<<8}
		s = s[4:]
	}
	var room [64]byte
	out, seen, after := room[:4], m.sees(t), Slot{Closes: t.Closes}
	if gap.Opens |= t.Opens; !seen {
		gap.Closes |= t.Closes
		after = gap
	}
	advance := func(match string) {
		j := int(match[2])
		if !m.fits(j, gap) || !m.accepts(j, t, gap) {
			return
		}
		start := len(out)
		out = append(out, match...)
		out[start+2]++
		if j >= m.first && j < m.last && m.indexed.has(t) {
			out[start+3] = 1
		}
		for _, c := range m.captures {
			for _, f := range c.features[:len(c.features)*count(c.class == j)] {
				out = binary.LittleEndian.AppendUint32(out, math.Float32bits(float32(t.Out.Values[f])))
			}
		}
		if j+1 == len(m.tests) {
			violated := out[start+3] == 1 && m.violates(out[start+4:])
			if out = out[:start+4]; !violated || m.fits(j+1, after) {
				out, now = out[:start], now+count(violated)
				return
			}
		}
		binary.LittleEndian.PutUint16(out[start:], uint16(len(out)-start))
	}
	for s != "" {
		match := s[:int(s[0])|int(s[1])<<8]
		s = s[len(match):]
		switch whole := int(match[2]) == len(m.tests); {
		case whole && m.fits(len(m.tests), gap):
			late++
		case !seen:
			out = append(out, match...)
		case !whole:
			advance(match)
		}
	}
	if seen {
		advance("\x00\x00\x00\x00")
	}
	if after = after.And(m.needs); len(out) == 4 && (len(m.edges[0]) == 0 || after == Slot{}) {
		return "", late, now
	}
	binary.LittleEndian.PutUint16(out, uint16(after.Opens))
	binary.LittleEndian.PutUint16(out[2:], uint16(after.Closes))
	return State(out), late, now
}

func (matcher) end(State) int { return 0 }

// fits reports whether the edges required before class j are in a gap.
func (p *pattern) fits(j int, gap Slot) bool {
	for _, e := range p.edges[j] {
		if !e.on(gap) {
			return false
		}
	}
	return true
}

// accepts reports whether a token can be class j of a match.
func (m matcher) accepts(j int, t *Token, gap Slot) bool {
	if m.Within != "" && (j == 0 && !t.At.Has(m.Within.position()) || j > 0 && (Edge{Of: m.Within}).on(gap)) {
		return false
	}
	if j < m.first || j >= m.last {
		return m.tests[j].matches(t.Out, t.At)
	}
	segment, unfaithful := t.Out, true
	switch m.Kind {
	case Dep:
		unfaithful = t.Source < 0
	case Uniformity:
		unfaithful = t.Merged
	case Integrity:
		unfaithful = t.Copy
	case Ident:
		if t.Source < 0 {
			return false
		}
		segment = &m.in.Sounds[t.Source].Segment
		unfaithful = m.from.Matches(*segment) && slices.ContainsFunc(m.compared, func(f int) bool {
			return segment.Values[f] != phonology.Unspecified && segment.Values[f] != t.Out.Values[f]
		})
	}
	return unfaithful && t.At.Has(m.In) && m.tests[j].matches(segment, t.At)
}

// violates compares the captures of a whole match.
func (p *pattern) violates(captured []byte) bool {
	var room [8][]byte
	values := room[:0]
	for i, c := range p.captures {
		values, captured = append(values, captured[:4*len(c.features)]), captured[4*len(c.features):]
		if c.variable != "" && unspecified(values[i]) {
			return false
		}
		switch j := slices.IndexFunc(p.captures[:i], func(d capture) bool { return d.variable == c.variable }); {
		case j < 0:
		case c.variable == "":
			if !p.clash(values[j], values[i]) {
				return false
			}
		case slices.Equal(values[j], values[i]) != (p.captures[j].opposite == c.opposite):
			return false
		}
	}
	return true
}

// clash reports whether two neighbours' values break a rule that compares them.
func (p *pattern) clash(a, b []byte) bool {
	switch p.Kind {
	case Agree:
		return !slices.Equal(a, b)
	case OCP:
		return slices.Equal(a, b) && !unspecified(a)
	case Fall:
		a, b = b, a
	}
	return !unspecified(a) && !unspecified(b) && firstValue(b)-firstValue(a) < phonology.Value(p.By)
}

func firstValue(captured []byte) phonology.Value {
	return phonology.Value(math.Float32frombits(binary.LittleEndian.Uint32(captured)))
}

func unspecified(captured []byte) bool {
	for value := range slices.Chunk(captured, 4) {
		if firstValue(value) != phonology.Unspecified {
			return false
		}
	}
	return true
}

func (m matcher) locus(tokens []Token, at int, late bool) []int {
	var match []int
	for i := at - count(late); len(match) < len(m.tests); i-- {
		if m.sees(&tokens[i]) {
			match = append(match, i)
		}
	}
	slices.Reverse(match)
	match = match[m.first:m.last]
	if !m.syllables {
		return match
	}
	var locus []int
	for _, peak := range match {
		locus = append(locus, domainAround(tokens, peak, Syllable)...)
	}
	return locus
}
