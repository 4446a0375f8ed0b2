package constraint

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"harmonium/engine/phonology"
)

// written is a form as it was typed, before anything is inferred.
type written struct {
	// The sounds' From holds the indices as typed.
	sounds    []Sound
	morphemes []morpheme
	// dotted says that the writer marked the syllables.
	dotted bool
}

// ReadInput reads an underlying form. Hyphens part its morphemes. The root is
// marked with √, or else is the longest; a morpheme may end in a tag such as {L}.
func ReadInput(text string, t *phonology.Table) (*Input, error) {
	w, err := scan(text, t)
	if err != nil {
		return nil, err
	}
	in := &Input{Table: t, morphemes: w.morphemes}
	indexed := slices.ContainsFunc(w.sounds, func(s Sound) bool { return len(s.From) > 0 })
	for i := range w.sounds {
		index := i + 1
		if from := w.sounds[i].From; len(from) > 0 {
			index = from[0]
		} else if indexed {
			index = -1
		}
		in.indices, w.sounds[i].From = append(in.indices, index), []int{i}
	}
	for i, index := range in.indices {
		if index < 0 {
			in.indices[i] = slices.Max(in.indices) + 1
		} else if index == 0 || slices.Index(in.indices, index) < i {
			return nil, fmt.Errorf("in “%s”, each segment needs an index of its own, from 1 up", text)
		}
	}
	if len(in.morphemes) > 0 && !slices.ContainsFunc(in.morphemes, func(m morpheme) bool { return m.root }) {
		longest, most, start := 0, 0, 0
		for m, morpheme := range in.morphemes {
			if morpheme.end-start > most {
				longest, most = m, morpheme.end-start
			}
			start = morpheme.end
		}
		in.morphemes[longest].root = true
	}
	in.Form = in.Assemble(w.sounds)
	return in, nil
}

// Candidate reads an output for the input. Syllables that are not marked, and
// correspondence that is not given by indices, are inferred.
func (in *Input) Candidate(text string) (*Form, error) {
	w, err := scan(text, in.Table)
	if err != nil {
		return nil, err
	}
	fixed := make([]bool, len(w.sounds))
	for j := range w.sounds {
		typed := w.sounds[j].From
		fixed[j], w.sounds[j].From = len(typed) > 0, nil
		for _, index := range typed {
			if i := slices.Index(in.indices, index); i >= 0 {
				w.sounds[j].From = append(w.sounds[j].From, i)
			} else if index != 0 {
				return nil, fmt.Errorf("“%s” has the index %d, but no input segment does; count them from 1, or write 0 for an inserted segment", text, index)
			}
		}
	}
	in.correspond(w.sounds, fixed)
	return in.Assemble(w.sounds), nil
}

// AsInput returns the candidate as the input to a further step, with its structure and morphemes.
func (f *Form) AsInput() *Input {
	in, sounds, last := &Input{Table: f.Input.Table}, slices.Clone(f.Sounds), -1
	for _, t := range f.tokens {
		if t.Out == nil || t.Merged {
			continue
		}
		if len(f.Input.morphemes) == 0 && last < 0 {
			in.morphemes, last = []morpheme{{root: true}}, 0
		} else if t.Morpheme > last {
			in.morphemes, last = append(in.morphemes, f.Input.morphemes[t.Morpheme]), t.Morpheme
		}
		in.morphemes[len(in.morphemes)-1].end = t.sound + 1
		in.indices, sounds[t.sound].From = append(in.indices, t.sound+1), []int{t.sound}
	}
	in.Form = in.Assemble(sounds)
	return in
}

// shorthands are whole syllables: any, light and heavy.
var shorthands = map[string]string{Sigma: "V", "L": "V", "H": "Vː"}

func nextSegment(text string, t *phonology.Table) (phonology.Segment, bool) {
	s, ok := t.Next(text)
	if vowel, short := shorthands[s.Symbol]; !ok && short {
		if found, known := t.Lookup(vowel); known {
			s.Key, s.Values = s.Symbol, found.Values
			return s, true
		}
	}
	return s, ok
}

// LookupSegment returns the segment that a symbol spells in a form.
func LookupSegment(t *phonology.Table, symbol string) (phonology.Segment, bool) {
	if s, ok := t.Lookup(symbol); ok || symbol == "" {
		return s, ok
	}
	s, ok := nextSegment(symbol, t)
	return s, ok && s.Symbol == symbol
}

func scan(text string, t *phonology.Table) (*written, error) {
	w := &written{}
	next, feet, open := Sound{Begins: true}, 0, morpheme{}
	endMorpheme := func() {
		if open.spelling != "" {
			open.end = len(w.sounds)
			w.morphemes, open = append(w.morphemes, open), morpheme{}
		}
	}
	spaced := strings.ContainsFunc(strings.TrimSpace(text), unicode.IsSpace)
	for at := 0; at < len(text); {
		rest := text[at:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case unicode.IsSpace(r), strings.ContainsRune("/[]∅", r):
		case r == '#':
			if len(w.sounds) > 0 && strings.Trim(rest, "#/] ") != "" {
				return nil, fmt.Errorf("“%s” has a word edge inside it; constraints count one word at a time, so write - instead", text)
			}
		case r == '.':
			next.Begins, w.dotted = true, true
		case r == 'ˈ', r == '\'':
			next.Begins, next.Stress = true, Primary
		case r == 'ˌ':
			next.Begins, next.Stress = true, Secondary
		case r == '(' && next.Foot == 0:
			feet++
			next.Begins, next.Foot = true, feet
		case r == ')' && next.Foot > 0:
			next.Begins, next.Foot = true, 0
		case r == '(', r == ')':
			return nil, unpaired(text)
		case strings.ContainsRune("-+=", r):
			endMorpheme()
		case r == '√':
			endMorpheme()
			open.root = true
		case r == '{' && strings.Contains(rest, "}"):
			size = strings.Index(rest, "}") + 1
			open.tag = rest[1 : size-1]
		case (r == '<' || r == '⟨') && strings.ContainsAny(rest, ">⟩"):
			// Angle brackets hold unparsed segments, which are not pronounced.
			size = strings.IndexAny(rest, ">⟩")
			_, width := utf8.DecodeRuneInString(rest[size:])
			size += width
		default:
			s, ok := phonology.Segment{}, false
			if spaced && (at == 0 || strings.ContainsAny(text[at-1:at], " /[")) {
				field, _, _ := strings.Cut(rest, " ")
				s, ok = t.Lookup(strings.TrimRight(field, "/]₀₁₂₃₄₅₆₇₈₉"))
			}
			if !ok {
				s, ok = nextSegment(rest, t)
			}
			if !ok {
				return nil, &phonology.UnknownSymbol{Symbol: s.Symbol, Form: text}
			}
			if len(w.sounds) == MaxLength {
				return nil, errors.New("this form has over 200 segments; shorten it, or count its violations by hand")
			}
			next.Segment, next.Span = s, Span{at, at + len(s.Symbol)}
			next.From, size = scanIndices(rest, len(s.Symbol))
			w.sounds, open.spelling = append(w.sounds, next), open.spelling+s.Key
			next = Sound{Foot: next.Foot}
		}
		at += size
	}
	if next.Foot > 0 {
		return nil, unpaired(text)
	}
	endMorpheme()
	w.syllabify(t)
	return w, nil
}

func unpaired(text string) error {
	return fmt.Errorf("the parentheses of “%s” do not pair up; each foot goes inside one ( and one )", text)
}

// scanIndices reads numbers such as 2 or ₁,₂ from a place, and returns where they end.
func scanIndices(text string, at int) (indices []int, end int) {
	fresh := true
	for i, r := range text[at:] {
		digit := int(r - '0')
		if r >= '₀' {
			digit = int(r - '₀')
		}
		switch {
		case r == ',' && !fresh:
			fresh = true
		case digit < 0 || digit > 9:
			return indices, at + i
		case fresh:
			indices, fresh = append(indices, digit), false
		default:
			indices[len(indices)-1] = min(indices[len(indices)-1]*10+digit, 1e6)
		}
	}
	return indices, len(text)
}

// syllabify divides whatever the writer left undivided, and spreads each stress over its syllable.
func (w *written) syllabify(t *phonology.Table) {
	sounds, vowel := w.sounds, -1
	for j, s := range sounds {
		if s.Begins {
			vowel = -1
		}
		if !IsVowel(t, s.Segment) {
			continue
		}
		_, whole := shorthands[s.Key]
		switch {
		case vowel < 0:
		case vowel == j-1:
			sounds[j].Begins = whole || !w.dotted
		case vowel < j-2 && isOnsetCluster(t, sounds[j-2].Segment, sounds[j-1].Segment):
			sounds[j-2].Begins = true
		default:
			sounds[j-1].Begins = true
		}
		vowel = j
	}
	for _, syllable := range (&Form{Sounds: sounds}).Syllables() {
		stress := syllable[0].Stress
		for _, s := range syllable {
			if stress == 0 && valueOf(t, s.Segment, "stress") == phonology.Plus {
				if stress = Primary; strings.ContainsAny(s.Key, "\u03002") {
					stress = Secondary
				}
			}
		}
		for j := range syllable {
			syllable[j].Stress = stress
		}
	}
}

// isOnsetCluster holds of an obstruent and a liquid or glide.
func isOnsetCluster(t *phonology.Table, first, second phonology.Segment) bool {
	return valueOf(t, first, "sonorant") == phonology.Minus && valueOf(t, second, "approximant") == phonology.Plus
}
