package constraint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// sequence reads classes and edges, up to whatever ends them.
func (p *parser) sequence() []Element {
	var elements []Element
	for p.rest() != "" && !p.atKeyword() && !strings.ContainsAny(p.rest()[:1], "/_;&") {
		if edge, ok := p.edge(); ok {
			elements = append(elements, Element{Edge: edge})
		} else {
			elements = append(elements, Element{Class: p.class()})
		}
	}
	return elements
}

func (p *parser) edge() (Edge, bool) {
	for _, s := range edgeSigns {
		if p.take(s.sign) {
			return s.edge, true
		}
	}
	if word := p.word(); domainNamed(word) != "" && p.take(word+"[") {
		return Edge{domainNamed(word), Left}, true
	}
	if start := p.at; p.take("]") {
		if domainNamed(p.word()) == "" {
			p.fail(start, start+1, "this ] closes nothing; remove it, or name the domain that it ends, as in ]σ or ]Root")
		}
		return Edge{p.domain(), Right}, true
	}
	return Edge{}, false
}

func (p *parser) class() Class {
	var c Class
	start, word := p.here(), p.word()
	switch {
	case p.take("["):
		p.bracketed(&c, start)
	case p.take("{"):
		p.set(&c, start)
	case len(word) > 3 && position(word) != 0:
		p.expected("a position goes in square brackets or after “in”: [%s]", word)
	case len(word) > 3 && p.table.Feature(word) >= 0:
		p.expected("a feature goes in square brackets: [+%s]", word)
	case len(word) > 4 && word[0] <= 'Z' && strings.ToLower(word[1:5]) == word[1:5]:
		p.expected("the library has no constraint of this name; write features in square brackets, or put spaces between the segments")
	case p.take("X"):
	case !p.letter(&c):
		c.Segments = []string{p.segment()}
	}
	return c
}

// letter reads a cover letter. A ring below it makes it voiceless.
func (p *parser) letter(c *Class) bool {
	start := p.here()
	for _, letter := range Letters {
		if !p.take(letter) {
			continue
		}
		if _, err := p.table.ParseClass(letterSpecs[letter]); err != nil {
			p.fail(start, p.at, "%s stands for [%s], but %v", letter, letterSpecs[letter], err)
		}
		for _, d := range [...]struct {
			sign string
			Feature
		}{{"\u0325", Feature{"voice", "-"}}, {"ː", Feature{"long", "+"}}, {":", Feature{"long", "+"}}, {"\u0303", Feature{"nasal", "+"}}} {
			if p.take(d.sign) {
				c.Features = append(c.Features, p.checked(d.Feature, start, false))
			}
		}
		c.Letter = letter
		return true
	}
	return false
}

func (p *parser) segment() string {
	if p.rest() == "" {
		p.expected("a class is missing here: a segment, a letter such as C or V, or features such as [+voice]")
		return ""
	}
	s, ok := nextSegment(p.rest(), p.table)
	if !ok {
		p.fail(p.at, p.at+len(s.Symbol), "the feature table has no segment “%s”; add it to the table, or write features in square brackets", s.Symbol)
		return ""
	}
	p.at += len(s.Symbol)
	return s.Symbol
}

// set reads segments up to a closing brace.
func (p *parser) set(c *Class, start int) {
	for !p.take("}") {
		if p.rest() == "" {
			p.fail(start, p.at, "this set of segments is not closed; end it with }")
			return
		}
		c.Segments = append(c.Segments, p.segment())
		p.take(",")
	}
	if len(c.Segments) == 0 {
		p.fail(start, p.at, "this set is empty; list its segments, as in {p, t, k}")
	}
}

func (p *parser) bracketed(c *Class, start int) {
	c.Not = p.take("^", "¬") || p.word() == "not" && p.take("not")
	for !p.take("]") {
		at, word := p.here(), p.word()
		letter := strings.TrimRight(word, "\u0325ː\u0303")
		switch {
		case p.rest() == "" || strings.ContainsAny(p.rest()[:1], "[/;&_)"):
			p.fail(start, p.at, "this class is not closed; end it with ]")
			return
		case p.take("{"):
			p.set(c, at)
		case position(word) != 0:
			c.At |= p.positions()
		case slices.Contains(Letters, letter):
			p.letter(c)
		default:
			if _, segment := LookupSegment(p.table, word); segment && p.table.Group(word) == nil {
				c.Segments = append(c.Segments, word)
				p.take(word)
			} else {
				c.Features = append(c.Features, p.feature(false))
			}
		}
		p.take(",")
	}
	if c.Not && slices.ContainsFunc(c.Features, func(f Feature) bool { return f.variable() != "" }) {
		p.fail(start, p.at, "a complement cannot hold a variable; write -α for the opposite value")
	}
}

var (
	featureValue      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([-−–]?[αβγ]|[-−–+0±])`) })
	featureComparison = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(<=|>=|[<>=≤≥]) *\d+(\.\d+)?`) })
)

// feature reads a feature and its value. One that is compared needs no value, and may be a group such as place.
func (p *parser) feature(compared bool) Feature {
	start := p.here()
	value := featureValue().FindString(p.rest())
	p.at += len(value)
	name := p.word()
	if name == "" {
		p.expected("the name of a feature belongs here, such as voice")
	}
	p.take(name)
	// A name may have two words, or digits and punctuation that the table ignores.
	if end := strings.IndexAny(p.text[p.at:]+",", ",])+-<>=≤≥"); name != "" && p.table.Feature(name+p.text[p.at:p.at+end]) >= 0 {
		name, p.at = strings.TrimSpace(name+p.text[p.at:p.at+end]), p.at+end
	}
	if comparison := featureComparison().FindString(p.rest()); comparison != "" && value == "" {
		value, p.at = comparison, p.at+len(comparison)
	}
	value = strings.NewReplacer("−", "-", "–", "-", "≤", "<=", "≥", ">=", " ", "").Replace(value)
	if value == "" && !compared {
		value = "+"
	}
	return p.checked(Feature{name, value}, start, value == "" || strings.ContainsAny(value, variables))
}

func (p *parser) checked(f Feature, start int, group bool) Feature {
	end := len(strings.TrimRight(p.text[:p.at], " "))
	switch features := p.table.Group(f.Name); {
	case features == nil:
		p.fail(start, end, "%s", p.table.UnknownFeature(f.Name))
	case group:
	case p.table.Feature(f.Name) < 0:
		p.fail(start, end, "%s is a group of features; give a value to one of them, such as %s", f.Name, p.table.Features[features[0]].Name)
	default:
		if _, err := p.table.ParseClass(f.String()); err != nil {
			p.fail(start, end, "%v", err)
		}
	}
	return f
}
