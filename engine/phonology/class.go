package phonology

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/bits-and-blooms/bitset"
)

// Spec asks for a value of one feature from Low to High: both are Plus in [+voice].
type Spec struct {
	Feature   int
	Low, High Value
}

// Matches reports whether a segment has such a value.
func (s Spec) Matches(segment Segment) bool {
	v := segment.Values[s.Feature]
	return s.Low <= v && v <= s.High
}

// Class is a natural class: the segments that meet all its specs or, as a
// complement, all the others. The zero Class holds every segment.
type Class struct {
	Specs      []Spec
	Complement bool
}

// Matches reports whether a segment is in the class.
func (c Class) Matches(segment Segment) bool {
	for _, s := range c.Specs {
		if !s.Matches(segment) {
			return c.Complement
		}
	}
	return !c.Complement
}

// Members returns the positions of the listed segments that are in a class.
func (t *Table) Members(c Class) *bitset.BitSet {
	members := bitset.New(uint(len(t.Segments)))
	for i, s := range t.Segments {
		members.SetTo(uint(i), c.Matches(s))
	}
	return members
}

// Symbols returns the symbols of the segments at some positions.
func (t *Table) Symbols(members *bitset.BitSet) []string {
	var symbols []string
	for i := range members.EachSet() {
		symbols = append(symbols, t.Segments[i].Symbol)
	}
	return symbols
}

// Format writes a class as ParseClass reads it: [−son, +voice], [sonority ≥ 3], or [^+nasal] for a complement.
func (t *Table) Format(c Class) string {
	specs := make([]string, len(c.Specs))
	for i, s := range c.Specs {
		f := t.Features[s.Feature]
		name := cmp.Or(f.Short, f.Name)
		if t.Feature(name) != s.Feature {
			name = f.Name
		}
		switch {
		case s.High == Unspecified:
			specs[i] = "0" + name
		case !f.Scale && s.Low == s.High:
			specs[i] = f.Format(s.Low) + name
		case !f.Scale:
			specs[i] = "±" + name
		case s.Low == s.High:
			specs[i] = name + " = " + f.Format(s.Low)
		case s.High == MaxValue:
			specs[i] = name + " ≥ " + f.Format(s.Low)
		case s.Low == 0:
			specs[i] = name + " ≤ " + f.Format(s.High)
		default:
			specs[i] = name + " = " + f.Format(s.Low) + ".." + f.Format(s.High)
		}
	}
	if c.Complement {
		return "[^" + strings.Join(specs, ", ") + "]"
	}
	return "[" + strings.Join(specs, ", ") + "]"
}

// ClassError is a mistake in a written class, from byte Start to byte End.
type ClassError struct {
	Start, End int
	Cause      string
}

func (e *ClassError) Error() string { return e.Cause }

const signs = "+-−–0±"

// ParseClass reads a class, with or without its square brackets. Specs are parted
// by commas or spaces: +voice, −son, 0round, ±round, labial, sonority >= 3,
// height = 1..2. A leading ^ or ¬ makes the complement. Its error is a [*ClassError].
func (t *Table) ParseClass(text string) (Class, error) {
	var c Class
	rest := strings.TrimSpace(text)
	end := len(strings.TrimRightFunc(text, unicode.IsSpace))
	negated := func() {
		if trimmed := strings.TrimLeft(rest, "^¬"); trimmed != rest {
			c.Complement, rest = !c.Complement, trimmed
		}
	}
	negated()
	if inner, opened := strings.CutPrefix(rest, "["); opened {
		if !strings.HasSuffix(inner, "]") {
			return c, &ClassError{end - len(rest), end, "this class is not closed; end it with ]"}
		}
		rest, end = strings.TrimLeft(inner[:len(inner)-1], " "), end-1
		negated()
	}
	for {
		if rest = strings.TrimLeft(rest, ", "); rest == "" {
			return c, nil
		}
		item := strings.TrimRight(rest[:specEnd(rest)], " ")
		spec, err := t.parseSpec(item)
		if err != nil {
			return c, &ClassError{end - len(rest), end - len(rest) + len(item), err.Error()}
		}
		c.Specs, rest = append(c.Specs, spec), rest[len(item):]
	}
}

// specEnd returns where the first spec ends: at a comma, or at a sign after a space.
func specEnd(text string) int {
	for at, r := range text {
		startsAnother := at > 0 && text[at-1] == ' ' && strings.ContainsRune(signs, r)
		if r == '0' { // a sign only before a name
			startsAnother = startsAnother && strings.IndexFunc(text[at:], unicode.IsLetter) == 1
		}
		if r == ',' || startsAnother {
			return at
		}
	}
	return len(text)
}

func (t *Table) parseSpec(item string) (Spec, error) {
	name, relation, sign := item, "", "+"
	if at := strings.IndexAny(item, "=<>≤≥"); at >= 0 {
		name, relation = item[:at], item[at:]
	} else if first := []rune(item)[0]; strings.ContainsRune(signs, first) {
		name, sign = item[len(string(first)):], string(first)
	}
	if name = strings.TrimSpace(name); name == "" {
		return Spec{}, fmt.Errorf("“%s” needs the name of a feature, as in +voice", item)
	}
	f := t.Feature(name)
	if f < 0 {
		return Spec{}, fmt.Errorf("%s", t.UnknownFeature(name))
	}
	feature := t.Features[f]
	switch {
	case relation != "" && !feature.Scale:
		return Spec{}, fmt.Errorf("%s is not a scale; write +%[1]s or −%[1]s", feature.Name)
	case relation != "":
		return t.parseRange(f, relation)
	case sign == "±":
		return Spec{f, 0, MaxValue}, nil
	case sign != "0" && feature.Scale && !t.isBinary(f):
		return Spec{}, fmt.Errorf("%s is a scale; write, for example, %[1]s >= 2", feature.Name)
	}
	v, err := Feature{}.ParseValue(sign)
	return Spec{f, v, v}, err
}

func (t *Table) parseRange(f int, relation string) (Spec, error) {
	numbers := strings.TrimLeft(relation, "=<>≤≥")
	operator := relation[:len(relation)-len(numbers)]
	first, last, isRange := strings.Cut(numbers, "..")
	if !isRange {
		last = first
	}
	low, err := t.Features[f].ParseValue(first)
	high, errHigh := t.Features[f].ParseValue(last)
	if err = cmp.Or(err, errHigh); err != nil {
		return Spec{}, err
	}
	switch {
	case low == Unspecified || high < low || isRange && operator != "=":
	case operator == "=":
		return Spec{f, low, high}, nil
	case operator == ">=" || operator == "≥":
		return Spec{f, low, MaxValue}, nil
	case operator == "<=" || operator == "≤":
		return Spec{f, 0, high}, nil
	case operator == ">" || operator == "<":
		return t.beyond(f, low, operator == ">")
	}
	return Spec{}, fmt.Errorf("compare %s with a number, as in %[1]s >= 2 or %[1]s = 1..3", t.Features[f].Name)
}

// beyond returns the spec for the table's values above a number, or below it.
func (t *Table) beyond(f int, number Value, above bool) (Spec, error) {
	spec := Spec{f, MaxValue, Unspecified}
	for _, s := range t.Segments {
		if v := s.Values[f]; above && v > number {
			spec.Low, spec.High = min(spec.Low, v), MaxValue
		} else if !above && v < number && v != Unspecified {
			spec.Low, spec.High = 0, max(spec.High, v)
		}
	}
	if spec.High == Unspecified {
		return spec, fmt.Errorf("no segment has such a value of %s; choose another number", t.Features[f].Name)
	}
	return spec, nil
}

// With returns the segment with the values that a class asks for, the lowest of any range.
func (s Segment) With(c Class) Segment {
	s.Values = slices.Clone(s.Values)
	for _, spec := range c.Specs {
		s.Values[spec.Feature] = spec.Low
	}
	return s
}

// Positive returns what a segment has of each feature, leaving out those that are minus or unspecified.
func (t *Table) Positive(s Segment) Class {
	var c Class
	for f, v := range s.Values {
		if v > Minus || v == Minus && t.Features[f].Scale {
			c.Specs = append(c.Specs, Spec{f, v, v})
		}
	}
	return c
}
