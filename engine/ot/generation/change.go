package generation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/phonology"
)

// change is one entry of [Settings.Change]: the features that it is about, and those that may follow along.
type change struct {
	features, followers []int
	// consonants says that it leaves vowels alone, as a change of place does.
	consonants bool
}

// followers has, for some features, those that cannot stay put when they change.
var followers = map[string]string{
	"labial": "labiodental strident", "coronal": "strident anterior distributed", "back": "front", "front": "back", "round": "labial",
	"nasal": "sonorant", "continuant": "delrel strident labiodental", "low": "tense front back", "lateral": "trill tap",
	"syllabic": "consonantal", "sonorant": "approximant",
}

func resolve(t *phonology.Table, names []string) ([]change, error) {
	var changes []change
	for _, name := range names {
		c := change{features: t.Group(name), consonants: strings.EqualFold(name, "place")}
		if name == Any {
			for f := range t.Features {
				c.features = append(c.features, f)
			}
			return []change{c}, nil
		}
		if c.features == nil {
			return nil, errors.New("the generator cannot change it: " + t.UnknownFeature(name))
		}
		for leader, others := range followers {
			for other := range strings.FieldsSeq(others) {
				if f := t.Feature(other); f >= 0 && slices.Contains(c.features, t.Feature(leader)) {
					c.followers = append(c.followers, f)
				}
			}
		}
		changes = append(changes, c)
	}
	return changes, nil
}

// option is a segment that an input segment may surface as, after so many changes.
type option struct {
	phonology.Segment
	changes int
}

// options returns a segment and what it may become. Without an inventory, that
// is the nearest segment of the table for each set of values of the chosen features.
func (g *Generator) options(s phonology.Segment) []option {
	options := []option{{s, 0}}
	pool := g.inventory
	if pool == nil && len(g.changes) > 0 {
		// Diacritics carry over, so that aː changes into eː.
		pool = slices.Clone(g.table.Segments)
		for _, sign := range diacritics(s) {
			for _, base := range g.table.Segments {
				if marked, ok := g.table.Lookup(base.Symbol + sign); ok {
					pool = append(pool, marked)
				}
			}
		}
		for _, sign := range []string{"ː", "\u0303", "ʰ"} {
			if marked, ok := g.table.Lookup(s.Symbol + sign); ok && (sign == "ː" || (sign == "ʰ") != constraint.IsVowel(g.table, s)) {
				pool = append(pool, marked)
			}
		}
	}
	nearest := map[string]int{}
	for _, other := range pool {
		n, values := g.changesTo(s, other)
		// A cover symbol does not turn into any one of the segments that it covers.
		if n == 0 || g.table.Index(s.Symbol) < 0 && isAbstract(s.Symbol) && !isAbstract(other.Symbol) {
			continue
		}
		if i, taken := nearest[values]; !taken || g.inventory != nil {
			nearest[values], options = len(options), append(options, option{other, n})
		} else if g.distance(s, other) < g.distance(s, options[i].Segment) {
			options[i].Segment = other
		}
	}
	return options
}

// distance counts a central vowel as far off, so that a change of backness pairs u with y and not with ʉ.
func (g *Generator) distance(s, other phonology.Segment) int {
	d, back, front := constraint.Distance(s, other), g.table.Feature("back"), g.table.Feature("front")
	if back >= 0 && front >= 0 && other.Values[back] == other.Values[front] && s.Values[back] != s.Values[front] {
		d += 2
	}
	return d
}

// diacritics returns what follows a segment's letter, if anything.
func diacritics(s phonology.Segment) []string {
	if at := strings.IndexAny(s.Key, "ːʰʷʲʼ\u0303"); at > 0 {
		return []string{s.Key[at:]}
	}
	return nil
}

// changesTo counts the changes that make one segment another, or is 0 if the settings cannot.
// It also returns the other's values for the chosen features.
func (g *Generator) changesTo(s, other phonology.Segment) (n int, values string) {
	differs := func(f int) bool { return s.Values[f] != other.Values[f] }
	var free []int
	var chosen []phonology.Value
	for _, c := range g.changes {
		if slices.ContainsFunc(c.features, differs) && (!c.consonants || !constraint.IsVowel(g.table, s)) {
			n, free = n+1, append(append(free, c.features...), c.followers...)
		}
	}
	for f, v := range other.Values {
		if differs(f) && !slices.Contains(free, f) && !g.table.Features[f].Scale && v != phonology.Unspecified && s.Values[f] != phonology.Unspecified {
			return 0, ""
		}
	}
	if n == 0 {
		return 0, ""
	}
	for _, c := range g.changes {
		for _, f := range c.features {
			chosen = append(chosen, other.Values[f])
		}
	}
	return n, fmt.Sprint(chosen)
}
