package grammar

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

type tokenKind int

const (
	bare tokenKind = iota
	quoted
	arrow
	bar
	bracketed
	backslash
)

type token struct {
	kind  tokenKind
	text  string
	place Place
}

// scan splits a line into tokens. It stops at one that it cannot read.
func (r *reader) scan(text string, number int) []token {
	line := []rune(text)
	var tokens []token
	for i := 0; i < len(line); {
		start := i
		add := func(kind tokenKind, text []rune) {
			tokens = append(tokens, token{kind, norm.NFC.String(string(text)), Place{number, start + 1, i - start}})
		}
		rest := Place{number, start + 1, len(line) - start}
		switch c := line[i]; {
		case isBlank(c):
			i++
		case c == '#':
			return tokens
		case arrowAt(line[i:]) > 0:
			i += arrowAt(line[i:])
			add(arrow, line[start:i])
		case c == '|':
			i++
			add(bar, line[start:i])
		case isLastBackslash(line[i:]):
			i++
			add(backslash, nil)
		case c == '[':
			size := slices.Index(line[i:], ']')
			if size < 0 {
				r.fail(rest, "this [ is never closed; write a probability as in [0.5]")
				return tokens
			}
			i += size + 1
			add(bracketed, line[start+1:i-1])
		case closers(c) != "":
			size := closingQuote(line[i:])
			if size < 0 {
				r.fail(rest, "this quotation mark is never closed; add another after the word")
				return tokens
			}
			i += size + 1
			add(quoted, []rune(strings.Join(strings.Fields(string(line[start+1:i-1])), " ")))
		default:
			for i++; i < len(line) && !endsSymbol(line[i:]); {
				i++
			}
			add(bare, line[start:i])
		}
	}
	return tokens
}

func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\ufeff' || c == '\u200b' }

func endsSymbol(rest []rune) bool {
	return isBlank(rest[0]) || rest[0] == '|' || rest[0] == '[' || arrowAt(rest) > 0 || isLastBackslash(rest)
}

func isLastBackslash(rest []rune) bool {
	return rest[0] == '\\' && !slices.ContainsFunc(rest[1:], func(c rune) bool { return !isBlank(c) })
}

// arrowAt gives the length of the arrow that rest opens with, or 0. Word
// processors turn the hyphens of -> into dashes.
func arrowAt(rest []rune) int {
	switch {
	case rest[0] == '→' || rest[0] == '⟶':
		return 1
	case len(rest) > 1 && rest[1] == '>' && strings.ContainsRune("-–—", rest[0]):
		return 2
	case len(rest) > 2 && rest[0] == '-' && rest[1] == '-' && rest[2] == '>':
		return 3
	}
	return 0
}

// closers gives the marks that end a quotation which c opens.
func closers(c rune) string {
	switch c {
	case '\'', '‘', '’':
		return "'’"
	case '"', '“', '”':
		return `"”`
	}
	return ""
}

// closingQuote passes over an apostrophe before a letter, as in 'don't'.
func closingQuote(rest []rune) int {
	for i := 1; i < len(rest); i++ {
		if strings.ContainsRune(closers(rest[0]), rest[i]) && (i+1 == len(rest) || !unicode.IsLetter(rest[i+1])) {
			return i
		}
	}
	return -1
}
