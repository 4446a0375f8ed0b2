package induction

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
	"gonum.org/v1/gonum/floats"

	"harmonium/engine/phonology"
)

// edge is the symbol of the word's edge on every tier. The tier's sounds follow.
const edge = 0

// class is a slot with the symbols of a tier that fill it.
type class struct {
	Slot
	members []int
	set     *bitset.BitSet
}

func newClass(s Slot, sounds []phonology.Segment) class {
	c := class{Slot: s, set: bitset.New(uint(len(sounds) + 1))}
	for symbol := range len(sounds) + 1 {
		if s.Edge == (symbol == edge) && (s.Edge || s.Class.Matches(sounds[symbol-1])) {
			c.members = append(c.members, symbol)
			c.set.Set(uint(symbol))
		}
	}
	return c
}

// hide returns a table in which some feature values are unspecified.
func hide(sounds *phonology.Table, values []phonology.Spec) *phonology.Table {
	masked := slices.Clone(sounds.Segments)
	for i, s := range masked {
		masked[i].Values = slices.Clone(s.Values)
		for _, value := range values {
			if value.Matches(s) {
				masked[i].Values[value.Feature] = phonology.Unspecified
			}
		}
	}
	return sounds.Select(masked)
}

// naturalClasses returns the edge, the classes with the shortest descriptions in the
// usual features, the smallest class of each sound in the visible ones, and perhaps their complements.
func naturalClasses(sounds, visible, usual *phonology.Table, most int, complements bool) []class {
	classes, seen := []class{newClass(Slot{Edge: true}, sounds.Segments)}, map[string]bool{}
	add := func(described phonology.Class) {
		c := newClass(Slot{Class: described}, sounds.Segments)
		if k := c.set.String(); !seen[k] && c.members != nil {
			seen[k], classes = true, append(classes, c)
		}
	}
	naturals, _ := usual.Classes(most)
	for _, n := range naturals {
		add(n.Class)
	}
	for i := range sounds.Segments {
		alone := bitset.New(uint(len(sounds.Segments))).Set(uint(i))
		smallest, _ := visible.Describe(visible.Members(visible.Enclose(alone)))
		add(smallest)
	}
	if complements {
		for _, c := range classes[1:] {
			add(phonology.Class{Specs: c.Class.Specs, Complement: true})
		}
	}
	return classes
}

// family is classes from the smallest up. Each is an earlier one and a few more
// symbols, so a sum over every class takes a few additions for each.
type family struct {
	classes []class
	// base is that earlier class, or -1.
	base  []int
	extra [][]int
}

func newFamily(classes []class) *family {
	slices.SortStableFunc(classes, func(a, b class) int { return len(a.members) - len(b.members) })
	f := &family{classes: classes}
	for i, c := range classes {
		base := i - 1
		for base >= 0 && !c.set.IsSuperSet(classes[base].set) {
			base--
		}
		extra := slices.Clone(c.members)
		if base >= 0 {
			extra = slices.DeleteFunc(extra, func(symbol int) bool { return classes[base].set.Test(uint(symbol)) })
		}
		f.base, f.extra = append(f.base, base), append(f.extra, extra)
	}
	return f
}

// sumRows sets each class's row of sums to the sum of its members' rows.
func (f *family) sumRows(sums, rows []float64, width int) {
	if width == 1 {
		for i, base := range f.base {
			sum := 0.0
			if base >= 0 {
				sum = sums[base]
			}
			for _, symbol := range f.extra[i] {
				sum += rows[symbol]
			}
			sums[i] = sum
		}
		return
	}
	for i, base := range f.base {
		sum, extra := sums[i*width:][:width], f.extra[i]
		if base < 0 {
			clear(sum)
		} else {
			floats.AddTo(sum, sums[base*width:][:width], rows[extra[0]*width:][:width])
			extra = extra[1:]
		}
		for _, symbol := range extra {
			floats.Add(sum, rows[symbol*width:][:width])
		}
	}
}
