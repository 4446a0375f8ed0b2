package styled

import (
	"fmt"
	"slices"
	"strings"
)

type tag struct {
	name  string
	style Style
}

// tags are in the order in which they nest.
var tags = [...]tag{
	{"serif", Serif}, {"namecaps", NameCaps}, {"sc", SmallCaps}, {"b", Bold}, {"i", Italic},
	{"u", Underline}, {"s", Strike}, {"sub", Subscript}, {"sup", Superscript},
}

const (
	lessThan  = "&lt;"
	ampersand = "&amp;"
)

// Markup writes the text with tags for its styles, as in Max<sub>BR</sub>.
// Linguists put unparsed segments in angle brackets and join constraints with
// &, so those signs are escaped only where they would be read as markup.
func (t Text) Markup() string {
	if t.IsPlain() && !strings.ContainsAny(string(t), "<&") {
		return string(t)
	}
	var b strings.Builder
	var open []tag
	var current Style
	shiftTo := func(style Style) {
		for current&^style != 0 {
			last := open[len(open)-1]
			open, current = open[:len(open)-1], current&^last.style
			b.WriteString("</" + last.name + ">")
		}
		for _, tag := range tags {
			if style&^current&tag.style != 0 {
				open, current = append(open, tag), current|tag.style
				b.WriteString("<" + tag.name + ">")
			}
		}
	}
	// Merging the runs shows up a tag that is spelt across two of them.
	for run := range FromRuns(slices.Collect(t.Runs())...).Runs() {
		shiftTo(run.Style)
		for i := range len(run.Text) {
			rest := run.Text[i:]
			switch _, _, size := tagAt(rest); {
			case size > 0:
				b.WriteString(lessThan)
			case strings.HasPrefix(rest, lessThan), strings.HasPrefix(rest, ampersand):
				b.WriteString(ampersand)
			default:
				b.WriteByte(rest[0])
			}
		}
	}
	shiftTo(0)
	return b.String()
}

// ParseMarkup reads what [Text.Markup] writes. Anything in angle brackets that
// is not one of its tags is ordinary text.
func ParseMarkup(markup string) (Text, error) {
	if !strings.ContainsAny(markup, "<&") {
		return Literal(markup), nil
	}
	var runs []Run
	var text strings.Builder
	var style Style
	for rest := markup; rest != ""; {
		switch tag, closes, size := tagAt(rest); {
		case size > 0:
			if closes != (style&tag.style != 0) {
				return "", unpaired(markup, rest[:size])
			}
			runs = append(runs, Run{string(Literal(text.String())), style})
			text.Reset()
			rest, style = rest[size:], style^tag.style
		case strings.HasPrefix(rest, lessThan):
			text.WriteByte('<')
			rest = rest[len(lessThan):]
		case strings.HasPrefix(rest, ampersand):
			text.WriteByte('&')
			rest = rest[len(ampersand):]
		default:
			text.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	for _, tag := range tags {
		if style&tag.style != 0 {
			return "", unpaired(markup, "<"+tag.name+">")
		}
	}
	return FromRuns(append(runs, Run{Text: string(Literal(text.String()))})...), nil
}

func unpaired(markup, tag string) error {
	return fmt.Errorf("in “%s”, the style tag %s has no partner; add one, or write %s%s for the plain text", markup, tag, lessThan, tag[1:])
}

// tagAt recognises a tag at the start of s. Its size is 0 if there is none.
func tagAt(s string) (found tag, closes bool, size int) {
	name, ok := strings.CutPrefix(s, "<")
	if !ok {
		return tag{}, false, 0
	}
	name, closes = strings.CutPrefix(name, "/")
	for _, tag := range tags {
		if rest, ok := strings.CutPrefix(name, tag.name); ok && strings.HasPrefix(rest, ">") {
			return tag, closes, len(s) - len(rest) + 1
		}
	}
	return tag{}, false, 0
}
