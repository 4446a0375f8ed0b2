// Package generation is Gen: it finds the candidates of an input.
//
// All candidates are the paths of one graph, whose edges carry the marks of
// every constraint (Riggle 2004). Searching that graph finds those that can win,
// out of infinitely many. Harmonic Serialism takes the same operations one at a time.
package generation

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/phonology"
)

// Settings say what Gen may do to an input.
type Settings struct {
	Delete bool
	// Insert lists segments.
	Insert []string
	// Change lists features, groups such as place, or [Any].
	Change []string
	// Inventory, if set, lists what a segment may become. Otherwise it becomes the table's nearest segment.
	Inventory []string
	// Swap lets neighbours change places.
	Swap bool
	// Syllabify is implied by Feet, and by any constraint that looks at syllables.
	Syllabify bool
	// Margin is the most consonants in an onset or a coda. At 0 it is the input's longest cluster.
	Margin int
	// Feet builds at least one foot of one or two syllables, and MainStress makes one of them the strongest.
	Feet, MainStress bool
	// MostChanges, if set, bounds the deletions, insertions, changes and swaps of a candidate.
	MostChanges int
}

// Any, in [Settings.Change], lets a segment become any other of the inventory.
const Any = "any"

// MaxMargin is the longest onset or coda.
const MaxMargin = 6

// IsZero reports whether Gen may do nothing at all.
func (s Settings) IsZero() bool { return len(s.abilities()) == 0 }

func (s Settings) abilities() []string {
	var may []string
	add := func(allowed bool, what string) {
		if allowed {
			may = append(may, what)
		}
	}
	add(s.Delete, "delete segments")
	add(len(s.Insert) > 0, "insert ["+strings.Join(s.Insert, " ")+"]")
	change := "change [" + strings.Join(s.Change, "] or [") + "]"
	if slices.Contains(s.Change, Any) {
		change = "change any feature"
	}
	add(len(s.Change) > 0, change)
	add(s.Swap, "swap neighbours")
	margin := strings.Repeat("C", min(max(s.Margin, 0), MaxMargin))
	add(s.Syllabify && margin == "", "build syllables")
	add(s.Syllabify && margin != "", fmt.Sprintf("build (%s)V(%[1]s) syllables", margin))
	add(s.Feet && !s.MainStress, "build feet")
	add(s.Feet && s.MainStress, "build feet with one main stress")
	return may
}

// String says in a sentence what Gen may do.
func (s Settings) String() string {
	may, bound := s.abilities(), ""
	if len(may) == 0 {
		return "The generator may change nothing."
	}
	if s.MostChanges > 0 {
		bound = ", with " + atMost(s.MostChanges, "change")
	}
	last := len(may) - 1
	return "The generator may " + strings.TrimPrefix(strings.Join(may[:last], ", ")+" and ", " and ") + may[last] + bound + "."
}

func atMost(n int, noun string) string {
	if n > 1 {
		noun += "s"
	}
	return fmt.Sprintf("at most %d %s", n, noun)
}

const (
	footPositions     = constraint.Footed | constraint.Unfooted | constraint.Stressed | constraint.Unstressed | mainPositions
	mainPositions     = constraint.Primary | constraint.Secondary | constraint.InMainFoot
	morphemePositions = constraint.InMorpheme | constraint.InRoot | constraint.InAffix
	syllablePositions = ^(morphemePositions | constraint.InWord | constraint.InSegment)
)

func needsOf(constraints []*constraint.Constraint) (needs constraint.Slot) {
	for _, c := range constraints {
		if c != nil {
			needs = needs.Or(c.Needs())
		}
	}
	return needs
}

func mentions(needs constraint.Slot, positions constraint.Position) bool {
	return (needs.At|needs.Opens|needs.Closes)&positions != 0
}

// Suggest lets Gen do whatever a faithfulness constraint is there to limit, and
// build whatever the constraints look at. Inputs of just C and V get those inserted.
func Suggest(t *phonology.Table, constraints []*constraint.Constraint, inputs ...string) Settings {
	needs := needsOf(constraints)
	s := Settings{Syllabify: mentions(needs, syllablePositions), Feet: mentions(needs, footPositions), MainStress: mentions(needs, mainPositions)}
	abstract := len(inputs) > 0 && isAbstract(strings.Join(inputs, ""))
	clusters := false
	for _, c := range constraints {
		if c == nil {
			continue
		}
		for _, r := range c.AllRules() {
			switch r.Kind {
			case constraint.Max:
				s.Delete = true
			case constraint.Linearity:
				s.Swap = true
			case constraint.Dep:
				s.Insert = appendNew(s.Insert, epenthetic(t, r, abstract)...)
			case constraint.Ident:
				for _, f := range r.Features {
					s.Change = appendNew(s.Change, f.Name)
				}
			default:
				clusters = clusters || r.In&(constraint.Onset|constraint.Coda) != 0 && (len(r.Target) > 1 || r.Kind != constraint.Ban)
			}
		}
	}
	// With nothing against clusters and a way to break them up, strings of C and V get the basic (C)V(C) syllables.
	if abstract && s.Syllabify && !clusters && (s.Delete || len(s.Insert) > 0) {
		s.Margin = 1
	}
	return s
}

// isAbstract reports whether a form has only cover symbols.
func isAbstract(form string) bool { return strings.Trim(form, "CVσLHː:/-+. ") == "" }

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// epenthetic returns the usual segments to insert against a rule of Dep.
func epenthetic(t *phonology.Table, r constraint.Rule, abstract bool) []string {
	var class constraint.Class
	if len(r.Target) > 0 {
		class = r.Target[0].Class
	}
	if len(class.Segments) > 0 {
		return class.Segments
	}
	var symbols []string
	for _, usual := range [][]string{{"V", "ə", "AH", "i"}, {"C", "ʔ", "T", "t"}} {
		if class.Letter != "" && (class.Letter == "V") != (usual[0] == "V") {
			continue
		}
		for i, symbol := range usual {
			if s, ok := t.Lookup(symbol); ok && (i > 0 || abstract) && constraint.IsVowel(t, s) == (usual[0] == "V") {
				symbols = append(symbols, symbol)
				break
			}
		}
	}
	return symbols
}

// MaxInputs is the most inputs that [Inputs] lists.
const MaxInputs = 2000

// Inputs returns every string of the segments up to a length, the shortest first.
func Inputs(segments []string, longest int) ([]string, error) {
	segments = appendNew(nil, segments...)
	if len(segments) == 0 || longest < 1 {
		return nil, fmt.Errorf("to list all inputs, give at least one segment and a length of 1 or more")
	}
	gap := ""
	if slices.ContainsFunc(segments, constraint.NeedsSpaces) {
		gap = " "
	}
	inputs := slices.Clone(segments)
	for start, length := 0, 2; length <= longest; length++ {
		end := len(inputs)
		if end+(end-start)*len(segments) > MaxInputs || length > constraint.MaxLength {
			return nil, fmt.Errorf("there would be too many inputs (the limit is %d); choose a length of %d or less, or fewer segments", MaxInputs, length-1)
		}
		for _, input := range inputs[start:end] {
			for _, s := range segments {
				inputs = append(inputs, input+gap+s)
			}
		}
		start = end
	}
	return inputs, nil
}
