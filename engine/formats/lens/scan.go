package lens

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"harmonium/engine/formats/table"
)

// scanner reads a file's tokens. After its first fault it is at the end, so that every loop stops.
type scanner struct {
	file, text string
	at         int
	err        error
}

func (s *scanner) failAt(offset int, format string, args ...any) {
	if s.err == nil {
		s.err = table.ErrorAt(s.file, s.text, offset, fmt.Sprintf(format, args...))
	}
	s.at = len(s.text)
}

func (s *scanner) unexpected(wanted string) {
	if s.done() {
		s.failAt(len(strings.TrimSpace(s.text)), "the file ends where %s should be", wanted)
		return
	}
	found := strings.FieldsFunc(s.text[s.at:min(s.at+40, len(s.text))], isSpace)[0]
	s.failAt(s.at, "“%s” stands where %s should be", strings.ToValidUTF8(found, ""), wanted)
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\u00a0' }

// peek skips spaces and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.at < len(s.text) {
		switch r, size := utf8.DecodeRuneInString(s.text[s.at:]); {
		case isSpace(r):
			s.at += size
		case r == '#':
			comment, _, _ := strings.Cut(s.text[s.at:], "\n")
			s.at += len(comment)
		default:
			return s.text[s.at]
		}
	}
	return 0
}

func (s *scanner) done() bool { return s.peek() == 0 }

func (s *scanner) take(token string) bool {
	if s.done() || !strings.HasPrefix(s.text[s.at:], token) {
		return false
	}
	s.at += len(token)
	return true
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func (s *scanner) atNumber() bool {
	next := s.peek()
	return isDigit(next) || next == '-' || next == '+' || next == '.'
}

func (s *scanner) span(of string) string {
	s.peek()
	rest := s.text[s.at:]
	return rest[:len(rest)-len(strings.TrimLeft(rest, of))]
}

// number reads a value. A lone dash is no value.
func (s *scanner) number() float64 {
	token := s.span("0123456789+-.eE")
	x, err := strconv.ParseFloat(token, 64)
	if token == "-" {
		x = math.NaN()
	} else if err != nil {
		s.unexpected("a number")
		return 0
	}
	s.at += len(token)
	return x
}

// index reads a whole number below a limit.
func (s *scanner) index(limit int, what string) int {
	token := s.span("0123456789")
	n, err := strconv.Atoi(token)
	if err != nil || n >= limit {
		s.unexpected(fmt.Sprintf("%s from 0 to %d", what, limit-1))
		return 0
	}
	s.at += len(token)
	return n
}

// run reads an index, or two joined by a dash.
func (s *scanner) run(limit int, what string) (first, last int) {
	first = s.index(limit, what)
	if last = first; s.take("-") {
		if last = s.index(limit, what); last < first {
			s.failAt(s.at, "the range %d-%d runs backwards", first, last)
		}
	}
	return first, last
}

// block reads a word, or whatever stands between quotes or nested brackets.
func (s *scanner) block() string {
	open := s.peek()
	start := s.at
	kind := strings.IndexByte(`{(["`, open)
	if kind < 0 {
		for s.at < len(s.text) && !strings.ContainsRune(" \t\n;})]", rune(s.text[s.at])) {
			s.at++
		}
		if s.at == start {
			s.unexpected("a name")
			return ""
		}
		return s.text[start:s.at]
	}
	depth := 1
	for s.at++; s.at < len(s.text); s.at++ {
		switch s.text[s.at] {
		case `})]"`[kind]:
			if depth--; depth == 0 {
				s.at++
				return s.text[start+1 : s.at-1]
			}
		case open:
			depth++
		case '\\':
			s.at++
		}
	}
	s.failAt(start, "this %c is never closed", open)
	return ""
}
