package mingen

import (
	"encoding/binary"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"harmonium/engine/phonology"
	"harmonium/engine/words/inflection"
)

// Side is what must stand on one side of a change, read outward from it: some
// segments, at most one class, and then the edge of the word or else anything (X).
type Side struct {
	Literals inflection.Word
	Class    *Class
	Edge     bool
}

// Context is a rule's environment. That of a place in a word has only literals and edges.
type Context [2]Side

// The sides of a context.
const (
	Left = iota
	Right
)

// Bare reports whether the side is just X.
func (s *Side) Bare() bool { return len(s.Literals) == 0 && s.Class == nil && !s.Edge }

// exact reports whether the side matches one string only.
func (s *Side) exact() bool { return s.Class == nil && s.Edge }

func (s *Side) equal(t *Side) bool {
	return s.Class == t.Class && s.Edge == t.Edge && slices.Equal(s.Literals, t.Literals)
}

// contains reports whether s matches whatever t does.
func (s *Side) contains(t *Side) bool {
	return inflection.SharedStart(s.Literals, t.Literals) == len(s.Literals) && s.containsRest(t)
}

// containsRest is contains for a t that is known to begin with the literals of s.
func (s *Side) containsRest(t *Side) bool {
	n := len(s.Literals)
	switch {
	case s.Class == nil:
		return !s.Edge || len(t.Literals) == n && t.exact()
	case len(t.Literals) > n:
		return s.Class.Members.Test(uint(t.Literals[n])) && (!s.Edge || len(t.Literals) == n+1 && t.exact())
	}
	return t.Class != nil && (!s.Edge || t.Edge) && s.Class.Members.IsSuperSet(t.Class.Members)
}

// Contains reports whether c matches wherever d does.
func (c *Context) Contains(d *Context) bool {
	return c[Left].contains(&d[Left]) && c[Right].contains(&d[Right])
}

// around returns the context of the n segments at a site, given the word and its mirror image.
func around(w, mirrored inflection.Word, site, n int) Context {
	return Context{{Literals: mirrored[len(w)-site:], Edge: true}, {Literals: w[site+n:], Edge: true}}
}

func mirror(w inflection.Word) inflection.Word {
	m := slices.Clone(w)
	slices.Reverse(m)
	return m
}

// Class holds the segments whose values lie within a range for each feature. Equal classes are one pointer.
type Class struct {
	Members *bitset.BitSet
	// The ranges. A feature that is ignored has a low of Unspecified.
	low, high []phonology.Value
	joined    map[rune]*Class
	// id counts from 1, and stamp marks a class as met in one search.
	id, stamp int
}

// classes makes classes by merging segments. It is not safe for several goroutines.
type classes struct {
	table *phonology.Table
	// A feature is ignored once its range reaches from low to high, since it then tells nothing.
	low, high []phonology.Value
	single    []*Class
	known     map[string]*Class
	// all is the class with no feature left.
	all   *Class
	stamp int
}

// newClasses takes the features' full ranges from the known words alone, so that new words never change the rules.
func newClasses(l *inflection.Lexicon) *classes {
	t := l.Segments
	c := &classes{table: t, known: map[string]*Class{}, single: make([]*Class, len(t.Segments))}
	used := bitset.New(uint(len(t.Segments)))
	for _, p := range l.Pairs {
		for _, s := range p.Base {
			used.Set(uint(s))
		}
	}
	for f := range t.Features {
		low, high, partial := phonology.Value(phonology.MaxValue), phonology.Unspecified, false
		for s := range used.EachSet() {
			if v := t.Segments[s].Values[f]; v != phonology.Unspecified {
				low, high = min(low, v), max(high, v)
			} else if !t.Segments[s].Mark {
				partial = true
			}
		}
		if low == high && partial { // a privative feature, such as LABIAL
			high++
		}
		c.low, c.high = append(c.low, low), append(c.high, high)
	}
	none := slices.Repeat([]phonology.Value{phonology.Unspecified}, len(t.Features))
	c.all = c.within(none, slices.Clone(none))
	return c
}

// within returns the class with these ranges, which it keeps.
func (c *classes) within(low, high []phonology.Value) *Class {
	var specs []phonology.Spec
	for f := range low {
		if low[f] == phonology.Unspecified || low[f] <= c.low[f] && high[f] >= c.high[f] {
			low[f] = phonology.Unspecified
		} else {
			specs = append(specs, phonology.Spec{Feature: f, Low: low[f], High: high[f]})
		}
	}
	members := c.table.Members(phonology.Class{Specs: specs})
	key, _ := binary.Append(nil, binary.LittleEndian, members.Words()) // fails only for types of no fixed size
	class, ok := c.known[string(key)]
	if !ok {
		class = &Class{Members: members, id: len(c.known) + 1, low: low, high: high, joined: map[rune]*Class{}}
		c.known[string(key)] = class
	}
	return class
}

// of returns the smallest class that holds a segment.
func (c *classes) of(segment rune) *Class {
	if c.single[segment] == nil {
		values := c.table.Segments[segment].Values
		c.single[segment] = c.within(slices.Clone(values), slices.Clone(values))
	}
	return c.single[segment]
}

// join returns the smallest class that holds a class and a segment.
func (c *classes) join(class *Class, segment rune) *Class {
	if class.Members.Test(uint(segment)) {
		return class
	}
	joined, ok := class.joined[segment]
	if !ok {
		low, high := slices.Clone(class.low), slices.Clone(class.high)
		for f, v := range c.table.Segments[segment].Values {
			low[f], high[f] = min(low[f], v), max(high[f], v)
		}
		joined = c.within(low, high)
		class.joined[segment] = joined
	}
	return joined
}

// closure returns every class that two or more of the segments merge into, short of the one without features.
func (c *classes) closure(segments []rune) []*Class {
	var found []*Class
	c.stamp++
	add := func(class *Class) {
		if class.stamp != c.stamp && class != c.all {
			class.stamp, found = c.stamp, append(found, class)
		}
	}
	for i, s := range segments {
		if len(c.known) > MaxClasses {
			break
		}
		for _, class := range found[:len(found):len(found)] {
			add(c.join(class, s))
		}
		for _, earlier := range segments[:i] {
			add(c.join(c.of(earlier), s))
		}
	}
	return found
}

// merge generalizes a side with that of a word: it keeps the literals that they
// share, merges the next two items into a class, and makes the rest a variable.
func (c *classes) merge(s Side, word inflection.Word) Side {
	n := inflection.SharedStart(s.Literals, word)
	merged := Side{Literals: s.Literals[:n]}
	switch {
	case n == len(word) || n == len(s.Literals) && s.Class == nil:
		merged.Edge = n == len(word) && n == len(s.Literals) && s.exact()
		return merged
	case n == len(s.Literals):
		merged.Class, merged.Edge = c.join(s.Class, word[n]), s.Edge && len(word) == n+1
	default:
		merged.Class = c.join(c.of(s.Literals[n]), word[n])
		merged.Edge = s.exact() && len(s.Literals) == n+1 && len(word) == n+1
	}
	if merged.Class == c.all {
		merged.Class, merged.Edge = nil, false
	}
	return merged
}
