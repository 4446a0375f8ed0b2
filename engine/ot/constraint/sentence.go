package constraint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/phonology"
)

// Sentence states the definition in English, in the form that McCarthy (2008) recommends.
func (d Definition) Sentence() string {
	text := joinEach(d.Rules, ", and one for each ", Rule.phrase)
	if len(d.And) > 0 {
		text = d.Per.noun() + " with " + joinEach(d.members(), " and also ", func(rules []Rule) string {
			return joinEach(rules, " or ", func(r Rule) string { return article(r.phrase()) })
		})
	}
	if len(d.For) > 0 {
		text += ", counting only the morpheme " + joinEach(d.For, " or ", func(name string) string { return "/" + name + "/" })
	}
	return "Assign one violation for each " + text + "."
}

func (d Domain) noun() string {
	nouns := map[Domain]string{Stress: "stressed syllable", MainStress: "main-stressed syllable", MainFoot: "main foot"}
	return cmp.Or(nouns[d], strings.ToLower(string(d)))
}

func article(phrase string) string {
	if phrase != "" && strings.ContainsAny(phrase[:1], "aeiou") {
		return "an " + phrase
	}
	return "a " + phrase
}

func (s Side) adjective() string { return map[Side]string{Left: "left", Right: "right"}[s] }

func (e Edge) phrase() string {
	of := article(e.Of.noun())
	if e.Of == Word {
		of = "the word"
	}
	return strings.Join(strings.Fields("the "+e.Side.adjective()+" edge of "+of), " ")
}

// phrase names one violation of the rule.
func (r Rule) phrase() string {
	features := joinEach(r.Features, " or ", func(f Feature) string { return "[" + f.Value + f.Name + "]" })
	step := fmt.Sprintf("by %d or more", r.By)
	target, where := sequencePhrase(r.Target), r.conditions()
	if r.Kind.Uses().Classes == 2 && len(r.Target) == 0 && r.Tier != nil {
		target, r.Tier = "pair of successive "+plural(r.Tier.phrase()), nil
		where = r.conditions()
	} else if r.Kind.Uses().Classes == 2 && len(r.Target) < 2 {
		target = "pair of neighbouring " + plural(target)
	}
	switch r.Kind {
	case Agree:
		return target + where + ", if the two differ in " + features
	case OCP:
		return target + where + ", if the two are alike in " + cmp.Or(strings.ReplaceAll(features, " or ", " and "), "every feature")
	case Rise:
		return target + where + ", unless " + features + " rises " + step
	case Fall:
		return target + where + ", unless " + features + " falls " + step
	case Align:
		if r.Unit != "" {
			return fmt.Sprintf("%s between the %s edge of each %s and %s", r.Unit.noun(), r.Edge.Side.adjective(), r.Edge.Of.noun(), r.To.phrase())
		}
		return fmt.Sprintf("%s whose %s edge is not at %s", r.Edge.Of.noun(), r.Edge.Side.adjective(), r.To.phrase())
	case Anchor:
		return fmt.Sprintf("segment at %s in the input that is not at %s in the output", r.Edge.phrase(), r.To.phrase())
	case Max:
		return "input " + target + where + " that is deleted"
	case Dep:
		return target + " that is inserted" + where
	case Ident:
		if slices.ContainsFunc(r.Features, func(f Feature) bool { return f.Value != "" }) {
			return target + where + " that loses its input value " + features
		}
		return target + where + " that differs from the input in " + cmp.Or(features, "any feature")
	case Linearity:
		return "pair of segments whose input order is reversed"
	case NoSkipping:
		return "stretch that is deleted from the middle of a morpheme"
	case NoIntrusion:
		return "stretch that is inserted into the middle of a morpheme"
	case Uniformity:
		return "extra input segment that is merged into " + article(target) + where
	case Integrity:
		return target + where + " that is an extra copy of an input segment"
	}
	return target + where
}

// plural puts a class's noun in the plural, ahead of any “in …”.
func plural(phrase string) string {
	for _, link := range []string{" in ", " that ", " outside ", " among ", " with "} {
		if noun, rest, ok := strings.Cut(phrase, link); ok {
			return plural(noun) + link + rest
		}
	}
	return phrase + "s"
}

func (r Rule) conditions() string {
	text := r.In.phrase()
	context := func(elements []Element, side Side, word string) string {
		switch {
		case len(elements) == 0:
			return ""
		case classesIn(elements) == 0:
			return edgesPhrase(elements, side)
		}
		return " " + word + " " + article(sequencePhrase(elements))
	}
	before, after := context(r.Before, Left, "after"), context(r.After, Right, "before")
	if before != "" && after != "" {
		before += " and"
	}
	text += before + after
	if r.Within != "" {
		text += " within one " + r.Within.noun()
	}
	if r.Tier != nil {
		text += " on the tier of " + plural(r.Tier.phrase())
	}
	return text
}

// edgesPhrase says where a class stands that has these edges on one side.
func edgesPhrase(edges []Element, side Side) string {
	return joinEach(edges, " and", func(e Element) string {
		if e.Edge.Side == "" || e.Edge.Side == side {
			return " at " + strings.NewReplacer("left edge", "start", "right edge", "end").Replace(Edge{e.Edge.Of, side}.phrase())
		}
		return map[Side]string{Left: " just after ", Right: " just before "}[side] + article(e.Edge.Of.noun())
	})
}

func sequencePhrase(elements []Element) string {
	if n := len(elements); n > 1 && n <= MaxClasses && !slices.ContainsFunc(elements, func(e Element) bool { return e.isEdge() || e.String() != elements[0].String() }) {
		return "sequence of " + strings.Fields("two three four five six seven eight")[n-2] + " " + plural(elements[0].Class.phrase())
	}
	text, start := "", 0
	for i, e := range elements {
		if e.isEdge() {
			continue
		}
		edges := elements[start:i]
		switch {
		case text == "":
			text = e.Class.phrase() + edgesPhrase(edges, Left)
		case len(edges) == 0:
			text += " followed by " + article(e.Class.phrase())
		default:
			text += " followed, across " + joinEach(edges, " and ", func(e Element) string { return article(e.Edge.Of.noun()) }) + " boundary, by " + article(e.Class.phrase())
		}
		start = i + 1
	}
	if len(elements) == 3 && start == 2 && elements[0].Edge.Of == elements[2].Edge.Of && elements[0].isEdge() && elements[0].Edge.Side != Right && elements[2].Edge.Side != Left {
		return elements[1].Class.phrase() + " that is alone in its " + elements[0].Edge.Of.noun()
	}
	return cmp.Or(text, "segment") + edgesPhrase(elements[start:], Right)
}

const syllablePositions = Initial | Final | Stressed | Unstressed | Primary | Secondary | Footed | Unfooted | Heavy | Light | Closed | Open

func (p Position) adjectives() string {
	return strings.NewReplacer("primary", "main-stressed", "secondary", "secondary-stressed").Replace(strings.Join((p & syllablePositions).Words(), " "))
}

// phrase says where a segment stands, after a space.
func (p Position) phrase() string {
	text := ""
	for _, word := range (p & (Onset | Nucleus | Coda)).Words() {
		text += " in " + article(word)
	}
	if p.Has(Unsyllabified) {
		text += " outside any syllable"
	}
	if adjectives := p.adjectives(); adjectives != "" {
		text += " in " + article(adjectives+" syllable")
	}
	for _, word := range (p & (InRoot | InAffix)).Words() {
		text += " in " + article(word)
	}
	return text
}

// classNouns name classes, the narrowest first, by features as the IPA table calls them.
var classNouns = [...][2]string{
	{"stop", "-sonorant -continuant"}, {"fricative", "-sonorant +continuant"}, {"obstruent", "-sonorant"},
	{"vowel", "+syllabic"}, {"glide", "-syllabic -consonantal +sonorant"}, {"nasal", "+nasal -syllabic"}, {"consonant", "-syllabic"},
	{"nasal", "+nasal"}, {"sonorant", "+sonorant"},
}

var featureAdjectives = map[string]string{
	"+voice": "voiced", "-voice": "voiceless", "-nasal": "oral", "+round": "rounded", "-round": "unrounded", "-tense": "lax", "-long": "short",
	"+spread glottis": "aspirated", "+constricted glottis": "glottalized", "+nasal": "nasal", "+high": "high", "+low": "low", "+back": "back",
	"+front": "front", "+tense": "tense", "+long": "long", "+labial": "labial", "+coronal": "coronal", "+dorsal": "dorsal", "+strident": "strident",
	"+lateral": "lateral", "+sonorant": "sonorant", "+continuant": "continuant", "-high": "non-high", "-low": "non-low", "+reduced": "reduced",
}

func (c Class) phrase() string {
	if c.Not {
		c.Not = false
		return "segment that is not " + article(c.phrase())
	}
	var values []string
	if specs, consonant := letterSpecs[c.Letter]; consonant {
		values = strings.Fields("-syllabic " + specs)
	} else if c.Letter == "V" {
		values = []string{"+syllabic"}
	}
	for _, f := range c.Features {
		if i := phonology.IPA().Feature(f.Name); i >= 0 {
			f.Name = phonology.IPA().Features[i].Name
		}
		values = append(values, f.String())
	}
	noun := "segment"
	if c.Letter == Sigma {
		noun = "vowel"
	}
	for _, n := range classNouns {
		needed := strings.Fields(n[1])
		if !slices.ContainsFunc(needed, func(v string) bool { return !slices.Contains(values, v) }) {
			noun, values = n[0], slices.DeleteFunc(values, func(v string) bool { return slices.Contains(needed, v) || v == "-syllabic" })
			break
		}
	}
	text := strings.TrimSpace(joinEach(values, " ", func(v string) string { return cmp.Or(featureAdjectives[v], "["+v+"]") }) + " " + noun)
	switch segments := joinEach(c.Segments, " or ", func(s string) string { return "[" + s + "]" }); {
	case c.Letter == Sigma:
		syllable := strings.TrimSpace(c.At.adjectives() + " syllable")
		if text != "vowel" || segments != "" {
			syllable += " with " + article(cmp.Or(segments, text))
		}
		return syllable + (c.At &^ syllablePositions).phrase()
	case segments != "":
		text += " " + segments
	}
	return text + c.At.phrase()
}

// Words names the element in English, as “voiced obstruent” or “word edge”.
func (e Element) Words() string {
	switch {
	case !e.isEdge():
		return e.Class.phrase()
	case e.Edge.Side == "":
		return e.Edge.Of.noun() + " edge"
	}
	return e.Edge.Side.adjective() + " " + e.Edge.Of.noun() + " edge"
}
