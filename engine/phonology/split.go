package phonology

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// UnknownSymbol is the error for a form with a symbol that its table does not have.
type UnknownSymbol struct { //nolint:errname // callers use it as the symbol to define
	Symbol, Form string
}

func (e *UnknownSymbol) Error() string {
	return fmt.Sprintf("the feature table has no segment “%s”, which is in “%s”; add it to the table, or correct the form", e.Symbol, e.Form)
}

// marks are the signs of stress and structure that may stand between segments.
const marks = "ˈˌ'.-+=#"

// letterEnd returns the end of the character at start, with the marks above and below it.
func letterEnd(text string, start int) int {
	_, size := utf8.DecodeRuneInString(text[start:])
	end := start + size
	for end < len(text) && text[end] >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(text[end:])
		if !unicode.Is(unicode.Mn, r) {
			break
		}
		end += size
	}
	return end
}

// clusterEnd returns the end of the letter at start with all its diacritics, and any letter tied to it.
func clusterEnd(text string, start int) int {
	end := letterEnd(text, start)
	for letter := text[start:end]; end < len(text); {
		r, _ := utf8.DecodeRuneInString(text[end:])
		_, follows := diacritic(r)
		leads := strings.ContainsAny(letter, prenasal+tie+"\u035c") && !unicode.IsSpace(r)
		if !follows && !leads && !strings.ContainsRune(":’ˁ", r) {
			break
		}
		next := letterEnd(text, end)
		letter, end = text[end:next], next
	}
	return end
}

// Next returns the longest segment that text begins with; its Symbol is that
// part of text. If there is none, ok is false and Symbol is the unknown symbol.
func (t *Table) Next(text string) (s Segment, ok bool) {
	cluster := clusterEnd(text, 0)
	s = Segment{Symbol: text[:cluster]}
	for end, reach := 0, cluster; end < len(text) && end <= longestKey; {
		end = letterEnd(text, end)
		key := Key(text[:end])
		found, known := t.segment(text[:end], key)
		if !known && strings.Contains(key, tie) && !strings.HasSuffix(key, tie) {
			found, known = t.Lookup(text[:end])
		}
		if known && !strings.HasSuffix(key, tie) {
			s, ok = found, true
		}
		if end >= reach {
			if end == len(text) || !t.prefixes[key] {
				break
			}
			reach = clusterEnd(text, end)
		}
	}
	if ok && len(s.Symbol) < cluster {
		// The diacritic that is left over must be a segment itself.
		if _, listed := t.index[Key(text[len(s.Symbol):letterEnd(text, len(s.Symbol))])]; !listed {
			return Segment{Symbol: text[:cluster]}, false
		}
	}
	return s, ok
}

// mark returns the segment for a sign of stress or structure.
func (t *Table) mark(symbol string) Segment {
	values := slices.Repeat([]Value{Unspecified}, len(t.Features))
	if f, ok := t.names["stress"]; ok && strings.ContainsAny(symbol, "ˈˌ'") {
		values[f] = Plus
	}
	return Segment{Symbol: symbol, Key: symbol, Values: values, Mark: true}
}

// Split returns the segments of a form. Spaces part segments, so that “tʃ aɪ”
// has two; without them the longest listed symbol is taken each time, and the
// built-in IPA needs tie bars. Its error is an [*UnknownSymbol].
func (t *Table) Split(form string) ([]Segment, error) {
	var segments []Segment
	spaced := isSpaced(form)
	for field := range strings.FieldsSeq(form) {
		var err error
		if segments, err = t.appendField(segments, field, form, spaced); err != nil {
			return nil, err
		}
	}
	return segments, nil
}

func isSpaced(form string) bool {
	return strings.ContainsFunc(strings.TrimSpace(form), unicode.IsSpace)
}

func (t *Table) appendField(segments []Segment, field, form string, spaced bool) ([]Segment, error) {
	for field != "" {
		s, ok := Segment{}, false
		if spaced {
			s, ok = t.Lookup(field)
		}
		if !ok {
			s, ok = t.Next(field)
		}
		if r, size := utf8.DecodeRuneInString(field); !ok && strings.ContainsRune(marks, r) {
			s = t.mark(field[:size])
		} else if !ok {
			return nil, &UnknownSymbol{s.Symbol, form}
		}
		segments, field, spaced = append(segments, s), field[len(s.Symbol):], spaced && s.Mark
	}
	return segments, nil
}

// Inventory splits a list of forms. It returns a table of just the segments
// that occur, spelled and ordered as first met, and each form as positions in
// it. If most forms have spaces, a form without is taken for one segment where it can be.
// Marks are kept as segments or dropped. Its error is an [*UnknownSymbol].
func (t *Table) Inventory(forms []string, keepMarks bool) (*Table, [][]int, error) {
	inventory, words, spaced := t.Select(nil), make([][]int, len(forms)), mostlySpaced(forms)
	seen := map[string][]int{} // the fields of spaced forms, which repeat
	var segments []Segment
	for i, form := range forms {
		apart := spaced || isSpaced(form)
		for field := range strings.FieldsSeq(form) {
			positions, known := seen[field]
			if !known || !apart {
				var err error
				if segments, err = t.appendField(segments[:0], field, form, apart); err != nil {
					return nil, nil, err
				}
				positions = make([]int, 0, len(segments))
				for _, s := range segments {
					if keepMarks || !s.Mark {
						positions = append(positions, inventory.add(s))
					}
				}
				if apart {
					seen[field] = positions
				}
			}
			words[i] = append(words[i], positions...)
		}
	}
	return inventory, words, nil
}

func mostlySpaced(forms []string) bool {
	n := 0
	for _, form := range forms {
		if isSpaced(form) {
			n++
		}
	}
	return 2*n >= len(forms)
}
