package praat

import (
	"strings"
	"unicode"

	"harmonium/engine/formats/internal/assemble"
	"harmonium/engine/styled"
)

const smallType = `\s{`

// Text turns a Praat string into styled text: trigraphs become the characters
// that they stand for, and the small type of N\s{O}C\s{ODA} small capitals.
func Text(s string) styled.Text { return new(decoder).text(s) }

// decoder lays the strings that it makes end to end, in blocks.
type decoder struct {
	block strings.Builder
	// unsettled says that some trigraph gave a character that may need normalising.
	unsettled bool
	// last is the last trigraph looked up, since a file tends to repeat a few.
	last     string
	lastRune rune
}

func (d *decoder) text(s string) styled.Text {
	if strings.IndexByte(s, '}') < 0 {
		d.unsettled = !assemble.IsPrintable(s)
		if s = d.withoutTrigraphs(s); d.unsettled {
			return assemble.Text(s)
		}
		return styled.Text(s)
	}
	var runs []styled.Run
	add := func(text string, style styled.Style) {
		runs = append(runs, styled.Run{Text: string(assemble.Text(text)), Style: style})
	}
	for {
		before, after, _ := strings.Cut(s, smallType)
		small, rest, closed := strings.Cut(after, "}")
		if !closed {
			add(d.withoutTrigraphs(s), 0)
			return styled.FromRuns(runs...)
		}
		add(d.withoutTrigraphs(before), 0)
		add(strings.ToLower(d.withoutTrigraphs(small)), styled.SmallCaps)
		s = rest
	}
}

func (d *decoder) withoutTrigraphs(s string) string {
	at := strings.IndexByte(s, '\\')
	if at < 0 {
		return s
	}
	b := &d.block
	if b.Cap()-b.Len() < len(s) { // no character is longer than its trigraph
		size := max(len(s), min(2*b.Cap(), 1<<16))
		b.Reset()
		b.Grow(size)
	}
	start := b.Len()
	for ; at >= 0; at = strings.IndexByte(s, '\\') {
		b.WriteString(s[:at])
		if key := s[at+1 : min(at+3, len(s))]; key != d.last {
			d.last, d.lastRune = key, trigraphs()[key]
		}
		if r := d.lastRune; r != 0 {
			b.WriteRune(r)
			d.unsettled = d.unsettled || !assemble.IsSettled(r)
			s = s[at+3:]
		} else {
			b.WriteByte('\\')
			s = s[at+1:]
		}
	}
	b.WriteString(s)
	return b.String()[start:]
}

// source is the inverse of [Text]. Praat reads Unicode, so only the backslash needs a trigraph.
func source(text styled.Text) string {
	var b strings.Builder
	for run := range text.Runs() {
		inside := false
		for _, r := range run.Text {
			small := run.Style&styled.SmallCaps != 0 && unicode.IsLower(r) && unicode.ToLower(unicode.ToUpper(r)) == r
			switch {
			case small && !inside:
				b.WriteString(smallType)
			case inside && !small:
				b.WriteByte('}')
			}
			if inside = small; small {
				r = unicode.ToUpper(r)
			}
			if b.WriteRune(r); r == '\\' {
				b.WriteString("bs")
			}
		}
		if inside {
			b.WriteByte('}')
		}
	}
	return b.String()
}
