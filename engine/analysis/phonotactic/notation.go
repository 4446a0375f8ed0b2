package phonotactic

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"harmonium/engine/analysis"
	"harmonium/engine/phonology"
	"harmonium/engine/words/phonotactics/induction"
)

const (
	mostTiers = 8
	mostGiven = 1000
)

// entries returns the parts of a setting between semicolons.
func entries(text string) (parts []string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		if part = strings.TrimSpace(part); part != "" && !strings.EqualFold(part, "none") {
			parts = append(parts, part)
		}
	}
	return parts
}

// tierWords are the tiers that need no features typed.
var tierWords = map[string]string{
	"vowel": "+syllabic", "consonant": "-syllabic", "sibilant": "+strident", "nasal": "+nasal", "liquid": "+approximant, +consonantal",
}

// readTiers reads tiers such as “vowels” or “Harmony: +syll: high, back: 2”: a
// name, what it selects, the features that it shows and its longest constraint.
func readTiers(text string, t *phonology.Table) (tiers []induction.Tier, err error) {
	for _, entry := range entries(text) {
		parts := append(strings.Split(entry, ":"), "", "", "")
		for i := range parts {
			parts[i] = strings.TrimSpace(parts[i])
		}
		if parts[0] == "default" {
			continue
		}
		tier, selects := induction.Tier{Name: parts[0], Longest: 3}, parts[1]
		if selects == "" {
			if selects = tierWords[strings.TrimSuffix(strings.ToLower(tier.Name), "s")]; selects == "" {
				selects = tier.Name
			}
		}
		if tier.Selects, err = t.ParseClass(selects); err != nil {
			return nil, fmt.Errorf("the tier “%s”: %w", entry, err)
		}
		for _, name := range analysis.Items(parts[2], ",") {
			if name == "any" || name == boundaryFeature {
				continue
			}
			group := t.Group(name)
			if group == nil {
				return nil, fmt.Errorf("the tier “%s”: %s", entry, t.UnknownFeature(name))
			}
			tier.Features = append(tier.Features, group...)
		}
		if lengths := parts[3]; lengths != "" {
			if tier.Longest = int(slices.Max([]byte(lengths)) - '0'); tier.Longest < 2 || tier.Longest > 3 {
				return nil, fmt.Errorf("the tier “%s”: its last part is the length of its longest constraint; write 2 or 3", entry)
			}
		}
		if tiers = append(tiers, tier); len(tiers) > mostTiers {
			return nil, fmt.Errorf("use at most %d tiers", mostTiers)
		}
	}
	return tiers, nil
}

// boundaryFeature is how the UCLA learner tells the edge from sounds.
const boundaryFeature = "word_boundary"

var givenPatterns = sync.OnceValues(func() (whole, slot *regexp.Regexp) {
	const one = `#|\[[^\]]*\]`
	return regexp.MustCompile(`^\*?((?:\s*(?:` + one + `)){1,3})\s*(?:on\s+(.+)|\(tier=([^)]*)\)\s*[\d.]*|[\d.]*)$`), regexp.MustCompile(one)
})

// readGiven reads constraints such as “*#[+nasal][]” and “*[+back][−back] on
// vowels”, or lines of the UCLA learner's grammar, whose weights it ignores.
func readGiven(text string, t *phonology.Table, tiers []induction.Tier) (given []induction.Constraint, err error) {
	whole, slot := givenPatterns()
	for _, entry := range entries(text) {
		parts := whole.FindStringSubmatch(entry)
		if parts == nil {
			return nil, fmt.Errorf("the constraint “%s” must be one to three classes or edges, as in *#[+nasal][−syllabic]", entry)
		}
		var c induction.Constraint
		if name := parts[2] + parts[3]; name != "" && name != "default" {
			if c.Tier = 1 + slices.IndexFunc(tiers, func(t induction.Tier) bool { return strings.EqualFold(t.Name, name) }); c.Tier == 0 {
				return nil, fmt.Errorf("the constraint “%s” is on the tier “%s”; add that to the tiers", entry, name)
			}
		}
		for _, written := range slot.FindAllString(parts[1], -1) {
			s := induction.Slot{Edge: written == "#" || written == "[+"+boundaryFeature+"]"}
			if !s.Edge {
				if s.Class, err = t.ParseClass(strings.NewReplacer("-"+boundaryFeature, "", "[not ", "[^").Replace(written)); err != nil {
					return nil, fmt.Errorf("the constraint “%s”: %w", entry, err)
				}
			}
			c.Slots = append(c.Slots, s)
		}
		if n := len(c.Slots); n != 2 && c.Slots[n/2].Edge {
			return nil, fmt.Errorf("in the constraint “%s”, put # only before or after a class", entry)
		}
		if given = append(given, c); len(given) > mostGiven {
			return nil, fmt.Errorf("give at most %d constraints", mostGiven)
		}
	}
	return given, nil
}
