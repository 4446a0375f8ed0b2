package mingen

import (
	"context"
	"slices"

	"harmonium/engine/words/inflection"
)

// Merging is commutative and associative (Wilson & Li 2021), so a change's rules are just
// the merges of all sets of its pairs. The original finds them by merging each pair with
// each rule. Here each is found once, by walking down the tree of the pairs' contexts.

// enumerator lists the generalized contexts of one change after another.
type enumerator struct {
	ctx     context.Context
	classes *classes
	// left counts down the rules that may still be found.
	left int
	err  error
}

// contexts returns every merge of two or more different places, except the one that says nothing.
func (e *enumerator) contexts(places []*Context, position inflection.Position) (found []Context) {
	outer, inner := Left, Right
	if position == inflection.Suffix {
		outer, inner = Right, Left
	}
	var again []*Context
	e.sides(sortedBy(places, outer), outer, 0, func(first Side, matched []*Context) {
		again = append(again[:0], matched...)
		e.sides(sortedBy(again, inner), inner, 0, func(second Side, matched []*Context) {
			if first.exact() && second.exact() || first.Bare() && second.Bare() || !e.mergesTo(first, outer, matched) {
				return
			}
			var c Context
			c[outer], c[inner] = first, second
			found = append(found, c)
			e.left--
		})
	})
	return found
}

func sortedBy(places []*Context, side int) []*Context {
	slices.SortFunc(places, func(a, b *Context) int { return slices.Compare(a[side].Literals, b[side].Literals) })
	return places
}

// mergesTo reports whether some places that match a side have nothing more in common there.
func (e *enumerator) mergesTo(want Side, side int, places []*Context) bool {
	merged := places[0][side]
	for _, place := range places[1:] {
		if merged.equal(&want) {
			break
		}
		merged = e.classes.merge(merged, place[side].Literals)
	}
	return merged.equal(&want)
}

func (e *enumerator) stopped() bool {
	switch {
	case e.err != nil:
	case e.left < 0:
		e.err = ErrTooManyRules
	case len(e.classes.known) > MaxClasses:
		e.err = ErrTooManyClasses
	default:
		e.err = e.ctx.Err()
	}
	return e.err != nil
}

// sides yields each merge of one side of some places, with the places that it
// matches. They are sorted by that side, and share its first depth segments.
func (e *enumerator) sides(places []*Context, side, depth int, yield func(Side, []*Context)) {
	if len(places) < 2 || e.stopped() {
		return
	}
	word := places[0][side].Literals
	depth += inflection.SharedStart(word[depth:], places[len(places)-1][side].Literals[depth:])
	literals := word[:depth]
	next := func(at int) rune { return places[at][side].Literals[depth] }
	ending := func(from, length int) int { // the end of the places from this one on that are no longer
		for from < len(places) && len(places[from][side].Literals) == length && (length == depth || next(from) == next(from-1)) {
			from++
		}
		return from
	}
	edge := ending(0, depth)
	if edge > 1 {
		yield(Side{Literals: literals, Edge: true}, places[:edge])
	}
	var all, last branches // those that go on with each segment, and those that end with it
	for from, to := edge, edge; from < len(places); from = to {
		for to < len(places) && next(to) == next(from) {
			to++
		}
		all.add(next(from), places[from:to])
		if len(places[from][side].Literals) == depth+1 {
			last.add(next(from), places[from:ending(from+1, depth+1)])
		}
		e.sides(places[from:to], side, depth+1, yield)
	}
	if len(all.segments) == 0 {
		return
	}
	widest := e.classes.of(all.segments[0])
	for _, s := range all.segments {
		widest = e.classes.join(widest, s)
	}
	if edge > 0 || widest == e.classes.all {
		yield(Side{Literals: literals}, places)
	}
	var matched []*Context
	goesOn := func(c *Context) bool { return len(c[side].Literals) > depth+1 }
	for _, class := range e.classes.closure(all.segments) {
		if matched = all.in(class, matched[:0]); slices.ContainsFunc(matched, goesOn) && !e.stopped() {
			yield(Side{literals, class, false}, matched)
		}
	}
	for _, class := range e.classes.closure(last.segments) {
		yield(Side{literals, class, true}, last.in(class, matched[:0]))
	}
}

// branches are places by their next segment.
type branches struct {
	segments []rune
	places   [][]*Context
}

func (b *branches) add(segment rune, places []*Context) {
	b.segments, b.places = append(b.segments, segment), append(b.places, places)
}

// in appends the places whose segment is in a class.
func (b *branches) in(class *Class, places []*Context) []*Context {
	for i, s := range b.segments {
		if class.Members.Test(uint(s)) {
			places = append(places, b.places[i]...)
		}
	}
	return places
}
