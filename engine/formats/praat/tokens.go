// Package praat reads and writes Praat's text files for OT: grammars and pair distributions.
package praat

import (
	"fmt"
	"math"
	"strings"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// The classes of object that this package reads.
const (
	Grammar          = "OTGrammar"
	PairDistribution = "PairDistribution"
)

// Object is a Praat text file whose header has been read. Such a file is a
// stream of numbers, "strings" and <choices>; other words are labels, and ! starts a comment.
type Object struct {
	// Class is the kind of object, without its version.
	Class   string
	version string
	// bareClass marks the Hidden Structure Suite's files, which leave the class unquoted.
	bareClass bool

	file, text string
	at         int // the next byte to read
	// err is the first fault. After it, every read yields a zero.
	err error
}

// Open reads the header of decoded text, and returns nil unless it is Praat's.
func Open(file, text string) *Object {
	head := text[:min(len(text), 200)]
	start := strings.Index(head, `"ooTextFile`)
	if start < 0 {
		return nil
	}
	o := &Object{file: file, text: text, at: start}
	o.quoted("the file type")
	var class string
	if rest := strings.TrimSpace(text[o.at:]); strings.HasPrefix(rest, PairDistribution) {
		class, o.bareClass = PairDistribution, true
	} else {
		class = o.quoted("the object class")
	}
	o.Class, o.version, _ = strings.Cut(class, " ")
	return o
}

// IsBinary reports whether data are one of Praat's binary files.
func IsBinary(data []byte) bool {
	return strings.HasPrefix(string(data[:min(len(data), 12)]), "ooBinaryFile")
}

// IsText reports whether a file opens with the header of Praat's text files, in UTF-8 or UTF-16.
func IsText(data []byte) bool {
	return strings.Contains(strings.ReplaceAll(string(data[:min(len(data), 64)]), "\x00", ""), `"ooTextFile`)
}

func (o *Object) failf(format string, args ...any) {
	if o.err == nil {
		o.err = table.ErrorAt(o.file, o.text, min(o.at, len(strings.TrimRight(o.text, "\n"))), fmt.Sprintf(format, args...))
		o.at = len(o.text)
	}
}

func (o *Object) check(err error) {
	if err != nil {
		o.failf("%v", err)
	}
}

// peek moves to the next token and returns its first byte, or 0 at the end.
func (o *Object) peek() byte {
	text := o.text
	for at := o.at; at < len(text); {
		switch b := text[at]; {
		case b <= ' ':
			at++
		case '0' <= b && b <= '9', b == '"', b == '<', b == '-', b == '+', b == '.':
			o.at = at
			return b
		case b == '!':
			o.at = at
			o.skipLine()
			at = o.at
		default:
			at = wordEnd(text, at)
		}
	}
	o.at = len(text)
	return 0
}

func wordEnd(text string, at int) int {
	for at < len(text) && text[at] > ' ' {
		at++
	}
	return at
}

func (o *Object) word() string {
	start := o.at
	o.at = wordEnd(o.text, start)
	return o.text[start:o.at]
}

func (o *Object) skipLine() {
	line, _, _ := strings.Cut(o.text[o.at:], "\n")
	o.at += len(line)
}

func (o *Object) expected(what string) {
	if o.peek() == 0 {
		o.failf("the file ends where %s should be; it is cut short, or a count above is too high", what)
		return
	}
	found := o.word()
	o.failf("%s should be here, but there is %s; check the counts above, and that each candidate has one number for each constraint", what, found)
}

func (o *Object) quoted(what string) string {
	if o.peek() != '"' {
		o.expected(what + " in quotation marks")
		return ""
	}
	inside, rest, closed := table.CutQuoted(o.text[o.at+1:])
	if !closed || rest != "" && rest[0] > ' ' {
		o.failf("%s lacks its closing quotation mark, or a space after it", what)
		return ""
	}
	o.at = len(o.text) - len(rest)
	return inside
}

func (o *Object) number(what string) float64 {
	if b := o.peek(); b == 0 || b == '"' || b == '<' {
		o.expected(what)
		return 0
	}
	word := o.word()
	if x, ok := assemble.WholeNumber(word); ok {
		return x
	}
	x, err := tableau.ParseNumber(word)
	if err != nil {
		o.failf("%v; %s should be here", err, what)
	}
	return x
}

// marks fills a candidate's violations, which are nearly always single digits.
func (o *Object) marks(marks []float64) {
	rest := o.text[o.at:]
	for k := range marks {
		if len(rest) > 2 && rest[0] == ' ' && rest[1]-'0' <= 9 && rest[2] <= ' ' {
			marks[k], rest = float64(rest[1]-'0'), rest[2:]
			continue
		}
		o.at = len(o.text) - len(rest)
		marks[k] = o.number("a number of violations")
		rest = o.text[o.at:]
	}
	o.at = len(o.text) - len(rest)
}

// count reads a whole number, which must never size an allocation.
func (o *Object) count(what string) int {
	x := o.number(what)
	if x < 0 || x != math.Trunc(x) {
		o.failf("%s must be a whole number, not %v", what, x)
		return 0
	}
	return int(min(x, math.MaxInt32))
}

// end returns the first fault. Praat ignores what follows an object, but that would drop data.
func (o *Object) end() error {
	if o.peek() != 0 {
		o.failf("there is more here than the counts above announce; correct the count")
	}
	return o.err
}
