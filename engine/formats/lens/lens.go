// Package lens reads the example files (.ex) of Rohde's LENS simulator.
package lens

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/formats/table"
)

// Limits on a file, whose sparse lists can name far more than they hold.
const (
	mostUnits  = 10_000
	mostEvents = 1_000_000
	mostCells  = 20_000_000
)

// Set is the contents of a file, with a pattern for each event of each example.
type Set struct {
	Inputs, Targets []string // the units' names
	Patterns        []Pattern
	Notes           []string // on what is left out
}

// Pattern is one event. A value that the file leaves open is NaN.
type Pattern struct {
	Name            string
	Inputs, Targets []float64
}

// Is says whether a text opens as an example file does.
func Is(text string) bool {
	s := scanner{text: text}
	for s.take(";") {
	}
	opens := slices.ContainsFunc(strings.Fields("I: i: T: t: B: b: name: freq: proc: defI: defT: actI: actT: min: max: grace:"), s.take)
	return opens && strings.Contains(text, ";")
}

// The two sides of a pattern.
const (
	inputs = iota
	targets
)

// levels are what an unlisted and a listed unit get, by side.
type levels struct{ idle, active [2]float64 }

// stretch gives values to neighbouring units of a group: one each, or the same to all.
type stretch struct {
	group       string
	first, last int // last is −1 for the whole group
	values      []float64
	at          int  // in the text
	plain       bool // a full list, from the first unit
}

type event struct {
	name string
	levels
	sides [2][]stretch
}

type parser struct {
	scanner
	levels
	events []event
	cells  int // set so far
	notes  []string
}

// Read parses the text of a file. Tcl code in it is skipped.
func Read(file, text string) (*Set, error) {
	p := &parser{scanner: scanner{file: file, text: text}, levels: levels{active: [2]float64{1, 1}}}
	for p.setting(&p.levels) {
	}
	p.take(";")
	for !p.done() {
		p.example()
	}
	set := &Set{Patterns: make([]Pattern, len(p.events))}
	names, offsets := p.layOut(inputs)
	targetNames, targetOffsets := p.layOut(targets)
	switch {
	case p.err != nil:
		return nil, p.err
	case len(names) == 0:
		return nil, &table.Error{File: file, Cause: "it has no examples with inputs; write each as in I: 0 1 T: 1;"}
	case len(p.events)*(len(names)+len(targetNames)) > mostCells:
		return nil, &table.Error{File: file, Cause: "its patterns have over 20 million values in all; split it"}
	}
	for i, e := range p.events {
		set.Patterns[i] = Pattern{e.name, e.values(inputs, len(names), offsets), e.values(targets, len(targetNames), targetOffsets)}
	}
	set.Inputs, set.Targets, set.Notes = names, targetNames, p.notes
	return set, nil
}

func (p *parser) note(text string) {
	if !slices.Contains(p.notes, text) {
		p.notes = append(p.notes, text)
	}
}

// setting reads one entry of the file's or an event's header, if one comes next.
func (p *parser) setting(l *levels) bool {
	switch {
	case p.take("defI:"):
		l.idle[inputs] = p.number()
	case p.take("defT:"):
		l.idle[targets] = p.number()
	case p.take("actI:"):
		l.active[inputs] = p.number()
	case p.take("actT:"):
		l.active[targets] = p.number()
	case p.take("min:"), p.take("max:"), p.take("grace:"):
		p.number()
	default:
		return p.procedure()
	}
	return true
}

func (p *parser) procedure() bool {
	if !p.take("proc:") {
		return false
	}
	p.block()
	p.note("The Tcl code in proc: is not run.")
	return true
}

func (p *parser) exampleHeader() (name string, count int) {
	for count = 1; ; {
		switch {
		case p.take("name:"):
			name = strings.Join(strings.Fields(p.block()), " ")
		case p.take("freq:"):
			if p.number() != 1 {
				p.note("Frequencies are left out: each pattern is shown once in a pass.")
			}
		case isDigit(p.peek()):
			count = max(p.index(mostUnits, "a number of events"), 1)
		case !p.procedure():
			return name, count
		}
	}
}

func (p *parser) example() {
	name, count := p.exampleHeader()
	if len(p.events)+count > mostEvents {
		p.failAt(p.at, "there are over a million patterns; split the file")
		return
	}
	for i := range count {
		e := event{name: name, levels: p.levels}
		if count > 1 {
			e.name = strings.TrimSpace(name + " [" + strconv.Itoa(i) + "]")
			p.note("Each event of an example is a pattern of its own.")
		}
		p.events = append(p.events, e)
	}
	events := p.events[len(p.events)-count:]
	// A list goes to the events last named in brackets, or else to the next without one.
	var named [2][]int
	var next [2]int
	for !p.take(";") && p.err == nil {
		if p.take("[") {
			named[inputs] = p.eventHeader(events)
			named[targets] = named[inputs]
			continue
		}
		kind := slices.IndexFunc([]string{"I:", "T:", "B:", "i:", "t:", "b:"}, p.take)
		if kind < 0 {
			p.unexpected("a number, I:, T: or the ; that ends an example")
			return
		}
		var list []stretch
		for i, side := range [][]int{{inputs}, {targets}, {inputs, targets}}[kind%3] {
			if named[side] == nil {
				named[side] = []int{next[side]}
			}
			if named[side][0] >= count {
				p.failAt(p.at, "this example has more lists than events; end the last example with ;")
				return
			}
			if i == 0 {
				list = p.list(kind >= 3, events[named[side][0]].active[side])
			}
			for _, e := range named[side] {
				events[e].sides[side], next[side] = list, max(next[side], e+1)
			}
			p.spend(len(named[side]) * len(list))
			named[side] = nil
		}
	}
}

// spend bounds the work that ranges of events and units can ask for.
func (p *parser) spend(cells int) {
	if p.cells += cells; p.cells > 5*mostCells {
		p.failAt(p.at, "the patterns have too many values in all; split the file")
	}
}

func (p *parser) eventHeader(events []event) (named []int) {
	name := func(first, last int) {
		p.spend(10 * (last - first + 1))
		for e := first; e <= last; e++ {
			named = append(named, e)
		}
	}
	for isDigit(p.peek()) {
		name(p.run(len(events), "an event"))
	}
	if p.take("*") || named == nil {
		name(0, len(events)-1)
	}
	l := events[named[0]].levels
	for p.setting(&l) {
	}
	for _, e := range named {
		events[e].levels = l
	}
	if !p.take("]") {
		p.unexpected("]")
	}
	return named
}

// list reads values, or the numbers of active units. Braces and parentheses switch between the two.
func (p *parser) list(sparse bool, active float64) (list []stretch) {
	place := stretch{values: []float64{active}, plain: true}
	for {
		switch {
		case p.take("{"):
			sparse, place = true, stretch{values: []float64{active}}
			p.label(&place, "}", func() { place.values[0] = p.number() })
		case p.take("("):
			sparse, place = false, stretch{plain: true}
			p.label(&place, ")", func() { place.first, place.plain = p.index(mostUnits, "a unit"), false })
		case sparse && p.take("*"):
			list = append(list, stretch{group: place.group, last: -1, values: place.values})
		case !p.atNumber():
			return list
		case sparse:
			first, last := p.run(mostUnits, "a unit")
			list = append(list, stretch{group: place.group, first: first, last: last, values: place.values})
		default:
			for place.at, place.values = p.at, nil; p.atNumber(); {
				place.values = append(place.values, p.number())
			}
			place.last = place.first + len(place.values) - 1
			list = append(list, place)
		}
	}
}

func (p *parser) label(place *stretch, end string, number func()) {
	for !p.take(end) && p.err == nil {
		if p.atNumber() {
			number()
		} else {
			place.group = p.block()
		}
	}
}

// layOut names the units of one side, and says where each group begins and ends.
// A file does not give the sizes of groups, so each is as large as its use shows.
func (p *parser) layOut(side int) (names []string, spans map[string][2]int) {
	var groups []string
	sizes, listed := map[string]int{}, map[string]int{}
	for _, e := range p.events {
		for _, s := range e.sides[side] {
			if sizes[s.group] == 0 {
				groups = append(groups, s.group)
			}
			sizes[s.group] = max(sizes[s.group], s.last+1, 1)
			if s.last < 0 {
				p.spend(mostUnits / 100)
			}
			p.spend(s.last + 1 - s.first)
			if !s.plain {
				continue
			}
			if before, seen := listed[s.group]; seen && before != len(s.values) {
				p.failAt(s.at, "this list has %d values where earlier ones have %d; give every example equally many", len(s.values), before)
			}
			listed[s.group] = len(s.values)
		}
	}
	spans = map[string][2]int{}
	for _, group := range groups {
		if spans[group] = [2]int{len(names), len(names) + sizes[group]}; spans[group][1] > mostUnits {
			p.failAt(0, "the patterns have over %d units", mostUnits)
			break
		}
		for unit := range sizes[group] {
			names = append(names, cmp.Or(group, []string{"input", "target"}[side])+" "+strconv.Itoa(unit+1))
		}
	}
	return names, spans
}

func (e event) values(side, units int, spans map[string][2]int) []float64 {
	all := slices.Repeat([]float64{e.idle[side]}, units)
	for _, s := range e.sides[side] {
		values := all[spans[s.group][0]:spans[s.group][1]]
		if s.last >= 0 {
			values = values[s.first : s.last+1]
		}
		for i := range values {
			values[i] = s.values[min(i, len(s.values)-1)]
		}
	}
	return all
}
