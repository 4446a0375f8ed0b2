package grammar

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxBytes is the size of the longest text that [Read] takes.
const MaxBytes = 2 << 20

// alternative is a rule as it was written.
type alternative struct {
	left        token
	right       []token
	probability float64 // NaN if none was given
	place       Place
}

type reader struct {
	*Grammar
	written []alternative
	start   *token
	heads   []Place // where each category is first rewritten
}

// Read reads a grammar in NLTK's notation, with the quotes optional:
//
//	NP -> Det N [0.7] | 'Kim' [0.3]   # a comment
//
// A symbol is a word if it is quoted or has no rule. The first rule's left side
// is the start symbol, unless a line such as "%start S" names another. An empty
// alternative may be written ε. A rule goes on after a line that ends in \, and
// on a line that starts with |.
//
// Read always returns a grammar, made of the rules that it could read. Call
// [Grammar.Err] before relying on it.
func Read(text string) *Grammar {
	r := reader{Grammar: &Grammar{words: map[string]Symbol{}}}
	if len(text) > MaxBytes {
		r.fail(Place{1, 1, 0}, "the grammar is longer than the limit of %d MB; leave out some of its rules", MaxBytes>>20)
		return r.Grammar
	}
	for _, statement := range r.statements(text) {
		r.statement(statement)
	}
	if len(r.written) > 0 {
		r.build()
		r.check()
	} else if r.Problems == nil {
		r.fail(Place{1, 1, 0}, "the grammar has no rules; write one such as S -> NP VP")
	}
	slices.SortStableFunc(r.Problems, func(a, b Problem) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return r.Grammar
}

func (r *reader) note(place Place, kind Kind, fatal bool, format string, args ...any) {
	r.Problems = append(r.Problems, Problem{place, kind, fatal, fmt.Sprintf(format, args...)})
}

func (r *reader) fail(place Place, format string, args ...any) {
	r.note(place, Syntax, true, format, args...)
}

// statements joins continued lines. Of a line that cannot be read it keeps the
// start, so that one slip does not make its category undefined everywhere.
func (r *reader) statements(text string) [][]token {
	var all [][]token
	continued := false
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		tokens := r.scan(line, i+1)
		if len(tokens) == 0 {
			continue
		}
		if n := len(all) - 1; n >= 0 && len(all[n]) > 0 {
			afterBar := all[n][len(all[n])-1].kind == bar && !slices.ContainsFunc(tokens, isArrow) && tokens[0].text != "%start"
			continued = continued || tokens[0].kind == bar || afterBar
		}
		if !continued {
			all = append(all, nil)
		}
		if continued = tokens[len(tokens)-1].kind == backslash; continued {
			tokens = tokens[:len(tokens)-1]
		}
		all[len(all)-1] = append(all[len(all)-1], tokens...)
	}
	return slices.DeleteFunc(all, func(tokens []token) bool { return len(tokens) == 0 })
}

func isArrow(t token) bool { return t.kind == arrow }

// through is the place from the first token to the last one on its line.
func through(tokens []token) Place {
	place := tokens[0].place
	for _, t := range tokens {
		if t.place.Line == place.Line {
			place.Length = t.place.Column + t.place.Length - place.Column
		}
	}
	return place
}

func (r *reader) statement(tokens []token) {
	switch at := slices.IndexFunc(tokens, isArrow); {
	case tokens[0].text == "%start" && len(tokens) == 2:
		r.start = &tokens[1]
	case tokens[0].text == "%start":
		r.fail(through(tokens), "%%start takes one category; for several, begin with a rule such as S -> X | Y")
	case at < 0:
		r.fail(through(tokens), "this line has no arrow; write a rule as in S -> NP VP, or put # before a comment")
	case at == 0:
		r.fail(tokens[0].place, "nothing stands before the arrow; name the category that the rule rewrites")
	case at > 1:
		r.fail(through(tokens[:at]), "a context-free rule has one category before its arrow; write its name without spaces or square brackets")
	case tokens[0].kind != bare || isEmptyMark(tokens[0]):
		r.fail(tokens[0].place, "only a category can be rewritten; write its name, without quotes")
	default:
		r.alternatives(tokens[0], tokens[1:])
	}
}

// alternatives reads tokens from the arrow on.
func (r *reader) alternatives(left token, tokens []token) {
	for len(tokens) > 0 {
		end := 1
		for end < len(tokens) && tokens[end].kind != bar {
			end++
		}
		a := alternative{left: left, probability: math.NaN(), place: through(tokens[min(1, end-1):end])}
		for i, t := range tokens[1:end] {
			switch {
			case t.kind == arrow:
				r.fail(t.place, "this rule has a second arrow; give each rule a line of its own")
			case t.kind == bracketed:
				if a.probability = r.probability(t); i+2 < end && !math.IsNaN(a.probability) {
					r.fail(t.place, "a probability ends its alternative; move it, or put | after it")
				}
			case !isEmptyMark(t):
				a.right = append(a.right, t)
			}
		}
		r.written = append(r.written, a)
		tokens = tokens[end:]
	}
}

func isEmptyMark(t token) bool {
	return t.text == "" || t.kind == bare && slices.Contains([]string{"ε", "ϵ", "∅"}, t.text)
}

// probability reads 0.25, 0,25 or 1/4.
func (r *reader) probability(t token) float64 {
	number := func(s string) float64 {
		x, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(s), ",", ".", 1), 64)
		if err != nil {
			return math.NaN()
		}
		return x
	}
	above, below, fraction := strings.Cut(t.text, "/")
	p := number(above)
	if fraction {
		p /= number(below)
	}
	if !(p >= 0 && p <= 1) {
		r.fail(t.place, "[%s] is not a probability; write a number from 0 to 1, such as [0.25] or [1/4]", t.text)
		return math.NaN()
	}
	r.Probabilistic = true
	return p
}

// build numbers the symbols and makes the rules.
func (r *reader) build() {
	categories := map[string]Symbol{}
	for _, a := range r.written {
		if _, seen := categories[a.left.text]; !seen {
			categories[a.left.text] = Symbol(len(r.Names))
			r.Names, r.heads = append(r.Names, a.left.text), append(r.heads, a.left.place)
		}
	}
	r.Categories = len(r.Names)
	r.rulesOf = make([][]int, r.Categories)
	if r.start != nil {
		var ok bool
		if r.Start, ok = categories[r.start.text]; !ok {
			r.note(r.start.place, Undefined, true, "the start symbol %s has no rule; add one, or name another category", r.start.text)
		}
	}

	var unquoted []token
	seen := map[string]int{}
	for _, a := range r.written {
		rule := Rule{Left: categories[a.left.text], Probability: a.probability, Place: a.place}
		key := strconv.AppendInt(nil, int64(rule.Left), 36)
		for _, t := range a.right {
			s, ok := categories[t.text]
			if !ok || t.kind == quoted {
				if s, ok = r.words[t.text]; !ok {
					s = Symbol(len(r.Names))
					r.words[t.text], r.Names = s, append(r.Names, t.text)
					if t.kind == bare {
						unquoted = append(unquoted, t)
					}
				}
			}
			rule.Right, key = append(rule.Right, s), strconv.AppendInt(append(key, ' '), int64(s), 36)
		}
		if first, again := seen[string(key)]; again {
			r.note(a.place, Repeated, false, "%s is already on line %d; remove one of the two", r.RuleString(first), r.Rules[first].Place.Line)
			r.Rules[first].Probability += rule.Probability
			continue
		}
		seen[string(key)] = len(r.Rules)
		r.rulesOf[rule.Left] = append(r.rulesOf[rule.Left], len(r.Rules))
		r.Rules = append(r.Rules, rule)
	}
	r.checkUndefined(unquoted)
	for category := range r.Categories {
		r.share(Symbol(category))
	}
}

// share fills in a category's missing probabilities, and scales them to sum to 1.
func (r *reader) share(category Symbol) {
	const slack = 0.0101 // lets three rules have 0.33 each
	rules := r.rulesOf[category]
	sum, missing := 0.0, 0
	for _, i := range rules {
		if p := r.Rules[i].Probability; math.IsNaN(p) {
			missing++
		} else {
			sum += p
		}
	}
	name, left := r.Names[category], max(1-sum, 0)
	switch {
	case sum > 1+slack || missing == 0 && sum < 1-slack:
		r.note(r.heads[category], BadSum, true, "the probabilities of %s sum to %.4g; change them so that they sum to 1", name, sum)
	case missing > 0 && left < 1e-9:
		r.note(r.heads[category], BadSum, false, "the probabilities of %s leave nothing for its rules that have none; give each rule a probability", name)
	}
	if missing > 0 {
		sum += left
	}
	for _, i := range rules {
		switch p := &r.Rules[i].Probability; {
		case sum == 0:
			*p = 1 / float64(len(rules))
		case math.IsNaN(*p):
			*p = left / float64(missing) / sum
		default:
			*p /= sum
		}
	}
}
