package phonology

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const tie = "\u0361"

// respell gives one spelling to what can be typed in several ways.
var respell = strings.NewReplacer(
	"ɡ", "g", ":", "ː", "\u035c", tie, "\u030a", "\u0325", "\u030d", "\u0329", "\u0311", "\u032f", "’", "ʼ", "ˁ", "ˤ",
	"ʧ", "t"+tie+"ʃ", "ʤ", "d"+tie+"ʒ", "ʦ", "t"+tie+"s", "ʣ", "d"+tie+"z", "ʨ", "t"+tie+"ɕ", "ʥ", "d"+tie+"ʑ",
)

// Key returns what all spellings of a symbol share: g and ɡ, ʧ and t͡ʃ, a: and aː.
func Key(symbol string) string {
	if len(symbol) == 1 && symbol != ":" {
		return symbol
	}
	return norm.NFD.String(respell.Replace(norm.NFD.String(symbol)))
}

// diacritic returns the values that a sign after a letter sets. The first is
// its point, which a table must be able to express; the rest follow where they can.
func diacritic(r rune) (values string, ok bool) {
	switch r {
	case 'ʰ', 'ʱ', '\u0324':
		return "+spreadglottis -constrictedglottis", true
	case 'ʼ', 'ˀ', '\u0330':
		return "+constrictedglottis -spreadglottis", true
	case '\u0325':
		return "-voice", true
	case '\u032c':
		return "+voice", true
	case 'ː', 'ˑ', '\u0304':
		return "+long", true
	case '\u0306':
		return "-long", true
	case '\u0303':
		return "+nasal", true
	case '\u0329':
		return "+syllabic", true
	case '\u032f':
		return "-syllabic", true
	case 'ʷ', '\u0339':
		return "+round", true
	case '\u031c':
		return "-round", true
	case 'ʲ':
		return "+high -low +front -back", true
	case 'ˠ', '\u0334':
		return "+back +high -low -front", true
	case 'ˤ':
		return "+back +pharyngeal -high +low -front", true
	case '\u032a':
		return "+distributed +anterior", true
	case '\u033b':
		return "+distributed", true
	case '\u033a':
		return "-distributed", true
	case '\u0323':
		return "-anterior -distributed", true
	case '\u031f':
		return "+front -back", true
	case '\u0320':
		return "+back -front", true
	case '\u0308':
		return "-front -back", true
	case '\u0318', '\u031d':
		return "+tense", true
	case '\u0319', '\u031e':
		return "-tense", true
	case '˞':
		return "+coronal -anterior", true
	case 'ˡ':
		return "+lateral", true
	case '\u0301', '\u0300':
		return "+stress", true
	case '\u031a', '\u0302', '\u030c', '\u030b', '\u030f': // no release, and tones
		return "", true
	}
	return "", false
}

// prenasal holds the signs that come before their letter.
const prenasal = "ᵐⁿᶮᵑ"

// set returns values with changes such as "+round -back" made, and whether the table has the first.
func (t *Table) set(values []Value, changes string) ([]Value, bool) {
	values = slices.Clone(values)
	for i, change := range strings.Fields(changes) {
		f, ok := t.names[change[1:]]
		if !ok || t.Features[f].Scale && !t.isBinary(f) {
			if i == 0 {
				return nil, false
			}
			continue
		}
		values[f], _ = Feature{}.ParseValue(change[:1])
	}
	return values, true
}

// isBinary reports whether a scale has nothing but the numbers for plus and minus.
func (t *Table) isBinary(f int) bool {
	return !slices.ContainsFunc(t.Segments, func(s Segment) bool { return s.Values[f] > Plus })
}

// Lookup returns the one segment that a symbol spells: a listed one, or one
// with diacritics whose features the table has. Tie bars may be left out.
func (t *Table) Lookup(symbol string) (Segment, bool) {
	key := Key(symbol)
	if s, ok := t.segment(symbol, key); ok {
		return s, true
	}
	if strings.Contains(key, tie) {
		return t.segment(symbol, strings.ReplaceAll(key, tie, ""))
	}
	second := clusterEnd(key, 0)
	return t.segment(symbol, key[:second]+tie+key[second:])
}

func (t *Table) segment(symbol, key string) (Segment, bool) {
	values, ok := t.compose(key)
	return Segment{Symbol: symbol, Key: key, Values: values}, ok
}

// longestKey bounds the work on a letter under a heap of diacritics.
const longestKey = 48

// compose returns the values of a key, taking its diacritics off one by one.
func (t *Table) compose(key string) ([]Value, bool) {
	if i, ok := t.index[key]; ok {
		return t.Segments[i].Values, true
	}
	if values, ok := t.unlisted[key]; ok {
		return values, true
	}
	if key == "" || len(key) > longestKey {
		return nil, false
	}
	with := func(sign, rest, changes string) ([]Value, bool) {
		if _, listed := t.index[sign]; listed {
			return nil, false
		}
		if values, ok := t.compose(rest); ok {
			return t.set(values, changes)
		}
		return nil, false
	}
	last, size := utf8.DecodeLastRuneInString(key)
	if changes, ok := diacritic(last); ok {
		return with(key[len(key)-size:], key[:len(key)-size], changes)
	}
	if first, size := utf8.DecodeRuneInString(key); strings.ContainsRune(prenasal, first) {
		return with(key[:size], key[size:], "+nasal")
	}
	if first, second, tied := strings.Cut(key, tie); tied && t.joins {
		a, okA := t.compose(first)
		b, okB := t.compose(second)
		if okA && okB {
			return t.join(a, b)
		}
	}
	return nil, false
}

// join returns the values of a diphthong, an affricate, a prenasalised consonant or a double articulation.
func (t *Table) join(a, b []Value) ([]Value, bool) {
	is := func(values []Value, name string) bool { return values[t.names[name]] == Plus }
	switch {
	case is(a, "syllabic") && !is(b, "consonantal") && is(b, "front"):
		return t.set(a, "+diphthong +frontglide")
	case is(a, "syllabic") && !is(b, "consonantal"):
		return t.set(a, "+diphthong -frontglide")
	case is(a, "syllabic") || is(b, "syllabic") || is(a, "continuant"):
		return nil, false
	case is(a, "nasal") && !is(b, "nasal"):
		return t.set(b, "+nasal")
	case is(b, "continuant") && !is(b, "sonorant"):
		values, _ := t.set(b, "-continuant")
		if f, ok := t.names["sonority"]; ok {
			values[f] = a[f]
		}
		return values, true
	case !is(b, "continuant"):
		values := slices.Clone(a)
		for f := range values {
			values[f] = max(a[f], b[f])
		}
		return values, true
	}
	return nil, false
}
