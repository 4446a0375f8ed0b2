package constraint

import (
	"fmt"
	"slices"

	"harmonium/engine/phonology"
)

// MaxLength is the most segments that a form may have.
const MaxLength = 200

// Span is the part of a text from byte Start to byte End.
type Span struct{ Start, End int }

// Sound is one segment of a form, with what is written around it.
type Sound struct {
	phonology.Segment
	// From holds the positions of its input correspondents.
	From []int
	// Begins is set on the first segment of a syllable, or of a stretch without a vowel.
	Begins bool
	// Foot counts the feet from 1, and is 0 outside them.
	Foot int
	// Stress is [Primary], [Secondary] or 0.
	Stress Position
	Span   Span
}

// Slot is the place where a segment stands: its positions, and the domains that it opens and closes.
type Slot struct{ At, Opens, Closes Position }

// And keeps the parts of a slot that are in a mask.
func (s Slot) And(mask Slot) Slot {
	return Slot{s.At & mask.At, s.Opens & mask.Opens, s.Closes & mask.Closes}
}

// Or joins two slots.
func (s Slot) Or(t Slot) Slot { return Slot{s.At | t.At, s.Opens | t.Opens, s.Closes | t.Closes} }

// Token is one step along a candidate and its input: a segment kept, changed, inserted or deleted.
type Token struct {
	// Out is nil for a deleted segment.
	Out *phonology.Segment
	// Source is the position in the input, or -1 for an inserted segment.
	Source int
	// Morpheme is that of the source. An inserted segment goes with the one before it.
	Morpheme int
	Slot
	// Crosses counts the segments that have moved in front of this one.
	Crosses int
	// Copy marks a second output for one source, and Merged a second source for one output.
	Copy, Merged bool

	sound int
}

// Form is a candidate, with its structure and its correspondence to an input.
type Form struct {
	Input  *Input
	Sounds []Sound
	tokens []Token
}

// Input is an underlying form. As a [Form], it is its own faithful candidate.
type Input struct {
	*Form
	Table     *phonology.Table
	morphemes []morpheme
	// indices has the number by which a candidate refers to each segment.
	indices []int
}

type morpheme struct {
	spelling, tag string
	root          bool
	end           int
}

// Morpheme returns which morpheme holds segment i, counting from 0.
func (in *Input) Morpheme(i int) int {
	return max(0, slices.IndexFunc(in.morphemes, func(m morpheme) bool { return i < m.end }))
}

// Affiliation returns the domains that segment i belongs to by its morpheme.
func (in *Input) Affiliation(i int) Position {
	if in.morphemes[in.Morpheme(i)].root {
		return InMorpheme | InRoot
	}
	return InMorpheme | InAffix
}

// Assemble returns the candidate that has these sounds, and keeps the slice.
func (in *Input) Assemble(sounds []Sound) *Form {
	f := &Form{Input: in, Sounds: sounds, tokens: make([]Token, 0, len(sounds)+2)}
	slots, n := f.slots(), in.length()
	kept, seen := make([]bool, n), make([]bool, n)
	for _, s := range sounds {
		for _, i := range s.From {
			kept[i] = true
		}
	}
	// A deletion stands straight after the input segments before it.
	next := 0
	deletions := func() {
		for ; next < n && (seen[next] || !kept[next]); next++ {
			if !kept[next] {
				f.tokens = append(f.tokens, Token{Source: next, Morpheme: in.Morpheme(next), sound: -1})
			}
		}
	}
	deletions()
	for j := range sounds {
		t := Token{Out: &sounds[j].Segment, Source: -1, Morpheme: in.Morpheme(next - 1), Slot: slots[j], sound: j}
		if len(sounds[j].From) == 0 {
			f.tokens = append(f.tokens, t)
		}
		for k, i := range sounds[j].From {
			t.Source, t.Morpheme, t.Copy, t.Merged, t.Crosses = i, in.Morpheme(i), seen[i], k > 0, 0
			for _, earlier := range sounds[:j] {
				if len(earlier.From) > 0 && earlier.From[0] > i {
					t.Crosses++
				}
			}
			seen[i], f.tokens = true, append(f.tokens, t)
		}
		deletions()
	}
	return f
}

func (in *Input) length() int {
	if len(in.morphemes) == 0 {
		return 0
	}
	return in.morphemes[len(in.morphemes)-1].end
}

// Syllables returns the sounds of each syllable, and of each stretch without a vowel.
func (f *Form) Syllables() [][]Sound {
	var syllables [][]Sound
	start := 0
	for j := range f.Sounds {
		if j+1 == len(f.Sounds) || f.Sounds[j+1].Begins {
			syllables, start = append(syllables, f.Sounds[start:j+1]), j+1
		}
	}
	return syllables
}

func (f *Form) slots() []Slot {
	slots := make([]Slot, len(f.Sounds))
	// enclose makes one domain of the sounds that pass a test.
	enclose := func(domains Position, holds func(j int) bool) {
		last := -1
		for j := range slots {
			if holds(j) {
				if slots[j].At |= domains; last < 0 {
					slots[j].Opens |= domains
				}
				last = j
			}
		}
		if last >= 0 {
			slots[last].Closes |= domains
		}
	}
	start, first, last := 0, []Slot(nil), []Slot(nil)
	for _, sounds := range f.Syllables() {
		own := slots[start : start+len(sounds)]
		if start += len(sounds); f.syllable(sounds, own) {
			if last = own; first == nil {
				first = own
			}
		}
	}
	for j := range first {
		first[j].At |= Initial
	}
	for j := range last {
		last[j].At |= Final
	}
	enclose(InWord, func(int) bool { return true })
	for j, s := range f.Sounds {
		if s.Foot > 0 && (j == 0 || f.Sounds[j-1].Foot != s.Foot) {
			domains := Footed
			if slices.ContainsFunc(f.Sounds, func(t Sound) bool { return t.Foot == s.Foot && t.Stress == Primary }) {
				domains |= InMainFoot
			}
			enclose(domains, func(k int) bool { return f.Sounds[k].Foot == s.Foot })
		}
	}
	for m, morpheme := range f.Input.morphemes {
		enclose(f.Input.Affiliation(morpheme.end-1), func(j int) bool {
			from := f.Sounds[j].From
			return len(from) > 0 && f.Input.Morpheme(from[0]) == m
		})
	}
	return slots
}

// syllable fills the slots of one syllable, and reports whether it has a nucleus.
func (f *Form) syllable(sounds []Sound, slots []Slot) bool {
	t, first, last := f.Input.Table, -1, -1
	for j, s := range sounds {
		if IsVowel(t, s.Segment) {
			if last = j; first < 0 {
				first = j
			}
		}
	}
	if first < 0 {
		for j := range slots {
			slots[j] = Slot{InSegment | Unsyllabified, InSegment, InSegment}
		}
		return false
	}
	shape := Shape{Onset: first, Nucleus: last - first + 1, Coda: len(sounds) - last - 1,
		Long: IsLong(t, sounds[first].Segment), Stress: sounds[first].Stress, Footed: sounds[first].Foot > 0}
	copy(slots, shape.Slots())
	return true
}

// Shape is a syllable without its segments.
type Shape struct {
	Onset, Nucleus, Coda int
	Long, Footed         bool
	Stress               Position
}

// Slots returns the slots of such a syllable, without those of larger domains.
func (s Shape) Slots() []Slot {
	domains, at := InSyllable, Light|Open
	switch {
	case s.Coda > 0:
		at = Heavy | Closed
	case s.Long || s.Nucleus > 1:
		at = Heavy | Open
	}
	switch s.Stress {
	case Primary:
		domains |= Stressed | Primary
	case Secondary:
		domains, at = domains|Stressed, at|Secondary
	default:
		at |= Unstressed
	}
	if !s.Footed {
		at |= Unfooted
	}
	slots := make([]Slot, s.Onset+s.Nucleus+s.Coda)
	for j := range slots {
		role := Nucleus
		if j < s.Onset {
			role = Onset
		} else if j >= s.Onset+s.Nucleus {
			role = Coda
		}
		slots[j] = Slot{InSegment | domains | at | role, InSegment, InSegment}
	}
	slots[s.Onset].At |= Peak
	slots[0].Opens |= domains
	slots[len(slots)-1].Closes |= domains
	return slots
}

// IsVowel reports whether a segment is syllabic. A table without that feature goes by the IPA.
func IsVowel(t *phonology.Table, s phonology.Segment) bool {
	return valueOf(t, s, "syllabic") == phonology.Plus
}

// IsLong reports whether a vowel makes its syllable heavy.
func IsLong(t *phonology.Table, s phonology.Segment) bool {
	return valueOf(t, s, "long") == phonology.Plus || valueOf(t, s, "diphthong") == phonology.Plus
}

func valueOf(t *phonology.Table, s phonology.Segment, feature string) phonology.Value {
	if f := t.Feature(feature); f >= 0 {
		return s.Values[f]
	}
	if ipa := phonology.IPA(); t != ipa {
		if s, ok := ipa.Lookup(s.Symbol); ok {
			return valueOf(ipa, s, feature)
		}
	}
	return phonology.Unspecified
}

// Key is equal for inputs with the same segments, structure and morphemes.
func (in *Input) Key() string { return fmt.Sprint(in.Surface(), in.morphemes) }
