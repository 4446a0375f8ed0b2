// Package grammar reads context-free grammars with optional probabilities,
// finds their mistakes, samples their sentences and parses with a chart.
package grammar

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Symbol is a category or a word, as an index into [Grammar.Names].
type Symbol int

// Rule rewrites a category as a string of symbols, which may be empty.
type Rule struct {
	Left  Symbol
	Right []Symbol
	// Probability is always set, and sums to 1 over a category's rules. Rules
	// that were given none share equally what the others leave.
	Probability float64
	Place       Place
}

// Grammar is a context-free grammar. It does not change once it is read, so
// goroutines may share it.
type Grammar struct {
	// Names holds the categories and then the words, each in order of appearance.
	Names []string
	// Categories counts the symbols that have rules.
	Categories int
	Start      Symbol
	Rules      []Rule
	// Probabilistic says that the text gave at least one probability.
	Probabilistic bool
	// Problems are in the order of the text.
	Problems []Problem

	rulesOf  [][]int
	words    map[string]Symbol
	shortest []int // per symbol, the fewest words that it yields, or endless
	shortcut []int // per category, the rule that yields them
}

// Place is a stretch of one line. Lines and columns count from 1, in code points.
type Place struct{ Line, Column, Length int }

// Kind sorts problems.
type Kind int

// The kinds of problem.
const (
	Syntax      Kind = iota
	Undefined        // a symbol looks like a category but has no rule
	Unreachable      // no sentence uses a category
	Endless          // a category never turns into words
	BadSum           // a category's probabilities do not sum to 1
	MayNotEnd        // recursion is so likely that some derivations go on for ever
	Repeated         // a rule is given twice
)

// Problem is a mistake in a grammar's text, or something that looks like one.
type Problem struct {
	Place
	Kind Kind
	// Fatal says that no analysis should use the grammar. The rest are warnings.
	Fatal bool
	// Message gives the cause and the cure.
	Message string
}

func (p Problem) String() string {
	return fmt.Sprintf("line %d, column %d: %s", p.Line, p.Column, p.Message)
}

// Err reports the first fatal problem, if there is one.
func (g *Grammar) Err() error {
	if i := slices.IndexFunc(g.Problems, func(p Problem) bool { return p.Fatal }); i >= 0 {
		return fmt.Errorf("%s", g.Problems[i])
	}
	return nil
}

// IsWord says whether s is a terminal symbol.
func (g *Grammar) IsWord(s Symbol) bool { return int(s) >= g.Categories }

// Words lists the terminal symbols' names. Word i is Symbol(g.Categories + i).
func (g *Grammar) Words() []string { return g.Names[g.Categories:] }

// Word finds a terminal symbol by its name.
func (g *Grammar) Word(name string) (Symbol, bool) {
	s, ok := g.words[name]
	return s, ok
}

// RulesOf gives the indices of a category's rules.
func (g *Grammar) RulesOf(category Symbol) []int { return g.rulesOf[category] }

// Shortest gives the fewest words that s yields: 0 if it can be empty. It is
// false for an endless symbol.
func (g *Grammar) Shortest(s Symbol) (int, bool) { return g.shortest[s], g.shortest[s] != endless }

// RuleString writes a rule as in "NP → Det N".
func (g *Grammar) RuleString(rule int) string {
	r := g.Rules[rule]
	if len(r.Right) == 0 {
		return g.Names[r.Left] + " → ε"
	}
	return g.Names[r.Left] + " → " + strings.Join(g.Spell(r.Right), " ")
}

// Spell gives the symbols' names.
func (g *Grammar) Spell(symbols []Symbol) []string {
	names := make([]string, len(symbols))
	for i, s := range symbols {
		names[i] = g.Names[s]
	}
	return names
}

// UnknownWordError says that a sentence has a word which the grammar lacks.
type UnknownWordError struct{ Word string }

func (e UnknownWordError) Error() string {
	return fmt.Sprintf("the grammar has no word “%s”; check its spelling, or add a rule for it", e.Word)
}

// Split turns a typed sentence into the grammar's words. It forgives capitals
// and punctuation that the grammar lacks, and reads "aabb" as four words where
// a and b are words. The error is an [UnknownWordError].
func (g *Grammar) Split(sentence string) ([]Symbol, error) {
	fields := strings.Fields(norm.NFC.String(sentence))
	longest := 1 // a quoted word may hold spaces, as 'New York' does
	for _, word := range g.Words() {
		longest = max(longest, strings.Count(word, " ")+1)
	}
	var words []Symbol
	for len(fields) > 0 {
		n := min(longest, len(fields))
		for ; n > 0; n-- {
			if found, ok := g.match(strings.Join(fields[:n], " ")); ok {
				words = append(words, found...)
				break
			}
		}
		if n == 0 {
			return nil, UnknownWordError{fields[0]}
		}
		fields = fields[n:]
	}
	return words, nil
}

func (g *Grammar) match(typed string) ([]Symbol, bool) {
	if s, ok := g.words[typed]; ok {
		return []Symbol{s}, true
	}
	if i := slices.IndexFunc(g.Words(), func(w string) bool { return strings.EqualFold(w, typed) }); i >= 0 {
		return []Symbol{Symbol(g.Categories + i)}, true
	}
	if bare := strings.TrimRight(typed, ".,?!;:"); bare != typed && !strings.Contains(typed, " ") {
		found, ok := g.match(bare)
		for _, mark := range typed[len(bare):] {
			if s, known := g.words[string(mark)]; known {
				found = append(found, s)
			}
		}
		return found, ok
	}
	var letters []Symbol
	for _, letter := range typed {
		s, ok := g.words[string(letter)]
		if !ok || unicode.IsSpace(letter) {
			return nil, false
		}
		letters = append(letters, s)
	}
	return letters, true
}
