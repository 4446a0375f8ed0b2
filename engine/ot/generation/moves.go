package generation

import (
	"harmonium/engine/ot/constraint"
	"harmonium/engine/phonology"
)

// mover lists what Gen can do next in one input.
type mover struct {
	*Generator
	in      *constraint.Input
	prosody *prosody
	// outputs has what each input segment may surface as, and last what may be inserted.
	outputs [][]output
	// most, if set, bounds the changes, or with onlyInsertions just those.
	most           int
	onlyInsertions bool
	moves          map[progress][]*move
	tokens         map[constraint.Token]int
}

type output struct {
	option
	kind filler
	// accented says that the segment is itself written with a stress.
	accented bool
}

func (g *Generator) mover(in *constraint.Input, most int) *mover {
	m := &mover{Generator: g, in: in, most: most, moves: map[progress][]*move{}, tokens: map[constraint.Token]int{}}
	if most == 0 && g.gradient && len(g.inserted) > 0 {
		m.most, m.onlyInsertions = DefaultChanges, true
	}
	s, run, known := shapes{margin: max(g.Settings.Margin, 1)}, 0, map[string][]output{}
	for i, sound := range in.Sounds {
		if known[sound.Symbol] == nil {
			known[sound.Symbol] = g.outputs(g.options(sound.Segment))
		}
		m.outputs = append(m.outputs, known[sound.Symbol])
		if run++; known[sound.Symbol][0].kind != consonant {
			run = 0
		}
		s.stresses = s.stresses || sound.Stress != 0
		// A step of a derivation must be able to leave a cluster as it is: halved between vowels, and whole at an edge.
		if atEdge := run == i+1 || i+1 == len(in.Sounds); g.Settings.Margin == 0 || g.stepwise && atEdge {
			s.margin = min(max(s.margin, run), MaxMargin)
		} else if g.stepwise {
			s.margin = min(max(s.margin, (run+1)/2), MaxMargin)
		}
	}
	var inserted []option
	for _, segment := range g.inserted {
		inserted = append(inserted, option{segment, 1})
	}
	m.outputs, m.prosody = append(m.outputs, g.outputs(inserted)), g.prosody(s)
	return m
}

func (g *Generator) outputs(options []option) []output {
	outputs, stress := make([]output, len(options)), g.table.Feature("stress")
	for i, o := range options {
		outputs[i] = output{o, consonant, stress >= 0 && o.Values[stress] == phonology.Plus}
		if constraint.IsVowel(g.table, o.Segment) {
			if outputs[i].kind = shortVowel; constraint.IsLong(g.table, o.Segment) {
				outputs[i].kind = longVowel
			}
		}
	}
	return outputs
}

// from returns the moves from a state, the faithful ones first.
func (m *mover) from(p progress) []*move {
	moves, ok := m.moves[p]
	if ok {
		return moves
	}
	i, n := int(p.read), len(m.in.Sounds)
	next := p
	next.inserted = false
	if p.swapping {
		next.read, next.swapping = p.read+2, false
		moves = m.emit(moves, constraint.Token{Source: i, Crosses: 1}, next, 0)
	} else {
		if next.read++; i < n {
			moves = m.emit(moves, constraint.Token{Source: i}, next, 0)
		}
		// A deletion comes before any insertion beside it, as it does in a form.
		if i < n && m.Settings.Delete && !p.inserted {
			moves = m.add(moves, constraint.Token{Source: i, Morpheme: m.in.Morpheme(i)}, place{}, next, 1)
		}
		next = p
		next.inserted = m.Settings.Delete && i < n
		moves = m.emit(moves, constraint.Token{Source: -1}, next, 0)
		if next.inserted, next.swapping = false, true; m.Settings.Swap && i+1 < n && m.in.Sounds[i].Key != m.in.Sounds[i+1].Key {
			moves = m.emit(moves, constraint.Token{Source: i + 1}, next, 1)
		}
	}
	m.moves[p] = moves
	return moves
}

// emit adds a move for each segment that a token may have, in each place that can come next.
func (m *mover) emit(moves []*move, t constraint.Token, to progress, changes int) []*move {
	outputs, stress := m.outputs[len(m.outputs)-1], constraint.Position(0)
	t.Morpheme = m.in.Morpheme(int(to.read) - 1)
	var own constraint.Slot
	var bit uint8
	if t.Source >= 0 {
		outputs, stress, t.Morpheme = m.outputs[t.Source], m.in.Sounds[t.Source].Stress, m.in.Morpheme(t.Source)
		if bit = 1 << (t.Morpheme % 8); to.ended&bit != 0 {
			return moves
		}
		if own.At = m.in.Affiliation(t.Source); to.begun&bit == 0 {
			own.Opens = own.At
		}
		if own.At&(m.needs.Opens|m.needs.Closes) != 0 {
			to.begun |= bit
		}
	}
	// Whether this segment is the last of its morpheme to surface is a guess, which add checks later.
	for closes := range 2 {
		if closes == 1 {
			if own.At&m.needs.Closes == 0 {
				break
			}
			own.Closes, to.ended = own.At, to.ended|bit
		}
		for _, a := range m.prosody.arcs[to.prosody] {
			next := to
			next.prosody, t.Slot = int16(a.to), a.Or(own.And(m.needs))
			for i := range outputs {
				o := &outputs[i]
				// Unless Gen builds feet, a vowel keeps the stress of the input.
				misfit := m.Settings.Syllabify && o.kind != consonant && (o.accented && a.stress == 0 || !m.Settings.Feet && a.stress != stress)
				if a.takes&o.kind != 0 && !misfit {
					t.Out = &o.Segment
					moves = m.add(moves, t, a.place, next, changes+o.changes)
				}
			}
		}
	}
	return moves
}

func (m *mover) add(moves []*move, t constraint.Token, at place, to progress, changes int) []*move {
	if m.most > 0 && (!m.onlyInsertions || t.Source < 0) {
		if to.changes += int16(changes); int(to.changes) > m.most {
			return moves
		}
	}
	for i := max(int(to.read)-2, 0); i < int(to.read); i++ {
		if morpheme := m.in.Morpheme(i); int(to.read) == len(m.in.Sounds) || m.in.Morpheme(int(to.read)) > morpheme {
			bit := uint8(1) << (morpheme % 8)
			if to.begun&bit != to.ended&bit && m.in.Affiliation(i)&m.needs.Closes != 0 {
				return moves
			}
			to.begun, to.ended = to.begun&^bit, to.ended&^bit
		}
	}
	return append(moves, &move{t, at, to, intern(m.tokens, t)})
}

// form returns the candidate that some moves spell.
func form(in *constraint.Input, moves []*move) *constraint.Form {
	sounds, feet := make([]constraint.Sound, 0, len(moves)), 0
	for _, m := range moves {
		if m.token.Out == nil {
			continue
		}
		s := constraint.Sound{Segment: *m.token.Out, Begins: m.place.begins || len(sounds) == 0, Stress: m.place.stress}
		if m.token.Source >= 0 {
			s.From = in.Sounds[m.token.Source].From
		}
		if m.place.opensFoot {
			feet++
		}
		if m.place.footed {
			s.Foot = feet
		}
		sounds = append(sounds, s)
	}
	return in.Assemble(sounds)
}
