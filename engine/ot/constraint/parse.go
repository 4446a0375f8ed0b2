package constraint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"harmonium/engine/phonology"
)

// Limits on a definition.
const (
	MaxNotation = 1000
	MaxClasses  = 8
)

// Error is a mistake in the notation, from byte Start to byte End. Its cause includes the cure.
type Error struct {
	Start, End int
	Cause      string
}

func (e *Error) Error() string { return e.Cause }

// Parse reads a definition for use with a feature table. Its error is an [*Error].
func Parse(notation string, t *phonology.Table) (*Constraint, error) {
	if len(notation) > MaxNotation {
		return nil, &Error{0, len(notation), "this definition is over 1,000 characters long; split it into several constraints"}
	}
	p := &parser{text: notation, table: t}
	c := &Constraint{Definition: p.definition()}
	if p.err != nil {
		return nil, p.err
	}
	for _, rules := range c.members() {
		patterns := make([]*pattern, len(rules))
		for i, r := range rules {
			patterns[i] = newPattern(r, t)
		}
		c.patterns = append(c.patterns, patterns)
	}
	return c, nil
}

// parser keeps its first mistake, and then acts as if the text had ended.
type parser struct {
	text  string
	at    int
	table *phonology.Table
	err   *Error
}

func (p *parser) fail(start, end int, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{start, max(start, end), fmt.Sprintf(format, args...)}
	}
	p.at = len(p.text)
}

// rest skips spaces, and returns what is left.
func (p *parser) rest() string {
	rest := strings.TrimLeftFunc(p.text[p.at:], unicode.IsSpace)
	p.at = len(p.text) - len(rest)
	return rest
}

// here skips spaces, and returns the place.
func (p *parser) here() int { return len(p.text) - len(p.rest()) }

func (p *parser) take(signs ...string) bool {
	for _, sign := range signs {
		if strings.HasPrefix(p.rest(), sign) {
			p.at += len(sign)
			return true
		}
	}
	return false
}

// word returns the letters that come next, without taking them.
func (p *parser) word() string {
	rest := p.rest()
	if end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }); end >= 0 {
		return rest[:end]
	}
	return rest
}

// expected reports that the next word or sign is not what belongs here.
func (p *parser) expected(format string, args ...any) {
	next := p.word()
	if next == "" && p.rest() != "" {
		next = strings.SplitN(p.rest(), "", 2)[0]
	}
	p.fail(p.at, p.at+len(next), format, args...)
}

var keywords = []string{"in", "on", "within", "of", "per", "for", "by", "once"}

func isKeyword(word string) bool { return slices.Contains(keywords, word) }

// atKeyword reports whether a keyword comes next. Straight after a star or a letter, “in” is two segments.
func (p *parser) atKeyword() bool {
	return isKeyword(p.word()) && p.at > 0 && strings.ContainsAny(p.text[p.at-1:p.at], " \t\n)")
}

func (p *parser) keyword(word string) bool { return p.atKeyword() && p.word() == word && p.take(word) }

func (p *parser) definition() Definition {
	if p.rest() == "" {
		p.fail(0, len(p.text), "the definition is empty; write what is banned after a star, as in *[-son, +voice] in coda")
	}
	d := Definition{Rules: p.rules()}
	for p.take("&") {
		d.And = append(d.And, p.rules())
	}
	if start := p.here(); p.keyword("per") {
		if d.Per = p.domain(); len(d.And) == 0 {
			p.fail(start, p.at, "“per” gives the domain of a conjunction; join two constraints with &, or use “within”")
		}
	} else if len(d.And) > 0 {
		p.expected("a conjunction needs a domain; end it with per Segment, per Syllable or per Word")
	}
	if len(d.And) > 0 && d.Per != Word && slices.ContainsFunc(d.AllRules(), func(r Rule) bool { return r.Kind != Max && classesIn(r.After) > 0 }) {
		p.fail(0, p.at, "in a conjunction, a violation must not wait for later segments; move what follows the _ into the banned sequence")
	}
	for more := p.keyword("for"); more; more = p.take(",") {
		name, _, closed := strings.Cut(strings.TrimPrefix(p.rest(), "/"), "/")
		if !p.take("/") || !closed || name == "" {
			p.expected("name each morpheme between slashes, by its spelling or its tag, as in: for /ta/, /L/")
			break
		}
		p.at += len(name) + 1
		d.For = append(d.For, name)
	}
	if p.rest() != "" {
		p.expected("this does not belong here; a rule can go on with / and a context, “in”, “on” or “within”, or with ; and another rule")
	}
	return d
}

func (p *parser) rules() []Rule {
	var rules []Rule
	for more := true; more; more = p.take(";") {
		if named := p.named(); named != nil {
			rules = append(rules, named...)
		} else {
			rules = append(rules, p.rule())
		}
	}
	return rules
}

// named reads the name of a library constraint, and returns its rules.
func (p *parser) named() []Rule {
	name := p.rest()
	if end := strings.IndexAny(name, " \t\n;&"); end >= 0 {
		name = name[:end]
	}
	entry, ok := Lookup(name)
	head, _, _ := strings.Cut(strings.Replace(name, "[", "(", 1), "(")
	kind := slices.ContainsFunc(Kinds, func(k Kind) bool { return strings.EqualFold(string(k), head) })
	if !ok || kind || strings.ContainsAny(head, "[{.#+") || head == "*" || name[0] == '*' && len(fold(name)) < 5 && name != entry.Name {
		return nil
	}
	start, inner := p.at, &parser{text: entry.Notation, table: p.table}
	var rules []Rule
	for more := true; more; more = inner.take(";") {
		rules = append(rules, inner.rule())
	}
	if p.at += len(name); inner.err != nil {
		p.fail(start, p.at, "%s is defined as %s, but %s", entry.Name, entry.Notation, inner.err.Cause)
	} else if len(rules) == 1 && rules[0].Kind.Uses().Classes != 0 {
		p.conditions(&rules[0], start)
	}
	return rules
}

func (p *parser) rule() Rule {
	start, word := p.here(), p.word()
	i := slices.IndexFunc(Kinds, func(k Kind) bool { return strings.EqualFold(string(k), word) })
	r := Rule{Kind: Ban}
	switch {
	case p.take("*", "∗"):
		if r.Target = p.sequence(); classesIn(r.Target) == 0 {
			p.fail(start, p.at, "say what is banned after the star: a segment, a letter such as C or V, or features such as [+voice]")
		}
	case i < 0:
		p.expected("a rule begins with * for what is banned, with a library name such as NoCoda, or with one of %s", joinEach(Kinds[1:], ", ", func(k Kind) string { return string(k) }))
	default:
		p.at += len(word)
		r.Kind = Kinds[i]
		p.arguments(&r)
	}
	if r.Kind.Uses().Classes != 0 {
		p.conditions(&r, start)
	}
	return r
}

func (p *parser) arguments(r *Rule) {
	switch uses := r.Kind.Uses(); {
	case uses.Edges:
		p.edges(r)
	case uses.Features:
		p.compared(r)
		if start := p.here(); p.keyword("of") {
			r.Target = p.sequence()
			if n := classesIn(r.Target); n == 0 || n > uses.Classes || n == 1 && len(r.Target) > 1 {
				p.fail(start, p.at, "after “of”, %s takes %s", r.Kind, []string{1: "one class, such as V", 2: "two classes, such as NC, or one for both"}[uses.Classes])
			}
		}
	case uses.Classes == 1 && p.take("("):
		if r.Target = []Element{{Class: p.class()}}; !p.take(")") {
			p.expected("%s takes one class; close it with )", r.Kind)
		}
	}
}

func (p *parser) edges(r *Rule) {
	expect := func(sign string) {
		if !p.take(sign) {
			p.expected("%s takes two edges, as in %[1]s(Root, L, Syllable, L); a %s is missing here", r.Kind, sign)
		}
	}
	edge := func(opener string) Edge {
		expect(opener)
		e := Edge{Of: p.domain()}
		expect(",")
		word := p.word()
		if e.Side = map[string]Side{"l": Left, "left": Left, "r": Right, "right": Right}[strings.ToLower(word)]; e.Side == "" {
			p.expected("write L or R for the side")
		}
		p.take(word)
		return e
	}
	r.Edge, r.To = edge("("), edge(",")
	expect(")")
	if r.Kind == Align && p.keyword("by") {
		r.Unit = p.domain()
	} else if r.Kind == Align {
		p.keyword("once")
	}
}

// compared reads the features in parentheses that a rule compares.
func (p *parser) compared(r *Rule) {
	start, scale := p.here(), r.Kind.Uses().By
	r.By = count(scale)
	for more := p.take("(", "["); more; {
		at := p.here()
		if digits := p.rest()[:len(p.rest())-len(strings.TrimLeft(p.rest(), "0123456789"))]; scale && digits != "" {
			r.By, _ = strconv.Atoi(digits[:min(len(digits), 6)])
			p.at += len(digits)
		} else if f := p.feature(true); f.Value != "" && (r.Kind != Ident || f.variable() != "") {
			p.fail(at, p.at, "%s compares a feature, whatever its value; write just %s", r.Kind, f.Name)
		} else {
			r.Features = append(r.Features, f)
		}
		if more = p.take(","); !more && !p.take(")", "]") {
			p.expected("put a comma between features, and ) after the last")
		}
	}
	switch {
	case scale && (len(r.Features) != 1 || len(p.table.Group(r.Features[0].Name)) != 1):
		p.fail(start, p.at, "%s takes one scale and perhaps the least step, as in %[1]s(sonority, 2)", r.Kind)
	case r.Kind == Agree && len(r.Features) == 0:
		p.fail(start, p.at, "say which feature must agree, as in Agree(voice)")
	}
}

// conditions reads what may follow a target, in any order, and checks the whole rule.
func (p *parser) conditions(r *Rule, start int) {
	for {
		switch {
		case p.take("/"):
			if r.Before = p.sequence(); !p.take("_") {
				p.expected("a context needs _ where the target stands, as in / V _ V")
			}
			for p.take("_") {
			}
			r.After = p.sequence()
		case p.keyword("in"):
			r.In |= p.positions()
		case p.keyword("on"):
			tier := p.class()
			r.Tier = &tier
		case p.keyword("within"):
			r.Within = p.domain()
		default:
			p.check(*r, start)
			return
		}
	}
}

func (p *parser) check(r Rule, start int) {
	elements := slices.Concat(r.Before, r.Target, r.After)
	syllables, uses := 0, map[string]int{}
	for _, e := range elements {
		syllables += count(e.Class.Letter == Sigma)
		for _, f := range e.Class.Features {
			uses[f.variable()]++
		}
	}
	switch n := classesIn(elements); {
	case n > MaxClasses:
		p.fail(start, p.at, "a rule may have %d classes at most; shorten it, or use a tier", MaxClasses)
	case syllables > 0 && syllables < n:
		p.fail(start, p.at, "a sequence is of syllables or of segments, not both; for a segment in some kind of syllable, write [stressed V]")
	}
	for _, variable := range variables {
		if uses[string(variable)] == 1 {
			p.fail(start, p.at, "%c stands for the same value in two places, but is in only one; use it again, or write + or -", variable)
		}
	}
}

func (p *parser) positions() Position {
	var at Position
	for {
		word := p.word()
		if word == "a" || word == "an" || word == "the" || word == "syllable" && at != 0 {
			p.at += len(word)
		} else if q := position(word); q != 0 {
			at, p.at = at|q, p.at+len(word)
		} else {
			break
		}
	}
	if at == 0 {
		p.expected("after “in” comes a position: %s", strings.Join(positionWords, ", "))
	}
	return at
}

func position(word string) Position {
	if i := slices.Index(positionWords, strings.ToLower(word)); i >= 0 {
		return Positions[i]
	}
	return 0
}

func domainNamed(word string) Domain {
	for _, d := range Domains {
		if strings.EqualFold(string(d), word) {
			return d
		}
	}
	return map[string]Domain{Sigma: Syllable, "Ft": Foot, "PrWd": Word, "Wd": Word, "Stem": Root}[word]
}

func (p *parser) domain() Domain {
	d := domainNamed(p.word())
	if d == "" {
		p.expected("a domain belongs here: %s", joinEach(Domains, ", ", func(d Domain) string { return string(d) }))
	}
	p.take(p.word())
	return d
}
