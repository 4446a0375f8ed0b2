package generation

import (
	"fmt"
	"slices"

	"harmonium/engine/ot/constraint"
)

// prosody is an automaton that spells out every well-formed row of slots. State 0 starts.
type prosody struct {
	arcs    [][]arc
	accepts []bool
}

type arc struct {
	place
	to int
}

// place is a slot, as far as the constraints look at it, with what may fill it and how it is written.
type place struct {
	constraint.Slot
	takes                     filler
	begins, opensFoot, footed bool
	stress                    constraint.Position
}

// filler is a set of kinds of segment.
type filler uint8

const (
	consonant filler = 1 << iota
	shortVowel
	longVowel
)

// shapes says which prosody an input gets. Without feet, stresses says that the input brings its own.
type shapes struct {
	margin   int
	stresses bool
}

// juncture is the state between two syllables.
type juncture struct {
	started, done, hasMain bool
	// awaits is the stress of the syllable that must close the open foot, or 0.
	awaits constraint.Position
	inMain bool
}

// role is a syllable's part in a foot.
type role struct {
	stress                      constraint.Position
	footed, opens, closes, main bool
	awaits                      constraint.Position
}

func (g *Generator) prosody(s shapes) *prosody {
	if p, ok := g.prosodies.Load(s); ok {
		return p.(*prosody)
	}
	p := &prosody{}
	if g.Settings.Syllabify {
		g.syllables(p, s)
	} else {
		p.arcs, p.accepts = make([][]arc, 3), []bool{true, false, true}
		for from, opens := range []constraint.Position{constraint.InWord, 0} {
			for to, closes := range []constraint.Position{0, constraint.InWord} {
				slot := constraint.Slot{At: constraint.InWord | constraint.InSegment, Opens: opens | constraint.InSegment, Closes: closes | constraint.InSegment}
				p.arcs[from] = append(p.arcs[from], arc{place{Slot: slot.And(g.needs), takes: consonant | shortVowel | longVowel}, to + 1})
			}
		}
		if !g.needs.Closes.Has(constraint.InWord) {
			p.arcs[0], p.arcs[1], p.accepts[1] = p.arcs[0][:1], p.arcs[1][:1], true
		}
	}
	p.minimize()
	g.prosodies.Store(s, p)
	return p
}

func (p *prosody) add(accepts bool) int {
	p.arcs, p.accepts = append(p.arcs, nil), append(p.accepts, accepts)
	return len(p.arcs) - 1
}

// syllables builds a tree of syllables from each juncture to the next.
func (g *Generator) syllables(p *prosody, s shapes) {
	// The end of the word is guessed ahead only for constraints that need to know.
	guess := g.needs.At.Has(constraint.Final) || g.needs.Closes.Has(constraint.InWord)
	junctures, states := []juncture{{}}, map[juncture]int{{}: p.add(true)}
	inner := map[int]bool{}
	for i := 0; i < len(junctures); i++ {
		from := junctures[i]
		for _, r := range g.roles(from, s) {
			for _, last := range []bool{false, true} {
				to := juncture{true, last, from.hasMain || r.main, r.awaits, r.main && !r.closes}
				whole := to.awaits == 0 && (to.hasMain || !g.Settings.Feet)
				if from.done || last && (!guess || !whole) {
					continue
				}
				if _, known := states[to]; !known {
					junctures, states[to] = append(junctures, to), p.add(whole && last == guess)
				}
				for _, places := range g.places(s.margin, r, !from.started, last) {
					at := states[from]
					for _, next := range places[:len(places)-1] {
						j := slices.IndexFunc(p.arcs[at], func(a arc) bool { return a.place == next && inner[a.to] })
						if j < 0 {
							state := p.add(false)
							j, inner[state], p.arcs[at] = len(p.arcs[at]), true, append(p.arcs[at], arc{next, state})
						}
						at = p.arcs[at][j].to
					}
					p.arcs[at] = append(p.arcs[at], arc{places[len(places)-1], states[to]})
				}
			}
		}
	}
}

func (g *Generator) roles(from juncture, s shapes) []role {
	switch {
	case from.awaits == constraint.Unstressed:
		return []role{{footed: true, closes: true, main: from.inMain}}
	case from.awaits != 0:
		return []role{{stress: from.awaits, footed: true, closes: true, main: from.inMain}}
	case !g.Settings.Feet && s.stresses:
		return []role{{}, {stress: constraint.Primary}, {stress: constraint.Secondary}}
	case !g.Settings.Feet:
		return []role{{}}
	}
	heads := []constraint.Position{constraint.Primary}
	if g.Settings.MainStress {
		if heads = append(heads, constraint.Secondary); from.hasMain {
			heads = heads[1:]
		}
	}
	var roles []role
	for _, head := range heads {
		main := head == constraint.Primary
		roles = append(roles,
			role{stress: head, footed: true, opens: true, main: main, awaits: constraint.Unstressed},
			role{footed: true, opens: true, main: main, awaits: head},
			role{stress: head, footed: true, opens: true, closes: true, main: main})
	}
	return append(roles, role{})
}

// places returns the places of each shape of syllable in a role.
func (g *Generator) places(margin int, r role, first, last bool) [][]place {
	var whole constraint.Slot
	within := func(domains constraint.Position, opens, closes bool) {
		if whole.At |= domains; opens {
			whole.Opens |= domains
		}
		if closes {
			whole.Closes |= domains
		}
	}
	within(constraint.InWord, first, last)
	if r.footed {
		within(constraint.Footed, r.opens, r.closes)
	}
	if r.main {
		within(constraint.InMainFoot, r.opens, r.closes)
	}
	if first {
		whole.At |= constraint.Initial
	}
	if last {
		whole.At |= constraint.Final
	}
	var all [][]place
	for onset := range margin + 1 {
		for coda := range margin + 1 {
			nuclei := []filler{shortVowel | longVowel}
			if coda == 0 && g.needs.At&(constraint.Heavy|constraint.Light) != 0 {
				nuclei = []filler{shortVowel, longVowel}
			}
			for _, nucleus := range nuclei {
				slots := constraint.Shape{Onset: onset, Nucleus: 1, Coda: coda, Long: nucleus == longVowel, Footed: r.footed, Stress: r.stress}.Slots()
				slots[0].Opens |= whole.Opens
				slots[len(slots)-1].Closes |= whole.Closes
				places := make([]place, len(slots))
				for j, slot := range slots {
					slot.At |= whole.At
					places[j] = place{slot.And(g.needs), consonant, j == 0, j == 0 && r.opens, r.footed, r.stress}
				}
				places[onset].takes = nucleus
				all = append(all, places)
			}
		}
	}
	return all
}

// minimize merges the states that have the same future.
func (p *prosody) minimize() {
	group, places := make([]int, len(p.arcs)), map[place]int{}
	for groups := 0; ; {
		ids, next := map[string]int{}, make([]int, len(group))
		for state, arcs := range p.arcs {
			future := make([]int, len(arcs))
			for i, a := range arcs {
				future[i] = intern(places, a.place)*len(group) + group[a.to]
			}
			slices.Sort(future)
			next[state] = intern(ids, fmt.Sprint(p.accepts[state], group[state], slices.Compact(future)))
		}
		if group = next; len(ids) == groups {
			break
		}
		groups = len(ids)
	}
	var merged prosody
	for state, arcs := range p.arcs {
		if group[state] < len(merged.arcs) {
			continue
		}
		merged.add(p.accepts[state])
		for _, a := range arcs {
			if a.to = group[a.to]; !slices.Contains(merged.arcs[group[state]], a) {
				merged.arcs[group[state]] = append(merged.arcs[group[state]], a)
			}
		}
	}
	*p = merged
}

// intern numbers values in the order in which they are first met.
func intern[T comparable](ids map[T]int, value T) int {
	id, ok := ids[value]
	if !ok {
		id = len(ids)
		ids[value] = id
	}
	return id
}
