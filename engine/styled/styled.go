// Package styled holds text with the styles that linguists use: subscripts
// for correspondence indices, strike-through for silent copies, and so on.
package styled

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Style is a set of character styles.
type Style uint16

// The styles that a user can apply, and two that reports add.
const (
	Italic Style = 1 << iota
	Bold
	Underline
	Strike
	Subscript
	Superscript
	SmallCaps
	// Serif marks linguistic material inside a sentence.
	Serif
	// NameCaps are the small capitals of a constraint name, which a reader may switch off.
	NameCaps
)

// Text is styled text. It is a string, so it is cheap, comparable and joined
// with +, and a constant converts to it. Pass anything that a user typed
// through [Literal], and read it back with [Text.String] or [Text.Runs].
//
// A styled stretch opens with a shift and a rune that holds its style, and
// closes with a shift to no style.
type Text string

const (
	shift     = "\ufdd0" // a noncharacter, which Unicode reserves for a program's own use
	styleBase = 0x1000
)

// Literal returns s as unstyled text in NFC, so that equal forms compare equal.
func Literal(s string) Text {
	return Text(norm.NFC.String(strings.ReplaceAll(s, shift, "")))
}

// Sprintf formats like fmt.Sprintf, and keeps the styles of Text arguments.
func Sprintf(format string, args ...any) Text {
	plain := make([]any, len(args))
	for i, arg := range args {
		plain[i] = arg
		if t, ok := arg.(Text); ok {
			plain[i] = string(t)
		}
	}
	return Text(fmt.Sprintf(format, plain...))
}

// Run is a stretch of text in one style.
type Run struct {
	Text  string
	Style Style
}

// Runs yields the text's non-empty runs in order.
func (t Text) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		rest, style := string(t), Style(0)
		for rest != "" {
			text, after, _ := strings.Cut(rest, shift)
			if text != "" && !yield(Run{text, style}) {
				return
			}
			r, size := utf8.DecodeRuneInString(after)
			rest, style = after[size:], Style(r-styleBase)
		}
	}
}

// FromRuns joins runs, and merges neighbours of one style.
func FromRuns(runs ...Run) Text {
	var b strings.Builder
	var current Style
	shiftTo := func(style Style) {
		if style != current {
			b.WriteString(shift)
			b.WriteRune(styleBase + rune(style))
			current = style
		}
	}
	for _, run := range runs {
		if run.Text != "" {
			shiftTo(run.Style)
			b.WriteString(run.Text)
		}
	}
	shiftTo(0)
	return Text(b.String())
}

// IsPlain reports whether the text has no styles.
func (t Text) IsPlain() bool { return !strings.Contains(string(t), shift) }

// String returns the text without its styles.
func (t Text) String() string {
	if t.IsPlain() {
		return string(t)
	}
	var b strings.Builder
	for run := range t.Runs() {
		b.WriteString(run.Text)
	}
	return b.String()
}

// With adds a style to the whole text.
func (t Text) With(style Style) Text {
	return t.restyle(func(s Style) Style { return s | style })
}

// Without removes a style from the whole text.
func (t Text) Without(style Style) Text {
	if t.IsPlain() {
		return t
	}
	return t.restyle(func(s Style) Style { return s &^ style })
}

func (t Text) restyle(change func(Style) Style) Text {
	runs := make([]Run, 0, 4)
	for run := range t.Runs() {
		runs = append(runs, Run{run.Text, change(run.Style)})
	}
	return FromRuns(runs...)
}

// Slice returns the part between two byte offsets of [Text.String].
func (t Text) Slice(from, to int) Text {
	if t.IsPlain() {
		return t[from:to]
	}
	var runs []Run
	for run := range t.Runs() {
		if n := len(run.Text); from < n && to > 0 {
			runs = append(runs, Run{run.Text[max(from, 0):min(to, n)], run.Style})
		}
		from, to = from-len(run.Text), to-len(run.Text)
	}
	return FromRuns(runs...)
}
