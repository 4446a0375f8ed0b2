package phonology

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// synonyms lists, folded, the names that one feature goes by.
var synonyms = [][]string{
	{"syllabic", "syll", "syl"},
	{"consonantal", "cons"},
	{"sonorant", "son"},
	{"continuant", "cont"},
	{"delayedrelease", "delrel", "dr"},
	{"voice", "voiced", "voicing", "voi", "vce", "vcd"},
	{"spreadglottis", "spreadgl", "spread", "sg", "aspirated", "asp"},
	{"constrictedglottis", "constrgl", "constricted", "cg"},
	{"labial", "lab"},
	{"round", "rounded", "rounding", "rnd", "rd"},
	{"coronal", "cor"},
	{"dorsal", "dors", "dor"},
	{"high", "hi"},
	{"low", "lo"},
	{"back", "backness", "bk"},
	{"tense", "atr", "tns"},
	{"long", "length"},
	{"stress", "stressed"},
	{"tap", "flap"},
}

// groups are the nodes of feature geometry that constraints commonly name.
var groups = map[string][]string{
	"place":     {"labial", "coronal", "dorsal", "pharyngeal"},
	"laryngeal": {"voice", "spreadglottis", "constrictedglottis"},
	"height":    {"high", "low"},
}

// fold drops case, spaces and punctuation, so that delayed.release is Delayed Release.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// nameFeatures indexes the features by name, then by abbreviation, then by synonym.
func (t *Table) nameFeatures() error {
	t.names = map[string]int{}
	for f, feature := range t.Features {
		name := fold(feature.Name)
		if name == "" {
			return &TableError{-1, f, "a feature needs a name with a letter in it"}
		}
		if _, taken := t.names[name]; taken {
			return &TableError{-1, f, fmt.Sprintf("two features are called %s; rename one", feature.Name)}
		}
		t.names[name] = f
	}
	offer := func(name string, f int) {
		if _, taken := t.names[name]; !taken && name != "" {
			t.names[name] = f
		}
	}
	for f, feature := range t.Features {
		offer(fold(feature.Short), f)
	}
	for _, names := range synonyms {
		if i := slices.IndexFunc(names, func(name string) bool { _, ok := t.names[name]; return ok }); i >= 0 {
			for _, name := range names {
				offer(name, t.names[names[i]])
			}
		}
	}
	return nil
}

// Feature returns the position of a feature, or -1. It may be given by name,
// abbreviation or common synonym, or by three or more letters that begin just one name.
func (t *Table) Feature(name string) int {
	if f, ok := t.names[name]; ok { // most names need no folding
		return f
	}
	name = fold(name)
	if f, ok := t.names[name]; ok {
		return f
	}
	found := -1
	for f, feature := range t.Features {
		if len(name) >= 3 && strings.HasPrefix(fold(feature.Name), name) {
			if found >= 0 {
				return -1
			}
			found = f
		}
	}
	return found
}

// Group returns the features that a name stands for: one feature, or those that
// the table has of place, laryngeal or height. It returns nil for an unknown name.
func (t *Table) Group(name string) []int {
	if f := t.Feature(name); f >= 0 {
		return []int{f}
	}
	var features []int
	for _, member := range groups[fold(name)] {
		if f, ok := t.names[member]; ok {
			features = append(features, f)
		}
	}
	return features
}

// UnknownFeature says that the table has no such feature, and what may have been meant.
func (t *Table) UnknownFeature(name string) string {
	folded, best, longest := fold(name), "", 1
	for _, feature := range t.Features {
		other, n := fold(feature.Name), 0
		for n < min(len(folded), len(other)) && folded[n] == other[n] {
			n++
		}
		if n > longest {
			best, longest = feature.Name, n
		}
	}
	if best == "" {
		return fmt.Sprintf("the feature table has no feature “%s”; choose one of its columns, or add this one", name)
	}
	return fmt.Sprintf("the feature table has no feature “%s”; did you mean %s?", name, best)
}
