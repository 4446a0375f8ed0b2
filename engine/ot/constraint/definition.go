// Package constraint defines constraints that count their own violations.
//
// A [Definition] is what a linguist states, in notation or from menus. [Parse]
// turns notation into a [Constraint], which counts its violations in a [Form].
// Counting runs a [Machine] along the form, and the generator runs the same
// machines along all candidates at once.
package constraint

import "slices"

// Definition is a constraint as plain data. [Definition.String] writes it in
// the notation, and [Parse] reads that back.
type Definition struct {
	// Rules add up their violations.
	Rules []Rule
	// And holds the other members of a local conjunction (Smolensky 1995).
	And [][]Rule
	// Per is the domain of the conjunction.
	Per Domain
	// For indexes the constraint to morphemes (Pater 2009), each named by its
	// spelling in the input or by its tag.
	For []string
}

// Rule is one way to earn violations. [Kind.Uses] says which fields count.
type Rule struct {
	Kind Kind
	// Features are those that are compared, mostly with no value.
	Features []Feature
	// Target is what is banned or compared. Empty means any segment.
	Target []Element
	// Before and After are the context of the target.
	Before, After []Element
	// In holds the positions that every part of the target must have.
	In Position
	// Tier is the class of segments that the rule sees, if not all.
	Tier *Class
	// Within keeps a match inside one domain.
	Within Domain
	// By is the least step up or down a scale.
	By int
	// Edge must meet To. Unit measures the distance, and is empty for one
	// violation however far apart they are.
	Edge, To Edge
	Unit     Domain
}

// Kind is a family of rules. Its value is its word in the notation.
type Kind string

// The kinds of rule.
const (
	Ban         Kind = "*"
	Agree       Kind = "Agree"
	OCP         Kind = "OCP"
	Rise        Kind = "Rise"
	Fall        Kind = "Fall"
	Align       Kind = "Align"
	Max         Kind = "Max"
	Dep         Kind = "Dep"
	Ident       Kind = "Ident"
	Linearity   Kind = "Linearity"
	NoSkipping  Kind = "NoSkipping"
	NoIntrusion Kind = "NoIntrusion"
	Anchor      Kind = "Anchor"
	Uniformity  Kind = "Uniformity"
	Integrity   Kind = "Integrity"
)

// Kinds lists the kinds, markedness first.
var Kinds = []Kind{Ban, Agree, OCP, Rise, Fall, Align, Max, Dep, Ident, Linearity, NoSkipping, NoIntrusion, Anchor, Uniformity, Integrity}

// Uses says which parts of a [Rule] a kind takes.
type Uses struct {
	Features bool
	// Classes is how many the target has: 1, 2, or -1 for any number. A kind with
	// a target also takes a context, positions, a tier and a domain.
	Classes int
	By      bool
	Edges   bool
}

// Uses says which parts of a [Rule] the kind takes.
func (k Kind) Uses() Uses {
	switch k {
	case Ban:
		return Uses{Classes: -1}
	case Agree, OCP:
		return Uses{Features: true, Classes: 2}
	case Rise, Fall:
		return Uses{Features: true, Classes: 2, By: true}
	case Align, Anchor:
		return Uses{Edges: true}
	case Ident:
		return Uses{Features: true, Classes: 1}
	case NoSkipping, NoIntrusion, Linearity:
		return Uses{}
	}
	return Uses{Classes: 1}
}

// Faithfulness reports whether the kind compares the candidate with the input.
func (k Kind) Faithfulness() bool { return slices.Index(Kinds, k) >= slices.Index(Kinds, Max) }

// Faithfulness reports whether the faithful candidate always satisfies the constraint.
func (d Definition) Faithfulness() bool {
	return slices.ContainsFunc(d.members(), func(rules []Rule) bool {
		return !slices.ContainsFunc(rules, func(r Rule) bool { return !r.Kind.Faithfulness() })
	})
}

func (d Definition) members() [][]Rule { return append([][]Rule{d.Rules}, d.And...) }

// Element is one part of a sequence: an edge if Edge.Of is set, and otherwise a class.
type Element struct {
	Edge  Edge
	Class Class
}

func (e Element) isEdge() bool { return e.Edge.Of != "" }

func classesIn(elements []Element) int {
	n := 0
	for _, e := range elements {
		if !e.isEdge() {
			n++
		}
	}
	return n
}

// Class is a set of segments or syllables. Its parts must all hold, so the
// zero value is any segment.
type Class struct {
	// Letter is one of [Letters], or empty.
	Letter   string
	Segments []string
	// Features of a syllable are those of its vowel.
	Features []Feature
	At       Position
	// Not takes the complement.
	Not bool
}

// Sigma is the letter for a syllable.
const Sigma = "σ"

// Letters lists the cover letters: consonant, vowel, nasal, glide, voiceless
// and voiced obstruent, and syllable.
var Letters = []string{"C", "V", "N", "G", "T", "D", Sigma}

// Feature is a feature with the value that it must have.
type Feature struct {
	Name string
	// Value is +, -, 0 for unspecified, a variable such as α or -α, a comparison
	// such as >3 or =2, or empty where any value will do.
	Value string
}

// Edge is a side of a domain.
type Edge struct {
	Of Domain
	// Side is empty for either side.
	Side Side
}

// Side is [Left] or [Right].
type Side string

// The sides.
const (
	Left  Side = "L"
	Right Side = "R"
)

// Domain is a kind of constituent. Its value is its word in the notation.
type Domain string

// The domains. Stress is a stressed syllable, and MainStress the strongest one.
const (
	Segment    Domain = "Segment"
	Syllable   Domain = "Syllable"
	Foot       Domain = "Foot"
	Word       Domain = "Word"
	Morpheme   Domain = "Morpheme"
	Root       Domain = "Root"
	Affix      Domain = "Affix"
	Stress     Domain = "Stress"
	MainStress Domain = "MainStress"
	MainFoot   Domain = "MainFoot"
)

// Domains lists the domains.
var Domains = []Domain{Segment, Syllable, Foot, Word, Morpheme, Root, Affix, Stress, MainStress, MainFoot}

// position returns the position of whatever is inside such a domain.
func (d Domain) position() Position {
	if i := slices.Index(Domains, d); i >= 0 {
		return 1 << i
	}
	return 0
}

// Position is a set of things that hold of the place where a segment stands.
type Position uint32

// The positions. The first ten follow [Domains].
const (
	InSegment Position = 1 << iota
	InSyllable
	Footed
	InWord
	InMorpheme
	InRoot
	InAffix
	Stressed
	Primary
	InMainFoot
	Onset
	Nucleus
	Coda
	Unsyllabified
	Unstressed
	Secondary
	Unfooted
	Heavy
	Light
	Closed
	Open
	Initial
	Final
	// Peak is the first segment of a nucleus, which stands for its syllable.
	Peak
)

// Positions lists those that a rule can name.
var Positions = []Position{
	Onset, Nucleus, Coda, Unsyllabified, Initial, Final, Stressed, Unstressed, Primary, Secondary,
	Footed, Unfooted, Heavy, Light, Closed, Open, InRoot, InAffix,
}

var positionWords = []string{
	"onset", "nucleus", "coda", "unsyllabified", "initial", "final", "stressed", "unstressed", "primary", "secondary",
	"footed", "unfooted", "heavy", "light", "closed", "open", "root", "affix",
}

// Has reports whether p includes all of q.
func (p Position) Has(q Position) bool { return p&q == q }

// Words returns the notation's word for each position in the set.
func (p Position) Words() []string {
	var words []string
	for i, q := range Positions {
		if p.Has(q) {
			words = append(words, positionWords[i])
		}
	}
	return words
}
